use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Exit;
use super::args::{JudgeArgs, named_by};
use crate::escape;
use crate::judge::Judge;
use crate::report::terminal::Console;
use crate::suite::{Export, Format, Package, Suite, Unpacked};
use crate::units::counted;

/// Write a package that a judge imports
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill export cases/uva11624 --to kattis --out fire
  firedrill export cases/soj1754 --to domjudge --out fire.zip
  firedrill export cases/soj1754 --to luogu --out soj1754.zip")]
pub struct Args {
    /// A folder of cases, with or without a recipe
    suite: PathBuf,
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// The folder or zip to make. An earlier export there is replaced
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// A package's submissions: a folder with accepted/ and so on [default: solutions/PROBLEM]
    #[arg(long, value_name = "DIR")]
    solutions: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!(
            self.judge.generator.is_none(),
            "export makes no cases; `firedrill init --generator` does"
        );
        if let Some(folder) = &self.solutions {
            ensure!(folder.is_dir(), "{} is not a folder", escape::path(folder));
        }
        let (console, unpacked) = (Console::new(false), Unpacked::of(&self.suite)?);
        let suite = Suite::open(&unpacked.path)?;
        suite.notes.iter().for_each(|note| console.note(note));
        let machine = self.judge.machine.start(&console)?;
        ensure!(
            unpacked.path == self.suite || !is_same_file(&self.suite, &self.out),
            "give --out another name than the suite's"
        );
        let flags = shlex::split(&self.judge.as_flags(None)).unwrap_or_default();
        ensure!(
            !flags.iter().any(|flag| flag == "-D" || flag == "--file-io"),
            "an export cannot keep -D or --file-io; put #define in the sources, and have them use standard input and output"
        );
        suite
            .require_fresh(&machine)?
            .inspect(|note| console.note(note));
        let mut config = suite.config(&machine, self.judge.config(self.judge.problem.given()?))?;
        if !suite.describes_itself() && self.judge.problem.may_guess() {
            config.problem = named_by(&self.suite).filter(|problem| suite.fits(problem));
        }
        config.helpers.validator = config.helpers.validator.or(suite.validator());
        let helpers = config.helpers.clone();
        let usual = config.problem.as_ref().and_then(|problem| {
            let roots = [
                self.suite.join("../../solutions"),
                PathBuf::from("solutions"),
            ];
            roots
                .into_iter()
                .map(|root| root.join(problem.id()))
                .find(|folder| folder.is_dir())
        });
        let judge = Judge::new(&machine, config, Path::new(""))?;
        let of_package =
            Package::root_with(&unpacked.path, "data").map(|root| root.join("submissions"));
        let solutions = self
            .solutions
            .or(of_package.filter(|folder| folder.is_dir()))
            .or(usual);
        let export = Export {
            suite: &suite,
            judge: &judge,
            helpers: &helpers,
            solutions: solutions.as_deref(),
            out: &self.out,
        };
        for note in export.write(self.to)? {
            console.note(note);
        }
        console.print(format!(
            "Wrote {} to {}",
            counted(suite.cases.len(), "case"),
            escape::path(&self.out)
        ));
        Ok(Exit::Clean)
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
