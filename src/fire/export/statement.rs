//! A short statement in LaTeX, put together from a problem's description.

use crate::escape::latex;
use crate::fire::grid::Cell;
use crate::fire::problem::{AnswerKind, Goal, MapProblem, Rules, Ties};
use crate::input::Framing;
use crate::units::Span;

/// The task, the input and the output. Without rules, only the input is known.
pub fn statement_parts(problem: &MapProblem) -> [Option<String>; 3] {
    [
        problem.rules.map(|rules| story(problem, rules)),
        Some(input(problem)),
        problem.rules.map(|rules| output(problem, rules)),
    ]
}

fn story(problem: &MapProblem, rules: Rules) -> String {
    let mut text = "A walker stands on a map of square cells. Each minute the walker moves one cell up, down, left or \
                    right, but never into a wall.\n"
        .to_owned();
    text += match rules.goal {
        Goal::OffMap => {
            "The walker gets out by stepping off the map, which takes a minute as well."
        }
        Goal::Border => "The walker gets out by standing on any cell of the map's border.",
        Goal::Exit => "The walker gets out by reaching an exit.",
    };
    if problem.layout.symbol(Cell::HAZARD).is_none() {
        return text;
    }
    let hazard = latex(&problem.hazard_name);
    let touch = if rules.diagonal {
        "a side or a corner"
    } else {
        "a side"
    };
    let walls = if rules.crosses_walls {
        "Walls do not stop it"
    } else {
        "It never enters a wall"
    };
    text += &format!(
        "\n\nEach minute the {hazard} spreads from every cell that it holds to all that share {touch} with it.\n{walls}.\n"
    );
    if rules.goal == Goal::Exit {
        text += if rules.enters_exit {
            "It can enter an exit.\n"
        } else {
            "It never enters an exit.\n"
        };
    }
    text + &format!(
        "The walker may enter a cell only {}.",
        match rules.ties {
            Ties::Hazard => format!("in an earlier minute than the {hazard} does"),
            Ties::Walker => format!("before the {hazard} does, or in the same minute"),
            Ties::WalkerAtExit => format!(
                "in an earlier minute than the {hazard} does, and an exit also in the same minute"
            ),
        }
    )
}

fn input(problem: &MapProblem) -> String {
    let layout = &problem.layout;
    let mut text = match &layout.framing {
        Framing::One => "The input is one map.".to_owned(),
        Framing::Count => "The first line gives the number of maps, which follow.".to_owned(),
        Framing::Sentinel(words) => format!(
            "The input is a series of maps, and then the line {}.",
            code(&words.join(" "))
        ),
        Framing::EndOfFile => {
            "The input is a series of maps, up to the end of the file.".to_owned()
        }
    };
    if let Some(most) = layout.max_cases.filter(|&most| most > 1) {
        text += &format!(" There are at most {most}.");
    }
    let side = |name, Span { low, high }: Span<usize>| {
        format!("${name}$ (${low} \\le {name} \\le {high}$)")
    };
    let mut sides = [side('R', layout.rows), side('C', layout.cols)];
    sides.rotate_left(layout.cols_first.into());
    text += &format!(
        "\nA map is a line with {}, and then $R$ lines of $C$ characters:\n\n\\begin{{itemize}}\n",
        sides.join(" and ")
    );
    for symbol in layout.symbols() {
        let count = match symbol.count {
            Span {
                low: 0,
                high: usize::MAX,
            } => String::new(),
            Span {
                low,
                high: usize::MAX,
            } => format!(" (at least {low})"),
            Span { low, high } if low == high => format!(" (exactly {low})"),
            Span { low, high } => format!(" ({low} to {high})"),
        };
        text += &format!(
            "\\item {}: {}{count}\n",
            code(&char::from(symbol.byte).to_string()),
            latex(if symbol.cell == Cell::HAZARD {
                &problem.hazard_name
            } else {
                &symbol.name
            })
        );
    }
    text + "\\end{itemize}"
}

fn output(problem: &MapProblem, rules: Rules) -> String {
    let output = &problem.output;
    let route = |kind: &str| {
        let end = if rules.goal == Goal::OffMap {
            " End it on the border, without the step off the map."
        } else {
            ""
        };
        format!(
            "the number of moves in {kind}, and on the next line its moves as the letters \\texttt{{U}}, \\texttt{{D}}, \
             \\texttt{{L}} and \\texttt{{R}}.{end}"
        )
    };
    let answer = match output.kind {
        AnswerKind::Minutes => {
            "the least number of minutes in which the walker can get out.".to_owned()
        }
        AnswerKind::AnyRoute => route("any way out of at most $R \\cdot C$ moves"),
        AnswerKind::ShortestRoute => route("any shortest way out"),
    };
    let success = if output.success.is_empty() {
        String::new()
    } else {
        format!("the line {}, then ", code(&output.success))
    };
    let mut text = format!(
        "For each map, print {success}{answer}\nIf there is no way out, print only {}.",
        code(&output.failure)
    );
    if !output.prefix.is_empty() {
        text += &format!(
            "\nPut {} before the answer to map $k$, counting from 1.",
            code(&output.prefix.replace("{k}", "k"))
        );
    }
    text
}

fn code(text: &str) -> String {
    format!("``\\texttt{{{}}}''", latex(text))
}
