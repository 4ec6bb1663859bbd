//! Variants, other grid problems, and problems that are no grids at all.

use crate::common::{TestDir, edited, have, repo};
use serde_json::Value;

fn finding(dir: &TestDir, line: &str) -> Value {
    dir.line(&format!("{line} --seed 1 --json")).exits(1).json()["solutions"][0]["findings"][0]
        .clone()
}

fn variant(of: &str, edits: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        edited(&dir.line(&format!("problems {of}")).stdout, edits),
    );
    dir
}

fn example(name: &str) -> TestDir {
    let dir = TestDir::new();
    for file in std::fs::read_dir(repo(&format!("examples/{name}")))
        .unwrap()
        .flatten()
    {
        std::fs::copy(file.path(), dir.path(file.file_name())).ok();
    }
    dir
}

#[test]
fn a_variant_takes_a_few_edited_lines() {
    let dir = variant(
        "slikar",
        &[
            ("\"one\"", "\"count\""),
            ("prefix = \"\"", "prefix = \"#{k} \""),
            ("KAKTUS", "GAME OVER"),
        ],
    );
    let solved = dir.feed(
        &["solve", "-p", "mine.toml"],
        "2 3 3 D.* ... .S. 3 3 D.* ... ..S",
    );
    assert_eq!(solved.stdout, "#1 3\n#2 GAME OVER\n");

    let dir = variant(
        "slikar",
        &[
            ("\"one\"", "\"eof\""),
            ("directions = 4", "directions = 8"),
            ("walls = false", "walls = true"),
            ("exit = false", "exit = true"),
            ("ties = \"hazard\"", "ties = \"walker-at-exit\""),
        ],
    );
    let solved = dir.feed(
        &["solve", "-p", "mine.toml"],
        "1 5 S.DX* 1 4 S.D* 2 3 S.D XX* 1 5 S.D.*",
    );
    assert_eq!(solved.stdout, "2\nKAKTUS\nKAKTUS\n2\n");
    let input = dir.line("gen -p mine.toml --count 200").stdout;
    dir.feed(&["validate", "-p", "mine.toml"], input)
        .exits(0)
        .says("200 cases");
}

#[test]
fn a_variant_gets_the_same_search() {
    let dir = variant("uva11624", &[("ties = \"hazard\"", "ties = \"walker\"")]);
    let line = format!(
        "fuzz {} -p mine.toml --first",
        repo("solutions/uva11624/accepted/bfs.rs")
    );
    assert_eq!(finding(&dir, &line)["cause"], "tie-with-fire");
}

#[test]
fn a_contradictory_description_is_refused_with_its_line() {
    for (old, new, why) in [
        (
            "walker = \"J\"",
            "walker = \"#\"",
            "already stands for the wall",
        ),
        (
            "walker = \"J\"",
            "walker = \"JJ\"",
            "one visible ASCII character",
        ),
        ("goal = \"off-map\"", "goal = \"exit\"", "go together"),
        (
            "ties = \"hazard\"",
            "ties = \"walker-at-exit\"",
            "no tie at the exit",
        ),
        ("hazard_directions = 4", "hazard_directions = 6", "4 or 8"),
        ("rows = \"1..1000\"", "rows = \"9..3\"", "is empty"),
        ("rows = \"1..1000\"", "rows = \"0..3\"", "within 1..100000"),
        (
            "answer = \"minutes\"",
            "answer = \"any-route\"",
            "a route ends on a cell",
        ),
        ("failure =", "failur =", "unknown field `failur`"),
        (
            "header =",
            "sentinel = \"0 0\"\nheader =",
            "needs cases = \"sentinel\"",
        ),
        ("format = 1", "format = 2", "newer firedrill"),
    ] {
        let dir = variant("uva11624", &[(old, new)]);
        let text = dir.read("mine.toml");
        let line = text[..text.find(new).unwrap()].matches('\n').count() + 1;
        dir.line("gen -p mine.toml")
            .exits(2)
            .says(&format!("mine.toml:{line}: "))
            .says(why);
    }
}

#[test]
fn a_description_saved_on_windows_reads_the_same() {
    let dir = variant("soj1754", &[]);
    dir.write(
        "windows.toml",
        format!("\u{feff}{}", dir.read("mine.toml").replace('\n', " \r\n")),
    );
    let made = |name| {
        dir.line(&format!("gen -p {name} --count 5 --seed 1"))
            .exits(0)
            .stdout
    };
    assert_eq!(made("windows.toml"), made("soj1754"));
}

