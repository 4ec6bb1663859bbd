//! Warm runs: they happen, they survive what programs do, and they change no result.

use serde_json::Value;

use crate::common::{Ran, TestDir, can_build, have};

/// The problem is to double a number below 1000.
const DOUBLING: &str = "--generator gen.py --reference ref.py --seed 1 --json";

fn doubling() -> TestDir {
    let dir = TestDir::new();
    dir.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 1000)\n");
    dir.write("ref.py", "print(2 * int(input()))\n");
    dir
}

fn fuzz(dir: &TestDir, arguments: &str, code: i32) -> Value {
    let ran = dir.line(&format!("fuzz {arguments}")).exits(code);
    ran.json()["solutions"][0].clone()
}

#[track_caller]
fn assert_warm(report: &Value) {
    let [warm, cases] = ["warm_runs", "cases"].map(|key| report[key].as_u64().unwrap());
    assert!(warm * 2 > cases, "{report:#}");
    assert_eq!(report["notes"], Value::Array(Vec::new()));
}

fn survives_every_habit(name: &str) {
    if can_build(name) && have(&["python3"]) {
        let dir = doubling();
        dir.copy(&format!("tests/programs/warm/{name}"), name, &[]);
        assert_warm(&fuzz(&dir, &format!("{name} {DOUBLING} --cases 200"), 0));
    }
}

#[test]
fn cpp_survives_every_habit() {
    survives_every_habit("habits.cpp");
}

#[test]
fn rust_survives_every_habit() {
    survives_every_habit("habits.rs");
}

#[test]
fn python_survives_every_habit() {
    survives_every_habit("habits.py");
}

#[test]
fn java_survives_every_habit() {
    survives_every_habit("Habits.java");
}

#[test]
fn numpy_stays_imported() {
    // The system's Python is the one that gets NumPy from its package manager.
    let mut python = std::process::Command::new("/usr/bin/python3");
    let found = python.args(["-c", "import numpy"]).output();
    if !found.is_ok_and(|found| found.status.success()) && !have(&["python3-numpy"]) {
        return;
    }
    let dir = doubling();
    let source = "import numpy as np\nprint(np.array([int(input())] * 2).sum())\n";
    dir.write("a.py", source);
    let line = format!("fuzz a.py {DOUBLING} --cases 100");
    let mut command = dir.command(&Vec::from_iter(line.split(' ')));
    let ran = Ran::of(command.env("PATH", "/usr/bin:/bin").output().unwrap());
    assert_warm(&ran.exits(0).json()["solutions"][0]);
}

/// Keeps a count where the driver does not look, and has it as `earlier`.
const REMEMBERS: &str = "import os\nearlier = int(os.environ.get('N', 0))\n\
    os.environ['N'] = str(earlier + 1)\n";

#[test]
fn a_program_that_differs_when_warm_goes_cold_with_a_note() {
    if !have(&["python3"]) {
        return;
    }
    let leaky = format!("{REMEMBERS}print(2 * int(input()) + earlier)\n");
    for (name, noted) in [("a.py", "the solution"), ("ref.py", "the reference")] {
        let dir = doubling();
        dir.write("a.py", "print(2 * int(input()))\n")
            .write(name, &leaky);
        let report = fuzz(&dir, &format!("a.py {DOUBLING} --cases 12 -j1"), 0);
        let notes = report["notes"].to_string();
        assert!(notes.contains(noted) && notes.contains("cold"), "{notes}");
    }
}

#[test]
fn what_fails_only_when_warm_is_no_finding_and_no_error() {
    if !have(&["python3"]) {
        return;
    }
    for (name, rest) in [
        ("a.py", "print(2 * int(input()) + (earlier == 9))"),
        ("ref.py", "print(2 * int(input()) + (earlier == 9))"),
        ("ref.py", "assert earlier != 9\nprint(2 * int(input()))"),
        (
            "gen.py",
            "assert earlier != 9\nprint(os.sys.argv[1][-3:].lstrip('0') or 0)",
        ),
        ("valid.py", "assert earlier != 9"),
    ] {
        let dir = doubling();
        dir.write("a.py", "print(2 * int(input()))\n")
            .write("valid.py", "")
            .write(name, format!("{REMEMBERS}{rest}\n"));
        let arguments = format!("a.py {DOUBLING} --validator valid.py --cases 20 -j1");
        assert_eq!(fuzz(&dir, &arguments, 0)["cases"], 20, "{name}: {rest}");
    }
}

