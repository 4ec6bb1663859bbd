//! Moving numbers toward zero and simplifying characters, with the shape of the text unchanged.

use std::collections::BTreeMap;

use super::cut::FEW_TOKENS;
use super::layout;
use super::search::{Search, rank};
use super::tokens::{Edit, Text, sorted};
use crate::shrink::Oracle;

/// Values wait until cutting into this many pieces has stalled, since most of them will be cut.
pub const FIRST_PIECES: usize = 8;

/// Lowers numbers: many at once, then equal ones together, then each alone.
pub fn numbers(search: &mut Search<impl Oracle<Vec<u8>>>, pieces: usize) {
    let text = search.text();
    let numbers: Vec<_> = (0..text.tokens.len())
        .filter(|&t| text.number(t).is_some())
        .collect();
    if numbers.len() > pieces {
        for field in fields(&text) {
            in_bulk(search, &field, pieces);
        }
    }
    if numbers.len() > 2 * pieces {
        return;
    }
    let text = search.text();
    let mut equal = BTreeMap::<_, Vec<_>>::new();
    for &token in &numbers {
        equal
            .entry(text.number(token).map(i128::abs))
            .or_default()
            .push(token);
    }
    for group in equal.values().filter(|group| group.len() > 1) {
        lower(search, group);
    }
    for token in numbers {
        lower(search, &[token]);
    }
}

/// Lowers any two numbers of a small text together, for failures that need a sum or a difference.
pub fn pairs(search: &mut Search<impl Oracle<Vec<u8>>>) -> bool {
    let (text, steps) = (search.text(), search.steps());
    if text.tokens.len() <= FEW_TOKENS {
        let large = |&token: &usize| text.number(token).is_some_and(|n| n.abs() > 1);
        let large: Vec<_> = (0..text.tokens.len()).filter(large).collect();
        for (index, &second) in large.iter().enumerate() {
            for &first in &large[..index] {
                lower(search, &[first, second]);
            }
        }
    }
    search.steps() > steps
}

/// Tokens that probably mean the same, gathered from every case.
fn fields(text: &Text) -> Vec<Vec<usize>> {
    let Some(layout) = layout::guess(text, 1).pop() else {
        return vec![(0..text.tokens.len()).collect()];
    };
    let mut fields = BTreeMap::<_, Vec<_>>::new();
    for (index, part) in layout
        .cases(text)
        .flat_map(|case| case.into_iter().enumerate())
    {
        for (column, field) in part.fields(text).into_iter().enumerate() {
            fields.entry((index, column)).or_default().extend(field);
        }
    }
    fields
        .into_values()
        .filter(|field| field.len() > 2)
        .collect()
}

fn in_bulk(search: &mut Search<impl Oracle<Vec<u8>>>, field: &[usize], pieces: usize) {
    // Ranks keep the order of the numbers, and which of them are equal.
    search.attempt([0, 1], |text, base| {
        let values = sorted(field.iter().filter_map(|&token| text.number(token)));
        map_numbers(text, field, |n| {
            (base + values.partition_point(|&v| v < n)) as i128
        })
    });
    for target in [0, 1] {
        let all = (field.len(), ());
        search.sweep(
            pieces,
            all,
            |_| Some(all),
            |text, (), piece| map_numbers(text, &field[piece], |n| n.clamp(-target, target)),
        );
    }
}

fn map_numbers(text: &Text, tokens: &[usize], map: impl Fn(i128) -> i128) -> Vec<Edit> {
    let changed = |&token: &usize| {
        let number = text.number(token).filter(|&n| map(n) != n)?;
        Some(text.set(token, map(number)))
    };
    tokens.iter().filter_map(changed).collect()
}

/// Moves the numbers of a group toward zero, all by the same distance.
fn lower(search: &mut Search<impl Oracle<Vec<u8>>>, group: &[usize]) {
    let least = |text: &Text| {
        let sizes = group
            .iter()
            .filter_map(|&token| text.number(token).map(i128::abs));
        sizes.min().unwrap_or(0)
    };
    let lower_to = |text: &Text, &target: &i128| {
        let by = (least(text) - target.max(0)).max(0);
        map_numbers(text, group, |n| n - n.signum() * by)
    };
    if search.attempt([0, 1, 2], lower_to).is_none() {
        // A search costs dozens of runs, so first see whether the number can move at all.
        let size = least(&search.text());
        let nearby = [size / 2, size / 10, size - size / 16, size - 1, size - 2];
        if search.attempt(nearby, lower_to).is_some() {
            let size = least(&search.text());
            let powers = (1..=size.max(1).ilog10()).map(|digits| 10i128.pow(digits));
            search.attempt([3, 4, 5].into_iter().chain(powers), lower_to);
            let mut step = least(&search.text()) / 2;
            while step > 0 {
                let size = least(&search.text());
                if search.attempt([size - step], lower_to).is_none() {
                    step /= 2;
                }
            }
        }
    }
    search.attempt([()], |text, ()| map_numbers(text, group, i128::abs));
}

/// Replaces the characters of words with simpler ones: all of one kind at once, then run by run.
pub fn characters(search: &mut Search<impl Oracle<Vec<u8>>>, pieces: usize) {
    let text = search.text();
    let places = letters(&text);
    let replace = |text: &Text, places: &[usize], wanted: &dyn Fn(u8) -> bool, with: u8| {
        let places = places.iter().filter(|&&at| wanted(text.bytes[at]));
        places.map(|&at| (at..at + 1, vec![with])).collect()
    };
    let alphabet = |text: &Text| sorted(places.iter().map(|&at| rank(&text.bytes[at])));
    for (_, letter) in alphabet(&text) {
        let simplest = simplest_like(letter);
        let lower = (simplest..letter).take(3).chain([simplest]);
        search.attempt(lower, |text, &with| {
            replace(text, &places, &|c| c == letter, with)
        });
    }
    let present = alphabet(&search.text())
        .into_iter()
        .map(|(_, letter)| letter);
    let targets = present.clone().take(2).chain(present.map(simplest_like));
    for (_, with) in sorted(targets.map(|letter| rank(&letter))) {
        let all = (places.len(), ());
        search.sweep(
            pieces,
            all,
            |_| Some(all),
            |text, (), piece| replace(text, &places[piece], &|c| rank(&c) > rank(&with), with),
        );
    }
}

/// Swaps two characters of a small text, which can bring those that matter close enough to cut more.
pub fn swaps(search: &mut Search<impl Oracle<Vec<u8>>>) -> bool {
    let places = letters(&search.text());
    let pairs = (0..places.len()).flat_map(|a| (a + 1..places.len()).rev().map(move |b| (a, b)));
    let swap = |text: &Text, &(a, b): &(usize, usize)| {
        let put = |to: usize, from: usize| (to..to + 1, vec![text.bytes[from]]);
        vec![put(places[a], places[b]), put(places[b], places[a])]
    };
    places.len() <= FEW_TOKENS && search.attempt(pairs, swap).is_some()
}

/// Where the characters of the words are.
fn letters(text: &Text) -> Vec<usize> {
    let words = (0..text.tokens.len()).filter(|&token| text.is_word(token));
    words.flat_map(|token| text.tokens[token].clone()).collect()
}

fn simplest_like(letter: u8) -> u8 {
    match letter {
        b'0'..=b'9' => b'0',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' | 0x80.. => b'a',
        _ => b'.',
    }
}
