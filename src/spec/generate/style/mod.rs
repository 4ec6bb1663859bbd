//! The chooser that generates: it gives each column a style, and draws its values.

mod lists;

use super::draw::{Draw, around, uniform};
use super::{Scale, Values};
use crate::rng::Rng;
use crate::spec::build::{Brief, Chooser};
use crate::spec::column::Column;
use crate::spec::expr::{Expr, Int};
use crate::spec::interval::Interval;
use crate::spec::model::{Kind, ROOT, Rule, VarId};

pub struct Stylist<'a> {
    rng: &'a mut Rng,
    scale: Scale,
    /// The way of all numbers, in a case where they have the same.
    shared: Option<Draw>,
    /// Every count is as high as it can be.
    is_fullest: bool,
    /// Columns that were planned together, such as both ends of the edges.
    pending: Vec<(VarId, Column)>,
    // The rest is about the column at hand.
    draw: Draw,
    /// The values that the scale allows. A row whose range lies outside keeps as near as it can.
    window: Interval,
    /// Its values, if they were planned together.
    plan: Column,
    /// Decimals are multiples of this.
    step: Int,
}

impl<'a> Stylist<'a> {
    pub fn new(rng: &'a mut Rng, scale: Scale) -> Self {
        let wide = Interval::new(0, 1000);
        let shared = match (scale.values, rng.below(4)) {
            (Values::Uniform, _) | (Values::Any, 0) => Some(Draw::Uniform),
            (Values::Extreme, 0) => Some(Draw::High(rng.choose([0, 0, 1, 5]))),
            (Values::Extreme, 1) => Some(Draw::extreme(rng, wide)),
            _ => None,
        };
        Self {
            is_fullest: scale.values == Values::Uniform || rng.below(5) < 3,
            rng,
            scale,
            shared,
            pending: Vec::new(),
            draw: Draw::Uniform,
            window: Interval::ALL,
            plan: Column::default(),
            step: 1,
        }
    }

    /// Sets the window and the way of a value that counts rows or vertices.
    fn style_count(&mut self, brief: &Brief) {
        let (model, known, range) = (brief.model, brief.known(), brief.range());
        let mut window = range;
        let mut limit = |count: &Expr, most: Int| {
            let least = known.range(count).low;
            let most = most.max(least + most.min(2));
            let narrowed = window.meet(known.demand(count, Interval::at_most(most), brief.var));
            window = if narrowed.is_empty() {
                window
            } else {
                narrowed
            };
        };
        let (length, cells) = (self.scale.length as Int, self.scale.cells as Int);
        for table in model.counted_by(brief.var) {
            let chains = (table..model.tables.len()).filter(|&inner| model.is_under(inner, table));
            let own = known.rows(table, model.parent(table)).low.max(1);
            let others = chains
                .map(|inner| known.rows(inner, ROOT).low / own)
                .max()
                .unwrap_or(1);
            let most = cells / others.max(brief.rows as Int);
            let uses = |inner: usize| inner != table && model.is_under(inner, table);
            let most = if model.counted_by(brief.var).any(uses) {
                most.isqrt()
            } else {
                most
            };
            limit(&model.tables[table].count, most.min(length));
        }
        for (_, graph) in model
            .graphs()
            .filter(|(_, graph)| graph.vertices.reads(brief.var))
        {
            limit(
                &graph.vertices,
                if self.scale.is_full {
                    length
                } else {
                    length.min(cells)
                },
            );
        }
        self.window = window;
        let later = || (brief.var + 1..model.inputs().end).filter(|&later| model.is_count(later));
        let is_last = later().next().is_none();
        // Then a low count leaves no other list long.
        let bounds_the_rest = later().all(|later| {
            let reads_both =
                |rule: &Rule| [brief.var, later].iter().all(|it| rule.vars.contains(it));
            model.rules.iter().any(reads_both)
        });
        let top = window.high;
        let overflows = |outer| {
            let mut inner = (outer + 1..model.tables.len()).filter(|&it| model.is_under(it, outer));
            inner.any(|inner| known.rows(inner, ROOT).high > cells)
        };
        let is_crowded =
            !brief.budgets.is_empty() || (!is_last && model.counted_by(brief.var).any(overflows));
        self.draw = match (self.scale.is_full, self.rng.below(10)) {
            (false, _) if brief.table() != ROOT => Draw::any(self.rng, window),
            (false, 0..=4) => Draw::Uniform,
            (false, 5..=7) => Draw::High(window.size() / 4),
            (false, 8) => Draw::Power(2),
            (false, _) => Draw::Low(2),
            (true, 0..=3) if is_crowded && !is_last => Draw::Near(top.isqrt(), 0),
            _ if is_last || (self.is_fullest && !is_crowded) => Draw::High(0),
            (true, 0..=5) => Draw::High(1),
            (true, 6 | 7) => Draw::Near(top.isqrt() * 3 / 2, top.isqrt() / 4),
            (true, 8) => Draw::Near(top / 2, top / 4),
            (true, _) if bounds_the_rest => Draw::High(0),
            (true, _) => Draw::Low(2),
        };
    }

