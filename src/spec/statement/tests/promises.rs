//! What is not understood is shown, and what only explains is not.

use super::*;

const EDGES: &str = "The first line has integers $n$ and $m$ ($1 \\le n, m \\le 9$). Each of the next $m$ lines has two integers $u$ and $v$ ($1 \\le u, v \\le n$).";

fn assumes(story: &str, input: &str, constraints: &str) -> Vec<String> {
    spec_of(&page(
        story,
        &format!("{ROW} {input}"),
        constraints,
        "3\n1 2 3",
    ))
    .settings
    .assumes
}

#[test]
fn a_promise_that_is_not_understood_is_assumed_wherever_it_stands() {
    let promises = [
        "It is guaranteed that an answer exists.",
        "It is guaranteed that no three values are consecutive primes.",
        "It is guaranteed that the values can be split evenly.",
        "You may assume that the best choice is unique.",
        "It is guaranteed that a_i = 1 for most i.",
        "It is guaranteed that there is at least one value of each kind.",
    ];
    for promise in promises {
        for unread in [
            assumes(promise, "", ""),
            assumes("", promise, ""),
            assumes("", "", promise),
        ] {
            assert_eq!(unread, [promise]);
        }
    }
    assert_eq!(
        assumes("", "", "The cows are happy."),
        ["The cows are happy."]
    );
}

#[test]
fn a_promise_without_cue_words_is_not_passed_over() {
    for promise in [
        "Additional constraint on the input: the cows get along.",
        "The herd is harmonious.",
    ] {
        assert_eq!(assumes("", promise, ""), [promise]);
    }
}

#[test]
fn a_clause_that_is_read_does_not_hide_the_next() {
    let spec = |words| spec_of(&page("", &format!("{EDGES} {words}"), "", "2 1\n1 2"));
    let hidden =
        "It is guaranteed that the graph is connected, and all its paths have the same parity.";
    assert_eq!(spec(hidden).settings.assumes, [hidden]);
    let polygon = "It is guaranteed that the polygon is simple.";
    assert_eq!(spec(polygon).settings.assumes, [polygon]);
    assert!(body(&spec("All endpoints are distinct.")).contains("v has no value of u"));
    let after_advice = spec("There is no blank line, and the sum of $u$ is at most $7$.");
    assert!(body(&after_advice).contains("sum u <= 7"));
}

#[test]
fn a_sentence_that_only_looks_like_a_phrase_is_assumed() {
    let row = (ROW, "3\n1 2 3");
    let rows = (
        &format!("{ROW} The third line has $n$ integers $b_1, \\dots, b_n$ ($1 \\le b_i \\le 9$).")
            [..],
        "2\n1 2\n3 4",
    );
    let arrows = (
        &format!("{EDGES} The roads are one-way.")[..],
        "2 2\n1 2\n2 1",
    );
    let points = (
        "The first line has $n$ ($3 \\le n \\le 9$). Each of the next $n$ lines has $x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 9$).",
        "3\n0 0\n2 0\n0 2",
    );
    let time = ("The only line has a time $s$ in the format hh:mm.", "08:30");
    let board = (
        "The first line has $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines has $n$ characters: `.` is an empty cell and `#` a rock.",
        "2\n..\n.#",
    );
    let words = (
        "The first line has $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines has a string $s$ of lowercase letters ($1 \\le |s| \\le 9$).",
        "2\nabc\nbcd",
    );
    let sentences = [
        (board, "there is at least one empty row"),
        (board, "each column contains at least one empty cell"),
        (board, "there is at least one empty cell in the first row"),
        (board, "there is at least one rock on the perimeter"),
        (board, "no two strings have the same length"),
        (words, "the first two strings have the same length"),
        (row, "the values are distinct and are measured in meters"),
        (row, "the sum of $a_i$ on every prefix is positive"),
        (row, "there are at most $20$ colors in total"),
        (row, "either $n = 1$ or at least one element is even"),
        (row, "the array is sorted: it is a staircase"),
        (
            points,
            "the first point does not coincide with the last one",
        ),
        (points, "the points are sorted"),
        (arrows, "the complement of the graph is bipartite"),
        (arrows, "each cycle has at most $5$ adjacent edges"),
        (board, "there is at least one rock on the border"),
        (board, "`.` or `#` occurs at least once"),
        (row, "the first array and the final array are different"),
        (row, "the last element is the largest"),
        (row, "each cow has at least one friend"),
        (row, "every value appears more than twice"),
        (row, "no value appears more than twice in a row"),
        (
            row,
            "for each $j$ from $1$ to $n$ there is a unique $i$ such that $a_i = j$",
        ),
        (row, "there exists an odd $i$ such that $a_i = 1$"),
        (
            row,
            "each even integer from $1$ to $n$ appears at least once",
        ),
        (
            row,
            "there are at least two distinct values among the first $n$ elements",
        ),
        (rows, "$b_1$ appears in $a$"),
        (rows, "the arrays $a$ and $b$ are different"),
        (arrows, "every city is reachable from city $n$"),
        (arrows, "every city is reachable from the capital"),
        (arrows, "every city is reachable from city $1$ and back"),
        (
            points,
            "the points form a convex polygon whose sides are parallel to the axes",
        ),
        (
            points,
            "the points, given in arbitrary order, form a convex polygon",
        ),
        (
            points,
            "no three points lie on a line or form a right angle",
        ),
        (points, "no three consecutive points are collinear"),
        (time, "hh is between $08$ and $23$"),
        (
            time,
            "hh is between $00$ and $23$, and mm is a multiple of $5$",
        ),
    ];
    assert_none(sentences.into_iter().map(|((input, sample), words)| {
        let promise = format!("{input} It is guaranteed that {words}.");
        let spec = spec_of(&page("", &promise, "", sample));
        let is_shown = spec
            .settings
            .assumes
            .iter()
            .any(|own| own.contains("guaranteed"));
        (!is_shown).then(|| format!("{words}\n  gave {}", body(&spec)))
    }));
    let story = "Count the subsets that form a convex polygon.";
    let spec = spec_of(&page(
        story,
        points.0,
        "No three points are collinear.",
        points.1,
    ));
    assert!(body(&spec).contains("has no three on a line"));
}

