//! JUnit, GitHub Actions and shards.

use crate::common::{Ran, TestDir, have};

const HOSTILE: &str = "print('::warning::<b>&100%</b>\\x1b[2J')\nprint('::stop-commands::x ]]>')\n";

fn dir() -> Option<TestDir> {
    let dir = TestDir::new();
    dir.write("a,b.py", HOSTILE)
        .write("echo.py", "print(input())\n");
    for number in 1..=12 {
        dir.write(&format!("test/{number}.in"), format!("{number}\n"))
            .write(&format!("test/{number}.out"), format!("{number}\n"));
    }
    have(&["python3"]).then_some(dir)
}

fn on_github(dir: &TestDir, line: &str) -> Ran {
    let mut command = dir.command(&line.split(' ').collect::<Vec<_>>());
    Ran::of(
        command
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_STEP_SUMMARY", dir.path("summary.md"))
            .output()
            .unwrap(),
    )
}

/// The numbers of cases and failures in a JUnit file, by a real XML parser.
fn junit_counts(dir: &TestDir, file: &str) -> String {
    let script = "import sys, xml.etree.ElementTree as T; r = T.parse(sys.argv[1]).getroot()\n\
                  print(r.tag, *(len(r.findall('testsuite/testcase' + p)) for p in ('', '/failure')), end='')";
    let output = std::process::Command::new("python3")
        .args(["-c", script])
        .arg(dir.path(file))
        .output()
        .unwrap();
    Ran::of(output).exits(0).stdout
}

#[test]
fn every_command_writes_junit() {
    let Some(dir) = dir() else { return };
    dir.line("test echo.py a,b.py --junit out/r.xml").exits(1);
    assert_eq!(junit_counts(&dir, "out/r.xml"), "testsuites 24 12");
    dir.line("diff test/1.out test/2.out --junit out/r.xml")
        .exits(1);
    assert_eq!(junit_counts(&dir, "out/r.xml"), "testsuites 1 1");
    dir.line("fuzz a,b.py -p uva11624 --first --seed 1 --shrink-time 1s --junit out/r.xml")
        .exits(1);
    assert_eq!(junit_counts(&dir, "out/r.xml"), "testsuites 1 1");
    dir.write(
        "s/recipe.toml",
        "format = 1\nproblem = 'slikar'\n[[case]]\nname = 'a'\n",
    )
    .line("regen s")
    .exits(0);
    dir.write("s/a.ans", "edited\n")
        .line("regen s --check --junit out/r.xml")
        .exits(1);
    assert_eq!(junit_counts(&dir, "out/r.xml"), "testsuites 3 1");
}

#[test]
fn a_report_replaces_only_a_report() {
    let Some(dir) = dir() else { return };
    dir.line("test echo.py --junit a,b.py")
        .exits(2)
        .says("is not a firedrill report");
    assert_eq!(dir.read("a,b.py"), HOSTILE);
    dir.line("test echo.py --junit test")
        .exits(2)
        .says("not a plain file");
    dir.write("empty.xml", "")
        .line("test echo.py --junit empty.xml")
        .exits(0);
}

#[test]
fn github_gets_our_commands_and_none_of_the_solutions() {
    let Some(dir) = dir() else { return };
    dir.write("summary.md", "earlier\n");
    let ran = on_github(&dir, "test echo.py a,b.py").exits(1);
    let commands: Vec<&str> = ran
        .stdout
        .lines()
        .chain(ran.stderr.lines())
        .filter(|line| line.trim_start().starts_with("::"))
        .collect();
    assert_eq!(commands.len(), 10);
    assert!(commands.iter().all(
        |line| line.starts_with("::error file=a%2Cb.py,title=WA%3A ") && line.contains("100%25")
    ));
    assert!(!ran.stdout.contains('\x1b'));
    let summary = dir.read("summary.md");
    assert!(
        summary.starts_with("earlier\n### firedrill test"),
        "{summary}"
    );
    assert!(
        summary.contains("| ok | echo.py | AC: passes 12 cases (Python) |"),
        "{summary}"
    );
    assert!(
        summary
            .lines()
            .filter(|line| line.contains("<b>"))
            .all(|line| line.starts_with("    "))
    );
}

#[test]
fn json_stays_pure_on_github() {
    let Some(dir) = dir() else { return };
    let ran = on_github(&dir, "diff test/1.out test/2.out --json").exits(1);
    assert_eq!(ran.json()["passed"], false);
    assert!(
        ran.stderr.starts_with("::error file=test/2.out,line=1,"),
        "{}",
        ran.stderr
    );
    assert!(
        !dir.line("diff test/1.out test/2.out")
            .stdout
            .contains("::error")
    );
}

#[test]
fn shards_share_the_cases_out() {
    let Some(dir) = dir() else { return };
    let mut seen: Vec<u32> = Vec::new();
    for part in 1..=5 {
        let report = dir
            .line(&format!("test echo.py --json --shard {part}/5"))
            .exits(0)
            .json();
        seen.extend(
            report["solutions"][0]["cases"]
                .as_array()
                .unwrap()
                .iter()
                .map(|case| case["name"].as_str().unwrap().parse::<u32>().unwrap()),
        );
    }
    seen.sort_unstable();
    assert_eq!(seen, (1..=12).collect::<Vec<_>>());
    // Only the shard with case 7 can see that it is wrong.
    dir.write(
        "all/wrong_answer/seven.py",
        "print(input().replace('7', '8'))\n",
    )
    .line("test all --shard 2/6")
    .exits(0);
    dir.write(
        "all/accepted/seven.py",
        "print(input().replace('7', '8'))\n",
    )
    .line("test all --shard 1/6")
    .exits(1);
}
