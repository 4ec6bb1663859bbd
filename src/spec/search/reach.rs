//! How large an input the reference can answer, found by running it.
//!
//! Each [`Class`] is measured when the search first meets it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::SpecDomain;
use super::class::{Class, LENGTHS, MAGNITUDES};
use crate::engine::Domain;
use crate::rng::Rng;
use crate::spec::{Case, Request, Values};

/// The time beyond its start that the reference may take for an input, in a stage of very many.
const QUICK: Duration = Duration::from_millis(200);
/// From this length on, a run that is cut short has cost much, so the next is foreseen from the last two.
const LONG: usize = 12;

/// Runs the reference on an input, for at most this CPU time.
pub type Ask<'a> = dyn Fn(&[u8], Duration) -> Result<Reply> + Sync + 'a;

pub struct Reference<'a> {
    pub ask: Box<Ask<'a>>,
    /// The time that it gets for one of the largest inputs.
    pub patience: Duration,
    /// The inputs may break a promise that nothing checks.
    pub has_doubts: bool,
}

pub enum Reply {
    Answer(Vec<u8>, Duration),
    /// It ran out of time or memory.
    Overwhelmed,
    Crashed,
    /// The input is not legal after all.
    Refused,
}

#[derive(Clone, Copy)]
struct Measure {
    class: Class,
    /// The longest run, or for how long one went on without an answer.
    took: Duration,
    is_answered: bool,
    has_crashed: bool,
    /// The bytes of the inputs, which stop growing at the spec's bounds.
    bytes: usize,
}

pub struct Reach<'a> {
    pub reference: Reference<'a>,
    measures: Mutex<Vec<Measure>>,
    answered_samples: OnceLock<Vec<Class>>,
    /// What [`is_quick`](Self::is_quick) has found for each class.
    verdicts: [[AtomicU8; MAGNITUDES.len()]; LENGTHS.len()],
}

const UNKNOWN: u8 = 0;
const QUICK_ENOUGH: u8 = 1;
const TOO_SLOW: u8 = 2;

impl<'a> Reach<'a> {
    pub fn new(reference: Reference<'a>) -> Self {
        Self {
            reference,
            measures: Mutex::default(),
            answered_samples: OnceLock::new(),
            verdicts: Default::default(),
        }
    }

    pub fn is_quick(&self, domain: &SpecDomain, case: &Case) -> Result<bool> {
        let class = Class::of(&domain.spec.model, case);
        let verdict = &self.verdicts[class.length][class.magnitude];
        if verdict.load(Relaxed) == UNKNOWN {
            // Where a file holds many cases, one run answers all of them.
            let time = if domain.case_count().usual() > 8 {
                QUICK / 8
            } else {
                QUICK
            };
            let is_quick = self.answers(domain, class, time)?;
            verdict.fetch_max(if is_quick { QUICK_ENOUGH } else { TOO_SLOW }, Relaxed);
        }
        Ok(verdict.load(Relaxed) == QUICK_ENOUGH)
    }

    /// Whether it answers the likes of `case` at all.
    pub fn can_answer(&self, domain: &SpecDomain, case: &Case) -> Result<bool> {
        self.answers(
            domain,
            Class::of(&domain.spec.model, case),
            self.reference.patience,
        )
    }

    /// Whether it cannot answer the likes of `case` although it answers a sample as large. Then it is
    /// not their size that slows it, but most likely a promise that they break.
    pub fn takes_for_illegal(&self, domain: &SpecDomain, case: &Case) -> Result<bool> {
        if !self.reference.has_doubts {
            return Ok(false);
        }
        let class = |case| Class::of(&domain.spec.model, case);
        let is_answered = |sample: &&Vec<Case>| {
            let reply = (self.reference.ask)(&domain.write(sample), self.reference.patience);
            matches!(reply, Ok(Reply::Answer(..)))
        };
        let answered = self.answered_samples.get_or_init(|| {
            domain
                .samples
                .iter()
                .filter(is_answered)
                .flatten()
                .map(class)
                .collect()
        });
        let own = class(case);
        Ok(answered.iter().any(|&sample| own.is_within(sample))
            && !self.can_answer(domain, case)?)
    }

