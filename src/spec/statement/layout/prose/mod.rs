//! A layout that is told in sentences: "The next $m$ lines contain two integers each".
//!
//! Each sentence is cut where it turns to another line. This file follows those [`super::turns`], and
//! [`super::contents`] reads what each line holds.

mod blocks;

use self::blocks::Block;
use super::choices::Choices;
use super::contents;
use super::mentions::Clause;
use super::turns::{Step, Turn};
use super::variables::Shape;
use super::{forms, nameless};
use crate::spec::draft::{Ending, Field, Id, Item, shifted};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::Sentence;

struct Reader<'a> {
    input: &'a [Sentence],
    story: &'a [Sentence],
    choices: &'a mut Choices,
    shape: Shape,
    /// The whole input, and then each open block.
    blocks: Vec<Block>,
    /// The variable that counts the cases.
    cases: Option<Id>,
}

pub fn read(
    steps: &[Step],
    input: &[Sentence],
    story: &[Sentence],
    choices: &mut Choices,
) -> Option<Shape> {
    let mut reader = Reader {
        input,
        story,
        choices,
        shape: Shape::default(),
        blocks: Vec::new(),
        cases: None,
    };
    reader.open(String::new(), 0);
    for step in steps {
        reader.step(step)?;
    }
    while reader.blocks.len() > 1 {
        reader.close(input.len())?;
    }
    // "After this, the forest is described."
    if reader.choices.usually(false) && reader.open_unsaid(input.len()) {
        reader.close(input.len())?;
    }
    nameless::adopt_names(&mut reader.shape, input);
    let mut items = reader.blocks.pop()?.items;
    let ending = match reader.cases {
        Some(count) => Some(Ending::Count(count)),
        None => input
            .iter()
            .find_map(ending)
            .filter(|_| reader.choices.usually(true)),
    };
    if let Some(ending) = ending {
        let body = items.split_off(usize::from(reader.cases.is_some()));
        (!body.is_empty()).then_some(())?;
        // Lines that nothing calls tests may depend on each other.
        let of_tests = pattern!(r"\b(?:<TESTS>|independent|quer(?:y|ies)|questions)\b");
        items.push(match (ending, &body[..]) {
            (Ending::Count(id), [Item::Line(_)])
                if !input.iter().any(|own| of_tests.is_match(&own.text)) =>
            {
                reader.shape.variables[1..]
                    .iter_mut()
                    .for_each(|own| own.repeated = true);
                Item::Repeat(reader.shape.layout.names[id].clone(), body)
            }
            (ending, _) => Item::Cases(ending, body),
        });
    }
    reader.shape.layout.items = items;
    (!reader.shape.layout.items.is_empty()).then_some(reader.shape)
}

fn ending(sentence: &Sentence) -> Option<Ending> {
    if pattern!(r"\b(?:end[- ]of[- ](?:the )?(?:file|input)|eof)\b").is_match(&sentence.text)
        && !sentence.text.contains('0')
    {
        return Some(Ending::EndOfFile);
    }
    let closing = pattern!(
        r"\b(?:terminat\w+|ends|end of|last line|followed by a line)\b.*?(?:[$`](0(?: 0)*)[$`]|(\$\d\$ )?zero)"
    );
    let found = closing.captures(&sentence.text)?;
    let zeros = found
        .get(2)
        .and_then(|count| count.as_str()[1..2].parse().ok())
        .unwrap_or(1);
    Some(Ending::Sentinel(
        found
            .get(1)
            .map_or(vec!["0"; zeros].join(" "), |line| line.as_str().into()),
    ))
}

