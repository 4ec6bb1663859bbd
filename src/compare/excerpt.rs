//! A short line diff round the first difference.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::difference::clip_around;
use super::{BOM, Comparison, Difference, newlines, token_start};

const MOST_LINES: usize = 12;
const CONTEXT: usize = 2;
/// The most lines that one side of one change shows.
const MOST_CHANGED: usize = 4;
/// How many lines of each output are aligned.
const WINDOW: usize = 32;
const LINE_WIDTH: usize = 72;
/// A longer line is compared only with the one opposite, which keeps the work linear.
const LONG_LINE: usize = 4096;

/// Which output has a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

/// One line of an excerpt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiffLine {
    pub side: Side,
    /// Counted from 1, in the actual output unless only the expected one has the line.
    pub number: usize,
    /// Already visible and clipped.
    pub text: String,
}

impl Difference {
    /// A few lines round this difference, given the arguments that it was found with.
    pub fn excerpt(
        &self,
        comparison: &Comparison,
        expected: &[u8],
        actual: &[u8],
    ) -> Vec<DiffLine> {
        let exact = comparison.minds_spaces();
        let skip = match comparison.skips_bom_of(expected) {
            true => BOM.len(),
            false => 0,
        };
        let texts = [&expected[skip..], actual];
        let at = [self.offsets[0] - skip, self.offsets[1]];
        let starts = first_lines(texts, at, exact);
        let [wanted, got] = [0, 1].map(|side| window(texts[side], starts[side], at[side], exact));

        let before = &actual[..starts[1]];
        let count = newlines(before) + usize::from(line_start(before, before.len()) < before.len());
        let before = before.split_inclusive(|&b| b == b'\n');
        let before = before.rev().zip((1..=count).rev()).take(CONTEXT);
        let mut shown: Vec<_> = before
            .map(|(text, number)| Line::new(text, number).show(Side::Both, exact))
            .collect();
        shown.reverse();

        // Where no line is missing, a wrong one that equals its neighbours must not pass for an extra one.
        let [wanted_lines, got_lines] = texts.map(|text| {
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            lines
                .filter(|line| exact || !line.trim_ascii().is_empty())
                .count()
        });
        let (old, new) = match wanted_lines == got_lines {
            true => classes_by_place(comparison, &wanted, &got),
            false => classes(comparison, &wanted, &got),
        };
        for op in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, old, new) = op.as_tag_tuple();
            let (mut old, mut new) = (wanted[old].to_vec(), got[new].to_vec());
            let (most, sides) = if tag == DiffTag::Equal {
                (CONTEXT, vec![(Side::Both, new)])
            } else {
                let pairs = old.iter_mut().zip(&mut new).take(MOST_CHANGED);
                for (e, a) in pairs.filter(|(e, a)| e.focus == 0 && a.focus == 0) {
                    [e.focus, a.focus] = comparison.locate(e.text, a.text).unwrap_or_default();
                }
                let sides = vec![(Side::Expected, old), (Side::Actual, new)];
                (MOST_CHANGED, sides)
            };
            let length: usize = sides.iter().map(|(_, lines)| lines.len().min(most)).sum();
            if shown.len() + length > MOST_LINES {
                break;
            }
            for (side, lines) in &sides {
                shown.extend(lines.iter().take(most).map(|line| line.show(*side, exact)));
            }
            if sides.iter().any(|(_, lines)| lines.len() > most) {
                break;
            }
        }
        shown
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    /// With its newline, if it has one.
    text: &'a [u8],
    number: usize,
    /// The byte to keep in view.
    focus: usize,
}

impl<'a> Line<'a> {
    fn new(text: &'a [u8], number: usize) -> Self {
        let focus = 0;
        Self {
            text,
            number,
            focus,
        }
    }

    fn show(&self, side: Side, exact: bool) -> DiffLine {
        let ended = self.text.strip_suffix(b"\n");
        let body = match exact {
            true => ended.unwrap_or(self.text),
            false => self.text.trim_ascii_end(),
        };
        let clipped = clip_around(body, self.focus, LINE_WIDTH);
        let trimmed = clipped.trim_end_matches(' ');
        let mut text = trimmed.to_owned() + &"·".repeat(clipped.len() - trimmed.len());
        if exact && ended.is_none() {
            text += " (no newline at the end)";
        }
        let number = self.number;
        DiffLine { side, number, text }
    }
}

fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1)
}

/// Where the first line that disagrees starts, on each side.
fn first_lines(texts: [&[u8]; 2], at: [usize; 2], exact: bool) -> [usize; 2] {
    if exact {
        return [0, 1].map(|side| line_start(texts[side], at[side]));
    }
    let agreed = [0, 1].map(|side| {
        let text = texts[side];
        let ended =
            at[side] == text.len() && at[1 - side] == token_start(texts[1 - side], at[1 - side]);
        let token = if ended {
            at[side]
        } else {
            token_start(text, at[side])
        };
        (text[..token].trim_ascii_end().len(), token)
    });
    // When a line goes on after the last token that agreed, the line opposite has stopped short.
    let goes_on = (0..2).any(|side| {
        let (end, token) = agreed[side];
        end > 0 && token < texts[side].len() && !texts[side][end..token].contains(&b'\n')
    });
    [0, 1].map(|side| match agreed[side] {
        (end, _) if goes_on => line_start(texts[side], end),
        (_, token) if token == texts[side].len() => token,
        (_, token) => line_start(texts[side], token),
    })
}

/// The lines from `start` on, without the blank ones unless they count.
fn window(text: &[u8], mut start: usize, focus: usize, exact: bool) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut number = 1 + newlines(&text[..start]);
    while lines.len() < WINDOW {
        let mut rest = &text[start..];
        if !exact {
            let blank = rest.len() - rest.trim_ascii_start().len();
            let skipped = if blank == rest.len() {
                blank
            } else {
                line_start(rest, blank)
            };
            number += newlines(&rest[..skipped]);
            start += skipped;
            rest = &rest[skipped..];
        }
        if rest.is_empty() {
            break;
        }
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |newline| newline + 1);
        lines.push(Line {
            focus: focus.saturating_sub(start),
            ..Line::new(&rest[..length], number)
        });
        start += length;
        number += 1;
    }
    lines
}

/// Numbers the lines so that only those opposite each other can agree.
fn classes_by_place(
    comparison: &Comparison,
    wanted: &[Line],
    got: &[Line],
) -> (Vec<usize>, Vec<usize>) {
    // The first lines hold the difference.
    let agrees = |at: usize| {
        at > 0
            && wanted
                .get(at)
                .is_some_and(|line| comparison.locate(line.text, got[at].text).is_none())
    };
    let new = (0..got.len()).map(|at| if agrees(at) { at } else { WINDOW + at });
    ((0..wanted.len()).collect(), new.collect())
}

/// Numbers the lines so that two with one number agree.
///
/// Agreement within a tolerance is not transitive, so each actual line is matched to one expected
/// line, the one opposite if it can be.
fn classes(comparison: &Comparison, wanted: &[Line], got: &[Line]) -> (Vec<usize>, Vec<usize>) {
    let alike = |comparison: &Comparison, a: &Line, b: &Line| {
        a.text.len().max(b.text.len()) <= LONG_LINE && comparison.locate(a.text, b.text).is_none()
    };
    let strict = Comparison {
        tolerance: None,
        ..*comparison
    };
    let first_alike = |i| (0..i).find(|&j| alike(&strict, &wanted[j], &wanted[i]));
    let old: Vec<_> = (0..wanted.len())
        .map(|i| first_alike(i).unwrap_or(i))
        .collect();
    let new = got.iter().enumerate().map(|(i, line)| {
        // The first lines hold the difference.
        let opposite = wanted.get(i).filter(|_| i > 0);
        if opposite.is_some_and(|other| comparison.locate(other.text, line.text).is_none()) {
            return old[i];
        }
        let nearest = (0..wanted.len())
            .filter(|&j| j != i && alike(comparison, &wanted[j], line))
            .min_by_key(|j| j.abs_diff(i));
        nearest.map_or(WINDOW + i, |j| old[j])
    });
    let new = new.collect();
    (old, new)
}
