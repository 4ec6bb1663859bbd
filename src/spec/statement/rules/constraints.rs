//! All that a statement's sentences say, checked against its samples.

use super::builder::Builder;
use super::facts::{Context, Fact, Place};
use super::said::{Said, gather, mentions, options};
use super::{alphabets, hints, nouns, types};
use crate::spec::draft::{Column, Id, Rules};
use crate::spec::statement::Prose;
use crate::spec::statement::layout::variables::Shape;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::{Sentence, is_like_before};

/// The layout and constraints of a spec, and what was not understood.
pub struct Outcome {
    pub text: String,
    pub unread: Vec<String>,
}

pub fn read(prose: &Prose, shape: &Shape, columns: &[Column], samples: &[&str]) -> Option<Outcome> {
    let binding: Vec<_> = prose.input.iter().chain(&prose.constraints).collect();
    let is_text = types::texts(shape, columns, &prose.input, &binding);
    let nouns: Vec<_> = shape
        .sentences
        .iter()
        .map(|&at| &prose.input[at].text[..])
        .collect();
    let context = Context {
        shape,
        prose,
        columns,
        descriptions: &nouns::descriptions(shape, &prose.input),
        is_bounded: &types::bounded(shape, &binding),
        lengths: &types::lengths(shape, &is_text, &prose.input, &binding),
        is_text: &is_text,
        nouns: &nouns.join(" "),
        place: Place::Constraints,
        tag: None,
    };
    let mut said = gather(&context);
    let mut unread = Vec::new();
    let types =
        (0..columns.len()).filter_map(|id| type_of(id, &context, &columns[id], &said, &mut unread));
    let mut rules = Rules::new(shape.layout.text(), types.collect(), samples)?;
    unread.extend(keep_blank_line(&prose.input, &mut rules));
    let mut builder = Builder {
        context: &context,
        rules,
    };
    builder.apply(&mut said);
    builder.bound(&said, &mut unread);
    builder.apply_last(&mut said);
    let mut hinted: Vec<_> = said
        .iter()
        .filter(|own| own.unread)
        .map(|own| Said {
            facts: hints::hints(&own.sentence.text, &context),
            binds: false,
            ..*own
        })
        .collect();
    builder.apply(&mut hinted);
    let unfolded = builder.rules.lines.clone();
    types::fold_lengths(&mut builder.rules.lines);
    if !builder.rules.is_complete() {
        builder.rules.lines = unfolded;
    }
    let mut sentences: Vec<_> = said
        .iter()
        .filter(|own| own.unread)
        .map(|own| format!("{}.", own.sentence.shown.trim_end_matches([':', ' '])))
        .collect();
    let mut seen = std::collections::HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    Some(Outcome {
        text: builder.rules.text(),
        unread: [sentences, unread].concat(),
    })
}

/// Gives the layout the blank line that the statement speaks of, or else returns the sentence.
/// Where it speaks of none, those in a sample come from copying it.
fn keep_blank_line(input: &[Sentence], rules: &mut Rules) -> Option<String> {
    let of_blanks = pattern!(r"\b(?:empty|blank) lines?\b");
    let said = input.iter().find(|own| of_blanks.is_match(&own.text))?;
    let is_required = pattern!(r"\b(?:before|between|after|separated|preceded|followed)\b")
        .is_match(&said.text)
        && !pattern!(r"\b(?:no|not|may|can|if)\b").is_match(&said.text);
    let is_kept =
        rules.place_blank_line() && (!is_required || rules.text().contains("blank line\n"));
    (!is_kept).then(|| format!("{}.", said.shown))
}

/// The line that a string or a decimal needs.
fn type_of(
    id: Id,
    context: &Context,
    column: &Column,
    said: &[Said],
    unread: &mut Vec<String>,
) -> Option<String> {
    let name = context.name(id);
    let pattern = said
        .iter()
        .flat_map(|own| &own.facts)
        .find_map(|fact| match fact {
            Fact::Pattern(own, pattern) if *own == id => Some(pattern),
            _ => None,
        });
    if let Some(pattern) = pattern {
        return Some(format!("{name} is {pattern}"));
    }
    if context.is_text[id] {
        let mut sets = [options(id, said), vec![mentions(id, said)]].concat();
        if context.shape.variables[id].is_digits && sets.concat().is_empty() {
            sets.push(alphabets::expand("0-9"));
        }
        let implied = || {
            let mut alphabets = context.alphabets(id);
            let told = context.shape.told_of(id, &context.prose.input);
            if told.iter().any(|own| is_like_before(&own.text)) {
                alphabets.extend((0..id).rev().map(|earlier| options(earlier, said).concat()));
            }
            let mut alphabets = alphabets.into_iter();
            alphabets.find_map(|set| types::of_string(name, column, &[set]))
        };
        return types::of_string(name, column, &sets)
            .or_else(implied)
            .or_else(|| {
                unread.push(format!(
                    "`{name}` may hold the characters that it has in the samples, in any order."
                ));
                Some(types::guess_string(name, column))
            });
    }
    let places = column.decimals()?;
    let start = format!("{name} has ");
    let stated = said
        .iter()
        .flat_map(|own| &own.facts)
        .find_map(|fact| match fact {
            Fact::Rule(lines) => lines.first().filter(|line| line.starts_with(&start)),
            _ => None,
        });
    Some(
        stated
            .cloned()
            .unwrap_or(format!("{start}{places} decimals")),
    )
}
