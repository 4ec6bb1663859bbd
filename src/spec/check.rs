//! Whether a case keeps the rules.

use std::ops::Range;

use foldhash::HashSet;

use super::case::{Case, Place};
use super::expr::{Int, Op};
use super::graph::Edge;
use super::interval::Interval;
use super::model::{Graph, Kind, Model, Property, ROOT, Rule, Shape, SourceId, VarId};
use super::points::Point;
use super::quota::Tally;

/// A rule that a case breaks.
#[derive(Debug)]
pub struct Breach {
    pub source: SourceId,
    /// The variables that the rule is about.
    pub vars: Vec<VarId>,
    pub place: Place,
    /// How it is broken, where the values do not show that.
    pub detail: Option<&'static str>,
}

pub fn check(model: &Model, case: &Case) -> Result<(), Breach> {
    for rule in &model.rules {
        check_rule(model, case, rule)?;
    }
    for property in &model.properties {
        for row in 0..case.row_count(property.within) {
            check_property(model, case, property, Place::new(property.within, row))?;
        }
    }
    Ok(())
}

pub fn check_rule(model: &Model, case: &Case, rule: &Rule) -> Result<(), Breach> {
    let broken = match bound(model, case, rule) {
        Some((var, range)) => case.columns[var].first_outside(range),
        None => (0..case.row_count(rule.table))
            .find(|&row| !rule.test.holds(model, case, Place::new(rule.table, row))),
    };
    broken.map_or(Ok(()), |row| {
        Err(Breach {
            source: rule.source,
            vars: rule.vars.clone(),
            place: Place::new(rule.table, row),
            detail: None,
        })
    })
}

/// A rule such as `a <= n` as one range for a whole column, which is much quicker to check.
fn bound(model: &Model, case: &Case, rule: &Rule) -> Option<(VarId, Interval)> {
    let var = *rule
        .vars
        .iter()
        .find(|&&var| rule.table != ROOT && model.table_of(var) == rule.table)?;
    let (other, offsets) = rule
        .test
        .bound_on(var)
        .filter(|(other, _)| model.is_fixed(other))?;
    let value = Interval::point(other.value(model, case, Place::ROOT)?);
    Some((var, offsets.apply(Op::Add, value)))
}

fn check_property(
    model: &Model,
    case: &Case,
    property: &Property,
    owner: Place,
) -> Result<(), Breach> {
    let rows = case.below(model, owner, property.table);
    let (offset, detail) = match &property.shape {
        Shape::Distinct(vars) => {
            let repeated = match vars[..] {
                [var] if model.table_of(var) == property.table => {
                    first_repeat(case.values(var, rows.clone()), rows.len())
                }
                _ => first_repeat(
                    rows.clone()
                        .map(|row| key(model, case, vars, Place::new(property.table, row))),
                    rows.len(),
                ),
            };
            (repeated, Some("this came before"))
        }
        Shape::Sorted(var, order) => {
            let values = case.values(*var, rows.clone());
            let unsorted = values
                .clone()
                .zip(values.skip(1))
                .position(|(a, b)| !order.allows(a, b));
            (
                unsorted.map(|before| before + 1),
                Some("this is out of order"),
            )
        }
        Shape::Balanced(var) => {
            let mut depth = 0;
            let below_zero = case.values(*var, rows.clone()).position(|letter| {
                depth += 1 - 2 * letter;
                depth < 0
            });
            let left_open = (depth > 0).then(|| rows.len() - 1);
            (below_zero.or(left_open), Some("the brackets do not match"))
        }
        Shape::Quota(var, quota) => {
            let mut tally = Tally::new(model, case, quota, owner);
            let surplus = case.values(*var, rows.clone()).position(|value| {
                let is_full = !tally.has_room(value);
                tally.add(value);
                is_full
            });
            match surplus {
                None if tally.missing > 0 => (Some(0), Some("some value occurs too seldom")),
                _ => (surplus, Some("this value may not occur, or not again")),
            }
        }
        Shape::Points(vars, figure) => {
            let [x, y] = vars.map(|var| case.values(var, rows.clone()));
            let points: Vec<Point> = x.zip(y).map(Into::into).collect();
            (figure.flaw(&points), Some("this point is out of place"))
        }
        Shape::Graph(graph) => {
            let (vertices, edges) = edges(model, case, graph, property, owner);
            let flaw = graph.class.check(vertices, &edges).err();
            (
                flaw.as_ref().map(|flaw| flaw.edge.unwrap_or(0)),
                flaw.map(|flaw| flaw.what),
            )
        }
    };
    offset.map_or(Ok(()), |offset| {
        Err(Breach {
            source: property.source,
            vars: property.shape.vars(),
            place: if rows.is_empty() {
                owner
            } else {
                Place::new(property.table, rows.start + offset)
            },
            detail,
        })
    })
}

fn first_repeat<K: std::hash::Hash + Eq>(
    mut keys: impl Iterator<Item = K>,
    count: usize,
) -> Option<usize> {
    let mut seen = HashSet::with_capacity_and_hasher(count, Default::default());
    keys.position(|key| !seen.insert(key))
}

/// The values of `vars` at `place`, and for a string all of its letters that are there.
pub fn key(model: &Model, case: &Case, vars: &[VarId], place: Place) -> Vec<Int> {
    let mut key = Vec::with_capacity(vars.len());
    for &var in vars {
        let table = model.table_of(var);
        if model.is_under(place.table, table) {
            key.extend(case.get(var, case.above(model, place, table).row));
        } else if matches!(model.vars[var].kind, Kind::Letter(_)) {
            let lines = case.above(model, place, model.parent(table));
            key.extend(case.values(var, case.owned(table, lines.row)).chain([-1]));
        }
    }
    key
}

/// The number of vertices and the edges of the graph below `owner`, whose ends are within bounds.
pub fn edges(
    model: &Model,
    case: &Case,
    graph: &Graph,
    property: &Property,
    owner: Place,
) -> (usize, Vec<Edge>) {
    let vertices = graph.vertices.value(model, case, owner).unwrap_or(0);
    let rows: Range<usize> = case.below(model, owner, property.table);
    let edge = |row| {
        graph.ends.each_ref().map(|end| {
            let vertex = end.value(model, case, Place::new(property.table, row));
            vertex.map_or(0, |vertex| (vertex - graph.first_vertex) as usize)
        })
    };
    (
        vertices.clamp(0, isize::MAX as Int) as usize,
        rows.map(edge).collect(),
    )
}
