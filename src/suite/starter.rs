//! A first recipe, for a problem or for the user's own generator.

use std::path::Path;

use anyhow::Result;
use toml::Value;

use super::recipe::{FORMAT, rebased};
use crate::compare::Tolerance;
use crate::judge::JudgeConfig;
use crate::problem::Problem;
use crate::{fire, spec};

/// The text of a recipe that will lie in `folder`. `description` is the file of its problem, if any.
/// For a spec, `constraints` narrow it, and `limits` are those that the reference needs.
pub fn starter(
    config: &JudgeConfig,
    description: Option<&Path>,
    constraints: &[String],
    limits: spec::Request,
    folder: &Path,
) -> Result<String> {
    std::fs::create_dir_all(folder)?;
    let (here, there) = (std::env::current_dir()?, folder.canonicalize()?);
    let from_recipe = |path: &Path| {
        let whole = path.canonicalize().unwrap_or(here.join(path));
        pathdiff::diff_paths(&whole, &there).unwrap_or(whole)
    };
    let problem = description.map(|path| from_recipe(path).to_string_lossy().into_owned());
    let problem = problem.or(config
        .problem
        .as_ref()
        .map(|problem| problem.id().to_owned()));

    let mut settings = vec![
        ("problem", problem.map(Value::from)),
        (
            "where",
            (!constraints.is_empty()).then(|| constraints.to_vec().into()),
        ),
    ];
    let programs = config.helpers.by_role();
    settings.extend(programs.map(|(role, line)| {
        (
            role,
            line.map(|line| rebased(line, &here, from_recipe).into()),
        )
    }));
    settings.extend([
        (
            "time_limit",
            config
                .time_limit
                .map(|time| format!("{}ms", time.as_millis()).into()),
        ),
        (
            "memory_limit",
            config
                .memory_limit
                .map(|size| format!("{}M", size >> 20).into()),
        ),
        ("exact", config.comparison.exact.then_some(true.into())),
        (
            "ignore_case",
            config.comparison.ignore_case.then_some(true.into()),
        ),
        (
            "tolerance",
            config
                .comparison
                .tolerance
                .and_then(Tolerance::as_either)
                .map(Value::from),
        ),
    ]);
    let mut text = format!(
        "# `firedrill regen` makes this folder's cases from this file.\nformat = {FORMAT}\n"
    );
    text.extend(
        settings
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
    );
    text += "seed = 1\n";
    match &config.problem {
        Some(Problem::Maps(maps)) if config.helpers.generator.is_none() => {
            text += &fire::recipe::starter_cases(maps)
        }
        Some(Problem::Spec(spec)) if config.helpers.generator.is_none() => {
            text += &spec::starter_cases(spec, limits)
        }
        _ => text += "\n[[case]]\nname = \"random\"\ncount = 20\n",
    }
    Ok(text)
}
