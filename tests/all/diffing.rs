//! `firedrill diff`.

use crate::common::TestDir;
use serde_json::{Value, json};

#[test]
fn options_say_what_counts() {
    let dir = TestDir::new();
    for (expected, actual, flags, code) in [
        ("1 2\n", "1\r\n2  \n\n", "", 0),
        ("1 2\n", "1 2", "--exact", 1),
        ("YES\n", "yes\n", "", 1),
        ("YES\n", "yes\n", "--ignore-case", 0),
        ("0.5\n", "0.5000001\n", "", 1),
        ("0.5\n", "0.5000001\n", "--tolerance 1e-6", 0),
        ("0.5\n", "0.51\n", "--tolerance 1e-6", 1),
        ("1\n", "", "", 1),
    ] {
        dir.write("a", expected)
            .write("b", actual)
            .line(&format!("diff a b {flags}"))
            .exits(code);
    }
}

#[test]
fn shows_invisible_differences_and_stays_short() {
    let dir = TestDir::new();
    dir.write("a", "1\n")
        .write("b", "1\r\n")
        .line("diff a b --exact")
        .exits(1)
        .says("got a carriage return");
    let ran = dir
        .write("a", "1\n".repeat(100_000))
        .write("b", "2\n".repeat(100_000))
        .line("diff a b")
        .exits(1);
    assert!(ran.stdout.lines().count() < 16, "{}", ran.stdout);
}

#[test]
fn names_missing_and_extra_files() {
    let dir = TestDir::new();
    dir.write("a/same", "1")
        .write("b/same", "1\n")
        .write("a/deep/differs", "1\n2")
        .write("b/deep/differs", "1\n3");
    dir.write("a/gone", "").write("b/new", "");
    dir.line("diff a b")
        .exits(1)
        .says("b/gone: missing")
        .says("b/new: extra")
        .says("4 files: 1 same, 1 different, 1 missing, 1 extra");
    let report = dir.line("diff a b --json").exits(1).json();
    let statuses: Value = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["status"].clone())
        .collect();
    assert_eq!(statuses, json!(["differs", "missing", "extra", "same"]));
    assert_eq!(report["files"][0]["line"], 2);
}

#[test]
fn reads_standard_input() {
    let dir = TestDir::new();
    dir.write("a", "7\n")
        .feed(&["diff", "a", "-"], "7")
        .exits(0);
    dir.feed(&["diff", "a", "-"], "8").exits(1);
    dir.line("diff - -").exits(2);
}

#[test]
fn what_cannot_be_compared_is_trouble() {
    let dir = TestDir::new();
    std::fs::create_dir(dir.path("empty")).unwrap();
    dir.write("a", "1")
        .line("diff a nowhere")
        .exits(2)
        .says("cannot read nowhere");
    dir.line("diff a empty")
        .exits(2)
        .says("two files or two folders");
    dir.line("diff empty empty").exits(2).says("no files");
}
