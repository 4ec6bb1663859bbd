use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TOKENS: Comparison = Comparison {
    exact: false,
    ignore_case: false,
    same_spaces: false,
    tolerance: None,
    dialect: Dialect::Own,
};
const EXACT: Comparison = Comparison {
    exact: true,
    ..TOKENS
};
const ANY_CASE: Comparison = Comparison {
    ignore_case: true,
    ..TOKENS
};

fn within(tolerance: f64) -> Comparison {
    Comparison {
        tolerance: Some(Tolerance::either(tolerance)),
        ..TOKENS
    }
}

fn kattis(flags: &str) -> Comparison {
    let flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
    Comparison::from_kattis_flags(&flags, Dialect::KattisLegacy).unwrap()
}

fn says(comparison: Comparison, expected: &str, actual: impl AsRef<[u8]>) -> String {
    let difference = comparison.first_difference(expected.as_bytes(), actual.as_ref());
    difference.map_or("same".to_owned(), |difference| difference.to_string())
}

fn excerpt(comparison: Comparison, expected: &str, actual: &str) -> Vec<String> {
    let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
    let difference = comparison.first_difference(expected, actual).unwrap();
    let lines = difference.excerpt(&comparison, expected, actual);
    let show = |line: DiffLine| {
        let mark = match line.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Actual => '+',
        };
        format!("{}{mark}{}", line.number, line.text)
    };
    lines.into_iter().map(show).collect()
}

#[test]
fn names_the_first_token_that_differs() {
    for (expected, actual, message) in [
        ("\u{feff}1 2\r\n\r\n", " 1\n2", "same"),
        ("\u{feff}1\n", "\u{feff}1", "same"),
        ("\u{feff}1\n", "2\n", "line 1: expected 1, got 2"),
        ("1\n2\n", "1\nNO\n", "line 2: expected 2, got NO"),
        ("12", "123", "line 1: expected 12, got 123"),
        ("1 2", "12", "line 1: expected 1, got 12"),
        ("Yes", "YES", "line 1: expected Yes, got YES"),
        (
            "1\n7\n",
            "1\n",
            "line 2: expected 7, got the end of the output",
        ),
        (
            "1\n7\n",
            "1",
            "line 2: expected 7, got the end of the output",
        ),
        (
            "1\n",
            "1\n0012",
            "line 2: expected the end of the output, got 0012",
        ),
    ] {
        assert_eq!(says(TOKENS, expected, actual), message);
    }
    assert_eq!(says(ANY_CASE, "Yes", "YES\n"), "same");
}

#[test]
fn names_what_the_eye_would_miss() {
    for (comparison, expected, actual, ending) in [
        (
            EXACT,
            "1\n",
            "1\r\n",
            "expected a newline, got a carriage return",
        ),
        (EXACT, "1\n", "1 \n", "expected a newline, got a space"),
        (
            EXACT,
            "1\n",
            "1",
            "expected a newline, got the end of the output",
        ),
        (EXACT, "1\n", "1\n\n", "got an empty line"),
        (
            EXACT,
            "\u{feff}1",
            "1",
            "expected output starts with a byte order mark)",
        ),
        (
            TOKENS,
            "1",
            "\u{feff}1",
            "(the output starts with a byte order mark)",
        ),
        (
            TOKENS,
            "1 2",
            "1\u{a0}2",
            r"got 1\u{a0}2 (the output has a no-break space)",
        ),
        (TOKENS, "1", "1\0", r"got 1\0 (the output has a NUL byte)"),
        (
            TOKENS,
            "NO",
            "N\u{41e}",
            "(the output has U+041E, not ASCII)",
        ),
    ] {
        let message = says(comparison, expected, actual);
        assert!(message.ends_with(ending), "{message}");
    }
    assert!(says(TOKENS, "1", b"\xff\xfe1\0").contains("the output is UTF-16"));
}

#[test]
fn a_tolerance_passes_only_numbers_within_it() {
    let overflowing = "9".repeat(400);
    for (tolerance, expected, actual, agree) in [
        (1e-6, "0", "-0.0000009", true),
        (1e-6, "0", "0.0000011", false),
        (1e-6, "1000000", "1.0000009e6", true),
        (1e-6, "1000000", "1000002", false),
        (1e-6, "1e18", "1000000000000000001", true),
        (1e-6, "1", "nan", false),
        (1e-6, "nan", "1", false),
        (1e-6, "inf", "1", false),
        (1e-6, "1", "1x", false),
        (1e-6, "0", "", false),
        (1e-6, &overflowing, &overflowing[1..], false),
        (1e-18, "9007199254740993", "9007199254740992", false),
        (0.0, "1.50", "1.5", true),
    ] {
        let message = says(within(tolerance), expected, actual);
        assert_eq!(message == "same", agree, "{expected} {actual}");
    }
}

