//! Which values are strings, words or decimals, and the lines of a spec that say so.

use crate::spec::draft::{Column, Id, class};
use crate::spec::quote;
use crate::spec::statement::layout::variables::Shape;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas, has_relation, names};
use crate::spec::statement::text::notation::Sentence;

/// For each variable, whether it is a string.
pub fn texts(
    shape: &Shape,
    columns: &[Column],
    input: &[Sentence],
    sentences: &[&Sentence],
) -> Vec<bool> {
    let is_number = |column: &Column| column.integers().is_some() || column.decimals().is_some();
    let mut is_text: Vec<_> = shape
        .variables
        .iter()
        .zip(columns)
        .map(|(own, column)| own.is_text || !is_number(column))
        .collect();
    // A number that only its length bounds is a string of digits.
    let by_length = pattern!(
        r"(?:at most|exactly|has|of|to) <MATH> (?:decimal )?digits|\b(?:its|whose) length|\blength of (?:the|this) (?:number|integer|decimal)"
    );
    for (id, is_bounded) in bounded(shape, sentences).into_iter().enumerate() {
        let is_alone = shape.declarations.iter().any(|own| own.ids == [id]);
        is_text[id] |= is_alone
            && !is_bounded
            && !shape.variables[id].repeated
            && columns[id].decimals().is_none()
            && shape
                .told_of(id, input)
                .iter()
                .any(|own| by_length.is_match(&own.text));
    }
    let said = pattern!(
        r"(<MATHS>)(?: \([^()]*\))? (?:<IS> (?:[a-z-]+ ){0,3}strings?|consists? of (?:[a-z]+ )*(?:<LETTERS>|`))|\bstrings? (<MATHS>)|\beach character (?:of|in) (<MATHS>)"
    );
    for found in sentences
        .iter()
        .flat_map(|sentence| said.captures_iter(&sentence.text))
    {
        let lists = found
            .iter()
            .skip(1)
            .flatten()
            .flat_map(|list| formulas(list.as_str()));
        for name in lists
            .flat_map(|(_, list)| entries(list))
            .filter_map(Name::parse)
        {
            shape
                .owners(&name)
                .into_iter()
                .for_each(|id| is_text[id] = true);
        }
    }
    is_text
}

/// For each variable, whether an inequality names it.
pub fn bounded(shape: &Shape, sentences: &[&Sentence]) -> Vec<bool> {
    let mut is_bounded = vec![false; shape.variables.len()];
    let all = sentences
        .iter()
        .flat_map(|sentence| formulas(&sentence.text));
    for (_, formula) in
        all.filter(|(_, formula)| has_relation(formula) && formula.contains(['<', '>']))
    {
        names(formula)
            .iter()
            .flat_map(|name| shape.owners(name))
            .for_each(|id| is_bounded[id] = true);
    }
    is_bounded
}

