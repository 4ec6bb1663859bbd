//! Counterexamples on disk. No file is ever replaced: a name that is taken gets a number.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::engine::{Domain, Event, Finding, Plan, Search, Symptom, Tester};
use crate::files;
use crate::judge::Judge;
use crate::verdict::Verdict;

const SEED_MARK: &str = "-seed-";
/// Starts the name of an input that only a sanitized build fails.
const UNDEFINED: &str = "undefined-";
/// Holds the path of the solution that a folder belongs to, counted from the folder above.
const OWNER_FILE: &str = ".solution";

/// The folder of one solution's counterexamples.
pub struct SavedFolder {
    path: PathBuf,
    /// The solution, as [`OWNER_FILE`] gives it.
    owner: PathBuf,
}

impl SavedFolder {
    /// It is named after the solution. If another solution has that name, the name of its own folder
    /// comes first, and then a number follows.
    pub fn of(solution: &Path, out: &Path) -> Self {
        let whole = |path: &Path| {
            let absolute = path.canonicalize().or_else(|_| std::path::absolute(path));
            absolute.unwrap_or_else(|_| path.to_owned())
        };
        let (whole_solution, whole_out) = (whole(solution), whole(out));
        let owner = pathdiff::diff_paths(&whole_solution, &whole_out).unwrap_or_default();
        let stem = solution.file_stem().unwrap_or(solution.as_os_str());
        let parent = whole_solution.parent().and_then(Path::file_name);
        let longer = [parent.unwrap_or_default(), stem].join("-".as_ref());
        let numbered =
            (2..).map(|number| [&*longer, number.to_string().as_ref()].join("-".as_ref()));
        let names = [stem.to_owned(), longer.clone()]
            .into_iter()
            .chain(numbered);
        // The folder of a solution that is gone goes to the next of its name, which is likely the same.
        let is_free = |folder: &PathBuf| {
            owner_of(folder).is_none_or(|other| other == owner || !whole_out.join(other).exists())
        };
        let path = names.map(|name| out.join(name)).find(is_free);
        Self {
            path: path.expect("the names never end"),
            owner,
        }
    }

    pub fn save(&self, finding: &mut Finding) -> Result<()> {
        let seed = finding
            .generator_seed
            .map(|seed| format!("{SEED_MARK}{seed}"));
        let is_marked =
            finding.trial.verdict == Verdict::Undefined && finding.explanation.cause.is_some();
        let mark = if is_marked { UNDEFINED } else { "" };
        let name = format!("{mark}{}{}", finding.name(), seed.unwrap_or_default());
        let trial = &finding.trial;
        finding.saved = Some(save_input(
            &self.path,
            &name,
            &trial.input,
            trial.expected.as_deref(),
        )?);
        if let Some(original) = &finding.original {
            let (name, answer) = (
                format!("{}-original", finding.name()),
                original.expected.as_deref(),
            );
            finding.saved_original = Some(save_input(&self.path, &name, &original.input, answer)?);
        }
        if owner_of(&self.path).as_ref() != Some(&self.owner) {
            files::write(
                &self.path.join(OWNER_FILE),
                self.owner.as_os_str().as_bytes(),
            )?;
        }
        Ok(())
    }

