//! The best input so far, and the one way to improve on it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::ops::Range;
use std::rc::Rc;

use super::tokens::{Edit, Text, clean};
use crate::shrink::Oracle;

pub struct Search<'a, O> {
    oracle: &'a mut O,
    text: Rc<Text>,
    /// The input as it came, until some clean text is known to fail too.
    original: Option<Vec<u8>>,
    offered: HashSet<u64>,
    steps: usize,
    spent: bool,
}

impl<'a, O: Oracle<Vec<u8>>> Search<'a, O> {
    pub fn start(input: Vec<u8>, oracle: &'a mut O) -> Self {
        let cleaned = clean(input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&input));
        let fails = cleaned == input || oracle.first_failing(iter::once(cleaned.clone())).is_some();
        Self {
            oracle,
            text: Rc::new(Text::new(cleaned)),
            original: (!fails).then_some(input),
            offered: HashSet::new(),
            steps: 0,
            spent: false,
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.original.unwrap_or_else(|| self.text.bytes.clone())
    }

    pub fn text(&self) -> Rc<Text> {
        self.text.clone()
    }

    /// How many times the text has improved.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether the oracle has stopped trying candidates.
    pub fn spent(&self) -> bool {
        self.spent
    }

    /// Takes the first of `moves` whose edits give a new, simpler text that fails, and returns it.
    pub fn attempt<M>(
        &mut self,
        moves: impl IntoIterator<Item = M>,
        edits: impl Fn(&Text, &M) -> Vec<Edit>,
    ) -> Option<M>
    where
        M: Clone,
    {
        if self.spent {
            return None;
        }
        let text = self.text();
        let (mut pulled, mut exhausted) = (Vec::new(), false);
        let candidates = moves
            .into_iter()
            .flat_map(|step| spellings(&text, edits(&text, &step)).map(move |c| (step.clone(), c)))
            .filter(|(_, candidate)| simpler(candidate, &text.bytes))
            .filter_map(|(step, candidate)| {
                let id = fingerprint(&candidate);
                self.offered.insert(id).then(|| pulled.push((id, step)))?;
                Some(candidate)
            })
            .chain(iter::from_fn(|| {
                exhausted = true;
                None
            }));
        let Some(found) = self.oracle.first_failing(candidates) else {
            self.spent = !exhausted;
            return None;
        };
        let id = fingerprint(&found);
        self.text = Rc::new(Text::new(found));
        self.original = None;
        self.steps += 1;
        let taken = pulled.into_iter().find(|(pulled, _)| *pulled == id);
        taken.map(|(_, step)| step)
    }

    /// Tries `edits` on all of some items, then on halves, and so on down to about `pieces` pieces.
    ///
    /// `look` gives the number of items and what `edits` needs to know, afresh after every step.
    pub fn sweep<S>(
        &mut self,
        pieces: usize,
        mut state: (usize, S),
        mut look: impl FnMut(&Text) -> Option<(usize, S)>,
        edits: impl Fn(&Text, &S, Range<usize>) -> Vec<Edit>,
    ) {
        let mut size = state.0;
        while size > 0 && state.0.div_ceil(size) <= pieces.max(2) + 1 {
            // Going backwards leaves the items that are still to be tried where they were.
            let mut end = state.0;
            // Brackets and the like go only in pairs, wherever those start.
            let stride = if size == 2 && state.0 <= pieces {
                1
            } else {
                size
            };
            while let Some(piece) = self.attempt(
                (1..=end)
                    .rev()
                    .step_by(stride)
                    .map(|end| end.saturating_sub(size)..end),
                |text, piece| edits(text, &state.1, piece.clone()),
            ) {
                let Some(fresh) = look(&self.text) else {
                    return;
                };
                state = fresh;
                end = piece.start.min(state.0);
            }
            size = if size == 1 {
                0
            } else {
                size.min(state.0).div_ceil(2)
            };
        }
    }
}

/// Formats disagree on whether an empty list keeps its line, so such an edit is offered both ways.
fn spellings(text: &Text, edits: Vec<Edit>) -> impl Iterator<Item = Vec<u8>> + use<> {
    let blank = |bytes: &[u8]| memchr::memmem::find(bytes, b"\n\n").is_some();
    let edited = (!edits.is_empty()).then(|| text.edited(edits));
    let closed_up = edited
        .as_ref()
        .filter(|edited| blank(edited) && !blank(&text.bytes));
    let closed_up = closed_up.cloned().map(|mut bytes| {
        bytes.dedup_by(|a, b| *a == b'\n' && *b == b'\n');
        bytes
    });
    edited.into_iter().chain(closed_up)
}

/// The total order that every step lowers: by length, then by the first character that differs.
pub fn simpler(a: &[u8], b: &[u8]) -> bool {
    let by_rank = || a.iter().map(rank).cmp(b.iter().map(rank));
    a.len().cmp(&b.len()).then_with(by_rank).is_lt()
}

/// A dot is the simplest character, since it is the empty cell of most grids.
pub fn rank(byte: &u8) -> (bool, u8) {
    (*byte != b'.', *byte)
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}
