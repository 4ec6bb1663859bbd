//! From constraints to rules.

use super::{Resolver, Result, Scope};
use crate::spec::expr::{Cmp, Expr, Int, LARGEST, Op, Test};
use crate::spec::interval::Interval;
use crate::spec::model::{Kind, Order, ROOT, Shape, TableId, Total, VarId};
use crate::spec::syntax::ast::{Constraint, Name, Quality, Relation, Term};

/// A spec with more rules than this, counting each pair in `a, b <= c, d`, is refused.
const MAX_RULES: usize = 2000;

impl Resolver<'_> {
    pub(super) fn constraint(&mut self, constraint: &Constraint, each_line: bool) -> Result<()> {
        for part in self.parts(constraint)? {
            for form in self.forms_of(&part) {
                self.scope = Scope {
                    form,
                    each_line,
                    ..Scope::default()
                };
                self.part(&part)?;
            }
            if self.model.rules.len() + self.model.properties.len() > MAX_RULES {
                return Err(self.error(format!("a spec may have at most {MAX_RULES} comparisons")));
            }
        }
        Ok(())
    }

    /// The smallest constraints that must all hold: single comparisons, qualities and alternatives.
    fn parts(&self, constraint: &Constraint) -> Result<Vec<Constraint>> {
        let mut parts = Vec::new();
        match constraint {
            Constraint::All(all) => {
                for constraint in all {
                    parts.extend(self.parts(constraint)?);
                }
            }
            Constraint::Chain(sides, relations) => {
                let (mut sides, mut relations) = (sides.clone(), relations.clone());
                while let Some(dots) = sides.iter().position(|side| side[..] == [Term::Dots]) {
                    parts.push(self.fold_dots(dots, &mut sides, &mut relations)?);
                }
                for (pair, &relation) in sides.windows(2).zip(&relations) {
                    for (left, right) in pair[0]
                        .iter()
                        .flat_map(|a| pair[1].iter().map(move |b| (a, b)))
                    {
                        parts.push(comparison(left, relation, right));
                    }
                }
            }
            Constraint::Is(subjects, quality) => match (&subjects[..], quality) {
                ([Term::Tuple(all)], Quality::Distinct) if self.are_single(all) => {
                    parts = unequal_pairs(all)
                }
                (all @ [_, _, ..], Quality::Distinct) if self.are_single(all) => {
                    parts = unequal_pairs(all)
                }
                _ => parts.extend(
                    subjects
                        .iter()
                        .map(|one| Constraint::Is(vec![one.clone()], quality.clone())),
                ),
            },
            other => parts.push(other.clone()),
        }
        Ok(parts)
    }

    /// Whether each term is one value or one string for the whole case.
    fn are_single(&self, terms: &[Term]) -> bool {
        let is_text = terms.iter().all(|term| self.string(term).is_some());
        terms.iter().all(|term| {
            let var = term.name().and_then(|name| self.variable(name).ok());
            let table = var.map(|(var, _)| self.model.table_of(var));
            table.is_some_and(|table| if is_text { self.model.parent(table) } else { table } == ROOT)
        })
    }

    /// The forms of a line that have all the names in `part`, or `None` if it is about no form.
    fn forms_of(&self, part: &Constraint) -> Vec<Option<TableId>> {
        let forms_with = |name: &Name| -> Vec<TableId> {
            let (key, _) = self.declarations.split(name);
            let vars = (0..self.model.vars.len()).filter(|&var| self.model.vars[var].name == key);
            vars.filter_map(|var| self.form_of(var)).collect()
        };
        let names = terms(part).into_iter().flat_map(Term::names);
        let lists: Vec<_> = names
            .map(forms_with)
            .filter(|forms| !forms.is_empty())
            .collect();
        let shared = lists
            .first()
            .into_iter()
            .flatten()
            .filter(|form| lists.iter().all(|list| list.contains(form)));
        let shared: Vec<_> = shared.map(|&form| Some(form)).collect();
        if shared.is_empty() {
            vec![None]
        } else {
            shared
        }
    }

    fn part(&mut self, part: &Constraint) -> Result<()> {
        if let Constraint::Is(subjects, quality) = part
            && self.property(&subjects[0], quality)?
        {
            return Ok(());
        }
        if self.bounds_cases(part)? {
            return Ok(());
        }
        let mut guards = self.anchor(part)?;
        let test = self.test(part)?;
        if self.scope.file_wide {
            self.add_total(&test)?;
        }
        if let Some((var, order)) = self.as_order(&test).filter(|_| guards.is_empty()) {
            let table = self.model.table_of(var);
            self.add_property(Shape::Sorted(var, order), table, self.model.parent(table));
            return Ok(());
        }
        if guards.is_empty() {
            return self.add_rule(test);
        }
        guards.push(test);
        self.add_rule(Test::Any(guards))
    }

    /// Applies `part` if it compares the number of cases with a constant.
    fn bounds_cases(&mut self, part: &Constraint) -> Result<bool> {
        let Constraint::Chain(sides, relations) = part else {
            return Ok(false);
        };
        let is_cases = |side: &Vec<Term>| {
            side[0].name().and_then(Name::whole).as_ref() == Some(&self.model.cases_name)
        };
        let Some(at) = sides.iter().position(is_cases) else {
            return Ok(false);
        };
        let Some(bound) = self.integer(&sides[1 - at][0])?.constant() else {
            return Ok(false);
        };
        let gap = Int::from(relations[0].cmp == Cmp::Below);
        let range = match relations[0].cmp {
            Cmp::Unequal => return Ok(false),
            Cmp::Equal => Interval::point(bound),
            _ if (at == 0) != relations[0].reversed => Interval::at_most(bound - gap),
            _ => Interval::at_least(bound + gap),
        };
        self.model.cases = self.model.cases.meet(range);
        match self.model.cases.is_empty() {
            true => Err(super::unsatisfiable(&self.model, self.source)),
            false => Ok(true),
        }
    }

    fn add_total(&mut self, test: &Test) -> Result<()> {
        match test {
            Test::Compare(term, cmp @ (Cmp::AtMost | Cmp::Below), Expr::Const(bound)) if self.home(term)? == ROOT => {
                self.model.totals.push(Total {
                    term: term.clone(),
                    most: bound - Int::from(*cmp == Cmp::Below),
                    source: self.source,
                });
                Ok(())
            }
            _ => Err(self.error("a sum over the cases takes only a number as its upper bound, as in `sum n <= 10^5`")),
        }
    }

    /// Recognises `a_{i-1} < a_i`, which takes planning to generate.
    fn as_order(&self, test: &Test) -> Option<(VarId, Order)> {
        let Test::Compare(left, cmp @ (Cmp::Below | Cmp::AtMost), right) = test else {
            return None;
        };
        let (var, before, descending) = match (left, right) {
            (before, Expr::Var(var)) => (*var, before, false),
            (Expr::Var(var), before) => (*var, before, true),
            _ => return None,
        };
        let Expr::At(other, subscripts) = before else {
            return None;
        };
        let table = self.model.table_of(var);
        let (last, outer) = subscripts.split_last()?;
        let is_previous = *last == Expr::Index(table).plus(-1)
            && outer.iter().all(|index| matches!(index, Expr::Index(_)));
        let strict = *cmp == Cmp::Below;
        (*other == var && is_previous).then_some((var, Order { strict, descending }))
    }

    fn tests(&mut self, parts: &[Constraint]) -> Result<Vec<Test>> {
        parts.iter().map(|part| self.test(part)).collect()
    }

    fn test(&mut self, constraint: &Constraint) -> Result<Test> {
        match constraint {
            Constraint::Any(parts) => Ok(Test::Any(self.tests(parts)?)),
            Constraint::Not(inner) => (self.test(inner)?.negated())
                .ok_or_else(|| self.error("`is prime` cannot be a condition")),
            Constraint::Chain(sides, relations)
                if let [left, right] = &sides[..]
                    && let ([left], [right]) = (&left[..], &right[..]) =>
            {
                match relations[0].reversed {
                    true => self.compare(right, relations[0].cmp, left),
                    false => self.compare(left, relations[0].cmp, right),
                }
            }
            Constraint::Is(subjects, quality) if let [subject] = &subjects[..] => {
                self.quality(subject, quality)
            }
            _ => Ok(Test::All(self.tests(&self.parts(constraint)?)?)),
        }
    }

    fn quality(&mut self, subject: &Term, quality: &Quality) -> Result<Test> {
        match quality {
            Quality::Parity(rest) => {
                let parity = Expr::binary(Op::Mod, self.integer(subject)?, Expr::Const(2));
                Ok(Test::equal(parity, Expr::Const(*rest)))
            }
            Quality::Prime => Ok(Test::Prime(self.integer(subject)?)),
            Quality::PowerOf(base) => {
                let value = self.integer(subject)?;
                let powers = std::iter::successors(Some(1), |power| base.checked_mul(*power));
                let powers = powers.take_while(|&power| power <= LARGEST);
                Ok(Test::Any(
                    powers
                        .map(|power| Test::equal(value.clone(), Expr::Const(power)))
                        .collect(),
                ))
            }
            Quality::OneOf(terms) => {
                let tests = terms
                    .iter()
                    .map(|term| self.compare(subject, Cmp::Equal, term));
                Ok(Test::Any(tests.collect::<Result<_>>()?))
            }
            _ => {
                Err(self
                    .error("this cannot be one of several alternatives; give it a line of its own"))
            }
        }
    }

    fn compare(&mut self, left: &Term, cmp: Cmp, right: &Term) -> Result<Test> {
        let (same, is_equality) = (cmp == Cmp::Equal, matches!(cmp, Cmp::Equal | Cmp::Unequal));
        match (left, right) {
            (Term::Tuple(left), Term::Tuple(right)) if is_equality && left.len() == right.len() => {
                let tests = left.iter().zip(right).map(|(a, b)| self.compare(a, cmp, b));
                let tests = tests.collect::<Result<_>>()?;
                Ok(if same {
                    Test::All(tests)
                } else {
                    Test::Any(tests)
                })
            }
            (Term::Name(name), text @ Term::Text(word))
            | (text @ Term::Text(word), Term::Name(name))
                if is_equality =>
            {
                let (var, stored) = self.stored(name)?;
                if matches!(self.model.vars[var].kind, Kind::Letter(_)) && word.len() != 1 {
                    return Err(
                        self.error("a string is compared letter by letter, as in `s_1 != \"0\"`")
                    );
                }
                Ok(Test::Compare(
                    stored,
                    cmp,
                    Expr::Const(self.codes(var, text)?[0]),
                ))
            }
            _ if let (Some(a), Some(b), true) =
                (self.string(left), self.string(right), is_equality) =>
            {
                Ok(Test::SameText(a, b, same))
            }
            _ if let Some(name) = [left, right]
                .into_iter()
                .find(|term| self.string(term).is_some())
                .and_then(Term::name) =>
            {
                Err(self.error_at(
                    name,
                    format!("`{0}` is a string; its length is `|{0}|`", name.text),
                ))
            }
            _ => {
                let (left, right, _) = self.ratio(left)?.align(self.ratio(right)?);
                match (left.constant(), right.constant()) {
                    (Some(a), Some(b)) if !cmp.holds(a, b) => {
                        Err(super::unsatisfiable(&self.model, self.source))
                    }
                    _ => Ok(Test::Compare(left, cmp, right)),
                }
            }
        }
    }
}

pub fn comparison(left: &Term, relation: Relation, right: &Term) -> Constraint {
    Constraint::Chain(
        vec![vec![left.clone()], vec![right.clone()]],
        vec![relation],
    )
}

fn unequal_pairs(terms: &[Term]) -> Vec<Constraint> {
    let unequal = Relation {
        cmp: Cmp::Unequal,
        reversed: false,
    };
    let pairs = (0..terms.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs
        .map(|(a, b)| comparison(&terms[a], unequal, &terms[b]))
        .collect()
}

/// The terms that `constraint` compares or describes.
pub fn terms(constraint: &Constraint) -> Vec<&Term> {
    match constraint {
        Constraint::Chain(sides, _) => sides.iter().flatten().collect(),
        Constraint::Is(subjects, _) => subjects.iter().collect(),
        Constraint::All(parts) | Constraint::Any(parts) => parts.iter().flat_map(terms).collect(),
        Constraint::Not(inner) => terms(inner),
    }
}
