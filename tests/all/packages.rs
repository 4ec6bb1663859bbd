//! `firedrill test PACKAGE`.

use crate::common::{Ran, TestDir, have};
use serde_json::{Value, json};

const ECHO: &str = "print(input())\n";
const NEW: &str = "problem_format_version: 2025-09\n";
/// It takes the answer file for a count of letters, which is no valid output.
const LENGTH_VALIDATOR: &str = "import sys
word = sys.stdin.read().strip()
open(sys.argv[3] + 'judgemessage.txt', 'w').write(f'{len(word)} letters')
right = len(word) == int(open(sys.argv[2]).read().split()[1]) and ('lower' not in sys.argv[4:] or word.islower())
sys.exit(42 if right else 43)
";

/// The package `p`, whose cases `a`, `b` and `c` have their names as input and answer.
fn package(yaml: &str) -> Option<TestDir> {
    let dir = TestDir::new();
    for case in ["sample/a", "secret/easy/b", "secret/hard/c"] {
        for ending in ["in", "ans"] {
            dir.write(
                &format!("p/data/{case}.{ending}"),
                format!("{}\n", &case[case.len() - 1..]),
            );
        }
    }
    dir.write("p/problem.yaml", yaml)
        .write("p/submissions/accepted/echo.py", ECHO);
    have(&["python3"]).then_some(dir)
}

