//! Undoing what a browser does to formulas when a page is copied as text.
//!
//! KaTeX and MathJax give each formula twice: as it is drawn, and as MathML with a token on each line.
//! Scripts either get lines of their own, or run into their base: `a_i <= 10^5` becomes `ai≤105`.

use std::sync::LazyLock;

use regex::Captures;

use super::sections::Sections;
use crate::spec::statement::pattern::{Rewrites, pattern};

/// The most tokens in one formula.
const LONGEST: usize = 120;
/// KaTeX ends each subscript and fraction with this.
const STRUT: char = '\u{200b}';
/// KaTeX draws `≠` as this stroke and `=`.
const STROKE: char = '\u{e020}';

/// What happened to a whole page, judged from all of it since a part may show no sign.
#[derive(Clone, Copy)]
struct Damage {
    doubled_in_lines: bool,
    doubled_in_place: bool,
    /// A line ends after each formula.
    broken_lines: bool,
}

pub fn repair(sections: &mut Sections) {
    let damage = Damage::of(&sections.prose().map(|text| text.as_str()).concat());
    for text in sections.prose() {
        *text = damage.repair(text);
    }
    for answer in &mut sections.answers {
        *answer = without_explanation(answer);
    }
}

impl Damage {
    fn of(page: &str) -> Self {
        let has_mathml = page
            .lines()
            .any(|line| line.chars().count() == 1 && line.chars().any(|c| upright(c) != c));
        let page: String = page.chars().map(upright).collect();
        let doubled = |run: &str| halved(run).is_some_and(|(_, half)| half.contains('≤'));
        Self {
            doubled_in_lines: has_mathml
                || pattern!(r"(?m)^[≤≦<]$").is_match(&page)
                || page.contains(STRUT),
            doubled_in_place: page.split_whitespace().any(doubled),
            broken_lines: pattern!(r"≤[^\n]*\n[),.]|\w\n \(\S*≤").is_match(&page),
        }
    }

    fn repair(self, text: &str) -> String {
        let mut text: String = text.chars().map(upright).collect();
        if self.doubled_in_lines {
            text = undouble_lines(&text);
        } else if self.broken_lines {
            text = pattern!(r"([^\n])\n([ \u{a0},.:;)\-])")
                .replace_all(&text, "$1$2")
                .into();
        }
        if self.doubled_in_place {
            let once = |run: &Captures| halved(&run[0]).map_or(run[0].into(), |(whole, _)| whole);
            text = pattern!(r"\S+").replace_all(&text, once).into();
        }
        static REPAIRS: LazyLock<Rewrites> = LazyLock::new(|| Rewrites::new(SUBSCRIPTS));
        quote_symbols(&REPAIRS.apply(&text))
    }
}

/// MathML's italic letters as ASCII.
fn upright(c: char) -> char {
    match c as u32 {
        code @ 0x1d434..=0x1d44d => (b'A' + (code - 0x1d434) as u8) as char,
        code @ 0x1d44e..=0x1d467 => (b'a' + (code - 0x1d44e) as u8) as char,
        0x210e => 'h',
        _ => c,
    }
}

/// A run with its longest repeat given once, and that repeat: `(1≤n1≤n),` gives `(1≤n),`.
fn halved(run: &str) -> Option<(String, String)> {
    let chars: Vec<char> = run.chars().collect();
    let is_edge = |at: Option<&char>| at.is_none_or(|c| !c.is_alphanumeric());
    let halves = (1..=LONGEST.min(chars.len() / 2)).rev();
    let mut places = halves.flat_map(|half| (0..3).map(move |start| (start, half)));
    let (start, half) = places.find(|&(start, half)| {
        let Some(both) = chars.get(start..start + 2 * half) else {
            return false;
        };
        both[..half] == both[half..]
            && both != ['.', '.']
            && is_edge(chars[..start].last())
            && is_edge(chars.get(start + 2 * half))
    })?;
    let whole = chars[..start]
        .iter()
        .chain(&chars[start + half..])
        .collect();
    Some((whole, chars[start..start + half].iter().collect()))
}

/// What both copies of a formula show for a character.
fn ink(c: char) -> Option<char> {
    match c {
        '≠' => Some('='),
        '∣' => Some('|'),
        '∗' => Some('*'),
        STRUT | STROKE | '\u{338}' | '\u{2061}'..='\u{2064}' => None,
        c if c.is_whitespace() => None,
        c => Some(c),
    }
}

