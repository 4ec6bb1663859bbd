//! How large an input the reference can answer, found by running it.
//!
//! A brute force may be slow in the length of a list or in the size of a number, so inputs fall into
//! classes by both. A class is measured when the search first meets it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::SpecDomain;
use crate::engine::Domain;
use crate::rng::Rng;
use crate::spec::case::{Case, Place};
use crate::spec::expr::Int;
use crate::spec::model::{Kind, Model};
use crate::spec::{Request, Scale, Values};

pub const LENGTHS: [usize; 17] = [
    2,
    4,
    6,
    8,
    10,
    15,
    20,
    30,
    50,
    100,
    200,
    400,
    1500,
    6000,
    25_000,
    100_000,
    Scale::LARGEST.length,
];
const MAGNITUDES: [Int; 7] = [
    5,
    20,
    200,
    3000,
    100_000,
    3_000_000,
    Scale::LARGEST.magnitude,
];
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
}

pub enum Reply {
    Answer(Vec<u8>, Duration),
    /// It ran out of time or memory.
    Overwhelmed,
    Crashed,
    /// The input is not legal after all.
    Refused,
}

/// Indices into [`LENGTHS`] and [`MAGNITUDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Class {
    length: usize,
    magnitude: usize,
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
    /// What [`is_quick`](Self::is_quick) has found for each class.
    verdicts: [[AtomicU8; MAGNITUDES.len()]; LENGTHS.len()],
}

const UNKNOWN: u8 = 0;
const QUICK_ENOUGH: u8 = 1;
const TOO_SLOW: u8 = 2;

impl Class {
    const SMALLEST: Self = Self {
        length: 0,
        magnitude: 0,
    };

    fn of(model: &Model, case: &Case) -> Self {
        let (mut longest, mut cells, mut farthest) = (0, 0, 0);
        for table in (1..model.tables.len()).filter(|&table| model.is_list(table)) {
            let owners = 0..case.row_count(model.parent(table));
            longest = owners
                .map(|owner| case.owned(table, owner).len())
                .fold(longest, usize::max);
            cells = cells.max(case.row_count(table));
        }
        for (_, graph) in model
            .graphs()
            .filter(|(_, graph)| model.is_fixed(&graph.vertices))
        {
            let vertices = graph.vertices.value(model, case, Place::ROOT).unwrap_or(0);
            longest = longest.max(vertices.try_into().unwrap_or(usize::MAX));
        }
        for var in model.inputs() {
            if let Kind::Number { decimals } = model.vars[var].kind {
                let simplest = model.simplest(var);
                let far = case.columns[var]
                    .iter()
                    .map(|value| (value - simplest).abs())
                    .max();
                farthest = farthest.max(far.unwrap_or(0) / Int::pow(10, decimals));
            }
        }
        let length = LENGTHS
            .partition_point(|&length| length < longest || Scale::up_to(length).cells < cells);
        let length = length.min(LENGTHS.len() - 1);
        let is_within =
            |&magnitude: &Int| magnitude.max(LENGTHS[length].min(longest) as Int) >= farthest;
        Self {
            length,
            magnitude: MAGNITUDES
                .iter()
                .position(is_within)
                .unwrap_or(MAGNITUDES.len() - 1),
        }
    }

    fn is_within(self, other: Self) -> bool {
        self.length <= other.length && self.magnitude <= other.magnitude
    }

    fn scale(self, values: Values) -> Scale {
        let length = LENGTHS[self.length];
        let magnitude = MAGNITUDES[self.magnitude].max(length as Int);
        Scale {
            is_full: true,
            magnitude,
            values,
            ..Scale::up_to(length)
        }
    }
}

impl<'a> Reach<'a> {
    pub fn new(reference: Reference<'a>) -> Self {
        Self {
            reference,
            measures: Mutex::default(),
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
