//! Reading a problem's statement into a spec, by rules. `docs/statements.md` says what is understood.
//!
//! [`markup`] and [`pasted`] give lines, [`sections`] sorts them, and [`text::notation`] makes sentences.
//! [`picture`] or [`prose`] proposes layouts until one fits the samples. [`constraints`] then reads
//! every sentence with the table in [`rules::phrases`], and [`rules::cues`] tells which are left unread.

mod judging;
mod layout;
mod no_answer;
mod pattern;
mod rules;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::layout::variables::Shape;
use self::layout::{choices, picture, prose, turns};
use self::rules::constraints;
use self::text::notation::{Sentence, sentences};
use self::text::sections::Sections;
use self::text::{markup, pasted, sections};
use super::{Spec, VERSION, quote};
use crate::{escape, files};

/// A saved page with all its formulas drawn has about 1 MB.
const MOST_BYTES: u64 = 8 << 20;
/// Parsing HTML takes time that grows with the square of its depth.
const MOST_OPEN_TAGS: usize = 5000;
/// Real input sections turn to another line up to 30 times.
const MOST_TURNS: usize = 100;
/// The longest real sections have about 5 KB.
const MOST_SECTION_BYTES: usize = 50_000;

/// The sentences of each section.
struct Prose {
    story: Vec<Sentence>,
    input: Vec<Sentence>,
    constraints: Vec<Sentence>,
    output: Vec<Sentence>,
}

/// The spec of the statement in a file. It assumes each sentence that was not understood.
pub fn load(path: &Path) -> Result<Spec> {
    let bytes = files::read_at_most(path, MOST_BYTES)?;
    let name = escape::path(path);
    ensure!(
        !bytes.starts_with(b"%PDF"),
        "{name} is a PDF. Copy its text into a file, and give that"
    );
    read(&name, &encoding_rs::UTF_8.decode(&bytes).0)
}

fn read(name: &str, text: &str) -> Result<Spec> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    ensure!(
        markup::depth(&text) <= MOST_OPEN_TAGS,
        "{name} nests its tags more than {MOST_OPEN_TAGS} deep, which is too many for a statement"
    );
    let document = markup::read(&text);
    let mut sections = sections::split(&document);
    ensure!(
        !sections.input.trim().is_empty() || !sections.interactive,
        "{name} is an interactive problem with no section on its input. Write a spec of what the interactor reads, and give --interactor"
    );
    ensure!(
        !sections.input.trim().is_empty(),
        "{name} has no section headed \"Input\", so it cannot be read as a statement"
    );
    ensure!(
        sections.input.len().max(sections.constraints.len()) <= MOST_SECTION_BYTES,
        "{name} has a section of more than {MOST_SECTION_BYTES} bytes, which is too long for a statement"
    );
    for long in [&mut sections.story, &mut sections.output] {
        // A whole page may have been copied, and then the story is its end.
        long.drain(..long.floor_char_boundary(long.len().saturating_sub(MOST_SECTION_BYTES)));
    }
    let mut doubts = Vec::new();
    if document.pasted {
        pasted::repair(&mut sections);
        doubts.extend(pasted::restore_powers(&mut sections));
    }
    let page = sections.prose().map(|text| text.as_str()).concat();
    let [story, input, constraints, output] = sections.prose().map(|text| sentences(text));
    let prose = Prose {
        story,
        input,
        constraints,
        output,
    };
    let settings = judging::settings(&page, &prose, &sections);
    // The samples of an interactive problem show a dialogue, and not what the interactor reads.
    if settings.iter().any(|line| line == "needs interactor") {
        sections.inputs.clear();
        doubts.push("The interactor reads what the section on input describes.".into());
    } else if sections.inputs.is_empty() {
        doubts
            .push("The layout is as it was read, though there is no sample to check it on.".into());
    }
    let samples: Vec<&str> = sections.inputs.iter().map(String::as_str).collect();
    let fit = |shape: Shape| {
        constraints::read(&prose, &shape, &shape.layout.observe(&samples)?, &samples)
    };
    let steps = turns::steps(&prose.input);
    ensure!(
        steps.len() <= MOST_TURNS,
        "{name} tells of more than {MOST_TURNS} kinds of line, which is too many for a statement"
    );
    let drawn = choices::first(|choices| fit(picture::read(&prose.input, &prose.story, choices)?));
    let told =
        || choices::first(|choices| fit(prose::read(&steps, &prose.input, &prose.story, choices)?));
    let Some(outcome) = drawn.or_else(told) else {
        bail!(
            "no layout that was read from {name} fits its samples. Write a spec by hand, as docs/specs.md shows"
        );
    };
    let unread = [outcome.unread, doubts].concat();
    let text = write(&settings, &outcome.text, &unread, &sections);
    Spec::parse(name, &text).with_context(|| format!("what was read from {name} is no spec"))
}

fn write(settings: &[String], body: &str, unread: &[String], sections: &Sections) -> String {
    let mut text = format!("version {VERSION}\n");
    settings
        .iter()
        .for_each(|line| text += &format!("{line}\n"));
    let _ = write!(text, "\n{body}");
    for sentence in unread {
        let _ = write!(
            text,
            "\n# Not understood: {sentence}\nassume {}\n",
            quote(sentence)
        );
    }
    let indented = |sample: &str| {
        sample
            .lines()
            .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    for (at, input) in sections.inputs.iter().enumerate() {
        let _ = write!(text, "\nsample:\n{}", indented(input));
        if let Some(answer) = sections
            .answers
            .get(at)
            .filter(|_| sections.answers.len() == sections.inputs.len())
        {
            let _ = write!(text, "answer:\n{}", indented(answer));
        }
    }
    text
}
