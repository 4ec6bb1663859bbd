//! The search of one solution: stage after stage, within the budget.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};

use super::batch::Case;
use super::budget::Budget;
use super::inquiry::Inquiry;
use super::lab::{Lab, Trial};
use super::minimize::Remake;
use super::plan::{self, Stage};
use super::scan::{Hit, Scan, Scanned};
use super::seeds::Seeds;
use super::{Event, Job, Outcome, saved};
use crate::fire::generate::Generator;
use crate::fire::problem::MapProblem;
use crate::interrupt;
use crate::judge::BrokenHelper;
use crate::verdict::Verdict;

const VALIDATOR_TRIES: u64 = 200;

pub fn search(job: Job, lab: &Lab, outcome: &mut Outcome) -> Result<()> {
    let Job { judge, options, .. } = job;
    let seeds = Seeds::new(judge, options.seed);
    let budget = Budget::starting_now(options, lab);
    let mut search = Search {
        job,
        outcome,
        budget,
        later_shares: 0,
        seeds: &seeds,
    };
    let mut inquiry = Inquiry::new(job, lab);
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
    let generator = Generator::new(problem, &options.request)?;
    if judge.narrows_maps() {
        ensure_some_are_valid(job, problem, &generator)?;
    }
    if !options.request.is_open() {
        // A map that cannot be made is passed over, but not if that is all of them.
        generator.map(options.seed, 0)?;
        search.note(generator.remark());
        return search.stages(
            vec![plan::described(problem, &generator, options.seed)],
            &mut inquiry,
        );
    }
    for round in 0.. {
        search.stages(plan::round(problem, options.seed, round)?, &mut inquiry)?;
        if search.is_over(&inquiry) || !search.budget.lasts_another_round() {
            break;
        }
    }
    Ok(())
}

struct Search<'a> {
    job: Job<'a>,
    outcome: &'a mut Outcome,
    budget: Budget,
    /// The time shares of the stages of this round that have not begun.
    later_shares: u32,
    seeds: &'a Seeds<'a>,
}