#[test]
fn a_route_is_checked_by_walking_it() {
    for (output, fault) in [
        ("YES 3 LUL", None),
        ("YES 2 LU", None),
        (
            "YES 1 R",
            Some("move 1 enters a cell that the monster reaches at minute 1"),
        ),
        ("YES 1 U", Some("move 1 walks into a wall")),
        (
            "YES 1 L",
            Some("ends at row 2, column 2, which is not on the border"),
        ),
        ("YES 3 LUU", Some("move 3 leaves the map")),
        (
            "YES 3 LU",
            Some("the length is given as 3, but the route has 2 moves"),
        ),
        ("YES 2 lu", Some("not U, D, L or R")),
        ("NO", Some("there is a way out in 2 moves")),
    ] {
        let dir = TestDir::new();
        dir.write("map.in", "4 6\n..####\n#.A.#.\n#.#M#.\n######\n");
        dir.write("say.sh", format!("#!/bin/sh\necho {output}\n"));
        std::fs::set_permissions(
            dir.path("say.sh"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        dir.write("map.ans", "YES\n2\nLU\n");
        let ran = dir
            .line("test ./say.sh --suite . -p cses1194")
            .exits(fault.is_some().into());
        ran.says(fault.unwrap_or("AC"));
    }
}

#[test]
fn other_grid_problems_need_only_a_format_and_a_reference() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let rooms = example("rooms");
    let found = finding(
        &rooms,
        "fuzz wrong.cpp -p problem.toml --reference brute.py --first --shrink-time 2m",
    );
    assert!(
        found["proven_smallest"] == true && found["input"].as_str().unwrap().len() <= 15,
        "{found}"
    );
    rooms
        .line("fuzz fast.cpp -p problem.toml --reference brute.py --walls 0.4 --cases 3000")
        .exits(0);
    let found = finding(
        &example("keys"),
        "fuzz wrong.cpp -p problem.toml --reference brute.py --first --shrink-time 2m",
    );
    assert_eq!(
        found["input"].as_str().unwrap().replace('\n', "").len(),
        3 + 4,
        "{found}"
    );
}

#[test]
fn a_reference_replaces_the_built_in_solver() {
    let wrong = repo("solutions/uva11624/wrong_answer/start_on_boundary.rs");
    TestDir::new()
        .line(&format!(
            "fuzz {wrong} --reference {wrong} --rows 1..5 --cases 500"
        ))
        .exits(0);
    let right = repo("solutions/uva11624/accepted/bfs.rs");
    let found = finding(
        &TestDir::new(),
        &format!("fuzz {right} --reference {wrong} --first"),
    );
    assert_eq!(
        [&found["expected"], &found["cause"]],
        [&"IMPOSSIBLE\n".into(), &Value::Null]
    );
}

const SUBARRAY: &str = "fuzz wrong.cpp --generator gen.py --reference right.cpp";

#[test]
fn any_input_shrinks_and_without_a_validator_says_what_it_assumes() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let dir = example("max_subarray");
    assert_eq!(
        finding(&dir, &format!("{SUBARRAY} --validator validate.py"))["input"],
        "1\n-1\n"
    );
    dir.write("big.in", "4\r\n-70 -3 -999 -12\r\n");
    let shrunk = finding(
        &dir,
        "shrink wrong.cpp big.in --reference right.cpp --validator validate.py",
    );
    assert_eq!(shrunk["input"], "1\n-1\n");

    assert_eq!(shrunk["assumes"], serde_json::json!([]));

    let found = finding(&dir, &format!("{SUBARRAY} --cases 100"));
    assert_eq!(found["input"], "1\n-1\n");
    assert!(
        found["assumes"][0]
            .as_str()
            .unwrap()
            .contains("n; a_1 ... a_n")
    );
    assert_ne!(
        dir.read(found["saved_original"].as_str().unwrap()),
        "1\n-1\n"
    );
}

#[test]
fn checkers_of_both_conventions_are_understood() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("gen.py", "import sys\nprint(int(sys.argv[2]) % 90 + 10)");
    dir.write("half.py", "n = int(input())\nprint(n // 2, n - n // 2)");
    dir.write("one.py", "print(1, int(input()) - 1)")
        .write("off.py", "print(1, int(input()))");
    let sums = |out| {
        format!(
            "import sys\nok = sum(map(int, {out}.read().split())) == int(open(sys.argv[1]).read())\n"
        )
    };
    dir.write(
        "testlib.py",
        sums("open(sys.argv[2])") + "print('bad sum', file=sys.stderr)\nsys.exit(0 if ok else 1)",
    );
    let message =
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('bad sum')\nsys.exit(42 if ok else 43)";
    dir.write("kattis.py", sums("sys.stdin") + message);
    for checker in ["testlib.py", "kattis.py"] {
        let flags = format!(
            "--generator 'gen.py x {{seed}}' --reference half.py --checker {checker} --cases 4"
        );
        dir.line(&format!("fuzz one.py {flags}")).exits(0);
        dir.line(&format!("fuzz off.py {flags}"))
            .exits(1)
            .says("bad sum");
    }
}

