//! Checkers and interactors, and when they are not believed.

use crate::common::{TestDir, have};
use serde_json::json;

/// A suite `t` of one case, whose input is 7 and whose answer is 3.
fn suite() -> Option<TestDir> {
    let dir = TestDir::new();
    dir.write("t/1.in", "7\n").write("t/1.ans", "3\n");
    dir.write("three.py", "print(3)\n")
        .write("four.py", "print(4)\n");
    have(&["python3"]).then_some(dir)
}

/// A testlib checker that does `otherwise` unless the output is 3.
fn checker(otherwise: &str) -> String {
    format!("import sys\nif open(sys.argv[2]).read() != '3\\n':\n    {otherwise}\n")
}

#[test]
fn partial_points_are_not_accepted() {
    let Some(dir) = suite() else { return };
    for partial in [
        "print('points 0.5 half', file=sys.stderr); sys.exit(7)",
        "print('partially correct (0) half', file=sys.stderr)",
    ] {
        dir.write("check.py", checker(partial));
        let report = dir
            .line("test three.py four.py --suite t --checker check.py --json")
            .exits(1)
            .says("partial points")
            .json();
        assert_eq!(
            [0, 1].map(|at| &report["solutions"][at]["verdict"]),
            ["AC", "WA"]
        );
    }
    for file in ["score_multiplier.txt", "score.txt"] {
        dir.write("check.py", format!("import sys\nopen(sys.argv[3] + '{file}', 'w').write(str(int(sys.stdin.read() == '3\\n')))\nsys.exit(42)\n"));
        dir.line("test three.py --suite t --checker check.py")
            .exits(0);
        dir.line("test four.py --suite t --checker check.py")
            .exits(1)
            .says("partial points");
    }
    let always = "import sys\nprint('points', 100 if open(sys.argv[2]).read() == '3\\n' else 40, file=sys.stderr)\nsys.exit(7)\n";
    dir.write("check.py", always)
        .line("test three.py --suite t --checker check.py")
        .exits(0);
    dir.line("test four.py --suite t --checker check.py")
        .exits(1);
}

#[test]
fn a_checker_that_breaks_on_one_output_judges_the_others() {
    let Some(dir) = suite() else { return };
    dir.write("check.py", checker("raise ValueError('boom')"));
    let report = dir
        .line("test four.py three.py --suite t --checker check.py --json --junit r.xml")
        .exits(2)
        .json();
    assert_eq!(
        [0, 1].map(|at| &report["solutions"][at]["verdict"]),
        ["JE", "AC"]
    );
    assert!(dir.read("r.xml").contains("boom"));
}

#[test]
fn a_checker_must_reject_garbage_and_keep_its_word() {
    let Some(dir) = suite() else { return };
    dir.write("check.py", checker("print(0.0)"))
        .line("test four.py --suite t --checker check.py")
        .exits(2)
        .says("accepts garbage");
    dir.write(
        "check.py",
        "import sys\nprint(float(int(open(sys.argv[2]).read()) == 3))\n",
    )
    .line("test four.py --suite t --checker check.py")
    .exits(2)
    .says("accepts garbage");
    dir.write("talk.py", "print(float(int(input()) == 3))\n")
        .line("test four.py --suite t --interactor talk.py")
        .exits(2)
        .says("accepts garbage");
    // Only the first call on a wrong output finds no mark.
    let mark = dir.path("mark");
    dir.write(
        "check.py",
        checker(&format!(
            "import os; os.path.exists({mark:?}) or (open({mark:?}, 'w'), sys.exit(1))"
        )),
    )
    .line("test four.py --suite t --checker check.py --no-sandbox")
    .exits(2)
    .says("both accepts and rejects");
}

/// Answers guesses at the input's number, and ends with `right` or `wrong`.
fn guessing(right: u8, wrong: u8) -> String {
    format!(
        "import sys
secret = int(open(sys.argv[1]).read())
for _ in range(4):
    guess = sys.stdin.readline().strip()
    if not guess.isdigit():
        break
    print('yes' if int(guess) == secret else 'no', flush=True)
    if int(guess) == secret:
        sys.exit({right})
print('not guessed', file=sys.stderr)
sys.exit({wrong})
"
    )
}

