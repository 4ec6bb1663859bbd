//! Pairing inputs with their answers by their names, whichever tool laid them out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// In a file's name or a folder's. Of two answers to one input, the earlier word wins.
const INPUT_WORDS: &[&str] = &["in", "input", "inputs"];
const ANSWER_WORDS: &[&str] = &[
    "ans", "out", "answer", "output", "expected", "sol", "answers", "outputs",
];

#[derive(Debug, PartialEq)]
pub(super) struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Debug, Default)]
pub(super) struct Pairing {
    pub pairs: Vec<Pair>,
    /// Files that are named like half of a case, whose other half is missing.
    pub strays: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    /// With its rank among answers.
    Answer(usize),
}

fn role_of(word: &str) -> Option<Role> {
    let place = |words: &[&str]| {
        words
            .iter()
            .position(|known| known.eq_ignore_ascii_case(word))
    };
    (place(INPUT_WORDS).map(|_| Role::Input)).or(place(ANSWER_WORDS).map(Role::Answer))
}

pub(super) fn is_role_folder(folder: &Path) -> bool {
    (folder.file_name()).is_some_and(|name| role_of(&name.to_string_lossy()).is_some())
}

/// `name` without `.END`, in any letter case.
fn without_ending<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let (stem, ending) = name.rsplit_once('.')?;
    ending.eq_ignore_ascii_case(end).then_some(stem)
}

/// A file's role, and its name without the word that tells the role.
fn split_name(name: &str) -> Option<(Role, String)> {
    let last = Role::Answer(ANSWER_WORDS.len());
    if let Some((stem, ending)) = name.rsplit_once('.') {
        let is_number = ending.bytes().all(|byte| byte.is_ascii_digit());
        match (role_of(ending), stem) {
            (Some(role), _) => return Some((role, stem.to_owned())),
            _ if ending.eq_ignore_ascii_case("a") => return Some((last, stem.to_owned())),
            (_, "I" | "i") if is_number => return Some((Role::Input, format!("*.{ending}"))),
            (_, "O" | "o") if is_number => return Some((last, format!("*.{ending}"))),
            _ => {}
        }
    }
    // Such as `in1`, `input_big`, `inputA`, `1-input` and `task.in.1a`. `input.cpp` is no case.
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let starts = name.match_indices(is_letter).map(|(at, _)| at);
    let mut starts = starts.filter(|&at| !name[..at].ends_with(is_letter));
    starts.find_map(|at| {
        let after_word = [
            name[at..].trim_start_matches(is_letter),
            name[at + 1..].trim_start_matches(|c: char| c.is_ascii_lowercase()),
        ];
        after_word.into_iter().find_map(|rest| {
            let role = role_of(&name[at..name.len() - rest.len()])?;
            let label = rest.trim_start_matches(['.', '_', '-']);
            let is_number = label.starts_with(|c: char| c.is_ascii_digit());
            let is_label = !label.contains('.') && (is_number || at == 0 && !rest.starts_with('.'));
            (rest.is_empty() || is_label).then(|| (role, format!("{}*{rest}", &name[..at])))
        })
    })
}

/// A file's role, if its path tells it, and the key that it shares with its other half.
fn split_path(inside: &Path) -> (Option<Role>, String) {
    let (mut key, mut folder_role) = (String::new(), None);
    for folder in inside.parent().into_iter().flatten() {
        let folder = folder.to_string_lossy();
        let role = role_of(&folder);
        folder_role = role.or(folder_role);
        key += if role.is_some() { "*" } else { &folder };
        key += "/";
    }
    let name = inside.file_name().unwrap_or_default().to_string_lossy();
    let name = without_ending(&name, "txt").unwrap_or(&name);
    match split_name(name) {
        Some((role, rest)) => (Some(role), key + &rest),
        None => (folder_role, key + name),
    }
}

