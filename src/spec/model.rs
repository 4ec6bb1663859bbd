//! A spec with its names looked up: what a case holds, how it is written, and the rules it keeps.
//!
//! A case is a tree of tables. The root has one row, and each row of a table owns some rows of each
//! table below it. A variable is a column of one table. Lists of the same length, such as `a_1 ... a_n`
//! and `b_1 ... b_n`, are columns of the same table, and a string is a table of its letters.

use super::case::{Case, Place};
use super::error::SourceLine;
use super::expr::{Cmp, Expr, Int, Test};
use super::interval::Interval;
use super::points::Figure;
use crate::input::Framing;

pub type VarId = usize;
pub type TableId = usize;
/// An index into [`Model::sources`].
pub type SourceId = usize;

pub const ROOT: TableId = 0;

#[derive(Clone, Debug)]
pub struct Model {
    pub framing: Framing,
    /// How many cases a file may hold.
    pub cases: Interval,
    /// What constraints call that number. It is empty where a file has one case.
    pub cases_name: String,
    /// False where the most cases in a file is only our own choice.
    pub are_cases_bounded: bool,
    /// In the order of their first appearance, so each depends only on those before it. Sums come last.
    pub vars: Vec<Var>,
    /// Each after the one above it.
    pub tables: Vec<Table>,
    pub body: Vec<Block>,
    pub rules: Vec<Rule>,
    pub properties: Vec<Property>,
    pub totals: Vec<Total>,
    pub sources: Vec<SourceLine>,
}

#[derive(Clone, Debug)]
pub struct Var {
    pub name: String,
    pub table: TableId,
    pub kind: Kind,
    /// Holds every value that it has in a legal case. It is empty if its table must be.
    pub range: Interval,
    /// It is a decimal that is written without zeros at its end.
    pub is_trimmed: bool,
    pub source: SourceId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Number {
        decimals: u32,
    },
    Word(Vec<String>),
    /// Which form a line takes, by the first words of the forms.
    Form(Vec<String>),
    Letter(Vec<u8>),
    /// Of a string. It is not written.
    Length,
    /// The sum of `term` over the rows of `over` that are below each row. It is not written.
    Sum {
        over: TableId,
        term: Expr,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub parent: TableId,
    /// How many rows each row of the parent owns.
    pub count: Expr,
    /// The subscript of the first of them. One form of a line, which has one row or none, has no subscripts.
    pub first: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Line(Vec<Item>),
    Repeat(TableId, Vec<Block>),
    /// A line that takes one of several forms, each with a table of its own.
    Choice(VarId, Vec<(TableId, Vec<Item>)>),
}

#[derive(Clone, Debug)]
pub enum Item {
    Fixed(String),
    Value(VarId),
    Row(TableId, Vec<Item>),
    /// The letters of a string, and its length if that is free.
    Text(VarId, Option<VarId>),
}

/// A test that holds in every row of a table.
#[derive(Clone, Debug)]
pub struct Rule {
    pub test: Test,
    pub table: TableId,
    /// The variables that it reads, in order.
    pub vars: Vec<VarId>,
    /// It reads a value by subscripts.
    pub subscripted: bool,
    /// It is a constant bound, which the range of its variable keeps.
    pub is_in_range: bool,
    pub source: SourceId,
}

/// Something that holds of the rows of `table` that are below each row of `within`.
#[derive(Clone, Debug)]
pub struct Property {
    pub shape: Shape,
    pub table: TableId,
    pub within: TableId,
    pub source: SourceId,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// No two rows agree in all of these. A variable of a table below stands for its whole string.
    Distinct(Vec<VarId>),
    Sorted(VarId, Order),
    /// Letter 0 opens a bracket, and letter 1 closes it.
    Balanced(VarId),
    Graph(Graph),
    /// How often each value may occur.
    Quota(VarId, Quota),
    /// Each row is a point with these coordinates.
    Points([VarId; 2], Figure),
}

#[derive(Clone, Debug)]
pub enum Quota {
    /// Each value from the first of `values` to the second occurs so many `times`, from and to.
    Each { values: [Expr; 2], times: [Expr; 2] },
    /// By the values of this earlier list.
    Shared(VarId, Sharing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Nothing,
    /// It has no values but those.
    Within,
    /// It has all of those.
    Covers,
    /// It has each just as often.
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub strict: bool,
    pub descending: bool,
}

impl Order {
    pub fn allows(self, before: Int, after: Int) -> bool {
        let cmp = if self.strict { Cmp::Below } else { Cmp::AtMost };
        match self.descending {
            true => cmp.holds(after, before),
            false => cmp.holds(before, after),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// Each is a variable, or the index of the row.
    pub ends: [Expr; 2],
    pub first_vertex: Int,
    pub vertices: Expr,
    pub class: GraphClass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphClass {
    pub directed: bool,
    pub loopless: bool,
    /// No edge is repeated.
    pub simple: bool,
    /// Whichever way its edges point.
    pub connected: bool,
    pub acyclic: bool,
    pub bipartite: bool,
    /// Each vertex but the first is the head of one edge.
    pub rooted: bool,
    /// The arrows lead from the first vertex to every other, and from every other to it.
    pub from_first: bool,
    pub to_first: bool,
    /// The most ends of edges that meet in one vertex.
    pub most_degree: Option<usize>,
}

impl GraphClass {
    pub fn is_forest(self) -> bool {
        self.rooted || (self.acyclic && !self.directed)
    }
}

/// A bound on the sum of `term` over the cases of a file.
#[derive(Clone, Debug)]
pub struct Total {
    pub term: Expr,
    pub most: Int,
    pub source: SourceId,
}

impl Shape {
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Distinct(vars) => vars.clone(),
            Self::Sorted(var, _) | Self::Balanced(var) | Self::Quota(var, _) => vec![*var],
            Self::Points(vars, _) => vars.to_vec(),
            Self::Graph(graph) => graph.ends.iter().flat_map(Expr::vars).collect(),
        }
    }
}

impl Model {
    pub fn table_of(&self, var: VarId) -> TableId {
        self.vars[var].table
    }