/// Each solution's verdict and whether it passed, by its path under `submissions`.
fn rows(ran: Ran) -> Value {
    let row = |row: &Value| {
        let path = row["path"]
            .as_str()
            .unwrap()
            .rsplit("submissions/")
            .next()
            .unwrap();
        (path.to_owned(), json!([row["verdict"], row["passed"]]))
    };
    Value::Object(
        ran.json()["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect(),
    )
}

#[test]
fn folders_permit_only_their_own_verdicts() {
    let Some(dir) = package("name: Echo\n") else {
        return;
    };
    dir.write(
        "p/submissions/wrong_answer/then_crashes.py",
        "assert input() != 'c'\nprint('?')\n",
    )
    .write(
        "p/submissions/accepted/two/main.py",
        "import lib\nprint(lib.read())\n",
    )
    .write("p/submissions/accepted/two/lib.py", "read = input\n")
    .write(
        "p/submissions/partially_accepted/easy.py",
        "print(min(input(), 'b'))\n",
    )
    .write("p/submissions/rejected/one.py", "print(1)\n");
    assert_eq!(
        rows(dir.line("test p --json").exits(1)),
        json!({
            "accepted/echo.py": ["AC", true],
            "accepted/two": ["AC", true],
            "partially_accepted/easy.py": ["WA", true],
            "rejected/one.py": ["WA", true],
            "wrong_answer/then_crashes.py": ["WA", false],
        })
    );
    dir.line("test .")
        .exits(1)
        .says("1 of 5 solutions not as expected");
    dir.line("test p/submissions/wrong_answer")
        .exits(1)
        .says("its RE on data/secret/hard/c is not permitted");
}

#[test]
fn what_cannot_be_judged_is_a_row() {
    let Some(dir) = package("") else { return };
    dir.write("p/submissions/accepted/a.xyz", "say 1\n")
        .write("p/submissions/accepted/a.exe", "MZ\0");
    std::os::unix::fs::symlink("gone.py", dir.path("p/submissions/accepted/link.py")).unwrap();
    let ran = dir
        .line("test p --json")
        .exits(2)
        .says("a broken link")
        .says("not taken for solutions: p/submissions/accepted/a.exe");
    assert_eq!(
        rows(ran),
        json!({ "accepted/a.xyz": ["JE", false], "accepted/echo.py": ["AC", true], "accepted/link.py": ["JE", false] })
    );
}

#[test]
fn groups_inherit_and_replace_flags() {
    let Some(dir) = package("limits: {time_limit: 9}\n") else {
        return;
    };
    dir.write("upper.py", "print(input().upper())\n")
        .write(
            "p/data/secret/testdata.yaml",
            "\u{feff}output_validator_flags: case_sensitive\r\n",
        )
        .write(
            "p/data/secret/hard/testdata.yaml",
            "output_validator_flags: ''\n",
        );
    dir.line("test upper.py --suite p")
        .exits(1)
        .says("fails 1 of 3 cases, such as data/secret/easy/b")
        .says("comparison tokens (data/secret/testdata.yaml)");
    dir.line("test upper.py --suite p/data/secret/hard")
        .exits(0);
    dir.line("test upper.py --suite p/data/secret/easy/b.in")
        .exits(1);
    dir.line("test upper.py --suite p --ignore-case").exits(0);
    dir.write(
        "p/data/secret/testdata.yaml",
        "output_validator_flags: case_sensitve\n",
    )
    .line("test p")
    .exits(2)
    .says("p/data/secret/testdata.yaml: the default output validator has no flag case_sensitve");
}

#[test]
fn its_validator_gets_flags_and_any_answer_file() {
    let Some(dir) = package("validation: custom\nvalidator_flags: lower\n") else {
        return;
    };
    for case in ["sample/a", "secret/easy/b", "secret/hard/c"] {
        dir.write(&format!("p/data/{case}.ans"), "length 1\n");
    }
    dir.write("p/output_validators/length/check.py", LENGTH_VALIDATOR)
        .write("p/submissions/wrong_answer/upper.py", "print('X')\n")
        .line("test p")
        .exits(0)
        .says("checker output_validators/length/check.py, by the Kattis convention");
}

#[test]
fn limits_are_given_or_derived() {
    let Some(dir) =
        package("limits:\n  memory: 300\n  time_multiplier: 0.001\nkeywords: memory dp\n")
    else {
        return;
    };
    dir.line("test p")
        .exits(0)
        .says("limits 1s (0.001 × the")
        .says("300 MB (problem.yaml)");
    dir.write(
        "p/domjudge-problem.ini",
        "name = Echo\r\ntimelimit = '7.5'\r\n",
    )
    .line("test p")
    .says("7.5s (domjudge-problem.ini)");
    dir.write("p/.timelimit", "6\n")
        .write("p/problem.yaml", "limits: {output: 1}\n");
    dir.write("flood.py", "print('a' + ' ' * 2000000)\n")
        .line("test flood.py --suite p")
        .exits(1)
        .says("6s (.timelimit), 2048 MB (the format's default), 1 MB of output (problem.yaml); the same for every language")
        .says("OLE");
}

#[test]
fn version_2025_has_rules_constants_and_included_files() {
    let Some(dir) = package(&format!(
        "{NEW}limits: {{time_limit: 9}}\nconstants: {{last: b}}\n"
    )) else {
        return;
    };
    let rules = "rejected/{up,down}_to.py:\n  secret/easy: {permitted: [AC]}\n  secret/h*: {required: [WA]}\n";
    dir.write("p/submissions/submissions.yaml", rules)
        .write("p/include/python3/given.py", "LAST = '{{last}}'\n")
        .write(
            "p/submissions/rejected/up_to.py",
            "from given import LAST\nprint(min(input(), LAST))\n",
        )
        .write(
            "p/submissions/rejected/down_to.py",
            "print(max(input(), 'c'))\n",
        );
    assert_eq!(
        rows(dir.line("test p/submissions/rejected --json").exits(1)),
        json!({ "rejected/down_to.py": ["WA", false], "rejected/up_to.py": ["WA", true] })
    );
    dir.write("p/data/sample/a.yaml", "args: [a]\n")
        .write("arg.py", "import sys\nprint(sys.argv[1])\n");
    dir.line("test arg.py --suite p/data/sample").exits(0);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (file, text, said) in [
        (
            "problem.yaml",
            "type: [scoring, multi-pass]\n",
            "multi-pass",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2031-01\n",
            "2031-01",
        ),
        (
            "problem.yaml",
            "name: a\nlimits:\n  memory: lots\n",
            "p/problem.yaml:3",
        ),
        (
            "problem.yaml",
            "validation: custom\n",
            "needs an output validator",
        ),
        (".timelimit", "2,5\n", "give the time limit in seconds"),
        (
            "data/secret/testdata.yaml",
            "grading: custom\n",
            "custom grader",
        ),
        ("data/sample/a.files/x", "", ".files"),
        ("static_validator/check.py", "", "static validator"),
    ] {
        let Some(dir) = package("") else { return };
        dir.write(&format!("p/{file}"), text)
            .line("test p")
            .exits(2)
            .says(said);
    }
}

#[test]
fn a_solution_that_is_meant_to_fail_is_judged_whole_in_one_shard() {
    let Some(dir) = package("limits: {time_limit: 9}\n") else {
        return;
    };
    dir.write(
        "p/submissions/wrong_answer/last.py",
        "print(min(input(), 'b'))\n",
    )
    .write("p/submissions/wrong_answer/right.py", ECHO);
    let shard = |part: &str, code| {
        rows(
            dir.line(&format!("test p --shard {part} --json"))
                .exits(code),
        )
    };
    assert_eq!(
        shard("1/4", 0),
        json!({ "accepted/echo.py": ["AC", true], "wrong_answer/last.py": ["WA", true] })
    );
    assert_eq!(
        shard("2/4", 1),
        json!({ "accepted/echo.py": ["AC", true], "wrong_answer/right.py": ["AC", false] })
    );
    let empty = dir
        .line("test p --shard 4/4")
        .exits(0)
        .says("shard 4/4 is empty");
    assert_eq!(empty.stdout, "");
}

#[test]
fn fuzz_takes_a_packages_programs_and_flags() {
    let Some(dir) = package("limits: {time_limit: 9}\n") else {
        return;
    };
    dir.write(
        "gen.py",
        "import sys\nprint('abcd'[int(sys.argv[1]) % 4])\n",
    )
    .write(
        "p/input_validators/valid.py",
        "raise SystemExit(42 if input() in list('abcd') else 43)\n",
    )
    .write("upper.py", "print(input().upper())\n")
    .write(
        "p/submissions/accepted/no_d.py",
        "print(min(input(), 'c'))\n",
    );
    dir.line("fuzz upper.py --from p")
        .exits(2)
        .says("nothing makes the inputs");
    dir.line("fuzz upper.py --from p --generator gen.py --seed 1 --cases 8")
        .exits(0);
    dir.line("fuzz p/submissions/accepted/no_d.py --generator gen.py --seed 1 --cases 30 --first")
        .exits(1)
        .says("expected d, got c")
        .says("--from p");
}

#[test]
fn misplaced_and_misnamed_files_are_named() {
    let Some(dir) = package("limits: {time_limit: 9}\n") else {
        return;
    };
    dir.write("p/data/secret/d.in", "d\n")
        .write("p/data/secret/d.out", "d\n");
    dir.write("p/data/3.in", "")
        .write("p/data/secret/2.IN", "")
        .write("p/submissions/accepted/a.py.txt", "");
    dir.line("test p")
        .exits(0)
        .says("passes 4 cases")
        .says("p/data/secret/2.IN, p/data/3.in")
        .says("a.py.txt");
    dir.write("p/submissions/wrong-answer/one.py", "print(1)\n")
        .line("test p")
        .exits(1)
        .says("no such folder");
    dir.write("p/data/secret/d.in", b"\xff\xfed\0")
        .line("test p")
        .exits(2)
        .says("UTF-16");
}