#[test]
fn a_rare_failure_of_each_kind_is_found_warm_as_it_is_cold() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    for (fault, verdict) in [
        ("x++", "WA"),
        ("*(volatile int *)0 = 1", "RE"),
        ("return 3", "RE"),
        ("for (volatile long i = 0; i < 1L << 35; i++) {}", "TLE"),
        (
            "for (int i = 0; i < 1 << 27; i += 4096) large[i] = 1",
            "MLE",
        ),
    ] {
        let dir = doubling();
        dir.write(
            "gen.c",
            "#include <stdio.h>\n#include <stdlib.h>\n\
            int main(int n, char **words) { printf(\"%d\\n\", atoi(words[1]) % 50); }\n",
        );
        dir.write("a.c", format!(
            "#include <stdio.h>\nvolatile char large[1 << 27];\n\
             int main() {{ int x; scanf(\"%d\", &x); if (x == 7) {fault}; printf(\"%d\\n\", 2 * x); }}\n"
        ));
        let arguments = "a.c --generator gen.c --reference ref.py --seed 1 --json --first \
            --cases 100 --time-limit 200ms --memory-limit 64M";
        let finding = &fuzz(&dir, arguments, 1)["findings"][0];
        assert_eq!(finding["verdict"], verdict, "{fault}");
        assert_eq!(finding["input"], "7\n");
    }
}

#[test]
fn what_earlier_inputs_left_in_the_output_or_the_heap_hides_nothing() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    for (fault, verdict) in [
        ("fputs(\"debug\\n\", fopen(\"/dev/stdout\", \"w\"))", "WA"),
        (
            "rewind(stdout), putchar('9'), fseek(stdout, 0, SEEK_END)",
            "WA",
        ),
        ("x += ((volatile int *)calloc(1, 4))[100000]", "RE"),
    ] {
        let dir = doubling();
        dir.write(
            "a.c",
            format!(
                "#include <stdio.h>\n#include <stdlib.h>\n\
             int main() {{ int x; scanf(\"%d\", &x); printf(\"%d\\n\", 2 * x); fflush(stdout);\n\
             if (x == 77) {fault};\n\
             else for (int i = 0; i < 12; i++) *(volatile char *)malloc(60000) = 1; }}\n"
            ),
        );
        let arguments = format!("a.c {DOUBLING} --first --cases 1500 --shrink-time 1ms");
        assert_eq!(fuzz(&dir, &arguments, 1)["verdict"], verdict, "{fault}");
    }
}

#[test]
fn rare_undefined_behaviour_is_found_by_a_warm_sanitized_build() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("n.spec", "n\n\n0 <= n <= 40\n").write(
        "a.c",
        "#include <stdio.h>\nvolatile int table[40], spare[40];\n\
         int main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", table[n]); }\n",
    );
    let report = fuzz(&dir, "a.c -p n.spec --seed 1 --cases 3000 --json", 1);
    let finding = &report["findings"][0];
    assert_eq!([&finding["verdict"], &finding["input"]], ["UB", "40\n"]);
    assert!(finding["summary"].as_str().unwrap().contains("a.c:4"));
}