    pub fn parent(&self, table: TableId) -> TableId {
        self.tables[table].parent
    }

    /// `table` and those above it, without the root.
    pub fn chain(&self, table: TableId) -> impl Iterator<Item = TableId> {
        std::iter::successors(Some(table), |&table| Some(self.parent(table)))
            .take_while(|&table| table != ROOT)
    }

    /// Whether `table` is `upper` or lies below it.
    pub fn is_under(&self, table: TableId, upper: TableId) -> bool {
        upper == ROOT || self.chain(table).any(|table| table == upper)
    }

    /// The tables that take a subscript on the way down to `table`, the outermost first.
    pub fn dimensions(&self, table: TableId) -> Vec<TableId> {
        let lists = self.chain(table).filter(|&table| self.is_list(table));
        let mut dimensions: Vec<_> = lists.collect();
        dimensions.reverse();
        dimensions
    }

    pub fn is_list(&self, table: TableId) -> bool {
        self.tables[table].first.is_some()
    }

    /// The variables that an input sets, which is all but the sums.
    pub fn inputs(&self) -> std::ops::Range<VarId> {
        0..self
            .vars
            .partition_point(|var| !matches!(var.kind, Kind::Sum { .. }))
    }

    /// The last variable of the input that `var` depends on.
    pub fn settled_by(&self, var: VarId) -> VarId {
        match &self.vars[var].kind {
            Kind::Sum { over, term } => {
                let counts = self
                    .chain(*over)
                    .flat_map(|table| self.tables[table].count.vars());
                let read = term.vars().into_iter().chain(counts);
                read.map(|var| self.settled_by(var)).max().unwrap_or(0)
            }
            _ => var,
        }
    }

    /// Whether `expr` has one value throughout a case.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        let mut fixed = true;
        expr.walk(&mut |expr| match *expr {
            Expr::Var(var) => fixed &= self.table_of(var) == ROOT,
            Expr::Index(_) | Expr::At(..) => fixed = false,
            _ => {}
        });
        fixed
    }

    /// The lists whose length depends on `var`.
    pub fn counted_by(&self, var: VarId) -> impl Iterator<Item = TableId> {
        (1..self.tables.len())
            .filter(move |&table| self.is_list(table) && self.tables[table].count.reads(var))
    }

    /// Those of them that lie below the row of `var`, unlike one of length `k_x`.
    pub fn counted_below(&self, var: VarId) -> impl Iterator<Item = TableId> {
        (self.counted_by(var))
            .filter(move |&table| self.is_under(self.parent(table), self.table_of(var)))
    }

    /// What the rules compare the bare `var` with, as [`Test::bound_on`] gives it.
    pub fn bounds_on(&self, var: VarId) -> impl Iterator<Item = (&Expr, Interval)> {
        (self.rules.iter()).filter_map(move |rule| rule.test.bound_on(var))
    }

    /// The value of `var` that is nearest to zero.
    pub fn simplest(&self, var: VarId) -> Int {
        self.vars[var].range.nearest(0)
    }

    /// The graph of whose edges `var` is an end.
    pub fn graph_of(&self, var: VarId) -> Option<&Graph> {
        let mut graphs = self.graphs();
        (graphs.find(|(property, _)| property.shape.vars().contains(&var))).map(|(_, graph)| graph)
    }

    /// Whether `var` counts rows or vertices.
    pub fn is_count(&self, var: VarId) -> bool {
        self.counted_by(var).next().is_some()
            || self.graphs().any(|(_, graph)| graph.vertices.reads(var))
    }

    /// Whether legal cases make a legal file together.
    pub fn fits<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> bool {
        let (mut count, mut sums) = (0, vec![0; self.totals.len()]);
        for case in cases {
            count += 1;
            for (sum, total) in sums.iter_mut().zip(&self.totals) {
                *sum = total
                    .term
                    .value(self, case, Place::ROOT)
                    .unwrap_or(0)
                    .saturating_add(*sum);
            }
        }
        self.cases.contains(count)
            && sums
                .iter()
                .zip(&self.totals)
                .all(|(&sum, total)| sum <= total.most)
    }

    pub fn ranges(&self) -> Vec<Interval> {
        self.vars.iter().map(|var| var.range).collect()
    }

    pub fn graphs(&self) -> impl Iterator<Item = (&Property, &Graph)> {
        (self.properties.iter()).filter_map(|property| match &property.shape {
            Shape::Graph(graph) => Some((property, graph)),
            _ => None,
        })
    }
}
