//! The validator and the checker that a judge runs in place of firedrill.

use serde_json::{Map, Value, json};

use crate::grid::Cell;
use crate::problem::{AnswerKind, Framing, Goal, Problem, Ties};

pub fn validator(problem: &Problem) -> String {
    let layout = &problem.layout;
    let symbols = layout.symbols().iter().map(|symbol| {
        (
            char::from(symbol.byte).to_string(),
            json!([symbol.count.low, symbol.count.high.min(layout.max_area())]),
        )
    });
    // Without booleans and nulls, JSON is also Python.
    let settings = json!({
        "framing": match layout.framing {
            Framing::One => "one",
            Framing::Count => "count",
            Framing::Sentinel(_) => "sentinel",
            Framing::EndOfFile => "eof",
        },
        "sentinel": layout.closing().trim_end(),
        "most_cases": layout.max_cases.unwrap_or(1_000_000_000),
        "header": if layout.cols_first { ["cols", "rows"] } else { ["rows", "cols"] },
        "rows": [layout.rows.low, layout.rows.high],
        "cols": [layout.cols.low, layout.cols.high],
        "symbols": symbols.collect::<Map<_, _>>(),
    });
    let pairs = settings.as_object().into_iter().flatten();
    let lines: String = pairs
        .map(|(key, value)| format!("    \"{key}\": {value},\n"))
        .collect();
    include_str!("validate.py").replacen("] = {}", &format!("] = {{\n{lines}}}"), 1)
}

/// A problem needs one only if its answer is a route.
pub fn checker(problem: &Problem, for_kattis: bool) -> Option<String> {
    let Problem { layout, output, .. } = problem;
    let rules = problem
        .rules
        .filter(|_| output.kind != AnswerKind::Minutes)?;
    let byte = |cell| Value::from(layout.symbol(cell).map_or(0, |symbol| symbol.byte));
    let fields: [(&str, Value); 17] = [
        ("kattis", for_kattis.into()),
        ("counted", (layout.framing == Framing::Count).into()),
        ("cols_first", layout.cols_first.into()),
        ("wall", byte(Cell::WALL)),
        ("walker", byte(Cell::WALKER)),
        ("hazard", byte(Cell::HAZARD)),
        ("exit", byte(Cell::EXIT)),
        ("goal_is_exit", (rules.goal == Goal::Exit).into()),
        ("diagonal", rules.diagonal.into()),
        ("crosses_walls", rules.crosses_walls.into()),
        ("enters_exit", rules.enters_exit.into()),
        ("wins_ties", (rules.ties == Ties::Walker).into()),
        (
            "wins_tie_at_exit",
            (rules.ties == Ties::WalkerAtExit).into(),
        ),
        (
            "shortest",
            (output.kind == AnswerKind::ShortestRoute).into(),
        ),
        ("prefix", output.prefix.as_str().into()),
        ("success", output.success.as_str().into()),
        ("failure", output.failure.as_str().into()),
    ];
    let lines: String = fields
        .iter()
        .map(|(name, value)| format!("    {value},  // {name}\n"))
        .collect();
    Some(include_str!("checker.cpp").replacen("P = {};", &format!("P = {{\n{lines}}};"), 1))
}
