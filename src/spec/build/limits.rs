//! What each row of a column may hold, beyond the range of the whole column.

use std::ops::Range;

use foldhash::HashSet;

use super::budget::Budget;
use crate::spec::case::{Case, Place};
use crate::spec::check::key;
use crate::spec::expr::{Expr, Int, Op, Test};
use crate::spec::interval::Interval;
use crate::spec::model::{Model, Property, ROOT, Rule, Shape, SourceId, VarId};
use crate::spec::propagate::Known;
use crate::spec::quota::Tally;

pub struct Limits<'a> {
    model: &'a Model,
    var: VarId,
    /// Such as `l <= r`: the line, what the column is compared with, and how far from that it may be.
    bounds: Vec<(SourceId, &'a Expr, Interval)>,
    /// Rules that narrow a row's range as far as they can, and must then be tested.
    rules: Vec<&'a Rule>,
    lists: Vec<List<'a>>,
    pub budgets: Vec<Budget<'a>>,
}

/// A property of the column, part of the way through one group of rows.
struct List<'a> {
    property: &'a Property,
    rows: Range<usize>,
    seen_values: HashSet<Int>,
    seen_keys: HashSet<Vec<Int>>,
    /// Of open brackets.
    depth: Int,
    tally: Option<Tally>,
}

impl<'a> Limits<'a> {
    pub fn new(model: &'a Model, case: &Case, ranges: &[Interval], var: VarId) -> Self {
        let table = model.table_of(var);
        let (mut bounds, mut rules) = (Vec::new(), Vec::new());
        let is_earlier = |other: &VarId| model.settled_by(*other) < var;
        for rule in model
            .rules
            .iter()
            .filter(|rule| !rule.is_in_range && rule.vars.contains(&var))
        {
            let is_due = rule
                .vars
                .iter()
                .all(|other| *other == var || is_earlier(other));
            match rule
                .test
                .bound_on(var)
                .filter(|_| is_due && rule.table == table)
            {
                // The range of the column has it already.
                Some((other, _)) if table != ROOT && model.is_fixed(other) => {}
                Some((other, offsets)) => bounds.push((rule.source, other, offsets)),
                None if is_due && model.is_under(rule.table, table) => rules.push(rule),
                None if rule.table == table && table != ROOT => {
                    let in_row =
                        |other: &VarId| is_earlier(other) && model.table_of(*other) != ROOT;
                    if rule.subscripted || rule.vars.iter().any(in_row) {
                        rules.push(rule);
                    }
                }
                None => {}
            }
        }
        let is_due = |property: &&Property| {
            !matches!(property.shape, Shape::Graph(_) | Shape::Points(..))
                && property.shape.vars().last() == Some(&var)
        };
        let list = |property| List {
            property,
            rows: 0..0,
            seen_values: HashSet::default(),
            seen_keys: HashSet::default(),
            depth: 0,
            tally: None,
        };
        let sums = model.inputs().end..model.vars.len();
        Self {
            model,
            var,
            bounds,
            rules,
            lists: model.properties.iter().filter(is_due).map(list).collect(),
            budgets: sums
                .filter_map(|sum| Budget::new(model, case, ranges, var, sum))
                .collect(),
        }
    }

    pub fn varies(&self) -> bool {
        !self.bounds.is_empty()
    }

    pub fn is_free(&self) -> bool {
        self.bounds.is_empty()
            && self.rules.is_empty()
            && self.lists.is_empty()
            && self.budgets.is_empty()
    }

    /// The rows of the rule's table that are at or below `place`, if they are counted yet.
    fn places(
        &self,
        case: &Case,
        rule: &Rule,
        place: Place,
    ) -> impl Iterator<Item = Place> + use<> {
        let (model, table) = (self.model, rule.table);
        let is_counted = table == place.table
            || case.ends[table].len() == case.row_count(model.parent(table)).max(1);
        let rows = if is_counted {
            case.below(model, place, table)
        } else {
            0..0
        };
        rows.map(move |row| Place::new(table, row))
    }

    /// The range of the next row, which is at `place`.
    pub fn range(
        &mut self,
        case: &Case,
        ranges: &[Interval],
        place: Place,
    ) -> Result<Interval, SourceId> {
        let (model, var) = (self.model, self.var);
        let known = |place| Known {
            model,
            ranges,
            row: Some((case, place)),
        };
        let mut range = ranges[var];
        let mut narrow = |limit: Interval, source| {
            range = range.meet(limit);
            if range.is_empty() {
                Err(source)
            } else {
                Ok(())
            }
        };
        for &(source, other, offsets) in &self.bounds {
            if let Some(value) = other.value(model, case, place) {
                narrow(offsets.apply(Op::Add, Interval::point(value)), source)?;
            }
        }
        for rule in &self.rules {
            for place in self.places(case, rule, place) {
                narrow(known(place).allowed(&rule.test, var), rule.source)?;
            }
        }
        for list in &mut self.lists {
            narrow(
                list.range(model, case, ranges[var], place),
                list.property.source,
            )?;
        }
        for budget in &mut self.budgets {
            let allowed = budget.enter(place.row);
            narrow(
                known(place).demand(budget.term, allowed, var),
                budget.source,
            )?;
        }
        Ok(range)
    }

