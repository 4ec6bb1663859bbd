//! What a statement says of judging: the limits, and how answers compare.

use super::Prose;
use super::no_answer;
use super::pattern::pattern;
use super::text::formula::{formulas, names};
use super::text::notation::Sentence;
use super::text::sections::Sections;
use crate::spec::quote;

/// The settings of a spec. `page` is all of the statement's prose.
pub fn settings(
    page: &str,
    Prose {
        story,
        input,
        constraints,
        output,
    }: &Prose,
    sections: &Sections,
) -> Vec<String> {
    let mut lines = Vec::new();
    let time =
        pattern!(r"(?i)time limit(?: per test)?[\s:*$]*([\d.]+)[\s$]*(?:(ms|millisecond)|s)");
    if let Some(found) = time.captures(page) {
        let number = found[1].parse::<f64>().unwrap_or(0.0)
            * if found.get(2).is_some() { 1.0 } else { 1000.0 };
        let millis = number.round() as u64;
        lines.push(if millis.is_multiple_of(1000) {
            format!("time limit {}s", millis / 1000)
        } else {
            format!("time limit {millis}ms")
        });
    }
    let memory = pattern!(r"(?i)memory limit(?: per test)?[\s:*$]*(\d+)[\s$]*([kmg])");
    lines.extend(
        memory
            .captures(page)
            .map(|found| format!("memory limit {}{}", &found[1], found[2].to_uppercase())),
    );
    let all = || {
        output
            .iter()
            .chain(story)
            .map(|sentence| &sentence.text[..])
    };
    let tolerance = all().find_map(tolerance);
    lines.extend(tolerance.iter().map(|error| format!("tolerance {error}")));
    let any_case = pattern!(
        r"\bin (?:any|arbitrary|either) (?:case|register|capitali[sz]ation)|\bcase[- ]insensitive|\bnot case[- ]sensitive|\b(?:each|every) letter in (?:any|upper|lower)|\bcase (?:of [a-z ]*)?does not matter"
    );
    let has_both_cases =
        |text: &str| text.contains("`YES`") && pattern!("`(?:yes|yEs)`").is_match(text);
    let ignores_case = output
        .iter()
        .any(|own| any_case.is_match(&own.text) || has_both_cases(&own.text));
    lines.extend(ignores_case.then(|| "ignore case".into()));
    // Other digits, or other capitals, are "also accepted" too.
    let accepts_others = |text: &str| {
        let others = pattern!(
            r"\balso (?:be )?(?:accepted|considered correct)|\b[Oo]ther [a-z ]*(?:outputs?|answers?)\b[^.]* accepted"
        );
        tolerance.is_none() && !ignores_case && others.is_match(text)
    };
    if sections.interactive
        || all().any(|text| {
            pattern!(r"\b(?:is an interactive|problem is interactive)\b").is_match(text)
        })
    {
        lines.push("needs interactor".into());
    } else if story
        .iter()
        .any(|own| allows_several(&own.text) && !chooses_in_play(&own.text))
        || output.iter().any(|own| allows_several(&own.text))
        || output
            .iter()
            .any(|own| asks_for_any(&own.text) || accepts_others(&own.text))
        || accepts_others(&sections.notes)
        || lists_steps(output, [input, constraints])
    {
        lines.push("needs checker".into());
        lines.extend(
            no_answer::line([output, story]).map(|line| format!("no answer {}", quote(&line))),
        );
    }
    lines
}

fn tolerance(text: &str) -> Option<String> {
    if pattern!(
        r"\b(?:errors?|precision|accura\w+|differ\w*|tolerance|considered correct|within)\b"
    )
    .is_match(text)
        && let Some(found) = pattern!(r"10\^\(?-(\d+)|\b1e-(\d+)|\b0\.(0*)1\b").captures(text)
    {
        let places = found.get(3).map(|zeros| (zeros.len() + 1).to_string());
        return Some(format!(
            "1e-{}",
            places.or(found.get(1).or(found.get(2)).map(|own| own.as_str().into()))?
        ));
    }
    let digits = pattern!(
        r"\b(?:at least|accura\w+ (?:of|to)|precision of|rounded to) (?:at most )?\$(\d+)\$ (?:correct )?(?:digits|decimal)"
    );
    digits
        .captures(text)
        .filter(|_| text.contains("decimal"))
        .map(|found| format!("1e-{}", &found[1]))
}

/// "If there are several answers, print any", but not "print the smallest".
fn allows_several(text: &str) -> bool {
    let any = pattern!(concat!(
        r"\b(?:print|output|find|choose|return|report|give|construct|show|display)(?: out)? any\b",
        r"|\b(?:print|output|find|construct|show) (?:\$1\$|one) (?:such|way)\b|^if (?:it is possible|yes|so|the answer is yes), (?:construct|find an?)\b",
        r"|\bany (?:one )?(?:of them|of these|of those|such [a-z]+|valid [a-z]+|correct [a-z]+|solution|answer|one)? ?(?:will be|is|would be|are|can be|may be) (?:accepted|considered correct|acceptable|printed|allowed|judged)",
        r"|\b(?:multiple|several|many|more than \$1\$) (?:[a-z]+ ){0,2}(?:solutions?|answers?|ways?)\b.*\bany\b",
    ));
    any.is_match(text)
        && !pattern!(r"\bany (?:case|number of|letter|extra|leading|spaces)").is_match(text)
}

/// "The next $k$ lines hold the moves", where `k` is the solution's own, in no order that is laid down.
fn lists_steps(output: &[Sentence], given: [&[Sentence]; 2]) -> bool {
    let is_given = |name: &str| {
        let named = given
            .into_iter()
            .flatten()
            .flat_map(|own| formulas(&own.text));
        named
            .flat_map(|(_, formula)| names(formula))
            .any(|own| own.base == name)
    };
    let lines = pattern!(r"\b(?:next|following) \$([A-Za-z])\$ lines");
    let mut counts = output.iter().filter_map(|own| lines.captures(&own.text));
    let is_ordered = pattern!(r"creasing|scending|sorted|lexicograph|unique|alphabetical");
    counts.any(|count| !is_given(&count[1]))
        && !output.iter().any(|own| is_ordered.is_match(&own.text))
}

/// "In one move you choose any two cards" is a rule of the game.
fn chooses_in_play(text: &str) -> bool {
    !pattern!(r"\b(?:print|output|find|construct|accepted|answers?|solutions?)\b").is_match(text)
}

/// In the section on output, these words too leave a choice.
fn asks_for_any(text: &str) -> bool {
    pattern!(concat!(
        r"\bin (?:an )?(?:any|arbitrary|either) order|\border (?:of [a-z ]*)?does not matter|\b(?:print|output) (?:one|an?) (?:such|possible|valid|example)\b",
        r"|\b(?:not (?:have|need|required) to|no need to) (?:be )?(?:minimi[sz]e|maximi[sz]e)|\bany (?:valid|correct|of them)\b",
        r"|\b(?:print|output) (?:one of them|an arbitrary|whichever)\b|\b(?:all|each) of them (?:is|are|will be) accepted",
    ))
    .is_match(text)
        && !pattern!("number of ways|are equal,").is_match(text)
}
