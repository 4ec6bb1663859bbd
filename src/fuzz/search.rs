//! The search of one solution: stage after stage, within the budget.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::inquiry::Inquiry;
use super::lab::{Lab, Trial};
use super::minimize::Remake;
use super::plan::{self, ENDLESS, Stage};
use super::scan::{Case, Hit, Scan};
use super::seeds::Seeds;
use super::{Coverage, Event, Job, Outcome, saved};
use crate::interrupt;
use crate::judge::BrokenHelper;

/// The time that the stages share where the user gives no budget, for a program that starts quickly
/// and for one that doesn't. Their shares add up to more than all, since most end early.
const USUAL_TIME: (Duration, Duration) = (Duration::from_millis(8500), Duration::from_secs(26));
/// Once the user has a fault to mend, the stages that are left get this part of their usual time.
const AFTER_A_FINDING: u32 = 8;
/// Without a validator, this many more seeds are tried for a shorter input that fails.
const SHORTER_SEEDS: u64 = 400;

pub struct Search<'a> {
    job: Job<'a>,
    lab: &'a Lab<'a>,
    outcome: &'a mut Outcome,
    deadline: Option<Instant>,
    seeds: Option<&'a Seeds<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(job: Job<'a>, lab: &'a Lab<'a>, outcome: &'a mut Outcome) -> Self {
        let deadline = job.options.time.map(|time| Instant::now() + time);
        Self {
            job,
            lab,
            outcome,
            deadline,
            seeds: None,
        }
    }

    pub fn run(self) -> Result<()> {
        let Job { judge, options, .. } = self.job;
        let seeds = Seeds::new(judge, options.seed);
        let mut inquiry = Inquiry::new(self.job, self.lab);
        let mut search = Search {
            seeds: judge.has_generator().then_some(&seeds),
            ..self
        };
        if options.request.is_open() {
            search.replay_saved(&mut inquiry)?;
        }
        if judge.has_generator() {
            search.note(seeds.ignores_seed()?);
            let ended = search.stages(seeds.stages(), &mut inquiry);
            search.note(seeds.repeats());
            return ended;
        }
        let problem = judge
            .problem
            .as_ref()
            .context("there is neither a problem nor a generator")?;
        if !options.request.is_open() {
            return search.stages(vec![plan::described(problem, options)?], &mut inquiry);
        }
        for round in 0.. {
            search.stages(plan::round(problem, options.seed, round)?, &mut inquiry)?;
            if search.is_over(&inquiry) || options.time.is_none() || options.cases.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn is_over(&self, inquiry: &Inquiry) -> bool {
        inquiry.is_stuck
            || (self.job.options.first && !self.outcome.findings.is_empty())
            || self.deadline.is_some_and(|at| Instant::now() >= at)
    }

    fn note(&mut self, note: Option<String>) {
        if let Some(note) = note {
            self.job.note(note, self.outcome);
        }
    }

    fn replay_saved(&mut self, inquiry: &mut Inquiry) -> Result<()> {
        const NAME: &str = "saved counterexamples";
        (self.job.listener)(Event::Stage(NAME));
        let (mut failing, mut sanitized) = (Vec::new(), None);
        for (path, input) in saved::load(&self.job.folder(), self.job.judge)? {
            let trial = self.lab.confirm(input)?;
            self.cover(NAME, 1, String::new());
            if self.lab.fails(&trial) {
                failing.push((saved::generator_seed(&path), trial));
                continue;
            }
            if saved::was_undefined(&path) {
                sanitized = if sanitized.is_some() {
                    sanitized
                } else {
                    self.lab.sanitized(self.job.path)?
                };
                if let Some(lab) = &sanitized {
                    let trial = lab.confirm(trial.input)?;
                    if lab.fails(&trial) {
                        if self.outcome.findings.is_empty() && failing.is_empty() {
                            self.follow_up(&mut Inquiry::new(self.job, lab), trial, None, None)?;
                            inquiry.is_stuck = true;
                        }
                        continue;
                    }
                }
            }
            self.outcome.fixed.push(path);
        }
        for (seed, trial) in failing {
            let maps = self
                .lab
                .problem()
                .and_then(|problem| problem.read(&trial.input).ok());
            let is_old = maps.is_some_and(|maps| {
                maps.iter().any(|map| inquiry.covers(map))
                    || (maps.len() > 1 && inquiry.keeps_state)
            });
            if !is_old && !self.is_over(inquiry) {
                self.follow_up(inquiry, trial, None, seed)?;
            }
        }
        Ok(())
    }

    fn stages(&mut self, mut stages: Vec<Stage>, inquiry: &mut Inquiry) -> Result<()> {
        stages.retain(|stage| !stage.sanitized || self.lab.program.has_sanitizer());
        let counts = match self.job.options.cases {
            Some(cases) => plan::allot(&stages, cases),
            None => stages.iter().map(|stage| stage.len).collect(),
        };
        let (plain, checked): (Vec<_>, Vec<_>) = stages
            .iter()
            .zip(counts)
            .filter(|(_, count)| *count > 0)
            .partition(|(stage, _)| !stage.sanitized);
        for (stage, count) in plain {
            self.stage(stage, count, inquiry)?;
        }
        // With a fault in hand, a sanitizer would mostly report that fault a second time.
        if checked.is_empty() || !self.outcome.findings.is_empty() || self.is_over(inquiry) {
            return Ok(());
        }
        (self.job.listener)(Event::Stage("building with sanitizers"));
        let Some(lab) = self.lab.sanitized(self.job.path)? else {
            self.note(Some(
                "no sanitized build could be made, so undefined behaviour was not looked for"
                    .to_owned(),
            ));
            return Ok(());
        };
        let mut checking = Inquiry::new(self.job, &lab);
        for (stage, count) in checked {
            self.stage(stage, count, &mut checking)?;
        }
        inquiry.is_stuck |= !self.outcome.findings.is_empty();
        Ok(())
    }

    /// When a stage that starts or resumes now must end.
    fn deadline_for(&self, stage: &Stage) -> Option<Instant> {
        let options = self.job.options;
        let usual = self.lab.by_pace(USUAL_TIME.0, USUAL_TIME.1);
        let whole = match options.time {
            _ if options.cases.is_some() => return self.deadline,
            Some(_) if stage.len == ENDLESS && stage.time_share == 100 => return self.deadline,
            Some(time) => time.min(4 * usual),
            None if self.outcome.findings.is_empty() => usual,
            None => usual / AFTER_A_FINDING,
        };
        let own = Instant::now() + whole * stage.time_share / 100;
        Some(self.deadline.map_or(own, |deadline| deadline.min(own)))
    }

    fn stage(&mut self, stage: &Stage, count: u64, inquiry: &mut Inquiry) -> Result<()> {
        let (shard, listener) = (self.job.options.shard, self.job.listener);
        let (mut next, end) = (0, shard.share_of(count));
        let mut deadline = self.deadline_for(stage);
        while next < end && !self.is_over(inquiry) {
            listener(Event::Stage(stage.name));
            let known: &Inquiry = inquiry;
            let is_new = |case: &Case| !matches!(case, Case::Map(map) if known.covers(map));
            let case = &stage.source;
            let source = |nth| Ok(case(shard.item(nth))?.filter(is_new));
            let group = if known.keeps_state { 1 } else { stage.group };
            let scan = Scan {
                lab: known.lab,
                source: &source,
                group,
                first_batch: if stage.batches && !known.keeps_state {
                    group
                } else {
                    0
                },
                patience: 1.0,
                deadline,
                wanted: &|trial| known.lab.fails(trial),
                progress: &|cases| listener(Event::Ran(cases)),
            };
            let scanned = scan.run(next..end);
            next = scanned.next;
            let extent = if shard.is_whole() {
                (stage.extent)(next)
            } else {
                format!("shard {shard}")
            };
            let cases = scanned.cases
                + scanned
                    .hit
                    .as_ref()
                    .map_or(0, |hit| hit.as_ref().map_or(0, |hit| hit.cases));
            self.cover(stage.name, cases, extent);
            let hit = match scanned.hit {
                None => break,
                Some(Err(error))
                    if stage.remake.is_some()
                        && outgrows_reference(&error)
                        && self.job.options.request.is_open() =>
                {
                    self.note(Some(format!(
                        "the reference is too slow for {}, so the rest of them were left out",
                        stage.name
                    )));
                    break;
                }
                Some(hit) => hit?,
            };
            let found = self.outcome.findings.len();
            let indices = hit.indices.clone();
            self.follow_hit(stage, hit, inquiry)?;
            // The other cases of a failed input may hold another fault.
            let is_new = self.outcome.findings.len() > found;
            if is_new && indices.end - indices.start > 1 {
                self.uncover(stage.name, cases - scanned.cases, self.is_over(inquiry));
            } else {
                next = indices.end;
            }
            deadline = if is_new {
                self.deadline_for(stage)
            } else {
                deadline
            };
        }
        Ok(())
    }

    fn follow_hit(&mut self, stage: &Stage, hit: Hit, inquiry: &mut Inquiry) -> Result<()> {
        let index = self.job.options.shard.item(hit.indices.start);
        if let Some(seeds) = self
            .seeds
            .filter(|_| self.lab.problem().is_none() && !self.job.judge.has_validator())
        {
            let (index, trial) = shortest_generated(inquiry.lab, seeds, index, hit.trial)?;
            return self.follow_up(inquiry, trial, None, Some(seeds.seed(index)));
        }
        let remake = stage.remake.as_ref().filter(|_| hit.cases == 1);
        let remake = remake.map(|remake| move |rows, cols| remake(index, rows, cols));
        self.follow_up(
            inquiry,
            hit.trial,
            remake.as_ref().map(|remake| remake as &Remake),
            None,
        )
    }

    fn follow_up(
        &mut self,
        inquiry: &mut Inquiry,
        trial: Trial,
        remake: Option<&Remake>,
        seed: Option<u64>,
    ) -> Result<()> {
        let input = seed.map(|_| trial.input.clone());
        if let Some(mut finding) = inquiry.investigate(trial, remake)? {
            finding.generator_seed = seed.filter(|_| input.as_ref() == Some(&finding.input));
            self.job.report(finding, self.outcome);
        }
        self.outcome.stuck |= inquiry.is_stuck;
        for note in inquiry.notes.drain(..) {
            self.note(Some(note));
        }
        Ok(interrupt::check()?)
    }

    fn cover(&mut self, stage: &'static str, cases: u64, extent: String) {
        let coverage = &mut self.outcome.coverage;
        match coverage.iter_mut().find(|known| known.stage == stage) {
            Some(known) => {
                known.cases += cases;
                // A later round that is cut short takes nothing from a first that was whole.
                if !known.extent.starts_with("every scenario") {
                    known.extent = extent;
                }
            }
            None => coverage.push(Coverage {
                stage,
                cases,
                extent,
            }),
        }
    }

    /// Takes back `cases` that will be run, and counted, again.
    fn uncover(&mut self, stage: &str, cases: u64, is_over: bool) {
        let known = self
            .outcome
            .coverage
            .iter_mut()
            .find(|known| known.stage == stage);
        if let Some(known) = known.filter(|_| !is_over) {
            known.cases -= cases;
        }
    }
}

fn outgrows_reference(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<BrokenHelper>()
        .is_some_and(|broken| broken.overwhelmed && broken.role == "reference")
}

/// The shortest input that fails like `trial`, among those of the seeds after case `index`.
fn shortest_generated(
    lab: &Lab,
    seeds: &Seeds,
    mut index: u64,
    mut trial: Trial,
) -> Result<(u64, Trial)> {
    let (end, deadline) = (index + SHORTER_SEEDS, Instant::now() + USUAL_TIME.0);
    loop {
        let (length, verdict) = (trial.input.len(), trial.verdict());
        let source = |index| {
            Ok(Some(seeds.input(index)?)
                .filter(|input| input.len() < length)
                .map(Case::File))
        };
        let wanted = |other: &Trial| other.verdict() == verdict;
        let scan = Scan {
            lab,
            source: &source,
            group: 1,
            first_batch: 0,
            patience: 1.0,
            deadline: Some(deadline),
            wanted: &wanted,
            progress: &|_| {},
        };
        match scan.run(index + 1..end).hit {
            Some(Ok(hit)) => (index, trial) = (hit.indices.start, hit.trial),
            Some(Err(error)) if !error.is::<interrupt::Interrupted>() => return Err(error),
            _ => return Ok((index, trial)),
        }
    }
}