#[test]
fn a_failure_by_chance_is_not_hidden_by_a_lucky_cold_run() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    for (fault, verdict) in [
        ("abort()", "RE"),
        ("{ alarm(1); abort(); }", "RE"),
        ("for (volatile long i = 0; i < 1L << 35; i++) {}", "TLE"),
    ] {
        let dir = doubling();
        dir.write("a.c", format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n#include <sys/random.h>\n\
             int main() {{ int x; unsigned char luck; scanf(\"%d\", &x); getrandom(&luck, 1, 0);\n\
             if (luck % 6 == 0) {fault}; printf(\"%d\\n\", 2 * x); }}\n"
        ));
        let limits = "--first --cases 150 --time-limit 200ms --shrink-time 1ms";
        let report = fuzz(&dir, &format!("a.c {DOUBLING} {limits}"), 1);
        assert_eq!(report["verdict"], verdict);
    }
}

#[test]
fn a_program_with_threads_runs_cold_and_passes() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let dir = doubling();
    dir.write(
        "a.c",
        "#include <pthread.h>\n#include <stdio.h>\nint x;\n\
         void *solve(void *none) { scanf(\"%d\", &x); printf(\"%d\\n\", 2 * x); return none; }\n\
         int main() { pthread_t t; pthread_create(&t, 0, solve, 0); pthread_join(t, 0); }\n",
    );
    let report = fuzz(&dir, &format!("a.c {DOUBLING} --cases 40"), 0);
    // The sanitized build forks, and so may have threads.
    let stages = report["coverage"].as_array().unwrap().iter();
    let sanitized = stages.filter(|it| it["stage"].as_str().unwrap().starts_with("sanitizers"));
    let sanitized: u64 = sanitized.map(|it| it["cases"].as_u64().unwrap()).sum();
    assert!(report["warm_runs"].as_u64().unwrap() <= sanitized && sanitized < 20);
}

#[test]
fn a_warm_checker_passes_what_is_right_and_finds_what_is_not() {
    if !have(&["python3"]) {
        return;
    }
    let testlib = "import sys\nout, ans = (open(name).read() for name in sys.argv[2:])\n\
        sys.exit(out.split() != ans.split())\n";
    let kattis = "import sys\nright = sys.stdin.read().split() == open(sys.argv[2]).read().split()\n\
        sys.exit(42 if right else 43)\n";
    for checker in [testlib, kattis] {
        let dir = doubling();
        dir.write("check.py", checker)
            .write("a.py", "x = int(input())\nprint(2 * x + (x == 7))\n");
        let arguments = format!("a.py {DOUBLING} --checker check.py --cases 1000 --first");
        assert_eq!(fuzz(&dir, &arguments, 1)["findings"][0]["input"], "7\n");
    }
}

/// Its driver forks for the maps that are claimed to pass, and its children must not.
#[test]
fn a_warm_python_solution_is_confined_as_a_cold_one() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    let secret = dir.write("secret", "").path("secret");
    let escapes = format!(
        "import os\n\
         for misdeed in lambda: os.fork() or os._exit(0), lambda: open({secret:?}):\n\
         \x20try: misdeed(); print('escaped')\n\
         \x20except PermissionError: pass\n\
         import sys"
    );
    let solution = "solutions/boj4179/accepted/bfs.py";
    dir.copy(solution, "a.py", &[("import sys", &escapes)]);
    let arguments = "a.py -p boj4179 --require-sandbox --seed 1 --cases 400 --json";
    let report = fuzz(&dir, arguments, 0);
    assert_warm(&report);
    assert!(
        report["coverage"]
            .to_string()
            .contains("every map of up to")
    );
}

#[test]
fn cold_turns_warm_runs_off() {
    if have(&["python3"]) {
        let report = fuzz(
            &doubling(),
            &format!("ref.py {DOUBLING} --cases 8 --cold"),
            0,
        );
        assert_eq!(report["warm_runs"], 0);
    }
}

#[test]
fn the_header_is_precompiled_for_an_edited_program_and_changes_nothing() {
    if !have(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("one/1.in", "1\n").write("one/1.ans", "");
    let judge = |start: &str, body: &str, code| {
        let source = format!("{start}#include <bits/stdc++.h>\nint main() {{ {body} }}\n");
        let mut command = dir
            .write("a.cpp", source)
            .command(&["test", "a.cpp", "--suite", "one"]);
        let ran = command
            .env("FIREDRILL_CACHE_DIR", dir.path("cache"))
            .output();
        Ran::of(ran.unwrap()).exits(code);
        let mut files = walkdir::WalkDir::new(dir.path("cache"))
            .into_iter()
            .flatten();
        files.any(|file| file.file_name() == "stdc++.h.gch")
    };
    assert!(!judge("", "", 0));
    assert!(judge("", "return 0;", 0));
    let beyond = "std::vector<int> v; v.reserve(9); v[3] = 1;";
    judge("", beyond, 0);
    judge("#define _GLIBCXX_ASSERTIONS\n", beyond, 1);
}
