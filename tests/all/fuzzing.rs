//! The search and `shrink`, as a contestant meets them.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::common::{Ran, TestDir, have, repo};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

const RIGHT: &str = "solutions/uva11624/accepted/bfs.rs";
const WALLED_OFF: &str = "solutions/uva11624/wrong_answer/walled_off_fire.rs";
const BOUNDARY: &str = "solutions/uva11624/wrong_answer/start_on_boundary.rs";

/// A right C++ solution as `main.cpp`, with `code` run after each map is read.
pub fn planted(code: &str) -> TestDir {
    let dir = TestDir::new();
    dir.copy(
        "tests/programs/host.cpp",
        "main.cpp",
        &[("/* plant */", code)],
    );
    dir
}

pub fn first_finding(dir: &TestDir, line: &str) -> Value {
    dir.line(&format!("{line} --json")).exits(1).json()["solutions"][0]["findings"][0].clone()
}

fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

#[test]
fn the_json_has_the_promised_fields() {
    let dir = TestDir::new();
    dir.copy(BOUNDARY, "main.rs", &[]);
    let ran = dir.line("fuzz main.rs --seed 7 --first --json").exits(1);
    let report = ran.says("for uva11624, since it answers its maps").json();
    assert_eq!(
        [&report["problem"], &report["seed"]],
        [&json!("uva11624"), &json!(7)]
    );
    let solution = &report["solutions"][0];
    assert_eq!([&solution["path"], &solution["verdict"]], ["main.rs", "WA"]);
    assert!(solution["cases"].as_u64() > Some(0) && solution["runs"].as_u64() > Some(0));
    let fields = [
        "verdict",
        "cause",
        "proven_smallest",
        "input",
        "expected",
        "actual",
    ];
    assert_eq!(
        Value::from_iter(fields.map(|field| solution["findings"][0][field].clone())),
        json!([
            "WA",
            "start-on-boundary",
            true,
            "1\n1 1\nJ\n",
            "1\n",
            "IMPOSSIBLE\n"
        ])
    );
}

