//! The limits, the checker and the comparison that apply to a suite, and where each comes from.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::{Case, Suite};
use crate::compare::{Comparison, Dialect};
use crate::judge::{Convention, Judge, JudgeConfig, Machine};

/// Where a setting comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    Flag,
    File(PathBuf),
    Problem,
    /// The package format's usual value.
    Format,
    Default,
    /// A multiple of the slowest run of a package's own solutions.
    Slowest {
        solution: PathBuf,
        time: Duration,
        factor: f64,
    },
}

#[derive(Clone)]
pub struct Terms {
    /// That of the package's format, if the suite is in one.
    pub version: Option<&'static str>,
    pub time: (Duration, Basis),
    pub memory: (u64, Basis),
    pub output: Option<(u64, Basis)>,
    pub has_allowances: bool,
    pub interactor: Option<Arbiter>,
    pub checker: Option<Arbiter>,
    /// Each distinct comparison, if no program judges the output.
    pub comparisons: Vec<(Comparison, Basis)>,
}

/// A checker or an interactor.
#[derive(Clone)]
pub struct Arbiter {
    /// Safe to show.
    pub name: String,
    /// Unknown if it was never called.
    pub convention: Option<Convention>,
    pub basis: Basis,
}

impl Suite {
    /// `asked`, with what it leaves open filled in from the suite's recipe or package.
    pub fn config(&self, machine: &Machine, mut asked: JudgeConfig) -> Result<JudgeConfig> {
        let own = match (&self.package, &self.own) {
            (Some(package), _) => package.config(machine, &asked.helpers)?,
            (_, Some((own, _))) => own.clone(),
            _ => return Ok(asked),
        };
        asked.problem = asked.problem.or(own.problem);
        asked.helpers.checker = asked.helpers.checker.or(own.helpers.checker);
        asked.helpers.interactor = asked.helpers.interactor.or(own.helpers.interactor);
        asked.time_limit = asked.time_limit.or(own.time_limit);
        asked.memory_limit = asked.memory_limit.or(own.memory_limit);
        asked.checker_time = asked.checker_time.or(own.checker_time);
        asked.output_limit = asked.output_limit.or(own.output_limit);
        asked.exact_limits |= own.exact_limits;
        if asked.convention.is_none() {
            (asked.convention, asked.checker_flags) = (own.convention, own.checker_flags);
        }
        if asked.comparison == Comparison::default() {
            asked.comparison = own.comparison;
        }
        Ok(asked)
    }

    /// `judge`, with the flags that `case` has in its package. The user's own choices stand.
    pub(super) fn judge_for<'a>(&self, case: &Case, judge: &Judge<'a>) -> Result<Judge<'a>> {
        let mut judge = judge.clone();
        if let Some((package, settings)) = self.package.as_ref().zip(case.in_package.as_ref()) {
            if judge.has_stated_convention {
                judge.checker_flags.clone_from(&settings.flags);
            } else if judge.comparison.dialect != Dialect::Own {
                judge.comparison = package.comparison(settings)?;
            }
        }
        Ok(judge)
    }

    /// What `judge` goes by, given that the flags said `asked`.
    pub(super) fn terms(
        &self,
        asked: &JudgeConfig,
        judge: &Judge,
        derived: Option<Basis>,
    ) -> Result<Terms> {
        let own = |has: fn(&JudgeConfig) -> bool| {
            let file = self
                .own
                .as_ref()
                .filter(|(own, _)| has(own))
                .map(|(_, file)| file);
            let file = file.map(|file| Basis::File(file.file_name().unwrap_or_default().into()));
            has(asked).then_some(Basis::Flag).or(file)
        };
        let package = self.package.as_ref();
        let of_package = |nth: usize| {
            Some(
                package?.files_of_limits()[nth]
                    .clone()
                    .map_or(Basis::Format, Basis::File),
            )
        };
        let of_problem = |has: bool| if has { Basis::Problem } else { Basis::Default };
        let problem = judge.problem.as_ref();
        let time = own(|config| config.time_limit.is_some())
            .or(package.and_then(|package| Some(Basis::File(package.time_limit.clone()?.1))))
            .or(derived)
            .unwrap_or(of_problem(
                problem.is_some_and(|problem| problem.time_limit().is_some()),
            ));
        let memory = own(|config| config.memory_limit.is_some())
            .or(of_package(0))
            .unwrap_or(of_problem(
                problem.is_some_and(|problem| problem.memory_limit().is_some()),
            ));
        let arbiter = |(name, convention): (&str, _), basis: Option<Basis>| Arbiter {
            name: package
                .map_or(name.into(), |package| {
                    package.inside(Path::new(name)).to_string_lossy()
                })
                .into_owned(),
            convention,
            basis: basis.unwrap_or(Basis::File("problem.yaml".into())),
        };
        let mut terms = Terms {
            version: package.map(|package| package.version()),
            time: (judge.time_limit, time),
            memory: (judge.memory_limit, memory),
            output: judge.output_limit.zip(of_package(1)),
            has_allowances: !judge.exact_limits,
            interactor: judge
                .interactor()
                .map(|it| arbiter(it, own(|config| config.helpers.interactor.is_some()))),
            checker: judge
                .checker()
                .map(|it| arbiter(it, own(|config| config.helpers.checker.is_some()))),
            comparisons: Vec::new(),
        };
        if terms.checker.is_some() || terms.interactor.is_some() {
            return Ok(terms);
        }
        let chosen = own(|config| config.comparison != Comparison::default());
        for case in self
            .cases
            .iter()
            .take(if package.is_some() { usize::MAX } else { 1 })
        {
            let comparison = self.judge_for(case, judge)?.comparison;
            let of_case = (case.in_package.as_ref())
                .map(|own| own.flags_file.clone().map_or(Basis::Format, Basis::File));
            if terms
                .comparisons
                .iter()
                .all(|(known, _)| *known != comparison)
            {
                let usual = of_problem(comparison != Comparison::default());
                terms
                    .comparisons
                    .push((comparison, chosen.clone().or(of_case).unwrap_or(usual)));
            }
        }
        Ok(terms)
    }
}
