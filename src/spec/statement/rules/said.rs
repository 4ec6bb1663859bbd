//! The sentences of a statement that may constrain its input, each with its facts.

use super::clauses::Reading;
use super::facts::{Context, Fact, Place};
use super::story;
use super::{clock, cues};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::Sentence;

/// A sentence and its facts. If it `binds`, each must hold for it to count as understood.
pub struct Said<'a> {
    pub sentence: &'a Sentence,
    pub facts: Vec<Fact>,
    pub unread: bool,
    pub binds: bool,
}

pub fn gather<'a>(context: &Context<'a>) -> Vec<Said<'a>> {
    let prose = context.prose;
    let read = |sentence: &'a Sentence, place| {
        let reading = Context {
            place,
            ..context.clone()
        }
        .read(&sentence.text);
        Said {
            sentence,
            facts: reading.facts,
            unread: reading.unread,
            binds: true,
        }
    };
    let mut said: Vec<_> = prose
        .input
        .iter()
        .enumerate()
        .map(|(at, own)| read(own, Place::Input(at)))
        .collect();
    drop_subtasks(&mut said);
    // A drawn line says nothing but the layout.
    said.retain(|own| !crate::spec::statement::layout::picture::is_drawn(own.sentence));
    said.extend(
        prose
            .constraints
            .iter()
            .map(|own| read(own, Place::Constraints)),
    );
    // Without a list, "no two roads meet" tells of things that the input does not give.
    let has_list = (0..context.columns.len()).any(|id| context.has_many(id));
    let promises = |own: &&Sentence| {
        cues::promises_in_story(&own.text) || has_list && cues::sets_apart(&own.text)
    };
    let read_all = |all: &'a [Sentence]| {
        all.iter()
            .filter(promises)
            .map(|own| read(own, Place::Constraints))
    };
    said.extend(read_all(&prose.story));
    said.extend(read_all(&prose.output).map(of_output));
    pass_over_restatements(&mut said);
    allow_ties(&mut said);
    // Where the story leaves open what differs, the input section has most often told it.
    let is_told = said.iter().flat_map(|own| &own.facts).any(Fact::sets_apart);
    let in_passing = |sentence: &'a Sentence| {
        let Reading { facts, unread } = story::read(&sentence.text, context);
        Said {
            sentence,
            facts,
            unread: unread && !is_told,
            binds: false,
        }
    };
    said.extend(prose.story.iter().map(in_passing));
    clock::read_times(&mut said, context);
    said
}

/// Among the words on output, "this string" is the one to print.
fn of_output(mut said: Said) -> Said {
    let answer =
        pattern!(r"\b(?:this|these|such|resulting) (?:<STRINGS>|<NUMBERS>|array|sequence)");
    if answer.is_match(&said.sentence.text) && !said.facts.is_empty() {
        (said.facts, said.unread) = (Vec::new(), true);
    }
    said
}

/// Of several lists of bounds, each for more points than the one before, the last holds for all tests.
fn drop_subtasks(said: &mut Vec<Said>) {
    let heading = pattern!(
        r"^[a-z ]*\b(?:get|getting|scoring|worth) \$\d+\$ points(?: are)?(?: \(.*\))?:? *$"
    );
    let is_heading = |own: &Said| heading.is_match(&own.sentence.text);
    if let (Some(first), Some(last)) = (
        said.iter().position(is_heading),
        said.iter().rposition(is_heading),
    ) {
        said.drain(first..last);
    }
}

/// "In other words, ..." adds nothing to a sentence that was read.
fn pass_over_restatements(said: &mut [Said]) {
    for at in 1..said.len() {
        let was_read = !said[at - 1].unread && !said[at - 1].facts.is_empty();
        if was_read && said[at].unread && cues::restates(&said[at].sentence.text) {
            (said[at].unread, said[at].binds) = (false, false);
        }
    }
}

/// "Ascending" is not strict beside "some may be equal".
fn allow_ties(said: &mut [Said]) {
    for at in 0..said.len() {
        let near = &said[at..said.len().min(at + 2)];
        if near.iter().any(|own| cues::allows_ties(&own.sentence.text))
            && !said[at].sentence.text.contains("strict")
        {
            for fact in &mut said[at].facts {
                if let Fact::Rule(lines) = fact
                    && lines.last().is_some_and(|line| line.contains(" is non-"))
                {
                    lines.drain(..lines.len() - 1);
                }
            }
        }
    }
}

/// The options that each sentence gives for a variable.
pub fn options(id: Id, said: &[Said]) -> Vec<Vec<String>> {
    let own = |fact: &Fact| match fact {
        Fact::Options(own, options) if *own == id => options.clone(),
        _ => Vec::new(),
    };
    let sets = |binds: bool| {
        let sets = said
            .iter()
            .filter(|said| said.binds == binds)
            .map(|said| said.facts.iter().flat_map(own).collect::<Vec<_>>());
        sets.filter(|all| !all.is_empty()).collect::<Vec<_>>()
    };
    // The story is asked only if nothing else tells.
    Some(sets(true))
        .filter(|sets| !sets.is_empty())
        .unwrap_or_else(|| sets(false))
}

pub fn mentions(id: Id, said: &[Said]) -> Vec<String> {
    let own = |fact: &Fact| match fact {
        Fact::Mentioned(own, value) if *own == id => Some(value.clone()),
        _ => None,
    };
    said.iter()
        .flat_map(|said| &said.facts)
        .filter_map(own)
        .collect()
}
