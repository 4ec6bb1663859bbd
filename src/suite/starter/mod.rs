//! A first recipe, for a problem or for the user's own generator.

mod by_spec;
mod groups;

use std::path::Path;

use anyhow::Result;
use toml::Value;

use self::groups::{Extra, FILLER, Group, LARGEST, PACKED, SINGLE, Side};
use super::recipe::{FORMAT, rebased};
use crate::compare::Tolerance;
use crate::fire::generate::{Generator, Request};
use crate::fire::grid::Cell;
use crate::fire::problem::MapProblem;
use crate::judge::JudgeConfig;
use crate::problem::Problem;
use crate::spec;
use crate::units::{Share, Span};

/// A suite with fewer cases is filled up with varied maps.
const ENOUGH_CASES: usize = 32;
/// A file holds one full-size map's worth of cells, or this many if that is more.
const FEW_CELLS: usize = 40_000;

/// The text of a recipe that will lie in `folder`. `description` is the file of its problem, if any.
/// For a spec, `constraints` narrow it, and `limits` are those that the reference needs.
pub fn starter(
    config: &JudgeConfig,
    description: Option<&Path>,
    constraints: &[String],
    limits: spec::Request,
    folder: &Path,
) -> Result<String> {
    std::fs::create_dir_all(folder)?;
    let (here, there) = (std::env::current_dir()?, folder.canonicalize()?);
    let from_recipe = |path: &Path| {
        let whole = path.canonicalize().unwrap_or(here.join(path));
        pathdiff::diff_paths(&whole, &there).unwrap_or(whole)
    };
    let problem = description.map(|path| from_recipe(path).to_string_lossy().into_owned());
    let problem = problem.or(config
        .problem
        .as_ref()
        .map(|problem| problem.id().to_owned()));

    let mut settings = vec![
        ("problem", problem.map(Value::from)),
        (
            "where",
            (!constraints.is_empty()).then(|| constraints.to_vec().into()),
        ),
    ];
    let programs = config.helpers.by_role();
    settings.extend(programs.map(|(role, line)| {
        (
            role,
            line.map(|line| rebased(line, &here, from_recipe).into()),
        )
    }));
    settings.extend([
        (
            "time_limit",
            config
                .time_limit
                .map(|time| format!("{}ms", time.as_millis()).into()),
        ),
        (
            "memory_limit",
            config
                .memory_limit
                .map(|size| format!("{}M", size >> 20).into()),
        ),
        ("exact", config.comparison.exact.then_some(true.into())),
        (
            "ignore_case",
            config.comparison.ignore_case.then_some(true.into()),
        ),
        (
            "tolerance",
            config
                .comparison
                .tolerance
                .and_then(Tolerance::as_either)
                .map(Value::from),
        ),
    ]);
    let mut text = format!(
        "# `firedrill regen` makes this folder's cases from this file.\nformat = {FORMAT}\n"
    );
    text.extend(
        settings
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
    );
    text += "seed = 1\n";
    match &config.problem {
        Some(Problem::Maps(maps)) if config.helpers.generator.is_none() => text += &cases_of(maps),
        Some(Problem::Spec(spec)) if config.helpers.generator.is_none() => {
            text += &by_spec::cases_of(spec, limits)
        }
        _ => text += "\n[[case]]\nname = \"random\"\ncount = 20\n",
    }
    Ok(text)
}

fn cases_of(problem: &MapProblem) -> String {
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
