//! Finding a build in the cache or making it, and telling whose fault a failure is.

use anyhow::{Context, Result, bail};

use super::build_dir::BuildDir;
use super::cache::{Cache, Entry, stamps};
use super::hard_limits;
use super::language::{MIB, says};
use super::recipe::{Product, Recipe};
use super::refusal::Refusal;
use super::sources::Sources;
use super::user_paths::UserPaths;
use crate::escape;
use crate::exec::{End, Runner};

/// A finished build, or the compiler's words with the user's paths.
pub fn cached_or_compiled(
    runner: &Runner,
    cache: &Cache,
    recipe: &Recipe,
) -> Result<Result<(Entry, Product), Refusal>> {
    let mut key = recipe.key(runner);
    // A stale entry may be in use, so a build with newer headers gets a name of its own.
    while let Some((entry, product)) = cache.get::<Product>(&key) {
        let now = stamps(&product.dependencies);
        if now == product.stamps {
            return Ok(Ok((entry, product)));
        }
        key.add(now);
    }
    let draft = cache.draft()?;
    let root = draft.folder().to_owned();
    let mut dir = BuildDir::new(recipe, runner, cache, &root)?;
    Ok(match dir.build()? {
        Ok(()) => Ok(cache.put(&key, draft, dir.product)?),
        Err(mut refusal) => {
            refusal.said = UserPaths::new(recipe, &dir.product, &root).rewrite(&refusal.said);
            Err(refusal)
        }
    })
}

/// A compiler's words cannot tell a full disk or a broken installation from a bad program,
/// since a program can make it say anything. Trying them can.
pub fn rule_out_the_machine(
    runner: &Runner,
    cache: &Cache,
    recipe: &Recipe,
    refusal: &Refusal,
) -> Result<()> {
    for folder in [cache.draft()?.folder(), &std::env::temp_dir()] {
        let tried = tempfile::tempfile_in(folder).and_then(|mut file| {
            let mut filler = std::io::Read::take(std::io::repeat(1), 8 * MIB);
            std::io::copy(&mut filler, &mut file)
        });
        tried.with_context(|| format!("cannot write in {}", escape::path(folder)))?;
    }
    let compiler = escape::path(&recipe.toolchain.compiler.program);
    if let Some(limit) = hard_limits::address_limit()
        && (!matches!(refusal.end, End::Exited(_))
            || says(
                &refusal.said,
                &["memory", "allocate", "reserve", "internal compiler"],
            ))
    {
        bail!("{compiler} failed under {limit}; run firedrill in a shell without that limit");
    }
    let Some(sources) = Sources::empty(recipe.language) else {
        return Ok(());
    };
    let empty = Recipe {
        sources: &sources,
        ..*recipe
    };
    let draft = cache.draft()?;
    let mut dir = BuildDir::new(&empty, runner, cache, draft.folder())?;
    if let Err(refusal) = dir.build()? {
        let said = UserPaths::new(&empty, &dir.product, draft.folder()).rewrite(&refusal.said);
        bail!(
            "{compiler} cannot build even an empty program{}; check its flags, repair it, or try --no-sandbox: {}",
            hard_limits::under_address_limit(),
            escape::clipped(said.trim_ascii(), 500)
        );
    }
    Ok(())
}
