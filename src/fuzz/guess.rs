//! Telling a program's problem from its behaviour.

use std::time::Duration;

use anyhow::Result;

use crate::exec::{End, Limits};
use crate::fire::problem::{MapProblem, builtins};
use crate::fire::recognise;
use crate::judge::Machine;
use crate::parallel;
use crate::program::Program;

/// A program that is given another problem's input often loops or floods.
const PROBE_LIMITS: Limits = Limits {
    time: Duration::from_millis(200),
    memory: 1 << 30,
    output: 1 << 16,
};

/// The built-in problems whose maps `program` answers best, if it answers any. `likely` is tried
/// first, and is taken if it fits.
pub fn problems_solved_by(
    machine: &Machine,
    program: &Program,
    likely: Option<MapProblem>,
) -> Result<Vec<MapProblem>> {
    let limits = program.limits(PROBE_LIMITS);
    let run = |input: &[u8]| {
        let run = program.run(&machine.runner, input, limits)?;
        Ok(matches!(run.end, End::Exited(_) | End::Signaled(_)).then_some(run.stdout))
    };
    if let Some(likely) = likely
        && recognise::fit(&likely, run)?.is_some()
    {
        return Ok(vec![likely]);
    }
    let problems: Vec<MapProblem> = builtins().collect();
    let fits = parallel::map(&problems, machine.jobs, |problem| {
        recognise::fit(problem, run)
    })?;
    let best = fits.iter().flatten().max();
    let fitting = problems.into_iter().zip(&fits);
    let best_fitting = fitting.filter(|(_, fit)| fit.is_some() && fit.as_ref() == best);
    Ok(best_fitting.map(|(problem, _)| problem).collect())
}
