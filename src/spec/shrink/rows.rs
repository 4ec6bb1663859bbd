//! Removing rows and vertices. Counts follow their rows, and what points at a row follows it too.

use std::ops::Range;

use anyhow::Result;
use foldhash::HashSet;

use super::Shrinker;
use crate::engine::Oracle;
use crate::spec::build::repair::Draft;
use crate::spec::case::{Case, Place};
use crate::spec::check::edges;
use crate::spec::expr::{Expr, Int};
use crate::spec::graph::Components;
use crate::spec::model::{Graph, Model, Property, ROOT, Shape, VarId};

/// Counts within rows, such as the lengths of strings, are shrunk one by one up to this many.
const MOST_COUNTS: usize = 60;
const MOST_REORDERED: usize = 10;

impl<O: Oracle<Vec<Case>>> Shrinker<'_, O> {
    pub(super) fn remove_rows(&mut self) -> Result<()> {
        let model = self.model;
        // The last lists go first, since queries and edges point into earlier ones.
        let counts = model
            .inputs()
            .rev()
            .filter(|&var| model.counted_by(var).next().is_some());
        let (single, inner): (Vec<_>, Vec<_>) =
            counts.partition(|&var| model.table_of(var) == ROOT);
        for (property, graph) in model
            .graphs()
            .filter(|(property, _)| property.within == ROOT)
        {
            self.remove_vertices(property, graph)?;
        }
        for &var in &single {
            self.lower_count(var, 0)?;
        }
        if let [_, _, ..] = single[..] {
            // Counts that must stay equal, or the same way apart.
            let lower_all = |draft: &mut Draft, (amount, from_end): (usize, bool)| {
                single.iter().try_for_each(|&var| {
                    let count = usize::try_from(draft.case.get(var, 0)?)
                        .ok()?
                        .checked_sub(amount)?;
                    let start = if from_end { count } else { 0 };
                    cut(draft, var, 0, start..start + amount, true)
                })
            };
            let choices = [8, 1]
                .into_iter()
                .flat_map(|amount| [(amount, true), (amount, false)]);
            while !self.is_large() && self.first(choices.clone(), lower_all)?.is_some() {}
        }
        for var in inner {
            let halve = |draft: &mut Draft, ()| {
                draft.map(var, |count| count / 2);
                Some(())
            };
            while self.first([()], halve)?.is_some() {}
            for row in 0..self.case().columns[var].len().min(MOST_COUNTS) {
                self.lower_count(var, row)?;
            }
        }
        Ok(())
    }

    /// Puts lighter lines first and gives vertices lower names, which makes a small case easier to read.
    pub(super) fn reorder(&mut self) -> Result<()> {
        let model = self.model;
        let lists = (1..model.tables.len())
            .filter(|&table| model.parent(table) == ROOT && model.is_list(table));
        for table in lists {
            let rows = self.case().row_count(table);
            let swap = |draft: &mut Draft, row: usize| {
                let mut order: Vec<usize> = (0..rows).collect();
                order.swap(row - 1, row);
                draft.select(table, &order);
                Some(())
            };
            while rows <= MOST_REORDERED && self.first(1..rows, swap)?.is_some() {}
        }
        for (property, graph) in model.graphs() {
            let (rows, [Expr::Var(u), Expr::Var(v)]) =
                (self.case().row_count(property.table), &graph.ends)
            else {
                continue;
            };
            let turn = |draft: &mut Draft, row: usize| {
                let (a, b) = (draft.case.get(*u, row)?, draft.case.get(*v, row)?);
                draft.set(*u, row, b);
                draft.set(*v, row, a);
                Some(())
            };
            let rename = |draft: &mut Draft, vertex: Int| {
                let (a, b) = (graph.first_vertex + vertex, graph.first_vertex + vertex + 1);
                for var in [*u, *v] {
                    draft.map(var, |end| {
                        if end == a || end == b {
                            a + b - end
                        } else {
                            end
                        }
                    });
                }
                Some(())
            };
            while rows <= MOST_REORDERED
                && (self.first(0..rows, turn)?.is_some()
                    || self.first(0..=rows as Int, rename)?.is_some())
            {}
        }
        Ok(())
    }

    fn lower_count(&mut self, var: VarId, row: usize) -> Result<()> {
        let count = |case: &Case| {
            case.get(var, row)
                .and_then(|count| count.try_into().ok())
                .unwrap_or(0)
        };
        let variants = if pointers(self.model, var).is_empty() {
            1
        } else {
            2
        };
        self.by_stretches(count, variants, |draft, stretch, variant| {
            cut(draft, var, row, stretch, variant == 0)
        })
    }

    fn remove_vertices(&mut self, property: &Property, graph: &Graph) -> Result<()> {
        let ([Expr::Var(_), Expr::Var(_)], [var]) = (&graph.ends, &graph.vertices.vars()[..])
        else {
            return Ok(());
        };
        let (model, var) = (self.model, *var);
        let vertices = |case: &Case| {
            graph
                .vertices
                .value(model, case, Place::ROOT)
                .map_or(0, |count| count as usize)
        };
        if vertices(self.case()) > crate::spec::generate::MAX_CELLS {
            return Ok(());
        }
        let contract = |draft: &mut Draft, stretch: Range<usize>, _| {
            let (vertices, edges) = edges(model, &draft.case, graph, property, Place::ROOT);
            let mut components = Components::new(vertices);
            for &edge in &edges[stretch.clone()] {
                components.join(edge);
            }
            let merged: Vec<_> = (0..vertices)
                .map(|vertex| Some(components.find(vertex)))
                .collect();
            merge(draft, property, graph, var, &merged, stretch)
        };
        self.by_stretches(|case| case.row_count(property.table), 1, contract)?;
        self.by_stretches(vertices, 1, |draft, stretch, _| {
            let merged: Vec<_> = (0..vertices(&draft.case))
                .map(|vertex| (!stretch.contains(&vertex)).then_some(vertex))
                .collect();
            merge(draft, property, graph, var, &merged, 0..0)
        })
    }
}

