//! What the constraints imply together. It changes nothing about what is legal, but lets long lists be built.

use super::{Resolver, Scope};
use crate::spec::expr::{Cmp, Expr, Int, LARGEST, Op, Test};
use crate::spec::model::{GraphClass, Order, Property, Quota, ROOT, Shape, VarId};
use crate::spec::syntax::ast::{Name, Term};

impl Resolver<'_> {
    /// Distinct pairs of different numbers up to `n` are the edges of a simple graph.
    pub(super) fn take_pairs_for_edges(&mut self) {
        for property in self.model.properties.clone() {
            let Some(([a, b, last], first, directed)) = self.as_edges(&property) else {
                continue;
            };
            let [a, b, last] = [a, b, last].map(|var| {
                Term::Name(Name {
                    text: self.model.vars[var].name.clone(),
                    subscripts: Vec::new(),
                    offset: 0,
                })
            });
            let class = GraphClass {
                directed,
                loopless: true,
                simple: true,
                ..GraphClass::default()
            };
            (self.source, self.scope) = (property.source, Scope::default());
            // It fails only where they are no list of edges after all, and then nothing is implied.
            let _ = self.graph(&Term::Tuple(vec![a, b]), class, &Term::of(first), &last);
        }
    }

    /// The two ends and the last vertex, the first vertex, and whether both orders of a pair may occur.
    fn as_edges(&self, property: &Property) -> Option<([VarId; 3], Int, bool)> {
        let model = &self.model;
        let (Shape::Distinct(vars), ROOT) = (&property.shape, property.within) else {
            return None;
        };
        let [a, b] = <[VarId; 2]>::try_from(&vars[..]).ok()?;
        let states = |cmp| {
            let test = Test::Compare(Expr::Var(a), cmp, Expr::Var(b));
            model.rules.iter().any(|rule| rule.test == test)
        };
        let first = |var| {
            let mut bounds = model.bounds_on(var).filter(|(_, offsets)| offsets.low == 0);
            bounds.find_map(|(bound, _)| bound.constant())
        };
        let last = |var| {
            model
                .bounds_on(var)
                .find_map(|(bound, offsets)| match *bound {
                    Expr::Var(last) if offsets.high == 0 && model.table_of(last) == ROOT => {
                        Some(last)
                    }
                    _ => None,
                })
        };
        let directed = !states(Cmp::Below);
        let is_alike = first(a) == first(b) && last(a) == last(b);
        (model.graph_of(a).is_none() && (!directed || states(Cmp::Unequal) && is_alike))
            .then_some(())?;
        Some(([a, b, last(b)?], first(a)?, directed))
    }

    /// Adds that a list whose values may not repeat, or only so often, is no longer than their bounds allow.
    pub(super) fn leave_room_for_distinct_values(&mut self) {
        for property in self.model.properties.clone() {
            let most = match &property.shape {
                Shape::Distinct(_) | Shape::Sorted(_, Order { strict: true, .. }) => Expr::Const(1),
                Shape::Quota(
                    var,
                    Quota::Each {
                        values,
                        times: [_, most],
                    },
                ) if self.stays_within(*var, values) && *most != Expr::Const(LARGEST) => {
                    most.clone()
                }
                _ => continue,
            };
            let list = self.model.tables[property.table].clone();
            if list.parent != property.within {
                continue;
            }
            let rooms = property
                .shape
                .vars()
                .into_iter()
                .map(|var| self.room(var, &property));
            let room = rooms
                .reduce(|a, b| Some(Expr::binary(Op::Mul, a?, b?)))
                .flatten();
            if let Some(room) = room {
                self.source = property.source;
                let room = Expr::binary(Op::Max, room, Expr::Const(0));
                // It fails only where the two are in different lists, and then nothing is implied.
                let _ = self.add_rule(Test::at_most(list.count, Expr::binary(Op::Mul, room, most)));
            }
        }
    }

    /// Whether `ends` are the very bounds of `var`, or no bounds at all.
    fn stays_within(&self, var: VarId, [low, high]: &[Expr; 2]) -> bool {
        let bounds = || self.model.bounds_on(var);
        *low == Expr::Const(-LARGEST)
            || (bounds().any(|(bound, offsets)| bound == low && offsets.low >= 0)
                && bounds().any(|(bound, offsets)| bound == high && offsets.high <= 0))
    }

    /// How many values `var` can have at most, by its bounds that are the same in all rows.
    fn room(&self, var: VarId, property: &Property) -> Option<Expr> {
        let own = &self.model.vars[var];
        if own.table != property.table {
            return None;
        }
        let is_outer = |bound: &Expr| {
            self.home(bound)
                .is_ok_and(|home| self.model.is_under(property.within, home))
        };
        let (mut low, mut high) = (Vec::new(), Vec::new());
        let bounds = self.model.bounds_on(var);
        for (bound, offsets) in bounds.filter(|(bound, _)| is_outer(bound)) {
            low.extend((offsets.low >= 0).then(|| bound.clone().plus(offsets.low)));
            high.extend((offsets.high <= 0).then(|| bound.clone().plus(offsets.high)));
        }
        if own.range.is_bounded() {
            low.push(Expr::Const(own.range.low));
            high.push(Expr::Const(own.range.high));
        }
        let tightest = |bounds: Vec<Expr>, op| {
            bounds
                .into_iter()
                .take(4)
                .reduce(|a, b| Expr::binary(op, a, b))
        };
        Some(Expr::binary(Op::Sub, tightest(high, Op::Min)?, tightest(low, Op::Max)?).plus(1))
    }
}
