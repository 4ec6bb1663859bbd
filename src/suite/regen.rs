//! Bringing a suite's files into line with its recipe, or only comparing them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::drafts::Drafts;
use super::freshness::Stamp;
use super::keep::KeptCase;
use super::lock::{IGNORE, LOCK, Lock, file_names, hash};
use super::maker::Maker;
use super::note::listed;
use super::{Change, FileDiff, Recipe};
use crate::compare::Comparison;
use crate::judge::Machine;
use crate::units::counted;
use crate::{escape, files, interrupt, parallel};

/// A larger case is kept out of git, and rebuilt on demand.
const MOST_COMMITTED_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Check,
    Write,
    /// Also replace a case's file that someone edited.
    Force,
}

/// What `regen` found, and unless it only checked, put right.
pub struct Regenerated {
    pub folder: PathBuf,
    pub cases: usize,
    /// How each file stood to the recipe.
    pub files: Vec<FileDiff>,
    pub notes: Vec<String>,
}

/// A file that the recipe makes.
struct Made {
    name: String,
    hash: String,
    is_large: bool,
    change: Change,
    /// What is in its place is neither it nor what the lock knows.
    is_foreign: bool,
    /// The hash of what was in its place.
    old_hash: Option<String>,
}

struct Work<'a> {
    folder: &'a Path,
    lock: Lock,
    /// Where new files wait until all are made. A check has none.
    drafts: Option<Drafts>,
}

impl Recipe {
    /// Nothing in the suite changes until every case is made and no edit is in the way.
    pub fn regen(&self, machine: &Machine, mode: Mode) -> Result<Regenerated> {
        let folder = &self.folder;
        let drafts = (mode != Mode::Check)
            .then(|| Drafts::new(folder))
            .transpose()?;
        let work = Work {
            folder,
            lock: Lock::of(folder)?,
            drafts,
        };
        let (maker, cases) = (Maker::new(self, machine)?, self.cases().collect::<Vec<_>>());
        let pairs = parallel::map(&cases, machine.jobs, |&(name, place)| {
            interrupt::check()?;
            let ([input, answer], [input_name, answer_name]) =
                (maker.make(place)?, file_names(name));
            let is_large = input.len() + answer.len() > MOST_COMMITTED_BYTES;
            // The answer comes first, so that no input is ever without one.
            Ok([
                work.examine(answer_name, &answer, is_large)?,
                work.examine(input_name, &input, is_large)?,
            ])
        })?;
        interrupt::check()?;
        maker.silence.check()?;
        let kept = self.kept_cases(&work.lock)?;
        let corrected = parallel::map(&kept, machine.jobs, |case| work.correct(&maker, case))?;

        let mut notes: Vec<String> = repeats(pairs.iter().map(|[_, input]| input))
            .into_iter()
            .collect();
        let mut made: Vec<Made> = pairs.into_iter().flatten().collect();
        match work.ignore_file(&made)? {
            Some(ignore) if ignore.is_foreign => notes.push(format!(
                "{IGNORE} is your own, so the large cases are not added to it"
            )),
            ignore => made.extend(ignore),
        }
        let new_lock = Lock(
            made.iter()
                .map(|file| (file.name.clone(), file.hash.clone()))
                .collect(),
        );
        let mut stale = Vec::new();
        for name in work
            .lock
            .0
            .keys()
            .filter(|name| !new_lock.0.contains_key(*name))
        {
            match work.is_ours(name)? {
                Some(true) if !work.partner_is_edited(name)? => stale.push(folder.join(name)),
                Some(_) if name != IGNORE => notes.push(format!(
                    "{name} has left the recipe, but its case was edited, so it stays"
                )),
                _ => {}
            }
        }
        let lock_change = match work.lock.0.is_empty() {
            true => Change::Missing,
            false => Change::between(
                &Comparison::default(),
                new_lock.text().as_bytes(),
                work.lock.text().as_bytes(),
            ),
        };
        made.extend(corrected.into_iter().flatten());
        if mode == Mode::Write {
            refuse_foreign(folder, &made)?;
        }
        work.commit(&made, &stale, &new_lock)?;
        if mode != Mode::Check {
            Stamp::of(&maker, machine, &new_lock, &self.kept_cases(&new_lock)?)?.set();
        }

        let described = made.into_iter().map(|file| FileDiff {
            path: folder.join(file.name),
            change: match file.change {
                Change::Missing if file.is_large && mode == Mode::Check => Change::Same,
                change => change,
            },
        });
        let extra = stale.into_iter().map(|path| FileDiff {
            path,
            change: Change::Extra,
        });
        let lock = FileDiff {
            path: folder.join(LOCK),
            change: lock_change,
        };
        Ok(Regenerated {
            folder: folder.clone(),
            cases: cases.len(),
            files: described.chain(extra).chain([lock]).collect(),
            notes,
        })
    }
}

