//! Which verdicts a solution may get and must get, by the folder that it lies in.

use std::fmt;
use std::path::Path;

use globset::GlobMatcher;

use crate::verdict::Verdict;

/// A set of the four verdicts that folders know. MLE counts as RE, and OLE as WA.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdicts(u8);

const KNOWN: [Verdict; 4] = [
    Verdict::Accepted,
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::RuntimeError,
];

impl Verdicts {
    pub(super) const AC: Self = Self(1);
    const WA: Self = Self(2);
    const TLE: Self = Self(4);
    const RE: Self = Self(8);
    const FAILURES: Self = Self::WA.or(Self::TLE).or(Self::RE);
    pub(super) const ANY: Self = Self::FAILURES.or(Self::AC);

    pub(super) fn of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let one = |verdict| match verdict {
            Verdict::Accepted => Self::AC,
            Verdict::WrongAnswer | Verdict::OutputLimit => Self::WA,
            Verdict::TimeLimit => Self::TLE,
            _ => Self::RE,
        };
        verdicts.into_iter().map(one).fold(Self(0), Self::or)
    }

    const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, verdict: Verdict) -> bool {
        self.0 & Self::of([verdict]).0 != 0
    }

    /// Its verdict, if it has just one.
    pub fn only(self) -> Option<Verdict> {
        KNOWN
            .into_iter()
            .find(|&verdict| Self::of([verdict]) == self)
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes = KNOWN
            .into_iter()
            .filter(|&verdict| self.has(verdict))
            .map(Verdict::code);
        f.write_str(&codes.collect::<Vec<_>>().join(" or "))
    }
}

/// Whose rules for folders apply.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rulebook {
    /// Outside a package, where a folder only requires.
    Plain,
    Legacy,
    Version2025,
}

pub(super) const PARTIAL: &str = "partially_accepted";

/// Each folder, the verdicts of which it requires one, and those that a package permits beside AC.
pub(super) const FOLDERS: [(&str, Verdicts, Verdicts); 7] = [
    ("accepted", Verdicts::ANY, Verdicts::AC),
    (PARTIAL, Verdicts::FAILURES, Verdicts::ANY),
    ("wrong_answer", Verdicts::WA, Verdicts::WA),
    ("time_limit_exceeded", Verdicts::TLE, Verdicts::TLE),
    ("run_time_error", Verdicts::RE, Verdicts::RE),
    ("rejected", Verdicts::FAILURES, Verdicts::ANY),
    (
        "brute_force",
        Verdicts::TLE.or(Verdicts::RE),
        Verdicts::TLE.or(Verdicts::RE),
    ),
];

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// The cases or groups that it is about, if not all.
    pub scope: Option<GlobMatcher>,
    /// Every case must get one of these.
    pub permitted: Verdicts,
    /// Some case must get one of these.
    pub required: Verdicts,
    /// The checker must say this on some case.
    pub message: Option<String>,
    /// Whether the solution's times on these cases bound a time limit that is derived.
    pub bounds_time: bool,
}

impl Rule {
    pub const OPEN: Self = Self {
        scope: None,
        permitted: Verdicts::ANY,
        required: Verdicts::ANY,
        message: None,
        bounds_time: false,
    };

    pub fn of_folder(name: &str, rulebook: Rulebook) -> Option<Self> {
        let &(_, required, permitted) = FOLDERS.iter().find(|(known, ..)| *known == name)?;
        let permitted = Verdicts::AC.or(match (rulebook, required) {
            _ if permitted == Verdicts::AC => permitted,
            (Rulebook::Plain, _) | (Rulebook::Legacy, Verdicts::RE) => Verdicts::ANY,
            (Rulebook::Legacy, Verdicts::TLE) => Verdicts::TLE.or(Verdicts::WA),
            _ => permitted,
        });
        let bounds_time = match rulebook {
            Rulebook::Version2025 => !permitted.has(Verdict::TimeLimit),
            _ => permitted == Verdicts::AC,
        };
        Some(Self {
            permitted,
            required,
            bounds_time,
            ..Self::OPEN
        })
    }

    pub fn covers(&self, case: &Path) -> bool {
        (self.scope.as_ref())
            .is_none_or(|scope| case.ancestors().any(|group| scope.is_match(group)))
    }

    fn requires_failure(&self) -> bool {
        !self.required.has(Verdict::Accepted)
    }
}

/// How a solution fell short of its folder.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    /// The place of a case whose verdict is not permitted.
    Forbidden(usize),
    Missing {
        required: Verdicts,
        scope: Option<String>,
    },
    Unsaid(String),
}

#[derive(Clone, Debug)]
pub struct Expectation(pub(super) Vec<Rule>);

impl Expectation {
    pub(super) fn accepted() -> Self {
        Self(vec![Rule {
            permitted: Verdicts::AC,
            ..Rule::OPEN
        }])
    }

    /// Whether every case must pass.
    pub fn is_accepted(&self) -> bool {
        (self.0.iter()).any(|rule| rule.scope.is_none() && rule.permitted == Verdicts::AC)
    }