impl Search<'_> {
    fn has_findings(&self) -> bool {
        !self.outcome.findings.is_empty()
    }

    fn is_over(&self, inquiry: &Inquiry) -> bool {
        self.outcome.stuck
            || inquiry.known.is_stuck
            || (self.job.options.first && self.has_findings())
            || self.budget.is_spent()
    }

    fn note(&mut self, note: Option<String>) {
        if let Some(note) = note {
            self.job.note(note, self.outcome);
        }
    }

    fn replay_saved(&mut self, inquiry: &mut Inquiry) -> Result<()> {
        const NAME: &str = "saved counterexamples";
        (self.job.listener)(Event::Stage(NAME));
        let (lab, saved) = (
            inquiry.lab,
            saved::load(&self.job.folder(), self.job.judge)?,
        );
        let needs_sanitizer = saved.iter().any(|(path, _)| saved::was_undefined(path));
        let sanitized = if needs_sanitizer {
            lab.sanitized(self.job.path)?
        } else {
            None
        };
        let mut undefined = None;
        for (path, input) in saved {
            let trial = lab.confirm(input)?;
            self.outcome.cover(NAME, 1, String::new());
            if lab.fails(&trial) {
                let is_old = lab
                    .only_map(&trial)
                    .map_or(inquiry.known.keeps_state, |map| inquiry.known.covers(&map));
                if !is_old && !self.is_over(inquiry) {
                    self.follow_up(inquiry, trial, None, saved::generator_seed(&path))?;
                }
                continue;
            }
            match sanitized
                .as_ref()
                .map(|lab| lab.confirm(trial.input))
                .transpose()?
            {
                Some(checked) if sanitized.as_ref().is_some_and(|lab| lab.fails(&checked)) => {
                    undefined = undefined.or(Some(checked));
                }
                _ => {
                    (self.job.listener)(Event::Fixed(&path));
                    self.outcome.fixed.push(path);
                }
            }
        }
        if let Some((lab, trial)) = sanitized
            .as_ref()
            .zip(undefined)
            .filter(|_| !self.has_findings())
        {
            self.follow_up(&mut Inquiry::new(self.job, lab), trial, None, None)?;
        }
        Ok(())
    }

    fn stages(&mut self, mut stages: Vec<Stage>, inquiry: &mut Inquiry) -> Result<()> {
        stages.retain(|stage| !stage.sanitized || inquiry.lab.program.has_sanitizer());
        let paid_for = stages
            .iter()
            .zip(self.budget.allot(&stages))
            .filter(|(_, count)| *count > 0);
        let (checked, plain): (Vec<_>, Vec<_>) = paid_for.partition(|(stage, _)| stage.sanitized);
        self.later_shares = plain
            .iter()
            .chain(&checked)
            .map(|(stage, _)| stage.time_share)
            .sum();
        for (stage, count) in plain {
            self.stage(stage, count, inquiry)?;
        }
        if !checked.is_empty() && !self.has_findings() && self.budget.is_spent() {
            self.outcome.miss("sanitizers");
        }
        // With a fault in hand, a sanitizer would mostly report that fault a second time.
        if checked.is_empty() || self.has_findings() || self.is_over(inquiry) {
            return Ok(());
        }
        (self.job.listener)(Event::Stage("building with sanitizers"));
        let Some(lab) = inquiry.lab.sanitized(self.job.path)? else {
            self.note(Some(
                "no sanitized build could be made, so undefined behaviour was not looked for"
                    .to_owned(),
            ));
            return Ok(());
        };
        let mut checking = Inquiry::new(self.job, &lab);
        checked
            .into_iter()
            .try_for_each(|(stage, count)| self.stage(stage, count, &mut checking))
    }

    /// Runs this shard's part of the first `count` cases of `stage`.
    fn stage(&mut self, stage: &Stage, count: u64, inquiry: &mut Inquiry) -> Result<()> {
        let shard = self.job.options.shard;
        let mut indices = 0..shard.share_of(count);
        self.later_shares -= stage.time_share;
        let mut deadline = self
            .budget
            .deadline_for(stage, self.later_shares, self.has_findings());
        if self.budget.is_spent() {
            self.outcome.miss(stage.name);
        }
        while !indices.is_empty() && !self.is_over(inquiry) {
            (self.job.listener)(Event::Stage(stage.name));
            let Scanned { hit, next, cases } = self.scan(stage, indices.clone(), deadline, inquiry);
            let extent = if shard.is_whole() {
                (stage.extent)(next)
            } else {
                format!("shard {shard}")
            };
            self.outcome.cover(stage.name, cases, extent);
            let hit = match hit {
                None => break,
                Some(Err(error)) if stage.may_outgrow_reference && outgrows_reference(&error) => {
                    self.note(Some(
                        "the reference is too slow for the largest maps, so they were left out"
                            .to_owned(),
                    ));
                    break;
                }
                Some(hit) => hit?,
            };
            let (hit_indices, hit_cases, found) =
                (hit.indices.clone(), hit.cases, self.outcome.findings.len());
            let ended = self.follow_hit(stage, hit, inquiry);
            let is_new = self.outcome.findings.len() > found;
            if is_new {
                deadline = self.budget.deadline_for(stage, self.later_shares, true);
            }
            // The other cases of a failed input may hold another fault, so they are run again.
            indices.start = hit_indices.start;
            if !is_new || hit_cases == 1 || self.is_over(inquiry) || ended.is_err() {
                indices.start = hit_indices.end;
                self.outcome.cover(stage.name, hit_cases, String::new());
            }
            ended?;
        }
        Ok(())
    }

    fn scan(
        &self,
        stage: &Stage,
        indices: Range<u64>,
        deadline: Option<Instant>,
        inquiry: &Inquiry,
    ) -> Scanned {
        let (
            Job {
                options, listener, ..
            },
            Inquiry { lab, known, .. },
            case,
        ) = (self.job, inquiry, &stage.source);
        let is_new = |case: &Case| !matches!(case, Case::Map(map) if known.covers(map));
        let source = |nth| Ok(case(options.shard.item(nth))?.filter(is_new));
        let (budget, so_far) = (&self.budget, AtomicU64::new(self.outcome.cases()));
        let progress = |cases| {
            let before = so_far.fetch_add(cases, Ordering::Relaxed);
            listener(Event::Ran(cases, budget.share_spent(before + cases)));
        };
        let mut scan = Scan {
            deadline,
            progress: &progress,
            ..Scan::one_by_one(lab, &source, &|_| true)
        };
        if !known.keeps_state {
            (scan.group, scan.first_batch) = (stage.group, stage.batches.then_some(stage.group));
        }
        scan.run(indices)
    }

    fn follow_hit(&mut self, stage: &Stage, hit: Hit, inquiry: &mut Inquiry) -> Result<()> {
        let (index, judge) = (
            self.job.options.shard.item(hit.indices.start),
            self.job.judge,
        );
        if judge.problem.is_none() && !judge.has_validator() {
            let (seed, trial) = self.seeds.shortest_like(inquiry.lab, index, hit.trial)?;
            return self.follow_up(inquiry, trial, None, Some(seed));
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

    /// `seed` is the one for which the user's generator prints the input of `trial`.
    fn follow_up(
        &mut self,
        inquiry: &mut Inquiry,
        trial: Trial,
        remake: Option<&Remake>,
        seed: Option<u64>,
    ) -> Result<()> {
        let generated = seed.map(|_| trial.input.clone());
        if let Some(mut finding) = inquiry.investigate(trial, remake)? {
            finding.generator_seed = seed.filter(|_| generated.as_ref() == Some(&finding.input));
            // One wild read tends to give several reports, so the first is the last.
            self.outcome.stuck |= finding.verdict == Verdict::Undefined;
            self.job.report(finding, self.outcome);
        }
        self.outcome.stuck |= inquiry.known.is_stuck;
        Ok(interrupt::check()?)
    }
}

/// A validator that refuses every map would make every solution look right.
fn ensure_some_are_valid(job: Job, problem: &MapProblem, generator: &Generator) -> Result<()> {
    let (mut input, mut objection) = (Vec::new(), String::new());
    for map in (0..VALIDATOR_TRIES).flat_map(|index| generator.map(job.options.seed, index)) {
        input = problem.layout.write([&map]);
        let Some(why) = job.judge.validation_error(&input)? else {
            return Ok(());
        };
        objection = why;
    }
    let why = format!(
        "accepts none of {VALIDATOR_TRIES} maps; fix it, or set map flags to suit it. {objection}"
    );
    Err(job.judge.blame("validator", &why, &input))
}

fn outgrows_reference(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<BrokenHelper>()
        .is_some_and(|broken| broken.overwhelmed && broken.role == "reference")
}
