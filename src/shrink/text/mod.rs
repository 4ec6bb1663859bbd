//! Shrinking a judge input whose format is unknown.
//!
//! An item can go only together with the count that describes it. So [`layout`] guesses which
//! lines belong to which count, [`lists`] guesses everything else that each count describes,
//! [`cut`] removes items accordingly, and [`values`] simplifies what is left. A wrong guess costs
//! only time, because the oracle rejects invalid inputs.

mod cut;
mod layout;
mod lists;
mod rows;
mod search;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use super::Oracle;
use search::Search;

/// The simplest input found that fails as `input` does, or `input` itself.
pub fn shrink(input: Vec<u8>, oracle: &mut impl Oracle<Vec<u8>>) -> Vec<u8> {
    let mut search = Search::start(input, oracle);
    // The budget may end at any time, so every pass tries a few large steps before many small ones.
    let mut pieces = 2;
    while !search.spent() {
        let steps = search.steps();
        cut::items(&mut search, pieces);
        if search.steps() > steps {
            continue;
        }
        if pieces >= values::FIRST_PIECES && !search.spent() {
            values::numbers(&mut search, pieces);
            values::characters(&mut search, pieces);
        }
        if search.steps() > steps {
            continue;
        }
        if pieces < search.text().bytes.len().max(values::FIRST_PIECES) {
            pieces *= 4;
        } else if !(cut::blindly(&mut search)
            || values::pairs(&mut search)
            || values::swaps(&mut search))
        {
            break;
        }
    }
    search.finish()
}