/// If `text` starts with a formula on lines of its own and then the same again: where each copy ends.
fn copies(text: &str) -> Option<(usize, usize)> {
    let inked = text
        .char_indices()
        .filter_map(|(at, c)| Some((at + c.len_utf8(), ink(upright(c))?)));
    let (ends, chars): (Vec<_>, Vec<_>) = inked.take(4 * LONGEST).unzip();
    let sorted = |chars: &[char]| {
        let mut chars = chars.to_vec();
        chars.sort_unstable();
        chars
    };
    let lines = text.split_inclusive('\n').take(LONGEST);
    let short = lines.take_while(|line| !line.trim().contains(' ') || line.len() <= 20);
    let middles: Vec<_> = short
        .scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        })
        .collect();
    // A shorter match may lie within one copy, as `1≤y` does in `1≤y1≤y2`.
    middles.into_iter().rev().find_map(|middle| {
        let length = ends.partition_point(|&end| end <= middle);
        let end = *ends.get((2 * length).checked_sub(1)?)?;
        let (first, second) = chars[..2 * length].split_at(length);
        // Only a fraction is drawn in another order, from the bottom up.
        let is_same = first == second
            || (text[end..].trim_start().starts_with(STRUT) || text[middle..end].contains(STRUT))
                && !text[..middle].contains(STRUT)
                && sorted(first) == sorted(second);
        let is_one = !text[..middle].contains(" \n") && !text.starts_with('\n');
        let whole_word = !text[end..].starts_with(|c: char| c.is_ascii_alphanumeric());
        (is_one && whole_word && is_same).then_some((middle, end))
    })
}

