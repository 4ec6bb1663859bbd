//! Removing items, together with their count and the references to them.

use std::collections::HashSet;
use std::ops::Range;

use super::layout::Part;
use super::lists::{self, List, Removal};
use super::search::Search;
use super::tokens::{Edit, Text, sorted};
use crate::shrink::Oracle;

const LISTS_PER_PIECE: usize = 6;
/// Past this many tokens, trying every pair of them costs too much.
pub const FEW_TOKENS: usize = 40;

/// Cuts every list that the text seems to have.
pub fn items(search: &mut Search<impl Oracle<Vec<u8>>>, pieces: usize) {
    let most = LISTS_PER_PIECE * pieces;
    let mut lists = lists::guess(&search.text(), most);
    let sized = |list: &List| (list.choices(), list.clone());
    let mut index = 0;
    while index < lists.len() && !search.spent() {
        let first = sized(&lists[index]);
        let look = |text: &Text| {
            lists = lists::guess(text, most);
            lists.get(index).map(sized)
        };
        search.sweep(pieces, first, look, |text, list, piece| {
            list.cut(text, piece)
        });
        index += 1;
    }
}

/// Drops a line or a token of a small text, alone or with one off an earlier number and its equals.
pub fn blindly(search: &mut Search<impl Oracle<Vec<u8>>>) -> bool {
    let text = &*search.text();
    let lines = |length| {
        text.starts
            .windows(length + 1)
            .map(move |at| at[0]..at[length])
    };
    let spans = lines(2).chain(lines(1)).chain(text.tokens.iter().cloned());
    let moves = spans.flat_map(|span| {
        let before = text
            .tokens
            .partition_point(|token| token.start < span.start);
        let counts =
            (0..before).filter(|&token| text.size(token).is_some_and(|n| n > 0 && n <= FEW_TOKENS));
        let with_equals = |count| {
            (count..text.tokens.len())
                .filter(|&token| text.word(token) == text.word(count))
                .collect()
        };
        let groups = counts.flat_map(move |count| [vec![count], with_equals(count)]);
        groups
            .chain([Vec::new()])
            .map(move |counts| (span.clone(), counts))
    });
    let edits = |text: &Text, (span, counts): &(Range<usize>, Vec<usize>)| {
        let lowered = counts.iter().map(|&count| text.lower(count, 1));
        [(span.clone(), Vec::new())]
            .into_iter()
            .chain(lowered)
            .collect()
    };
    text.tokens.len() <= FEW_TOKENS && search.attempt(moves, edits).is_some()
}

impl List {
    /// How many things there are to choose a piece from.
    fn choices(&self) -> usize {
        match &self.removal {
            Removal::Unused => 1,
            Removal::Edges(block) => block.lines.len(),
            Removal::Parents => self.references.len(),
            Removal::Plain | Removal::Permutation => self.len,
        }
    }

    /// The item that a token names.
    fn item(&self, text: &Text, token: usize) -> Option<usize> {
        text.size(token)?
            .checked_sub(self.base)
            .filter(|&item| item < self.len)
    }

    fn ends(&self, text: &Text, line: usize) -> Option<(usize, usize)> {
        let first = text.lines[line].start;
        self.item(text, first).zip(self.item(text, first + 1))
    }

    fn cut(&self, text: &Text, piece: Range<usize>) -> Vec<Edit> {
        let item = |&token: &usize| self.item(text, token);
        let merged = self.merged(text, piece.clone());
        let kept: Vec<usize> = match self.removal {
            // The first and the last are often the source and the target.
            Removal::Unused => sorted(
                self.references
                    .iter()
                    .filter_map(item)
                    .chain([0, self.len - 1]),
            ),
            Removal::Plain | Removal::Permutation => {
                (0..piece.start).chain(piece.end..self.len).collect()
            }
            Removal::Parents | Removal::Edges(_) => {
                (0..self.len).filter(|&v| merged[v] == v).collect()
            }
        };
        let names = match self.removal {
            Removal::Permutation => {
                &sorted(kept.iter().filter_map(|&at| item(&self.references[at])))
            }
            _ => &kept,
        };
        let rename = |item: usize| {
            let item = merged.get(item).unwrap_or(&item);
            names.partition_point(|name| name <= item).saturating_sub(1)
        };

        let mut edits = Vec::from_iter(
            self.count
                .map(|count| text.lower(count, self.len - kept.len())),
        );
        edits.extend(self.rows.iter().flat_map(|row| row.keep(&kept)));
        if let Removal::Edges(block) = &self.removal {
            edits.extend(self.drop_merged_edges(text, block, rename));
        }
        for token in self.references.iter() {
            let renamed = item(token).filter(|&item| rename(item) != item);
            edits.extend(renamed.map(|item| text.set(*token, rename(item) + self.base)));
        }
        edits
    }

    /// The vertex that each one becomes when a piece of the edges is contracted.
    fn merged(&self, text: &Text, piece: Range<usize>) -> Vec<usize> {
        let edges: Vec<_> = match &self.removal {
            Removal::Edges(block) => piece
                .filter_map(|at| self.ends(text, block.lines.start + at))
                .collect(),
            Removal::Parents => {
                let missing = self.len - self.references.len();
                piece
                    .filter_map(|at| Some((at + missing, self.item(text, self.references[at])?)))
                    .collect()
            }
            _ => return Vec::new(),
        };
        let mut into: Vec<usize> = (0..self.len).collect();
        for (a, b) in edges {
            let (a, b) = (root(&mut into, a), root(&mut into, b));
            match self.removal {
                Removal::Parents => into[a] = b,
                _ => into[a.max(b)] = a.min(b),
            }
        }
        (0..self.len)
            .map(|vertex| root(&mut into, vertex))
            .collect()
    }

    /// Drops the loops and the parallel edges that merging made, which most formats forbid.
    fn drop_merged_edges(
        &self,
        text: &Text,
        block: &Part,
        rename: impl Fn(usize) -> usize,
    ) -> Vec<Edit> {
        let mut seen = HashSet::new();
        let redundant = block.lines.clone().filter(|&line| {
            let ends = self.ends(text, line).map(|(a, b)| (rename(a), rename(b)));
            ends.is_some_and(|(a, b)| a == b || !seen.insert((a.min(b), a.max(b))))
        });
        let mut edits: Vec<_> = redundant.map(|line| text.delete_line(line)).collect();
        let count = block.count.filter(|_| block.count != self.count);
        edits.extend(count.map(|count| text.lower(count, edits.len())));
        edits
    }
}

fn root(into: &mut [usize], mut vertex: usize) -> usize {
    while into[vertex] != vertex {
        into[vertex] = into[into[vertex]];
        vertex = into[vertex];
    }
    vertex
}
