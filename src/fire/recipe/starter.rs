//! The cases of a first recipe.

use toml::Value;

use super::groups::{Extra, FILLER, Group, LARGEST, PACKED, SINGLE, Side};
use crate::fire::generate::{Generator, Request};
use crate::fire::grid::Cell;
use crate::fire::problem::MapProblem;
use crate::units::{Share, Span};

/// A suite with fewer cases is filled up with varied maps.
const ENOUGH_CASES: usize = 32;
/// A file holds one full-size map's worth of cells, or this many if that is more.
const FEW_CELLS: usize = 40_000;

pub fn starter_cases(problem: &MapProblem) -> String {
    let mut text = String::new();
    for (nth, sample) in (1..).zip(&problem.samples) {
        let input = Value::from(String::from_utf8_lossy(sample).into_owned());
        text += &format!("\n[[case]]\nname = \"sample-{nth}\"\ninput = {input}\n");
    }
    let mut count = problem.samples.len();
    let small = if problem.layout.legal_cases() > 1 {
        PACKED
    } else {
        SINGLE
    };
    let mut add = |group: &Group| {
        if let Some(entry) = entry(problem, group) {
            text += &entry;
            count += group.count;
        }
        count
    };
    let so_far = small.iter().chain(LARGEST).map(&mut add).max().unwrap_or(0);
    if so_far < ENOUGH_CASES {
        add(&Group {
            count: ENOUGH_CASES - so_far,
            ..FILLER
        });
    }
    text
}

/// The text of `group`, unless `problem` allows none of its maps.
fn entry(problem: &MapProblem, group: &Group) -> Option<String> {
    let layout = &problem.layout;
    let [rows, cols] = [0, 1].map(|side| span(group.sides[side], [layout.rows, layout.cols][side]));
    let mut request = Request {
        rows,
        cols,
        ..Request::default()
    };
    match group.extra {
        Extra::AllAlight => {
            let free = layout.max_area() - layout.required().count();
            request.fire = Some(Span::exactly(Share::from_parts(
                free * Share::PARTS / layout.max_area(),
            )));
        }
        Extra::Exits => {
            request.exits = Some(Span::new(
                2,
                layout.symbol(Cell::EXIT)?.count.high.clamp(2, 4),
            ))
        }
        Extra::FewWalls => {
            request.walls = layout
                .symbol(Cell::WALL)
                .map(|_| Span::new(Share::percent(0), Share::percent(8)))
        }
        Extra::None | Extra::Line(_) => {}
    }
    let can_draw = |name: &&str| {
        Generator::new(
            problem,
            &Request {
                scenario: Some((*name).to_owned()),
                ..request.clone()
            },
        )
        .is_ok()
    };
    let scenarios: Vec<&str> = group
        .scenarios
        .iter()
        .map(|scenario| scenario.name)
        .filter(can_draw)
        .collect();
    let scenario = match scenarios[..] {
        [] if group.scenarios.is_empty() => None,
        [] => return None,
        [only] => Some(Value::from(only)),
        _ => Some(Value::from(scenarios)),
    };
    let area = rows
        .zip(cols)
        .map_or(1, |(rows, cols)| rows.high * cols.high);
    let maps = group
        .maps
        .min(layout.legal_cases())
        .min(layout.max_area().max(FEW_CELLS) / area);

    let number =
        |number: usize, usual: usize| (number != usual).then(|| Value::from(number as i64));
    let range = |span: Span<usize>| {
        if span.low == span.high {
            Value::from(span.low as i64)
        } else {
            span.to_string().into()
        }
    };
    let keys = [
        ("name", Some(group.name.into())),
        ("scenario", scenario),
        ("rows", rows.map(range)),
        ("cols", cols.map(range)),
        ("walls", request.walls.map(|share| share.to_string().into())),
        ("fire", request.fire.map(|share| share.to_string().into())),
        ("exits", request.exits.map(range)),
        ("maps", number(maps, 1)),
        ("count", number(group.count, 1)),
        ("first", number(group.first, 0)),
    ];
    let mut text = if group.why.is_empty() {
        "\n".to_owned()
    } else {
        format!("\n# {}\n", group.why)
    };
    text += "[[case]]\n";
    text.extend(
        keys.into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
    );
    if let Extra::Line(line) = group.extra {
        text += &format!("{line}\n");
    }
    Some(text)
}

fn span(side: Side, bounds: Span<usize>) -> Option<Span<usize>> {
    match side {
        Side::Cells(low, high) => Some(Span::new(low, high).clamped(bounds)),
        Side::Percent(low, high) => {
            Some(Span::new(bounds.high * low / 100, bounds.high * high / 100).clamped(bounds))
        }
        Side::Open => None,
    }
}
