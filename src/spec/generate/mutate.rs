//! Small changes to a legal case. They often keep promises that no spec states.

use super::draw::{Draw, around, uniform};
use crate::rng::Rng;
use crate::spec::build::repair::Draft;
use crate::spec::case::{Case, Place};
use crate::spec::expr::{Expr, Int};
use crate::spec::model::{Kind, Model, VarId};

/// A legal case near `case`, and other than it. Its numbers stay near their old size.
pub fn mutate(model: &Model, rng: &mut Rng, case: &Case) -> Option<Case> {
    let attempt = |rng: &mut Rng| {
        let mut changed = case.clone();
        for _ in 0..rng.choose([1, 1, 1, 2, 2, 3, 5]) {
            let mut draft = Draft::of(model, &changed);
            let var = rng.below(model.inputs().end);
            if change(&mut draft, rng, var).is_some() {
                changed = draft.repair().unwrap_or(changed);
            }
        }
        (changed != *case).then_some(changed)
    };
    (0..10).find_map(|_| attempt(rng))
}

fn change(draft: &mut Draft, rng: &mut Rng, var: VarId) -> Option<()> {
    let (model, rows) = (draft.model, draft.case.columns[var].len());
    let row = rng.below(rows);
    let other_row = if rng.one_in(2) {
        row.saturating_sub(1)
    } else {
        rng.below(rows)
    };
    let (value, other) = (draft.case.get(var, row)?, draft.case.get(var, other_row)?);
    let range = model.vars[var].range;
    if model.is_count(var) {
        resize(draft, rng, var, row, value);
        return Some(());
    }
    if rng.one_in(4)
        && let Kind::Letter(alphabet) = &model.vars[var].kind
    {
        return copy_string(draft, rng, var, alphabet);
    }
    let is_number = matches!(model.vars[var].kind, Kind::Number { .. });
    let new = match rng.below(10) {
        0 if rows > 1 => other,
        1 | 2 if rows > 1 => {
            draft.set(var, other_row, value);
            other
        }
        _ if !is_number => uniform(rng, range),
        3 => range.nearest(0),
        4 => rng.choose([value / 2, value * 2, -value]),
        5 => {
            let shift = rng.choose([-1, 1]);
            draft.map(var, |value| value + shift);
            return Some(());
        }
        6 | 7 => Draw::AnyLength.draw(rng, around(range, value, value.abs().max(5))),
        _ => value + rng.choose([-2, -1, -1, 1, 1, 2]),
    };
    draft.set(var, row, new);
    Some(())
}

/// Makes one string of `var` equal to any other of the case. Chance would never spell a keyword.
fn copy_string(draft: &mut Draft, rng: &mut Rng, var: VarId, alphabet: &[u8]) -> Option<()> {
    let (model, case) = (draft.model, &draft.case);
    let is_string = |var: &VarId| matches!(model.vars[*var].kind, Kind::Letter(_));
    let source = rng.pick(&Vec::from_iter(model.inputs().filter(is_string)))?;
    let [from, to] = [source, var].map(|var| {
        let lines = model.parent(model.table_of(var));
        Place::new(lines, rng.below(case.row_count(lines)))
    });
    let (text, table) = (case.text(model, source, from)?, model.table_of(var));
    let old = Some(case.owned(table, to.row)).filter(|old| !old.is_empty())?;
    let new = std::iter::repeat_n(old.start, text.len());
    let rows = (0..old.start)
        .chain(new)
        .chain(old.end..case.row_count(table));
    draft.select(table, &Vec::from_iter(rows));
    if let Expr::Var(length) = model.tables[table].count
        && model.vars[length].kind == Kind::Length
    {
        draft.set(length, to.row, text.len() as Int);
    }
    for (row, letter) in (old.start..).zip(text) {
        draft.set(
            var,
            row,
            alphabet.iter().position(|&own| own == letter)? as Int,
        );
    }
    Some(())
}

/// Drops or repeats one row of each list that `var` counts.
fn resize(draft: &mut Draft, rng: &mut Rng, var: VarId, row: usize, value: Int) {
    let (model, grows, position) = (draft.model, rng.one_in(2), rng.below(1 << 30));
    for table in model.counted_below(var) {
        let place = Place::new(model.table_of(var), row);
        let mut rows: Vec<usize> = (0..draft.case.row_count(table)).collect();
        for owner in draft.case.below(model, place, model.parent(table)).rev() {
            let owned = draft.case.owned(table, owner);
            match owned.clone().nth(position % owned.len().max(1)) {
                Some(at) if grows => rows.insert(at, at),
                Some(at) => drop(rows.remove(at)),
                None => {}
            }
        }
        draft.select(table, &rows);
    }
    draft.set(var, row, value + if grows { 1 } else { -1 });
}
