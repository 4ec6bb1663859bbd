use std::collections::BTreeMap;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fake::{Act, Fake, Met, numbers};
use super::{BOUNDED, budget, found, only};
use crate::engine::{CaseCount, SearchOptions, Smallness};
use crate::verdict::Verdict;

fn case_counts() -> impl Strategy<Value = CaseCount> {
    prop::sample::select(vec![
        CaseCount::One,
        CaseCount::AtMost(7),
        BOUNDED,
        CaseCount::Unstated,
    ])
}

/// A few numbers, each with what the program does on it.
fn faults() -> impl Strategy<Value = BTreeMap<u64, Act>> {
    let acts = vec![
        Act::Wrong,
        Act::Throw("index"),
        Act::Throw("zero"),
        Act::Hang,
    ];
    prop::collection::btree_map(0..350u64, prop::sample::select(acts), 0..6)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_failure_is_reported_or_lies_behind_the_fault_that_ended_the_search(
        faults in faults(), count in case_counts(), jobs in 1..4usize,
    ) {
        let (cpu, act) = (Mutex::default(), |met: Met| faults.get(&met.value).copied().unwrap_or(Act::Right));
        let fake = Fake::new(&cpu, &act);
        let outcome = fake.search(count, jobs, budget(Some(2000), None));
        let reported = Vec::from_iter(outcome.findings.iter().map(|finding| {
            (finding.trial.verdict, finding.crash.as_ref().map(|crash| crash.kind.as_str()))
        }));
        for run in fake.log.lock().unwrap().iter().filter(|run| run.verdict != Verdict::Accepted) {
            prop_assert!(outcome.stuck || reported.contains(&(run.verdict, run.thrown)));
        }
        prop_assert_eq!(outcome.stuck, reported.contains(&(Verdict::TimeLimit, None)));
        prop_assert_eq!(reported.is_empty(), faults.is_empty());
        let is_reported = |act: &Act| match *act {
            Act::Throw(kind) => reported.contains(&(Verdict::RuntimeError, Some(kind))),
            _ => reported.contains(&(Verdict::WrongAnswer, None)),
        };
        prop_assert!(outcome.stuck || faults.values().all(is_reported));
        for (at, fault) in reported.iter().enumerate() {
            prop_assert!(!reported[..at].contains(fault));
        }
    }

    #[test]
    fn each_index_is_run_once_at_any_worker_count(cases in 1..3000u64, count in case_counts(), jobs in 2..6usize) {
        let (cpu, act) = (Mutex::default(), |_: Met| Act::Right);
        let [one, many] = [1, jobs].map(|jobs| {
            let fake = Fake::new(&cpu, &act);
            assert_eq!(fake.search(count, jobs, budget(Some(cases), None)).cases(), cases);
            fake.cases_run()
        });
        prop_assert!(one.len() as u64 == cases && one.is_sorted_by(|a, b| a < b));
        prop_assert_eq!(one, many);
    }

    #[test]
    fn findings_do_not_depend_on_the_worker_count(faults in faults(), count in case_counts()) {
        let (cpu, act) = (Mutex::default(), |met: Met| faults.get(&met.value).copied().unwrap_or(Act::Right));
        let [one, many] = [1, 3].map(|jobs| found(&Fake::new(&cpu, &act).search(count, jobs, budget(Some(2000), None))));
        prop_assert_eq!(one, many);
    }

    #[test]
    fn shards_are_disjoint_and_even_and_leave_nothing_out(cases in 1..1000u64, parts in 1..6u64) {
        let (cpu, act) = (Mutex::default(), |_: Met| Act::Right);
        let (whole, shards) = (Fake::new(&cpu, &act), Fake::new(&cpu, &act));
        whole.search(BOUNDED, 2, budget(Some(cases), None));
        for part in 1..=parts {
            let shard = format!("{part}/{parts}").parse().unwrap();
            let outcome = shards.search(BOUNDED, 2, SearchOptions { shard, ..budget(Some(cases), None) });
            prop_assert!(outcome.cases().abs_diff(cases / parts) <= 1);
        }
        prop_assert_eq!(whole.cases_run(), shards.cases_run());
    }

    #[test]
    fn a_proof_agrees_with_brute_force(
        always in prop::collection::vec(0..1200u64, 1..4),
        as_first_case in prop::collection::vec(0..1200u64, 0..4),
        count in case_counts(),
    ) {
        let act = |met: Met| {
            only(Act::Wrong, always.contains(&met.value) || (met.earlier.is_empty() && as_first_case.contains(&met.value)))
        };
        let outcome = Fake::new(&Mutex::default(), &act).search(count, 2, budget(Some(7000), None));
        let (finding, least) = (&outcome.findings[0], always.iter().chain(&as_first_case).min());
        let value = numbers(&finding.trial.input)[0];
        prop_assert_eq!(finding.smallness == Smallness::Proven, value <= 600);
        prop_assert!(value > 600 || Some(&value) == least);
    }

    #[test]
    fn shrinking_keeps_the_signature(first in 1..200u64, other in 0..200u64, count in case_counts()) {
        // The low numbers are out of the search's sight, and only shrinking meets them.
        let act = |met: Met| match met.value {
            value if value >= 1_000_000 || value == 5000 + first => Act::Throw("index"),
            value => only(Act::Throw("zero"), value > 3000 + other),
        };
        let options = SearchOptions { first: true, ..budget(Some(3000), None) };
        let outcome = Fake::new(&Mutex::default(), &act).search(count, 1, options);
        prop_assert_eq!(&outcome.findings[0].crash.as_ref().unwrap().kind, "index");
        prop_assert_eq!(act(Met { value: numbers(&outcome.findings[0].trial.input)[0], earlier: &[], run: 0, is_cold: true }), Act::Throw("index"));
    }
}