impl Reader<'_> {
    /// Whether a step only speaks of a line that has been told, or of one kind of line in the open block.
    fn passes_over(&mut self, step: &Step) -> bool {
        let (before, text) = (
            &step.main[..step.place.start],
            &step.main[step.place.clone()],
        );
        let told = &self.input[self.top().sentence..=step.sentence];
        match step.turn {
            Turn::Then | Turn::Names if self.blocks.len() > 1 && forms::have_begun(told) => {
                self.choices.usually(true)
            }
            Turn::Line { .. }
                if pattern!(r"\b(?:for|of|from|in) the \w+ line$").is_match(before)
                    && !contents::names_values(text) =>
            {
                self.choices.usually(false)
            }
            Turn::Then if step.main.contains(" means ") => self.choices.usually(true),
            _ => false,
        }
    }

    fn step(&mut self, step: &Step) -> Option<()> {
        let text = &step.main[step.place.clone()];
        let in_block = self.blocks.len() > 1;
        let unfilled = in_block && self.top().vague;
        let of_tests = pattern!(r"\b<TESTS>\b")
            .is_match(&step.main[..step.main.floor_char_boundary(step.place.start + 16)]);
        let starts_case = self.cases.is_some() && self.blocks[0].items.len() == 1 && !in_block;
        let mut same_line = false;
        if self.passes_over(step) {
            return Some(());
        }
        match &step.turn {
            Turn::Block(count) => {
                let counted = self.shape.count(count).filter(|count| count != "i");
                let of_cases = self.cases.is_some_and(|id| {
                    counted.as_ref().is_some_and(|count| {
                        self.shape
                            .layout
                            .is_count(id, &[Item::Repeat(count.clone(), Vec::new())])
                    })
                });
                // "Each case consists of $2$ lines" only announces them.
                let announces = pattern!(r"(?:<HAS>|(?:described|represented) (?:by|in|with|on)|given (?:in|on)|takes) (?:exactly )?<MATH> lines$").is_match(&step.main[..step.place.start])
                    && (count.parse::<u8>().is_ok() || counted.is_none() || count.contains('+'));
                match counted.filter(|count| !of_cases && count != "1") {
                    Some(count) if self.choices.usually(!announces) => {
                        if !(unfilled && self.top().count == count && self.choices.usually(true)) {
                            self.leave(step, Some(&count))?;
                            self.open(count, step.sentence);
                        }
                        self.top().tall |= step.main[..step.place.start].ends_with("of lines");
                    }
                    _ if in_block && announces => self.top().tall = true,
                    // "Each group takes $2$ lines".
                    _ if announces
                        && self.cases.is_none()
                        && step.main.starts_with("each")
                        && self.choices.usually(false)
                        && self.open_unsaid(step.sentence) =>
                    {
                        self.top().tall = true;
                    }
                    _ => {}
                }
            }
            Turn::Each if unfilled || starts_case || self.shape.variables.is_empty() => {}
            Turn::Names if unfilled || starts_case || self.shape.variables.is_empty() => {
                if self.choices.usually(false) {
                    return Some(());
                }
            }
            Turn::Names => return Some(()),
            Turn::Each if in_block || of_tests => {
                if self.choices.usually(true) {
                    return Some(());
                }
                self.leave(step, None)?;
            }
            Turn::Each => {
                if !contents::names_values(text) || !self.open_unsaid(step.sentence) {
                    return Some(());
                }
            }
            Turn::Line { of_each } if unfilled && self.top().items.is_empty() => {
                let is_first = step.main[..step.place.start].contains("first");
                if self.choices.usually(*of_each || is_first) {
                    self.top().tall = true;
                } else {
                    self.close(step.sentence)?;
                }
            }
            // "Three lines follow, each with $n$ integers. The first line ..." names them after all.
            Turn::Line { of_each: false }
                if unfilled
                    && self.top().count.parse::<u8>().is_ok()
                    && step.main[..step.place.start].contains("first")
                    && self.choices.usually(true) =>
            {
                let block = self.blocks.pop()?;
                self.shape.forget(block.first);
            }
            Turn::Line { of_each: true }
                if !in_block
                    && !of_tests
                    && self.cases.is_none()
                    && !self.shape.variables.is_empty() =>
            {
                if self.open_unsaid(step.sentence) {
                    self.top().tall = true;
                }
            }
            Turn::Line { .. } => self.leave(step, None)?,
            Turn::Then
                if !contents::names_values(text) && !step.main.starts_with("then follow") =>
            {
                return Some(());
            }
            Turn::Then if unfilled && self.top().items.is_empty() => {}
            // "It consists of $n$ letters" may tell more of the line before.
            Turn::Then if step.main.starts_with("it ") && self.choices.usually(false) => {
                return Some(());
            }
            Turn::Then => {
                let count = contents::leading_count(text).and_then(|count| self.shape.count(count));
                let was_tall = self.top().tall;
                self.leave(step, count.as_deref())?;
                let likely = self.blocks.len() > 1 && !was_tall;
                same_line = self.choices.usually(likely);
            }
        }
        self.shape.sentences.push(step.sentence);
        self.fill(step, same_line)
    }

    /// Adds the line that a step tells of.
    fn fill(&mut self, step: &Step, same_line: bool) -> Option<()> {
        let repeated = self.blocks.len() > 1;
        let before = self.shape.clone();
        let (first, count) = (self.top().first, self.top().count.clone());
        // "Each line has 2 integers" may be followed by their names.
        let renames = repeated
            && !self.top().tall
            && !same_line
            && self.top().items.len() == 1
            && self.top().vague;
        if renames
            && !self
                .choices
                .usually(contents::names_values(&step.main[step.place.clone()]))
        {
            return Some(());
        }
        if renames {
            self.shape.forget(first);
        }
        let clause = Clause {
            sentence: step.sentence,
            whole: &self.input[step.sentence].text,
            main: &step.main,
            place: step.place.clone(),
            block: repeated.then_some(&count[..]),
            must_hold: matches!(step.turn, Turn::Line { .. }),
        };
        let fields = contents::read(&clause, &mut self.shape, self.choices)?;
        if fields.is_empty() {
            self.shape = before;
            return Some(());
        }
        if renames {
            self.top().items.clear();
        }
        let is_named = self.shape.variables[first..]
            .iter()
            .any(|own| !own.written.base.is_empty());
        self.top().vague = !is_named || !contents::names_values(&step.main[step.place.clone()]);
        if let ([Field::One(id)], true) = (&fields[..], before.variables.is_empty() && !repeated) {
            let counts_tests = pattern!(
                r"\b(?:number|amount|count) of (?:the )?(?:input |independent )?<TESTS>\b|<MATH> <TESTS>\b|(?:multiple|several) (?:independent )?<TESTS>"
            );
            let independent = pattern!(r"\$ independent queries|\bindependent of [a-z ]*queries");
            let is_said = self
                .input
                .iter()
                .any(|own| counts_tests.is_match(&own.text))
                || (self.story.iter().chain(self.input)).any(|own| independent.is_match(&own.text));
            if self.choices.usually(is_said) {
                self.cases = Some(*id);
            }
        }
        // "Then $n$ integers follow, one per line".
        if let [Field::Row { ids, first, last }] = &fields[..]
            && !repeated
            && self
                .choices
                .usually(pattern!(r"\bper line|\b(?:separate|own) line").is_match(&step.main))
        {
            let line = Item::Line(ids.iter().copied().map(Field::One).collect());
            let block = Item::Repeat(shifted(last, 1 - first), vec![line]);
            self.top().items.push(block);
            return Some(());
        }
        // "The next $2$ lines contain $s$ and $t$" gives each a line.
        let spread = count.parse() == Ok(fields.len()) && self.top().items.is_empty();
        if fields.len() > 1 && self.choices.usually(spread) {
            if spread {
                self.blocks.pop();
                for id in fields
                    .iter()
                    .filter(|field| matches!(field, Field::One(_)))
                    .flat_map(Field::ids)
                {
                    self.shape.variables[*id].repeated = self.blocks.len() > 1;
                }
            }
            self.top()
                .items
                .extend(fields.into_iter().map(|field| Item::Line(vec![field])));
        } else if let (Some(Item::Line(line)), true) = (self.top().items.last_mut(), same_line) {
            line.extend(fields);
        } else {
            self.top().items.push(Item::Line(fields));
        }
        Some(())
    }
}