/// The variables that are bounded by the count `var`, or by an index of its lists, with the number of
/// the first row as each sees it.
fn pointers(model: &Model, var: VarId) -> Vec<(VarId, Int)> {
    let mut found = vec![var];
    for pointer in model.inputs().rev().chain(model.inputs()) {
        let is_count = |bound: &Expr| match *bound.split_offset().0 {
            Expr::Var(other) => found.contains(&other),
            Expr::Index(table) => model.tables[table].count.reads(var),
            _ => false,
        };
        let mut bounds = model.bounds_on(pointer);
        if !model.is_count(pointer)
            && !found.contains(&pointer)
            && bounds.any(|(bound, offsets)| offsets.high <= 0 && is_count(bound))
        {
            found.push(pointer);
        }
    }
    let first = |pointer: VarId| {
        let lowest = found[1..]
            .iter()
            .map(|&other| model.vars[other].range.low)
            .min();
        let lowest = lowest.unwrap_or(1).clamp(0, 1);
        (model.graph_of(pointer)).map_or(lowest, |graph| graph.first_vertex)
    };
    found[1..]
        .iter()
        .map(|&pointer| (pointer, first(pointer)))
        .collect()
}

/// Lowers the count `var` by the length of `stretch`, and takes those rows from each list that it counts.
fn cut(
    draft: &mut Draft,
    var: VarId,
    row: usize,
    stretch: Range<usize>,
    pointers_follow: bool,
) -> Option<()> {
    let (model, place) = (draft.model, Place::new(draft.model.table_of(var), row));
    let (old, amount) = (draft.case.get(var, row)?, stretch.len() as Int);
    model.vars[var].range.contains(old - amount).then_some(())?;
    draft.set(var, row, old - amount);
    let mut tables: Vec<_> = model.counted_below(var).collect();
    // A triangle loses a column with each line.
    let in_triangle = |&table: &usize| matches!(model.tables[table].count, Expr::Index(outer) if tables.contains(&outer));
    tables.extend(
        (1..model.tables.len())
            .filter(in_triangle)
            .collect::<Vec<_>>(),
    );
    for table in tables {
        let (own, case) = (&model.tables[table], &draft.case);
        let mut kept = Vec::with_capacity(case.row_count(table));
        let affected = case.below(model, place, own.parent);
        for owner in 0..case.row_count(own.parent) {
            let (rows, at) = (case.owned(table, owner), Place::new(own.parent, owner));
            let count = own
                .count
                .value(model, case, at)
                .filter(|_| affected.contains(&owner));
            let surplus = count.map_or(0, |count| {
                (rows.len() as Int - count).clamp(0, rows.len() as Int) as usize
            });
            // The row of the third vertex is the second in `p_2 ... p_n`, and has two values in `a_1 ... a_2n`.
            let skipped = own
                .first
                .as_ref()
                .and_then(Expr::constant)
                .map_or(0, |first| (first - 1).max(0) as usize);
            let start = stretch.start.saturating_sub(skipped) * (surplus / stretch.len()).max(1);
            let start = rows.start + start.min(rows.len() - surplus);
            kept.extend((rows.start..start).chain(start + surplus..rows.end));
        }
        draft.select(table, &kept);
    }
    for (pointer, first) in pointers(model, var).into_iter().filter(|_| pointers_follow) {
        let table = model.table_of(pointer);
        if !model.is_under(table, place.table) {
            continue;
        }
        let rows = draft.case.below(model, place, table);
        let is_permutation = |property: &Property| matches!(&property.shape, Shape::Distinct(vars) if *vars == [pointer]);
        let mut sorted: Vec<Int> = Vec::new();
        if model.properties.iter().any(is_permutation) && rows.len() as Int == old - amount {
            sorted.extend(draft.case.values(pointer, rows.clone()));
            sorted.sort_unstable();
        }
        let start = first + stretch.start as Int;
        for row in rows {
            let value = draft.case.get(pointer, row)?;
            let new = match sorted.binary_search(&value) {
                Ok(rank) => first + rank as Int,
                Err(_) if value >= start => start.max(value - amount),
                Err(_) => value,
            };
            draft.set(pointer, row, new);
        }
    }
    Some(())
}

