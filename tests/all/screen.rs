//! What a finding looks like on a small terminal.

use crate::common::{TestDir, have};
use crate::fuzzing::planted;
use crate::readme::shell;

/// What `line` prints to a terminal of 80×24.
fn on_a_terminal(dir: &TestDir, line: &str) -> String {
    let script =
        format!("NO_COLOR=1 script -qec \"stty rows 24 cols 80; '$0' {line} 2> notes\" /dev/null");
    shell(dir, "", &script).exits(1).stdout.replace('\r', "")
}

#[test]
fn a_tall_finding_stays_in_view_and_its_command_can_be_copied() {
    if !have(&["g++", "script"]) {
        return;
    }
    let dir = planted("if (rows >= 30) answer += 7;");
    dir.write("tall.in", format!("1\n30 1\nJ\n{}", ".\n".repeat(29)));
    let text = on_a_terminal(
        &dir,
        "shrink main.cpp tall.in -p uva11624 --out a-folder-with-a-long-name",
    );
    let finding = &text[text.find("WA  ").unwrap()..];
    assert!(finding.lines().count() < 24, "{text}");
    assert!(
        finding.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
    let command = finding
        .split("firedrill ")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    assert!(command.contains(" \\\n"), "{text}");
    shell(&dir, "", &format!("firedrill {command}"))
        .exits(1)
        .says("WA");
}

#[test]
fn the_first_failure_of_a_long_suite_stays_in_view() {
    if !have(&["python3", "script"]) {
        return;
    }
    let dir = TestDir::new();
    for number in 10..40 {
        let text = format!("{number}\n");
        dir.write(&format!("t/{number}.in"), &text)
            .write(&format!("t/{number}.ans"), &text);
    }
    dir.write("a.py", "print(max(11, int(input())))\n");
    let text = on_a_terminal(&dir, "test a.py --suite t");
    let last = Vec::from_iter(text.lines().rev().take(23)).join("\n");
    assert!(last.contains("expected │ 10"), "{text}");
}