#[test]
fn what_goes_without_saying_is_not_assumed() {
    let rows = [
        (
            "",
            "The only line has an integer $n$ ($n \\le 9$).",
            "3",
            "1 <= n",
        ),
        (
            "Take a number $n$ ($2 \\le n \\le 9$).",
            "The only line has an integer $n$.",
            "3",
            "2 <= n <= 9",
        ),
        (
            "There are $n$ towns.",
            "The first line has $n$ and $k$ ($1 \\le k \\le n \\le 9$). The next line has $k$ integers $c_i$ — the indices of the towns.",
            "3 1\n2",
            "1 <= c <= n",
        ),
        (
            "",
            "The first line has $n$ ($1 \\le n \\le 9$). The next line has $n$ integers $c_i$. Here $0$ means dry, while $2$ means wet.",
            "2\n2 0",
            "c in {0, 2}",
        ),
        (
            "",
            "The first line has $n$ ($1 \\le n \\le 9$). The next line has a string of $n$ characters. A cow that looks left is shown as L, any other as R.",
            "2\nLR",
            "x is [LR]{n}",
        ),
        (
            "",
            "The only line has an integer $x$. It has at most $50$ digits.",
            "123",
            "x_1 != \"0\"",
        ),
        (
            "",
            "The only line has an integer $p$ ($2 \\le p \\le 9$) — the prime modulus.",
            "3",
            "p is prime",
        ),
        (
            "",
            "The first line has $n$ ($2 \\le n \\le 9$). Each of the next $n-1$ lines has two integers $u$ and $v$, where $u$ is the parent of $v$.",
            "3\n1 2\n2 3",
            "(u, v) is a rooted tree on n",
        ),
    ];
    assert_none(rows.into_iter().map(|(story, input, sample, line)| {
        let spec = spec_of(&page(story, input, "", sample));
        let is_right = spec.settings.assumes.is_empty() && body(&spec).contains(line);
        (!is_right).then(|| {
            format!(
                "{input}\n  gave {} {:?}",
                body(&spec),
                spec.settings.assumes
            )
        })
    }));
}

#[test]
fn ascending_is_strict_unless_ties_are_allowed() {
    let with = |words| {
        body(&spec_of(&page(
            "",
            &format!("{ROW} They are in ascending order. {words}"),
            "",
            "2\n1 2",
        )))
    };
    assert!(with("").contains("a is increasing"));
    assert!(with("Some values may be equal.").ends_with("a is non-decreasing"));
}

#[test]
fn a_constraint_that_a_sample_breaks_is_not_taken() {
    assert_eq!(assumes("", "", "$a_i \\le 2$"), ["a_i <= 2."]);
}

