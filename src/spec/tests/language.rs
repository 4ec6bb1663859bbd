use std::time::Duration;

use proptest::prelude::*;

use super::{FORMATS, input, spec};
use crate::input::Strictness::{Lenient, Strict};
use crate::spec::{Spec, quote};

#[test]
fn each_construct_accepts_and_refuses() {
    for (text, good, bad) in FORMATS {
        let (spec, good) = (spec(text), input(good));
        let cases = spec
            .read(&good, Strict)
            .unwrap_or_else(|error| panic!("{error}\nin\n{text}"));
        assert_eq!(spec.write(&cases), good, "{text}");
        for bad in *bad {
            assert!(spec.validate(&input(bad)).is_err(), "{bad} in\n{text}");
        }
    }
}

#[test]
fn specs_and_inputs_read_alike_however_they_were_saved() {
    let saved = |text: &str| format!("\u{feff}\r\n{}\r\n", text.replace('\n', " \r\n"));
    for (text, good, _) in FORMATS.iter().filter(|(text, ..)| !text.contains("[a-z ]")) {
        let untidy = saved(&good.replace('/', "\n"));
        let cases = spec(&saved(text)).read(untidy.as_bytes(), Lenient);
        assert_eq!(cases, spec(text).read(&input(good), Strict), "{text}");
        assert!(spec(text).validate(untidy.as_bytes()).is_err());
    }
}

#[test]
fn a_refusal_gives_the_line_the_column_and_the_rule() {
    let refusal = |format: usize, lines| {
        spec(FORMATS[format].0)
            .validate(&input(lines))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(0, "2/1/1/3/1 4 1"),
        "line 5, column 3: n = 3, a[2] = 4, which breaks `1 <= a <= n <= 2*10^5` (line 6 of the spec)"
    );
    assert_eq!(refusal(0, "1/2/1  2"), "line 3, column 3: an extra space");
    assert_eq!(
        refusal(0, "1/2/1 02"),
        "line 3, column 3: a has a leading zero"
    );
    assert_eq!(
        refusal(0, "1/2/1 x"),
        "line 3, column 3: expected the integer a, found `x`"
    );
    assert_eq!(
        refusal(4, "4/1 2/2 3/3 1"),
        "line 4, column 3: this edge closes a cycle, which breaks `(u, v) is a tree on n` (line 5 of the spec)"
    );
    let totals = spec("t cases:\n n\n1 <= t, n <= 9\nsum n <= 10");
    assert!(
        totals
            .validate(&input("2/5/6"))
            .unwrap_err()
            .to_string()
            .starts_with("line 3, column 1: with this case the sum is 11")
    );
}

#[test]
fn an_error_in_a_spec_gives_the_place_and_what_would_fit() {
    for (text, line, column, message) in [
        ("n\n1 <= n <=", 2, 10, "a name"),
        ("n\n1 <= N <= 5", 2, 6, "did you mean n?"),
        ("n\nn >= 1", 1, 1, "`n` needs bounds"),
        ("a_1 ... a_n\nn", 1, 11, "must come earlier"),
        ("n\n1 <= n <= 9\nn is big", 3, 6, "`distinct`"),
        (
            "n m\n1 <= n <= 9\n10 <= m <= 20\nm <= n",
            4,
            1,
            "no input can keep this",
        ),
        (
            "n\na_1 ... a_n\n5 <= n <= 9\n1 <= a <= 3\na is distinct",
            5,
            1,
            "no input can keep this",
        ),
        ("n\n1 <= n <= 10^100", 2, 1, "a longer one is a string"),
        ("version 2\nn", 1, 1, "version 2"),
        ("n\n1 <= n <= 9\nsample:\n  10", 4, 3, "refuses this sample"),
        ("s\ns is [a-z]+\n1 <= s <= 9", 3, 6, "its length is `|s|`"),
        ("n n", 1, 3, "already"),
        ("n\rn >= 1 <\r", 2, 9, "a name"),
        (
            "3 lines: s\ns is [ab]{3}\ncount(s_1, \"a\") = 0",
            3,
            7,
            "in each line",
        ),
        (
            "3 lines: s\ns is [ab]{3}\ns is sorted",
            3,
            1,
            "in each line",
        ),
        (
            "n\n3 lines: u v\n(u, v) is a strongly connected tree on n",
            3,
            1,
            "has cycles",
        ),
        (
            "n\n3 lines: u v\n(u, v) is a rooted forest on n",
            3,
            1,
            "only a tree",
        ),
        ("", 1, 1, "no layout"),
    ] {
        let error = Spec::parse("a.spec", text).unwrap_err();
        assert!(error.message.contains(message), "{error}");
        assert_eq!((error.line, error.column), (line, column), "{error}");
    }
}

