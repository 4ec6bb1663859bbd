//! `firedrill test`.

use crate::common::{Ran, TestDir, have, repo};
use serde_json::{Value, json};

const ADD: &str = "print(sum(map(int, input().split())))\n";
const MULTIPLY: &str = "a, b = map(int, input().split())\nprint(a * b)\n";

/// A folder with `add.py`, `mul.py`, and three sums in `folder`, of which `mul.py` gets only `2` right.
fn sums(folder: &str, answer: &str) -> Option<TestDir> {
    let dir = TestDir::new();
    dir.write("add.py", ADD).write("mul.py", MULTIPLY);
    for (name, input, sum) in [
        ("1", "1 2\n", "3\n"),
        ("2", "2 2\n", "4\n"),
        ("10", "5 0\n", "5\n"),
    ] {
        dir.write(&format!("{folder}/{name}.in"), input)
            .write(&format!("{folder}/{name}.{answer}"), sum);
    }
    have(&["python3"]).then_some(dir)
}

fn of_cases(ran: &Ran, solution: usize, field: &str) -> Value {
    ran.json()["solutions"][solution]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case[field].clone())
        .collect()
}

#[test]
fn judges_each_case_in_natural_order() {
    let Some(dir) = sums("test", "out") else {
        return;
    };
    dir.line("test add.py").exits(0).says("passes 3 cases");
    dir.line("test mul.py")
        .exits(1)
        .says("line 1: expected 3, got 2")
        .says("1 2 line 1 expected │ 3 │ line 1 got │ 2");
    let ran = dir.line("test mul.py --json").exits(1);
    assert_eq!(of_cases(&ran, 0, "name"), json!(["1", "2", "10"]));
    assert_eq!(of_cases(&ran, 0, "verdict"), json!(["WA", "AC", "WA"]));
    assert!(of_cases(&ran, 0, "memory")[0].as_u64().unwrap() > 1 << 20);
    dir.line("test mul.py --suite test/2.in").exits(0);
}

#[test]
fn nothing_to_judge_is_never_a_pass() {
    let Some(dir) = sums("sums", "ans") else {
        return;
    };
    dir.line("test add.py").exits(2).says("--suite");
    dir.line("test add.py --suite nowhere")
        .exits(2)
        .says("does not exist");
    dir.write("empty/notes.txt", "")
        .line("test add.py --suite empty")
        .exits(2)
        .says("holds no cases");
    dir.write("sums/3.in", "3 4\n")
        .line("test add.py --suite sums")
        .exits(2)
        .says("sums/3.in has no answer");
    dir.line("test add.py --suite sums --allow-missing-answers")
        .exits(0);
    dir.line("test mul.py --suite sums/3.in --reference add.py")
        .exits(1)
        .says("expected 7, got 12");
}

#[test]
fn only_a_judged_folder_holds_solutions_to_its_verdicts() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write("all/accepted/add.py", ADD)
        .write("all/wrong_answer/mul.py", MULTIPLY)
        .write("all/run_time_error/crash.py", "1 / 0\n");
    let report = dir.line("test all --json").exits(0).json();
    assert_eq!(report["solutions"][1]["verdict"], "RE");
    assert_eq!(report["solutions"][2]["expected_verdict"], "WA");
    dir.line("test all/wrong_answer")
        .exits(0)
        .says("fails 1, as expected; 2 not run");
    dir.line("test all/wrong_answer --matrix")
        .exits(0)
        .says("fails 2 of 3 cases");
    dir.line("test all/wrong_answer/mul.py").exits(1);
    dir.write("all/wrong_answer/right.py", ADD)
        .line("test all --matrix")
        .exits(1)
        .says("its folder expects WA")
        .says("Survived: all/wrong_answer/right.py");
}

#[test]
fn finds_a_few_cases_that_kill_as_many() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write("first.py", "print(input().split()[0])\n")
        .write("no_five.py", "print(sum(map(int, input().split())) % 5)\n");
    dir.line("test mul.py first.py no_five.py add.py --matrix")
        .exits(1)
        .says("solution 1 2 3 4 1 W W · · 2 · W · · 10 W · W ·");
    let report = dir
        .line("test mul.py first.py no_five.py add.py --json")
        .json();
    assert_eq!(report["suites"][0]["cover"], json!(["1", "10"]));
    assert_eq!(report["suites"][0]["survivors"], json!(["add.py"]));
}

#[test]
fn stops_after_two_timeouts_on_any_number_of_workers() {
    let Some(dir) = sums("data", "ans").filter(|_| have(&["gcc"])) else {
        return;
    };
    dir.write(
        "slow.c",
        "#include <unistd.h>\nint main(void) { alarm(20); for (volatile int i = 0;; i = !i); }\n",
    );
    for jobs in [1, 3] {
        let ran = dir
            .line(&format!("test slow.c --time-limit 50ms --json -j {jobs}"))
            .exits(1);
        assert_eq!(of_cases(&ran, 0, "verdict"), json!(["TLE", "TLE"]));
        assert_eq!(ran.json()["solutions"][0]["not_run"], json!(["10"]));
    }
    dir.line("test slow.c --time-limit 50ms")
        .says("1 not run after 2 timeouts");
    dir.line("test slow.c --time-limit 50ms --run-all")
        .says("fails 3 of 3");
}

