//! Running one stretch of cases, and following a failure to a legal input that shows it.
//!
//! A batch only screens. It may hold more cases than the problem allows and run under other limits,
//! so one that fails is split. A search does not stop here for its deadline: what was seen to fail ends
//! as a [`Hit`], as a [`Note`], or as a failure that a judge could not meet.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::batch::Batch;
use super::clock::OutOfTime;
use super::dispatch::Dispatch;
use super::domain::{CaseCount, Domain};
use super::failure::{Failure, Trial};
use super::outcome::Note;
use super::stage::Source;
use super::target::{Mode, Request, Trouble};
use super::tester::Tester;
use crate::interrupt;
use crate::verdict::{FAR_BELOW, Verdict};

/// A failed batch is split into this many parts.
const PARTS: u64 = 8;

/// Which inputs to run, and what to look for.
pub struct Screening<'a, D: Domain> {
    pub tester: Tester<'a, D>,
    pub source: &'a Source<'a, D::Case>,
    /// A legal file holds the cases of this many indices.
    pub group: u64,
    pub mode: Mode,
    /// Multiplies the time limit.
    pub time_factor: f64,
    /// Which failures to stop for.
    pub is_wanted: &'a (dyn Fn(&Failure<D::Case>) -> bool + Sync),
    /// Which failures belong to a reported fault.
    pub is_known: &'a (dyn Fn(&Trial) -> bool + Sync),
    /// The inputs are a shrinker's candidates. One on which a helper breaks is counted and passed
    /// over, and it does not matter that several fail together.
    pub is_shrinking: bool,
    /// An input that the domain holds too large for the reference is passed over.
    pub skips_unanswered: bool,
}

pub struct Hit<C> {
    pub indices: Range<u64>,
    /// How many of those were not passed over.
    pub inputs: u64,
    pub failure: Failure<C>,
}

/// What came of the inputs that are in no [`Hit`].
#[derive(Default)]
pub struct Tally {
    /// The inputs that ran to a result.
    pub ran: u64,
    pub inconclusive: u64,
    /// The inputs on which a helper broke.
    pub broken: u64,
    pub notes: Vec<Note>,
    /// The time of the runs that passed.
    cpu: Duration,
}

pub struct Worker<'a, D: Domain> {
    screening: &'a Screening<'a, D>,
    dispatch: &'a Dispatch<'a>,
    buffer: Vec<u8>,
    pub tally: Tally,
}

enum Screened<C> {
    Done,
    Hit(Box<Hit<C>>),
    /// A batch that must be split, with its indices, and its run if that failed.
    Suspect(Vec<u64>, Option<Box<Trial>>),
}