    /// Tests the value that is stored at `place`, and takes note of it if it passes.
    pub fn admit(&mut self, case: &Case, place: Place) -> Result<(), SourceId> {
        let model = self.model;
        for rule in &self.rules {
            if !self
                .places(case, rule, place)
                .all(|place| rule.test.holds(model, case, place))
            {
                return Err(rule.source);
            }
        }
        let adds = |budget: &Budget| budget.term.value(model, case, place).unwrap_or(0);
        if let Some(budget) = self
            .budgets
            .iter()
            .find(|budget| !budget.allowed.contains(adds(budget)))
        {
            return Err(budget.source);
        }
        let value = case.get(self.var, place.row).unwrap_or(0);
        if let Some(list) = self
            .lists
            .iter()
            .find(|list| !list.admits(model, case, value, place))
        {
            return Err(list.property.source);
        }
        for list in &mut self.lists {
            list.add(model, case, value, place);
        }
        for budget in &mut self.budgets {
            budget.spent = budget.spent.saturating_add(adds(budget));
        }
        Ok(())
    }

    /// Other values to try in `range`, the nearest to `wish` first.
    pub fn alternatives(
        &self,
        ranges: &[Interval],
        range: Interval,
        wish: Int,
    ) -> impl Iterator<Item = Int> + use<> {
        let (model, var) = (self.model, self.var);
        let mut nearest = Vec::new();
        let mut reach = 100;
        for rule in &self.rules {
            if let Test::Any(tests) = &rule.test {
                let known = Known::ranges(model, ranges);
                let parts = tests
                    .iter()
                    .map(|test| known.allowed(test, var).meet(range));
                nearest.extend(
                    parts
                        .filter(|part| !part.is_empty())
                        .map(|part| part.nearest(wish)),
                );
            }
            // Primes of 64 bits lie up to about 1,500 apart.
            reach = if matches!(rule.test, Test::Prime(_)) {
                2000
            } else {
                reach
            };
        }
        let tallies = self.lists.iter().filter_map(|list| list.tally.as_ref());
        nearest.extend(tallies.flat_map(|tally| tally.near(wish)));
        nearest.sort_by_key(|value| value.abs_diff(wish));
        let farthest = (wish - range.low).max(range.high - wish);
        let far = std::iter::successors(Some(reach), |step: &Int| step.checked_add(step / 2 + 1));
        let steps = (1..reach)
            .chain(far)
            .take_while(move |&step| step <= farthest);
        let around = steps.flat_map(move |step| [wish - step, wish + step]);
        (nearest
            .into_iter()
            .chain(around)
            .chain([range.low, range.high]))
        .filter(move |&value| range.contains(value) && value != wish)
    }
}

impl List<'_> {
    fn range(&mut self, model: &Model, case: &Case, whole: Interval, place: Place) -> Interval {
        if !self.rows.contains(&place.row) {
            let owner = case.above(model, place, self.property.within);
            self.rows = case.below(model, owner, place.table);
            if let Shape::Quota(_, quota) = &self.property.shape {
                self.tally = Some(Tally::new(model, case, quota, owner));
            }
            self.seen_values.clear();
            self.seen_keys.clear();
            self.depth = 0;
        }
        let later = (self.rows.end - place.row - 1) as Int;
        match self.property.shape {
            Shape::Sorted(var, order) => {
                let before = (place.row > self.rows.start)
                    .then(|| case.get(var, place.row - 1))
                    .flatten();
                let step = Int::from(order.strict);
                match order.descending {
                    true => Interval::new(
                        whole.low + later * step,
                        before.map_or(whole.high, |before| before - step),
                    ),
                    false => Interval::new(
                        before.map_or(whole.low, |before| before + step),
                        whole.high - later * step,
                    ),
                }
            }
            Shape::Balanced(_) if self.depth == 0 => Interval::point(0),
            Shape::Balanced(_) if self.depth > later => Interval::point(1),
            _ => Interval::ALL,
        }
    }

    /// What must not have come before, where that is more than the value at `place` and complete by now.
    fn key(&self, model: &Model, case: &Case, place: Place) -> Option<Vec<Int>> {
        match &self.property.shape {
            Shape::Distinct(vars) if self.property.table != place.table => {
                let line = case.above(model, place, model.parent(place.table));
                let is_last_letter = place.row + 1 == case.owned(place.table, line.row).end;
                (is_last_letter && line.table == self.property.table)
                    .then(|| key(model, case, vars, line))
            }
            Shape::Distinct(vars) if vars.len() > 1 => Some(key(model, case, vars, place)),
            _ => None,
        }
    }

    fn admits(&self, model: &Model, case: &Case, value: Int, place: Place) -> bool {
        let later = self.rows.end - place.row - 1;
        !self.seen_values.contains(&value)
            && self
                .key(model, case, place)
                .is_none_or(|key| !self.seen_keys.contains(&key))
            && self
                .tally
                .as_ref()
                .is_none_or(|tally| tally.admits(value, later))
    }

    fn add(&mut self, model: &Model, case: &Case, value: Int, place: Place) {
        match (&self.property.shape, &mut self.tally) {
            (_, Some(tally)) => tally.add(value),
            (Shape::Distinct(vars), _) if vars.len() == 1 && self.property.table == place.table => {
                self.seen_values.insert(value);
            }
            (Shape::Balanced(_), _) => self.depth += if value == 0 { 1 } else { -1 },
            _ => self.seen_keys.extend(self.key(model, case, place)),
        }
    }
}
