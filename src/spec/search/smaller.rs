//! Inputs that are smaller than a counterexample and owe nothing to it. Shrinking takes small steps, so
//! it can end far from the smallest input that fails.

use foldhash::HashSet;

use super::SpecDomain;
use crate::rng::Rng;
use crate::spec::size::{cells, is_smaller, weights};
use crate::spec::{Case, Scale};

const DRAWS: u64 = 1500;
/// The most values that a drawn input has in a list.
const LONGEST: usize = 12;

/// `tiny` ones and drawn ones in turn, all smaller than `than`.
pub fn mixed_with_drawn(domain: &SpecDomain, tiny: Vec<Case>, than: &Case) -> Vec<Case> {
    let model = &domain.spec.model;
    let length = cells(model, than).min(LONGEST);
    // The reference has answered numbers of this size.
    let magnitude = (weights(model, than).max().unwrap_or(0) / 2).max(LONGEST as u128) as i128;
    let draw = |index| {
        let rng = &mut Rng::new(0, index);
        let scale = Scale {
            magnitude: rng.choose([2, 5, LONGEST as i128, magnitude]),
            ..Scale::up_to(rng.within(1..=length.max(1)))
        };
        domain.spec.generate(rng, scale).ok()
    };
    let mut seen: HashSet<Case> = tiny.iter().cloned().collect();
    let drawn = (0..DRAWS).map_while(draw);
    let mut drawn = drawn.filter(|case| is_smaller(model, case, than) && seen.insert(case.clone()));
    let mut mixed = Vec::new();
    for case in tiny {
        mixed.push(case);
        mixed.extend(drawn.next());
    }
    mixed.extend(drawn);
    mixed
}
