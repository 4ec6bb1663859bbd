//! The engine against a fake program, in fake time.

mod fake;
mod properties;

use std::sync::Mutex;
use std::time::Duration;

use self::fake::{Act, Fake, Met, numbers};
use super::*;
use crate::verdict::Verdict;

const BOUNDED: CaseCount = CaseCount::AtMost(100);

fn budget(cases: Option<u64>, time: Option<Duration>) -> SearchOptions {
    SearchOptions {
        budget: BudgetOptions { cases, time },
        ..SearchOptions::default()
    }
}

fn search(count: CaseCount, act: impl Fn(Met) -> Act + Sync) -> Outcome {
    Fake::new(&Mutex::default(), &act).search(count, 1, SearchOptions::default())
}

/// Each finding's verdict and cases.
fn found(outcome: &Outcome) -> Vec<(Verdict, Vec<u64>)> {
    let trials = outcome.findings.iter().map(|finding| &finding.trial);
    trials
        .map(|trial| (trial.verdict, numbers(&trial.input)))
        .collect()
}

fn only(act: Act, applies: bool) -> Act {
    if applies { act } else { Act::Right }
}

#[test]
fn a_hang_is_followed_to_its_case_long_after_the_deadline() {
    let (cpu, act) = (Mutex::default(), |met: Met| {
        only(Act::Hang, met.value == 420)
    });
    let fake = Fake::new(&cpu, &act);
    let outcome = fake.search(
        CaseCount::Unstated,
        1,
        budget(None, Some(Duration::from_secs(1))),
    );
    assert_eq!(found(&outcome), [(Verdict::TimeLimit, vec![420])]);
}

#[test]
fn shrinking_keeps_to_its_time_among_inputs_that_fail_in_another_way() {
    // The first batch of the search shows its last case to be wrong, and all smaller ones hang later on.
    let is_found = std::sync::atomic::AtomicBool::new(false);
    let (cpu, act) = (Mutex::default(), |met: Met| {
        let is_wrong = met.value == 2999;
        let is_alone = is_wrong && met.earlier.is_empty();
        match is_found.fetch_or(is_alone, std::sync::atomic::Ordering::Relaxed) && !is_wrong {
            true => Act::Hang,
            false => only(Act::Wrong, is_wrong),
        }
    });
    let options = SearchOptions {
        first: true,
        ..SearchOptions::default()
    };
    let outcome = Fake::new(&cpu, &act).search(CaseCount::AtMost(2), 1, options);
    assert_eq!(found(&outcome), [(Verdict::WrongAnswer, vec![2999])]);
    assert!(*cpu.lock().unwrap() < Duration::from_secs(60));
}

#[test]
fn a_proof_that_cannot_end_in_time_is_given_up_early_and_not_claimed() {
    // The search is quick, and each run after its finding takes most of a second.
    let (cpu, act) = (Mutex::default(), |met: Met| match met.value {
        333 => Act::Wrong,
        _ => only(Act::Take(900), met.run > 333),
    });
    let options = SearchOptions {
        first: true,
        shrink_time: Some(Duration::from_secs(60)),
        ..SearchOptions::default()
    };
    let outcome = Fake::new(&cpu, &act).search(CaseCount::One, 1, options);
    assert_eq!(found(&outcome), [(Verdict::WrongAnswer, vec![333])]);
    assert_eq!(outcome.findings[0].smallness, Smallness::Shrunk);
    assert!(*cpu.lock().unwrap() < Duration::from_secs(15));
}

#[test]
fn a_hang_on_the_third_case_of_a_file_is_a_finding() {
    let outcome = search(CaseCount::Unstated, |met| {
        only(Act::Hang, met.earlier.len() == 2)
    });
    assert!(matches!(&found(&outcome)[..], [(Verdict::TimeLimit, cases)] if cases.len() == 3));
    assert_eq!(outcome.findings[0].facts, [Fact::EachPassesAlone(3)]);
}

