//! Every small case, in turn.

use super::build::{Brief, Chooser, build};
use super::case::Case;
use super::expr::Int;
use super::interval::Interval;
use super::model::{Model, ROOT};
use super::size::{Size, weight};

/// Cases that break a rule count too: the work stops after this many tries for each case wanted.
const TRIES_PER_CASE: usize = 4;
/// Each single value is followed through the rules. Past this much work for one case, fewer are tried.
const USUAL_WORK: usize = 200;

/// Which cases to list.
#[derive(Clone, Copy)]
struct Bounds {
    /// How far a value may be from the simplest that its variable can have.
    reach: Int,
    cells: usize,
    weight: u128,
}

const ALL: Bounds = Bounds {
    reach: Int::MAX,
    cells: usize::MAX,
    weight: u128::MAX,
};

pub struct Listing {
    /// The smallest first.
    pub cases: Vec<Case>,
    /// They are all the cases whose values are this near to their simplest, or nearer.
    pub reach: Option<Int>,
    /// None is left out, whatever its values.
    pub is_complete: bool,
}

/// As many of the smallest cases as there are up to some size, and at most `most`.
pub fn tiny(model: &Model, most: usize) -> Listing {
    widening(model, ALL, most)
}

/// The cases that are smaller than `than`: all of them, or else those of small values.
pub fn smaller(model: &Model, than: &Case, most: usize) -> Listing {
    let size = Size::of(model, than);
    let shorter = Bounds {
        cells: size.cells.saturating_sub(1),
        ..ALL
    };
    let lighter = Bounds {
        cells: size.cells,
        weight: size.weight,
        ..ALL
    };
    let mut listing = match list(model, shorter, most / 2)
        .and_then(|cases| Some([cases, list(model, lighter, most / 2)?].concat()))
    {
        Some(cases) => Listing {
            cases: in_order(model, cases),
            reach: None,
            is_complete: true,
        },
        None => widening(
            model,
            Bounds {
                cells: size.cells,
                ..ALL
            },
            most,
        ),
    };
    listing
        .cases
        .retain(|case| super::size::is_smaller(model, case, than));
    listing
}

fn widening(model: &Model, bounds: Bounds, most: usize) -> Listing {
    let widest = model
        .inputs()
        .map(|var| model.vars[var].range.size())
        .max()
        .unwrap_or(0);
    let mut listing = Listing {
        cases: Vec::new(),
        reach: None,
        is_complete: false,
    };
    let mut reach = 0;
    while !listing.is_complete && reach <= most as Int {
        let Some(cases) = list(model, Bounds { reach, ..bounds }, most) else {
            break;
        };
        listing = Listing {
            cases,
            reach: Some(reach),
            is_complete: reach + 1 >= widest,
        };
        reach += 1 + reach / 8 + if reach > 16 { reach / 2 } else { 0 };
    }
    listing.cases = in_order(model, listing.cases);
    listing
}

fn in_order(model: &Model, mut cases: Vec<Case>) -> Vec<Case> {
    cases.sort_by_cached_key(|case| {
        (
            Size::of(model, case),
            super::size::weights(model, case).collect::<Vec<_>>(),
        )
    });
    cases.dedup();
    cases
}

/// All cases within `bounds`, unless there are more than `most`.
fn list(model: &Model, bounds: Bounds, most: usize) -> Option<Vec<Case>> {
    let mut odometer = Odometer {
        bounds,
        wheels: Vec::new(),
        at: 0,
        weight: 0,
        window: Interval::ALL,
        is_too_long: false,
    };
    let mut cases = Vec::new();
    for _ in 0..most * TRIES_PER_CASE * USUAL_WORK / work(model).max(USUAL_WORK) {
        (odometer.at, odometer.weight) = (0, 0);
        cases.extend(build(model, &mut odometer).ok());
        (cases.len() <= most && !odometer.is_too_long).then_some(())?;
        odometer.wheels.truncate(odometer.at);
        while odometer
            .wheels
            .pop_if(|wheel| wheel.low == wheel.high)
            .is_some()
        {}
        match odometer.wheels.last_mut() {
            Some(wheel) => wheel.low += 1,
            None => return Some(cases),
        }
    }
    None
}

fn work(model: &Model) -> usize {
    let mut parts = 0;
    for rule in model.rules.iter().filter(|rule| !rule.is_in_range) {
        rule.test.walk(&mut |_| parts += 1);
    }
    parts
        * model
            .inputs()
            .filter(|&var| model.table_of(var) == ROOT)
            .count()
}

struct Odometer {
    bounds: Bounds,
    /// For each choice in turn, the values that are left, from the one at hand.
    wheels: Vec<Interval>,
    at: usize,
    weight: u128,
    window: Interval,
    /// A case had too many values for all of its kind to be listed.
    is_too_long: bool,
}

impl Chooser for Odometer {
    const ADJUSTS: bool = false;

    fn begin(&mut self, brief: &Brief) -> bool {
        let (model, known) = (brief.model, brief.known());
        let simplest = model.simplest(brief.var);
        let reach = self.bounds.reach;
        self.window = Interval::new(
            simplest.saturating_sub(reach),
            simplest.saturating_add(reach),
        );
        let cells = Interval::at_most(self.bounds.cells as Int);
        for table in model.counted_by(brief.var) {
            let has_values = model.inputs().any(|var| model.table_of(var) == table);
            if has_values
                && known
                    .rows(model.parent(table), model.table_of(brief.var))
                    .low
                    > 0
            {
                self.window =
                    self.window
                        .meet(known.demand(&model.tables[table].count, cells, brief.var));
            }
        }
        let later = (brief.var + 1..model.inputs().end)
            .map(|var| known.rows(model.table_of(var), ROOT).low);
        let least = later.fold((self.at + brief.rows) as Int, Int::saturating_add);
        self.is_too_long |= cells.contains(least) && least > 200;
        cells.contains(least) && !self.is_too_long
    }

    fn choose(&mut self, _: usize, range: Interval) -> Option<Int> {
        if self.at == self.wheels.len() {
            let left = Int::try_from((self.bounds.weight - self.weight) / 2).ok()?;
            let values = range.meet(self.window).meet(Interval::new(-left, left));
            self.wheels.push((!values.is_empty()).then_some(values)?);
        }
        let value = self.wheels[self.at].low;
        self.at += 1;
        self.weight = self.weight.saturating_add(weight(value));
        (self.weight <= self.bounds.weight).then_some(value)
    }
}
