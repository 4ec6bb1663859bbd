//! Planning all the values of a list at once.

use std::ops::Range;

use super::Stylist;
use crate::spec::build::Brief;
use crate::spec::case::Place;
use crate::spec::column::{Column, with_values};
use crate::spec::expr::Int;
use crate::spec::generate::arrange::Arrangement;
use crate::spec::generate::draw::{shuffle, uniform};
use crate::spec::generate::fit::{fit_budget, fit_quota, make_distinct};
use crate::spec::generate::{Values, graphs, points};
use crate::spec::interval::Interval;
use crate::spec::model::{Kind, Property, ROOT, Shape, VarId};
use crate::spec::quota::Tally;

/// A longer list, if its way of drawing is dear, takes its values from among this many.
const POOL: usize = 1 << 16;

impl Stylist<'_> {
    /// Values for all `rows`, each in `range`.
    pub(super) fn many(&mut self, rows: usize, range: Interval) -> Column {
        let even = self
            .draw
            .even_part(self.within(range))
            .filter(|_| self.step == 1);
        if let Some(part) = even {
            return Column::of(range, (0..rows).map(|_| uniform(self.rng, part)));
        }
        let mut column = Column::of(range, (0..rows.min(POOL)).map(|_| self.one(range)));
        with_values!(&mut column, values => {
            let pool = if rows > POOL { values.clone() } else { Vec::new() };
            values.extend((POOL..rows).map(|_| pool[self.rng.below(POOL)]));
        });
        column
    }

    pub(super) fn plan_list(&mut self, brief: &Brief) {
        let (model, range) = (brief.model, brief.range());
        let own = |property: &&Property| {
            property.table == brief.table() && property.shape.vars() == [brief.var]
        };
        let (mut distinct, mut order, mut quotas) = (None, None, Vec::new());
        for property in model.properties.iter().filter(own) {
            if let Shape::Sorted(_, sorted) = property.shape {
                let arrangement = if sorted.descending {
                    Arrangement::Reversed
                } else {
                    Arrangement::Sorted
                };
                order = Some((property.within, arrangement));
                distinct = distinct.or(sorted.strict.then_some(property.within));
            } else if matches!(property.shape, Shape::Distinct(_)) {
                distinct = Some(property.within);
            } else if let Shape::Quota(_, quota) = &property.shape {
                quotas.push((property.within, quota));
            }
        }
        // All different, though they need not be. Drawn from near a bound, they then lie side by side.
        let has_room = range.size() >= brief.rows as Int && !model.is_count(brief.var);
        if has_room && self.scale.values != Values::Uniform && self.rng.one_in(8) {
            distinct = distinct.or(Some(ROOT));
        }
        // Then the values may be put in another order, but not be made anew.
        let kept = distinct.or(quotas.first().map(|&(within, _)| within));
        let lines = model
            .dimensions(brief.table())
            .pop()
            .map_or(ROOT, |list| model.parent(list));
        let (within, arrangement) = order.unwrap_or_else(|| match kept {
            _ if self.scale.values == Values::Uniform => (ROOT, Arrangement::AsDrawn),
            Some(within) => (within, Arrangement::order(self.rng)),
            None => (
                self.rng.choose([ROOT, lines, lines]),
                Arrangement::any(self.rng),
            ),
        });
        let is_plain =
            arrangement == Arrangement::AsDrawn && kept.is_none() && brief.budgets.is_empty();
        let echoes = lines != ROOT
            && kept.is_none()
            && self.scale.values != Values::Uniform
            && self.rng.one_in(5);
        if (is_plain && !echoes)
            || (brief.varies && kept.is_none() && order.is_none() && !self.rng.one_in(5))
        {
            return;
        }
        let groups = |table| {
            (0..brief.case.row_count(table)).map(move |row| {
                brief
                    .case
                    .below(model, Place::new(table, row), brief.table())
            })
        };
        let (mut plan, window) = (self.many(brief.rows, range), self.window);
        for rows in distinct.into_iter().flat_map(groups) {
            plan.edit(rows, |values| {
                make_distinct(self.rng, values, window, range)
            });
        }
        for (within, quota) in quotas {
            for (owner, rows) in groups(within).enumerate() {
                let tally = Tally::new(model, brief.case, quota, Place::new(within, owner));
                let tally = if distinct.is_some() {
                    tally.without_repeats()
                } else {
                    tally
                };
                plan.edit(rows, |values| fit_quota(self.rng, tally, values, range));
            }
        }
        for rows in groups(within) {
            with_values!(&mut plan, values => arrangement.apply(self.rng, &mut values[rows], window));
        }
        if echoes {
            // Lines that mostly repeat the one before.
            let mut before: Range<usize> = 0..0;
            for rows in groups(lines) {
                for (row, earlier) in rows.clone().zip(before) {
                    if !self.rng.one_in(rows.len() + 1) {
                        with_values!(&mut plan, values => values[row] = values[earlier]);
                    }
                }
                before = rows;
            }
        }
        for budget in brief.budgets {
            fit_budget(self.rng, brief, budget, &mut plan);
        }
        self.plan = plan;
    }

    /// Plans the columns of a graph or a figure, if this is the first of them.
    pub(super) fn plan_together(&mut self, brief: &Brief) -> Option<()> {
        let columns = brief.model.properties.iter().find_map(|property| {
            (property.shape.vars().iter().min() == Some(&brief.var)).then_some(())?;
            match property.shape {
                Shape::Graph(ref graph) => Some(graphs::columns(self.rng, brief, property, graph)),
                Shape::Points(vars, figure) => {
                    let magnitude = self.scale.magnitude;
                    let columns =
                        points::columns(self.rng, brief, property, (vars, figure), magnitude);
                    Some(columns.map(Vec::from))
                }
                _ => None,
            }
        });
        self.pending.extend(columns.unwrap_or(Some(Vec::new()))?);
        Some(())
    }

    /// Copies an earlier list of the same kind with a few changes, so that the two nearly match.
    pub(super) fn plan_copy(&mut self, brief: &Brief) -> Option<()> {
        let (model, own) = (brief.model, &brief.model.vars[brief.var]);
        let is_plain = brief.budgets.is_empty()
            && !model
                .properties
                .iter()
                .any(|property| property.shape.vars().contains(&brief.var));
        let times = if matches!(own.kind, Kind::Letter(_)) {
            3
        } else {
            10
        };
        (is_plain && self.scale.values != Values::Uniform && self.rng.one_in(times))
            .then_some(())?;
        let is_alike =
            |&other: &VarId| model.vars[other].kind == own.kind && model.table_of(other) != ROOT;
        let other = &brief.case.columns[(0..brief.var).rfind(is_alike)?];
        let start = if self.rng.one_in(2) {
            0
        } else {
            self.rng.below(other.len().max(1))
        };
        let mut plan: Vec<Int> = other.iter().cycle().skip(start).take(brief.rows).collect();
        (plan.len() == brief.rows).then_some(())?;
        match self.rng.below(6) {
            0 => plan.reverse(),
            1 => shuffle(self.rng, &mut plan),
            _ => {}
        }
        for _ in 0..self.rng.below(3) {
            plan[self.rng.below(brief.rows)] = self.one(brief.range());
        }
        self.plan = plan.into_iter().collect();
        Some(())
    }
}
