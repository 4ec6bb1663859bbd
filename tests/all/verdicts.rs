//! A pass is a fact, and so is a guess of the problem.

use serde_json::{Value, json};

use crate::common::{TestDir, have, repo};
use crate::fuzzing::{first_finding, planted};

const RIGHT: &str = "solutions/uva11624/accepted/bfs.rs";
const SPIN: &str = "for (time_t end = time(0) + 20; time(0) < end;) {}";
const SUM: &str = "print(sum(map(int, input().split())))";

fn cases_in(finding: &Value) -> &str {
    finding["input"].as_str().unwrap().lines().next().unwrap()
}

#[test]
fn a_loop_or_a_leak_that_needs_several_cases_is_a_finding() {
    if !have(&["g++"]) {
        return;
    }
    let line = "fuzz main.cpp -p uva11624 --seed 1 --first --cases 200 --time-limit 300ms --memory-limit 32M";
    let looping = first_finding(&planted(&format!("if (number == 3) {SPIN}")), line);
    assert_eq!(
        (&looping["verdict"], cases_in(&looping)),
        (&json!("TLE"), "3")
    );
    let leak = "volatile char* kept = new char[4 << 20]; for (int i = 0; i < 4 << 20; i += 1024) kept[i] = 1;";
    let leaking = first_finding(&planted(leak), line);
    assert_eq!(leaking["verdict"], "MLE");
    assert!(["7", "8"].contains(&cases_in(&leaking)), "{leaking}");
}

#[test]
fn what_only_a_first_case_shows_is_never_claimed_to_pass() {
    if !have(&["g++"]) {
        return;
    }
    // By then the search has marked every cell that it reached.
    let hidden = "number == 1 && rows == 2 && cols == 2 && map_[0][0] == '#' && map_[0][1] == '#' && map_[1][0] == '#'";
    let dir = planted(&format!("if (rows * cols == 5 || ({hidden})) answer = 7;"));
    dir.write("five.in", "1\n1 5\nJ....\n");
    let finding = first_finding(
        &dir,
        "shrink main.cpp five.in -p uva11624 --seed 1 --shrink-time 5m",
    );
    assert_eq!(
        [&finding["input"], &finding["proven_smallest"]],
        [&json!("1\n2 2\n##\n#J\n"), &json!(true)]
    );
}

#[test]
fn an_empty_shard_has_no_verdict() {
    let line = format!("fuzz {} --cases 3 --shard 4/4 --seed 1", repo(RIGHT));
    let dir = TestDir::new();
    let ran = dir.line(&line).exits(0).says("no case falls to this shard");
    assert!(!ran.stdout.contains("AC"));
    assert_eq!(
        dir.line(&format!("{line} --json")).json()["solutions"][0]["verdict"],
        Value::Null
    );
}

#[test]
fn stages_that_got_no_case_are_on_the_verdict_line() {
    let ran = TestDir::new()
        .line(&format!("fuzz {} --cases 3", repo(RIGHT)))
        .exits(0);
    let verdict = ran
        .stdout
        .lines()
        .find(|line| line.starts_with("AC"))
        .unwrap();
    assert!(
        verdict.contains("not reached: middling and thin maps;"),
        "{verdict}"
    );
}

#[test]
fn few_cases_still_reach_the_sanitizers() {
    if have(&["gcc", "python3"]) {
        let dir = TestDir::new();
        let overflow = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b);\n\
                        volatile int* kept = malloc(8); kept[b] = a; printf(\"%d\\n\", a + b); }";
        dir.write("main.c", overflow).write("sum.py", SUM);
        dir.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 997, 2)");
        let finding = first_finding(
            &dir,
            "fuzz main.c --generator gen.py --reference sum.py --cases 8",
        );
        assert_eq!(finding["summary"], "heap-buffer-overflow at main.c:4");
    }
}

#[test]
fn shrinking_stays_on_the_same_exception_and_on_the_users_bytes() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "main.py",
        "n = int(input())\nshare = 10 // n\nprint([1, 1, 1][n])",
    );
    dir.write("valid.py", "assert 0 <= int(input()) <= 99")
        .write("big.in", "77\n");
    let finding = first_finding(
        &dir,
        "shrink main.py big.in --validator valid.py --shrink-time 5m",
    );
    assert_eq!(
        [&finding["input"], &finding["summary"]],
        ["3\n", "IndexError at main.py:3"]
    );

    dir.write("list.py", "input()\nprint(len(input().split()))")
        .write("empty.in", "0\n\n");
    dir.line("shrink list.py empty.in --reference list.py")
        .exits(0);
}

#[test]
fn a_reference_that_prints_nothing_is_a_fault_of_the_harness() {
    if have(&["python3"]) {
        let dir = TestDir::new();
        dir.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 997, 2)")
            .write("mute.py", "input()");
        dir.line("fuzz mute.py --generator gen.py --reference mute.py --cases 5")
            .exits(2)
            .says("prints nothing");
        // One that is rightly silent on most inputs is fine.
        dir.write("rare.py", "if int(input().split()[0]) % 9 == 0: print(1)");
        dir.line("fuzz rare.py --generator gen.py --reference rare.py --cases 5")
            .exits(0);
    }
}