    /// The failures of which it must show one.
    pub fn failure(&self) -> Option<Verdicts> {
        Some(self.0.iter().find(|rule| rule.requires_failure())?.required)
    }

    pub(super) fn bounds_time_on(&self, case: &Path) -> bool {
        self.0
            .iter()
            .any(|rule| rule.bounds_time && rule.covers(case))
    }

    /// Whether a part of the cases cannot tell that it holds.
    pub(super) fn needs_all_cases(&self) -> bool {
        (self.0.iter()).any(|rule| rule.required != Verdicts::ANY || rule.message.is_some())
    }
}

/// What has been seen of one solution. Cases may be recorded in any order.
#[derive(Clone)]
pub(super) struct Progress<'a> {
    rules: &'a [Rule],
    /// For each rule, the first case that gives its verdict, and the first that gives its message.
    met: Vec<[Option<usize>; 2]>,
    forbidden: Option<usize>,
}

impl<'a> Progress<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        let start = |rule: &Rule| {
            [rule.required == Verdicts::ANY, rule.message.is_none()]
                .map(|is_met| is_met.then_some(0))
        };
        Self {
            rules: &expectation.0,
            met: expectation.0.iter().map(start).collect(),
            forbidden: None,
        }
    }

    pub fn record(&mut self, at: usize, case: &Path, verdict: Verdict, message: &[u8]) {
        let lower =
            |first: &mut Option<usize>| *first = Some(first.map_or(at, |first| first.min(at)));
        let rules = self.rules.iter().zip(&mut self.met);
        for (rule, [has_verdict, has_message]) in rules.filter(|(rule, _)| rule.covers(case)) {
            if !rule.permitted.has(verdict) {
                lower(&mut self.forbidden);
            }
            if rule.required.has(verdict) {
                lower(has_verdict);
            }
            if (rule.message.iter())
                .any(|text| memchr::memmem::find(message, text.as_bytes()).is_some())
            {
                lower(has_message);
            }
        }
    }

    pub fn is_first_forbidden(&self, at: usize) -> bool {
        self.forbidden == Some(at)
    }

    /// The case by which all that is required had been seen.
    pub fn met_at(&self) -> Option<usize> {
        (self.met.iter().flatten()).try_fold(0, |last, &at| Some(last.max(at?)))
    }

    /// The case after which no other can change whether the solution passes.
    pub fn settled_at(&self) -> Option<usize> {
        let permits_all = self
            .rules
            .iter()
            .all(|rule| rule.permitted == Verdicts::ANY);
        let met = self.met_at().filter(|_| permits_all);
        met.into_iter().chain(self.forbidden).min()
    }

    /// The case by which it has shown all that is required, or something that is forbidden.
    pub fn decided_at(&self) -> Option<usize> {
        self.met_at().into_iter().chain(self.forbidden).min()
    }

    /// By the first `run` cases.
    pub fn breach(&self, run: usize) -> Option<Breach> {
        let was_seen = |at: Option<usize>| at.is_some_and(|at| at < run.max(1));
        if was_seen(self.forbidden) {
            return self.forbidden.map(Breach::Forbidden);
        }
        (self.rules.iter().zip(&self.met)).find_map(|(rule, met)| match met.map(was_seen) {
            [false, _] => Some(Breach::Missing {
                required: rule.required,
                scope: rule.scope.as_ref().map(|scope| scope.glob().to_string()),
            }),
            [_, false] => rule.message.clone().map(Breach::Unsaid),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Rulebook::*;
    use super::*;
    use crate::verdict::Verdict::*;

    #[test]
    fn each_version_permits_its_own_verdicts() {
        for (folder, verdicts, passes_by) in [
            ("accepted", [Accepted, Accepted], [true, true, true]),
            ("accepted", [Accepted, WrongAnswer], [false, false, false]),
            ("wrong_answer", [Accepted, OutputLimit], [true, true, true]),
            (
                "wrong_answer",
                [WrongAnswer, RuntimeError],
                [true, false, false],
            ),
            ("wrong_answer", [Accepted, Accepted], [false, false, false]),
            (
                "time_limit_exceeded",
                [WrongAnswer, TimeLimit],
                [true, true, false],
            ),
            (
                "time_limit_exceeded",
                [TimeLimit, RuntimeError],
                [true, false, false],
            ),
            (
                "run_time_error",
                [WrongAnswer, MemoryLimit],
                [true, true, false],
            ),
            ("rejected", [Accepted, TimeLimit], [true, true, true]),
            (
                "brute_force",
                [TimeLimit, WrongAnswer],
                [true, false, false],
            ),
        ] {
            let passes = [Plain, Legacy, Version2025].map(|rulebook| {
                let expectation = Expectation(vec![Rule::of_folder(folder, rulebook).unwrap()]);
                let mut progress = Progress::new(&expectation);
                for (at, verdict) in verdicts.into_iter().enumerate().rev() {
                    progress.record(at, Path::new("secret/1"), verdict, b"");
                }
                progress.breach(2).is_none()
            });
            assert_eq!(passes, passes_by, "{folder} {verdicts:?}");
        }
    }
}
