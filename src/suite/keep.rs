//! Counterexamples that are kept in a suite. They are plain files, which `regen` leaves alone.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Recipe;
use super::package::Package;
use crate::escape;
use crate::problem::Problem;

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
