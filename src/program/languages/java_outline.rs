//! The few facts about a Java file that building and starting it need.

use std::collections::BTreeSet;

const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record"];

#[derive(Debug, PartialEq)]
pub struct Outline {
    pub public_class: Option<String>,
    /// The class that has `main`, as `java` takes it.
    pub main_class: Option<String>,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let tokens = tokens(text);
        let mut package = String::new();
        let mut public_class = None;
        let mut mains = Vec::new();
        // For each open brace, the type that it belongs to, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    package = rest
                        .iter()
                        .copied()
                        .take_while(|&token| token != ";")
                        .chain(["."])
                        .collect();
                }
                ["public", ..] if scopes.is_empty() => public = true,
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                ["void", "main", "(", ref rest @ ..] => {
                    let mut parameters = rest.iter().take_while(|&&token| token != ")");
                    let classic = parameters.any(|&token| token == "String");
                    let path: Option<Vec<_>> = scopes.iter().copied().collect();
                    mains.extend(path.map(|path| (classic, path.join("$"))));
                }
                _ => {
                    if let Some(name) = declaration(&tokens, at) {
                        declared = Some(name);
                        if std::mem::take(&mut public) {
                            public_class = Some(name.to_string());
                        }
                    }
                }
            }
        }
        let best = mains.into_iter().min_by_key(|(classic, class)| {
            (
                !classic,
                class != "Main",
                Some(class) != public_class.as_ref(),
            )
        });
        // A `main` outside any class belongs to one that is named after the file.
        let class = best.map(|(_, class)| {
            if class.is_empty() {
                "Main".into()
            } else {
                class
            }
        });
        Outline {
            public_class,
            main_class: class.map(|class| package + &class),
        }
    }
}

/// Capitalized names that the file uses and does not declare.
pub fn foreign_names(text: &str) -> BTreeSet<&str> {
    let tokens = tokens(text);
    let own: BTreeSet<_> = (0..tokens.len())
        .filter_map(|at| declaration(&tokens, at))
        .collect();
    let foreign = |name: &&str| name.starts_with(char::is_uppercase) && !own.contains(name);
    tokens.iter().copied().filter(foreign).collect()
}

/// The name of the type whose declaration starts at `at`.
fn declaration<'a>(tokens: &[&'a str], at: usize) -> Option<&'a str> {
    let [keyword, name, ..] = tokens[at..] else {
        return None;
    };
    let named = name.starts_with(is_name_part) && name != "instanceof";
    (TYPE_KEYWORDS.contains(&keyword) && named).then_some(name)
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Names and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let quote = ["\"\"\"", "\"", "'"]
            .into_iter()
            .find(|quote| text.starts_with(quote));
        if let Some(rest) = text.strip_prefix("//") {
            text = rest.split_once(['\n', '\r']).unwrap_or_default().1;
        } else if let Some(rest) = text.strip_prefix("/*") {
            text = rest.split_once("*/").unwrap_or_default().1;
        } else if let Some(quote) = quote {
            text = after_literal(&text[quote.len()..], quote);
        } else {
            let name = text.find(|c| !is_name_part(c)).unwrap_or(text.len());
            let (token, rest) = text.split_at(name.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
            text = rest;
        }
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(quote) {
            return rest;
        }
        match chars.next() {
            Some('\\') => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}
