//! What a chain of comparisons says beyond its links.

use super::rules::comparison;
use super::{Resolver, Result};
use crate::spec::expr::Cmp;
use crate::spec::model::{ROOT, Rule};
use crate::spec::syntax::ast::{Constraint, Quality, Relation, Term};

impl Resolver<'_> {
    /// Reads `1 <= a <= n` as bounding `n` too, unless `n` has a lower bound of its own. The rules for
    /// `a` don't, since they say nothing where there is no `a`.
    pub(super) fn bound_across_lists(&mut self, constraint: &Constraint) -> Result<()> {
        let (sides, relations) = match constraint {
            Constraint::Chain(sides, relations) => (sides, relations),
            Constraint::All(parts) => {
                return parts
                    .iter()
                    .try_for_each(|part| self.bound_across_lists(part));
            }
            _ => return Ok(()),
        };
        let pairs = (2..sides.len()).flat_map(|last| (0..last - 1).map(move |first| (first, last)));
        for (first, last) in pairs {
            let reversed = relations[first].reversed;
            let is_ordered = |it: &Relation| {
                it.reversed == reversed && matches!(it.cmp, Cmp::Below | Cmp::AtMost)
            };
            if !relations[first..last].iter().all(is_ordered) {
                continue;
            }
            for (left, right) in sides[first]
                .iter()
                .flat_map(|a| sides[last].iter().map(move |b| (a, b)))
            {
                let (low, high) = if reversed {
                    (right, left)
                } else {
                    (left, right)
                };
                if (low.names().is_empty() && *low != Term::Dots && self.lacks_bound(high, true))
                    || (high.names().is_empty()
                        && *high != Term::Dots
                        && self.lacks_bound(low, false))
                {
                    let at_most = Relation {
                        cmp: Cmp::AtMost,
                        reversed: false,
                    };
                    self.constraint(&comparison(low, at_most, high), false)?;
                }
            }
        }
        Ok(())
    }

    /// Whether `term` is a single number that no constraint bounds from below, or from above.
    fn lacks_bound(&self, term: &Term, from_below: bool) -> bool {
        let var = term.name().and_then(|name| self.variable(name).ok());
        var.is_some_and(|(var, _)| {
            let mut stated = self
                .model
                .rules
                .iter()
                .filter(|rule| rule.table == ROOT && (rule.is_in_range || rule.vars.len() > 1));
            let bounds = |rule: &Rule| {
                rule.test.bound_on(var).is_some_and(|(_, offsets)| {
                    if from_below {
                        offsets.low >= 0
                    } else {
                        offsets.high <= 0
                    }
                })
            };
            self.model.table_of(var) == ROOT && !stated.any(bounds)
        })
    }

    /// Turns `a_1 < a_2 < ... < a_n` into `a` within its chain, and gives the order that it states.
    pub(super) fn fold_dots(
        &self,
        dots: usize,
        sides: &mut Vec<Vec<Term>>,
        relations: &mut Vec<Relation>,
    ) -> Result<Constraint> {
        let name_at = |at: usize| match sides.get(at).map(Vec::as_slice) {
            Some([Term::Name(name)]) => Some(name.bare()),
            _ => None,
        };
        let name =
            name_at(dots + 1).filter(|name| name_at(dots.wrapping_sub(1)).as_ref() == Some(name));
        let Some(name) = name.filter(|_| matches!(relations[dots].cmp, Cmp::Below | Cmp::AtMost))
        else {
            return Err(self.error("dots stand within a row in order, as in `a_1 < ... < a_n`"));
        };
        let is_in_row = |at: &usize| name_at(*at).as_ref() == Some(&name);
        let first = (0..dots).rev().take_while(is_in_row).last().unwrap_or(dots);
        let last = (dots + 1..sides.len())
            .take_while(is_in_row)
            .last()
            .unwrap_or(dots);
        let sorted = Constraint::Is(
            vec![Term::Name(name.clone())],
            Quality::Sorted(relations[dots]),
        );
        sides.splice(first..=last, [vec![Term::Name(name)]]);
        relations.drain(first..last);
        Ok(sorted)
    }
}
