//! From the lines of a spec to its [`Model`].

mod chains;
mod declarations;
mod implied;
mod indices;
mod layout;
mod properties;
mod quotas;
mod rules;
mod terms;

use self::declarations::Declarations;
use super::error::{SourceLine, SpecError};
use super::expr::{Expr, Int, Test};
use super::interval::Interval;
use super::model::{Kind, Model, ROOT, Rule, Shape, SourceId, Table, TableId, Var, VarId};
use super::points::{Figure, MAX_COORDINATE, MAX_SCATTERED};
use super::propagate::{Known, propagate};
use super::syntax::Document;
use super::syntax::ast::Name;
use crate::input::{Framing, USUAL_MAX_CASES};

type Result<T> = std::result::Result<T, SpecError>;

struct Resolver<'a> {
    model: Model,
    declarations: Declarations<'a>,
    /// The line at hand.
    source: SourceId,
    scope: Scope,
}

/// What the names in the constraint at hand mean.
#[derive(Default)]
struct Scope {
    /// The form of a line whose variables are meant, where several forms use the same names.
    form: Option<TableId>,
    /// What `i` and the like stand for.
    indices: Vec<(String, Expr)>,
    each_line: bool,
    /// A sum over all cases was met.
    file_wide: bool,
}

pub fn resolve(document: &Document) -> Result<Model> {
    let root = Table {
        parent: ROOT,
        count: Expr::Const(1),
        first: None,
    };
    let mut resolver = Resolver {
        model: Model {
            framing: Framing::One,
            cases: Interval::point(1),
            cases_name: String::new(),
            are_cases_bounded: true,
            vars: Vec::new(),
            tables: vec![root],
            body: Vec::new(),
            rules: Vec::new(),
            properties: Vec::new(),
            totals: Vec::new(),
            sources: Vec::new(),
        },
        declarations: Declarations::gather(document)?,
        source: 0,
        scope: Scope::default(),
    };
    resolver.layout(&document.layout)?;
    for line in &document.constraints {
        resolver.enter(&line.source);
        resolver.constraint(&line.constraint, line.each_line)?;
    }
    for line in &document.constraints {
        resolver.enter(&line.source);
        resolver.bound_across_lists(&line.constraint)?;
    }
    resolver.take_pairs_for_edges();
    resolver.leave_room_for_distinct_values();
    resolver.finish()
}

impl Resolver<'_> {
    fn enter(&mut self, source: &SourceLine) {
        self.source = self.model.sources.len();
        self.model.sources.push(source.clone());
        self.scope = Scope::default();
    }

    fn error(&self, message: impl Into<String>) -> SpecError {
        self.model.sources[self.source].error(message)
    }

    fn error_at(&self, name: &Name, message: impl Into<String>) -> SpecError {
        self.model.sources[self.source].error_at(name.offset, message)
    }

    fn add_var(&mut self, name: String, table: TableId, kind: Kind) -> VarId {
        let range = match &kind {
            Kind::Number { .. } | Kind::Sum { .. } => Interval::ALL,
            Kind::Length => Interval::at_least(0),
            Kind::Word(words) | Kind::Form(words) => Interval::new(0, words.len() as Int - 1),
            Kind::Letter(alphabet) => Interval::new(0, alphabet.len() as Int - 1),
        };
        self.model.vars.push(Var {
            name,
            table,
            kind,
            range,
            is_trimmed: false,
            source: self.source,
        });
        self.model.vars.len() - 1
    }

    fn add_rule(&mut self, test: Test) -> Result<()> {
        let (mut vars, mut subscripted) = (Vec::new(), false);
        let mut tables = Vec::new();
        test.walk(&mut |expr| {
            subscripted |= matches!(expr, Expr::At(..));
            if let Expr::Var(var) | Expr::At(var, _) = *expr {
                vars.push(var);
            }
            tables.extend(self.table_needed(expr));
        });
        vars.sort_unstable();
        vars.dedup();
        let is_constant = |(bound, _): (&Expr, Interval)| bound.constant().is_some();
        self.model.rules.push(Rule {
            is_in_range: matches!(vars[..], [var] if test.bound_on(var).is_some_and(is_constant)),
            table: self.deepest(tables)?,
            test,
            vars,
            subscripted,
            source: self.source,
        });
        Ok(())
    }

    /// The table in whose rows `expr` has a value.
    fn home(&self, expr: &Expr) -> Result<TableId> {
        let mut tables = Vec::new();
        expr.walk(&mut |expr| tables.extend(self.table_needed(expr)));
        self.deepest(tables)
    }

    /// The table that a row must be in or below for this leaf to have a value.
    fn table_needed(&self, expr: &Expr) -> Option<TableId> {
        let model = &self.model;
        match expr {
            Expr::Var(var) => Some(model.table_of(*var)),
            Expr::Index(table) => Some(*table),
            Expr::At(var, subscripts) => {
                let dimensions = model.dimensions(model.table_of(*var));
                let outermost = dimensions.len().checked_sub(subscripts.len().max(1))?;
                Some(model.parent(dimensions[outermost]))
            }
            _ => None,
        }
    }

    fn deepest(&self, tables: Vec<TableId>) -> Result<TableId> {
        let deepest = tables.iter().copied().max().unwrap_or(ROOT);
        match tables
            .iter()
            .all(|&table| self.model.is_under(deepest, table))
        {
            true => Ok(deepest),
            false => Err(self.error(
                "these values are in lists of different lengths; say which meet, as in `a_i < b_i`",
            )),
        }
    }

    /// Works out each variable's range, and refuses rules that contradict each other.
    fn finish(self) -> Result<Model> {
        let mut model = self.model;
        if model.framing != Framing::Count && !model.cases.is_bounded() {
            model.are_cases_bounded = false;
            model.cases.high = model.cases.low.max(USUAL_MAX_CASES as Int);
        }
        let widest = model.ranges();
        let narrowed = |rules: &[Rule]| {
            let mut ranges = widest.clone();
            propagate(&model, rules.iter(), &mut ranges).map(|()| ranges)
        };
        let ranges = narrowed(&model.rules).map_err(|_| {
            // The line to blame is the first that the ones before it rule out.
            let counts: Vec<usize> = (1..=model.rules.len()).collect();
            let fine = counts.partition_point(|&count| narrowed(&model.rules[..count]).is_ok());
            let rule = model.rules.get(fine).or(model.rules.last());
            unsatisfiable(&model, rule.map_or(0, |rule| rule.source))
        })?;
        for (var, range) in model.vars.iter_mut().zip(ranges) {
            var.range = range;
        }
        check_points(&model)?;
        Ok(model)
    }
}

/// Refuses figures that are too large to check. One without bounds is refused for that.
fn check_points(model: &Model) -> Result<()> {
    let ranges = model.ranges();
    for property in &model.properties {
        let Shape::Points(vars, figure) = property.shape else {
            continue;
        };
        let passes = |range: Interval, limit| range.is_bounded() && range.abs().high > limit;
        let count = Known::ranges(model, &ranges).rows(property.table, property.within);
        let why = if vars.iter().any(|&var| passes(ranges[var], MAX_COORDINATE)) {
            "the coordinates of a figure may have at most 18 digits".to_owned()
        } else if figure == Figure::NoThreeOnALine && passes(count, MAX_SCATTERED) {
            format!("this can be checked for at most {MAX_SCATTERED} points")
        } else {
            continue;
        };
        return Err(model.sources[property.source].error(why));
    }
    Ok(())
}

pub fn unsatisfiable(model: &Model, source: SourceId) -> SpecError {
    model.sources[source].error("no input can keep this along with the other constraints")
}