#[test]
fn a_compile_error_is_a_fault() {
    let Some(dir) = sums("data", "ans").filter(|_| have(&["gcc"])) else {
        return;
    };
    dir.write("bad.c", "int main( {")
        .line("test bad.c")
        .exits(1)
        .says("CE does not compile");
}

#[test]
fn files_saved_by_an_editor_give_the_same_verdict() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write(
        "strict.py",
        "import sys\nprint(len(sys.stdin.buffer.read()))\n",
    );
    dir.write("saved/a.in", "\u{feff}1 2\r\n")
        .write("saved/a.ans", "\u{feff}4\r\n\r\n");
    dir.line("test strict.py --suite saved").exits(0);
    dir.write("maps/a.in", "1 \r\n\r\n1 1\r\nJ  ")
        .write("maps/a.ans", "8\n");
    dir.line("test strict.py --suite maps -p uva11624").exits(0);
}

#[test]
fn a_kattis_package_says_how_to_compare() {
    let Some(dir) = sums("pack/data/secret", "ans") else {
        return;
    };
    dir.write("pack/data/invalid_input/bad.in", "x")
        .write("near.py", "print(sum(map(int, input().split())) + 0.001)\n");
    dir.write("pack/problem.yaml", "name: Sums\n")
        .line("test near.py --suite pack")
        .exits(1);
    dir.write(
        "pack/problem.yaml",
        "validator_flags: float_tolerance 1e-2\n",
    )
    .line("test near.py --suite pack/data")
    .exits(0);
    dir.write("pack/problem.yaml", "validation: custom\n")
        .write(
            "pack/output_validators/any/check.py",
            "raise SystemExit(42 if input().isdigit() else 43)\n",
        )
        .line("test mul.py --suite pack")
        .exits(0);
}

#[test]
fn takes_the_users_own_programs() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write("gen.py", "import sys\nprint(sys.argv[1], 2)\n");
    let ran = dir
        .line("test mul.py --generator gen.py --reference add.py --cases 3 --json")
        .exits(1);
    assert_eq!(of_cases(&ran, 0, "verdict"), json!(["WA", "AC", "WA"]));
    dir.line("test mul.py --generator gen.py")
        .exits(2)
        .says("--reference");
    dir.write("any.py", "")
        .line("test mul.py --checker any.py")
        .exits(2)
        .says("accepts garbage");
    dir.write("valid.py", "assert '0' not in input(), 'no zeros'\n")
        .line("test add.py --validator valid.py")
        .exits(2)
        .says("data/10.in")
        .says("no zeros");
}

#[test]
fn any_safe_route_is_right() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write("cses1194/a.in", "3 3\n...\n.A.\n#M#\n")
        .write("cses1194/a.ans", "YES\n1\nU\n");
    dir.write("left.py", "print('YES 1 L')\n")
        .line("test left.py --suite cses1194")
        .exits(0);
    dir.write("down.py", "print('YES 1 D')\n")
        .line("test down.py --suite cses1194")
        .exits(1)
        .says("move 1 enters");
}

#[test]
fn the_replay_line_of_fuzz_works() {
    let Some(dir) = sums("data", "ans") else {
        return;
    };
    dir.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 50, 2)\n")
        .write("crash.py", "raise SystemExit(3)\n");
    dir.copy(
        "solutions/uva11624/wrong_answer/off_by_one.py",
        "main.py",
        &[],
    );
    for flags in [
        "crash.py --generator gen.py",
        "mul.py --generator gen.py --reference add.py",
        "main.py -p uva11624",
    ] {
        let ran = dir
            .line(&format!(
                "fuzz {flags} --first --seed 1 --cases 4 --shrink-time 1s"
            ))
            .exits(1);
        let replay = ran
            .stdout
            .split_once("firedrill test")
            .expect("a replay line")
            .1
            .lines()
            .next()
            .unwrap();
        dir.line(&format!("test {replay}"))
            .exits(1)
            .says("fails 1 of 1 case");
    }
}

#[test]
fn each_problem_is_judged_on_its_own_suite() {
    if !have(&["g++"]) {
        return;
    }
    let report = TestDir::new()
        .run(&[
            "test",
            &repo("solutions/slikar"),
            &repo("solutions/lightoj1175"),
            "--json",
        ])
        .exits(0)
        .json();
    let suites: Value = report["suites"]
        .as_array()
        .unwrap()
        .iter()
        .map(|suite| suite["path"].clone())
        .collect();
    assert_eq!(
        suites,
        json!([repo("cases/slikar"), repo("cases/lightoj1175")])
    );
}
