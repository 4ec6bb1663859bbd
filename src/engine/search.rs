//! The search of one solution: stage after stage, within the budget.

use std::mem::discriminant;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::bisect::{Hit, Screening};
use super::budget::{Budget, BudgetOptions};
use super::clock::Deadline;
use super::diagnoser::Diagnoser;
use super::domain::Domain;
use super::failure::Failure;
use super::minimize::Remake;
use super::outcome::{Event, Fact, Finding, Note, Outcome};
use super::scan::{Scan, Scanned};
use super::stage::{Readiness, Stage};
use super::target::{Mode, Sanitized, Startup, Trouble};
use super::tester::Tester;
use super::triage::{Triage, Triaged};
use crate::interrupt;
use crate::units::Shard;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Default)]
pub struct SearchOptions {
    pub budget: BudgetOptions,
    /// The time for shrinking each finding.
    pub shrink_time: Option<Duration>,
    /// Stop at the first finding.
    pub first: bool,
    pub shard: Shard,
}

pub trait Observer: Sync {
    fn event(&self, event: Event);

    /// Completes and saves a finding, before it is told. An error does not end the search.
    fn keep(&self, finding: &mut Finding) -> Result<()>;
}

/// Gives the stages of each round, as [`Domain::stages`] does.
pub type Plan<'a, C> = dyn Fn(u64) -> Result<Vec<Stage<'a, C>>> + 'a;

pub struct Search<'a, D: Domain> {
    tester: Tester<'a, D>,
    options: SearchOptions,
    observer: &'a dyn Observer,
    triage: Triage<'a, D>,
    /// After an error or Ctrl-C, it holds what was found until then.
    pub outcome: &'a mut Outcome,
    /// The reference has failed to keep up with a large input.
    outgrew_reference: bool,
    inconclusive: u64,
}

impl<'a, D: Domain> Search<'a, D> {
    pub fn new(
        tester: Tester<'a, D>,
        diagnoser: &'a mut dyn Diagnoser<D>,
        options: SearchOptions,
        observer: &'a dyn Observer,
        outcome: &'a mut Outcome,
    ) -> Self {
        Self {
            tester,
            options,
            observer,
            triage: Triage::new(diagnoser, options.shrink_time),
            outcome,
            outgrew_reference: false,
            inconclusive: 0,
        }
    }

    /// Goes round the stages until the budget is spent, or the search must end.
    pub fn run(&mut self, plan: &Plan<D::Case>) -> Result<()> {
        let Tester { target, clock, .. } = self.tester;
        let mut budget = Budget::starting_now(self.options.budget, target.startup(), clock);
        let (mut stages, mut shard) = (plan(0)?, self.options.shard);
        self.outcome.is_empty_shard = !shard.is_whole();
        for round in 1.. {
            let later = match budget.lasts_another_round() {
                true => plan(round)?,
                false => Vec::new(),
            };
            stages.retain(|stage| stage.len > 0 && (!stage.is_sanitized || target.has_sanitizer()));
            if target.startup() == Startup::Slow {
                // Fresh runs are then dear, and they add more to a claim than to the search.
                stages.sort_by_key(|stage| (stage.is_sanitized, stage.mode == Mode::Fresh));
            }
            let counts = budget.begin_round(&stages, round == 1, later.is_empty());
            for (stage, count) in stages.iter().zip(counts) {
                self.stage(stage, count, shard, &mut budget)?;
                budget.end_stage(stage);
                // Or the first shard would get every stage that has one case.
                shard = shard.after(count);
            }
            stages = later;
            if stages.is_empty() || self.is_over() || !budget.lasts_another_round() {
                break;
            }
        }
        if self.inconclusive > 0 {
            self.note(Note::Inconclusive(self.inconclusive));
        }
        Ok(())
    }

    fn has_findings(&self) -> bool {
        !self.outcome.findings.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.triage.is_stuck || (self.options.first && self.has_findings())
    }

    pub fn tell(&self, event: Event) {
        self.observer.event(event);
    }

    pub fn remark(&mut self, remark: Option<String>) {
        if let Some(remark) = remark {
            self.note(Note::Remark(remark));
        }
    }

    /// Each kind of note is given once.
    fn note(&mut self, note: Note) {
        let is_like = |known: &Note| match note {
            Note::Remark(_) => *known == note,
            _ => discriminant(known) == discriminant(&note),
        };
        if !self.outcome.notes.iter().any(is_like) {
            self.observer.event(Event::Note(&note));
            self.outcome.notes.push(note);
        }
    }

