//! A spec as it was written, before its names are looked up.

use crate::spec::expr::{Cmp, Int, Op};
use crate::spec::points::Figure;

/// A byte offset in a line.
pub type Offset = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// `digits` divided by ten to the power of `decimals`.
    Number {
        digits: Int,
        decimals: u32,
    },
    Text(String),
    Name(Name),
    Binary(Op, Box<Term>, Box<Term>),
    Call(Function, Vec<Term>),
    Tuple(Vec<Term>),
    /// The `...` in `a_1 < ... < a_n`.
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// An absolute value, or the length of a string.
    Abs,
    Min,
    Max,
    Gcd,
    Floor,
    Ceil,
    Count,
    Sum,
    Total,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub subscripts: Vec<Term>,
    pub offset: Offset,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.subscripts) == (&other.text, &other.subscripts)
    }
}

impl Name {
    pub fn bare(&self) -> Self {
        Self {
            subscripts: Vec::new(),
            ..self.clone()
        }
    }

    /// The name with a simple subscript as part of it, as the single values `x_1` and `max_len` have.
    pub fn whole(&self) -> Option<String> {
        let mut whole = self.text.clone();
        for subscript in &self.subscripts {
            whole += &match subscript {
                Term::Name(name) => format!("_{}", name.whole()?),
                other => format!("_{}", other.integer()?),
            };
        }
        Some(whole)
    }
}

impl Term {
    pub fn of(digits: Int) -> Self {
        Self::Number {
            digits,
            decimals: 0,
        }
    }

    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number { digits, decimals } => Self::Number {
                digits: -digits,
                decimals,
            },
            other => Self::binary(Op::Sub, Self::of(0), other),
        }
    }

    pub fn word(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            other => other.integer().map(|number| number.to_string()),
        }
    }

    pub fn integer(&self) -> Option<Int> {
        match *self {
            Self::Number {
                digits,
                decimals: 0,
            } => Some(digits),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Whether this stands for all the values of a list at once.
    pub fn is_aggregate(&self) -> bool {
        matches!(
            self,
            Self::Call(Function::Sum | Function::Total | Function::Count, _)
        )
    }

    /// Calls `visit` on this term and all that it holds, and goes no deeper where that gives false.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Term) -> bool) {
        if !visit(self) {
            return;
        }
        match self {
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Call(_, terms)
            | Self::Tuple(terms)
            | Self::Name(Name {
                subscripts: terms, ..
            }) => terms.iter().for_each(|term| term.walk(visit)),
            Self::Number { .. } | Self::Text(_) | Self::Dots => {}
        }
    }

    pub fn names(&self) -> Vec<&Name> {
        let mut names = Vec::new();
        self.walk(&mut |term| {
            names.extend(term.name());
            true
        });
        names
    }
}

#[derive(Clone, Debug)]
pub enum Word {
    Fixed(String),
    Name(Name),
    Dots(Offset),
}

/// One line of the layout.
#[derive(Clone, Debug)]
pub struct LayoutLine {
    pub head: Option<Head>,
    /// The forms that the line may take. None follow a head whose block is indented below it.
    pub forms: Vec<Vec<Word>>,
}

#[derive(Clone, Debug)]
pub enum Head {
    Repeat(Term),
    Cases(Term),
    /// The words of the closing line, or none for the end of the file.
    CasesUntil(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    pub cmp: Cmp,
    /// It was written `>` or `>=`.
    pub reversed: bool,
}

#[derive(Clone, Debug)]
pub enum Constraint {
    /// `1 <= l, r <= n`: lists of terms, and a relation between each two lists.
    Chain(Vec<Vec<Term>>, Vec<Relation>),
    Is(Vec<Term>, Quality),
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
    Not(Box<Constraint>),
}

#[derive(Clone, Debug)]
pub enum Quality {
    Pattern(Vec<Piece>),
    OneOf(Vec<Term>),
    Decimals(Decimals),
    Distinct,
    /// It shares no value with this list.
    Apart(Term),
    /// Each of its values is in this list.
    Among(Term),
    /// Each of these values, or else each value, occurs at least and at most so often.
    Occurrences(Option<Box<(Term, Term)>>, Option<Term>, Option<Term>),
    /// With its lowest and highest value, if they were written.
    Permutation(Option<(Term, Term)>),
    /// Of another list, or of 1 up to a number.
    PermutationOf(Term),
    Sorted(Relation),
    Parity(Int),
    Prime,
    PowerOf(Int),
    Palindrome,
    Balanced,
    Points(Figure),
    /// With its first and last vertex.
    Graph(Vec<GraphWord>, Term, Term),
}

#[derive(Clone, Copy, Debug)]
pub struct Decimals {
    pub count: u32,
    /// Zeros at the end are not written.
    pub are_trimmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphWord {
    Simple,
    Loopless,
    Connected,
    StronglyConnected,
    Directed,
    Undirected,
    Acyclic,
    Bipartite,
    Rooted,
    MostDegree(usize),
    Graph,
    Tree,
    Forest,
}

/// A part of a pattern, such as `[a-z]{1,10}`.
#[derive(Clone, Debug)]
pub struct Piece {
    pub letters: Vec<u8>,
    pub length: Length,
}

#[derive(Clone, Debug)]
pub enum Length {
    Exactly(Term),
    Between(Term, Option<Term>),
}

#[derive(Clone, Debug)]
pub enum Setting {
    Version(Int),
    Title(String),
    TimeLimit(String),
    MemoryLimit(String),
    Tolerance(Term),
    IgnoreCase,
    NeedsChecker,
    NeedsInteractor,
    NoAnswer(String),
    Assume(String),
    Sample,
    Answer,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Blank,
    Setting(Setting),
    Layout(LayoutLine),
    Constraint {
        constraint: Constraint,
        each_line: bool,
    },
}

impl Word {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }
}
