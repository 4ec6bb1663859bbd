//! A map beside the hazard's arrival minutes and the way out.

mod overview;
mod symbol;

use anstyle::Style;

use self::symbol::symbol;
use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::map_timeline::MapTimeline;
use crate::fire::problem::timeline::NEVER;
use crate::fire::problem::{Goal, MapProblem};
use crate::panel::{Panel, room, side_by_side};
use crate::style::{self, paint};

/// However much room there is, a map with more rows is reduced to an overview.
pub const MOST_ROWS: usize = 50;
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];

/// `map` as it stands in a file between `before` and `after`, and what happens on it.
pub fn draw(
    problem: &MapProblem,
    map: &Grid,
    [before, after]: [&str; 2],
    width: usize,
    most_rows: usize,
) -> String {
    let timeline = problem.rules.map(|rules| MapTimeline::new(map, rules));
    if map.rows() > most_rows || map.cols() > room(width) {
        return overview::draw(problem, map, timeline.as_ref(), width, most_rows);
    }
    let mut header = Vec::new();
    problem.layout.write_case(map, &mut header);
    let header = String::from_utf8_lossy(&header);
    let mut lines: Vec<String> = before
        .lines()
        .chain(header.lines().take(1))
        .map(str::to_owned)
        .collect();
    let offset = lines.len();
    lines.extend(cells(map, false, |spot| symbol(problem, map.get(spot))));
    lines.extend(
        after
            .lines()
            .map(|line| crate::escape::visible(line.as_bytes())),
    );

    let mut panels = vec![Panel::new("input", lines)];
    let mut too_wide = false;
    if let Some(timeline) = &timeline {
        let hazard = map.has(Cell::HAZARD).then(|| arrival(problem, timeline));
        for mut panel in hazard.into_iter().chain([walk(problem, timeline)]) {
            panel.lines.splice(0..0, vec![String::new(); offset]);
            too_wide |= panel.width() > room(width);
            panels.push(panel);
        }
    }
    if too_wide {
        overview::draw(problem, map, timeline.as_ref(), width, most_rows)
    } else {
        side_by_side(panels, width)
    }
}

/// A line for each row. If `spaced`, the cells are set apart and aligned.
fn cells(map: &Grid, spaced: bool, show: impl Fn(Spot) -> (Style, String)) -> Vec<String> {
    let row = |row| {
        (0..map.cols())
            .map(|col| show(map.spot(row, col)))
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..map.rows()).map(row).collect();
    let width = rows
        .iter()
        .flatten()
        .map(|(_, text)| text.chars().count())
        .max()
        .unwrap_or(1);
    let line = |row: &Vec<(Style, String)>| {
        let cells = row
            .iter()
            .map(|(style, text)| paint(*style, format_args!("{text:>width$}")));
        cells
            .collect::<Vec<_>>()
            .join(if spaced { " " } else { "" })
    };
    rows.iter().map(line).collect()
}

fn arrival(problem: &MapProblem, timeline: &MapTimeline) -> Panel {
    let lines = cells(timeline.map, true, |spot| {
        match (timeline.hazard[spot], timeline.map.get(spot)) {
            (NEVER, cell @ (Cell::WALL | Cell::EXIT)) => symbol(problem, cell),
            (NEVER, _) => (style::DIM, "·".to_owned()),
            (0, _) => (style::BAD, "0".to_owned()),
            (minute, _) => (style::HEAT, minute.to_string()),
        }
    });
    Panel::new(format!("{} arrives", problem.hazard_name), lines)
}

fn walk(problem: &MapProblem, timeline: &MapTimeline) -> Panel {
    let (map, route) = (timeline.map, &timeline.route);
    let leaves_map = problem
        .rules
        .is_some_and(|rules| rules.goal == Goal::OffMap);
    let lines = cells(map, true, |spot| {
        let step = route
            .get(timeline.walker[spot] as usize..)
            .filter(|rest| rest.first() == Some(&spot));
        let way = step.and_then(|rest| {
            let leads_on = |&next: &Spot| {
                rest.get(1)
                    .map_or(leaves_map && map.get(next) == Cell::OUTSIDE, |&to| {
                        to == next
                    })
            };
            map.neighbours(spot).iter().position(leads_on)
        });
        match (map.get(spot), way) {
            (Cell::FLOOR, Some(way)) => (style::GOOD, ARROWS[way].to_string()),
            (Cell::FLOOR, None) if step.is_some() => (style::GOOD, "◎".to_owned()),
            _ if route.is_empty() && timeline.is_cut_off(spot) => (style::BAD, "×".to_owned()),
            (Cell::FLOOR, _) if route.is_empty() && timeline.walker[spot] != NEVER => {
                (style::REACHED, timeline.walker[spot].to_string())
            }
            (cell, _) => symbol(problem, cell),
        }
    });
    Panel::new(timeline.headline(), lines)
}
