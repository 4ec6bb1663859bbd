//! Taking apart a formula in the plain notation.

use crate::spec::statement::pattern::pattern;

/// A name as a statement writes it: `a_{i,j}` is `a` and `i,j`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

/// A name with its subscript, or `#3` for the variable with that number.
pub fn name_pattern() -> &'static regex::Regex {
    pattern!(r"(#\d+|\d+e\d+|[A-Za-z]+'*)(?:_(\d+|\w|\{(?:[^{}]|\{[^{}]*\})*\}))?")
}

impl Name {
    pub fn new(base: &str, subscript: &str) -> Self {
        let inner = subscript
            .strip_prefix('{')
            .and_then(|inner| inner.strip_suffix('}'));
        Self {
            base: base.into(),
            subscript: inner.unwrap_or(subscript).into(),
        }
    }

    /// The name that is all of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let whole = name_pattern()
            .find(text)
            .is_some_and(|found| found.len() == text.len());
        names(text).pop().filter(|_| whole)
    }

    /// Whether it is a letter that statements count with.
    pub fn is_index(&self) -> bool {
        self.subscript.is_empty() && matches!(&self.base[..], "i" | "j" | "k")
    }

    /// Whether it means every element: `a`, `a_i` or `a_{i,j}`, but not `a_1`, `a_{i+1}` or `a_{i,i}`.
    pub fn is_general(&self) -> bool {
        self.subscript.chars().all(|c| "ijk,".contains(c))
            && !matches!(&self.subscript[..], "ii" | "i,i")
    }
}

pub fn is_function(word: &str) -> bool {
    matches!(
        word,
        "min" | "max" | "gcd" | "abs" | "floor" | "ceil" | "sum" | "total"
    )
}

/// The names in a formula, in order.
pub fn names(formula: &str) -> Vec<Name> {
    let all = name_pattern().captures_iter(formula);
    all.map(|found| Name::new(&found[1], found.get(2).map_or("", |own| own.as_str())))
        .filter(|name| {
            !is_function(&name.base) && !name.base.starts_with(|c: char| c.is_ascii_digit())
        })
        .collect()
}

/// The formulas in some text, each with its place.
pub fn formulas(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str)> {
    let all = pattern!("<MATH>|<QUOTE>")
        .find_iter(text)
        .filter(|found| found.as_str().starts_with('$'));
    all.map(|found| (found.range(), found.as_str().trim_matches('$')))
}

pub fn has_relation(formula: &str) -> bool {
    formula.contains(['<', '>', '=', '∈'])
}

/// The parts between the `signs` that are outside all brackets, each with the sign before it.
pub fn split<'a>(formula: &'a str, signs: &[&'static str]) -> Vec<(&'static str, &'a str)> {
    let (mut parts, mut depth, mut from, mut last) = (Vec::new(), 0, 0, "");
    for (at, c) in formula.char_indices() {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        let sign = signs.iter().find(|sign| formula[at..].starts_with(**sign));
        if let Some(sign) = sign.filter(|_| depth == 0 && at >= from) {
            parts.push((last, &formula[from..at]));
            (from, last) = (at + sign.len(), sign);
        }
    }
    parts.push((last, &formula[from..]));
    parts
}

/// The entries of a list, whether commas or spaces part them. Dots are an entry of their own.
pub fn entries(list: &str) -> Vec<&str> {
    let parts = split(list, &[",", " ", "..."]).into_iter();
    let with_dots = parts.flat_map(|(sign, part)| [if sign == "..." { sign } else { "" }, part]);
    with_dots.filter(|entry| !entry.is_empty()).collect()
}

/// Comparisons in a row, such as `1 <= l, r <= n`: each link is a sign and the list after it.
pub type Chain = Vec<(&'static str, Vec<String>)>;

/// The chains in a formula. In `1<=n,m<=9,n!=m` one comma makes a list, and one ends a chain.
pub fn chains(formula: &str) -> Vec<Chain> {
    let links = split(formula, &["<=", ">=", "!=", "<", ">", "=", "∈"]);
    let mut chains = vec![Chain::new()];
    for (at, &(sign, list)) in links.iter().enumerate() {
        let mut list: Vec<String> = split(list, &[","])
            .into_iter()
            .map(|(_, part)| part.into())
            .collect();
        list.retain(|part| !part.is_empty());
        let chain = chains.last_mut().expect("it starts with one");
        let next = links
            .get(at + 1)
            .filter(|_| at > 0 && list.len() > 1 && !list.iter().any(|part| part.contains("...")));
        let is_fixed = |part: &String| names(part).is_empty();
        let is_order = |sign: &str| sign.starts_with(['<', '>']);
        let ends = next.is_some_and(|&(next_sign, after)| {
            let after = split(after, &[","]);
            let goes_on = at + 2 < links.len() && after.len() == 1;
            list.iter().any(is_fixed)
                || !is_order(sign)
                || sign[..1] != next_sign[..next_sign.floor_char_boundary(1)]
                || (chain.len() >= 2 && list[1].contains(['+', '-', '*']))
                || (chain.len() >= 2 && (goes_on || !names(after[0].1).is_empty()))
        });
        if ends {
            let keep = if list.last().is_some_and(is_fixed) && !is_fixed(&list[0]) {
                list.len() - 1
            } else {
                1
            };
            let rest = list.split_off(keep);
            chain.push((sign, list));
            chains.push(vec![("", rest)]);
        } else {
            chain.push((sign, list));
        }
    }
    chains
}

/// The formula with each name replaced, and each product written with `*`.
pub fn substitute(
    formula: &str,
    mut replace: impl FnMut(&Name) -> Option<String>,
) -> Option<String> {
    let (mut text, mut from) = (String::new(), 0);
    for found in name_pattern().find_iter(formula) {
        text.push_str(&formula[from..found.start()]);
        from = found.end();
        if text.ends_with(|c: char| c.is_ascii_digit() || c == ')') {
            text.push(' ');
        }
        match Name::parse(found.as_str()) {
            Some(name) => {
                text.push_str(&replace(&name)?);
                text.push_str(if formula[from..].starts_with('(') {
                    " "
                } else {
                    ""
                });
            }
            None => text.push_str(found.as_str()),
        }
    }
    text.push_str(&formula[from..]);
    let text = pattern!(r"([\d)])\(")
        .replace_all(&text, "$1 (")
        .replace(' ', "*");
    // A fraction comes with all the brackets that it might need.
    let text = pattern!(r"(^|[^\w])\((\w+)\)").replace_all(&text, "$1$2");
    Some(text.replace("sum*", "sum ").replace("total*", "total "))
}