/// Names that are not in the input but are the length of a string: "a string of length $n$".
pub fn lengths(
    shape: &Shape,
    is_text: &[bool],
    input: &[Sentence],
    all: &[&Sentence],
) -> Vec<(Name, Id)> {
    let mut lengths = Vec::new();
    let stated = pattern!(
        r"\$\|(\w+)\|=(\w)\$|\$(\w+)\$ is a [a-z ]*string of length \$(\w)\$|length of \$(\w+)\$ is \$(\w)\$|\$(\w+)=\w_1[^$]*\.\.\.\w_(\w)\$"
    );
    for found in all
        .iter()
        .flat_map(|sentence| stated.captures_iter(&sentence.text))
    {
        let both: Vec<_> = found
            .iter()
            .skip(1)
            .flatten()
            .filter_map(|name| Name::parse(name.as_str()))
            .collect();
        if let [string, length] = &both[..]
            && let [id] = shape.owners(string)[..]
            && is_text[id]
            && shape.owners(length).is_empty()
        {
            lengths.push((length.clone(), id));
        }
    }
    let named = pattern!(r"\blet \$(\w)\$ be the length of (?:the )?(?:string )?\$(\w+)\$");
    for found in all
        .iter()
        .flat_map(|sentence| named.captures_iter(&sentence.text))
    {
        let (length, strings) = (
            Name::new(&found[1], ""),
            shape.owners(&Name::new(&found[2], "")),
        );
        if shape.owners(&length).is_empty() {
            lengths.extend(strings.first().map(|&id| (length, id)));
        }
    }
    for own in &shape.declarations {
        let said = pattern!(r"\blengths? (<MATHS>)|\bof (<MATH>) (?:[a-z]+ )*<LETTERS>")
            .captures(&input[own.sentence].text[own.place.start..]);
        let mut said = said
            .iter()
            .flat_map(|found| {
                formulas(
                    found
                        .get(1)
                        .or(found.get(2))
                        .map_or("", |list| list.as_str()),
                )
            })
            .map(|(_, length)| length);
        for &id in own.ids.iter().filter(|&&id| is_text[id]) {
            let name = said
                .next()
                .or(shape.variables[id].length.as_deref())
                .and_then(Name::parse);
            lengths.extend(
                name.filter(|name| shape.owners(name).is_empty())
                    .map(|name| (name, id)),
            );
        }
    }
    // A second string of length `n` is as long as the first.
    lengths.dedup_by(|a, b| a.0 == b.0);
    lengths
}

/// The line that says what a string may be, from the options that each sentence gives.
/// `None` if those do not cover the samples.
pub fn of_string(name: &str, column: &Column, said: &[Vec<String>]) -> Option<String> {
    let all: Vec<String> = said.concat();
    let mut sets: Vec<&Vec<String>> = said
        .iter()
        .filter(|set| set.len() > 1)
        .chain([&all])
        .collect();
    // A sentence that covers the samples alone may narrow an earlier one, unless it only explains some symbols.
    sets.sort_by_key(|set| set.len());
    sets.retain(|set| set.len() == all.len() || all.len() >= 26);
    sets.into_iter()
        .filter(|set| !set.is_empty())
        .find_map(|set| {
            let letters: Vec<char> = set
                .iter()
                .filter_map(|option| option.parse().ok())
                .collect();
            if letters.len() < set.len()
                && column
                    .words
                    .iter()
                    .all(|word| set.iter().any(|own| own == word))
            {
                let mut words: Vec<_> = set
                    .iter()
                    .filter(|word| !word.is_empty() && !word.contains(' '))
                    .map(|word| quote(word))
                    .collect();
                words.sort();
                words.dedup();
                return Some(format!("{name} is {}", words.join(" | ")));
            }
            let is_usable = !letters.is_empty() && letters.iter().all(char::is_ascii_graphic);
            (is_usable
                && column
                    .alphabet()
                    .iter()
                    .all(|letter| letters.contains(letter)))
            .then(|| format!("{name} is {}+", class(&letters)))
        })
}

/// What a string may be when only the samples tell.
pub fn guess_string(name: &str, column: &Column) -> String {
    let letters = column.alphabet();
    format!(
        "{name} is {}+",
        if letters.is_empty() {
            "[a-z]".into()
        } else {
            class(&letters)
        }
    )
}

/// Moves a string's length into its pattern, where it is easier to read: `s is [a-z]{1,100}`.
pub fn fold_lengths(lines: &mut Vec<String>) {
    for at in (0..lines.len()).rev() {
        let Some(found) =
            pattern!(r"^(?:([^|, ]+) <= \|(\w+)\| <= ([^|, ]+)|\|(\w+)\| = ([^|, ]+))$")
                .captures(&lines[at])
        else {
            continue;
        };
        let (name, length) = match found.get(4) {
            Some(name) => (name.as_str(), found[5].to_owned()),
            None => (&found[2], format!("{},{}", &found[1], &found[3])),
        };
        let start = format!("{name} is [");
        if let Some(own) = lines
            .iter()
            .position(|line| line.starts_with(&start) && line.ends_with("]+"))
        {
            lines[own].pop();
            lines[own] += &format!("{{{length}}}");
            lines.remove(at);
        }
    }
}
