//! The validators and the checker that a judge runs in place of firedrill. They are in C++, which
//! every judge can build.

use crate::cpp::{literal, with_settings};
use crate::fire::grid::Cell;
use crate::fire::problem::{AnswerKind, Goal, MapProblem, Ties};
use crate::input::Framing;
use crate::units::Span;

pub fn validator(problem: &MapProblem) -> String {
    let layout = &problem.layout;
    let range =
        |span: Span<usize>| format!("{{{}, {}}}", span.low, span.high.min(i32::MAX as usize));
    let symbols = layout.symbols().iter().map(|symbol| {
        format!(
            "{{'{}', {}}}",
            symbol.byte.escape_ascii(),
            range(symbol.count)
        )
    });
    let fields = [
        ("counted", (layout.framing == Framing::Count).to_string()),
        ("cols_first", layout.cols_first.to_string()),
        ("sentinel", literal(layout.framing.closing().trim_end())),
        (
            "maps",
            range(Span::new(1, layout.max_cases.unwrap_or(usize::MAX))),
        ),
        ("rows", range(layout.rows)),
        ("cols", range(layout.cols)),
        (
            "symbols",
            format!("{{{}}}", symbols.collect::<Vec<_>>().join(", ")),
        ),
    ];
    with_settings(include_str!("validate.cpp"), &fields)
}

/// Where the answer is a route, the checker does this job.
pub fn answer_validator(problem: &MapProblem) -> Option<String> {
    let output = &problem.output;
    let sentinel = problem.layout.framing.closing().trim_end().to_owned();
    let fields = [
        ("sentinel", &sentinel),
        ("prefix", &output.prefix),
        ("success", &output.success),
        ("failure", &output.failure),
    ];
    let is_minutes = problem.rules.is_some() && output.kind == AnswerKind::Minutes;
    is_minutes.then(|| {
        with_settings(
            include_str!("validate_answer.cpp"),
            &fields.map(|(name, text)| (name, literal(text))),
        )
    })
}

/// A problem needs one only if its answer is a route.
pub fn checker(problem: &MapProblem, for_kattis: bool) -> Option<String> {
    let MapProblem { layout, output, .. } = problem;
    let rules = problem
        .rules
        .filter(|_| output.kind != AnswerKind::Minutes)?;
    let symbol = |cell| {
        layout.symbol(cell).map_or("0".to_owned(), |symbol| {
            format!("'{}'", symbol.byte.escape_ascii())
        })
    };
    let fields = [
        ("kattis", for_kattis.to_string()),
        ("counted", (layout.framing == Framing::Count).to_string()),
        ("cols_first", layout.cols_first.to_string()),
        ("wall", symbol(Cell::WALL)),
        ("walker", symbol(Cell::WALKER)),
        ("hazard", symbol(Cell::HAZARD)),
        ("exit", symbol(Cell::EXIT)),
        ("goal_is_exit", (rules.goal == Goal::Exit).to_string()),
        ("diagonal", rules.diagonal.to_string()),
        ("crosses_walls", rules.crosses_walls.to_string()),
        ("enters_exit", rules.enters_exit.to_string()),
        ("wins_ties", (rules.ties == Ties::Walker).to_string()),
        (
            "wins_tie_at_exit",
            (rules.ties == Ties::WalkerAtExit).to_string(),
        ),
        (
            "shortest",
            (output.kind == AnswerKind::ShortestRoute).to_string(),
        ),
        ("prefix", literal(&output.prefix)),
        ("success", literal(&output.success)),
        ("failure", literal(&output.failure)),
    ];
    Some(with_settings(include_str!("checker.cpp"), &fields))
}