    /// Runs the saved inputs, and tells `listener` of each that now passes. Where the solution
    /// `has_namesake`, a folder without an owner may be the other one's, so nothing is called fixed.
    pub fn replay<D: Domain>(
        &self,
        judge: &Judge,
        tester: Tester<D>,
        plan: &Plan<D::Case>,
        has_namesake: bool,
        search: &mut Search<D>,
    ) -> Result<()> {
        const STAGE: &str = "saved counterexamples";
        search.tell(Event::Stage(STAGE));
        let is_own = !has_namesake || owner_of(&self.path).as_ref() == Some(&self.owner);
        let mut undefined = None;
        for (path, cases) in load(&self.path, judge, tester.domain)? {
            let mut ran = tester.confirm(cases)?;
            let is_unsteady =
                is_named(&path, Symptom::Unstable.explain().cause.unwrap_or_default());
            if is_unsteady && ran.trial.passes() {
                let again = tester.fail_again(&ran.trial, tester.target.time_limit())?;
                ran.trial = again.unwrap_or(ran.trial);
            }
            search.outcome.cover(STAGE, 1, String::new());
            if ran.trial.fails() {
                search.follow_saved(ran, plan)?;
                continue;
            } else if is_named(&path, UNDEFINED) {
                let Some(sanitized) = search.sanitized()? else {
                    continue;
                };
                let checked = sanitized.confirm(ran.cases)?;
                if checked.trial.fails() {
                    undefined.get_or_insert((sanitized, checked));
                    continue;
                }
            }
            // No number of passes shows that an unsteady program is fixed, nor does a partial comparison.
            if is_own && !is_unsteady && judge.compares_only().is_none() {
                search.tell(Event::Fixed(&path));
                search.outcome.fixed.push(path);
            }
        }
        if let Some((sanitized, failure)) = undefined.filter(|_| search.outcome.findings.is_empty())
        {
            search.follow(sanitized, failure)?;
        }
        Ok(())
    }
}

fn owner_of(folder: &Path) -> Option<PathBuf> {
    Some(OsString::from_vec(files::read(&folder.join(OWNER_FILE)).ok()?).into())
}

/// Writes `NAME.in` and `NAME.ans` in `folder`, unless they are there already, and gives the first.
pub fn save_input(
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let name = if number == 1 {
            name.to_owned()
        } else {
            format!("{name}.{number}")
        };
        let [input_path, answer_path] =
            ["in", "ans"].map(|end| folder.join(format!("{name}.{end}")));
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        let holds = |path: &Path, text: &[u8]| files::read(path).is_ok_and(|old| old == text);
        let answer_fits =
            !is_taken(&answer_path) || answer.is_some_and(|text| holds(&answer_path, text));
        let fits = answer_fits
            && (holds(&input_path, input) || files::create(&input_path, input)?)
            && answer.map_or(Ok(true), |text| {
                anyhow::Ok(holds(&answer_path, text) || files::create(&answer_path, text)?)
            })?;
        if fits {
            return Ok(input_path);
        }
    }
}

/// The inputs in `folder` that are known to be legal, smallest first. Last week's `main.cpp` may have
/// been for another problem.
fn load<D: Domain>(
    folder: &Path,
    judge: &Judge,
    domain: &D,
) -> Result<Vec<(PathBuf, Vec<D::Case>)>> {
    let entries = walkdir::WalkDir::new(folder)
        .max_depth(1)
        .sort_by_file_name();
    let paths = entries
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let mut inputs = Vec::new();
    for path in
        paths.filter(|path| path.extension().is_some_and(|end| end == "in") && path.is_file())
    {
        let Ok(input) = judge.tidy(files::read(&path)?) else {
            continue;
        };
        let is_checked = judge.problem.is_some() || judge.has_validator();
        let cases = match generator_seed(&path) {
            Some(seed) if judge.has_generator() && judge.generate(seed)? == input => {
                domain.read_generated(&input, seed)?
            }
            _ if is_checked && judge.validation_error(&input)?.is_none() => domain.read(&input)?,
            _ => continue,
        };
        if cases.len() <= domain.case_count().most() {
            inputs.push((input.len(), path, cases));
        }
    }
    inputs.sort_by_key(|(bytes, ..)| *bytes);
    Ok(inputs
        .into_iter()
        .map(|(_, path, cases)| (path, cases))
        .collect())
}

fn generator_seed(path: &Path) -> Option<u64> {
    path.file_name()?
        .to_str()?
        .split_once(SEED_MARK)?
        .1
        .split('.')
        .next()?
        .parse()
        .ok()
}

fn is_named(path: &Path, start: &str) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(start.as_bytes()))
}