#[test]
fn a_saved_counterexample_replays_comes_first_and_is_seen_to_be_fixed() {
    let dir = TestDir::new();
    dir.copy(WALLED_OFF, "my main.rs", &[]);
    dir.write("counterexamples/my main/walled-off-fire.in", "my notes");
    let ran = dir
        .line("fuzz 'my main.rs' -p uva11624 --first")
        .exits(1)
        .says("fire arrives");
    assert_eq!(
        dir.read("counterexamples/my main/walled-off-fire.in"),
        "my notes"
    );
    assert_eq!(
        dir.read("counterexamples/my main/walled-off-fire.2.ans"),
        "2\n"
    );

    std::fs::remove_file(dir.path("counterexamples/my main/walled-off-fire.in")).unwrap();
    let replay = ran
        .stdout
        .split("firedrill ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    dir.line(replay).exits(1).says("WA");
    dir.line("fuzz 'my main.rs' -p uva11624 --first")
        .exits(1)
        .says("1 fault in 1 case");

    dir.copy(RIGHT, "my main.rs", &[]);
    dir.line(replay).exits(0);
    dir.line("fuzz 'my main.rs' --cases 10")
        .exits(0)
        .says("fixed: counterexamples/my main/walled-off-fire.2.in");
}

#[test]
fn findings_do_not_depend_on_the_workers() {
    let run = |jobs| {
        let flags = "--rows 3..9 --cols 3..9 --walls 0.4 --fire 0.05 --cases 3000 --seed 11";
        let line = format!(
            "fuzz {} {} {flags} -j {jobs} --json",
            repo(WALLED_OFF),
            repo(BOUNDARY)
        );
        let report = TestDir::new().line(&line).exits(1).json();
        [0, 1].map(|at| ["findings", "cases"].map(|field| report["solutions"][at][field].clone()))
    };
    assert_eq!(run(1), run(4));
}

#[test]
fn shards_divide_the_cases() {
    if !have(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    let log = format!(
        "{{ FILE* log = fopen({:?}, \"a\"); fprintf(log, \"%dx%d\\n\", rows, cols); fclose(log); }}",
        dir.path("log")
    );
    dir.copy(
        "tests/programs/host.cpp",
        "main.cpp",
        &[("/* plant */", &log)],
    );
    let sizes_run = |shards: &[&str]| {
        dir.write("log", "");
        let flags = "--rows 1..40 --cols 1..40 --cases 301 --seed 1 --no-sandbox --cold";
        for shard in shards {
            dir.line(&format!(
                "fuzz main.cpp -p uva11624 {flags} --shard {shard}"
            ))
            .exits(0);
        }
        let mut sizes = Vec::from_iter(dir.read("log").lines().map(str::to_owned));
        sizes.sort();
        sizes
    };
    let whole = sizes_run(&["1/1"]);
    assert_eq!((whole.len(), sizes_run(&["3/3"]).len()), (301, 100));
    assert_eq!(sizes_run(&["1/3", "2/3", "3/3"]), whole);
}

#[test]
fn batching_never_causes_a_finding_and_says_what_it_saw() {
    if !have(&["g++"]) {
        return;
    }
    let spin = "for (clock_t end = clock() + CLOCKS_PER_SEC / 200; clock() < end;) {}";
    for (code, cases, note) in [
        (
            "if (number > 100) return 1;",
            5000,
            "gave RE, and no file of 100 did",
        ),
        (
            "if (cases > 100) answer++;",
            5000,
            "gave WA, and no file of 100 did",
        ),
        (spin, 100, "over the limit of 300"),
    ] {
        let flags = "--rows 1..9 --cols 1..9 --time-limit 300ms --seed 1";
        let ran = planted(code).line(&format!(
            "fuzz main.cpp -p uva11624 {flags} --cases {cases} --json"
        ));
        assert_eq!(
            ran.exits(0).says(note).json()["solutions"][0]["cases"],
            cases
        );
    }
}

#[test]
fn every_verdict_is_found_and_shrunk() {
    if !have(&["g++"]) {
        return;
    }
    for (code, verdict, detail) in [
        ("abort();", "RE", "SIGABRT"),
        (
            "for (time_t end = time(0) + 20; time(0) < end;) {}",
            "TLE",
            "still running",
        ),
        (
            "for (int i = 0; i < 1 << 22; i++) puts(\"0123456789\");",
            "OLE",
            "printed more",
        ),
        (
            "{ vector<char> hog(100 << 20, rows); answer += hog[rand()  % 9] - rows; }",
            "MLE",
            "used more",
        ),
    ] {
        let dir = planted(&format!("if (rows == 2 && cols == 3) {code}"));
        let line = "fuzz main.cpp -p uva11624 --seed 1 --first --cases 2000 --time-limit 400ms --memory-limit 32M";
        let finding = first_finding(&dir, line);
        assert_eq!(
            [&finding["verdict"], &finding["cause"]],
            [&json!(verdict), &Value::Null],
            "{finding}"
        );
        assert!(
            finding["detail"].as_str().unwrap().contains(detail),
            "{finding}"
        );
        assert_eq!(
            finding["input"].as_str().unwrap().replace('J', "."),
            "1\n2 3\n...\n...\n"
        );
    }
}

#[test]
fn undefined_behaviour_that_does_no_harm_yet_is_found_with_its_line() {
    if have(&["g++"]) {
        let dir = planted("static volatile int seen[64][4]; seen[0][cols % 5] = 1;");
        let line = 1 + dir
            .read("main.cpp")
            .lines()
            .position(|line| line.contains("seen[0]"))
            .unwrap();
        let finding = first_finding(&dir, "fuzz main.cpp -p uva11624 --seed 1 --cases 2000");
        assert_eq!(finding["verdict"], "UB");
        assert!(
            finding["detail"]
                .as_str()
                .unwrap()
                .starts_with(&format!("main.cpp:{line}:")),
            "{finding}"
        );
        assert!(
            finding["input"].as_str().unwrap().starts_with("1\n1 4\n"),
            "{finding}"
        );
        dir.line("fuzz main.cpp -p uva11624 --first")
            .exits(1)
            .says("1 fault in 1 case");
    }
}

#[test]
fn an_answer_that_changes_between_runs_is_called_that() {
    if have(&["g++"]) {
        let dir = planted("answer += random_device()() % 1000;");
        let finding = first_finding(&dir, "fuzz main.cpp -p uva11624 --seed 1 --first");
        assert_eq!(finding["cause"], "unstable-answer");
    }
}

#[test]
fn a_compile_error_is_a_fault_and_a_missing_file_is_not() {
    let dir = TestDir::new();
    dir.write("main.rs", "fn main() { nonsense }");
    dir.line("fuzz main.rs")
        .exits(1)
        .says("cannot find value `nonsense`");
    dir.line("fuzz absent.rs").exits(2).says("absent.rs");
    dir.write("main.rs", "fn main() {}");
    dir.line("fuzz main.rs").exits(2).says("-p uva11624");
}

#[test]
fn shrink_takes_a_large_untidy_file_down_to_a_few_cells() {
    let dir = TestDir::new();
    let input = dir
        .line("gen --scenario walled-off-fire --rows 1000 --cols 1000 --seed 1")
        .stdout;
    dir.write(
        "-big 불.in",
        format!("\u{feff}{}", input.replace('\n', " \r\n")),
    );
    let finding = first_finding(
        &dir,
        &format!(
            "shrink {} './-big 불.in' --shrink-time 5m",
            repo(WALLED_OFF)
        ),
    );
    assert_eq!(
        [&finding["cause"], &finding["proven_smallest"]],
        [&json!("walled-off-fire"), &json!(true)]
    );
    assert!(finding["input"].as_str().unwrap().starts_with("1\n3 3\n"));
    dir.write("clean.in", input)
        .line(&format!("shrink {} clean.in", repo(RIGHT)))
        .exits(0)
        .says("no fault");
}

#[test]
fn shrink_says_when_only_the_line_ends_are_to_blame() {
    if have(&["g++"]) {
        let dir = planted("if (getchar() == '\\r') answer = 9;");
        dir.write("crlf.in", "1\r\n1 1\r\nJ\r\n");
        dir.line("shrink main.cpp crlf.in -p uva11624")
            .exits(1)
            .says("untidy-input")
            .says("CRLF");
    }
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    if !have(&["g++"]) {
        return;
    }
    // Halving 64 rows gives 32, which fails too. On 16 the program says so and waits for the signal.
    let dir = TestDir::new();
    let wait = format!(
        "{{ fclose(fopen({:?}, \"w\")); sleep(20); }}",
        dir.path("waiting")
    );
    let code = format!("if (rows >= 30) return 3; if (rows == 16) {wait}");
    dir.copy(
        "tests/programs/host.cpp",
        "main.cpp",
        &[("/* plant */", &code)],
    );
    dir.write("tall.in", format!("1\n64 1\nJ\n{}", ".\n".repeat(63)));
    let line =
        "shrink main.cpp tall.in -p uva11624 --no-sandbox --time-limit 300s --shrink-time 5m";
    let mut child = dir
        .command(&Vec::from_iter(line.split(' ')))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !dir.path("waiting").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // As under `timeout`, the signal comes twice.
    interrupt(&child);
    std::thread::sleep(std::time::Duration::from_millis(1));
    interrupt(&child);
    Ran::of(child.wait_with_output().unwrap())
        .exits(130)
        .says("shrinking was interrupted");
    assert!(
        dir.read("counterexamples/main/run-time-error.in")
            .starts_with("1\n32 1\n")
    );
}

#[test]
fn watch_runs_again_on_a_save_and_says_what_is_fixed() {
    let dir = TestDir::new();
    dir.copy(BOUNDARY, "main.rs", &[]);
    let args = [
        "fuzz", "main.rs", "-p", "uva11624", "--watch", "--cases", "200",
    ];
    let mut child = dir
        .command(&args)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("1 fault")));
    dir.copy(RIGHT, "main.rs", &[]);
    assert!(lines.any(|line| line == "fixed: counterexamples/main/start-on-boundary.in"));
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_solutions_output_stays_text() {
    if have(&["g++"]) {
        let dir = planted(r#"puts("\033[2J\n::error::boo\n  ::stop-commands::x\n##[error]y");"#);
        let ran = dir
            .line("fuzz main.cpp -p uva11624 --first")
            .exits(1)
            .says("::error::boo");
        let is_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
        assert!(
            !ran.stdout.contains('\x1b') && !ran.stdout.lines().any(is_command),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_fault_that_earlier_cases_hide_is_named_and_proven_by_runs_of_its_own() {
    if have(&["g++"]) {
        // It remembers that some map had a fire, and is wrong only until one did.
        let burnt = "static bool burnt; for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) burnt |= map_[r][c] == 'F';";
        let dir = planted(&format!("{burnt} if (!burnt && answer > 1) answer = 0;"));
        dir.write("calm.in", "1\n4 5\n.....\n..J..\n.#...\n.....\n");
        let finding = first_finding(
            &dir,
            "shrink main.cpp calm.in -p uva11624 --seed 1 --shrink-time 5m",
        );
        assert_eq!(
            [&finding["cause"], &finding["proven_smallest"]],
            [&json!("no-fire"), &json!(true)]
        );
    }
}

#[test]
fn a_queue_that_is_too_small_is_no_distance_overflow() {
    if have(&["g++"]) {
        let dir = planted(
            "static volatile char log_[300]; if (answer >= 300) answer += 1 + log_[answer] % 2 * 2;",
        );
        let ran = dir
            .line("fuzz main.cpp -p uva11624 --seed 1 --cases 9000")
            .exits(1);
        ran.says("size-limit:")
            .says("1 fault in")
            .says("The search ended there");
    }
}

#[test]
fn another_problems_counterexample_is_never_a_verdict() {
    let dir = TestDir::new();
    dir.copy(RIGHT, "main.rs", &[]);
    dir.write("counterexamples/main/old.in", "1 2\nSD\n")
        .write("counterexamples/main/old.ans", "1\n");
    dir.line("fuzz main.rs -p uva11624 --cases 10").exits(0);
    dir.line("test main.rs --suite counterexamples/main -p uva11624")
        .exits(2)
        .says("no input of this problem");
}

#[test]
fn no_time_is_no_pass() {
    let line = format!("fuzz {} --time 1ns", repo(RIGHT));
    TestDir::new().line(&line).exits(2).says("no case was run");
}