impl<'a, D: Domain> Worker<'a, D> {
    pub fn new(screening: &'a Screening<'a, D>, dispatch: &'a Dispatch<'a>) -> Self {
        Self {
            screening,
            dispatch,
            buffer: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// The bytes of the last input that passed.
    pub fn input_bytes(&self) -> usize {
        self.buffer.len()
    }

    /// The first wanted failure among `indices`.
    pub fn probe(&mut self, indices: Range<u64>) -> Result<Option<Hit<D::Case>>> {
        let (members, trial) = match self.screen(indices.clone())? {
            Screened::Done => return Ok(None),
            Screened::Hit(hit) => return Ok(Some(*hit)),
            Screened::Suspect(members, trial) => (members, trial),
        };
        let (group, length) = (self.screening.group, indices.end - indices.start);
        let wrong = trial.as_ref().and_then(|t| t.wrong_case(members.len()));
        if let Some(index) = wrong.map(|case| members[case]).filter(|_| length > group) {
            let start = (index - index % group).max(indices.start);
            let end = self.dispatch.stretch_end(start, group).min(indices.end);
            if let Some(hit) = self.peek(start..end)? {
                self.tally.ran += members.partition_point(|&index| index < start) as u64;
                return Ok(Some(hit));
            }
        }

        let least = if length > group { group } else { 1 };
        let size = length.div_ceil(PARTS).max(least);
        let (cpu_before, mut seams, mut start) = (self.tally.cpu, Vec::new(), indices.start);
        while start < indices.end {
            // Thousands of candidates may hang, where the failure in hand is of another kind.
            if self.screening.is_shrinking && self.dispatch.deadline.has_passed(self.dispatch.clock)
            {
                return Err(OutOfTime.into());
            }
            let end = self.dispatch.stretch_end(start, size).min(indices.end);
            if let Some(hit) = self.probe(start..end)? {
                return Ok(Some(hit));
            }
            seams.extend((end < indices.end).then_some(end));
            start = end;
        }
        self.dispatch.limit_size((length / 2).max(size));
        let Some(trial) = trial.filter(|_| !self.screening.is_shrinking) else {
            return Ok(None);
        };
        let whole = Whole {
            indices,
            inputs: members.len() as u64,
            trial: *trial,
            parts_cpu: self.tally.cpu - cpu_before,
            seams,
        };
        let hit = self.follow_whole(whole)?;
        // The parts were counted as passed, and the hit's cases must not count twice.
        self.tally.ran -= hit.as_ref().map_or(0, |hit| hit.inputs.min(self.tally.ran));
        Ok(hit)
    }

    /// Looks at a stretch that is also run as part of others, and so is not counted.
    fn peek(&mut self, indices: Range<u64>) -> Result<Option<Hit<D::Case>>> {
        let kept = std::mem::take(&mut self.tally);
        let screened = self.screen(indices);
        self.tally = kept;
        Ok(match screened? {
            Screened::Hit(hit) => Some(*hit),
            _ => None,
        })
    }

    fn screen(&mut self, indices: Range<u64>) -> Result<Screened<D::Case>> {
        interrupt::check()?;
        let Screening {
            tester,
            source,
            group,
            ..
        } = *self.screening;
        let buffer = std::mem::take(&mut self.buffer);
        let batch = Batch::frame(tester.domain, source, indices.clone(), group, buffer)?;
        let inputs = batch.indices.len() as u64;
        // On an illegal input any program may hang. Of a batch, though, most cases are still worth running.
        if inputs == 0 || (inputs == 1 && !tester.target.accepts_input(&batch.input)?) {
            return Ok(Screened::Done);
        }
        let cases = batch
            .cases
            .filter(|cases| inputs == 1 || tester.domain.is_legal(cases));
        let ran = tester.target.run(Request {
            input: batch.input,
            answer: tester.answer(batch.answer),
            mode: self.screening.mode,
            time_limit: self.time_limit(inputs, batch.size, cases.is_some()),
            is_oversized: cases.is_none(),
        });
        let trial = match ran {
            Ok(trial) => trial,
            Err(error) => return self.after_error(error, batch.indices, cases.is_some()),
        };
        let is_known = trial.fails() && (self.screening.is_known)(&trial);
        if is_known && inputs > 1 && trial.verdict != Verdict::WrongAnswer {
            // A crash hides the cases after it.
            return Ok(Screened::Suspect(batch.indices, None));
        } else if is_known || trial.passes() {
            self.tally.ran += inputs;
            self.tally.cpu += trial.cpu;
            self.buffer = trial.input;
            return Ok(Screened::Done);
        }
        // Many cases get less than the real time limit, so their timeout is no failure yet.
        let is_real = trial.fails() && (inputs == 1 || trial.verdict != Verdict::TimeLimit);
        let trial = match cases.filter(|_| is_real) {
            Some(cases) => {
                let failure = Failure { cases, trial };
                let is_legal = inputs == 1 || tester.target.accepts_input(&failure.trial.input)?;
                if is_legal && (self.screening.is_wanted)(&failure) {
                    let first = batch.indices[0];
                    return Ok(Screened::Hit(Box::new(Hit {
                        indices: if inputs == 1 {
                            first..first + 1
                        } else {
                            indices
                        },
                        inputs,
                        failure,
                    })));
                }
                self.tally.ran += u64::from(inputs == 1);
                None
            }
            None => {
                self.tally.inconclusive += u64::from(inputs == 1);
                Some(Box::new(trial)).filter(|trial| trial.fails())
            }
        };
        Ok(match inputs {
            1 => Screened::Done,
            _ => Screened::Suspect(batch.indices, trial),
        })
    }

    fn time_limit(&self, inputs: u64, size: usize, is_legal: bool) -> Duration {
        let Screening {
            tester,
            time_factor,
            ..
        } = *self.screening;
        let real = tester.target.time_limit();
        let own = real.mul_f64(time_factor);
        let load = size as f64 / tester.domain.largest_size() as f64;
        match (inputs, is_legal) {
            (1, _) => own,
            // Several large cases are run together for what one leaves to the next.
            (_, true) if load > 1.0 => own.mul_f64(2.0 * load),
            // A hang is cut short, since the batch is then split anyway.
            (_, true) => own.mul_f64((0.25 + 2.0 * load).min(1.0)),
            // With more than the real limit, one slow case could pass among quick ones.
            (_, false) => (own / 8 + 3 * self.dispatch.pace()).min(real),
        }
    }

    fn after_error(
        &mut self,
        error: anyhow::Error,
        indices: Vec<u64>,
        is_legal: bool,
    ) -> Result<Screened<D::Case>> {
        match self.screening.tester.target.trouble(&error)? {
            Trouble::Fatal => Err(error),
            Trouble::HelperBroke if is_legal && indices.len() > 1 => Err(error),
            _ if indices.len() > 1 => Ok(Screened::Suspect(indices, None)),
            Trouble::IllegalInput => Ok(Screened::Done),
            _ if self.screening.is_shrinking => {
                self.tally.broken += 1;
                Ok(Screened::Done)
            }
            Trouble::TooLargeForReference if self.screening.skips_unanswered => {
                let Screening { tester, source, .. } = self.screening;
                let is_expected = tester
                    .domain
                    .outgrows_reference(&source(indices[0])?.into_cases());
                is_expected.then_some(Screened::Done).ok_or(error)
            }
            _ => Err(error),
        }
    }

    /// A batch has failed, and none of its parts does.
    fn follow_whole(&mut self, whole: Whole) -> Result<Option<Hit<D::Case>>> {
        let Screening { tester, source, .. } = *self.screening;
        if !tester.target.accepts_input(&whole.trial.input)? {
            return Ok(None);
        }
        let mut cases = Vec::new();
        if whole.inputs <= tester.domain.case_count().most() as u64 {
            for index in whole.indices.clone() {
                cases.extend(source(index)?.into_cases());
            }
        }
        if cases.is_empty() || !tester.domain.is_legal(&cases) {
            return self.follow_oversized(&whole);
        }
        let trial = match whole.trial.verdict {
            Verdict::TimeLimit => self.follow_timeout(&whole, tester.domain.is_timed(&cases))?,
            _ => Some(whole.trial),
        };
        let failure = trial.map(|trial| Failure { cases, trial });
        Ok(failure.filter(self.screening.is_wanted).map(|failure| Hit {
            indices: whole.indices,
            inputs: whole.inputs,
            failure,
        }))
    }

    /// Tells a hang from time that merely adds up, by giving the cases twice the time of their parts.
    fn follow_timeout(&mut self, whole: &Whole, is_timed: bool) -> Result<Option<Trial>> {
        let tester = self.screening.tester;
        let real = tester.target.time_limit();
        let limit = if is_timed {
            real
        } else {
            real + 2 * whole.parts_cpu
        };
        let again = tester.rerun_for(&whole.trial, Mode::Alone, limit)?;
        if again.fails() {
            return Ok(Some(again));
        } else if again.cpu > real {
            self.tally.notes.push(Note::TimeAddsUp {
                cases: whole.inputs,
                took: again.cpu,
                limit: real,
            });
        } else if again.cpu * FAR_BELOW < whole.trial.time_limit {
            let again = tester.fail_again(&whole.trial, limit)?;
            self.note_if_lost(&whole.trial, again.is_some());
            return Ok(again);
        }
        Ok(None)
    }

    /// The batch is no legal file, so a failure counts only if one shows it too.
    fn follow_oversized(&mut self, whole: &Whole) -> Result<Option<Hit<D::Case>>> {
        let Screening { tester, group, .. } = *self.screening;
        let Whole { indices, trial, .. } = whole;
        let is_expected = match trial.verdict {
            Verdict::TimeLimit => whole.parts_cpu * FAR_BELOW >= trial.time_limit,
            Verdict::MemoryLimit => tester.domain.case_count() != CaseCount::Unstated,
            verdict => verdict == Verdict::OutputLimit,
        };
        if is_expected {
            return Ok(None);
        }
        // A case may trip over the one before it, and the split may have parted the two.
        for &seam in &whole.seams {
            let start = seam.saturating_sub(group / 2).max(indices.start);
            if let Some(hit) = self.peek(start..(start + group).min(indices.end))? {
                return Ok(Some(hit));
            }
        }
        let limit = trial.time_limit.max(tester.target.time_limit());
        if trial.verdict != Verdict::MemoryLimit
            && !tester.rerun_for(trial, Mode::Alone, limit)?.fails()
        {
            self.note_if_lost(trial, false);
        } else if tester.domain.case_count() == CaseCount::Unstated {
            self.tally.notes.push(Note::FailsOnManyCases {
                verdict: trial.verdict,
                cases: whole.inputs,
            });
        }
        Ok(None)
    }

    fn note_if_lost(&mut self, trial: &Trial, was_found_again: bool) {
        if trial.is_cold && !was_found_again {
            self.tally.notes.push(Note::Unsteady(trial.verdict));
        }
    }
}

/// A batch that failed although its parts pass.
struct Whole {
    indices: Range<u64>,
    inputs: u64,
    trial: Trial,
    parts_cpu: Duration,
    /// The indices at which it was split.
    seams: Vec<u64>,
}
