//! Guessing how the lines of a file form cases, and which of them are counted blocks.
//!
//! A guess is a short template that, repeated, accounts for every line.

use std::collections::VecDeque;
use std::ops::Range;

use super::tokens::Text;

/// A longer line is data, and no header.
pub const HEADER_WIDTH: usize = 5;
const MOST_STEPS: usize = 7;
const MOST_TEMPLATES: usize = 2000;
/// These two bound the cases read in all, since most templates go far in a file of tiny numbers.
const CASES_PER_LINE: usize = 8;
const SPARE_CASES: usize = 50_000;

/// A single line, or a block of lines with the token that counts them.
#[derive(Clone)]
pub struct Part {
    pub lines: Range<usize>,
    pub count: Option<usize>,
}

impl Part {
    /// Tokens that probably mean the same: each column of narrow lines, or all of wide ones.
    pub fn fields(&self, text: &Text) -> Vec<Vec<usize>> {
        let lines = &text.lines[self.lines.clone()];
        let width = lines.iter().map(Range::len).max().unwrap_or(0);
        // Lines of several widths start with their kind or their length.
        let skip = usize::from(lines.iter().any(|line| line.len() != width));
        if width > HEADER_WIDTH {
            return vec![
                lines
                    .iter()
                    .flat_map(|line| line.clone().skip(skip))
                    .collect(),
            ];
        }
        let column = |at| {
            lines
                .iter()
                .filter_map(|line| line.clone().nth(at))
                .collect()
        };
        (skip..width).map(column).collect()
    }
}

pub struct Layout {
    /// The token that counts the cases.
    pub count: Option<usize>,
    /// The first line of each case, and then the end of the last.
    pub starts: Vec<usize>,
    template: Vec<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    Line,
    /// As many lines as a number in the line of step `head` says, or one less as in a tree.
    Block {
        head: usize,
        column: usize,
        less: usize,
    },
}

impl Layout {
    pub fn cases<'a>(&'a self, text: &'a Text) -> impl Iterator<Item = Vec<Part>> + 'a {
        let starts = &self.starts[..self.starts.len() - 1];
        starts
            .iter()
            .filter_map(|&start| read(text, &self.template, start))
    }
}

/// The `most` likeliest layouts, best first.
pub fn guess(text: &Text, most: usize) -> Vec<Layout> {
    // Lines have the same width exactly when no change of width lies between them.
    let mut changes = vec![0];
    for pair in text.lines.windows(2) {
        changes.push(changes[changes.len() - 1] + usize::from(pair[0].len() != pair[1].len()));
    }
    let has_count = text.lines.first() == Some(&(0..1)) && text.size(0).is_some();
    let mut found: Vec<(usize, Layout)> = Vec::new();
    for count in [Some(0), None].into_iter().skip(usize::from(!has_count)) {
        let mut queue = VecDeque::from([vec![Step::Line]]);
        let mut cases_left = CASES_PER_LINE * text.lines.len() + SPARE_CASES;
        for _ in 0..MOST_TEMPLATES {
            let Some(template) = queue.pop_front() else {
                break;
            };
            if found
                .get(most - 1)
                .is_some_and(|(worst, _)| complexity(&template) >= *worst)
            {
                continue;
            }
            let Some(first) = read(text, &template, usize::from(count.is_some())) else {
                continue;
            };
            for step in next_steps(text, &first) {
                let longer = [&template[..], &[step]].concat();
                queue.extend(read(text, &longer, first[0].lines.start).map(|_| longer));
            }
            found.extend(tile(
                text,
                template,
                &first,
                count,
                &changes,
                &mut cases_left,
            ));
            found.sort_by_key(|(cost, _)| *cost);
            found.truncate(most);
        }
    }
    found.into_iter().map(|(_, layout)| layout).collect()
}

fn next_steps(text: &Text, parts: &[Part]) -> Vec<Step> {
    if parts.len() == MOST_STEPS {
        return Vec::new();
    }
    let mut steps = vec![Step::Line];
    for (head, part) in parts
        .iter()
        .enumerate()
        .filter(|(_, part)| part.count.is_none())
    {
        let tokens = text.lines[part.lines.start].clone();
        if tokens.len() > HEADER_WIDTH || (head > 1 && head + 1 < parts.len()) {
            continue;
        }
        for (column, token) in tokens.enumerate() {
            let uses = parts
                .iter()
                .filter(|part| part.count == Some(token))
                .count();
            let blocks = [0, 1].map(|less| Step::Block { head, column, less });
            steps.extend(blocks.into_iter().filter(|_| uses < 2));
        }
    }
    steps
}

fn read(text: &Text, template: &[Step], mut at: usize) -> Option<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::with_capacity(template.len());
    for step in template {
        let (length, count) = match *step {
            Step::Line => (1, None),
            Step::Block { head, column, less } => {
                let count = text.lines[parts[head].lines.start].clone().nth(column)?;
                (text.size(count)?.checked_sub(less)?, Some(count))
            }
        };
        let end = at
            .checked_add(length)
            .filter(|&end| end <= text.lines.len())?;
        parts.push(Part {
            lines: at..end,
            count,
        });
        at = end;
    }
    Some(parts)
}

/// Repeats a template over the file. The cost says how much of the file it leaves to chance.
fn tile(
    text: &Text,
    template: Vec<Step>,
    first: &[Part],
    count: Option<usize>,
    changes: &[usize],
    cases_left: &mut usize,
) -> Option<(usize, Layout)> {
    let wanted = count.and_then(|count| text.size(count));
    let width = |part: &Part| text.lines[part.lines.start].len();
    // Such as `0 0`, `-1` or `#`.
    let looks_like_sentinel = |line: usize| text.bytes[text.starts[line]] <= b'0';
    let mut at = first[0].lines.start;
    let mut starts = vec![at];
    let (mut ragged, mut used) = ([false; MOST_STEPS], [false; MOST_STEPS]);
    while at < text.lines.len() && Some(starts.len() - 1) != wanted {
        *cases_left = cases_left.checked_sub(1)?;
        let parts = read(text, &template, at).filter(|parts| width(&parts[0]) == width(&first[0]));
        let may_be_sentinel = wanted.is_none() && starts.len() > 1 && at + 1 == text.lines.len();
        if may_be_sentinel && (parts.is_none() || looks_like_sentinel(at)) {
            break;
        }
        for (step, Part { lines, .. }) in parts?.into_iter().enumerate() {
            used[step] |= !lines.is_empty();
            ragged[step] |= !lines.is_empty() && changes[lines.start] != changes[lines.end - 1];
            at = lines.end;
        }
        starts.push(at);
    }
    let cases = starts.len() - 1;
    let miscounted = wanted.is_some_and(|wanted| wanted != cases || at < text.lines.len());
    if miscounted || used[..template.len()].contains(&false) {
        return None;
    }
    // Without a count many templates fit by chance, and one without blocks nearly always does.
    let chance = match count {
        Some(_) => 1,
        None if cases == 1 => 0,
        None if first.iter().any(|part| part.count.is_some()) => 3,
        None => 5,
    };
    let ragged = ragged.iter().filter(|&&ragged| ragged).count();
    let stray_line = at < text.lines.len() && !looks_like_sentinel(at);
    let cost = complexity(&template) + chance + 3 * ragged + 2 * usize::from(stray_line);
    Some((
        cost,
        Layout {
            count,
            starts,
            template,
        },
    ))
}

fn complexity(template: &[Step]) -> usize {
    let cost = |step: &Step| match step {
        Step::Line => 1,
        Step::Block { less, .. } => 2 + less,
    };
    template.iter().map(cost).sum()
}
