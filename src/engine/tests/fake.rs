//! A problem whose cases are numbers to be echoed, a program that misbehaves on demand, and a clock
//! that only its runs move.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use crate::engine::*;
use crate::program::Crash;
use crate::verdict::Verdict;

pub const LIMIT: Duration = Duration::from_secs(1);
const START: Duration = Duration::from_millis(1);

/// What the program does on one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Right,
    Wrong,
    Throw(&'static str),
    Hang,
    /// It is right after this many milliseconds.
    Take(u64),
    /// It is right, and keeps this percentage of the memory limit.
    Leak(u64),
}

/// One case as the program meets it.
pub struct Met<'a> {
    pub value: u64,
    pub earlier: &'a [u64],
    /// The runs before this one.
    pub run: usize,
    pub is_cold: bool,
}

pub struct Numbers {
    pub count: CaseCount,
}

impl Domain for Numbers {
    type Case = u64;

    /// Each stage has its own million of numbers.
    fn stages(&self, _seed: u64, round: u64) -> Result<Vec<Stage<'_, u64>>> {
        let stage = |name, first: u64, len, time_percent| Stage {
            share: Share {
                time_percent,
                cases_percent: 20,
                floor: 500,
            },
            ..Stage::new(name, len, move |index| Ok(Input::Case(first + index)))
        };
        let group = self.count.usual() as u64;
        let mut stages = vec![
            stage("low", 0, 3000, 30).batched(group),
            stage("middle", 1_000_000, ENDLESS, 50).batched(group),
            stage("sanitizers", 9_000_000_000, 50, 20),
        ];
        stages[2].is_sanitized = true;
        stages.retain(|_| round == 0);
        Ok(stages)
    }

    fn case_count(&self) -> CaseCount {
        self.count
    }

    fn is_legal(&self, cases: &[u64]) -> bool {
        self.count == CaseCount::Unstated || cases.len() <= self.count.most()
    }

    fn is_timed(&self, cases: &[u64]) -> bool {
        self.count != CaseCount::Unstated || cases.len() == 1
    }

    fn size(&self, _: &u64) -> usize {
        1
    }

    fn largest_size(&self) -> usize {
        1_000_000
    }

    fn read(&self, input: &[u8]) -> Result<Vec<u64>> {
        Ok(numbers(input))
    }

    fn write_case(&self, value: &u64, text: &mut Vec<u8>) {
        text.extend(format!("{value}\n").bytes());
    }

    fn frame(&self, _: usize, _: &mut Vec<u8>) {}

    fn write_answer(&self, _: usize, value: &u64, text: &mut Vec<u8>) -> bool {
        self.write_case(value, text);
        true
    }

    /// It only halves, which leaves the rest to the proof.
    fn shrink(&self, mut cases: Vec<u64>, oracle: &mut impl Oracle<Vec<u64>>) -> Result<Vec<u64>> {
        while let [value @ (1..)] = cases[..]
            && let Some(half) = oracle.first_failing([vec![value / 2]].into_iter())?
        {
            cases = half;
        }
        Ok(cases)
    }

    fn smaller_inputs(&self, cases: &[u64], most: u64) -> Option<SmallerInputs<'_, u64>> {
        let &[value] = cases else { return None };
        Some(SmallerInputs {
            len: value.min(most).min(5000),
            is_complete: value <= most.min(5000),
            has_no_gaps: true,
            input: Box::new(Input::Case),
        })
    }
}

impl Diagnoser<Numbers> for () {}

pub fn numbers(text: &[u8]) -> Vec<u64> {
    let lines = std::str::from_utf8(text).unwrap().lines();
    lines.map(|line| line.parse().unwrap()).collect()
}

/// One run, as the program saw it.
pub struct Logged {
    pub cases: Vec<u64>,
    pub verdict: Verdict,
    pub thrown: Option<&'static str>,
}

pub struct Fake<'a> {
    pub act: &'a (dyn Fn(Met) -> Act + Sync),
    /// How many times slower than its CPU time the clock runs.
    pub load: u32,
    /// Runs that need not be cold are not.
    pub is_warm: bool,
    /// In place of each stage's own.
    pub group: Option<u64>,
    pub sanitized: Option<Result<&'a Fake<'a>, &'a str>>,
    pub log: Mutex<Vec<Logged>>,
    cpu: &'a Mutex<Duration>,
}

impl<'a> Fake<'a> {
    pub fn new(cpu: &'a Mutex<Duration>, act: &'a (dyn Fn(Met) -> Act + Sync)) -> Self {
        Self {
            act,
            load: 1,
            is_warm: false,
            group: None,
            sanitized: None,
            log: Mutex::default(),
            cpu,
        }
    }