    pub fn answers_the_largest(&self, domain: &SpecDomain) -> Result<bool> {
        let largest = Class {
            length: LENGTHS.len() - 1,
            magnitude: MAGNITUDES.len() - 1,
        };
        self.answers(domain, largest, self.reference.patience)
    }

    pub fn limits(&self, domain: &SpecDomain) -> Result<Request> {
        let answers = |length, magnitude| {
            self.answers(
                domain,
                Class { length, magnitude },
                self.reference.patience / 2,
            )
        };
        let (mut length, mut magnitude) = (0, MAGNITUDES.len() - 1);
        while magnitude > 0 && !self.answers(domain, Class { length, magnitude }, QUICK)? {
            magnitude -= 1;
        }
        while length + 1 < LENGTHS.len() && answers(length + 1, magnitude)? {
            length += 1;
        }
        Ok(Request {
            max_length: (length + 1 < LENGTHS.len()).then_some(LENGTHS[length]),
            max_value: (magnitude + 1 < MAGNITUDES.len()).then_some(MAGNITUDES[magnitude] as u64),
            ..Request::default()
        })
    }

    /// Whether some input has been passed over as too slow.
    pub fn has_passed_over(&self) -> bool {
        self.verdicts
            .iter()
            .flatten()
            .any(|verdict| verdict.load(Relaxed) == TOO_SLOW)
    }

    /// Takes note that `cases` got no answer in time. False if they are too small to excuse that.
    pub fn note_unanswered(&self, domain: &SpecDomain, cases: &[Case]) -> bool {
        let classes = cases.iter().map(|case| Class::of(&domain.spec.model, case));
        let Some(class) = classes.max_by_key(|class| (class.length, class.magnitude)) else {
            return false;
        };
        if cases.len() == 1 {
            let took = self.reference.patience;
            self.measures.lock().unwrap().push(Measure {
                class,
                took,
                is_answered: false,
                has_crashed: false,
                bytes: 0,
            });
            for row in &self.verdicts[class.length..] {
                row[class.magnitude..]
                    .iter()
                    .for_each(|verdict| verdict.store(TOO_SLOW, Relaxed));
            }
        }
        class != Class::SMALLEST || cases.len() > 1
    }

