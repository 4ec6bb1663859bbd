//! Opening and closing the blocks of repeated lines.

use super::Reader;
use crate::spec::draft::{Field, Id, Item};
use crate::spec::statement::layout::forms;
use crate::spec::statement::layout::turns::Step;
use crate::spec::statement::layout::variables::Declaration;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::Name;
use crate::spec::statement::text::notation::is_like_before;

/// A block that is still being told.
pub struct Block {
    pub count: String,
    pub items: Vec<Item>,
    /// Each of its turns has several lines.
    pub tall: bool,
    /// Its line was read from loose words, which a later sentence may better.
    pub vague: bool,
    /// The first variable that is its own, and the sentence that opened it.
    pub first: Id,
    pub sentence: usize,
}

impl Reader<'_> {
    pub(super) fn top(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("the whole input stays open")
    }

    pub(super) fn open(&mut self, count: String, sentence: usize) {
        let first = self.shape.variables.len();
        self.blocks.push(Block {
            count,
            items: Vec::new(),
            tall: false,
            vague: true,
            first,
            sentence,
        });
    }

    /// Ends the innermost block, before the sentence `until`.
    pub(super) fn close(&mut self, until: usize) -> Option<()> {
        let mut block = self.blocks.pop()?;
        let unnamed = block.vague;
        let told = &self.input[block.sentence..until.max(block.sentence)];
        let mut with_forms = self.shape.clone();
        with_forms.forget(block.first);
        let choice = forms::read(told, Some(block.sentence), &mut with_forms)
            .or_else(|| forms::read(self.story, None, &mut with_forms).filter(|_| unnamed));
        if let Some(choice) = choice.filter(|_| self.choices.usually(true)) {
            (self.shape, block.items) = (with_forms, vec![choice]);
        } else if let Some(Item::Repeat(count, body)) = self.blocks.last_mut()?.items.last_mut()
            && matches!(&body[..], [Item::Line(fields)] if fields.len() == 1)
            && block.items.is_empty()
            && !self.input.iter().any(|own| {
                pattern!(r"distinct|permutation|exactly \$1\$|once|!=").is_match(&own.text)
            })
            && told.first().is_some_and(|own| is_like_before(&own.text))
        {
            // One block of both lengths keeps what is said of its values for both.
            *count = match (count.parse::<u8>(), block.count.parse::<u8>()) {
                (Ok(a), Ok(b)) => (u32::from(a) + u32::from(b)).to_string(),
                _ => format!("{count}+{}", block.count),
            };
        } else if block.items.is_empty() {
            // Nothing was said of its lines, so the samples tell how wide they are.
            self.shape.start_group();
            let width = [1, 2, 0, 3][self.choices.pick(4)];
            let ids: Vec<_> = (0..width)
                .map(|_| self.shape.declare(Name::default(), true))
                .collect();
            let fields = ids.iter().copied().map(Field::One).collect();
            self.shape.declarations.push(Declaration {
                sentence: block.sentence.min(self.input.len() - 1),
                place: 0..0,
                ids,
            });
            block
                .items
                .extend((width > 0).then_some(Item::Line(fields)));
        }
        if !block.items.is_empty() {
            self.top()
                .items
                .push(Item::Repeat(block.count, block.items));
        }
        Some(())
    }

    /// Closes the blocks that the coming line is no part of.
    pub(super) fn leave(&mut self, step: &Step, count: Option<&str>) -> Option<()> {
        while self.blocks.len() > 1 {
            let first = self.top().first;
            let is_own = |id: Id| {
                count.is_some_and(|count| {
                    self.shape
                        .layout
                        .is_count(id, &[Item::Repeat(count.into(), Vec::new())])
                })
            };
            let counted_within = (first..self.shape.variables.len()).any(is_own);
            let tall = self.top().tall;
            if counted_within || (tall && self.choices.usually(count.is_none())) {
                self.top().tall = true;
                break;
            }
            self.close(step.sentence)?;
        }
        Some(())
    }

    /// Opens a block for "each query", counted by a number that counts nothing yet.
    pub(super) fn open_unsaid(&mut self, sentence: usize) -> bool {
        let items = &self.blocks[0].items;
        let mut spare = self.shape.sizes();
        spare.retain(|&id| self.cases != Some(id) && !self.shape.layout.is_count(id, items));
        let count = spare
            .get(self.choices.pick(spare.len() + 1))
            .map(|&id| self.shape.layout.names[id].clone());
        count.map(|count| self.open(count, sentence)).is_some()
    }
}