    pub fn search(&self, count: CaseCount, jobs: usize, options: SearchOptions) -> Outcome {
        let (domain, mut outcome, mut diagnoser) = (Numbers { count }, Outcome::default(), ());
        let tester = Tester {
            domain: &domain,
            target: self,
            clock: self,
            jobs,
            checks_output: true,
        };
        let mut search = Search::new(tester, &mut diagnoser, options, self, &mut outcome);
        search
            .run(&|round| {
                let mut stages = domain.stages(0, round)?;
                stages
                    .iter_mut()
                    .for_each(|stage| stage.group = self.group.unwrap_or(stage.group));
                Ok(stages)
            })
            .unwrap();
        outcome
    }

    /// Every case of every run, in order of size.
    pub fn cases_run(&self) -> Vec<u64> {
        let log = self.log.lock().unwrap();
        let mut cases = Vec::from_iter(log.iter().flat_map(|run| run.cases.clone()));
        cases.sort_unstable();
        cases
    }
}

impl Target for Fake<'_> {
    fn run(&self, request: Request) -> Result<Trial> {
        let (cases, run) = (numbers(&request.input), self.log.lock().unwrap().len());
        let is_cold = !self.is_warm || request.mode >= Mode::Cold;
        let (mut verdict, mut thrown, mut wrong_line) = (Verdict::Accepted, None, None);
        let (mut cpu, mut memory) = (START, 0);
        for (at, &value) in cases.iter().enumerate() {
            cpu += Duration::from_micros(200);
            match (self.act)(Met {
                value,
                earlier: &cases[..at],
                run,
                is_cold,
            }) {
                Act::Right => {}
                Act::Wrong => {
                    (verdict, wrong_line) = (Verdict::WrongAnswer, wrong_line.or(Some(at + 1)))
                }
                Act::Throw(kind) => thrown = Some(kind),
                Act::Hang => cpu = request.time_limit * 2,
                Act::Take(millis) => cpu += Duration::from_millis(millis),
                Act::Leak(percent) => memory += percent,
            }
            verdict = match thrown {
                Some(_) => Verdict::RuntimeError,
                None if cpu > request.time_limit => Verdict::TimeLimit,
                None if memory > 100 && !request.is_oversized => Verdict::MemoryLimit,
                None => continue,
            };
            wrong_line = None;
            break;
        }
        cpu = cpu.min(request.time_limit);
        *self.cpu.lock().unwrap() += cpu;
        self.log.lock().unwrap().push(Logged {
            cases,
            verdict,
            thrown,
        });
        Ok(Trial {
            dialogue: None,
            expected: Some(request.input.clone()),
            output: b"some\noutput\nthat\nis\nalways\nthe\nsame\n".to_vec(),
            stderr: Vec::new(),
            detail: String::new(),
            crash: thrown.map(|kind| Crash {
                kind: kind.to_owned(),
                message: kind.to_owned(),
                place: None,
                undefined: false,
            }),
            overflowed_stack: false,
            time_limit: request.time_limit,
            memory_share: memory as f64 / 100.0,
            is_checked: true,
            is_inconclusive: false,
            input: request.input,
            verdict,
            wrong_line,
            cpu,
            is_cold,
        })
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(Some(input.to_vec()))
    }

    fn accepts_input(&self, _: &[u8]) -> Result<bool> {
        Ok(true)
    }

    fn trouble(&self, _: &anyhow::Error) -> Result<Trouble> {
        Ok(Trouble::Fatal)
    }

    fn check_answers_agree(&self, _: &Trial, _: &Trial) -> Result<()> {
        Ok(())
    }

    fn time_limit(&self) -> Duration {
        LIMIT
    }

    fn startup(&self) -> Startup {
        Startup::Quick
    }

    fn most_fresh_runs(&self) -> u64 {
        600
    }

    fn has_sanitizer(&self) -> bool {
        self.sanitized.is_some()
    }

    fn sanitized(&self) -> Result<Sanitized<'_>> {
        Ok(match self.sanitized {
            None => Sanitized::NotOffered,
            Some(Err(why)) => Sanitized::Unavailable(why),
            Some(Ok(target)) => Sanitized::Ready(target),
        })
    }
}

impl Clock for Fake<'_> {
    fn now(&self) -> Duration {
        self.cpu() * self.load
    }

    fn cpu(&self) -> Duration {
        *self.cpu.lock().unwrap()
    }
}

impl Observer for Fake<'_> {
    fn event(&self, _: Event) {}

    fn keep(&self, _: &mut Finding) -> Result<()> {
        Ok(())
    }
}