#[test]
fn solutions_of_one_name_have_a_folder_each() {
    let dir = TestDir::new();
    dir.copy(
        "solutions/uva11624/wrong_answer/start_on_boundary.rs",
        "old/main.rs",
        &[],
    );
    dir.copy(RIGHT, "new/main.rs", &[]);
    for solutions in ["old new", "new old"] {
        let report = dir
            .line(&format!(
                "fuzz {solutions} -p uva11624 --first --cases 60 --seed 1 --json"
            ))
            .exits(1)
            .json();
        assert_eq!(
            [0, 1].map(|at| &report["solutions"][at]["fixed"]),
            [&json!([]); 2]
        );
    }
    dir.copy(
        "solutions/uva11624/wrong_answer/start_on_boundary.rs",
        "new/main.rs",
        &[],
    );
    let finding = first_finding(&dir, "fuzz new/main.rs -p uva11624 --first --cases 200");
    assert_eq!(
        finding["saved"],
        "counterexamples/new-main/start-on-boundary.in"
    );
}

#[test]
fn a_problem_is_guessed_only_where_the_program_bears_it_out() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    for (path, source) in [
        ("1175/a.py", SUM),
        ("1194A.py", SUM),
        ("three.py", "print(3)"),
    ] {
        dir.write(path, source)
            .line(&format!("fuzz {path}"))
            .exits(2)
            .says("solves no built-in problem");
    }
    dir.copy(RIGHT, "4179/main.rs", &[]);
    dir.line("fuzz 4179/main.rs --cases 2")
        .exits(0)
        .says("for uva11624");
    dir.line("fuzz 4179/main.rs -p none")
        .exits(2)
        .says("nothing makes the inputs");
    dir.line(&format!("fuzz {} --reference 1194A.py", repo(RIGHT)))
        .exits(2)
        .says("the reference 1194A.py solves no");
    dir.copy(RIGHT, "boj4179/main.rs", &[]);
    dir.line("fuzz boj4179/main.rs")
        .exits(2)
        .says("names boj4179, but it answers the maps of uva11624");
    // It fails the sample, and is recognised all the same.
    dir.copy(
        "solutions/uva11624/wrong_answer/off_by_one.py",
        "main.py",
        &[],
    );
    dir.line("fuzz main.py --first")
        .exits(1)
        .says("for uva11624")
        .says("It fails the statement's sample too");
}

#[test]
fn a_guess_never_writes_into_another_problems_suite() {
    let dir = TestDir::new();
    dir.copy(
        "solutions/uva11624/wrong_answer/start_on_boundary.rs",
        "main.rs",
        &[],
    );
    dir.write("plain/1.in", "1 2\n").write("plain/1.ans", "3\n");
    dir.write(
        "made/recipe.toml",
        "format = 1\n[[case]]\nname = 'a'\ninput = '1 2'\nanswer = '3'\n",
    );
    for (suite, files) in [("plain", 2), ("made", 1)] {
        dir.line(&format!("fuzz main.rs --first --add-to {suite}"))
            .exits(2);
        assert_eq!(dir.path(suite).read_dir().unwrap().count(), files);
    }
}

#[test]
fn a_crash_in_cpp_is_given_its_line() {
    if have(&["g++"]) {
        let dir = planted("answer += vector<int>(2).at(cols - 1);");
        let line = 1 + dir
            .read("main.cpp")
            .lines()
            .position(|line| line.contains(".at("))
            .unwrap();
        dir.line("fuzz main.cpp -p uva11624 --first --cases 200")
            .exits(1)
            .says(&format!("out_of_range at main.cpp:{line}"))
            .says(&format!("{line} │ answer += vector<int>(2).at(cols - 1);"));
    }
}

#[test]
fn a_hang_that_does_not_recur_is_a_timeout_in_test_and_in_fuzz() {
    if !have(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    let once = format!("if (unlink({:?}) == 0) {SPIN}", dir.path("armed"));
    dir.copy(
        "tests/programs/host.cpp",
        "main.cpp",
        &[("/* plant */", &once)],
    );
    dir.write("t/1.in", "1\n1 1\nJ\n").write("t/1.ans", "1\n");
    let flags = "main.cpp -p uva11624 --no-sandbox -j2";
    dir.write("armed", "")
        .line(&format!("test {flags} --suite t"))
        .exits(1)
        .says("it is unsteady");
    let finding = first_finding(dir.write("armed", ""), &format!("fuzz {flags} --cases 5"));
    assert_eq!(
        [&finding["verdict"], &finding["cause"]],
        ["TLE", "unstable-answer"]
    );
}

#[test]
fn a_trait_that_all_failures_share_is_named_however_rare_they_are() {
    if have(&["g++"]) {
        let calm = "bool calm = true; for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) calm &= map_[r][c] != 'F';";
        let dir = planted(&format!(
            "{calm} if (calm && (rows * 7 + cols) % 11 == 0) answer += 5;"
        ));
        let finding = first_finding(
            &dir,
            "fuzz main.cpp -p uva11624 --seed 1 --first --cases 9000",
        );
        assert_eq!(finding["cause"], "no-fire");
    }
}

#[test]
fn an_unsteady_program_is_never_called_fixed() {
    let dir = TestDir::new();
    dir.copy(RIGHT, "main.rs", &[])
        .write("counterexamples/main/unstable-answer.in", "1\n1 1\nJ\n");
    let ran = dir
        .line("fuzz main.rs -p uva11624 --cases 1 --json")
        .exits(0);
    let solution = &ran.json()["solutions"][0];
    assert!(
        solution["fixed"] == json!([]) && solution["runs"].as_u64() > Some(10),
        "{solution}"
    );
}

#[test]
fn cases_that_fail_together_are_one_fault_however_many_workers_meet_it() {
    if have(&["g++"]) {
        let line =
            "fuzz main.cpp -p uva11624 --rows 1..1000 --cols 1..1000 --cases 40 --seed 1 -j2";
        planted("if (number == 2) abort();")
            .line(line)
            .exits(1)
            .says("1 fault in");
    }
}