#[test]
fn a_leak_is_a_finding_with_as_few_cases_as_it_needs() {
    for count in [BOUNDED, CaseCount::Unstated] {
        let outcome = search(count, |_| Act::Leak(3));
        assert!(
            matches!(&found(&outcome)[..], [(Verdict::MemoryLimit, cases)] if cases.len() == 34)
        );
    }
}

#[test]
fn time_that_adds_up_is_a_finding_only_under_a_stated_bound() {
    let bounded = search(BOUNDED, |_| Act::Take(20));
    assert_eq!(bounded.verdict(), Some(Verdict::TimeLimit));
    let unstated = search(CaseCount::Unstated, |_| Act::Take(20));
    assert_eq!(unstated.verdict(), Some(Verdict::Accepted));
    assert!(matches!(
        unstated.notes[..],
        [Note::TimeAddsUp { cases: 100, .. }]
    ));
    let within = search(BOUNDED, |_| Act::Take(6));
    assert_eq!(
        (within.verdict(), within.notes.len()),
        (Some(Verdict::Accepted), 0)
    );
}

#[test]
fn a_limit_on_cases_is_a_fault_only_within_the_statement() {
    let act = |met: Met| only(Act::Throw("full"), met.earlier.len() == 150);
    let beyond = search(BOUNDED, act);
    assert_eq!(
        (beyond.verdict(), beyond.notes.len()),
        (Some(Verdict::Accepted), 0)
    );
    let unstated = search(CaseCount::Unstated, act);
    assert!(
        unstated.findings.is_empty()
            && matches!(unstated.notes[..], [Note::FailsOnManyCases { .. }])
    );
    let within = search(CaseCount::AtMost(10_000), act);
    assert!(matches!(&found(&within)[..], [(Verdict::RuntimeError, cases)] if cases.len() == 151));
}

#[test]
fn cases_that_fail_together_are_found_where_each_is_a_group_of_its_own() {
    let (cpu, act) = (Mutex::default(), |met: Met| {
        only(Act::Throw("stale"), met.earlier.len() == 1)
    });
    let mut fake = Fake::new(&cpu, &act);
    fake.group = Some(1);
    let outcome = fake.search(CaseCount::Unstated, 1, budget(Some(40), None));
    assert!(matches!(&found(&outcome)[..], [(Verdict::RuntimeError, cases)] if cases.len() == 2));
}

#[test]
fn two_cases_that_a_split_would_part_are_found() {
    let outcome = search(BOUNDED, |met| {
        only(
            Act::Throw("stale"),
            met.value == 200 && met.earlier.contains(&199),
        )
    });
    assert_eq!(found(&outcome), [(Verdict::RuntimeError, vec![199, 200])]);
}

#[test]
fn a_failure_that_does_not_recur_is_reported_as_unsteady() {
    for (act, verdict) in [
        (Act::Wrong, Verdict::WrongAnswer),
        (Act::Hang, Verdict::TimeLimit),
    ] {
        let outcome = search(CaseCount::One, |met| only(act, met.run == 5));
        assert_eq!(found(&outcome), [(verdict, vec![5])]);
        let finding = &outcome.findings[0];
        assert_eq!(
            (finding.explanation.cause, finding.smallness),
            (Some("unstable-answer"), Smallness::Shrunk)
        );
    }
    let in_a_batch = search(BOUNDED, |met| only(Act::Hang, met.run % 40 == 0));
    assert_eq!(
        in_a_batch.findings[0].explanation.cause,
        Some("unstable-answer")
    );
    let never_again = search(BOUNDED, |met| only(Act::Hang, met.run == 0));
    assert_eq!(never_again.notes, [Note::Unsteady(Verdict::TimeLimit)]);
}

#[test]
fn a_timeout_that_just_passes_alone_is_a_note() {
    let outcome = search(CaseCount::One, |met| {
        only(
            Act::Take(if met.run == 3 { 1100 } else { 900 }),
            met.value == 3,
        )
    });
    assert!(outcome.findings.is_empty());
    assert_eq!(outcome.notes, [Note::NearLimit(Verdict::TimeLimit)]);
}

