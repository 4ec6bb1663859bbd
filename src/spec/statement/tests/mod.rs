//! Statements of our own wording, each with the spec that it must give.

mod formats;
mod judging;
mod layouts;
mod nouns;
mod phrases;
mod promises;
mod sentences;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::input::Strictness;

const ROW: &str = "The first line has an integer $n$ ($1 \\le n \\le 9$). The second line has $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$).";

/// A statement in Markdown with one sample.
fn page(story: &str, input: &str, constraints: &str, sample: &str) -> String {
    let constraints: String = constraints
        .lines()
        .map(|line| format!("- {line}\n"))
        .collect();
    format!(
        "# Task\n\n{story}\n\n## Input\n\n{input}\n\n## Constraints\n\n{constraints}\n## Output\n\nPrint it.\n\n## Sample Input\n\n```\n{sample}\n```\n"
    )
}

#[track_caller]
fn spec_of(statement: &str) -> Spec {
    read("statement", statement).unwrap_or_else(|error| panic!("{error:#}\n{statement}"))
}

/// The layout and the constraints, on one line.
fn body(spec: &Spec) -> String {
    let is_setting = pattern::compile(
        r"^(version|time limit|memory limit|tolerance|ignore|needs|no answer|assume|#|$)",
    );
    let lines = spec
        .text
        .lines()
        .take_while(|&line| line != "sample:")
        .filter(|line| !is_setting.is_match(line));
    lines.map(str::trim).collect::<Vec<_>>().join("; ")
}

/// Runs every row before it fails, and shows all that are wrong.
#[track_caller]
fn assert_none(wrong: impl Iterator<Item = Option<String>>) {
    let wrong: Vec<_> = wrong.flatten().collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_no_statement_is_refused_with_the_cause() {
    let error = |text: &str| format!("{:#}", read("a.txt", text).unwrap_err());
    assert!(error("int main() {}").contains("no section headed \"Input\""));
    assert!(
        error(&page(
            "",
            "The only line has an integer $n$.",
            "",
            "1 2 3 4\n5 6 7 8\n9"
        ))
        .contains("no layout")
    );
    assert!(error("This is fun.\nInteraction\nAsk away.").contains("--interactor"));
    assert!(error(&"<p>".repeat(MOST_OPEN_TAGS + 1)).contains("too many"));
    assert!(
        error(&format!(
            "Input\n{}",
            "The next line has n. ".repeat(MOST_TURNS + 1)
        ))
        .contains("too many")
    );
    assert!(error(&format!("Input\n{}", "word ".repeat(20_000))).contains("too long"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_words_give_an_error_or_a_spec_that_accepts_its_sample(
        words in prop::collection::vec(prop::sample::select(vec![
            "The first line contains ", "The next $n$ lines ", "each line has ", "two integers ", "$n$ integers ", "a string ",
            "$n$ ", "$a_1, \\dots, a_n$ ", "$a_{i,j}$ ", "and ", "(", ")", "$1 \\le n \\le 10^{5}$ ", "≤", "$", "`", "\"", "_", "^", "{", "}",
            "distinct ", "tree ", "if ", "of length ", "between ", ". ", "\n", "\n\n", "𝑛", "\u{200b}", "é", "-", "|", "#1", "=", ",", "...",
            "99999999999999999999999999999999999999999 ", "sum of ", "at most ", "\\frac", "\u{1b}[31m",
        ]), 0..30),
        pasted: bool,
    ) {
        let input = format!("The first line contains an integer $n$. {}", words.concat());
        let sample = "2\n1 2";
        let text = if pasted { format!("Input\n{input}\nSample Input\n{sample}") } else { page("", &input, "", sample) };
        if let Ok(spec) = read("statement", &text) {
            prop_assert!(!spec.text.bytes().any(|byte| byte == 0x1b));
            for sample in &spec.settings.samples {
                prop_assert!(spec.read(&sample.input, Strictness::Lenient).is_ok());
            }
        }
    }
}
