//! Scenarios in which one hazard and one minute decide the answer.
//!
//! A fault shows only where the answer depends on it. So these place each hazard by the reference's
//! own route, and keep a map only if the reference answers differently once the detail is changed.

use super::builder::MapBuilder;
use super::terrain::{ground, passable_ground};
use crate::fire::grid::{Cell, Grid, Spot};
use crate::fire::problem::{Rules, Ties, solve, timeline};

/// Adds a hazard that reaches a cell of the best route `lead` minutes after the walker would.
/// Gives its spot, or nothing if there is no route left, or no place for it.
fn add_rival(builder: &mut MapBuilder, map: &mut Grid, lead: i32) -> Option<Spot> {
    let rules = builder.rules().with_ties(Ties::Hazard);
    let route = solve::route(map, rules)?;
    let last = route
        .iter()
        .rposition(|&spot| rules.hazard_enters(map.get(spot)))?;
    let on_the_way = last > 0 && builder.rng.one_in(3);
    let minute = if on_the_way {
        builder.rng.within(1..=last)
    } else {
        last
    };
    let distance = (minute as u32).checked_add_signed(lead)?;
    let distances = timeline::spread(map, rules, [route[minute]]);
    let fits = |&spot: &Spot| distances[spot] == distance && map.get(spot) == Cell::FLOOR;
    let spot = builder
        .rng
        .pick(&map.spots().filter(fits).collect::<Vec<_>>())?;
    map.set(spot, Cell::HAZARD);
    Some(spot)
}

/// Ground on which up to `most` routes in a row are cut off, each by its own hazard.
fn with_rivals(builder: &mut MapBuilder, lead: i32, most: usize) -> Option<Grid> {
    let mut map = ground(builder)?;
    let added = (0..most)
        .map_while(|_| add_rival(builder, &mut map, lead))
        .count();
    (added > 0).then_some(map)
}

fn differs(map: &Grid, one: Rules, other: Rules) -> bool {
    solve::minutes(map, one) != solve::minutes(map, other)
}

fn hazard_matters(map: &Grid, rules: Rules) -> bool {
    solve::minutes(map, rules) != solve::minutes(&map.without(Cell::HAZARD), rules)
}

fn tie_decides(map: &Grid, rules: Rules) -> bool {
    differs(
        map,
        rules.with_ties(Ties::Hazard),
        rules.with_ties(Ties::Walker),
    )
}

pub fn tied(builder: &mut MapBuilder) -> Option<Grid> {
    let most = builder.rng.choose([1, 4]);
    with_rivals(builder, 0, most).filter(|map| tie_decides(map, builder.rules()))
}

pub fn lost(builder: &mut MapBuilder) -> Option<Grid> {
    let most = builder.rng.choose([1, 4]);
    let lenient = builder.rules().with_ties(Ties::Walker);
    with_rivals(builder, -1, most).filter(|map| hazard_matters(map, lenient))
}

pub fn won(builder: &mut MapBuilder) -> Option<Grid> {
    let rules = builder.rules().with_ties(Ties::Hazard);
    let map = with_rivals(builder, 1, 1)?;
    let hazard = timeline::hazard(&map, rules);
    let sooner: Vec<u32> = hazard
        .iter()
        .map(|minute| minute.saturating_sub(1))
        .collect();
    let hurried = timeline::goals(&map, rules, &timeline::walker(&map, rules, &sooner)).min();
    let minutes = solve::minutes(&map, rules);
    (minutes.is_some() && minutes != hurried).then_some(map)
}

/// One hazard that wins outright, and must spread for two minutes or more to do it.
pub fn outrun(builder: &mut MapBuilder) -> Option<Grid> {
    let (lead, rules) = (builder.rng.choose([-1, -2, -2, -3]), builder.rules());
    let map = with_rivals(builder, lead, 1)?;
    let mut stalled = timeline::hazard(&map, rules);
    stalled
        .iter_mut()
        .filter(|minute| **minute > 1)
        .for_each(|minute| *minute = timeline::NEVER);
    let with_time = timeline::goals(&map, rules, &timeline::walker(&map, rules, &stalled)).min();
    (with_time != solve::minutes(&map, rules) && !tie_decides(&map, rules)).then_some(map)
}

