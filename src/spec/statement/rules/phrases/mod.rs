//! The phrases that constrain an input, and what each means. Earlier rows take their words first.

mod bounds;
mod graphs;
mod lists;
mod symbols;
mod values;
mod wide;

use std::sync::LazyLock;

use regex::Regex;

use crate::spec::statement::pattern::compile;

/// In a template, `@` is what the sentence speaks of, and `$1` is the phrase's first group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It rules out no input.
    Nothing,
    /// An order in time, which rules out nothing unless the input holds times.
    InTimeOrder,
    /// A formula, in the statement's names.
    Formula(&'static str),
    /// A formula that has its subjects in it.
    Equation(&'static str),
    /// No point of the list is the one in the phrase.
    NotAt,
    /// A formula of a number, or of a string's length if the sentence speaks of that.
    Bound(&'static str),
    /// A formula of a string's length.
    Length(&'static str),
    /// What follows a name in a spec. The first that the samples allow is taken.
    Property(&'static [&'static str]),
    /// The most digits after the point.
    Decimals,
    Distinct,
    Permutation,
    /// Some value is `above` a number, is any but `other`, or has the sign or the parity that the phrase names.
    SomeValue,
    /// A comparison holds for some index, or for just one.
    SomeIndex,
    /// Characters that a string may hold, with `-` for a range.
    Letters(&'static str),
    /// The literals or numbers in the phrase are what a value, or its letters, may be.
    Options,
    /// A string holds only so many letters from the start of the alphabet.
    FirstLetters,
    /// A string of digits does not start with 0.
    NoLeadingZero,
    /// The first letter of a string, or its last, or both.
    EndLetters,
    /// The cells in the phrase hold the symbol that its `noun` stands for.
    Cells,
    /// The symbol `of`, or the one for `noun`, occurs `n` times or once. The sign is for a phrase that has none.
    Occurs(&'static str),
    /// Not every cell holds the symbol that `noun` stands for.
    NotAll,
    /// Some line, or the first or the last, is of the kind that the phrase names.
    HasQuery,
    /// A bound on the sum of what `of` names, of `lengths`, of what the noun `things` stands for, or of the numbers of what is `counted`.
    Sum,
    /// How often each value occurs: from `low` to `high` if those are given, by `sign`, and so `often`.
    Repeats,
    /// Each value of a list of `each` occurs so many `times`: "each team has at least one player".
    PerValue,
    /// The most edges that meet in a vertex.
    Degree,
    /// A line about one list, whose name `@` is.
    OfList(&'static str),
    /// Not all of some values are equal.
    Varied,
    /// The words that stand in a spec between the phrase's two lists.
    TwoLists(&'static str),
    NoThreeOnALine,
    Convex,
    /// An adjective of the graph.
    Graph(&'static str),
}

pub fn table() -> &'static [(Regex, Meaning)] {
    static TABLE: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| {
        [
            wide::PHRASES,
            graphs::PHRASES,
            lists::PHRASES,
            values::PHRASES,
            symbols::PHRASES,
            bounds::PHRASES,
        ]
        .into_iter()
        .flatten()
        .map(|&(words, meaning)| (compile(words), meaning))
        .collect()
    });
    &TABLE
}
