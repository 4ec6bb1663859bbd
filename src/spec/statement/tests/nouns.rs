//! A noun must lead to the values that it stands for, or the sentence is shown.

use super::*;

const TOWERS: &str = "The first line has an integer $n$ ($1 \\le n \\le 9$). \
    The second line has $n$ integers $h_1, \\dots, h_n$ ($1 \\le h_i \\le 9$) — the heights of the towers. \
    The third line has $n$ integers $c_1, \\dots, c_n$ ($1 \\le c_i \\le 9$) — the prices of the tickets.";

/// What the words add to the spec of `input`, and how many sentences are assumed.
fn added(story: &str, input: &str, more: &str, sample: &str) -> (String, usize) {
    let plain = body(&spec_of(&page("", input, "", sample)));
    let spec = spec_of(&page(story, &format!("{input} {more}"), "", sample));
    let all = body(&spec);
    let is_new = |line: &&str| !plain.split("; ").any(|own| own == *line);
    let lines = Vec::from_iter(all.split("; ").filter(is_new));
    (lines.join("; "), spec.settings.assumes.len())
}

#[test]
fn a_noun_of_the_story_finds_its_list() {
    let of = |story| added(story, TOWERS, "", "2\n1 2\n3 4");
    assert_eq!(of("All heights are distinct."), ("h is distinct".into(), 0));
    assert_eq!(of("All prices are different."), ("c is distinct".into(), 0));
    assert_eq!(of("All colors are distinct.").1, 1);
    assert_eq!(
        of("A walk is such a list that all stops in it are distinct."),
        (String::new(), 0)
    );
}

#[test]
fn a_noun_of_the_input_finds_an_earlier_list() {
    let of = |input, words| added("", input, words, "2\n1 2\n3 4").0;
    assert_eq!(of(TOWERS, "All the heights are distinct."), "h is distinct");
    assert_eq!(
        of(
            &TOWERS.replace("prices of the tickets", "heights of the trees"),
            "All heights are distinct."
        ),
        "h is distinct; c is distinct; c has no value of h"
    );
}

#[test]
fn a_noun_picks_the_values_of_a_line() {
    let of = |line: &str, words, sample| {
        let input = format!(
            "The first line has an integer $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines has {line}."
        );
        added("", &input, words, sample).0
    };
    assert_eq!(
        of(
            "a letter $c$ and two integers $x$ and $y$ ($1 \\le x, y \\le 9$)",
            "No two pieces occupy the same position.",
            "2\nA 1 2\nB 3 4"
        ),
        "(x, y) is distinct"
    );
    assert_eq!(
        of(
            "two integers $d$ and $t$ ($1 \\le d, t \\le 9$) — the index of the day, and the tip on this day",
            "The indices of the days are distinct.",
            "2\n1 2\n3 4"
        ),
        "d is distinct"
    );
}

#[test]
fn a_bound_on_how_many_is_no_bound_on_the_values() {
    let words = "For each height, the number of towers of that height is at most $5$.";
    assert!(!added("", TOWERS, words, "2\n1 2\n3 4").0.contains("h <= 5"));
}

#[test]
fn the_story_may_promise_without_saying_so() {
    let of = |story| added(story, TOWERS, "", "2\n1 2\n3 4");
    assert_eq!(of("It is known that $n$ is even."), ("n is even".into(), 0));
    assert_eq!(
        of("We know that the $i$-th ticket costs $c_i$ coins."),
        (String::new(), 0)
    );
    for story in [
        "We know that no tower hides the sea.",
        "No two walls have a common point, that is they lie apart.",
        "Cities with towers of one height form a connected region.",
        "You are given a planar graph.",
    ] {
        assert_eq!(of(story).1, 1, "{story}");
    }
}

#[test]
fn a_quality_or_a_second_promise_is_shown() {
    for words in [
        "This list is an APS.",
        "It is guaranteed that there is exactly one $1$ among these values, and that it is a neighbour (not necessarily close) of the others.",
    ] {
        assert_eq!(added("", TOWERS, words, "2\n1 2\n1 4").1, 1, "{words}");
    }
}

#[test]
fn only_the_bounds_for_all_the_points_hold() {
    let words = "\n\nThe limits for getting 20 points are:\n\n- $n \\le 3$\n\nThe limits for getting 100 points are:\n\n- $n \\le 8$";
    assert_eq!(added("", TOWERS, words, "2\n1 2\n3 4").0, "n <= 8");
}