/// Pairs `files`, which lie in and below `folder`.
pub(super) fn pair_up(folder: &Path, files: &[PathBuf]) -> Pairing {
    let inside = |file: &'_ PathBuf| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let split: Vec<_> = files.iter().map(|file| split_path(&inside(file))).collect();
    let mut answers: HashMap<&str, (Role, &PathBuf)> = HashMap::new();
    for (file, (role, key)) in files.iter().zip(&split) {
        if let Some(role @ Role::Answer(_)) = *role {
            let best = answers.entry(key).or_insert((role, file));
            *best = (role, file).min(*best);
        }
    }
    let is_dot_in = |file: &Path| {
        file.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("in"))
    };
    let has_dot_in = files.iter().any(|file| is_dot_in(file));
    let inputs = split.iter().filter(|(role, _)| *role == Some(Role::Input));
    let named_inputs: HashSet<&str> = inputs.map(|(_, key)| key.as_str()).collect();

    let (mut pairing, mut used) = (Pairing::default(), HashSet::new());
    for (file, (role, key)) in files.iter().zip(&split) {
        let answer = answers.get(key.as_str()).map(|&(_, answer)| answer);
        // Polygon's inputs are bare numbers.
        let is_numbered = key
            .rsplit('/')
            .next()
            .is_some_and(|name| name.parse::<u32>().is_ok());
        let is_bare_input = role.is_none() && is_numbered && !named_inputs.contains(key.as_str());
        if *role != Some(Role::Input) && !is_bare_input {
            continue;
        }
        if answer.is_none() && has_dot_in && !is_dot_in(file) {
            // An `input.txt` among cases of the usual kind is someone's scrap.
            pairing.strays.push(file.clone());
            continue;
        }
        used.insert(key.as_str());
        let name = inside(file).to_string_lossy().into_owned();
        let name = without_ending(&name, "txt").unwrap_or(&name);
        pairing.pairs.push(Pair {
            name: without_ending(name, "in").unwrap_or(name).to_owned(),
            input: file.clone(),
            answer: answer.cloned(),
        });
    }
    let unused = answers.iter().filter(|(key, _)| !used.contains(*key));
    pairing
        .strays
        .extend(unused.map(|(_, (_, file))| (*file).clone()));
    pairing.strays.sort();
    pairing
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair as `INPUT+ANSWER`, and then each stray as `?FILE`.
    fn paired(files: &str) -> String {
        let files: Vec<PathBuf> = files.split(' ').map(PathBuf::from).collect();
        let Pairing { pairs, strays } = pair_up(Path::new(""), &files);
        let pairs = pairs.into_iter().map(|pair| {
            let answer = pair.answer.unwrap_or_default();
            format!("{}+{}", pair.input.display(), answer.display())
        });
        let strays = strays.iter().map(|file| format!("?{}", file.display()));
        pairs.chain(strays).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn pairs_the_layouts_that_people_have() {
        for pair in [
            "1.in 1.ans",
            "way-out.in way-out.out",
            "1.in 1.a",
            "2.IN 2.ANS",
            "4.in.txt 4.ans",
            "01 01.a",
            "1.txt 1.ans",
            "in1.txt out1.txt",
            "in1.txt ans1.txt",
            "INPUT1.TXT OUTPUT1.TXT",
            "input_1.txt output_1.txt",
            "1_input.txt 1_output.txt",
            "I.1 O.1",
            "input_big.txt output_big.txt",
            "inputA.txt outputA.txt",
            "a.in.1b a.out.1b",
            "input/input00.txt output/output00.txt",
            "in/big.txt out/big.txt",
            "in/1.in out/1.out",
            "Input/1 Output/1",
            "3/input.txt 3/output.txt",
            "out/1.in out/1.ans",
        ] {
            assert_eq!(paired(pair), pair.replace(' ', "+"));
        }
    }

    #[test]
    fn names_half_cases_and_passes_over_other_files() {
        assert_eq!(paired("1.in 1.out 1.ans 1.txt"), "1.in+1.ans");
        assert_eq!(paired("1.in 3.ans input.txt"), "1.in+ ?3.ans ?input.txt");
        assert_eq!(paired("in1.txt"), "in1.txt+");
        assert_eq!(
            paired("input.cpp main.py in1.py notes-in-brief.md README login"),
            ""
        );
    }
}
