//! Rows of items: lines, the tokens of a line, or the letters of a word.

use std::ops::Range;
use std::rc::Rc;

use super::layout::Part;
use super::tokens::{Edit, Text};

/// A stretch of text with something for each of a run of items.
#[derive(Clone)]
pub struct Row {
    /// The first item that it covers. A parent array has nothing for the root.
    first: usize,
    /// The byte at which each item starts, and then the end of the last.
    starts: Rc<[usize]>,
}

impl Row {
    pub fn new(starts: impl Iterator<Item = usize>) -> Self {
        Self {
            first: 0,
            starts: starts.collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The same row, as the last items of `len`.
    fn ending(self, len: usize) -> Self {
        Self {
            first: len - self.len(),
            ..self
        }
    }

    /// Deletes what lies between the `kept` items.
    pub fn keep(&self, kept: &[usize]) -> Vec<Edit> {
        // A row that has nothing for the first item must have nothing for the new first item.
        let kept = kept.iter().skip(self.first.min(1));
        let last = self.starts.len() - 1;
        let kept = kept
            .filter_map(|item| item.checked_sub(self.first))
            .take_while(|&at| at < last);
        let (mut edits, mut from) = (Vec::new(), 0);
        for at in kept.chain([last]) {
            edits.extend((from < at).then(|| (self.starts[from]..self.starts[at], Vec::new())));
            from = at + 1;
        }
        edits
    }
}

pub fn token_row(text: &Text, tokens: Range<usize>, stride: usize) -> Row {
    let end = text.tokens[tokens.end - 1].end;
    let starts = tokens.step_by(stride).map(|token| text.tokens[token].start);
    Row::new(starts.chain([end]))
}

pub fn letter_row(text: &Text, token: usize) -> Row {
    Row::new(text.tokens[token].start..=text.tokens[token].end)
}

pub fn line_row(text: &Text, lines: &Range<usize>) -> Row {
    Row::new(text.starts[lines.start..=lines.end].iter().copied())
}

/// The lines, the tokens and the letters of a part, where there are about `len` of them.
pub fn rows_in(text: &Text, part: &Part, count: usize, len: usize) -> [Vec<Row>; 3] {
    let own_lines = (part.count == Some(count) && !part.lines.is_empty())
        .then(|| line_row(text, &part.lines).ending(len));
    let lines = text.lines[part.lines.clone()].iter().cloned();
    let triangle = own_lines.is_some() && part.lines.len() > 1;
    let widens = triangle
        && lines
            .clone()
            .zip(1..)
            .all(|(line, width)| line.len() == width);
    let narrows = triangle
        && lines
            .clone()
            .rev()
            .zip(1..)
            .all(|(line, width)| line.len() == width);
    let tokens = lines.clone().map(|line| match line.len() {
        0 => None,
        _ if widens => Some(token_row(text, line, 1)),
        width if narrows || width == len || width + 1 == len => {
            Some(token_row(text, line, 1).ending(len))
        }
        width => (width % 2 == 0 && width / 2 == len).then(|| token_row(text, line, 2)),
    });
    let letters = lines.map(|line| {
        let fits = line.len() == 1 && len > 1 && text.word(line.start).len() == len;
        fits.then(|| letter_row(text, line.start))
    });
    let (tokens, letters): (Option<_>, Option<_>) = (tokens.collect(), letters.collect());
    [
        Vec::from_iter(own_lines),
        tokens.unwrap_or_default(),
        letters.unwrap_or_default(),
    ]
}
