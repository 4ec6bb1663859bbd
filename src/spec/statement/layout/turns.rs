//! Where the sentences of an input section turn to another line.

use super::contents::{self};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::{Sentence, asides};
use std::ops::Range;

/// Words that turn to a line, or to several.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// "the next $n$ lines"
    Block(String),
    /// "each line", "each query is described by"
    Each,
    /// "the second line". With "of each", it is a line of a block.
    Line { of_each: bool },
    /// "then there are", which may or may not start a line.
    Then,
    /// No such words, but the sentence names values, which may be those of a line that was announced.
    Names,
}

pub struct Step {
    pub turn: Turn,
    pub sentence: usize,
    /// The sentence with its asides blanked, and the part that tells of this line.
    pub main: String,
    pub place: Range<usize>,
}

pub fn steps(input: &[Sentence]) -> Vec<Step> {
    let turns = pattern!(concat!(
        r"(?P<count><MATH>) (?:(?:more|next|following|subsequent|other|further|non-empty|input|pairs of|groups of|blocks of) )*(?:lines?|rows|groups)\b",
        r"|(?P<things><MATH>) (?:[a-z]+ )?(?:queries|descriptions|blocks|operations|edges|<TESTS>) (?:follow|are given|are described|(?:of the [a-z]+ )?(?:of|in) the form)",
        r"|(?P<each>\b(?:each|every) (?:such |of (?:the|these|those) |(?:of the )?(?:next|following|subsequent) |input )?(?:lines?|rows?)\b",
        r"|\$[^$]*[ij][^$]*\$-(?:th|st) +(?:of (?:these|those|the|the following|the next) |such |following )?(?:lines?|rows?)\b",
        r"|(?:\beach|\$[ij]\$-th)(?: one)?(?: of (?:them|which|these|those))? (?:<HAS>|with|describ\w+)\b",
        r"|(?:^an?|\beach|\bevery|\$[ij]\$-th) (?:[a-z']+ ){1,4}?(?:<HAS>|(?:starts|begins) with|is (?:described|given|defined|represented|specified|characterized|written|an?)\b)|\beach (?:[a-z]+ ){1,2}is(?: |$)|^the first (?:number|integer) (?:of|in) (?:the|each) line(?: is)?|^[a-z]+ \$i\$ is (?:denoted|described|given) by|^for each (?:[a-z]+,? ){1,2}(?:you are given|there (?:is|are)))",
        r"|(?P<line>(?:\b(?:first|second|third|fourth|fifth|sixth|next|last|final|following|only|single|another|one|sole)|-(?:th|st|nd|rd))[- ]+(?:(?:input|file|data|non-empty|given|of (?:these|those)(?: \$\d\$)?) )*lines?\b",
        r"|(?:\band|,) (?:the )?(?:second|third|next|last)(?: one)? (?:—|<HAS>)|^the (?:first|second|third|next|last|only)(?: one| string| l\w\we)?(?: of (?:a|the|each) <TESTS>)? <HAS>|^the s\w+d line|\b(?:begins|starts) with a line",
        r"|^(?:the )?input(?: data| file)? (?:will )?(?:<HAS>|is)|^you are given|\b(?:follows|comes|is|then) a line)",
        r"(?P<of> (?:of|in|for) (?:each|every|an?|the (?:[a-z]+ )?(?:description|query|block|pair)))?",
        r"|(?P<then>^(?:then|next|after (?:this|that)|finally|afterwards|it is followed by)\b|^(?:it|this line) (?:<HAS>|(?:begins|starts) with))|(?P<lead>^<MATH> (?:[a-z-]+ )*<NUMBERS> follow)",
    ));
    let mut steps: Vec<Step> = Vec::new();
    for (sentence, own) in input.iter().enumerate() {
        let (main, _) = asides(&own.text);
        // "It is guaranteed that each row has a wall" tells of no line.
        let is_promise = |found: &regex::Captures| {
            found.name("each").is_some() && main.starts_with("it is guaranteed")
        };
        for found in turns
            .captures_iter(&main)
            .filter(|found| !is_promise(found))
        {
            let turn = match found.name("count").or(found.name("things")) {
                Some(count) => Turn::Block(count.as_str().trim_matches('$').into()),
                None if found.name("each").is_some() => Turn::Each,
                None if found.name("line").is_some() => Turn::Line {
                    of_each: found.name("of").is_some(),
                },
                None => Turn::Then,
            };
            let whole = found.get_match();
            if let Some(last) = steps.last_mut().filter(|last| last.sentence == sentence) {
                last.place.end = whole.start();
                // "Then $n$ lines" and "the $i$-th line of the next $n$ lines" are each one turn.
                if pattern!(r"^[ ,]*(?:(?:of|in|on|the|each|there|are|is|next|following|follows?|come|go)\b[ ,]*)*$").is_match(&main[last.place.clone()])
                    && !matches!(last.turn, Turn::Block(_))
                {
                    steps.pop();
                }
            }
            // "There are two integers in the first line" turns to its line last.
            let is_first = steps.last().is_none_or(|last| last.sentence != sentence);
            let before = is_first
                && match turn {
                    Turn::Line { .. } => main[..whole.start()].ends_with("the "),
                    _ => {
                        turn == Turn::Each
                            && main.starts_with("there are")
                            && main[..whole.start()].ends_with(" in ")
                    }
                }
                && contents::names_values(&main[..whole.start()]);
            let start = if found.name("lead").is_some() {
                0
            } else {
                whole.end()
            };
            let place = if before {
                // Their names may still follow.
                let is_named = pattern!(r"<NUMBERS>[ :,]*\$").is_match(&main[..whole.start()]);
                0..if is_named { whole.start() } else { main.len() }
            } else {
                start..main.len()
            };
            steps.push(Step {
                turn,
                sentence,
                main: main.clone(),
                place,
            });
        }
        let names = pattern!(
            r"(?:<MATH> |\b(?:an?|one|of) )(?:[a-z-]+ )*?(?:integers?|numbers?):? \$[A-Za-z]|\bby \$\d\$ (?:[a-z-]+ )*integers"
        );
        if steps.last().is_none_or(|last| last.sentence != sentence)
            && !pattern!(r"^(?:if|otherwise)\b|guarant").is_match(&main)
            && names.is_match(&main)
        {
            steps.push(Step {
                turn: Turn::Names,
                sentence,
                place: 0..main.len(),
                main,
            });
        }
    }
    steps
}
