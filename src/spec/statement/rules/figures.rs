//! Points that make a convex polygon, or have no three on a line.

use regex::Regex;

use super::facts::{Context, Fact};
use crate::spec::draft::Id;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::notation::Sentence;

impl Context<'_> {
    /// Whether the statement calls its own polygon convex, and lists its corners as a spec would.
    pub fn tells_of_convex(&self) -> bool {
        let prose = self.prose;
        let says = |sentences: &[Sentence], words: &Regex| {
            sentences.iter().any(|own| words.is_match(&own.text))
        };
        let of_input = |words| says(&prose.input, words) || says(&prose.constraints, words);
        let given = pattern!(
            r"\b(?:given|is|has|have|of|as|by) an? (?:strictly )?convex (?:polygon|<MATH>-gon)|\bpolygon (?:<MATH> )?is (?:strictly )?convex"
        );
        let other = pattern!(r"\bnot (?:[a-z]+ ){0,3}convex|\bnon-?convex|\bconvex hull|\bconcave");
        let loose = pattern!(
            r"\b(?:any|arbitrary|random|no particular) order|\b(?:may|can|might) (?:be|lie) [a-z ]*(?:col+inear|line)\b"
        );
        (of_input(pattern!(r"\bconvex\b")) || says(&prose.story, given))
            && !(of_input(other) || says(&prose.story, other) || of_input(loose))
    }

    /// The rule for the points that `text` speaks of. The samples tell which way round a polygon goes.
    pub fn figure(&self, text: &str, is_convex: bool) -> Option<Fact> {
        let [x, y] = self.coordinates(text)?.map(|id| self.name(id));
        let convex = ["is a convex polygon", "is a clockwise convex polygon"];
        let qualities = match is_convex || self.tells_of_convex() {
            true => &convex[..],
            false => &["has no three on a line"],
        };
        Some(Fact::Rule(
            qualities
                .iter()
                .map(|quality| format!("({x}, {y}) {quality}"))
                .collect(),
        ))
    }

    /// The list of points that `text` names, or else the only one so far.
    fn coordinates(&self, text: &str) -> Option<[Id; 2]> {
        let variables = &self.shape.variables;
        let is_point = |&[x, y]: &[Id; 2]| {
            let [x, y] = [x, y].map(|id| &variables[id]);
            let is_named = x.written.base.eq_ignore_ascii_case("x")
                && y.written.base.eq_ignore_ascii_case("y");
            let width = variables.iter().filter(|own| own.group == x.group).count();
            x.repeated && x.group == y.group && x.tag.is_none() && (is_named || width == 2)
        };
        let mut lists: Vec<[Id; 2]> = self
            .known()
            .array_windows()
            .copied()
            .filter(is_point)
            .collect();
        let named = self.named_in(text);
        if lists.iter().any(|[x, _]| named.contains(x)) {
            lists.retain(|[x, _]| named.contains(x));
        }
        if lists.len() > 1 {
            lists.retain(|&[x, _]| variables[x].written.base.eq_ignore_ascii_case("x"));
        }
        (lists.len() == 1).then(|| lists[0])
    }
}
