//! A map that is too large to draw cell by cell. Each character stands for a block of cells.

use anstyle::Style;

use super::symbol::symbol;
use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::map_timeline::MapTimeline;
use crate::fire::problem::MapProblem;
use crate::fire::problem::timeline::{self, NEVER};
use crate::panel::{Panel, room, side_by_side};
use crate::style::{self, paint};
use crate::units::thousands;

const MOST_ROWS: usize = 16;
const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];

pub fn draw(
    problem: &MapProblem,
    map: &Grid,
    timeline: Option<&MapTimeline>,
    width: usize,
    most_rows: usize,
) -> String {
    let most_cols = (room(width).saturating_sub(8) / 3)
        .clamp(16, 40)
        .min(room(width));
    let block = [
        map.rows().div_ceil(most_rows.min(MOST_ROWS)),
        map.cols().div_ceil(most_cols),
    ];
    let blocks = |show: &dyn Fn(&[Spot]) -> (Style, String)| reduce(map, block, show);
    let piece = |spots: &[Spot]| {
        let rank = |cell: &Cell| (*cell == Cell::WALKER, *cell);
        let pieces = spots
            .iter()
            .map(|&spot| map.get(spot))
            .filter(|&cell| cell > Cell::WALL);
        pieces.max_by_key(rank)
    };
    let ground = |spots: &[Spot]| {
        let walls = spots
            .iter()
            .filter(|&&spot| map.get(spot) == Cell::WALL)
            .count();
        (
            style::DIM,
            SHADES[(walls * 4).div_ceil(spots.len())].to_owned(),
        )
    };
    let terrain =
        blocks(&|spots| piece(spots).map_or_else(|| ground(spots), |cell| symbol(problem, cell)));
    let mut panels = vec![Panel::new(
        format!("{}×{} map", map.rows(), map.cols()),
        terrain,
    )];
    let mut legend = vec![format!(
        "One character is {}×{} cells; ░▒▓█ is their share of walls.",
        block[0], block[1]
    )];

    if let Some(timeline) = timeline {
        if map.has(Cell::HAZARD) {
            let last = timeline::last(&timeline.hazard);
            let arrival =
                blocks(
                    &|spots| match spots.iter().map(|&spot| timeline.hazard[spot]).min() {
                        None | Some(NEVER) => (style::DIM, "·".to_owned()),
                        Some(minute) => (
                            style::HEAT,
                            (u64::from(minute) * 10 / (u64::from(last) + 1)).to_string(),
                        ),
                    },
                );
            panels.push(Panel::new(
                format!("{} arrives", problem.hazard_name),
                arrival,
            ));
            legend.push(format!("0 to 9 is minute 0 to {}.", thousands(last.into())));
        }
        let on_route =
            |spot: Spot| timeline.route.get(timeline.walker[spot] as usize) == Some(&spot);
        let walk = blocks(&|spots| {
            let any = |test: &dyn Fn(Spot) -> bool| spots.iter().any(|&spot| test(spot));
            match piece(spots) {
                Some(cell @ (Cell::WALKER | Cell::EXIT)) => symbol(problem, cell),
                _ if any(&on_route) => (style::GOOD, "●".to_owned()),
                _ if timeline.route.is_empty() && any(&|spot| timeline.is_cut_off(spot)) => {
                    (style::BAD, "×".to_owned())
                }
                _ if timeline.route.is_empty() && any(&|spot| timeline.walker[spot] != NEVER) => {
                    (style::REACHED, "○".to_owned())
                }
                _ => (style::DIM, "·".to_owned()),
            }
        });
        panels.push(Panel::new(timeline.headline(), walk));
        legend.push(
            if timeline.route.is_empty() {
                "○ is where the walker can get."
            } else {
                "● is the way out."
            }
            .to_owned(),
        );
    }
    let legend = textwrap::fill(
        &legend.join(" "),
        textwrap::Options::new(width)
            .initial_indent("    ")
            .subsequent_indent("    "),
    );
    format!(
        "{}\n{}",
        side_by_side(panels, width),
        paint(style::DIM, legend)
    )
}

fn reduce(
    map: &Grid,
    [height, width]: [usize; 2],
    show: &dyn Fn(&[Spot]) -> (Style, String),
) -> Vec<String> {
    let block = |top: usize, left: usize| {
        let (rows, cols) = (
            top..map.rows().min(top + height),
            left..map.cols().min(left + width),
        );
        let spots: Vec<Spot> = rows
            .flat_map(|row| cols.clone().map(move |col| map.spot(row, col)))
            .collect();
        let (style, text) = show(&spots);
        paint(style, text)
    };
    let line = |top| {
        (0..map.cols())
            .step_by(width)
            .map(|left| block(top, left))
            .collect()
    };
    (0..map.rows()).step_by(height).map(line).collect()
}