#[test]
fn a_promise_in_the_words_of_the_layout_is_not_lost() {
    for words in [
        "It is guaranteed that $n$ is a tower.",
        "It is guaranteed that the number of different values of $h_i$ is at most $5$.",
        "It is guaranteed that there is exactly one $1$ among these values, and also that the price is a height for all the other towers.",
    ] {
        let (lines, assumed) = added("", TOWERS, words, "2\n1 2\n1 4");
        assert!(assumed == 1 && !lines.contains("<= 5"), "{words}");
    }
    let even = TOWERS.replacen(
        "9$).",
        "9$) — their number, it is guaranteed that $n$ is even.",
        1,
    );
    assert!(body(&spec_of(&page("", &even, "", "2\n1 2\n1 4"))).contains("n is even"));
}

#[test]
fn a_string_gets_all_that_is_said_of_it_and_no_more() {
    let sizes = "The first line has integers $n$ and $k$ ($1 \\le n, k \\le 9$).";
    let of = |story, words, sample| spec_of(&page(story, &format!("{sizes} {words}"), "", sample));
    let string = "The second line has a string $s$ of length $n$.";
    let story = "You are given a string with each letter being one of the first $k$ letters.";
    assert!(body(&of(story, string, "2 2\nab")).contains("s_i < \"a\" + k"));
    assert!(body(&of(story, string, "2 2\nAB")).contains("s_i < \"A\" + k"));
    let counted = "The second line has a string $s$ of $n$ zeros and $k$ ones.";
    assert!(of("", counted, "1 1\n01").settings.assumes[0].contains("zeros"));
    let words = "Each of the next $n$ lines has a string $s_i$ of lowercase letters. The sum of lengths of all strings is at most $50$.";
    assert!(body(&of("", words, "2 5\nab\ncd")).contains("s is [a-z]+"));
    let story = "This table is also guaranteed to be magic.";
    assert_eq!(of(story, words, "2 5\nab\ncd").settings.assumes, [story]);
}

#[test]
fn a_shape_that_a_spec_cannot_say_is_shown() {
    let edges = "The first line has integers $n$ and $m$ ($1 \\le n, m \\le 9$). Each of the next $m$ lines has two integers $u$ and $v$ ($1 \\le u, v \\le n$)";
    let assumed = |story, words| {
        let text = page(story, &format!("{edges}{words}."), "", "3 3\n1 2\n2 3\n3 1");
        spec_of(&text).settings.assumes.len()
    };
    assert_eq!(assumed("", " — the edges of the graph"), 0);
    assert_eq!(assumed("", " — the edges of the cactus"), 1);
    assert_eq!(
        assumed("Each town is connected to exactly two other towns.", ""),
        1
    );
    let number = "The only line has an integer $n$ ($1 \\le n \\le 9$).";
    let story = "Count the mazes. No two roads have the same ends.";
    assert!(
        spec_of(&page(story, number, "", "3"))
            .settings
            .assumes
            .is_empty()
    );
}

#[test]
fn a_promise_about_one_kind_of_line_is_shown() {
    let input = "The first line has an integer $n$ ($1 \\le n \\le 9$). The next $n$ lines describe the days. \
        Line `buy x` stands for a purchase ($1 \\le x \\le 9$). \
        It is guaranteed that for each $x$ there is at most one line `buy x`. \
        Line `win x` stands for a prize ($1 \\le x \\le 9$).";
    let spec = spec_of(&page("", input, "", "2\nbuy 1\nwin 2"));
    assert!(spec.settings.assumes[0].contains("at most one line"));
}

#[test]
fn distinct_queries_differ_within_each_kind() {
    let input = "The first line has an integer $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines has a query in one of the formats:\n\n\
        - 1 $x$ ($1 \\le x \\le 9$);\n- 2 $l$ $r$ ($1 \\le l, r \\le 9$).\n\n";
    let lines = added("", input, "All queries are distinct.", "2\n1 1\n2 1 3").0;
    assert_eq!(lines, "x is distinct; (l, r) is distinct");
}

#[test]
fn a_promise_about_the_answer_is_none_about_the_input() {
    let promise = "It is guaranteed that this string is not empty.";
    let input = "The only line has a string $s$ of lowercase letters ($1 \\le |s| \\le 9$).";
    let text = page("", input, "", "ab").replace("Print it.", &format!("Print it. {promise}"));
    assert_eq!(spec_of(&text).settings.assumes, [promise]);
}