/// The nearest way out is cut off, and a longer one is not.
pub fn decoy_exit(builder: &mut MapBuilder) -> Option<Grid> {
    let (lead, rules) = (builder.rng.choose([0, 0, -1, -2]), builder.rules());
    let map = with_rivals(builder, lead, 1)?;
    (solve::minutes(&map, rules).is_some() && hazard_matters(&map, rules)).then_some(map)
}

/// The hazard starts on the route itself, on even turns right beside the walker.
pub fn fire_in_the_way(builder: &mut MapBuilder) -> Option<Grid> {
    let rules = builder.rules();
    let mut map = ground(builder)?;
    let route = solve::route(&map, rules)?;
    let ahead = if builder.turn.is_multiple_of(2) {
        route.get(1..2)?
    } else {
        &route[1..]
    };
    let spot = builder
        .rng
        .pick(ahead)
        .filter(|&spot| map.get(spot) == Cell::FLOOR)?;
    map.set(spot, Cell::HAZARD);
    hazard_matters(&map, rules).then_some(map)
}

/// One hazard decides. The others, beside it, in line with it or anywhere, would change nothing.
pub fn many_fires(builder: &mut MapBuilder) -> Option<Grid> {
    let (lead, rules) = (builder.rng.choose([0, 0, -1]), builder.rules());
    let mut map = ground(builder)?;
    let unhindered = solve::minutes(&map, rules)?;
    let rival = add_rival(builder, &mut map, lead)?;
    if solve::minutes(&map, rules) == Some(unhindered) {
        return None;
    }
    map.set(rival, Cell::FLOOR);
    let (row, col) = map.place(rival);
    let mut bystanders = 0;
    for _ in 0..builder.rng.within(3..=10) {
        let spot = match builder.rng.below(4) {
            0 => builder.rng.choose(map.neighbours(rival)),
            1 => map.spot(row, builder.rng.below(map.cols())),
            2 => map.spot(builder.rng.below(map.rows()), col),
            _ => builder.any_spot(&map),
        };
        if spot != rival && map.get(spot) == Cell::FLOOR {
            map.set(spot, Cell::HAZARD);
            if solve::minutes(&map, rules) == Some(unhindered) {
                bystanders += 1;
            } else {
                map.set(spot, Cell::FLOOR);
            }
        }
    }
    map.set(rival, Cell::HAZARD);
    (bystanders >= 2).then_some(map)
}

/// One hazard, placed so that the answer under `other` rules is another. It is at most two rows and
/// columns from the cell of the route that `pick` chooses.
fn where_rules_differ(
    builder: &mut MapBuilder,
    other: Rules,
    pick: impl Fn(&mut MapBuilder, &[Spot]) -> Option<Spot>,
) -> Option<Grid> {
    let mut map = passable_ground(builder)?;
    let route = solve::route(&map, builder.rules())?;
    for _ in 0..4 {
        let near = pick(builder, &route)?;
        let (row, col) = map.place(near);
        let mut nudge = |at: usize, length: usize| {
            builder
                .rng
                .within(at.saturating_sub(2)..=(at + 2).min(length - 1))
        };
        let spot = map.spot(nudge(row, map.rows()), nudge(col, map.cols()));
        if map.get(spot) == Cell::FLOOR {
            map.set(spot, Cell::HAZARD);
            if differs(&map, builder.rules(), other) {
                return Some(map);
            }
            map.set(spot, Cell::FLOOR);
        }
    }
    None
}

pub fn fire_behind_wall(builder: &mut MapBuilder) -> Option<Grid> {
    let other = Rules {
        crosses_walls: !builder.rules().crosses_walls,
        ..builder.rules()
    };
    where_rules_differ(builder, other, |builder, route| builder.rng.pick(route))
}

pub fn fire_on_diagonal(builder: &mut MapBuilder) -> Option<Grid> {
    let other = Rules {
        diagonal: !builder.rules().diagonal,
        ..builder.rules()
    };
    where_rules_differ(builder, other, |builder, route| builder.rng.pick(route))
}

pub fn fire_behind_exit(builder: &mut MapBuilder) -> Option<Grid> {
    let other = Rules {
        enters_exit: !builder.rules().enters_exit,
        ..builder.rules()
    };
    where_rules_differ(builder, other, |_, route| route.last().copied())
}
