//! Telling which built-in problem a program solves, from its answers to a few easy maps.
//!
//! The maps all have one size and different answers, so a program that does not read them cannot
//! follow. They have no walls and no close race, so a faulty solution still does.

use std::collections::HashSet;

use anyhow::Result;

use super::grid::{Cell, Grid};
use super::problem::MapProblem;

const SIDE: usize = 15;
const PROBES: usize = 6;
/// A program is recognised by this many different answers that fit.
const ENOUGH: usize = 3;

/// How well a program's answers fit `problem`, or `None` if they don't. `run` gives its output for an
/// input, or `None` if it hangs or floods there.
pub fn fit(
    problem: &MapProblem,
    run: impl Fn(&[u8]) -> Result<Option<Vec<u8>>>,
) -> Result<Option<usize>> {
    let (mut fitting, mut score, mut misses) = (HashSet::new(), 0, 0);
    for number in 1..=PROBES {
        let map = probe(problem, number);
        let input = problem.layout.write([&map]);
        let mut expected = Vec::new();
        problem.solve(&input[..], &mut expected)?;
        let output = run(&input)?;
        match output
            .as_ref()
            .map(|output| closeness(problem, &map, &expected, output))
        {
            None => misses += 2,
            Some(0) => misses += 1,
            Some(closeness) => {
                score += closeness;
                fitting.extend(output);
            }
        }
        if misses > PROBES - ENOUGH {
            return Ok(None);
        }
    }
    Ok((fitting.len() >= ENOUGH).then_some(score))
}

/// The walker is `number` steps from one side, and each number takes another side.
fn probe(problem: &MapProblem, number: usize) -> Grid {
    let mut map = Grid::filled(SIDE, SIDE, Cell::FLOOR);
    let pieces = [
        (Cell::WALKER, number, SIDE / 2),
        (Cell::EXIT, number, number),
        (Cell::HAZARD, SIDE - 2, SIDE - 2),
    ];
    for (cell, row, col) in pieces {
        if problem.layout.symbol(cell).is_some() {
            map.put(row, col, cell);
        }
    }
    if number % 2 == 1 {
        map.turn_round();
    }
    if number % 4 < 2 {
        map.transposed()
    } else {
        map
    }
}

/// 2 for a right output, and 1 for one that is off by one or has a debug print in it.
fn closeness(problem: &MapProblem, map: &Grid, expected: &[u8], output: &[u8]) -> usize {
    let replies =
        [expected, output].map(|text| problem.output.read(text, 1).ok().map(|replies| replies[0]));
    if let [Some(right), Some(reply)] = replies {
        let off_by = right
            .minutes
            .zip(reply.minutes)
            .map(|(right, got)| right.abs_diff(got));
        return match problem.fault_in(map, right, reply) {
            None => 2,
            Some(_) => usize::from(off_by <= Some(1) && off_by.is_some()),
        };
    }
    let mut printed = lines(output);
    usize::from(lines(expected).all(|line| printed.any(|other| other == line)))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fire::problem::builtins;

    #[test]
    fn each_solver_fits_its_own_problem_and_no_other() {
        for solver in builtins() {
            let run = |input: &[u8]| {
                let mut output = Vec::new();
                solver.solve(input, &mut output).ok();
                Ok(Some(output))
            };
            let fitting = builtins().filter(|problem| fit(problem, run).unwrap().is_some());
            assert_eq!(
                Vec::from_iter(fitting.map(|problem| problem.id)),
                [&solver.id[..]]
            );
        }
    }

    #[test]
    fn a_program_that_ignores_the_map_fits_nothing() {
        for output in ["3\n", "IMPOSSIBLE\n", "NO\n", "1\n2\n3\n4\n5\n6\n7\n", ""] {
            for problem in builtins() {
                assert_eq!(fit(&problem, |_| Ok(Some(output.into()))).unwrap(), None);
            }
        }
    }
}
