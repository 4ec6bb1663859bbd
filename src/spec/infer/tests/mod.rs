mod common_formats;
mod fakes;
mod generators;
mod other_formats;

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::Oracle;
use fakes::*;

/// Shrinks `input`, holding the shrinker to its promises. Returns the result and the oracle calls.
fn run(input: &[u8], mut fails: impl FnMut(&[u8]) -> bool) -> (Vec<u8>, usize) {
    let (mut best, mut offered) = (input.to_vec(), HashSet::new());
    let mut oracle = |candidate: &Vec<u8>| {
        assert!(offered.insert(blake3::hash(candidate)), "offered twice");
        fails(candidate).then(|| best = candidate.clone()).is_some()
    };
    let inferred = infer(&[input], true);
    let result = shrink(input.to_vec(), inferred.as_ref(), true, &mut oracle).unwrap();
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
        let spec = || infer(&[input.as_bytes()], true).map(|inferred| inferred.summary());
        assert!(
            result.len() <= at_worst.len(),
            "{result}within {:?}",
            spec()
        );
        assert!(calls <= most_calls, "{calls} calls within {:?}", spec());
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
    let mut oracle = Budget {
        calls: 600,
        best: Vec::new(),
    };
    let inferred = infer(&[input.as_bytes()], true);
    shrink(input.into_bytes(), inferred.as_ref(), true, &mut oracle).ok();
    assert_eq!(
        String::from_utf8(oracle.best).unwrap(),
        format!("1001\n{}", line([1; 1001]))
    );
}

/// An oracle for arrays of more than 1,000 values, which fails after so many calls.
struct Budget {
    calls: usize,
    best: Vec<u8>,
}

impl Oracle<Vec<u8>> for Budget {
    fn first_failing(
        &mut self,
        inputs: impl Iterator<Item = Vec<u8>>,
    ) -> anyhow::Result<Option<Vec<u8>>> {
        for input in inputs {
            self.calls = self
                .calls
                .checked_sub(1)
                .ok_or(anyhow::anyhow!("out of time"))?;
            let mut reader = Reader(str::from_utf8(&input).unwrap().split_terminator('\n'));
            if reader.array().is_some_and(|array| array.len() > 1000) {
                self.best.clone_from(&input);
                return Ok(Some(input));
            }
        }
        Ok(None)
    }
}

#[test]
fn an_input_of_no_known_layout_loses_lines_and_words() {
    let input = "to be or not to be that is the question whether it is nobler\n".repeat(3)
        + "in the mind to suffer the slings and arrows of fortune or not";
    assert!(infer(&[input.as_bytes()], true).is_none());
    let (result, _) = run(input.as_bytes(), |text| {
        text.windows(6).any(|word| word == b"slings")
    });
    assert_eq!(result, b"slings\n");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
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
