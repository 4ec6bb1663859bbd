//! What a statement says of judging: the limits, and how answers compare.

use super::Prose;
use super::pattern::pattern;
use super::text::notation::Sentence;
use super::text::sections::Sections;
use crate::spec::quote;

/// The settings of a spec. `page` is all of the statement's prose.
pub fn settings(
    page: &str,
    Prose { story, output, .. }: &Prose,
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
    let ignores_case = output
        .iter()
        .any(|sentence| any_case.is_match(&sentence.text));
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
    } else if all().any(allows_several)
        || output
            .iter()
            .any(|own| asks_for_any(&own.text) || accepts_others(&own.text))
        || accepts_others(&sections.notes)
    {
        lines.push("needs checker".into());
        lines.extend(no_answer(output).map(|line| format!("no answer {}", quote(&line))));
    }
    lines
}

/// What is to be printed if there is no answer. The same words may also be a choice within one, as in
/// "print `NO` for each edge that is left out", so they must stand beside words of possibility.
fn no_answer(output: &[Sentence]) -> Option<String> {
    let denial = pattern!(r"[$`]((?i:no|impossible|no solution)|-1(?: -1)*)[$`]");
    let possibility = pattern!(concat!(
        r"\b(?:impossible|(?:is|'s|not) possible|not exist|(?:solution|answer)s? exists?|if there (?:exists?|(?:is|are) such)",
        r"|no (?:such|solutions?|answers?|ways?|valid|suitable))\b",
    ));
    output.iter().enumerate().find_map(|(at, own)| {
        let from = at - usize::from(at > 0 && own.text.starts_with("otherwise"));
        let is_of_possibility = output[from..=at]
            .iter()
            .any(|it| possibility.is_match(&it.text));
        Some(denial.captures(&own.text).filter(|_| is_of_possibility)?[1].to_owned())
    })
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

/// In the section on output, these words too leave a choice.
fn asks_for_any(text: &str) -> bool {
    pattern!(concat!(
        r"\bin (?:an )?(?:any|arbitrary|either) order|\border (?:of [a-z ]*)?does not matter|\b(?:print|output) (?:one|an?) (?:such|possible|valid|example)\b",
        r"|\b(?:not (?:have|need|required) to|no need to) (?:be )?(?:minimi[sz]e|maximi[sz]e)|\bany (?:valid|of them)\b",
    ))
    .is_match(text)
}
