//! Whether a suite is behind its recipe or its programs.
//!
//! A lock holds only the hashes of the cases, so the one way to tell is to make them again. The
//! build cache then keeps a stamp of all that went into them, and the next run skips the work.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::keep::KeptCase;
use super::lock::{IGNORE, Lock, file_names, hash};
use super::maker::Maker;
use super::{Note, Suite};
use crate::judge::Machine;
use crate::{escape, files, interrupt, parallel};

/// A file in the cache that exists once these very sources are known to give this very lock.
pub(super) struct Stamp(PathBuf);

impl Stamp {
    pub fn of(maker: &Maker, machine: &Machine, lock: &Lock, kept: &[KeptCase]) -> Result<Self> {
        let mut hashes = [
            env!("CARGO_PKG_VERSION").to_owned(),
            maker.fingerprint()?,
            lock.text(),
        ]
        .join("\n");
        for file in kept.iter().flat_map(|case| [&case.input, &case.answer]) {
            hashes += &hash(&files::read(file)?);
        }
        let folder = machine.builder.cache_folder()?.join(".suites");
        Ok(Self(folder.join(hash(hashes.as_bytes()))))
    }

    /// A cache that cannot be written only costs time.
    pub fn set(&self) {
        files::write(&self.0, b"").ok();
    }
}

impl Suite {
    /// Fails if `regen` would change a case. Cases that the user edited stand as they are.
    pub fn require_fresh(&self, machine: &Machine) -> Result<Option<Note>> {
        let Some(recipe) = self.recipe.as_ref().filter(|_| self.is_whole) else {
            return Ok(None);
        };
        let (folder, advice) = (escape::path(&self.folder), self.advice());
        let cases: Vec<_> = recipe.cases().collect();
        let names: HashSet<String> = cases
            .iter()
            .flat_map(|(name, _)| file_names(name))
            .collect();
        if let Some(name) = self
            .lock
            .0
            .keys()
            .find(|name| *name != IGNORE && !names.contains(*name))
        {
            bail!("{folder} is behind its recipe, which no longer makes {name}; {advice}");
        }
        let (maker, kept) = (Maker::new(recipe, machine)?, recipe.kept_cases(&self.lock)?);
        let stamp = Stamp::of(&maker, machine, &self.lock, &kept)?;
        if stamp.0.exists() {
            return Ok(None);
        }
        let unrepeatable = parallel::map(&cases, machine.jobs, |&(name, place)| {
            interrupt::check()?;
            let made = maker.make(place)?;
            let is_known = |(file, bytes): &(String, &Vec<u8>)| match self.lock.0.is_empty() {
                true => files::read(&self.folder.join(file)).is_ok_and(|own| own == **bytes),
                false => self.lock.has(file, &hash(bytes)),
            };
            match file_names(name)
                .into_iter()
                .zip(&made)
                .find(|file| !is_known(file))
            {
                None => Ok(None),
                Some(_) if maker.make(place)? != made => {
                    Ok(Some(Note::Unrepeatable(name.to_owned())))
                }
                Some((file, _)) => bail!(
                    "{folder} is behind its recipe or its programs, which now make another {file}; {advice}"
                ),
            }
        })?;
        for case in &kept {
            if maker.correction(case)?.is_some() {
                bail!(
                    "{} is not what the reference now gives; to replace it, {}",
                    escape::path(&case.answer),
                    advice.replacen("regen", "regen --force", 1)
                );
            }
        }
        let note = unrepeatable.into_iter().flatten().next();
        if note.is_none() {
            stamp.set();
        }
        Ok(note)
    }
}
