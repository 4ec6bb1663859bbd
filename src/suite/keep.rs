//! Counterexamples that are kept in a suite. They are plain files, which `regen` leaves alone.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Recipe;
use super::layout::{Pair, pair_up};
use super::lock::{Lock, file_names};
use super::package::Package;
use crate::problem::Problem;
use crate::{escape, files};

/// A case in a recipe's folder that the recipe does not make, such as a kept counterexample.
pub(super) struct KeptCase {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Recipe {
    pub(super) fn kept_cases(&self, lock: &Lock) -> Result<Vec<KeptCase>> {
        let own: HashSet<&str> = self.cases().map(|(name, _)| name).collect();
        let mut found = files::below(&self.folder)?;
        found.retain(|file| file.is_file());
        // A folder below may have a recipe of its own.
        let others = found
            .iter()
            .filter(|file| file.ends_with(super::RECIPE))
            .filter_map(|file| file.parent());
        let others: Vec<_> = others.filter(|folder| *folder != self.folder).collect();
        let kept = pair_up(&self.folder, &found).pairs.into_iter().filter_map(
            |Pair {
                 name,
                 input,
                 answer,
             }| {
                let is_made =
                    own.contains(name.as_str()) || lock.0.contains_key(&file_names(&name)[0]);
                let is_kept = !is_made && !others.iter().any(|folder| input.starts_with(folder));
                Some(KeptCase {
                    input,
                    answer: answer.filter(|_| is_kept)?,
                })
            },
        );
        Ok(kept.collect())
    }
}

/// Where in `suite` a counterexample for `problem` belongs.
pub fn folder_for_kept(suite: &Path, problem: Option<&Problem>) -> Result<PathBuf> {
    if let (Some(recipe), Some(found)) = (Recipe::of(suite)?, problem)
        && let Some(own) = recipe.config.problem.filter(|own| own.id() != found.id())
    {
        bail!(
            "{} is a suite for {}, not for {}",
            escape::path(suite),
            own.id(),
            found.id()
        );
    }
    let package = Package::with_data(suite)?.filter(|package| package.is_all_of(suite));
    Ok(package.map_or(suite.to_owned(), |package| package.secret_folder()))
}