#[test]
fn the_flags_of_the_default_validator_are_independent() {
    for (flags, expected, actual, agree) in [
        ("", "Yes 1", "yES\x0b1\n", true),
        ("", "1", "1\0junk", true),
        ("", "1.0", "1", false),
        ("", "\u{feff}1", "1", false),
        ("case_sensitive", "Yes", "yES", false),
        ("float_relative_tolerance 1e-6", "0.0000001", "0", false),
        ("float_relative_tolerance 1e-6", "1e9", "1000000900", true),
        ("float_absolute_tolerance 1e-6", "1e9", "1000000900", false),
        ("float_absolute_tolerance 1e-6", "0.0000001", "0", true),
        (
            "float_absolute_tolerance 0",
            "1e18",
            "1000000000000000001",
            true,
        ),
        ("float_tolerance 1e-6", "-3 1", "-0x1.8p1 1e", true),
        ("float_tolerance 1e-6", "nan", "NaN", true),
        ("space_change_sensitive", "1 2\n", "1  2\n", false),
        ("space_change_sensitive", "1\n", "1", false),
        (
            "space_change_sensitive float_tolerance 1e-4",
            "YES 0.5\n",
            "yes 0.50\n",
            true,
        ),
    ] {
        let comparison = kattis(flags);
        let message = says(comparison, expected, actual);
        assert_eq!(message == "same", agree, "{flags}: {expected} {actual}");
        assert_eq!(kattis(&comparison.kattis_flags().join(" ")), comparison);
    }
}

#[test]
fn a_looser_comparison_is_offered_only_where_it_would_pass() {
    for (expected, actual, looser) in [
        ("Yes\nNo", "YES\nNO", Some(Looser::IgnoreCase)),
        ("Yes\nNo", "YES\nYES", None),
        ("0.5 2", "0.5000001 2.0", Some(Looser::Tolerance(1e-6))),
        ("0.5", "0.6", None),
        ("1000000007", "1000000008", None),
    ] {
        assert_eq!(
            TOKENS.looser(expected.as_bytes(), actual.as_bytes()),
            looser
        );
    }
}

#[test]
fn long_tokens_and_lines_are_clipped_round_the_difference() {
    let [expected, actual] = ["X", "Y"].map(|c| format!("{0}{c}{0}\n", "a".repeat(9000)).repeat(2));
    let message = says(TOKENS, &expected, &actual);
    assert!(message.contains("aXa") && message.contains("aYa") && message.len() < 120);
    let lines = excerpt(TOKENS, &expected, &actual);
    assert_eq!(lines.len(), 4);
    for line in lines {
        assert!(line.contains(['X', 'Y']) && line.len() < 90, "{line}");
    }
}

#[test]
fn an_excerpt_marks_only_lines_that_disagree() {
    assert_eq!(excerpt(TOKENS, "1\n7\n", "1"), ["1 1", "2-7"]);
    assert_eq!(
        excerpt(TOKENS, "1\n1\n1\n", "2\n1\n1\n"),
        ["1-1", "1+2", "2 1", "3 1"]
    );
    assert_eq!(excerpt(TOKENS, "12", "1"), ["1-12", "1+1"]);
    assert_eq!(
        excerpt(TOKENS, "1 2\n3\n", "1\n3\n"),
        ["1-1 2", "1+1", "2 3"]
    );
    assert_eq!(
        excerpt(
            TOKENS,
            "a\nb\nc\nd\ne\nf\ng\n",
            "a\r\nb\r\nc\r\ne \r\n\r\nf\r\ng"
        ),
        ["2 b", "3 c", "4-d", "4 e", "6 f"]
    );
    assert_eq!(
        excerpt(within(0.1), "1\n2\n3\n", "5\n2.01\n4\n"),
        ["1-1", "1+5", "2 2.01", "3-3", "3+4"]
    );
    assert_eq!(
        excerpt(EXACT, "a\nb\nc\n", "a  \nb\r\nc"),
        [
            "1-a",
            "2-b",
            "3-c",
            "1+a··",
            r"2+b\r",
            "3+c (no newline at the end)"
        ]
    );
}

fn output() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"1",
        b"1",
        b"a",
        b"A",
        b".",
        b" ",
        b"\n",
        b"\n",
        b"\r\n",
        b"\x1b",
        b"\x0b",
        b"\xff",
        b"\x80",
        BOM,
        &[b'x'; 700],
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_splitting_into_tokens(start in output(), a in output(), b in output()) {
        let [a, b] = [a, b].map(|end| [b"x", &start[..], &end].concat());
        let [left, right] = [&a, &b].map(|text| {
            text.split(is_space).filter(|t| !t.is_empty()).collect::<Vec<_>>()
        });
        prop_assert_eq!(TOKENS.first_difference(&a, &b).is_none(), left == right);
        prop_assert_eq!(EXACT.first_difference(&a, &b).is_none(), a == b);
        prop_assert_eq!(TOKENS.first_difference(&a, &left.join(&b"\r\n"[..])), None);
    }

    #[test]
    fn every_difference_shows_briefly_and_safely(
        start in output(),
        a in output(),
        b in output(),
        comparison in prop::sample::select(vec![TOKENS, EXACT, ANY_CASE, within(0.2), kattis("space_change_sensitive float_tolerance 0.2")]),
    ) {
        let [a, b] = [a, b].map(|end| [&start[..], &end].concat());
        if let Some(difference) = comparison.first_difference(&a, &b) {
            let lines = difference.excerpt(&comparison, &a, &b);
            prop_assert!(lines.len() <= 12 && lines.iter().any(|line| line.side != Side::Both));
            for text in lines.into_iter().map(|line| line.text).chain([difference.to_string()]) {
                prop_assert!(text.len() < 300 && !text.contains(char::is_control), "{}", text);
            }
        }
    }
}
