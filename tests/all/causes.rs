//! Every faulty solution gets its verdict, its cause and its size, and no right one gets a finding.

use crate::common::{TestDir, can_build, repo};
use serde_json::{Value, json};

/// The solution, its verdict and cause, the cells of the counterexample, and whether that is proven.
#[rustfmt::skip]
const SMALL: &[(&str, &str, &str, usize, bool)] = &[
    ("uva11624/wrong_answer/start_on_boundary.rs", "WA", "start-on-boundary", 1, true),
    ("uva11624/wrong_answer/walled_off_fire.rs", "WA", "walled-off-fire", 9, true),
    ("uva11624/wrong_answer/unburnt_is_zero.cpp", "WA", "walled-off-fire", 9, true),
    ("uva11624/wrong_answer/tie_with_fire.cpp", "WA", "tie-with-fire", 9, true),
    ("uva11624/wrong_answer/missed_fire_source.c", "WA", "missed-fire-source", 9, true),
    ("uva11624/wrong_answer/fire_source_overwritten.cpp", "WA", "fire-source-overwritten", 9, true),
    ("uva11624/wrong_answer/fire_through_walls.cpp", "WA", "fire-through-walls", 12, true),
    ("uva11624/wrong_answer/slow_fire.cpp", "WA", "slow-fire", 12, true),
    ("uva11624/wrong_answer/rows_columns_swapped.c", "WA", "rows-columns-swapped", 12, false),
    ("uva11624/wrong_answer/off_by_one.py", "WA", "off-by-one", 1, true),
    ("uva11624/wrong_answer/not_shortest.c", "WA", "not-shortest", 2, true),
    ("uva11624/wrong_answer/extra_output.c", "WA", "extra-output", 1, true),
    ("uva11624/wrong_answer/no_output.cpp", "WA", "no-output", 1, true),
    ("uva11624/wrong_answer/stale_state.c", "WA", "stale-state", 13, false),
    ("uva11624/run_time_error/no_fire.java", "RE", "no-fire", 1, true),
    ("soj1754/wrong_answer/hazard_through_exit.c", "WA", "hazard-through-exit", 3, true),
    ("soj1754/wrong_answer/stale_state.c", "WA", "stale-state", 5, true),
    ("soj1754/wrong_answer/straight_line_hazard.cpp", "WA", "straight-line-hazard", 6, true),
    ("soj1754/wrong_answer/walks_onto_hazard.cpp", "WA", "walks-onto-hazard", 3, true),
    ("soj1754/wrong_answer/walled_off_fire.cpp", "WA", "walled-off-fire", 5, true),
    ("boj4179/wrong_answer/tie_with_fire.cpp", "WA", "tie-with-fire", 9, true),
    ("boj5427/wrong_answer/rows_columns_swapped.cpp", "WA", "rows-columns-swapped", 12, false),
    ("lightoj1175/wrong_answer/missed_fire_source.cpp", "WA", "missed-fire-source", 9, true),
    ("slikar/wrong_answer/fire_through_walls.cpp", "WA", "fire-through-walls", 6, true),
    ("cses1194/wrong_answer/tie_with_fire.cpp", "WA", "tie-with-fire", 9, true),
    ("cses1193/wrong_answer/not_shortest.cpp", "WA", "not-shortest", 6, true),
];

fn cells(finding: &Value) -> usize {
    let rows = finding["input"].as_str().unwrap().lines();
    rows.filter(|line| !line.starts_with(|c: char| c.is_ascii_digit()))
        .map(str::len)
        .sum()
}

fn findings(solution: &str, flags: &[&str]) -> Vec<Value> {
    let (dir, path) = (TestDir::new(), repo(&format!("solutions/{solution}")));
    let report = dir
        .run(&[&["fuzz", &path, "--json", "--seed", "3"], flags].concat())
        .exits(1)
        .json();
    let findings = report["solutions"][0]["findings"]
        .as_array()
        .unwrap()
        .clone();
    for finding in &findings {
        let (problem, saved) = (
            report["problem"].as_str().unwrap(),
            finding["saved"].as_str().unwrap(),
        );
        dir.run(&["validate", "-p", problem, saved]).exits(0);
        assert_eq!(dir.read(saved), finding["input"]);
        assert_eq!(
            dir.run(&["solve", "-p", problem, saved]).stdout,
            finding["expected"]
        );
    }
    findings
}

fn only_finding(solution: &str, flags: &[&str], verdict: &str, cause: &str) -> Value {
    let mut findings = findings(solution, flags);
    let names: Vec<_> = findings
        .iter()
        .map(|f| (f["verdict"].as_str(), f["cause"].as_str()))
        .collect();
    assert_eq!(names, [(Some(verdict), Some(cause))], "{solution}");
    findings.remove(0)
}

#[test]
fn each_small_fault_shows_in_100_cases_and_is_named_once() {
    for &(solution, verdict, cause, most, proven) in SMALL.iter().filter(|row| can_build(row.0)) {
        let finding = only_finding(
            solution,
            &["--cases", "100", "--shrink-time", "1m"],
            verdict,
            cause,
        );
        assert!(
            cells(&finding) <= most && finding["proven_smallest"] == proven,
            "{solution}: {finding}"
        );
    }
}

