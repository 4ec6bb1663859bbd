//! A statement as the problem, and a spec inferred from a generator, through the binary.

use serde_json::Value;

use crate::common::{TestDir, have};

const FUZZ: &str = "fuzz wrong.py -p statement.txt --reference right.py --first --seed 1";
const SUM: &str = "It is guaranteed that the sum";

/// The example, with these edits to its statement.
fn example(edits: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.copy("examples/statement/statement.txt", "statement.txt", edits)
        .copy("examples/statement/right.py", "right.py", &[])
        .copy("examples/statement/wrong.py", "wrong.py", &[]);
    dir
}

fn finding(dir: &TestDir, line: &str) -> Value {
    let report = dir.line(&format!("{line} --json")).exits(1).json();
    report["solutions"][0]["findings"][0].clone()
}

#[test]
fn spec_prints_what_was_read_and_its_exit_code_says_how_much() {
    example(&[])
        .line("spec statement.txt")
        .exits(0)
        .says("t cases:\n  n k\n  h_1 ... h_n\n")
        .says("sum n <= 2*10^5");
    example(&[(SUM, "It is guaranteed that an answer exists. The sum")])
        .line("spec statement.txt")
        .exits(1)
        .says("# Not understood: It is guaranteed that an answer exists.");
    example(&[("1 7 4 2 3", "1 7\n4\n2 3")])
        .line("spec statement.txt")
        .exits(2)
        .says("no layout");
    example(&[])
        .line("spec nothing.txt")
        .exits(2)
        .says("cannot read nothing.txt");
}

#[test]
fn a_statement_that_notepad_saved_reads_alike() {
    let dir = example(&[]);
    let text = format!(
        "\u{feff}{}",
        dir.read("statement.txt").replace('\n', "\r\n")
    );
    dir.write(
        "wide.txt",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    dir.line("spec wide.txt")
        .exits(0)
        .says("1 <= k <= n <= 2*10^5");
}

#[test]
fn a_statement_and_a_reference_give_the_smallest_input() {
    if !have(&["python3"]) {
        return;
    }
    let found = finding(&example(&[]), FUZZ);
    assert_eq!(found["input"], "1\n2 1\n1 2\n");
    assert_eq!(found["assumes"], serde_json::json!([]));
}

#[test]
fn an_unread_promise_is_assumed_and_what_crashes_the_reference_is_dropped() {
    if !have(&["python3"]) {
        return;
    }
    let promise = "It is guaranteed that the shelf is worth a look.";
    let dir = example(&[(SUM, &format!("{promise} The sum"))]);
    assert_eq!(finding(&dir, FUZZ)["assumes"], serde_json::json!([promise]));
    dir.line(FUZZ).exits(1).says("Wrong if this input is legal");
    let crash = ("    best = total", "    assert n > 2\n    best = total");
    dir.copy("examples/statement/right.py", "picky.py", &[crash]);
    let line = "fuzz right.py -p statement.txt --reference picky.py --cases 30 --seed 1";
    dir.line(line).exits(0);
    // With nothing assumed, the crash is the reference's own fault.
    dir.copy("examples/statement/statement.txt", "statement.txt", &[]);
    dir.line(line).exits(2).says("AssertionError");
}

#[test]
fn an_odd_answer_drops_an_input_unless_the_user_brought_it() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    let read = "a, b = map(int, input().split())\n";
    dir.write("gap.py", format!("{read}print(a - b)\n"))
        .write("size.py", format!("{read}print(abs(a - b))\n"))
        .write("mine.in", "30 50\n")
        .write(
            "gap.spec",
            "a b\n1 <= a, b <= 99\nassume \"It is fair.\"\nsample:\n  5 3\nanswer:\n  2\n",
        );
    let flags = "size.py -p gap.spec --reference gap.py";
    let fuzz = format!("fuzz {flags} --cases 60 --seed 1");
    dir.line(&fuzz).exits(0).says("unlike in any sample");
    let shrink = format!("shrink {flags} mine.in --json");
    let report = dir.line(&shrink).exits(1).json();
    assert_eq!(report["solutions"][0]["findings"][0]["input"], "1 2\n");
}

#[test]
fn a_reference_that_fails_a_sample_is_not_trusted() {
    if !have(&["python3"]) {
        return;
    }
    example(&[("11\n9", "11\n8")])
        .line(FUZZ)
        .exits(2)
        .says("reference")
        .says("sample 1");
}

#[test]
fn several_answers_need_a_checker_and_a_dialogue_an_interactor() {
    if !have(&["python3"]) {
        return;
    }
    let with = |words: &str| {
        example(&[(
            "largest total height.\n\nExample",
            &format!("books. {words}\n\nExample"),
        )])
    };
    let dir = with("If there are several answers, print any of them.");
    dir.line(FUZZ).exits(2).says("--checker");
    with("This is an interactive problem.")
        .line("fuzz wrong.py -p statement.txt")
        .exits(2)
        .says("--interactor");
}

#[test]
fn a_file_of_many_cases_shrinks_with_no_validator() {
    if !have(&["python3"]) {
        return;
    }
    let dir = example(&[]);
    dir.write(
        "big.in",
        "3\n4 2\n9 8 7 1\n6 3\n10 20 30 40 50 90\n5 1\n9 1 1 1 1\n",
    );
    let found = finding(&dir, "shrink wrong.py big.in --reference right.py -p none");
    assert_eq!(found["input"], "1\n2 1\n1 2\n");
    assert!(
        found["assumes"][0]
            .as_str()
            .unwrap()
            .contains("t cases: n m; a_1 ... a_n")
    );
}
