//! Qualities of whole lists, and the plain rules that they imply.
//!
//! The implied rules change nothing about what is legal. They let counts be chosen so that the list
//! can then be built: a tree needs `n - 1` edges, and `n` distinct values need room.

use super::{Resolver, Result};
use crate::spec::expr::{Cmp, Expr, Int, Op, Test};
use crate::spec::model::{
    Graph, GraphClass, Kind, Order, Property, ROOT, Shape, Sharing, TableId, VarId,
};
use crate::spec::points::Figure;
use crate::spec::syntax::ast::{GraphWord, Name, Quality, Term};

impl Resolver<'_> {
    /// Applies `quality` if it is one of a whole list, or a declaration, and says whether it was.
    pub(super) fn property(&mut self, subject: &Term, quality: &Quality) -> Result<bool> {
        match quality {
            Quality::Parity(_) | Quality::Prime | Quality::PowerOf(_) => return Ok(false),
            Quality::OneOf(terms) => {
                let var = subject.name().map(|name| self.variable(name)).transpose()?;
                let said = || terms.iter().filter_map(Term::word);
                let declares = |kind: &Kind| matches!(kind, Kind::Word(words) if words.iter().cloned().eq(said()));
                return Ok(var.is_some_and(|(var, _)| declares(&self.model.vars[var].kind)));
            }
            Quality::Pattern(_) | Quality::Decimals(_) => {
                drop(self.variable(self.name_of(subject)?)?)
            }
            Quality::Distinct => self.distinct(subject)?,
            Quality::Apart(list) => self.sharing(subject, list, Sharing::Nothing)?,
            Quality::Among(list) => self.sharing(subject, list, Sharing::Within)?,
            Quality::PermutationOf(list)
                if self.list_var(list).is_ok() && !self.is_size_of(list, subject) =>
            {
                self.sharing(subject, list, Sharing::Same)?
            }
            Quality::PermutationOf(last) => {
                self.permutation(subject, Some(&(Term::of(1), last.clone())))?
            }
            Quality::Occurrences(values, least, most) => self.occurrences(
                subject,
                values.as_deref(),
                [least, most].map(Option::as_ref),
            )?,
            Quality::Points(figure) => self.points(subject, *figure)?,
            Quality::Permutation(span) => self.permutation(subject, span.as_ref())?,
            Quality::Sorted(relation) => {
                let (var, table) = self.list_var(subject)?;
                if self.is_one_of_many_strings(subject) {
                    return Err(self
                        .error("strings have no order; `in each line` sorts the letters of each"));
                }
                let order = Order {
                    strict: relation.cmp == Cmp::Below,
                    descending: relation.reversed,
                };
                let list = self.model.dimensions(table).pop().unwrap_or(table);
                self.add_property(Shape::Sorted(var, order), table, self.model.parent(list));
            }
            Quality::Palindrome => {
                let (var, table) = self.list_var(subject)?;
                let list = self.model.tables[table].clone();
                let first = list.first.unwrap_or(Expr::Const(1));
                let ends = Expr::binary(Op::Add, list.count, first.times(2)).plus(-1);
                let mirror = Expr::binary(Op::Sub, ends, Expr::Index(table));
                self.add_rule(Test::equal(Expr::Var(var), Expr::At(var, vec![mirror])))?;
            }
            Quality::Balanced => {
                let (var, table) = self.list_var(subject)?;
                if !matches!(&self.model.vars[var].kind, Kind::Letter(alphabet) if alphabet.len() == 2)
                {
                    return Err(
                        self.error("only a string of two brackets, such as `[()]+`, is balanced")
                    );
                }
                let length = self.model.tables[table].count.clone();
                self.add_rule(Test::equal(
                    Expr::binary(Op::Mod, length, Expr::Const(2)),
                    Expr::Const(0),
                ))?;
                self.add_property(Shape::Balanced(var), table, self.model.parent(table));
            }
            Quality::Graph(words, ..)
                if words.contains(&GraphWord::Rooted) && words.contains(&GraphWord::Forest) =>
            {
                return Err(self.error("only a tree or a graph can be rooted"));
            }
            Quality::Graph(words, ..) if class(words).to_first && class(words).acyclic => {
                return Err(self.error("a strongly connected graph has cycles"));
            }
            Quality::Graph(words, first, last) => self.graph(subject, class(words), first, last)?,
        }
        Ok(true)
    }

    pub(super) fn add_property(&mut self, shape: Shape, table: TableId, within: TableId) {
        let source = self.source;
        self.model.properties.push(Property {
            shape,
            table,
            within,
            source,
        });
    }

    pub(super) fn name_of<'t>(&self, term: &'t Term) -> Result<&'t Name> {
        term.name()
            .ok_or_else(|| self.error("this can only be said of a name"))
    }

    pub(super) fn list_var(&self, term: &Term) -> Result<(VarId, TableId)> {
        let name = self.name_of(term)?;
        let (var, _) = self.variable(name)?;
        match self.model.table_of(var) {
            table if self.model.dimensions(table).is_empty() => Err(self.error_at(
                name,
                format!("`{}` is a single value, not a list", name.text),
            )),
            table => Ok((var, table)),
        }
    }

    pub(super) fn within(&self, table: TableId) -> TableId {
        if self.scope.each_line {
            self.model.parent(table)
        } else {
            ROOT
        }
    }

    pub(super) fn is_one_of_many_strings(&self, term: &Term) -> bool {
        let depth = |var| self.model.dimensions(self.model.table_of(var)).len();
        let least = if self.scope.each_line { 3 } else { 2 };
        self.string(term).is_some_and(|var| depth(var) >= least)
    }

    /// Whether `term` has one value for each list of `subject`, as `k` has in `k c_1 ... c_k`.
    fn is_size_of(&self, term: &Term, subject: &Term) -> bool {
        let tables = self.list_var(term).ok().zip(self.list_var(subject).ok());
        tables.is_some_and(|((_, upper), (_, table))| {
            upper != table && self.model.is_under(table, upper)
        })
    }

    fn points(&mut self, subject: &Term, figure: Figure) -> Result<()> {
        let usage = "points are given by two lists of numbers, as in `(x, y) is a convex polygon`";
        let Term::Tuple(terms) = self.without_indices(subject) else {
            return Err(self.error(usage));
        };
        let lists = terms
            .iter()
            .map(|term| self.list_var(term))
            .collect::<Result<Vec<_>>>()?;
        let is_number = |var: VarId| matches!(self.model.vars[var].kind, Kind::Number { .. });
        let (vars, table) = match lists[..] {
            [(x, table), (y, same)] if x != y && table == same && is_number(x) && is_number(y) => {
                ([x, y], table)
            }
            _ => return Err(self.error(usage)),
        };
        let list = self.model.tables[table].clone();
        if matches!(figure, Figure::Convex { .. }) {
            self.add_rule(Test::at_most(Expr::Const(3), list.count))?;
        }
        self.add_property(Shape::Points(vars, figure), table, list.parent);
        Ok(())
    }

    fn distinct(&mut self, subject: &Term) -> Result<()> {
        let terms = match subject {
            Term::Tuple(terms) => &terms[..],
            one => std::slice::from_ref(one),
        };
        let (mut vars, mut tables) = (Vec::new(), Vec::new());
        for term in terms {
            let (var, table) = self.list_var(term)?;
            let lines = self.model.parent(table);
            vars.push(var);
            tables.push(if self.is_one_of_many_strings(term) {
                lines
            } else {
                table
            });
        }
        vars.sort_unstable();
        let table = self.deepest(tables)?;
        self.add_property(Shape::Distinct(vars), table, self.within(table));
        Ok(())
    }

    fn permutation(&mut self, subject: &Term, span: Option<&(Term, Term)>) -> Result<()> {
        let (var, table) = self.list_var(subject)?;
        let (mut count, mut within) = (
            self.model.tables[table].count.clone(),
            self.model.parent(table),
        );
        let mut low = Expr::Const(1);
        if self.model.vars[var].kind != (Kind::Number { decimals: 0 }) || !self.model.is_list(table)
        {
            return Err(self.error("only a list of integers is a permutation"));
        }
        if let Some((first, last)) = span {
            low = self.integer(first)?;
            let size = Expr::binary(Op::Sub, self.integer(last)?, low.clone()).plus(1);
            if size != count && within != ROOT && !self.scope.each_line {
                count = Expr::binary(Op::Mul, self.model.tables[within].count.clone(), count);
                within = self.model.parent(within);
            }
            if size != count {
                self.add_rule(Test::equal(size, count.clone()))?;
            }
        }
        let high = Expr::binary(Op::Add, low.clone(), count).plus(-1);
        self.add_rule(Test::at_most(low, Expr::Var(var)))?;
        self.add_rule(Test::at_most(Expr::Var(var), high))?;
        self.add_property(Shape::Distinct(vec![var]), table, within);
        Ok(())
    }

    pub(super) fn graph(
        &mut self,
        subject: &Term,
        class: GraphClass,
        first: &Term,
        last: &Term,
    ) -> Result<()> {
        let usage = "a graph is given by the ends of its edges, as in `(u, v) is a tree on n`";
        let Term::Tuple(ends) = self.without_indices(subject) else {
            return Err(self.error(usage));
        };
        let lists: Vec<_> = ends
            .iter()
            .filter_map(|end| self.list_var(end).ok())
            .collect();
        let table = self.deepest(lists.iter().map(|&(_, table)| table).collect())?;
        self.bind_indices(table);
        let ends = ends
            .iter()
            .map(|end| self.integer(end))
            .collect::<Result<Vec<_>>>()?;
        let is_end = |end: &Expr| match *end {
            Expr::Var(var) => self.model.table_of(var) == table,
            Expr::Index(_) => true,
            _ => false,
        };
        let ends = <[Expr; 2]>::try_from(ends)
            .ok()
            .filter(|ends| table != ROOT && ends[0] != ends[1] && ends.iter().all(is_end));
        let (Some(ends), Some(first_vertex)) = (ends, self.integer(first)?.constant()) else {
            return Err(self.error(usage));
        };
        let last = self.integer(last)?;
        let vertices = last.clone().plus(1 - first_vertex);
        let within = self.home(&vertices)?;
        if within == table
            || !self.model.is_under(table, within)
            || vertices.vars().iter().any(|&var| var > lists[0].0)
        {
            return Err(self.error(
                "the number of vertices must be a single value that comes before the edges",
            ));
        }
        for end in &ends {
            self.add_rule(Test::at_most(Expr::Const(first_vertex), end.clone()))?;
            self.add_rule(Test::at_most(end.clone(), last.clone()))?;
        }
        if class.loopless {
            self.add_rule(Test::Compare(
                ends[0].clone(),
                Cmp::Unequal,
                ends[1].clone(),
            ))?;
        }
        if self.model.parent(table) == within && self.model.is_list(table) {
            self.bound_edges(self.model.tables[table].count.clone(), &vertices, class)?;
        }
        let graph = Graph {
            ends,
            first_vertex,
            vertices,
            class,
        };
        self.add_property(Shape::Graph(graph), table, within);
        Ok(())
    }

    fn bound_edges(&mut self, edges: Expr, vertices: &Expr, class: GraphClass) -> Result<()> {
        if let Some(most) = class.most_degree {
            let ends = vertices.clone().times(most as Int);
            self.add_rule(Test::at_most(edges.clone().times(2), ends))?;
        }
        let of_tree = vertices.clone().plus(-1);
        if edges == of_tree {
            return Ok(());
        }
        if class.to_first {
            let of_cycle = Expr::binary(Op::Min, vertices.clone(), of_tree.clone().times(2));
            self.add_rule(Test::at_most(of_cycle, edges.clone()))?;
        }
        if class.connected {
            self.add_rule(Test::at_most(of_tree.clone(), edges.clone()))?;
        }
        let pairs = |other: Expr| Expr::binary(Op::Mul, vertices.clone(), other);
        let ways = if class.directed && !class.acyclic {
            1
        } else {
            2
        };
        self.add_rule(match class {
            _ if class.is_forest() => Test::at_most(edges, of_tree),
            GraphClass { simple: false, .. } => return Ok(()),
            GraphClass {
                bipartite: true, ..
            } => Test::at_most(edges.times(2 * ways), pairs(vertices.clone())),
            _ => Test::at_most(edges.times(ways), pairs(of_tree)),
        })
    }
}

fn class(words: &[GraphWord]) -> GraphClass {
    use GraphWord::*;
    let has = |any: &[GraphWord]| any.iter().any(|word| words.contains(word));
    let from_first = has(&[Rooted, StronglyConnected]);
    let is_forest = has(&[Tree, Forest]) || (has(&[Acyclic]) && !has(&[Directed]) && !from_first);
    GraphClass {
        directed: from_first || (has(&[Directed]) && !is_forest),
        loopless: is_forest || has(&[Loopless, Simple, Acyclic, Bipartite]),
        simple: is_forest || has(&[Simple]),
        connected: from_first || has(&[Connected, Tree]),
        acyclic: is_forest || has(&[Acyclic]),
        bipartite: has(&[Bipartite]) && !is_forest,
        rooted: has(&[Rooted]) && is_forest,
        from_first: from_first && !is_forest,
        to_first: has(&[StronglyConnected]),
        most_degree: words.iter().find_map(|word| match word {
            MostDegree(most) => Some(*most),
            _ => None,
        }),
    }
}
