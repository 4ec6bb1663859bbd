//! The problem of a solution for which `fuzz` or `shrink` was given none.
//!
//! A wrong guess is a false alarm, so each kind of evidence counts only where no better one speaks:
//! a recipe, then the user's reference, then a path that names the judge, then the solution's answers.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::fire::problem::{MapProblem, hinted_by_path, named_by_path};
use crate::judge::{Machine, words_of};
use crate::problem::Problem;
use crate::program::Built;
use crate::report::terminal::Console;
use crate::suite::{Recipe, Suite};
use crate::{escape, fuzz};

const ADVICE: &str = "Name its problem, as in `-p uva11624` (`firedrill problems` lists them), `-p statement.txt` or `-p problem.spec`, \
                      or give --generator";

pub struct Guesser<'a> {
    pub machine: &'a Machine,
    pub console: &'a Console,
    pub reference: Option<String>,
    /// The suite that counterexamples are to be added to.
    pub suite: Option<&'a Path>,
}

impl Guesser<'_> {
    /// `None` for a solution that does not compile, and of which nothing is known.
    pub fn problem_of(&self, path: &Path, built: &Built) -> Result<Option<Problem>> {
        let Some((problem, because)) = self.guess(path, built)? else {
            return Ok(None);
        };
        let (name, id) = (escape::path(path), problem.id());
        if let Some(folder) = self.suite.filter(|folder| folder.is_dir())
            && let Ok(suite) = Suite::open(folder)
        {
            ensure!(
                suite.cases.is_empty() || suite.fits(&problem),
                "{name} looks like a solution to {id}, but {} holds other inputs. {ADVICE}",
                escape::path(folder)
            );
        }
        self.console.note(format!(
            "taking {name} for {id}, since {because}; -p overrides"
        ));
        Ok(Some(problem))
    }

    fn guess(&self, path: &Path, built: &Built) -> Result<Option<(Problem, &'static str)>> {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(suite) = self.suite
            && let Some(recipe) = Recipe::of(suite)?
        {
            let Some(problem) = recipe.config.problem else {
                bail!(
                    "the recipe of {} names no problem. {ADVICE}",
                    escape::path(suite)
                );
            };
            // A path that names another problem is then refused, with both names.
            let named = named_by_path(&whole).filter(|named| named.id != problem.id());
            return Ok(Some(
                named.map_or((problem, "the recipe names it"), |named| {
                    (named.into(), "its path names it")
                }),
            ));
        }
        if let Some(line) = &self.reference {
            let reference = words_of(line, Path::new("")).remove(0);
            let Built::Ready(program) = self.machine.build(&[&reference])?.remove(0) else {
                bail!(
                    "the reference {} does not compile",
                    escape::path(reference.as_ref())
                );
            };
            let fitting = fuzz::problems_solved_by(self.machine, &program, hinted_by_path(&whole))?;
            let name = format!("the reference {}", escape::path(reference.as_ref()));
            return Ok(Some((
                only_one(fitting, &name)?,
                "the reference answers its maps",
            )));
        }
        Ok(match (named_by_path(&whole), built) {
            (Some(named), Built::Ready(program)) => {
                // A solution that is too faulty to fit any problem is still one to the problem named.
                let fitting = fuzz::problems_solved_by(self.machine, program, Some(named.clone()))?;
                if let Some(other) = fitting.first().filter(|other| other.id != named.id) {
                    let name = escape::path(path);
                    bail!(
                        "the path of {name} names {}, but it answers the maps of {}. Choose with -p",
                        named.id,
                        other.id
                    );
                }
                Some((named.into(), "its path names it"))
            }
            (named, Built::Failed(_)) => named.map(|named| (named.into(), "its path names it")),
            (None, Built::Ready(program)) => {
                let fitting =
                    fuzz::problems_solved_by(self.machine, program, hinted_by_path(&whole))?;
                Some((
                    only_one(fitting, &escape::path(path))?,
                    "it answers its maps",
                ))
            }
        })
    }
}

fn only_one(mut fitting: Vec<MapProblem>, program: &str) -> Result<Problem> {
    let ids = Vec::from_iter(fitting.iter().map(|problem| problem.id.as_str())).join(" and ");
    ensure!(
        fitting.len() < 2,
        "{program} answers the maps of {ids}. Choose with -p"
    );
    ensure!(
        !fitting.is_empty(),
        "{program} solves no built-in problem. {ADVICE}"
    );
    Ok(fitting.remove(0).into())
}
