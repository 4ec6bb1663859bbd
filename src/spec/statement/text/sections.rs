//! A statement's parts, told by their headings.

use super::markup::{Block, Document};
use crate::spec::statement::pattern::pattern;

#[derive(Default)]
pub struct Sections {
    pub story: String,
    pub input: String,
    pub constraints: String,
    pub output: String,
    /// What explains the samples.
    pub notes: String,
    /// It has a section on interaction.
    pub interactive: bool,
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
}

const HEADINGS: &[(&[&str], Part)] = &[
    (
        &[
            "problem statement",
            "statement",
            "description",
            "problem",
            "task",
        ],
        Part::Story,
    ),
    (
        &["input", "input format", "input specification", "the input"],
        Part::Input,
    ),
    (
        &[
            "constraints",
            "constrains",
            "constraint",
            "limits",
            "restrictions",
        ],
        Part::Constraints,
    ),
    (
        &[
            "output",
            "output format",
            "output specification",
            "the output",
        ],
        Part::Output,
    ),
    (
        &["interaction", "interaction protocol", "input and output"],
        Part::Interaction,
    ),
    (
        &["example", "examples", "sample", "samples", "sample tests"],
        Part::Examples,
    ),
    (
        &["sample input", "example input", "input example"],
        Part::SampleInput,
    ),
    (
        &[
            "sample output",
            "example output",
            "output example",
            "output for sample input",
        ],
        Part::SampleOutput,
    ),
    (
        &[
            "note",
            "notes",
            "explanation",
            "hint",
            "hints",
            "scoring",
            "source",
        ],
        Part::Notes,
    ),
];

fn heading(line: &str) -> Option<Part> {
    let line = line.trim().to_lowercase();
    let bare = pattern!(r"^([a-z ]+?)[\s#\d:.]*(?:copy)?$").captures(&line)?;
    let found = HEADINGS.iter().find(|(names, _)| names.contains(&&bare[1]));
    found.map(|&(_, part)| part)
}

pub fn split(document: &Document) -> Sections {
    let mut sections = Sections::default();
    let (mut part, mut in_examples) = (Part::Story, false);
    let mut blocks = document.blocks.iter().peekable();
    while let Some(block) = blocks.next() {
        let (Block::Line(text) | Block::Verbatim(text)) = block;
        let is_line = matches!(block, Block::Line(_));
        if let Some(next) = heading(text).filter(|_| is_line) {
            // Codeforces names the streams under the title: "input", "standard input".
            let stream = pattern!(r"^(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$");
            if blocks
                .next_if(|next| matches!(next, Block::Line(line) if stream.is_match(line.trim())))
                .is_some()
            {
                continue;
            }
            in_examples |= next == Part::Examples;
            let again = !sections.input.is_empty() && !sections.output.is_empty();
            part = match next {
                Part::Input if in_examples || (again && document.pasted) => Part::SampleInput,
                Part::Output if in_examples || part == Part::SampleInput => Part::SampleOutput,
                // AtCoder's notes come before the constraints, and are part of the story.
                Part::Notes if sections.input.is_empty() => Part::Story,
                next => next,
            };
            match part {
                Part::SampleInput => sections.inputs.push(String::new()),
                Part::SampleOutput => sections.answers.push(String::new()),
                // Some copies give a section twice.
                Part::Input => sections.input.clear(),
                Part::Output => sections.output.clear(),
                Part::Interaction => sections.interactive = true,
                _ => {}
            }
            continue;
        }
        let target = match part {
            Part::Story => &mut sections.story,
            Part::Input => &mut sections.input,
            Part::Constraints => &mut sections.constraints,
            Part::Output | Part::Interaction => &mut sections.output,
            Part::SampleInput | Part::SampleOutput => {
                let samples = match part {
                    Part::SampleInput => &mut sections.inputs,
                    _ => &mut sections.answers,
                };
                let sample = samples.last_mut().expect("its heading began it");
                if !is_line {
                    sample.clone_from(text);
                    // What follows a sample explains it.
                    if part == Part::SampleOutput {
                        part = Part::Notes;
                    }
                } else if sample.is_empty() && matches!(text.trim(), "Copy" | "") {
                } else if document.pasted || !matches!(blocks.peek(), Some(Block::Verbatim(_))) {
                    sample.push_str(text);
                    sample.push('\n');
                }
                continue;
            }
            Part::Notes => &mut sections.notes,
            Part::Examples => continue,
        };
        target.push_str(text);
        target.push('\n');
    }
    for sample in sections.inputs.iter_mut().chain(&mut sections.answers) {
        let lines = sample.trim_matches('\n').trim_end().lines();
        *sample = lines
            .map(|line| line.replace('\u{a0}', " ") + "\n")
            .collect();
    }
    sections
}

impl Sections {
    pub fn prose(&mut self) -> [&mut String; 4] {
        [
            &mut self.story,
            &mut self.input,
            &mut self.constraints,
            &mut self.output,
        ]
    }
}
