//! What to say to a mistyped name.

/// `no problem is called "uva1162"; did you mean uva11624?`, without the guess if none is close.
pub fn unknown<'a>(kind: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let lower = typed.to_lowercase();
    let likeness = |name: &str| {
        let holds_it = lower.len() > 2 && name.contains(&lower);
        strsim::normalized_damerau_levenshtein(&lower, name) + f64::from(u8::from(holds_it))
    };
    let closest = known
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match closest.filter(|name| likeness(name) >= 0.5) {
        Some(name) => format!("no {kind} is called {typed:?}; did you mean {name}?"),
        None => format!("no {kind} is called {typed:?}."),
    }
}
