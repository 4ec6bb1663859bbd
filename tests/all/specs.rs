//! Problems that a spec describes, through each command.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::{TestDir, have, repo};

const ARRAY: &str = "n\na_1 ... a_n\n\n1 <= n <= 10^5\n1 <= a <= 10^9\n";
const SUM: &str = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); long long sum = 0, a = 0;\n\
                   for (int i = 0; i < n; i++) { scanf(\"%lld\", &a); sum += a; }\nprintf(\"%lld\\n\", sum); }\n";

fn array_dir() -> Option<TestDir> {
    let dir = have(&["g++", "python3"]).then(TestDir::new)?;
    dir.write("sum.spec", ARRAY).write("right.cpp", SUM);
    Some(dir)
}

fn findings(dir: &TestDir, line: &str) -> Vec<Value> {
    let report = dir.line(&format!("{line} --json --seed 1")).exits(1).json();
    report["solutions"][0]["findings"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn each_example_gives_its_smallest_input() {
    if !have(&["g++", "python3"]) {
        return;
    }
    for (name, input, summary) in [
        ("max_subarray", "1\n-1\n", "all values of a are negative"),
        ("shortest_path", "2 2\n1 2 1\n1 2 2\n", ""),
        ("range_sums", "3 1\n", ""),
        ("occurrences", "1\n", ""),
        ("diameter", "6\n", ""),
    ] {
        let (dir, example) = (TestDir::new(), repo(&format!("examples/{name}")));
        let line = format!(
            "fuzz {example}/wrong.cpp -p {example}/problem.spec --reference {example}/brute.py --first --html page.html"
        );
        let found = findings(&dir, &line).remove(0);
        let text = found["input"].as_str().unwrap();
        assert!(
            text.starts_with(input) && text.len() < 45,
            "{name}: {found}"
        );
        assert!(
            found["summary"].as_str().unwrap().contains(summary),
            "{name}: {found}"
        );
        assert_eq!(found["assumes"], serde_json::json!([]));
        let vertices = dir.read("page.html").matches("<circle").count();
        assert_eq!(
            vertices,
            if name == "diameter" {
                6
            } else {
                2 * usize::from(name == "shortest_path")
            }
        );
    }
}

#[test]
fn two_faults_get_a_finding_each() {
    let Some(dir) = array_dir() else { return };
    let faults = "if (n == 1) sum++; if (n == 50) sum--; printf";
    dir.write("wrong.cpp", SUM.replace("printf", faults));
    let found = findings(
        &dir,
        "fuzz wrong.cpp -p sum.spec --reference right.cpp --cases 600 --where 'n <= 50'",
    );
    assert_eq!(found[0]["summary"], "it fails only when n = 1");
    assert_eq!(
        (&found[0]["input"], &found[1]["input"]),
        (
            &"1\n1\n".into(),
            &format!("50\n{}1\n", "1 ".repeat(49)).into()
        )
    );
}

#[test]
fn an_overflow_is_found_with_no_reference() {
    let Some(dir) = array_dir() else { return };
    dir.write("wrong.cpp", "#include <cstdio>\nint main() { int n, a, sum = 0; scanf(\"%d\", &n);\nwhile (n--) scanf(\"%d\", &a), sum += a;\nprintf(\"%d\\n\", sum); }\n");
    let found = findings(&dir, "fuzz wrong.cpp -p sum.spec --cases 400");
    assert!(
        found[0]["summary"]
            .as_str()
            .unwrap()
            .contains("wrong.cpp:3"),
        "{}",
        found[0]
    );
    assert!(found[0]["input"].as_str().unwrap().starts_with("3\n"));
}

#[test]
fn beyond_a_slow_reference_the_solution_still_runs() {
    let Some(dir) = array_dir() else { return };
    dir.write(
        "slow.cpp",
        SUM.replace(
            "long long sum",
            "for (volatile int spin = n > 50; spin;); long long sum",
        ),
    );
    dir.write(
        "crashes.cpp",
        SUM.replace("long long sum", "if (n == 100000) return 3; long long sum"),
    );
    let line = "fuzz crashes.cpp -p sum.spec --reference slow.cpp --helper-time 1s --cases 400 --first --shrink-time 1s --seed 1";
    dir.line(line)
        .exits(1)
        .says("RE")
        .says("the reference is too slow on lists longer than");
    dir.line("init suite -p sum.spec --reference slow.cpp --helper-time 1s")
        .exits(0)
        .says("too slow for the largest");
    assert!(dir.read("suite/recipe.toml").contains("max_length = 50\n"));
}

#[test]
fn a_promise_is_repeated_unless_a_validator_filters() {
    let Some(dir) = array_dir() else { return };
    dir.write("wrong.cpp", SUM.replace("printf", "sum++; printf"));
    dir.write(
        "valid.py",
        "import sys\nsys.exit(int(sys.stdin.read().split()[0]) < 2)\n",
    );
    dir.write(
        "sum.spec",
        format!("{ARRAY}assume \"The sum is wanted.\"\n"),
    );
    let found = findings(
        &dir,
        "fuzz wrong.cpp -p sum.spec --reference right.cpp --validator valid.py --first",
    );
    assert_eq!(found[0]["input"], "2\n1 1\n");
    let found = findings(
        &dir,
        "fuzz wrong.cpp -p sum.spec --reference right.cpp --first --out other",
    );
    assert_eq!(found[0]["assumes"][0], "The sum is wanted.");
}

#[test]
fn a_file_keeps_its_least_number_of_cases() {
    let Some(dir) = array_dir() else { return };
    dir.write("many.spec", "t cases:\n  x\n3 <= t <= 9\n1 <= x <= 99\n");
    dir.write("right.py", "for _ in range(int(input())): print(input())\n");
    dir.write(
        "wrong.py",
        "for _ in range(int(input())): print(min(int(input()), 40))\n",
    );
    let found = findings(
        &dir,
        "fuzz wrong.py -p many.spec --reference right.py --first",
    );
    assert_eq!(found[0]["input"], "3\n41\n1\n1\n");
}

#[test]
fn gen_validate_and_shrink_agree() {
    let Some(dir) = array_dir() else { return };
    let big = dir
        .line("gen -p sum.spec --where 'n = 20000' --where 'a >= 10^6' --seed 3")
        .exits(0)
        .stdout;
    assert!(big.starts_with("20000\n"));
    dir.write("big.in", &big)
        .write("saved.in", big.replace('\n', " \r\n"))
        .write("bad.in", "2\n5 0\n");
    dir.line("validate -p sum.spec big.in")
        .exits(0)
        .says("valid sum, 1 case");
    dir.line("validate -p sum.spec bad.in")
        .exits(1)
        .says("bad.in:2:3: a[2] = 0, which breaks `1 <= a <= 10^9` (line 5 of the spec)");
    dir.write(
        "wrong.cpp",
        SUM.replace("sum += a", "sum += a > 777 && i ? 0 : a"),
    );
    let found = findings(
        &dir,
        "shrink wrong.cpp saved.in -p sum.spec --reference right.cpp",
    );
    assert_eq!(found[0]["input"], "2\n1 778\n");

    dir.line("gen -p sum.spec --where 'n = 0'")
        .exits(2)
        .says("--where: no input can keep this");
    dir.line("gen -p sum.spec --count 2")
        .exits(2)
        .says("at most 1 case");
    dir.line("gen -p sum.spec --rows 2")
        .exits(2)
        .says("--where");
    dir.line("gen -p missing.spec")
        .exits(2)
        .says("cannot read missing.spec");
    dir.write("typo.spec", "n\n1 <= m <= 5\n")
        .line("gen -p typo.spec")
        .exits(2)
        .says("typo.spec:2:6:");
}

#[test]
fn a_suite_is_started_judged_and_exported() {
    let Some(dir) = array_dir() else { return };
    dir.write(
        "sum.spec",
        ARRAY.replace("10^5", "3000") + "tolerance 1e-15\nsample:\n  2\n  1 2\nanswer:\n  3\n",
    );
    dir.write("solutions/accepted/right.cpp", SUM);
    dir.write(
        "solutions/wrong_answer/overflow.cpp",
        SUM.replace("sum);", "(long long)int(sum));"),
    );
    dir.write(
        "solutions/wrong_answer/longest.cpp",
        SUM.replace("printf", "if (n == 3000) sum = 0; printf"),
    );
    dir.line("init suite -p sum.spec --reference right.cpp")
        .exits(0);
    assert_eq!(dir.read("suite/tiny-1.in"), "1\n1\n");
    dir.line("regen --check suite").exits(0);
    dir.line("test solutions --suite suite").exits(0);
    dir.line("export suite --to kattis --out package --solutions solutions")
        .exits(0);
    assert!(dir.read("package/problem.yaml").contains("tolerance"));

    let built = Command::new("g++")
        .args(["package/input_validators/validate.cpp", "-o", "validate"])
        .current_dir(dir.path(""))
        .status();
    assert!(built.unwrap().success());
    dir.write("bad.in", "2\n5 0\n");
    let exit_on = |name: &str| {
        let input = std::fs::File::open(dir.path(name)).unwrap();
        Command::new(dir.path("validate"))
            .stdin(input)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code()
    };
    assert_eq!(
        (exit_on("suite/largest-1.in"), exit_on("bad.in")),
        (Some(42), Some(43))
    );

    dir.write("sum.spec", ARRAY.replace("10^5", "2000"));
    dir.line("regen --check suite").exits(1);
}

#[test]
fn a_failure_among_small_values_is_not_called_smallest() {
    let Some(dir) = array_dir() else { return };
    // One large number fails too, and no listing of small values holds it.
    let faults = "printf(\"%lld\\n\", sum + (sum == 777777) + (n == 3 && (a == 77 || a == 3)));";
    dir.write("a.cpp", SUM.replace("printf(\"%lld\\n\", sum);", faults))
        .write("big.in", "3\n500 912 77\n");
    let found = findings(
        &dir,
        "shrink a.cpp big.in -p sum.spec --reference right.cpp",
    );
    assert_eq!(found[0]["input"], "3\n1 1 3\n");
    assert_eq!(found[0]["proven_smallest"], false);
}

#[test]
fn what_the_validator_refuses_is_neither_run_nor_counted() {
    let Some(dir) = array_dir() else { return };
    dir.write("n.spec", "n\n\n1 <= n <= 20\n")
        .write("even.py", "assert int(input()) % 2 == 0\n")
        .write("half.py", "print(int(input()) // 2)\n");
    let line = "fuzz half.py -p n.spec --reference half.py --validator even.py --seed 1 --cases 400 --json";
    let report = dir.line(line).exits(0).json();
    let mut stages = report["solutions"][0]["coverage"]
        .as_array()
        .unwrap()
        .iter();
    let tiny = stages.find(|it| it["stage"] == "tiny inputs").unwrap();
    assert_eq!(tiny["cases"], 10);
}
