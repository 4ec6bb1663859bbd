//! Bringing values nearer to zero: all at once, in groups, and one by one.

use anyhow::Result;

use super::Shrinker;
use crate::engine::Oracle;
use crate::spec::build::repair::Draft;
use crate::spec::case::Case;
use crate::spec::expr::Int;
use crate::spec::model::{Kind, ROOT, VarId};

/// Values get a search each in a case that has at most this many.
const MOST_SEARCHED: usize = 150;
/// Pairs of values are tried in a case that has at most this many.
const MOST_PAIRED: usize = 16;

/// A variable and a row.
type Cell = (VarId, usize);

#[derive(Clone, Copy)]
enum Change {
    Simplest,
    /// Each becomes its rank among them, which keeps their order and which are equal.
    Ranks,
    /// All move by as much as takes the smallest to its bound.
    Shift,
    Divide(Int),
    Cap(Int),
    Absolute,
}

impl<O: Oracle<Vec<Case>>> Shrinker<'_, O> {
    /// The variables whose values are not counts of rows.
    fn plain_vars(&self) -> Vec<VarId> {
        let model = self.model;
        model
            .inputs()
            .filter(|&var| model.counted_by(var).next().is_none())
            .collect()
    }

    /// The values that are not yet their simplest.
    fn cells(&self) -> Vec<(Cell, Int)> {
        let column = |var: VarId| {
            let simplest = self.model.simplest(var);
            let values = self.case().columns[var].iter().enumerate();
            values
                .filter(move |&(_, value)| value != simplest)
                .map(move |(row, value)| ((var, row), value))
        };
        self.plain_vars()
            .into_iter()
            .flat_map(column)
            .take(MOST_SEARCHED + 1)
            .collect()
    }

    pub(super) fn simplify_all(&mut self) -> Result<()> {
        let vars = self.plain_vars();
        self.first([Change::Simplest], |draft, change| {
            apply(draft, &vars, change)
        })
        .map(drop)
    }

    pub(super) fn lower_together(&mut self) -> Result<()> {
        let (model, vars) = (self.model, self.plain_vars());
        let ends: Vec<VarId> = model
            .graphs()
            .flat_map(|(property, _)| property.shape.vars())
            .collect();
        let is_number = |var: &VarId| {
            matches!(model.vars[*var].kind, Kind::Number { .. }) && !ends.contains(var)
        };
        let numbers: Vec<VarId> = vars.iter().copied().filter(is_number).collect();
        // Variables with the same bounds are often compared, so they may have to fall together.
        let alike = |var: &VarId| {
            let (own, other) = (&model.vars[*var], |other: &VarId| &model.vars[*other]);
            let is_alike = |var: &VarId| {
                other(var).kind == own.kind && other(var).range.high == own.range.high
            };
            vars.iter().copied().filter(is_alike).collect()
        };
        let mut groups: Vec<Vec<VarId>> = vec![numbers, ends.clone()];
        for group in vars
            .iter()
            .map(alike)
            .chain(vars.iter().map(|&var| vec![var]))
        {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        use Change::*;
        let changes = [
            Simplest,
            Ranks,
            Cap(10),
            Shift,
            Divide(1_000_000),
            Divide(1000),
            Divide(10),
            Divide(2),
            Absolute,
        ];
        for group in groups.iter().filter(|group| !group.is_empty()) {
            // Dividing by two for ever would creep, so the search for single values finishes the job.
            for _ in 0..4 {
                if self
                    .first(changes, |draft, change| apply(draft, group, change))?
                    .is_none()
                {
                    break;
                }
            }
        }
        for var in vars.into_iter().filter(|&var| model.table_of(var) != ROOT) {
            let simplest = model.simplest(var);
            self.by_stretches(
                |case| case.columns[var].len(),
                1,
                |draft, rows, _| {
                    rows.for_each(|row| draft.set(var, row, simplest));
                    Some(())
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn lower_each(&mut self) -> Result<()> {
        let mut cells = self.cells();
        if cells.len() > MOST_SEARCHED {
            cells.retain(|&((var, _), _)| self.model.table_of(var) == ROOT);
        }
        let mut values: Vec<Int> = cells.iter().map(|&(_, value)| value).collect();
        values.sort_unstable();
        values.dedup();
        let equal = values.into_iter().map(|value| {
            let same = cells.iter().filter(|other| other.1 == value);
            same.map(|other| other.0).collect::<Vec<_>>()
        });
        let single = cells.iter().map(|&(cell, _)| vec![cell]);
        for group in equal.filter(|group| group.len() > 1).chain(single) {
            self.lower(&group, None)?;
        }
        Ok(())
    }

    /// Moves the values in `group` towards zero by as much as still fails, and that in `other` away from it.
    fn lower(&mut self, group: &[Cell], other: Option<Cell>) -> Result<()> {
        let model = self.model;
        let room = |case: &Case| {
            let room = |&(var, row): &Cell| {
                case.get(var, row)
                    .map_or(0, |value| (value - model.simplest(var)).abs())
            };
            group.iter().map(room).min().unwrap_or(0)
        };
        // The edit leaves `left` of the room.
        let edit = |draft: &mut Draft, left: Int| {
            let amount = room(&draft.case) - left;
            (amount > 0 && left >= 0).then_some(())?;
            let moves = group
                .iter()
                .map(|&cell| (cell, -amount))
                .chain(other.map(|cell| (cell, amount)));
            for ((var, row), amount) in moves {
                let value = draft.case.get(var, row)?;
                draft.set(var, row, value + amount * if value < 0 { -1 } else { 1 });
            }
            Some(())
        };
        let start = room(self.case());
        let is_lone = group.len() == 1 && other.is_none();
        let few =
            (0..if is_lone { 10 } else { 3 }).chain([start / 10, start / 2, start - 2, start - 1]);
        if self.first(few, edit)?.is_none_or(|left| left < 3) {
            return Ok(());
        }
        // It fails with `high` of the room left, and not with `low`. The number of digits is found first.
        let (mut low, mut high) = (2, room(self.case()));
        while low + 1 < high {
            let middle = if high / 4 > low {
                low.isqrt() * high.isqrt()
            } else {
                low.midpoint(high)
            };
            let middle = middle.clamp(low + 1, high - 1);
            match self.first([middle], edit)? {
                Some(_) => high = room(self.case()).min(middle),
                None => low = middle,
            }
        }
        Ok(())
    }

    /// Changes two values at once, where neither can change alone.
    pub(super) fn trade(&mut self) -> Result<()> {
        let (model, cells) = (self.model, self.cells());
        if cells.len() > MOST_PAIRED {
            return Ok(());
        }
        let before = self.steps;
        let is_number = |var: VarId| matches!(model.vars[var].kind, Kind::Number { .. });
        let numbers: Vec<Cell> = cells
            .iter()
            .map(|&(cell, _)| cell)
            .filter(|cell| is_number(cell.0))
            .collect();
        if numbers.len() > 2 {
            self.lower(&numbers, None)?;
        }
        for (at, &first) in numbers.iter().enumerate() {
            for &second in &numbers[at + 1..] {
                self.lower(&[first, second], None)?;
                if first.0 == second.0 && self.steps == before {
                    self.lower(&[first], Some(second))?;
                }
            }
        }
        // A value that takes over from its neighbour lets that row go.
        for var in self
            .plain_vars()
            .into_iter()
            .filter(|&var| model.table_of(var) != ROOT)
        {
            let rows = self.case().columns[var].len().min(MOST_PAIRED);
            let choices = (1..rows).flat_map(|row| [(row, true), (row, false)]);
            self.first(choices, |draft, (row, merges)| {
                let (a, b) = (draft.case.get(var, row - 1)?, draft.case.get(var, row)?);
                if merges {
                    draft.set(var, row - 1, a + b);
                    return super::rows::remove_one(draft, model.table_of(var), row)
                        .filter(|()| is_number(var));
                }
                draft.set(var, row - 1, b);
                draft.set(var, row, a);
                Some(())
            })?;
        }
        Ok(())
    }
}

fn apply(draft: &mut Draft, group: &[VarId], change: Change) -> Option<()> {
    let model = draft.model;
    let all = || group.iter().flat_map(|&var| draft.case.columns[var].iter());
    let simplest = group.iter().map(|&var| model.simplest(var)).min()?;
    let (least, most) = (all().min()?, all().map(Int::abs).max()?);
    let mut sorted = Vec::new();
    match change {
        Change::Ranks => {
            sorted.extend(all().chain([simplest]));
            sorted.sort_unstable();
            sorted.dedup();
        }
        Change::Divide(limit) | Change::Cap(limit) if most <= limit => return None,
        Change::Shift if least == simplest => return None,
        Change::Absolute if least >= 0 => return None,
        _ => {}
    }
    let rank = |value: Int| sorted.partition_point(|&other| other < value) as Int;
    for &var in group {
        draft.map(var, |value| match change {
            Change::Simplest => 0,
            Change::Ranks => simplest + rank(value) - rank(simplest),
            Change::Shift => value - least + simplest,
            Change::Divide(by) => value / by,
            Change::Cap(most) => value.clamp(-most, most),
            Change::Absolute => value.abs(),
        });
    }
    Some(())
}
