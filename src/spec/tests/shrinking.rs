use super::{FORMATS, input, spec};
use crate::input::Strictness::Strict;
use crate::rng::Rng;
use crate::spec::generate::file;
use crate::spec::size::is_smaller;
use crate::spec::{Case, Scale, Spec};

type Lines = [Vec<i128>];

/// Shrinks the first input of `length` on whose numbers `fails` holds, and gives its text and the runs taken.
fn shrunk(spec: &Spec, length: usize, fails: impl Fn(&Lines) -> bool) -> (String, usize) {
    let text = |cases: &[Case]| String::from_utf8(spec.write(cases)).unwrap();
    let numbers = |line: &str| {
        line.split(' ')
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    let fails = |cases: &[Case]| fails(&text(cases).lines().map(numbers).collect::<Vec<_>>());
    let scale = Scale {
        is_full: true,
        ..Scale::up_to(length)
    };
    let generate = |index| vec![spec.generate(&mut Rng::new(3, index), scale).unwrap()];
    let start = (0..500).map(generate).find(|cases| fails(cases)).unwrap();
    let mut runs = 0;
    let mut oracle = |cases: &Vec<Case>| {
        runs += 1;
        fails(cases)
    };
    let cases = spec.shrink(start, &mut oracle).unwrap();
    (text(&cases).trim_end().replace('\n', "/"), runs)
}

#[track_caller]
fn assert_shrinks(
    text: &str,
    length: usize,
    fails: impl Fn(&Lines) -> bool,
    smallest: &str,
    most_runs: usize,
) {
    let (found, runs) = shrunk(&spec(text), length, fails);
    assert_eq!(found, smallest);
    assert!(runs <= most_runs, "{runs} runs");
}

const ARRAY: &str = "n\na_1 ... a_n\n1 <= n <= 10^6\n1 <= a <= 10^9";

#[test]
fn counts_follow_their_rows_and_values_fall_together() {
    let has_large_pair = |lines: &Lines| {
        lines[1]
            .windows(2)
            .any(|pair| pair[0] == pair[1] && pair[0] > 1000)
    };
    assert_shrinks(ARRAY, 5000, has_large_pair, "2/1001 1001", 150);
    let descends_twice = |lines: &Lines| {
        lines[1]
            .windows(3)
            .any(|three| three[0] > three[1] && three[1] > three[2])
    };
    assert_shrinks(ARRAY, 5000, descends_twice, "3/3 2 1", 100);
    let overflows = |lines: &Lines| lines[1].iter().sum::<i128>() >= 1 << 31;
    assert_shrinks(
        ARRAY,
        100,
        overflows,
        "3/147483648 1000000000 1000000000",
        600,
    );
}

#[test]
fn permutations_stay_permutations() {
    let text = "n\np_1 ... p_n\n1 <= n <= 1000\np is a permutation";
    let has_231 = |lines: &Lines| lines[1].windows(3).any(|p| p[2] < p[0] && p[0] < p[1]);
    assert_shrinks(text, 300, has_231, "3/2 3 1", 60);
}

#[test]
fn trees_stay_trees() {
    let has_degree_three = |lines: &Lines| {
        let ends = lines[1..].concat();
        (1..=lines[0][0]).any(|vertex| ends.iter().filter(|&&end| end == vertex).count() == 3)
    };
    let (found, runs) = shrunk(&spec(FORMATS[4].0), 200, has_degree_three);
    assert!(
        found == "4/1 2/1 3/1 4" && runs < 150,
        "{found} after {runs}"
    );
}

#[test]
fn queries_follow_the_rows_they_point_at() {
    let asks_for_a_dip = |lines: &Lines| {
        let value = |at: i128| lines[1][at as usize - 1];
        lines[2..]
            .iter()
            .any(|query| query[0] == 2 && value(query[1]) > value(query[2]))
    };
    assert_shrinks(FORMATS[2].0, 300, asks_for_a_dip, "2 1/2 1/2 1 2", 100);
}

#[test]
fn a_matrix_loses_rows_and_columns() {
    let differs_below = |lines: &Lines| {
        lines[1..]
            .windows(2)
            .any(|pair| pair[0].iter().zip(&pair[1]).any(|(a, b)| a < b))
    };
    assert_shrinks(FORMATS[12].0, 30, differs_below, "2 1/0/1", 100);
}

#[test]
fn every_step_is_legal_and_smaller() {
    for (text, good, _) in FORMATS {
        let spec = spec(text);
        for index in 0..6 {
            let rng = &mut Rng::new(4, index);
            let mut best = match index {
                0 => spec.read(&input(good), Strict).unwrap(),
                _ => file(&spec.model, rng, |_| Scale::up_to(8), 2).unwrap(),
            };
            let mut runs = 0;
            let start = best.clone();
            let mut oracle = |cases: &Vec<Case>| {
                assert_eq!(
                    spec.read(&spec.write(cases), Strict).as_ref(),
                    Ok(cases),
                    "{text}"
                );
                let mut changed = cases.iter().zip(&best).filter(|(new, old)| new != old);
                assert!(
                    changed
                        .next()
                        .is_some_and(|(new, old)| is_smaller(&spec.model, new, old)),
                    "{text}"
                );
                runs += 1;
                let fails = runs < 60 && rng.one_in(6);
                if fails {
                    best.clone_from(cases);
                }
                fails
            };
            let result = spec.shrink(start, &mut oracle).unwrap();
            assert_eq!(result, best);
        }
    }
}
