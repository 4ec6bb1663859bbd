//! Scenarios in which one hazard and one minute decide the answer.
//!
//! A fault shows only where the answer depends on it. So these place each hazard by the reference's
//! own route, and keep a map only if the reference answers differently once the detail is changed.

use super::site::Site;
use super::terrain::{ground, passable_ground};
use crate::grid::{Cell, Grid, Spot};
use crate::problem::{Rules, Ties, solve, timeline};

/// Adds a hazard that reaches a cell of the best route `lead` minutes after the walker would.
/// Gives its spot, or nothing if there is no route left, or no place for it.
fn add_rival(site: &mut Site, map: &mut Grid, lead: i32) -> Option<Spot> {
    let rules = site.rules().with_ties(Ties::Hazard);
    let route = solve::route(map, rules)?;
    let last = route
        .iter()
        .rposition(|&spot| rules.hazard_enters(map.get(spot)))?;
    let on_the_way = last > 0 && site.rng.one_in(3);
    let minute = if on_the_way {
        site.rng.within(1..=last)
    } else {
        last
    };
    let distance = (minute as u32).checked_add_signed(lead)?;
    let distances = timeline::spread(map, rules, [route[minute]]);
    let fits = |&spot: &Spot| distances[spot] == distance && map.get(spot) == Cell::FLOOR;
    let spot = site
        .rng
        .pick(&map.spots().filter(fits).collect::<Vec<_>>())?;
    map.set(spot, Cell::HAZARD);
    Some(spot)
}

/// Ground on which up to `most` routes in a row are cut off, each by its own hazard.
fn with_rivals(site: &mut Site, lead: i32, most: usize) -> Option<Grid> {
    let mut map = ground(site)?;
    let added = (0..most)
        .map_while(|_| add_rival(site, &mut map, lead))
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

pub fn tied(site: &mut Site) -> Option<Grid> {
    let most = site.rng.choose([1, 4]);
    with_rivals(site, 0, most).filter(|map| tie_decides(map, site.rules()))
}

pub fn lost(site: &mut Site) -> Option<Grid> {
    let most = site.rng.choose([1, 4]);
    let lenient = site.rules().with_ties(Ties::Walker);
    with_rivals(site, -1, most).filter(|map| hazard_matters(map, lenient))
}

pub fn won(site: &mut Site) -> Option<Grid> {
    let rules = site.rules().with_ties(Ties::Hazard);
    let map = with_rivals(site, 1, 1)?;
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
pub fn outrun(site: &mut Site) -> Option<Grid> {
    let (lead, rules) = (site.rng.choose([-1, -2, -2, -3]), site.rules());
    let map = with_rivals(site, lead, 1)?;
    let mut stalled = timeline::hazard(&map, rules);
    stalled
        .iter_mut()
        .filter(|minute| **minute > 1)
        .for_each(|minute| *minute = timeline::NEVER);
    let with_time = timeline::goals(&map, rules, &timeline::walker(&map, rules, &stalled)).min();
    (with_time != solve::minutes(&map, rules) && !tie_decides(&map, rules)).then_some(map)
}

/// The nearest way out is cut off, and a longer one is not.
pub fn decoy_exit(site: &mut Site) -> Option<Grid> {
    let (lead, rules) = (site.rng.choose([0, 0, -1, -2]), site.rules());
    let map = with_rivals(site, lead, 1)?;
    (solve::minutes(&map, rules).is_some() && hazard_matters(&map, rules)).then_some(map)
}

/// The hazard starts on the route itself, on even turns right beside the walker.
pub fn fire_in_the_way(site: &mut Site) -> Option<Grid> {
    let rules = site.rules();
    let mut map = ground(site)?;
    let route = solve::route(&map, rules)?;
    let ahead = if site.turn.is_multiple_of(2) {
        route.get(1..2)?
    } else {
        &route[1..]
    };
    let spot = site
        .rng
        .pick(ahead)
        .filter(|&spot| map.get(spot) == Cell::FLOOR)?;
    map.set(spot, Cell::HAZARD);
    hazard_matters(&map, rules).then_some(map)
}

/// One hazard decides. The others, beside it, in line with it or anywhere, would change nothing.
pub fn many_fires(site: &mut Site) -> Option<Grid> {
    let (lead, rules) = (site.rng.choose([0, 0, -1]), site.rules());
    let mut map = ground(site)?;
    let unhindered = solve::minutes(&map, rules)?;
    let rival = add_rival(site, &mut map, lead)?;
    if solve::minutes(&map, rules) == Some(unhindered) {
        return None;
    }
    map.set(rival, Cell::FLOOR);
    let (row, col) = map.place(rival);
    let mut bystanders = 0;
    for _ in 0..site.rng.within(3..=10) {
        let spot = match site.rng.below(4) {
            0 => site.rng.choose(map.neighbours(rival)),
            1 => map.spot(row, site.rng.below(map.cols())),
            2 => map.spot(site.rng.below(map.rows()), col),
            _ => site.any_spot(&map),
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
    site: &mut Site,
    other: Rules,
    pick: impl Fn(&mut Site, &[Spot]) -> Option<Spot>,
) -> Option<Grid> {
    let mut map = passable_ground(site)?;
    let route = solve::route(&map, site.rules())?;
    for _ in 0..4 {
        let near = pick(site, &route)?;
        let (row, col) = map.place(near);
        let mut nudge = |at: usize, length: usize| {
            site.rng
                .within(at.saturating_sub(2)..=(at + 2).min(length - 1))
        };
        let spot = map.spot(nudge(row, map.rows()), nudge(col, map.cols()));
        if map.get(spot) == Cell::FLOOR {
            map.set(spot, Cell::HAZARD);
            if differs(&map, site.rules(), other) {
                return Some(map);
            }
            map.set(spot, Cell::FLOOR);
        }
    }
    None
}

pub fn fire_behind_wall(site: &mut Site) -> Option<Grid> {
    let other = Rules {
        crosses_walls: !site.rules().crosses_walls,
        ..site.rules()
    };
    where_rules_differ(site, other, |site, route| site.rng.pick(route))
}

pub fn fire_on_diagonal(site: &mut Site) -> Option<Grid> {
    let other = Rules {
        diagonal: !site.rules().diagonal,
        ..site.rules()
    };
    where_rules_differ(site, other, |site, route| site.rng.pick(route))
}

pub fn fire_behind_exit(site: &mut Site) -> Option<Grid> {
    let other = Rules {
        enters_exit: !site.rules().enters_exit,
        ..site.rules()
    };
    where_rules_differ(site, other, |_, route| route.last().copied())
}
