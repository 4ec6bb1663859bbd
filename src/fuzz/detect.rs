//! Telling a solution's problem from the sample that it answers.

use anyhow::Result;

use super::observe::HANG;
use crate::exec::Limits;
use crate::fire::problem::{MapProblem, builtins};
use crate::judge::{Judge, JudgeConfig, Machine};
use crate::parallel;
use crate::program::Program;
use crate::verdict::Verdict;

/// The built-in problems whose first sample `program` answers. If there are none, those whose
/// answers, being several, it prints among other lines, as a program with a debug print does.
pub fn problem_answered_by(machine: &Machine, program: &Program) -> Result<Vec<MapProblem>> {
    let problems: Vec<MapProblem> = builtins().collect();
    let marks = parallel::map(&problems, machine.jobs, |problem| {
        let config = JudgeConfig {
            problem: Some(problem.clone()),
            ..JudgeConfig::default()
        };
        let (judge, input) = (
            Judge::new(machine, config, ".".as_ref())?,
            &problem.samples[0],
        );
        let expected = judge.answer(input)?.unwrap_or_default();
        // A program that is given another problem's sample often loops or floods.
        let real = judge.limits(program, Some(&expected));
        let patience = if program.starts_slowly() {
            3.0 * HANG
        } else {
            HANG / 2.0
        };
        let limits = Limits {
            time: real.time.mul_f64(patience),
            output: 1 << 16,
            ..real
        };
        let run = program.run(&machine.runner, input, limits)?;
        let judgement = judge.assess(program, input, Some(&expected), run, limits)?;
        let mut printed = lines(&judgement.run.stdout);
        let among_others = judgement.verdict == Verdict::WrongAnswer
            && lines(&expected).count() > 1
            && lines(&expected).all(|line| printed.any(|other| other == line));
        Ok(if judgement.verdict == Verdict::Accepted {
            2
        } else {
            u8::from(among_others)
        })
    })?;
    let best = marks.iter().copied().max().filter(|&mark| mark > 0);
    Ok(problems
        .into_iter()
        .zip(marks)
        .filter(|(_, mark)| Some(*mark) == best)
        .map(|(problem, _)| problem)
        .collect())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii)
}
