//! Whether sanitized builds work on this machine.

use std::time::Duration;

use anyhow::Result;

use super::cache::Cache;
use super::compile::cached_or_compiled;
use super::language::{Language, MIB, Role};
use super::recipe::Recipe;
use super::refusal::first_error;
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::{hard_limits, start};
use crate::exec::{End, Limits, Runner};

/// Why the sanitized `language` cannot be used here, as an empty program shows.
pub fn why_unusable(
    runner: &Runner,
    cache: &Cache,
    toolchain: &Toolchain,
    language: &'static Language,
) -> Result<Option<String>> {
    const LIMITS: Limits = Limits {
        time: Duration::from_secs(10),
        memory: 512 * MIB,
        output: MIB,
    };
    let Some(sources) = Sources::empty(language) else {
        return Ok(None);
    };
    let recipe = Recipe::new(language, toolchain, &sources, &[]);
    let (entry, product) = match cached_or_compiled(runner, cache, &recipe)? {
        Ok(built) => built,
        Err(refusal) => {
            let said = first_error(&refusal.said);
            return Ok(Some(format!(
                "the compiler's sanitizers are not installed: {said}"
            )));
        }
    };
    let empty = start::program(&recipe, entry, product, Role::Solution);
    let run = runner.run(&empty.command(LIMITS), b"", LIMITS)?;
    Ok(
        (run.end != End::Exited(0)).then(|| match hard_limits::address_limit() {
            Some(limit) => format!("sanitizers cannot start under {limit}"),
            None => format!(
                "sanitizers cannot start on this machine: {}",
                first_error(&run.stderr)
            ),
        }),
    )
}