    /// Whether the reference answers inputs of `class` within `time`, besides the time it takes to start.
    fn answers(&self, domain: &SpecDomain, class: Class, time: Duration) -> Result<bool> {
        let mut measures = self.measures.lock().unwrap();
        if measures.is_empty() {
            measures.push(self.measure(domain, Class::SMALLEST, self.reference.patience, None)?);
        }
        // If it fails on the smallest inputs it is broken, and the search will say how.
        if !measures[0].is_answered {
            return Ok(true);
        }
        let time = time + measures[0].took;
        let known = |measures: &[Measure], class: Class| {
            let rules_out =
                |it: &Measure| it.class.is_within(class) && (it.took >= time || it.has_crashed);
            let shows =
                |it: &Measure| class.is_within(it.class) && it.is_answered && it.took < time;
            (measures.iter().any(rules_out).then_some(false))
                .or(measures.iter().any(shows).then_some(true))
        };
        if let Some(answers) = known(&measures, class) {
            return Ok(answers);
        }
        // Going up step by step costs one run that is cut short, and going straight there may cost many.
        let is_fast = measures.iter().all(|it| it.is_answered);
        for length in if is_fast {
            class.length.min(LONG - 1)
        } else {
            0
        }..=class.length
        {
            let step = Class { length, ..class };
            if known(&measures, step).is_none() {
                let earlier = |back: usize| {
                    measures.iter().rfind(|it| {
                        it.class.length + back == length && it.class.magnitude == class.magnitude
                    })
                };
                let foreseen = earlier(2).zip(earlier(1)).filter(|(_, last)| {
                    length > LONG && last.took > 5 * measures[0].took + QUICK / 2
                });
                let is_hopeless = foreseen.is_some_and(|(before, last)| {
                    let growth = last
                        .took
                        .div_duration_f64(before.took.max(Duration::from_millis(1)));
                    growth > 8.0 && last.took.mul_f64(growth) > 2 * time
                });
                let measure = self.measure(
                    domain,
                    step,
                    if is_hopeless { Duration::ZERO } else { time },
                    earlier(1).copied(),
                )?;
                measures.push(Measure {
                    took: if measure.is_answered {
                        measure.took
                    } else {
                        time
                    },
                    ..measure
                });
            }
            if known(&measures, step) == Some(false) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// With no `time`, nothing is run. Nor is it if the inputs are no larger than those of `shorter`.
    fn measure(
        &self,
        domain: &SpecDomain,
        class: Class,
        time: Duration,
        shorter: Option<Measure>,
    ) -> Result<Measure> {
        let styles = [Values::Uniform, Values::Extreme];
        let styles = &styles[..if class.length < LONG { 2 } else { 1 }];
        let cases = (0..).zip(styles).filter_map(|(index, &values)| {
            domain
                .spec
                .generate(&mut Rng::new(0, index), class.scale(values))
                .ok()
        });
        let inputs: Vec<Vec<u8>> = cases.map(|case| domain.write(&[case])).collect();
        let bytes = inputs.first().map_or(0, Vec::len);
        if let Some(shorter) = shorter.filter(|it| it.is_answered && it.bytes == bytes) {
            return Ok(Measure { class, ..shorter });
        }
        let mut measure = Measure {
            class,
            took: Duration::ZERO,
            is_answered: !time.is_zero(),
            has_crashed: false,
            bytes,
        };
        for input in &inputs {
            match measure
                .is_answered
                .then(|| (self.reference.ask)(input, time))
                .transpose()?
            {
                Some(Reply::Answer(_, took)) => measure.took = measure.took.max(took),
                Some(Reply::Overwhelmed) => measure.is_answered = false,
                // A brute force often has arrays for small inputs only.
                Some(Reply::Crashed) if class.length > 4 || class.magnitude > 2 => {
                    (measure.is_answered, measure.has_crashed) = (false, true)
                }
                Some(Reply::Crashed | Reply::Refused) | None => {}
            }
        }
        Ok(measure)
    }

    /// What was left out for the sake of the reference.
    pub fn remark(&self) -> Option<String> {
        let measures = self.measures.lock().unwrap();
        let failed: Vec<&Measure> = measures.iter().filter(|it| !it.is_answered).collect();
        let is_least = |it: &&&Measure| {
            !failed
                .iter()
                .any(|other| other.class != it.class && other.class.is_within(it.class))
        };
        let is_overruled = |it: &Measure| {
            measures
                .iter()
                .any(|other| other.is_answered && it.class.is_within(other.class))
        };
        let mut limits: Vec<String> = (failed
            .iter()
            .filter(is_least)
            .filter(|it| !is_overruled(it)))
        .map(|it| {
            let before = |steps: usize| steps.checked_sub(1);
            let lists =
                before(it.class.length).map(|step| format!("lists longer than {}", LENGTHS[step]));
            let numbers = before(it.class.magnitude).filter(|_| it.class.length < LONG);
            let numbers = numbers.map(|step| format!("numbers beyond {}", MAGNITUDES[step]));
            lists
                .into_iter()
                .chain(numbers)
                .collect::<Vec<_>>()
                .join(" with ")
        })
        .filter(|limit| !limit.is_empty())
        .collect();
        limits.dedup();
        let how = if failed.iter().any(|it| it.has_crashed) {
            "is too slow or crashes"
        } else {
            "is too slow"
        };
        (!limits.is_empty()).then(|| {
            format!(
                "the reference {how} on {}, so there only crashes and limits count",
                limits.join(", and on ")
            )
        })
    }
}