#[test]
fn explanations_are_passed_over() {
    for words in [
        "If $a_i = 1$, the lamp does not shine.",
        "Values may coincide.",
        "A cow may be milked more than once.",
        "All weights are given in decimal notation.",
        "It can be shown that an answer always exists.",
        "It is possible that $a_i = i$.",
        "The cows are numbered from $1$ to $n$.",
    ] {
        assert_eq!(
            assumes("You can assume that both play well.", words, ""),
            [""; 0],
            "{words}"
        );
        let with = |words| body(&spec_of(&page("", &format!("{ROW} {words}"), "", "2\n1 2")));
        assert_eq!(with(words), with(""));
    }
}

#[test]
fn a_hinted_property_is_kept_only_if_the_samples_have_it() {
    let with = |sample| body(&spec_of(&page("", ROW, "No height is worn twice.", sample)));
    assert!(with("3\n1 2 3").contains("a is distinct"));
    assert!(!with("3\n1 2 2").contains("distinct"));
    let words = page(
        "",
        "The first line has $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines has a string $s$ of $3$ lowercase letters.",
        "No letter is pressed twice in $s$.",
        "2\nabc\ncab",
    );
    assert!(body(&spec_of(&words)).contains("s is distinct in each line"));
    let zero = page("", ROW, "No $a_i$ was ever worth $0$ to him.", "3\n1 2 3");
    assert!(body(&spec_of(&zero)).contains("a != 0"));
    let capital = page(
        "",
        "The only line has a string $s$ of $3$ lowercase and uppercase letters.",
        "The shift key was held for exactly one stroke of $s$.",
        "aBc",
    );
    assert!(body(&spec_of(&capital)).contains("XYZ\") = 1"));
    let both = page(
        "",
        "The only line has a string $s$ of $3$ characters `R` and `B`.",
        "At least one wall of each colour was painted in $s$.",
        "RRB",
    );
    assert!(body(&spec_of(&both)).contains("count(s, \"B\") >= 1"));
    let coprime = page(
        "",
        ROW,
        "The values $a_i$ are coprime in threes.",
        "3\n2 3 5",
    );
    assert!(!body(&spec_of(&coprime)).contains("a is prime"));
}

#[test]
fn a_hint_does_not_narrow_what_it_cannot_be_about() {
    let with = |input, words, sample| body(&spec_of(&page("", input, words, sample)));
    let lone = with(ROW, "The cows keep to their order.", "1\n1");
    assert!(lone.ends_with("a is increasing"), "{lone}");
    for (input, words, sample) in [
        (ROW, "At least one cow is happy.", "3\n1 2 3"),
        (EDGES, "Each line is harmonious.", "3 3\n1 2\n2 3\n3 1"),
    ] {
        assert_eq!(with(input, words, sample), with(input, "", sample));
    }
}

#[test]
fn a_story_that_sets_things_apart_is_not_passed_over() {
    for story in [
        "No two lamps are at the same point.",
        "There are lamps at distinct points.",
    ] {
        assert!(
            body(&spec_of(&page(story, ROW, "", "3\n1 2 3"))).contains("a is distinct"),
            "{story}"
        );
    }
    assert!(
        assumes(
            "Move them so that no two lamps are at the same point.",
            "",
            ""
        )
        .is_empty()
    );
}

#[test]
fn the_story_tells_what_the_input_is() {
    let of = |story, input, sample| body(&spec_of(&page(story, input, "", sample)));
    assert!(
        of("You are given a simple connected graph.", EDGES, "2 1\n1 2")
            .contains("(u, v) is a simple connected graph on n")
    );
    assert!(!of("Make the graph connected.", EDGES, "2 1\n1 2").contains("connected"));
    assert!(of("You are given a permutation.", ROW, "2\n2 1").contains("a is a permutation"));
    let roads = EDGES
        .replace("integers $n$ and $m$ ($1 \\le n, m", "$n$ ($1 \\le n")
        .replace("$m$", "$n-1$");
    assert!(of("", &roads, "3\n1 2\n1 3").contains("(u, v) is a tree on n"));
}

#[test]
fn what_the_statement_leaves_open_is_taken_from_the_samples_and_shown() {
    let spec = spec_of(&page(
        "",
        "The first line has an integer $n$. The second line has a string $s$.",
        "",
        "7\nxyy",
    ));
    assert_eq!(body(&spec), "n; s; s is [xy]+; 7 <= n <= 7; |s| <= 3");
    assert_eq!(spec.settings.assumes.len(), 3);
}
