//! The names that the words about one line mention.

use std::ops::Range;

use super::picture::{self, Part};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{chains, formulas, has_relation};

pub struct Clause<'a> {
    pub sentence: usize,
    /// The sentence, and the same with its asides blanked.
    pub whole: &'a str,
    pub main: &'a str,
    pub place: Range<usize>,
    /// The count of the block that the line is in.
    pub block: Option<&'a str>,
    /// The words speak of one line, so it holds something even if they name nothing.
    pub must_hold: bool,
}

/// The names and lists of names in some text, in order.
pub struct Mention {
    pub parts: Vec<Part>,
    pub place: Range<usize>,
    /// Only "and" or a comma lies between it and the noun, or the mention before it.
    pub listed: bool,
    /// An aside follows, as bounds do.
    pub has_aside: bool,
}

pub fn mentions(clause: &Clause, within: Range<usize>) -> Vec<Mention> {
    let (mut found, mut from, mut listed) = (Vec::new(), within.start, true);
    for (place, list) in formulas(&clause.main[within.clone()]) {
        let place = within.start + place.start..within.start + place.end;
        listed &=
            pattern!(r"^[ ,:;—]*(?:and |each[ ,:—]+|separated by (?:a |single )*spaces?[ ,:—]+)?$")
                .is_match(&clause.main[from..place.start]);
        from = place.end;
        if pattern!(r"\b(?:length|size|from|to|between) +$").is_match(&clause.main[..place.start]) {
            continue;
        }
        // `s = s_1 ... s_n` and `1 <= n <= 9` name their subject too.
        let subject = match &chains(list)[0][..] {
            [(_, only)] | [(_, only), ("=", _)] => only.join(","),
            [_, (_, middle), ..] if listed => middle.join(","),
            _ => continue,
        };
        let subject = if has_relation(list) { &subject } else { list };
        let parts = picture::parts(subject.trim_start_matches('(').trim_end_matches(')'));
        if let Some(mut parts) = parts.filter(|_| !clause.main[place.end..].starts_with('-')) {
            if parts.contains(&Part::Dots) {
                parts = picture::fold(parts);
                // In "$a_1, ..., a_n$, $a_i$ — the weight" the last name starts an explanation.
                parts.dedup_by(|part, row| matches!(part, Part::Name(name) if name.is_general() && row.is_row_of(name)));
            }
            let has_aside = clause.whole[place.end..]
                .trim_start_matches(',')
                .starts_with(" (");
            found.push(Mention {
                parts,
                place,
                listed,
                has_aside,
            });
        }
    }
    found
}