#[test]
fn settings_are_kept() {
    let promise = r#"no "x" \ here"#;
    let text = format!(
        "version 1\ntitle \"A\"\ntime limit 2s # each\nmemory limit 256 MB\ntolerance 10^{{-6}}\nignore case\n\
         needs checker\nassume {}\ns\n\ns is [#.]{{2}}\nsample:\n  #.\n\nanswer:\n  1\n   2\n",
        quote(promise)
    );
    let settings = spec(&text).settings;
    assert_eq!(settings.time_limit, Some(Duration::from_secs(2)));
    assert_eq!(
        (settings.memory_limit, settings.tolerance),
        (Some(256 << 20), Some(1e-6))
    );
    assert!(settings.ignore_case && settings.needs_checker && !settings.needs_interactor);
    assert_eq!(settings.assumes, [promise]);
    assert_eq!(settings.samples[0].input, b"#.\n");
    assert_eq!(settings.samples[0].answer.as_deref(), Some(&b"1\n 2\n"[..]));
}

#[test]
fn more_constraints_narrow_a_spec() {
    let narrowed = spec(FORMATS[0].0).with(&["n <= 2", "t = 1"]).unwrap();
    assert!(narrowed.validate(&input("1/2/1 1")).is_ok());
    assert!(narrowed.validate(&input("1/3/1 1 1")).is_err());
    assert!(
        narrowed
            .with(&["n = 3"])
            .unwrap_err()
            .to_string()
            .starts_with("--where: no input")
    );
}

#[test]
fn more_constraints_never_change_the_format() {
    let whole = spec("n\n1 <= n <= 9").with(&["n <= 7.5"]).unwrap();
    let accepted = ["7", "7.0", "8"].map(|n| whole.validate(&input(n)).is_ok());
    assert_eq!(accepted, [true, false, false]);
    let words = spec("op\nop is \"a\" | \"b\"");
    assert!(words.with(&["op is \"x\" | \"y\""]).is_err());
}

#[test]
fn a_line_that_only_begins_like_the_closing_one_is_a_case() {
    let spec = spec("cases until END:\n  s\ns is [A-Z ]{1,20}");
    assert_eq!(spec.validate(&input("END OF IT/END")), Ok(1));
}

#[test]
fn a_sum_over_a_diagonal_is_not_taken_for_that_of_the_matrix() {
    let text = "2 lines: d_1 ... d_2\n0 <= d <= 9\nsum d_{i,i} = 0";
    let refuses = |spec: Spec| spec.validate(&input("0 1/1 0")).is_err();
    assert!(!Spec::parse("a.spec", text).is_ok_and(refuses));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_makes_the_parser_or_the_reader_panic(
        format in 0..FORMATS.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[-(){}|_^ \n,.0-9ainm<=≤\"]{0,3}|10\\^36|sum | is |\\.\\.\\."), 1..4),
    ) {
        let (text, good, _) = FORMATS[format];
        let mut text: Vec<char> = text.chars().collect();
        for (at, cut, new) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + cut).min(text.len()), new.chars());
        }
        match Spec::parse_draft("a.spec", &String::from_iter(text)) {
            Ok(spec) => drop(spec.read(&input(good), Lenient)),
            Err(error) => prop_assert!(error.to_string().starts_with("a.spec:")),
        }
    }
}

#[test]
fn deep_or_long_lines_are_refused_at_once() {
    for line in [
        "(".repeat(400),
        "|".repeat(400),
        "⌊".repeat(150),
        "sum ".repeat(120),
        "a_".repeat(240),
        "1+".repeat(100_000),
    ] {
        assert!(Spec::parse("a.spec", &format!("n\n{line} <= n")).is_err());
    }
}
