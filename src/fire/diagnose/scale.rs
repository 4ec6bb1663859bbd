//! Causes that need a large map. Each is told from the others by an experiment.

use super::{Explanation, SolvedMap};
use crate::fire::generate::{Generator, Request};
use crate::fire::grid::Grid;
use crate::fire::problem::MapProblem;
use crate::units::{Span, thousands};
use crate::verdict::Verdict;

/// Below these a map is too small for its size, or its distances, to be the point.
const LEAST_SIDE: usize = 10;
const LEAST_SLOW_AREA: usize = 150;
const LEAST_DEPTH: u32 = 100;

pub const DISTANCE_OVERFLOW: &str = "distance-overflow";
pub const SIZE_LIMIT: &str = "size-limit";
const WINDING: &[&str] = &["serpentine", "serpentine-chase"];
const ROOMY: &[&str] = &[
    "sealed-room",
    "fire-lattice",
    "open-field",
    "start-on-boundary",
];

pub struct Finding {
    pub explanation: Explanation,
    /// The depth from which maps fail, if it is depth that breaks the program.
    pub too_deep: Option<u32>,
}

/// Why a program that is right on small maps fails on `map`. `any_fails` tries other maps on it, and
/// gives `None` if it can't.
pub fn explain(
    problem: &MapProblem,
    map: &Grid,
    verdict: Verdict,
    any_fails: impl Fn(&mut dyn Iterator<Item = Grid>) -> Option<bool>,
) -> Option<Finding> {
    let (rows, cols) = (map.rows(), map.cols());
    if verdict == Verdict::TimeLimit && map.area() >= LEAST_SLOW_AREA {
        let hint = "Look for work that is repeated for each source or each minute, and for cells that are \
                    marked when they leave the queue rather than when they enter it.";
        let explanation = Explanation::named(
            "too-slow",
            "its running time grows too fast with the map",
            hint,
        );
        return Some(Finding {
            explanation,
            too_deep: None,
        });
    }
    if verdict.grows_with_input() || rows.max(cols) < LEAST_SIDE {
        return None;
    }
    let fails = |kinds: &[&str], rows, cols| any_fails(&mut specimens(problem, kinds, rows, cols));

    let depth = SolvedMap::new(map, problem.rules?).depth();
    // A serpentine's way is half its area.
    let side = (2 * depth as usize).isqrt() * 21 / 20 + 4;
    if depth >= LEAST_DEPTH
        && fails(WINDING, side, side)?
        && !fails(ROOMY, side, side)?
        && !fails(WINDING, side / 2, side / 2)?
    {
        let hint = "Check the value that stands for infinity, and the type that holds a distance. \
                    A way can be half as long as the map has cells.";
        let summary = "it cannot count as far as the longest ways go";
        let explanation = Explanation::named(DISTANCE_OVERFLOW, summary, hint).with(format!(
            "This map takes {} minutes to search. Of maps of one size, the winding ones fail and the open ones pass.",
            thousands(depth.into())
        ));
        return Some(Finding {
            explanation,
            too_deep: Some(depth),
        });
    }

    let all = [ROOMY, WINDING].concat();
    let larger = |side: usize| (side + side / 8).max(4);
    if fails(&all, larger(rows), larger(cols))? && !fails(&all, rows.div_ceil(2), cols.div_ceil(2))?
    {
        let explanation = size_limit().with(format!(
            "Other maps of about {rows}×{cols} fail too, and those with half the sides pass."
        ));
        return Some(Finding {
            explanation,
            too_deep: None,
        });
    }
    None
}

fn size_limit() -> Explanation {
    let hint = "Check the size of each array against the bounds, with room for a rim and a string's \
                terminator, and of each queue against all that is ever put in it.";
    Explanation::named(
        SIZE_LIMIT,
        "an array, a queue or an index type is too small for the map",
        hint,
    )
}

/// `explanation` in the light of a sanitizer's `report`. A queue that overruns its neighbour can spoil
/// only the long ways, and so pass for a distance overflow.
pub fn revise(explanation: Explanation, report: &str) -> Explanation {
    let overruns = ["out of bounds", "buffer-overflow"]
        .iter()
        .any(|words| report.contains(words));
    if overruns && explanation.cause == Some(DISTANCE_OVERFLOW) {
        size_limit()
    } else {
        explanation
    }
}

/// A few maps of each of `kinds`, as near to this size as the problem allows.
fn specimens(
    problem: &MapProblem,
    kinds: &[&str],
    rows: usize,
    cols: usize,
) -> impl Iterator<Item = Grid> {
    let of_kind = move |kind: &&str| {
        let request = Request {
            scenario: Some((*kind).to_owned()),
            rows: Some(Span::exactly(rows).clamped(problem.layout.rows)),
            cols: Some(Span::exactly(cols).clamped(problem.layout.cols)),
            ..Request::default()
        };
        let generator = Generator::new(problem, &request).ok();
        (0..3).filter_map(move |index| generator.as_ref()?.map(0, index).ok())
    };
    kinds.iter().flat_map(of_kind)
}