/// Makes each vertex the one that `merged` gives, or removes it with its edges. The edges `gone` go too.
fn merge(
    draft: &mut Draft,
    property: &Property,
    graph: &Graph,
    var: VarId,
    merged: &[Option<usize>],
    gone: Range<usize>,
) -> Option<()> {
    let model = draft.model;
    let (vertices, edges) = edges(model, &draft.case, graph, property, Place::ROOT);
    let stays = |vertex: usize| merged[vertex] == Some(vertex);
    let mut left = 0;
    let ranks: Vec<usize> = (0..vertices)
        .map(|vertex| {
            left += usize::from(stays(vertex));
            left - usize::from(stays(vertex))
        })
        .collect();
    let renamed = |vertex: usize| ranks[merged[vertex].unwrap_or(vertex)];
    let mut seen = HashSet::default();
    let mut is_kept = |&row: &usize| {
        let [a, b] = edges[row];
        let new = edges[row].map(renamed);
        !gone.contains(&row)
            && merged[a].and(merged[b]).is_some()
            && (new[0] != new[1] || a == b)
            && (!graph.class.simple || seen.insert(graph.class.key(new)))
    };
    let kept: Vec<usize> = (0..edges.len()).filter(&mut is_kept).collect();
    let lower =
        |draft: &mut Draft, var, amount: usize| draft.map(var, |count| count - amount as Int);
    for table in model
        .counted_by(var)
        .filter(|&table| table != property.table)
    {
        let case = &draft.case;
        let owners = (0..case.row_count(model.parent(table))).map(|owner| case.owned(table, owner));
        let of_vertices = |rows: Range<usize>| {
            rows.clone()
                .filter(move |row| rows.len() != vertices || stays(row - rows.start))
        };
        let rows: Vec<usize> = owners.flat_map(of_vertices).collect();
        draft.select(table, &rows);
    }
    draft.select(property.table, &kept);
    lower(draft, var, vertices - left);
    if let [count] = model.tables[property.table].count.vars()[..]
        && count != var
        && model.table_of(count) == ROOT
    {
        lower(draft, count, edges.len() - kept.len());
    }
    for (pointer, first) in pointers(model, var) {
        let vertex = |value: Int| {
            usize::try_from(value - first)
                .ok()
                .filter(|&vertex| vertex < vertices)
        };
        draft.map(pointer, |value| {
            vertex(value).map_or(value, |vertex| first + renamed(vertex) as Int)
        });
    }
    Some(())
}

/// Removes one row of a list that a single value counts.
pub fn remove_one(draft: &mut Draft, table: usize, row: usize) -> Option<()> {
    let model = draft.model;
    let [var] = model.tables[table].count.vars()[..] else {
        return None;
    };
    (model.parent(table) == ROOT).then_some(())?;
    cut(draft, var, 0, row..row + 1, true)
}