#[test]
fn two_faults_give_two_findings_however_often_each_shows() {
    if can_build(".cpp") {
        let found = findings("uva11624/wrong_answer/two_bugs.cpp", &["--cases", "5000"]);
        let mut found: Vec<_> = found
            .iter()
            .map(|f| (f["cause"].as_str().unwrap(), cells(f)))
            .collect();
        found.sort_unstable();
        assert_eq!(found, [("start-on-boundary", 1), ("walled-off-fire", 9)]);
    }
}

/// Enough cases to pay for the large maps, with no clock to depend on.
const TO_LARGE_MAPS: &[&str] = &["--cases", "20000", "--first"];

#[test]
fn a_small_infinity_ends_as_a_short_serpentine() {
    if can_build(".cpp") {
        let solution = "uva11624/wrong_answer/distance_overflow.cpp";
        assert!(
            cells(&only_finding(
                solution,
                TO_LARGE_MAPS,
                "WA",
                "distance-overflow"
            )) <= 47 * 47
        );
    }
}

#[test]
fn an_array_one_row_short_ends_as_one_column() {
    let finding = only_finding(
        "uva11624/run_time_error/size_limit.rs",
        TO_LARGE_MAPS,
        "RE",
        "size-limit",
    );
    assert!(
        finding["input"]
            .as_str()
            .unwrap()
            .starts_with("1\n1000 1\n")
    );
}

#[test]
fn deep_recursion_is_named() {
    if can_build(".py") {
        let flags = [TO_LARGE_MAPS, &["--shrink-time", "1s"]].concat();
        only_finding(
            "uva11624/run_time_error/deep_recursion.py",
            &flags,
            "RE",
            "deep-recursion",
        );
    }
}

#[test]
fn a_slow_program_times_out_on_one_map() {
    if can_build(".cpp") {
        let flags = [
            TO_LARGE_MAPS,
            &["--shrink-time", "1s", "--time-limit", "300ms"],
        ]
        .concat();
        let finding = only_finding(
            "uva11624/time_limit_exceeded/too_slow.cpp",
            &flags,
            "TLE",
            "too-slow",
        );
        assert!(finding["input"].as_str().unwrap().starts_with("1\n"));
    }
}

#[test]
fn no_right_solution_gets_a_finding() {
    let sources = walkdir::WalkDir::new(repo("solutions"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let right = sources.filter(|path| {
        path.parent()
            .is_some_and(|folder| folder.ends_with("accepted"))
    });
    let right: Vec<String> = right.map(|path| path.display().to_string()).collect();
    assert!(right.len() >= 20);
    for path in right.iter().filter(|path| can_build(path)) {
        let line = ["fuzz", path, "--seed", "5", "--cases", "250", "--json"];
        let report = TestDir::new().run(&line).exits(0).json();
        let solution = &report["solutions"][0];
        assert_eq!(
            [&solution["cases"], &solution["not_reached"]],
            [&json!(250), &json!([])],
            "{path}"
        );
        let has_run = |stage| {
            solution["coverage"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["stage"] == stage)
        };
        let is_native = path.ends_with(".c") || path.ends_with(".cpp");
        assert!(
            has_run("large maps") && has_run("sanitizers, large maps") == is_native,
            "{path}"
        );
    }
}

#[test]
fn what_a_saved_counterexample_shows_first_is_told_alike() {
    if can_build(".py") {
        let (dir, path) = (
            TestDir::new(),
            repo("solutions/uva11624/wrong_answer/off_by_one.py"),
        );
        for _ in 0..2 {
            let ran = dir.run(&["fuzz", &path, "--first", "--json"]).exits(1);
            ran.says("It fails the statement's sample too");
        }
    }
}

#[test]
fn a_changed_line_is_named_for_what_it_does() {
    if !can_build(".cpp") {
        return;
    }
    for (right, wrong, cause) in [
        ("{0, 0, -1, 1}", "{0, -1, -1, 1}", "wrong-direction"),
        (
            "r == 0 || r == rows - 1 || c == 0 || c == cols - 1",
            "(r == 0 || r == rows - 1) && (c == 0 || c == cols - 1)",
            "missed-side",
        ),
        (
            "= fire[at.r][at.c] + 1;",
            "= fire[at.r][at.c] + 2;",
            "slow-fire",
        ),
        (
            "fire[at.r][at.c] + 1 <",
            "fire[at.r][at.c] - 1 <",
            "slow-fire",
        ),
        ("[start.c] = 0;", "[start.c] = 1;", "off-by-one"),
    ] {
        let dir = TestDir::new();
        dir.copy(
            "solutions/uva11624/accepted/two_pass.cpp",
            "a.cpp",
            &[(right, wrong)],
        );
        let line = "fuzz a.cpp -p uva11624 --seed 1 --cases 200 --shrink-time 100ms --json";
        let report = dir.line(line).exits(1).json();
        let findings = report["solutions"][0]["findings"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(findings.iter().map(|it| &it["cause"])),
            [cause],
            "{wrong}"
        );
    }
}