fn undouble_lines(mut text: &str) -> String {
    let mut out = String::new();
    while !text.is_empty() {
        if let Some((middle, end)) = copies(text) {
            let (first, second) = (&text[..middle], &text[middle..end]);
            // The break before a formula is the browser's, unless nothing led up to it.
            if pattern!(r#"[ \u{a0}("\[]\n\z"#)
                .is_match(&out[out.floor_char_boundary(out.len().saturating_sub(4))..])
            {
                out.pop();
            }
            let struts = pattern!(r"\A(?:\n\t?\u{200b}\n[ \n])*").find(&text[end..]);
            let end = end + struts.map_or(0, |struts| struts.len());
            let is_mathml = |copy: &str| {
                copy.lines()
                    .all(|line| pattern!(r"^(\d+|\w+|.)$").is_match(line))
            };
            // MathJax puts the MathML second, and a line break after it.
            let mathjax = !text[middle..end].contains(STRUT)
                && is_mathml(second)
                && (!is_mathml(first) || pattern!(r"\A\n[ \u{a0},.:;)\-]").is_match(&text[end..]));
            let formula = if mathjax {
                from_tokens(second)
            } else {
                from_drawing(&text[middle..end])
            };
            text = &text[end..];
            let after_script = formula.ends_with('}') && !formula.ends_with("_}");
            if mathjax && pattern!(r"\A\n[ \u{a0},.:;)\-]").is_match(text) {
                text = &text[1..];
            } else if after_script && !second.contains(STRUT) && text.starts_with("\n ") {
                text = &text[2..];
            }
            out.push_str(&format!("${formula}$"));
        }
        let line = text.split_inclusive('\n').next().unwrap_or_default();
        out.push_str(line);
        text = &text[line.len()..];
    }
    out
}

/// MathML keeps no sign of scripts, but two numbers in a row can only be a power.
fn from_tokens(tokens: &str) -> String {
    pattern!(r"(\d)\n([1-9]\d?)\b")
        .replace_all(tokens, "$1^{$2}")
        .replace('\n', "")
}

fn from_drawing(drawn: &str) -> String {
    let mut text = pattern!(r"\u{e020}\n?=")
        .replace_all(drawn, "≠")
        .replace('{', "\\lbrace ")
        .replace('}', "\\rbrace ");
    let fraction =
        pattern!(r"([≤<≥>=(,+−×⋅] ?) ?\n([^\n\u{200b}]+)\n([^\n\u{200b}]+)\n\t?\u{200b}\n[ \n]");
    let subscript = pattern!(r" ?\n([^\n\u{200b}]+)\n\t?\u{200b}\n[ \n]");
    text = fraction.replace_all(&text, "$1(($3)/($2))").into();
    // A subscript may have one of its own.
    for _ in 0..2 {
        text = subscript.replace_all(&text, "_{$1}").into();
    }
    text = text.replace("\n≠", "≠");
    let raised = pattern!(r" ?\n([^\n]+)(?:\n ?|\z)").replace_all(&text, "^{$1}");
    raised.replace(['\n', STRUT], "")
}

/// Subscripts that ran into their names.
const SUBSCRIPTS: &[(&str, &str)] = &[
    (
        r"\b([A-Za-z])([ij1-9]),([ij1-9]|[a-zA-Z]\b)([^\w]|$)",
        "${1}_{$2,$3}$4",
    ),
    (r"\b([A-Za-z])(\d+|ij|[ij])\b", "${1}_{$2}"),
    (
        r"((?:…|⋯|\.\.\.)[\s,<≤>≥$]*[A-Za-z])(\d?[A-Za-z](?:[−+-]\d)?)\b",
        "${1}_{$2}",
    ),
    (
        r"(_\{i\}\s?[<≤>≥≠]\s?[A-Za-z])_\{i\}(\s?[−+-]\s?1)",
        "${1}_{i$2}",
    ),
];

/// Puts back the marks around symbols that were set as code: `consisting of # and .`
fn quote_symbols(text: &str) -> String {
    let list = pattern!(
        r"(?m)((?:consist(?:s|ing)? of|is|are|either|one of)(?: the)?(?: <LETTERS>)? )((?:[^\s$`](?: \([a-z ]+\))?(?:, and |, or |, | and | or ))+[^\s$`])( \(|[.,]?$|[.,] )"
    );
    let quoted = |found: &Captures| {
        let symbol = pattern!(r"(\S)( \([a-z ]+\))?(, and |, or |, | and | or |$)");
        format!(
            "{}{}{}",
            &found[1],
            symbol.replace_all(&found[2], "`$1`$2$3"),
            &found[3]
        )
    };
    let text = list.replace_all(text, quoted);
    let single = pattern!(
        r"((?:exactly|at least) (?:one|two) )([A-Z#*@^])( in\b|\.)|(?m)(^|: |and |, )([.#*?])( is an? | denotes| means)"
    );
    single.replace_all(&text, "$1$4`$2$5`$3$6").into()
}

/// Reads `105` as 10^5 in a statement that shows no power at all. Gives a doubt for each such bound,
/// unless a product such as `2·105` or a value in the samples proves that the powers were lost.
pub fn restore_powers(sections: &mut Sections) -> Vec<String> {
    let of_two = pattern!(r"(<\s*)2(20|3[0-2]|6[0-4])\b");
    let lost =
        pattern!(r"([≤<≥>⋅·×−=(-]\s*|(?:exceed|most|than|and|to|modulo) )10([3-9]|1[0-8])\b");
    let page = sections.prose().map(|text| text.as_str()).concat();
    if page.contains(['^', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹']) {
        return Vec::new();
    }
    let numbers = |text: &str| {
        pattern!(r"\d+")
            .find_iter(text)
            .filter_map(|number| number.as_str().parse::<u128>().ok())
            .max()
    };
    let bounds = format!("{}{}", sections.input, sections.constraints);
    let proven = pattern!(r"\d\s*[⋅·×]\s*10[3-9]\b|\b109\s*\+\s*7").is_match(&page)
        || numbers(&sections.inputs.concat()) > numbers(&bounds);
    for text in sections.prose() {
        *text = lost.replace_all(text, "${1}10^{$2}").into();
        *text = pattern!(r"\b10\s?[−-]\s?(\d\d?)\b")
            .replace_all(text, "10^{-$1}")
            .into();
        *text = of_two.replace_all(text, "${1}2^{$2}").into();
    }
    let mut doubts = Vec::new();
    for (base, guessed) in [(10, lost), (2, of_two)] {
        for found in guessed.captures_iter(&bounds) {
            let doubt = format!(
                "{base}{0} in the statement means {base}^{0}, and lost its superscript when it was copied.",
                &found[2]
            );
            if !proven && !doubts.contains(&doubt) {
                doubts.push(doubt);
            }
        }
    }
    doubts
}

/// In a paste, nothing marks where a sample's answer ends and the words about it begin.
fn without_explanation(answer: &str) -> String {
    let lines: Vec<&str> = answer.lines().collect();
    let prose = pattern!(
        r"[A-Za-z]{2,},? [a-z]+,? [a-z]+|[a-z]{2}[,:]? $|[a-z]{2}(?:[.:]| [-(] ?)$|^(?:The|For|In|If|There|Note|We|This|One) [a-z]|[^\x00-\x7f]"
    );
    // Answers may be sentences too, and then all of their lines are.
    let wordy = lines
        .first()
        .is_some_and(|line| prose.is_match(line) && line.is_ascii());
    let is_after = |line: &&str| line.trim().is_empty() || (!wordy && prose.is_match(line));
    let mut end = lines.iter().position(is_after).unwrap_or(lines.len());
    // An explanation that starts with a formula has its tokens on the lines before.
    let starts_it = |&from: &usize| {
        let rest = lines[from..].join("\n");
        copies(&rest).is_some_and(|(_, last)| {
            from + rest[..last].matches('\n').count() >= end || rest[..last].contains([',', '('])
        })
    };
    if !wordy && end < lines.len() {
        end = (end.saturating_sub(LONGEST).max(1)..end)
            .find(starts_it)
            .unwrap_or(end);
    }
    lines[..end]
        .iter()
        .map(|line| format!("{line}\n"))
        .collect()
}
