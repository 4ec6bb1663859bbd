mod common_formats;
mod fakes;
mod other_formats;

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::search::simpler;
use super::tokens::{clean, sorted};
use super::*;
use fakes::*;

/// Shrinks `input`, holding the shrinker to its promises. Returns the result and the oracle calls.
fn run(input: &[u8], mut fails: impl FnMut(&[u8]) -> bool) -> (Vec<u8>, usize) {
    let (mut best, mut offered) = (input.to_vec(), HashSet::new());
    let result = shrink(input.to_vec(), &mut |candidate: &Vec<u8>| {
        assert!(offered.insert(blake3::hash(candidate)), "offered twice");
        assert_eq!(*candidate, clean(candidate));
        assert!(simpler(candidate, &best) || best != clean(&best));
        fails(candidate).then(|| best = candidate.clone()).is_some()
    });
    assert_eq!(result, best);
    (result, offered.len())
}

/// Inputs from several seeds must end no longer than `at_worst`, within `most_calls`.
#[track_caller]
fn check(
    make: impl Fn(&mut Dice) -> String,
    fault: impl Fn(&mut Reader) -> Option<bool>,
    at_worst: &str,
    most_calls: usize,
) {
    let fails = |input: &[u8]| {
        let mut reader = Reader(str::from_utf8(input).unwrap().split_terminator('\n'));
        fault(&mut reader) == Some(true) && reader.line().is_none()
    };
    assert!(fails(at_worst.as_bytes()), "the target must fail");
    let inputs = (1..200)
        .map(|seed| make(&mut Dice(seed)))
        .filter(|input| fails(input.as_bytes()));
    let (mut tried, mut bytes) = (0, 0);
    for input in inputs.take(5) {
        let (result, calls) = run(input.as_bytes(), fails);
        let result = String::from_utf8(result).unwrap();
        assert!(result.len() <= at_worst.len(), "{result}");
        assert!(calls <= most_calls, "{calls} calls");
        (tried, bytes) = (tried + 1, bytes + input.len());
        if bytes > 200_000 {
            break;
        }
    }
    assert!(tried > 0, "no generated input fails");
}

#[test]
fn a_fault_that_needs_many_items_gets_simple_within_the_budget() {
    let input = format!("20000\n{}", Dice(1).row(20_000, 1..=BIG));
    let mut oracle = Budget(600, |input: &Vec<u8>| {
        let mut reader = Reader(str::from_utf8(input).unwrap().split_terminator('\n'));
        reader.array().is_some_and(|array| array.len() > 1000)
    });
    let result = String::from_utf8(shrink(input.into_bytes(), &mut oracle)).unwrap();
    assert_eq!(result, format!("1001\n{}", line([0; 1001])));
}

/// An oracle that is spent after so many calls.
struct Budget<F>(usize, F);

impl<F: Fn(&Vec<u8>) -> bool> Oracle<Vec<u8>> for Budget<F> {
    fn first_failing(&mut self, candidates: impl Iterator<Item = Vec<u8>>) -> Option<Vec<u8>> {
        candidates
            .take(self.0)
            .inspect(|_| self.0 -= 1)
            .find(&self.1)
    }
}

#[test]
fn a_spent_oracle_ends_the_search() {
    struct Spent(usize);
    impl Oracle<Vec<u8>> for Spent {
        fn first_failing(&mut self, _: impl Iterator<Item = Vec<u8>>) -> Option<Vec<u8>> {
            self.0 += 1;
            None
        }
    }
    let (input, mut oracle) = (b"3\r\n1  2 3".to_vec(), Spent(0));
    assert_eq!(shrink(input.clone(), &mut oracle), input);
    assert_eq!(oracle.0, 2);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn keeps_its_promises_on_any_bytes(
        pieces in prop::collection::vec(prop::sample::select(vec![
            &b"0 "[..], b"1 ", b"2 ", b"3 ", b"1\n", b"2\n", b"3\n", b"4\n", b"-", b"\n", b"\r\n", b"ab", b".",
            b"\xff", b"18446744073709551615 ", b"170141183460469231731687303715884105727",
        ]), 0..16),
        odds in 0..80u8,
    ) {
        run(&pieces.concat(), |candidate| blake3::hash(candidate).as_bytes()[0] < odds);
    }
}