impl Work<'_> {
    /// What is there under `name`. A link is not followed, since it may lead out of the suite.
    fn on_disk(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.folder.join(name);
        match path.symlink_metadata() {
            Err(_) => Ok(None),
            Ok(about) if about.is_file() => files::read(&path).map(Some),
            Ok(_) => bail!("{} is not a plain file; move it away", escape::path(&path)),
        }
    }

    /// Whether the file is as `regen` left it, if it is there.
    fn is_ours(&self, name: &str) -> Result<Option<bool>> {
        Ok(self
            .on_disk(name)?
            .map(|bytes| self.lock.has(name, &hash(&bytes))))
    }

    /// An edited input is of no use without its answer, nor an answer without its input.
    fn partner_is_edited(&self, name: &str) -> Result<bool> {
        let Some((case, _)) = name.split_once('.').filter(|_| name != IGNORE) else {
            return Ok(false);
        };
        let [input, answer] = file_names(case);
        Ok(self.is_ours(if name == input { &answer } else { &input })? == Some(false))
    }

    fn examine(&self, name: String, bytes: &[u8], is_large: bool) -> Result<Made> {
        let exact = Comparison {
            exact: true,
            ..Comparison::default()
        };
        let old = self.on_disk(&name)?;
        let change = old
            .as_ref()
            .map_or(Change::Missing, |old| Change::between(&exact, bytes, old));
        if let Some(drafts) = self.drafts.as_ref().filter(|_| !change.is_same()) {
            let draft = drafts.path().join(&name);
            std::fs::create_dir_all(draft.with_file_name(""))
                .and_then(|()| std::fs::write(draft, bytes))
                .with_context(|| format!("cannot write in {}", escape::path(self.folder)))?;
        }
        let old_hash = old.filter(|_| !change.is_same()).map(|old| hash(&old));
        let is_foreign = old_hash
            .as_ref()
            .is_some_and(|old| !self.lock.has(&name, old));
        Ok(Made {
            name,
            hash: hash(bytes),
            is_large,
            change,
            is_foreign,
            old_hash,
        })
    }

    /// The right answer of a kept case, if its own is wrong.
    fn correct(&self, maker: &Maker, case: &KeptCase) -> Result<Option<Made>> {
        let name = case.answer.strip_prefix(self.folder)?.to_string_lossy();
        let right = maker.correction(case)?;
        right
            .map(|right| self.examine(name.into_owned(), &right, false))
            .transpose()
    }

    fn ignore_file(&self, made: &[Made]) -> Result<Option<Made>> {
        let mut lines: Vec<String> = made
            .iter()
            .filter(|file| file.is_large)
            .map(|file| format!("/{}\n", file.name))
            .collect();
        lines.sort();
        let text = format!(
            "# Large cases, which `firedrill regen` rebuilds.\n{}",
            lines.concat()
        );
        (!lines.is_empty())
            .then(|| self.examine(IGNORE.to_owned(), text.as_bytes(), false))
            .transpose()
    }

    /// The lock comes last. If this is cut short, the next run finds each file old or right.
    fn commit(&self, made: &[Made], stale: &[PathBuf], lock: &Lock) -> Result<()> {
        let Some(drafts) = &self.drafts else {
            return Ok(());
        };
        let changed = || made.iter().filter(|file| !file.change.is_same());
        for file in changed() {
            ensure!(
                self.on_disk(&file.name)?.map(|now| hash(&now)) == file.old_hash,
                "{} was edited while the cases were made, so nothing was changed",
                escape::path(&self.folder.join(&file.name))
            );
        }
        for file in changed() {
            let path = self.folder.join(&file.name);
            std::fs::rename(drafts.path().join(&file.name), &path)
                .with_context(|| format!("cannot write {}", escape::path(&path)))?;
        }
        for path in stale.iter().rev() {
            std::fs::remove_file(path)
                .with_context(|| format!("cannot remove {}", escape::path(path)))?;
        }
        if *lock != self.lock {
            files::write(&self.folder.join(LOCK), lock.text().as_bytes())?;
        }
        Ok(())
    }
}

fn refuse_foreign(folder: &Path, made: &[Made]) -> Result<()> {
    let foreign: Vec<&str> = made
        .iter()
        .filter(|file| file.is_foreign)
        .map(|file| file.name.as_str())
        .collect();
    if foreign.is_empty() {
        return Ok(());
    }
    bail!(
        "{} in {} would lose edits, so nothing was changed: {}. See them with --check; then rename the case to keep \
         them, or drop them with --force",
        counted(foreign.len(), "file"),
        escape::path(folder),
        listed(foreign.iter().map(|name| escape::visible(name.as_bytes())))
    )
}

/// A generator that ignores its seed shows this way.
fn repeats<'a>(inputs: impl Iterator<Item = &'a Made>) -> Option<String> {
    let mut seen = HashMap::new();
    let mut pairs =
        inputs.filter_map(|input| Some((seen.insert(&input.hash, &input.name)?, &input.name)));
    let (first, second) = pairs.next()?;
    Some(format!(
        "{} an earlier one: {second} is the same as {first}",
        match pairs.count() {
            0 => "an input repeats".to_owned(),
            more => format!("{} inputs repeat", more + 1),
        }
    ))
}