#[test]
fn a_warm_run_alone_makes_no_finding() {
    let cpu = Mutex::default();
    let act = |met: Met| {
        only(
            Act::Wrong,
            met.value == 40 || (met.value % 10 == 7 && !met.is_cold),
        )
    };
    let mut fake = Fake::new(&cpu, &act);
    fake.is_warm = true;
    let outcome = fake.search(CaseCount::One, 1, budget(Some(60), None));
    assert_eq!(found(&outcome), [(Verdict::WrongAnswer, vec![40])]);
    assert!(outcome.findings[0].trial.is_cold && outcome.notes.is_empty());
}

#[test]
fn a_fault_that_only_a_first_case_shows_is_not_proven_away() {
    let act = |wrong: u64| {
        move |met: Met| {
            only(
                Act::Wrong,
                met.value == wrong || (met.value == 77 && met.earlier.is_empty()),
            )
        }
    };
    let within_reach = search(BOUNDED, act(333));
    assert_eq!(found(&within_reach), [(Verdict::WrongAnswer, vec![77])]);
    assert_eq!(within_reach.findings[0].smallness, Smallness::Proven);
    assert_eq!(
        search(BOUNDED, act(2221)).findings[0].smallness,
        Smallness::Screened
    );
}

#[test]
fn load_cannot_cut_the_floor_of_work() {
    let (cpu, act) = (Mutex::default(), |met: Met| {
        only(Act::Wrong, met.value == 499)
    });
    let mut fake = Fake::new(&cpu, &act);
    fake.load = 1000;
    let outcome = fake.search(CaseCount::One, 2, SearchOptions::default());
    assert_eq!(outcome.verdict(), Some(Verdict::WrongAnswer));
}

#[test]
fn every_stage_gets_its_share_of_a_small_budget() {
    let (cpu, slow, right) = (
        Mutex::default(),
        |_: Met| Act::Take(800),
        |_: Met| Act::Right,
    );
    let sanitized = Fake::new(&cpu, &right);
    let mut fake = Fake::new(&cpu, &slow);
    fake.sanitized = Some(Ok(&sanitized));
    for options in [
        budget(Some(20), None),
        budget(None, Some(Duration::from_secs(1))),
    ] {
        let outcome = fake.search(CaseCount::One, 1, options);
        assert_eq!((outcome.coverage.len(), outcome.missed.len()), (3, 0));
    }
    assert_eq!(
        fake.search(CaseCount::One, 1, budget(Some(2), None)).missed,
        ["sanitizers"]
    );
}

#[test]
fn no_case_run_is_no_pass() {
    let (cpu, act) = (Mutex::default(), |_: Met| Act::Wrong);
    let fake = Fake::new(&cpu, &act);
    let no_time = fake.search(BOUNDED, 1, budget(None, Some(Duration::from_micros(1))));
    assert_eq!((no_time.verdict(), no_time.is_empty_shard), (None, false));
    assert_eq!(no_time.missed, ["low", "middle"]);
    let shard = "4/4".parse().unwrap();
    let empty = fake.search(
        BOUNDED,
        1,
        SearchOptions {
            shard,
            ..budget(Some(3), None)
        },
    );
    assert_eq!((empty.verdict(), empty.is_empty_shard), (None, true));
}

#[test]
fn sanitizers_that_cannot_run_are_not_counted() {
    let (cpu, act) = (Mutex::default(), |_: Met| Act::Right);
    let mut fake = Fake::new(&cpu, &act);
    fake.sanitized = Some(Err("no room"));
    let outcome = fake.search(BOUNDED, 1, budget(Some(500), None));
    assert_eq!(outcome.missed, ["sanitizers"]);
    assert_eq!(outcome.notes, [Note::NoSanitizers("no room".to_owned())]);
}
