//! The player that shows a map on a page, minute by minute. The rules stay on this side: its script
//! gets only minutes.

mod minutes;

use minijinja::{Value, context};

use self::minutes::pack_minutes;
use crate::fire::grid::{Cell, Grid, STEP_LETTERS, Spot};
use crate::fire::map_timeline::MapTimeline;
use crate::fire::problem::timeline::{self, Minutes, NEVER};
use crate::fire::problem::{Goal, MapProblem, Rules};
use crate::{escape, pack};

pub const TEMPLATE: &str = include_str!("player.html");
pub const STYLE: &str = include_str!("player.css");
pub const SCRIPT: &str = concat!(
    include_str!("unpack_map.js"),
    include_str!("paint.js"),
    include_str!("board.js"),
    include_str!("narrate.js"),
    include_str!("player.js"),
);

const MOST_MAPS: usize = 200;
const MOST_CELLS: usize = 4_000_000;

/// Counts the maps of one input, and admits as many as a page can hold.
#[derive(Default)]
pub struct Allowance {
    seen: usize,
    drawn: usize,
    cells: usize,
    wrong: Option<usize>,
}

impl Allowance {
    /// The case that has the number `wrong` is marked, and never left out.
    pub fn marking(wrong: Option<usize>) -> Self {
        Self {
            wrong,
            ..Self::default()
        }
    }

    /// The input's next map, unless it has to be left out.
    pub fn draw(&mut self, problem: &MapProblem, map: &Grid) -> Option<Value> {
        self.seen += 1;
        let is_wrong = self.wrong == Some(self.seen);
        if !is_wrong && (self.drawn >= MOST_MAPS || self.cells + map.area() > MOST_CELLS) {
            return None;
        }
        self.drawn += 1;
        self.cells += map.area();
        Some(picture(problem, map, self.seen, is_wrong))
    }

    pub fn tally(&self) -> Value {
        context! {
            seen => self.seen,
            left_out => self.seen - self.drawn,
            most_maps => MOST_MAPS,
            most_cells => MOST_CELLS,
        }
    }
}

fn picture(problem: &MapProblem, map: &Grid, case: usize, is_wrong: bool) -> Value {
    let symbols = problem.layout.symbols();
    let last_code = symbols.iter().map(|symbol| symbol.cell.0).max();
    let letters = (0..=last_code.unwrap_or(0)).map(|code| problem.layout.byte(Cell(code)) as char);
    let present = symbols.iter().filter(|symbol| map.has(symbol.cell));
    let legend = present.map(|symbol| {
        let name = match symbol.cell {
            Cell::HAZARD => &problem.hazard_name,
            _ => &symbol.name,
        };
        context! {
            code => symbol.cell.0,
            letter => char::from(symbol.byte),
            name => escape::visible(name.as_bytes()),
        }
    });
    let mut cells = map.body().to_vec();
    cells.retain(|&code| code != Cell::OUTSIDE.0);
    context! {
        case => case,
        is_wrong => is_wrong,
        rows => map.rows(),
        cols => map.cols(),
        cells => pack::bytes(&cells),
        letters => String::from_iter(letters),
        legend => legend.collect::<Vec<_>>(),
        hazard_name => escape::visible(problem.hazard_name.as_bytes()),
        timeline => problem.rules.map(|rules| timeline(map, rules)),
    }
}

fn timeline(map: &Grid, rules: Rules) -> Value {
    let timeline = MapTimeline::new(map, rules);
    let escapes = timeline.answer.is_some();
    let mut trail = if escapes {
        timeline.route.clone()
    } else {
        farthest_walk(&timeline)
    };
    if escapes && rules.goal == Goal::OffMap {
        let beyond = map.neighbours(trail[trail.len() - 1]).into_iter();
        trail.extend(
            beyond
                .filter(|&next| map.get(next) == Cell::OUTSIDE)
                .take(1),
        );
    }
    let letter = |pair: &[Spot]| {
        let way = map.neighbours(pair[0]).iter().position(|&n| n == pair[1]);
        STEP_LETTERS[way.expect("a trail goes from neighbour to neighbour")]
    };
    let cuts = (!escapes).then(|| cuts(&timeline));
    context! {
        headline => timeline.headline(),
        escapes => escapes,
        // One minute more shows the walker finding nowhere to go.
        end => timeline.answer.unwrap_or_else(|| timeline::last(&timeline.walker) + 1),
        has_hazard => map.has(Cell::HAZARD),
        has_trail => trail.len() > 1,
        is_cut_off => cuts.iter().flatten().any(|&minute| minute != NEVER),
        trail => pack::bytes(&trail.windows(2).map(letter).collect::<Vec<_>>()),
        hazard => pack_minutes(map, &timeline.hazard),
        walker => (!escapes).then(|| pack_minutes(map, &timeline.walker)),
        cuts => cuts.map(|cuts| pack_minutes(map, &cuts)),
    }
}

/// A way to a cell that the walker reaches last.
fn farthest_walk(timeline: &MapTimeline) -> Vec<Spot> {
    let (map, minutes) = (timeline.map, &timeline.walker);
    let last = timeline::last(minutes);
    let before = |&spot: &Spot| {
        let earlier = minutes[spot].checked_sub(1)?;
        let mut around = map.neighbours(spot).into_iter();
        around.find(|&next| minutes[next] == earlier)
    };
    let end = map.spots().find(|&spot| minutes[spot] == last);
    let mut walk: Vec<Spot> = std::iter::successors(end, before).collect();
    walk.reverse();
    walk
}

/// The minute at which the walker would have stepped on each cell that the hazard denies it.
fn cuts(timeline: &MapTimeline) -> Minutes {
    let mut cuts = vec![NEVER; timeline.walker.len()];
    for spot in timeline
        .map
        .spots()
        .filter(|&spot| timeline.is_cut_off(spot))
    {
        let around = timeline
            .map
            .neighbours(spot)
            .map(|next| timeline.walker[next]);
        cuts[spot] = around.into_iter().fold(NEVER, u32::min) + 1;
    }
    cuts
}
