//! Guessing what each count describes: which items go with it, and which numbers refer to them.

use std::ops::Range;
use std::rc::Rc;

use super::layout::{self, HEADER_WIDTH, Part};
use super::rows::{Row, letter_row, line_row, rows_in, token_row};
use super::tokens::Text;

/// Items that may be removed, each of them from several rows at once.
#[derive(Clone, Default)]
pub struct List {
    /// The token that counts the items.
    pub count: Option<usize>,
    pub len: usize,

    pub rows: Vec<Row>,
    /// Tokens that name an item.
    pub references: Rc<[usize]>,
    /// The name of the first item.
    pub base: usize,
    pub removal: Removal,
}

#[derive(Clone, Default)]
pub enum Removal {
    /// References to a removed item pass to its neighbour.
    #[default]
    Plain,
    /// Everything that nothing refers to goes at once.
    Unused,
    /// The references are a permutation, and stay one.
    Permutation,
    /// The references are parents, and a vertex merges into its own.
    Parents,
    /// Each line of this block starts with an edge, whose two ends merge.
    Edges(Part),
}

/// The first `most` guesses, likeliest first.
pub fn guess(text: &Text, most: usize) -> Vec<List> {
    let layouts = layout::guess(text, most.ilog2().div_ceil(2) as usize);
    let counted = layouts.iter().flat_map(|layout| {
        let cases = Row::new(layout.starts.iter().map(|&line| text.starts[line]));
        let whole = (layout.starts.len() > 2).then(|| plain(layout.count, vec![cases]));
        let inner = layout
            .cases(text)
            .take(most)
            .flat_map(|case| in_case(text, &case));
        whole.into_iter().chain(inner).take(most)
    });
    let mut lists: Vec<_> = counted.collect();
    if lists.is_empty() {
        lists = any_lines(text);
    }
    lists.extend(uncounted(text).take(most));
    lists
}

fn plain(count: Option<usize>, rows: Vec<Row>) -> List {
    let len = rows.first().map_or(0, Row::len);
    List {
        count,
        len,
        rows,
        ..List::default()
    }
}

/// Lists that no header describes: the columns of a bare grid, a line's tokens, a word's letters.
fn uncounted(text: &Text) -> impl Iterator<Item = List> {
    let last = text.lines.last().cloned().unwrap_or_default();
    let lines = text
        .lines
        .iter()
        .filter(|line| line.len() == last.len() && line.len() > 2);
    let length = last.clone().last().map(|token| text.word(token).len());
    let words = (0..text.tokens.len()).filter(|&token| text.is_word(token));
    let alike = words
        .clone()
        .filter(|&token| Some(text.word(token).len()) == length);
    let grids = [
        plain(
            None,
            lines.map(|line| token_row(text, line.clone(), 1)).collect(),
        ),
        plain(None, alike.map(|token| letter_row(text, token)).collect()),
    ];
    let lines = text
        .lines
        .iter()
        .filter(|line| line.len() > 1)
        .filter_map(|line| {
            let counts_the_rest = |&token: &usize| text.size(token) == Some(line.end - token - 1);
            match (line.start..line.end - 1).take(2).find(counts_the_rest) {
                Some(count) => Some(plain(
                    Some(count),
                    vec![token_row(text, count + 1..line.end, 1)],
                )),
                None => {
                    (line.len() > 3).then(|| plain(None, vec![token_row(text, line.clone(), 1)]))
                }
            }
        });
    let words = words.map(|token| plain(None, vec![letter_row(text, token)]));
    grids.into_iter().chain(lines).chain(words)
}

/// For a file that fits no layout: any number of the first line may count any of the other lines.
fn any_lines(text: &Text) -> Vec<List> {
    let Some(header) = text.lines.first() else {
        return Vec::new();
    };
    let counts = header
        .clone()
        .take(HEADER_WIDTH)
        .filter(|&token| text.size(token).is_some());
    let body = line_row(text, &(1..text.lines.len()));
    let lists = counts.map(|count| plain(Some(count), vec![body.clone()]));
    lists
        .chain([plain(None, vec![line_row(text, &(0..text.lines.len()))])])
        .collect()
}