    /// The tester for the sanitized build, if one can be had.
    pub fn sanitized(&mut self) -> Result<Option<Tester<'a, D>>> {
        Ok(match self.tester.target.sanitized()? {
            Sanitized::Ready(target) => Some(Tester {
                target,
                ..self.tester
            }),
            Sanitized::Unavailable(why) => {
                self.note(Note::NoSanitizers(why.to_owned()));
                None
            }
            Sanitized::NotOffered => None,
        })
    }

    /// Runs this `shard`'s part of the first `count` inputs of `stage`.
    fn stage(
        &mut self,
        stage: &Stage<D::Case>,
        count: u64,
        shard: Shard,
        budget: &mut Budget,
    ) -> Result<()> {
        let own = shard.share_of(count);
        // With a fault in hand, a sanitizer would mostly report that fault a second time.
        if self.is_over() || (stage.is_sanitized && self.has_findings()) || (own == 0 && count > 0)
        {
            return Ok(());
        }
        self.outcome.is_empty_shard &= own == 0;
        let has_time = own > 0 && budget.deadline_for(stage, self.has_findings()).is_some();
        let checks_output = match has_time.then(|| (stage.ready)()).transpose()? {
            Some(Readiness::Needless) => return Ok(()),
            readiness => readiness != Some(Readiness::WithoutAnswers),
        };
        let mut tester = Some(self.tester).filter(|_| own > 0);
        if stage.is_sanitized && own > 0 && budget.deadline_for(stage, false).is_some() {
            self.observer
                .event(Event::Stage("building with sanitizers"));
            tester = budget.off_the_clock(|| self.sanitized())?;
        }
        if let Some(tester) = tester {
            self.scan_stage(
                Tester {
                    checks_output,
                    ..tester
                },
                stage,
                0..own,
                shard,
                budget,
            )?;
        }
        if !self.has_findings() {
            self.outcome.miss(stage.name);
        }
        Ok(())
    }

    fn scan_stage(
        &mut self,
        mut tester: Tester<D>,
        stage: &Stage<D::Case>,
        mut indices: Range<u64>,
        shard: Shard,
        budget: &Budget,
    ) -> Result<()> {
        let mut deadline = budget.deadline_for(stage, self.has_findings());
        let mut waiting: Vec<Hit<D::Case>> = Vec::new();
        while let Some(until) = deadline.filter(|_| !indices.is_empty() && !self.is_over()) {
            self.observer.event(Event::Stage(stage.name));
            tester.checks_output &= !(stage.is_large && self.outgrew_reference);
            let scanned = self.scan(tester, stage, indices.clone(), shard, until, budget);
            let is_whole = !self.has_findings() && scanned.tally.inconclusive == 0;
            let extent = match shard.is_whole() {
                true if is_whole => (stage.extent)(scanned.next),
                true => String::new(),
                false => format!("shard {}", self.options.shard),
            };
            self.outcome.cover(stage.name, scanned.tally.ran, extent);
            self.inconclusive += scanned.tally.inconclusive;
            scanned
                .tally
                .notes
                .into_iter()
                .for_each(|note| self.note(note));
            waiting.extend(scanned.later_hits);
            indices.start = scanned.next;
            let hit = match scanned.end {
                None => break,
                Some(Ok(hit)) => hit,
                Some(Err(error)) => {
                    let trouble = tester.target.trouble(&error)?;
                    if !stage.is_large || trouble != Trouble::TooLargeForReference {
                        return Err(error);
                    }
                    self.outgrew_reference = true;
                    self.note(Note::ReferenceTooSlow(stage.name));
                    deadline = budget.deadline_for(stage, self.has_findings());
                    continue;
                }
            };
            let (failed, inputs) = (hit.indices.clone(), hit.inputs);
            waiting.retain(|other| {
                other.indices.end <= failed.start || other.indices.start >= failed.end
            });
            let followed = self.follow_hit(tester, stage, hit, shard);
            let is_new = matches!(followed, Ok(true));
            // The other cases of a failed file may hold another fault, so they are run again.
            if !is_new || inputs == 1 || self.is_over() {
                indices.start = failed.end;
                self.outcome.cover(stage.name, inputs, String::new());
            }
            if followed? {
                deadline = budget.deadline_for(stage, true);
            }
        }
        // The scan may have ended before it came back to these, or they may not have recurred.
        waiting.sort_by_key(|hit| hit.indices.start);
        for hit in waiting {
            let is_covered = hit
                .failure
                .cases
                .iter()
                .any(|case| self.triage.covers(case));
            if !is_covered && !self.is_over() {
                self.follow_hit(tester, stage, hit, shard)?;
            }
        }
        Ok(())
    }

    fn scan(
        &self,
        tester: Tester<D>,
        stage: &Stage<D::Case>,
        indices: Range<u64>,
        shard: Shard,
        deadline: Deadline,
        budget: &Budget,
    ) -> Scanned<D::Case> {
        let (triage, observer, input) = (&self.triage, self.observer, &stage.source);
        let source = |nth| Ok(input(shard.item(nth))?.filter(|case| !triage.covers(case)));
        let so_far = AtomicU64::new(self.outcome.cases());
        let progress = |cases| {
            let before = so_far.fetch_add(cases, Ordering::Relaxed);
            observer.event(Event::Ran(cases, budget.share_spent(before + cases)));
        };
        let scan = Scan {
            screening: Screening {
                tester,
                source: &source,
                group: if triage.keeps_state { 1 } else { stage.group },
                mode: stage.mode,
                time_factor: 1.0,
                is_wanted: &|_| true,
                is_known: &|trial| triage.is_reported(trial),
                is_shrinking: false,
                skips_unanswered: !stage.is_large,
            },
            first_batch: (stage.batches && !triage.keeps_state).then_some(stage.group),
            deadline: Deadline {
                floor: shard.share_of(deadline.floor),
                ..deadline
            },
            progress: &progress,
        };
        scan.run(indices)
    }

    fn follow_hit(
        &mut self,
        tester: Tester<D>,
        stage: &Stage<D::Case>,
        hit: Hit<D::Case>,
        shard: Shard,
    ) -> Result<bool> {
        let index = shard.item(hit.indices.start);
        let resize = stage
            .resize
            .as_ref()
            .filter(|_| hit.failure.cases.len() == 1);
        let remake = resize.map(|resize| {
            move |case, fails: &mut dyn FnMut(D::Case) -> Result<bool>| resize(index, case, fails)
        });
        let remake = remake.as_ref().map(|remake| remake as &Remake<D::Case>);
        let fact = stage.is_samples.then_some(Fact::FailsSample);
        let is_new = self.investigate(tester, hit.failure, remake, fact)?;
        while is_new
            && !self.is_over()
            && let Some(met) = self.triage.take_met()
        {
            self.follow(tester, met)?;
        }
        Ok(is_new)
    }

    /// Follows up a failure that the caller has seen under `tester`. True if it makes a finding.
    pub fn follow(&mut self, tester: Tester<D>, failure: Failure<D::Case>) -> Result<bool> {
        self.follow_with(tester, failure, None)
    }

    /// Follows up a failure of an earlier search, which is met before the samples of `plan` are.
    pub fn follow_saved(
        &mut self,
        failure: Failure<D::Case>,
        plan: &Plan<D::Case>,
    ) -> Result<bool> {
        let mut fact = None;
        for stage in plan(0)?.iter().filter(|stage| stage.is_samples) {
            for index in 0..stage.len {
                let cases = (stage.source)(index)?.into_cases();
                if fact.is_none() && self.tester.run(&cases, Mode::Cold, 1.0)?.fails() {
                    fact = Some(Fact::FailsSample);
                }
            }
        }
        self.follow_with(self.tester, failure, fact)
    }

    fn follow_with(
        &mut self,
        tester: Tester<D>,
        failure: Failure<D::Case>,
        fact: Option<Fact>,
    ) -> Result<bool> {
        let is_covered = matches!(&failure.cases[..], [case] if self.triage.covers(case));
        if is_covered || self.is_over() {
            return Ok(false);
        }
        self.investigate(tester, failure, None, fact)
    }

    fn investigate(
        &mut self,
        tester: Tester<D>,
        failure: Failure<D::Case>,
        remake: Option<&Remake<D::Case>>,
        fact: Option<Fact>,
    ) -> Result<bool> {
        self.observer.event(Event::Stage("shrinking"));
        let triaged = self.triage.investigate(tester, failure, remake)?;
        self.outcome.stuck = self.triage.is_stuck;
        let is_new = matches!(triaged, Triaged::New(_));
        match triaged {
            Triaged::New(mut finding) => {
                finding.facts.extend(fact);
                self.report(*finding);
            }
            Triaged::Passed(Some(note)) => self.note(note),
            Triaged::Passed(None) | Triaged::Reported => {}
        }
        interrupt::check()?;
        Ok(is_new)
    }

    /// Says that shrinking met a failure of another kind, where that is not to be followed up.
    pub fn mention_other_failure(&mut self) {
        if let Some(met) = self
            .triage
            .take_met()
            .filter(|met| met.trial.verdict != Verdict::Undefined)
        {
            self.note(Note::OtherFailure(met.trial.verdict));
        }
    }

    pub fn report(&mut self, mut finding: Finding) {
        if let Err(error) = self.observer.keep(&mut finding) {
            self.outcome.save_error = Some(format!("{error:#}"));
        }
        self.observer.event(Event::Found(&finding));
        self.outcome.findings.push(finding);
    }
}
