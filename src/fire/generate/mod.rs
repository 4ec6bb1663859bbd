//! Making maps. A seed and an index name a map, on every platform.

mod builder;
mod mix;
mod race;
pub mod scenario;
mod shapes;
mod terrain;
mod tiny;

use anyhow::{Result, bail, ensure};

use self::builder::MapBuilder;
pub use self::mix::Mix;
pub use self::scenario::{SCENARIOS, Scenario};
pub use self::tiny::Tiny;
use crate::fire::grid::{Cell, Grid};
use crate::fire::problem::MapProblem;
use crate::rng::Rng;
use crate::units::{Share, Span, counted};

/// The longest side of a map when nothing else is asked for.
const USUAL_SIDE: usize = 12;

/// Which maps are wanted. What is left out varies.
#[derive(Clone, Debug, Default, clap::Args)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[command(next_help_heading = "Maps")]
pub struct Request {
    /// A named kind of map (see `firedrill scenarios`)
    #[arg(long, value_name = "NAME")]
    pub scenario: Option<String>,
    /// A number, or a range such as 1..20
    #[arg(long, value_name = "N")]
    pub rows: Option<Span<usize>>,
    /// A number, or a range such as 1..20
    #[arg(long, value_name = "N")]
    pub cols: Option<Span<usize>>,
    /// The share of walls: 0.3, 30% or 0.1..0.5
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    pub walls: Option<Span<Share>>,
    /// The share of cells that burn at minute 0
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    pub fire: Option<Span<Share>>,
    /// How many exits, where the problem allows several
    #[arg(long, value_name = "N")]
    pub exits: Option<Span<usize>>,
}

impl Request {
    /// Whether nothing at all is asked for.
    pub fn is_open(&self) -> bool {
        let Self {
            scenario,
            rows,
            cols,
            walls,
            fire,
            exits,
        } = self;
        scenario.is_none() && rows.or(*cols).or(*exits).is_none() && walls.or(*fire).is_none()
    }
}

/// The maps of a [`Request`] that is not plainly impossible.
pub struct Generator<'a> {
    problem: &'a MapProblem,
    request: Request,
    /// Absent for a mix of all that apply.
    scenario: Option<&'static Scenario>,
    mix: Mix<'a>,
}

impl<'a> Generator<'a> {
    pub fn new(problem: &'a MapProblem, request: &Request) -> Result<Self> {
        let mut request = request.clone();
        let scenario = match &request.scenario {
            Some(name) => Some(Scenario::find(name, problem)?),
            // Only this scenario holds every map to both densities.
            None => request.walls.or(request.fire).map(|_| &scenario::RANDOM),
        };
        fit_to_problem(&mut request, problem)?;
        Ok(Self {
            problem,
            request,
            scenario,
            mix: Mix::new(problem),
        })
    }

    /// A remark on the densities that were asked for and that the scenario sets for itself.
    pub fn remark(&self) -> Option<String> {
        let scenario = self.scenario?;
        let unused = match (self.request.walls, self.request.fire) {
            (Some(_), _) if !scenario.takes_walls() => "walls",
            (_, Some(_)) if !scenario.takes_fire() => "fire",
            _ => return None,
        };
        Some(format!(
            "{} lays out its own {unused}, so that density has no effect",
            scenario.name
        ))
    }

    pub fn map(&self, seed: u64, index: u64) -> Result<Grid> {
        let rng = Rng::new(seed, index);
        let map = match self.scenario {
            Some(scenario) => scenario.draw(self.problem, &self.request, index, rng),
            None => self.mix.varied(&self.request, rng),
        };
        let Some(map) = map else {
            let name = self.scenario.map_or("valid", |scenario| scenario.name);
            bail!("no {name} map could be made with these sizes and densities; allow larger maps");
        };
        Ok(map)
    }

    /// No map has more cells than this.
    pub fn largest_area(&self) -> usize {
        let layout = &self.problem.layout;
        let [rows, cols] = match self.scenario {
            Some(scenario) if scenario.is_largest() => [layout.rows.high, layout.cols.high],
            Some(_) => {
                [layout.rows, layout.cols].map(|side| layout.sides_up_to(USUAL_SIDE, side).high)
            }
            None => {
                [layout.rows, layout.cols].map(|side| layout.sides_up_to(mix::LONGEST, side).high)
            }
        };
        self.request.rows.map_or(rows, |asked| asked.high)
            * self.request.cols.map_or(cols, |asked| asked.high)
    }

    /// Map `index` made again at another size, if its scenario allows that.
    pub fn resized(&self, seed: u64, index: u64, rows: usize, cols: usize) -> Option<Grid> {
        let request = self.request.sized(rows, cols);
        self.scenario?
            .draw(self.problem, &request, index, Rng::new(seed, index))
    }
}

impl Request {
    fn sized(&self, rows: usize, cols: usize) -> Self {
        Self {
            rows: Some(Span::exactly(rows)),
            cols: Some(Span::exactly(cols)),
            ..self.clone()
        }
    }
}

/// Closes open ranges at the problem's bounds, and refuses what no map can satisfy.
fn fit_to_problem(request: &mut Request, problem: &MapProblem) -> Result<()> {
    let (id, layout) = (&problem.id, &problem.layout);
    let exits = layout
        .symbol(Cell::EXIT)
        .map_or(Span::exactly(0), |exit| exit.count);
    for (what, asked, bounds) in [
        ("rows", &mut request.rows, layout.rows),
        ("columns", &mut request.cols, layout.cols),
        ("exits", &mut request.exits, exits),
    ] {
        let Some(span) = asked else { continue };
        let fits =
            bounds.contains(span.low) && (span.high == usize::MAX || span.high <= bounds.high);
        ensure!(fits, "{id} allows {bounds} {what}, not {span}");
        span.high = span.high.min(bounds.high).min(layout.max_area());
    }
    for (what, asked, cell) in [
        ("walls", request.walls, Cell::WALL),
        ("fire", request.fire, Cell::HAZARD),
    ] {
        let wanted = asked.is_some_and(|span| span.high.parts() > 0);
        ensure!(
            !wanted || layout.symbol(cell).is_some(),
            "the maps of {id} have no {what}"
        );
    }

    let [walls, fire] =
        [request.walls, request.fire].map(|s| s.map_or(Share::percent(0), |s| s.low));
    ensure!(
        walls.parts() + fire.parts() <= Share::PARTS,
        "{walls} walls and {fire} fire are together more than the whole map"
    );
    let rows = request.rows.unwrap_or(layout.rows).high;
    let cols = request.cols.unwrap_or(layout.cols).high;
    let free = rows * cols - walls.of(rows * cols, 0) - fire.of(rows * cols, 0);
    let extra_exits = request.exits.map_or(0, |asked| asked.low - exits.low);
    let pieces = layout
        .symbols()
        .iter()
        .filter(|symbol| symbol.count.low > 0);
    let pieces: Vec<String> = pieces
        .map(|symbol| format!("the {}", symbol.name))
        .collect();
    ensure!(
        free >= layout.required().count() + extra_exits,
        "no room for {}: that leaves {} on a {rows}×{cols} map",
        pieces.join(" and "),
        counted(free, "free cell"),
    );
    Ok(())
}

#[cfg(test)]
mod tests;
