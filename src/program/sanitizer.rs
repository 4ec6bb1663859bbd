//! A sanitizer's pages of output, as one line without addresses or process ids.

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const LIBRARY: &str = ": Assertion '";

/// `files` are the names of the user's sources.
pub fn report(stderr: &str, files: &[String]) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let (at, what) = (0..lines.len()).find_map(|at| Some((at, fault(&lines[at..])?)))?;
    // Later traces say where memory was allocated, and not where the fault is.
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let trace = lines[at..]
        .iter()
        .skip_while(|line| !is_frame(line))
        .take_while(is_frame);
    let own = lines[at].split_once(UNDEFINED).map(|(place, _)| place);
    let mut places = own
        .iter()
        .chain(trace)
        .filter_map(|line| place(line, files));
    let place = if what == "stack-overflow" {
        commonest(places.collect())
    } else {
        places.next()
    };
    Some(match place {
        Some(place) => format!("{place}: {what}"),
        None => what,
    })
}

/// The fault that the first of `lines` announces.
fn fault(lines: &[&str]) -> Option<String> {
    let line = lines[0];
    if let Some((_, message)) = line.split_once(UNDEFINED) {
        return Some(without_addresses(message));
    }
    if let Some((place, condition)) = line.split_once(LIBRARY) {
        // The program's own `assert` is a crash like any other.
        let condition = condition
            .strip_suffix("' failed.")
            .filter(|_| place.contains("/c++/"))?;
        return Some(format!("the standard library's check '{condition}' failed"));
    }
    line.split_once(ADDRESS)?;
    let summary = |line: &&str| {
        let summary = line.strip_prefix("SUMMARY: AddressSanitizer: ")?;
        summary.split_whitespace().next().map(str::to_string)
    };
    let first_word = || {
        line.split_once(ADDRESS)?
            .1
            .split([' ', ':'])
            .next()
            .map(str::to_string)
    };
    let kind = lines.iter().find_map(summary).or_else(first_word)?;
    let access = lines.get(1).and_then(|line| line.split_once(" at 0x"));
    match (kind.as_str(), access) {
        // An abort is only caught for its trace, and a lack of memory is not undefined.
        ("ABRT" | "out-of-memory" | "allocation-size-too-big" | "rss-limit-exceeded", _) => None,
        ("SEGV", _) => Some("access to an invalid address".into()),
        (_, Some((access, _))) => Some(format!("{kind} ({})", access.to_lowercase())),
        _ => Some(kind),
    }
}

/// "main.cpp:17", if `line` names a line in one of `files`.
fn place(line: &str, files: &[String]) -> Option<String> {
    files.iter().find_map(|file| {
        let (before, after) = line.rsplit_once(&format!("{file}:"))?;
        let number: u32 = after.split(':').next()?.trim().parse().ok()?;
        let whole_name = before.is_empty() || before.ends_with(['/', ' ']);
        (whole_name && !before.contains("/c++/")).then(|| format!("{file}:{number}"))
    })
}

/// Where a stack runs out is chance, but the call that recurses fills the trace.
fn commonest(places: Vec<String>) -> Option<String> {
    let count = |place: &String| places.iter().filter(|other| *other == place).count();
    let most = places.iter().map(count).max()?;
    places
        .iter()
        .filter(|place| 2 * count(place) > most)
        .min()
        .cloned()
}

fn without_addresses(message: &str) -> String {
    let words = message.split(' ');
    let words = words.map(|word| {
        if word.starts_with("0x") {
            "0x…"
        } else {
            word
        }
    });
    words.collect::<Vec<_>>().join(" ")
}