#[test]
fn the_side_that_failed_first_gets_the_blame() {
    let Some(dir) = suite() else { return };
    let guess = |from, flush| {
        format!(
            "import os\nfor n in range({from}, 99):\n    print(n, flush={flush})\n    if os.read(0, 9) == b'yes\\n':\n        break\n"
        )
    };
    dir.write("right.py", guess(5, "True"))
        .write("slow_then_crashes.py", guess(0, "True") + "1 / 0\n")
        .write("crashes.py", "1 / 0\n")
        .write("crashes_later.py", guess(5, "True") + "1 / 0\n")
        .write("no_flush.py", guess(5, "False"));
    for (convention, right, wrong) in [("testlib", 0, 1), ("Kattis", 42, 43)] {
        dir.write("talk.py", guessing(right, wrong));
        let all = "right.py slow_then_crashes.py crashes.py crashes_later.py no_flush.py";
        let report = dir
            .line(&format!(
                "test {all} --suite t --interactor talk.py --time-limit 30s --json"
            ))
            .exits(1)
            .json();
        let first_case = |at: usize| &report["solutions"][at]["cases"][0];
        assert_eq!(
            [0, 1, 2, 3, 4].map(|at| &first_case(at)["verdict"]),
            ["AC", "WA", "RE", "RE", "TLE"]
        );
        assert_eq!(
            first_case(1)["dialogue"][1],
            json!({ "from": "interactor", "text": "no" })
        );
        assert!(first_case(4)["detail"].as_str().unwrap().contains("flush"));
        dir.line("test four.py --suite t --interactor talk.py")
            .exits(1)
            .says(&format!("talk.py, by the {convention} convention"))
            .says("solution │ 4")
            .says("not guessed");
    }
    dir.write("talk.py", guessing(0, 0))
        .line("test four.py --suite t --interactor talk.py")
        .exits(2)
        .says("accepts garbage");
    dir.write("talk.py", "raise OSError('boom')\n")
        .line("test right.py --suite t --interactor talk.py")
        .exits(2)
        .says("JE")
        .says("boom");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let Some(dir) = suite() else { return };
    dir.write(
        "talk.py",
        "import sys\nopen(sys.argv[2], 'w').write(sys.stdin.readline())\n",
    )
    .write("check.py", checker("sys.exit(1)"));
    dir.line("test three.py --suite t --interactor talk.py --checker check.py")
        .exits(0);
    dir.line("test four.py --suite t --interactor talk.py --checker check.py")
        .exits(1);
}

#[test]
fn an_export_adapts_testlib_programs_to_kattis() {
    let Some(dir) = suite().filter(|_| have(&["gcc"])) else {
        return;
    };
    dir.write("talk.py", guessing(0, 1))
        .write("s/accepted/seven.c", "#include <stdio.h>\n#include \"../../lib/n.h\"\nint main(void) { printf(\"%d\\n\", N); }\n")
        .write("lib/n.h", "#pragma once\n#define N 7\n")
        .write("s/wrong_answer/four.py", "print(4)\n")
        .write("valid.py", "assert input().isdigit()\n");
    dir.line("export t --to kattis-2025 --out p --interactor talk.py --validator valid.py --solutions s --time-limit 7500ms").exits(0);
    dir.line("test p")
        .exits(0)
        .says("7.5s (problem.yaml)")
        .says("All 2 solutions as expected");
    assert!(dir.read("p/problem.yaml").contains("time_resolution: 7.5"));
    let mut validator = assert_cmd::Command::new(dir.path("p/input_validators/own/run"));
    validator.write_stdin("7\n").assert().code(42);
    validator.write_stdin("x\n").assert().code(43);

    dir.write("check.c", "#include <stdio.h>\n#include \"same.h\"\nint main(int c, char **v) { return !SAME(fgetc(fopen(v[2], \"r\"))); }\n")
        .write("same.h", "#define SAME(c) ((c) == '7')\n")
        .write("t/1.ans", "7\n");
    dir.line("export t --to domjudge --out p.zip --checker check.c --solutions s --time-limit 7s")
        .exits(0);
    dir.line("test p.zip")
        .exits(0)
        .says("7s (.timelimit)")
        .says("p.zip/submissions/wrong_answer/four.py");
    dir.line("export t --to hydro --out h.zip --checker check.c")
        .exits(2)
        .says("must print `ok `");
    dir.line("export t --to dmoj --out d --checker check.c")
        .exits(0);
    assert!(
        dir.read("d/init.yml").contains("lang: C11")
            && dir.read("d/check.c").contains("#define SAME")
    );
}

#[test]
fn fuzz_talks_to_an_interactor_and_shows_the_dialogue() {
    let Some(dir) = suite() else { return };
    let recipe = "format = 1\ngenerator = 'gen.py'\ninteractor = 'talk.py'\n[[case]]\nname = 'a'\n";
    dir.write("s/recipe.toml", recipe)
        .write("s/gen.py", "import sys\nprint(int(sys.argv[1]) % 4)\n")
        .write("s/talk.py", guessing(0, 1))
        .write("short.py", "for n in range(3):\n    print(n, flush=True)\n    if input() == 'yes':\n        break\n");
    let ran = dir
        .line("fuzz short.py --from s --seed 1 --cases 30 --first")
        .exits(1)
        .says("solution │ 2")
        .says("not guessed");
    let replay = ran
        .stdout
        .split_once("firedrill test")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    dir.line(&format!("test {replay}"))
        .exits(1)
        .says("not guessed");
    dir.line("regen s").exits(0);
    dir.line("fuzz short.py --add-to s --seed 1 --cases 30 --first")
        .exits(1)
        .says("kept as");
    dir.line("test short.py --suite s").exits(1);
}