fn in_case(text: &Text, case: &[Part]) -> Vec<List> {
    let mut lists = Vec::new();
    for (head, part) in case
        .iter()
        .enumerate()
        .filter(|(_, part)| part.count.is_none())
    {
        let header = text.lines[part.lines.start].clone();
        for count in header.clone().filter(|_| header.len() <= HEADER_WIDTH) {
            let Some(len) = text.size(count).filter(|&len| len > 0) else {
                continue;
            };
            let list = List {
                count: Some(count),
                len,
                ..List::default()
            };
            let groups: Vec<_> = (head + 1..case.len())
                .flat_map(|part| rows_in(text, &case[part], count, len).map(|rows| (part, rows)))
                .filter(|(_, rows)| !rows.is_empty())
                .take(4)
                .collect();
            // Sizes also match by chance, so any subset of the matches may be the true one.
            let mut subsets: Vec<usize> = (0..1 << groups.len()).rev().collect();
            subsets.sort_by_key(|subset| subset.count_zeros());
            subsets.retain(|&subset| subset > 0 || (head == 0 && count < header.start + 2));
            for subset in subsets {
                let chosen = groups
                    .iter()
                    .enumerate()
                    .filter(|(i, _)| subset >> i & 1 == 1);
                let (own, rows): (Vec<_>, Vec<_>) = chosen.map(|(_, group)| group.clone()).unzip();
                let list = List {
                    rows: rows.concat(),
                    ..list.clone()
                };
                lists.extend((subset > 0).then(|| list.clone()));
                lists.extend(with_references(text, case, &own, &list));
            }
        }
    }
    // Merging vertices is the only way to shrink most trees and connected graphs.
    lists.sort_by_key(|list| match list.removal {
        Removal::Plain => 2 * usize::from(!list.references.is_empty()),
        _ => 1,
    });
    lists
}

/// The ways in which the numbers of a case may refer to a list, whose rows are in the parts `own`.
fn with_references(text: &Text, case: &[Part], own: &[usize], list: &List) -> Vec<List> {
    let in_range = |&token: &usize| {
        text.number(token)
            .is_some_and(|n| n >= -1 && n <= list.len as i128)
    };
    let is_count =
        |&token: &usize| list.count == Some(token) || case.iter().any(|p| p.count == Some(token));
    let (mut inside, mut outside, mut unweighted) = (Vec::new(), Vec::new(), Vec::new());
    let (mut edges, mut records) = (None, false);
    for (index, part) in case.iter().enumerate() {
        let lines = &text.lines[part.lines.clone()];
        let is_edge =
            |line: &Range<usize>| line.len() > 1 && line.clone().take(2).all(|t| in_range(&t));
        if edges.is_none()
            && part.count.is_some()
            && !own.contains(&index)
            && !lines.is_empty()
            && lines.iter().all(is_edge)
        {
            edges = Some(part);
        }
        let mut fields = part.fields(text);
        fields.retain(|field| {
            field
                .iter()
                .all(|token| in_range(token) && !is_count(token))
        });
        if own.contains(&index) {
            inside.extend(fields.concat());
            records |= part.count.is_some();
        } else {
            outside.extend(fields.concat());
            unweighted.extend(
                fields
                    .into_iter()
                    .take(if index == 0 { 0 } else { 2 })
                    .flatten(),
            );
        }
    }

    let mut lists = Vec::new();
    let mut add = |references: &Rc<[usize]>, removal: Removal| {
        let has = |value| {
            references
                .iter()
                .any(|&token| text.size(token) == Some(value))
        };
        // In a parent array a zero may mark the root.
        let from_one = has(list.len) || !has(0) || matches!(removal, Removal::Parents);
        let bases = [(1, from_one), (0, !has(list.len))];
        for (base, _) in bases
            .into_iter()
            .filter(|&(_, possible)| possible && !references.is_empty())
        {
            let (references, removal) = (references.clone(), removal.clone());
            lists.push(List {
                references,
                base,
                removal,
                ..list.clone()
            });
        }
    };
    let listed = list.len <= text.bytes.len();
    let mut readings: Vec<Rc<[usize]>> = vec![unweighted.into(), outside.into()];
    readings.dedup();
    for references in &readings {
        add(references, Removal::Unused);
        if let Some(edges) = edges.filter(|_| listed) {
            add(references, Removal::Edges(edges.clone()));
        }
        if listed {
            add(references, Removal::Plain);
        }
    }
    if records && !inside.is_empty() {
        add(
            &[&inside[..], &readings[readings.len() - 1]].concat().into(),
            Removal::Plain,
        );
    }
    if inside.len() == list.len || inside.len() + 1 == list.len {
        let mut values: Vec<_> = inside.iter().map(|&token| text.size(token)).collect();
        values.sort_unstable();
        values.dedup();
        let distinct = values.len() == list.len;
        add(
            &inside.into(),
            if distinct {
                Removal::Permutation
            } else {
                Removal::Parents
            },
        );
    }
    lists
}