    fn style_number(&mut self, brief: &Brief, decimals: u32) {
        let unit = Int::pow(10, decimals);
        if decimals > 0 && self.scale.values != Values::Uniform {
            self.step = self.rng.choose([1, 1, unit, unit / 2, unit / 10]);
        }
        self.window = around(brief.range(), 0, self.scale.magnitude.saturating_mul(unit));
        self.draw = match (&self.shared, self.scale.values) {
            (Some(shared), _) => shared.clone(),
            (_, Values::Extreme) if !self.rng.one_in(4) => Draw::extreme(self.rng, self.window),
            _ => self
                .related(brief)
                .unwrap_or_else(|| Draw::any(self.rng, self.window)),
        };
    }

    /// Now and then, a way that draws what an earlier column holds, or what follows from that.
    fn related(&mut self, brief: &Brief) -> Option<Draw> {
        let rng = &mut *self.rng;
        (brief.var > 0 && rng.one_in(3)).then_some(())?;
        let other = if rng.one_in(2) {
            brief.var - 1
        } else {
            rng.below(brief.var)
        };
        let column = &brief.case.columns[other];
        (brief.model.vars[other].kind == brief.model.vars[brief.var].kind && column.len() > 0)
            .then_some(())?;
        let (count, jitter) = (column.len(), rng.choose([0, 0, 1]));
        let mut one = || {
            let start = rng.below(count);
            let value = column.get(start)?;
            let parts = rng.within(1..=brief.rows.clamp(2, 6)) as Int;
            let derived = match rng.below(6) {
                0 if count > 1 => brief
                    .case
                    .values(other, start..start + rng.below(count.min(50)) + 1)
                    .fold(0, Int::saturating_add),
                1 if count > 1 => column
                    .iter()
                    .take(100)
                    .filter(|_| rng.one_in(2))
                    .fold(0, Int::saturating_add),
                0 | 1 => value / parts,
                2 => value * parts,
                _ => value,
            };
            Some(derived.saturating_add(uniform(rng, Interval::new(-jitter, jitter))))
        };
        let values: Vec<Int> = (0..(2 * brief.rows).min(200))
            .filter_map(|_| one())
            .filter(|&value| self.window.contains(value))
            .collect();
        (!values.is_empty()).then_some(Draw::OneOf(values))
    }

    #[inline]
    fn within(&self, range: Interval) -> Interval {
        Interval::new(
            range.nearest(self.window.low),
            range.nearest(self.window.high),
        )
    }

    #[inline]
    fn one(&mut self, range: Interval) -> Int {
        let within = self.within(range);
        let value = self.draw.draw(self.rng, within);
        if self.step > 1 && within.contains(value / self.step * self.step) {
            value / self.step * self.step
        } else {
            value
        }
    }
}

impl Chooser for Stylist<'_> {
    fn begin(&mut self, brief: &Brief) -> bool {
        let (model, var) = (brief.model, brief.var);
        (self.plan, self.step) = (Column::default(), 1);
        if self.plan_together(brief).is_none() {
            return false;
        }
        if let Some(at) = self.pending.iter().position(|(other, _)| *other == var) {
            (self.window, self.draw) = (brief.range(), Draw::Uniform);
            self.plan = self.pending.swap_remove(at).1;
            return true;
        }
        match model.vars[var].kind {
            _ if model.is_count(var) => self.style_count(brief),
            Kind::Number { decimals } => self.style_number(brief, decimals),
            _ => {
                self.window = brief.range();
                self.draw = match self.scale.values {
                    Values::Uniform => Draw::Uniform,
                    _ => Draw::symbols(self.rng, self.window),
                };
            }
        }
        if brief.table() != ROOT && (model.is_count(var) || self.plan_copy(brief).is_none()) {
            self.plan_list(brief);
        }
        true
    }

    fn fill(&mut self, column: &mut Column, rows: usize, range: Interval) -> Option<()> {
        if self.plan.len() == 0 {
            *column = self.many(rows, range);
        } else if self.plan.first_outside(range).is_none() {
            *column = std::mem::take(&mut self.plan);
        } else {
            (0..rows)
                .try_for_each(|row| self.choose(row, range).map(|value| column.push(value)))?;
        }
        Some(())
    }

    #[inline]
    fn choose(&mut self, row: usize, range: Interval) -> Option<Int> {
        Some(match self.plan.get(row) {
            Some(planned) if range.contains(planned) => planned,
            _ => self.one(range),
        })
    }
}