#[test]
fn a_broken_helper_is_never_a_verdict() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("gen.py", "print(7)")
        .write("echo.py", "print(input())")
        .write("crash.py", "raise OSError('boom')");
    dir.write("segv.py", "import ctypes\nctypes.string_at(0)")
        .write("no.py", "raise SystemExit(1)");
    for (flags, role, why) in [
        (
            "--generator gen.py --reference crash.py",
            "reference",
            "boom",
        ),
        (
            "--generator gen.py --reference echo.py --checker crash.py",
            "checker",
            "boom",
        ),
        (
            "--generator gen.py --reference echo.py --checker no.py",
            "checker",
            "rejects the expected answer",
        ),
        (
            "--generator gen.py --validator segv.py",
            "validator",
            "SIGSEGV",
        ),
        (
            "--generator gen.py --validator no.py",
            "generator",
            "printed an invalid input",
        ),
    ] {
        dir.line(&format!("fuzz echo.py {flags}"))
            .exits(2)
            .says(&format!("the {role}"))
            .says(why);
        assert_eq!(
            dir.read(&format!("counterexamples/broken-{role}.in")),
            "7\n"
        );
    }
    dir.line("fuzz echo.py --generator crash.py")
        .exits(2)
        .says("with seed");
    dir.line("fuzz crash.py --generator gen.py --cases 3")
        .exits(1)
        .says("RE")
        .says("only crashes and timeouts");
    dir.line("fuzz echo.py --generator gen.py --cases 6")
        .exits(0)
        .says("repeats itself");
    dir.write("noise.py", "import random\nprint(random.random())");
    dir.line("fuzz echo.py --generator noise.py --cases 2")
        .exits(0)
        .says("ignores its seed");
}

#[test]
fn a_validator_narrows_a_built_in_problem() {
    if !have(&["python3"]) {
        return;
    }
    let (dir, wrong) = (
        TestDir::new(),
        repo("solutions/uva11624/wrong_answer/start_on_boundary.rs"),
    );
    dir.write(
        "tall.py",
        "import sys\nassert all(int(l.split()[0]) > 3 for l in sys.stdin if ' ' in l)",
    );
    let found = finding(
        &dir,
        &format!("fuzz {wrong} --validator tall.py --rows 4..6 --first"),
    );
    assert!(
        found["input"].as_str().unwrap().starts_with("1\n4 1\n"),
        "{found}"
    );
    dir.write("short.in", "1\n1 1\nJ\n");
    dir.line(&format!(
        "shrink {wrong} short.in -p uva11624 --validator tall.py"
    ))
    .exits(2)
    .says("not valid");
    dir.write("typo.py", "prnit()")
        .write("no.rs", "fn main() { std::process::exit(1) }");
    dir.line(&format!("fuzz {wrong} --validator typo.py"))
        .exits(2)
        .says("NameError");
    dir.line(&format!("fuzz {wrong} --validator no.rs"))
        .exits(2)
        .says("accepts none");
}

#[test]
fn a_right_solution_is_not_blamed_for_its_helpers() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("gen.py", "print(7)")
        .write("echo.py", "print(input())");
    dir.write("noise.py", "import random\nprint(random.random())");
    dir.line("fuzz echo.py --generator gen.py --reference noise.py --validator echo.py")
        .exits(2)
        .says("two different answers");
    dir.write(
        "same.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    dir.line("fuzz echo.py --generator gen.py --checker same.py")
        .exits(2)
        .says("needs --reference");
}

#[test]
fn symbols_of_your_own_take_every_count_that_is_allowed() {
    let dir = TestDir::new();
    let symbols = "floor = '.'\nexit = { symbol = 'E', count = '1..3' }\ncoin = { symbol = 'c', count = '200..210' }";
    dir.write("p.toml", format!("id = 'p'\n[input]\ncases = 'count'\nrows = '1..30'\ncols = '1..30'\n[symbols]\n{symbols}"));
    let made = dir
        .line("gen -p p.toml --count 50 --seed 1")
        .exits(0)
        .stdout;
    assert!((70..130).contains(&made.matches('E').count()));
    dir.feed(&["validate", "-p", "p.toml"], made).exits(0);
}
