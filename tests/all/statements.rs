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
fn without_a_checker_only_a_wrong_claim_that_there_is_no_answer_is_found() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    let divisor = |choices: &str| {
        format!("n = int(input())\nprint(next((d for d in {choices} if n % d == 0), -1))\n")
    };
    dir.write("least.py", divisor("range(2, n)"))
        .write("greatest.py", divisor("range(n - 1, 1, -1)"))
        .write("hasty.py", divisor("range(3, n)"))
        .write(
            "divisor.txt",
            "Input\nThe only line has an integer n (1 <= n <= 50).\nOutput\n\
             Print any divisor of n besides 1 and n. If there is no such divisor, print -1.\n\
             Sample Input\n12\nSample Output\n3\n",
        );
    let flags = "-p divisor.txt --reference least.py --seed 1";
    let right = dir.line(&format!("fuzz greatest.py {flags} --cases 60"));
    right.exits(2).says("no pass").says("give --checker");
    assert_eq!(
        finding(&dir, &format!("fuzz hasty.py {flags} --first"))["input"],
        "4\n"
    );
    dir.line(&format!(
        "shrink hasty.py counterexamples/hasty/wrong-answer.in {flags}"
    ))
    .exits(1)
    .says("got -1 where an answer exists")
    .says("firedrill shrink hasty.py");
    // Among other cases' answers, a -1 would tell nothing.
    let for_each_case = |choices: &str| {
        let body = divisor(choices).replace("\np", "; p");
        format!("for _ in range(int(input())): {body}")
    };
    dir.write("all.py", for_each_case("range(2, n)"))
        .write("rare.py", for_each_case("range(2, n * (n != 841))"))
        .write(
            "many.spec",
            "t cases:\n  n\n1 <= t <= 100\n800 <= n <= 900\nneeds checker\nno answer \"-1\"\n",
        );
    let line = "fuzz rare.py -p many.spec --reference all.py --seed 1 --first";
    assert_eq!(finding(&dir, line)["input"], "1\n841\n");
}

#[test]
fn a_limit_is_not_blamed_where_a_broken_promise_stops_the_reference_too() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    // Both take long only if `n` is large and, against the promise, not round.
    let slow = "import time\nn = int(input())\n\
        while n > 10**7 and n % 1000 and time.process_time() < 20: pass\nprint(1)\n";
    let spec = |sample| {
        format!("n\n1 <= n <= 10^9\nassume \"n is round.\"\nsample:\n  {sample}\nanswer:\n  1\n")
    };
    dir.write("right.py", slow)
        .write("same.py", slow)
        .write("large.spec", spec(500_000_000))
        .write("small.spec", spec(1000));
    let fuzz = "fuzz same.py --reference right.py --helper-time 1s --time-limit 100ms --first --seed 1 --cases 300 --shrink-time 1ms";
    dir.line(&format!("{fuzz} -p large.spec")).exits(0);
    // Here the reference may be a brute force, for all that is known.
    dir.line(&format!("{fuzz} -p small.spec"))
        .exits(1)
        .says("TLE");
}

#[test]
fn a_reference_that_outgrows_its_stack_does_not_make_an_input_illegal() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    let read = "n = int(input())\na = list(map(int, input().split()))\n";
    dir.write(
        "deep.py",
        format!("{read}add = lambda i: a[i] + add(i + 1) if i < n else 0\nprint(add(0))\n"),
    )
    .write(
        "short.py",
        format!("{read}assert n < 30000\nprint(sum(a))\n"),
    )
    .write(
        "sum.spec",
        "n\na_1 ... a_n\n1 <= n <= 40000\n1 <= a <= 9\nassume \"It is fair.\"\n",
    );
    let line = "fuzz short.py -p sum.spec --reference deep.py --first --seed 1 --cases 300 --shrink-time 1ms";
    assert_eq!(finding(&dir, line)["verdict"], "RE");
}

#[test]
fn undefined_behaviour_is_not_blamed_where_the_reference_crashes() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let dir = TestDir::new();
    let solution = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); \
        volatile int unused = n % 2 * 2147483647 + n % 2; printf(\"%d\\n\", n / 2); }\n";
    dir.write("half.cpp", solution)
        .write(
            "strict.py",
            "n = int(input())\nassert n % 2 == 0\nprint(n // 2)\n",
        )
        .write("lax.py", "print(int(input()) // 2)\n")
        .write("half.spec", "n\n1 <= n <= 9\nassume \"n splits in two.\"\n");
    let fuzz = "fuzz half.cpp -p half.spec --seed 1 --cases 100 --reference";
    dir.line(&format!("{fuzz} strict.py")).exits(0);
    dir.line(&format!("{fuzz} lax.py"))
        .exits(1)
        .says("overflow");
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
