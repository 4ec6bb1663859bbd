//! The command line: one file for each command.

mod args;
mod diff;
mod export;
mod fuzz;
mod generate;
mod guess;
mod init;
mod input;
mod problems;
mod publish;
mod regen;
mod scenarios;
mod session;
mod show;
mod shrink;
mod solve;
mod spec;
mod test;
mod validate;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::interrupt::Interrupted;
use crate::style::{self, paint};

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    /// A fault or a difference was found.
    Fault = 1,
    /// Bad usage, or a fault of the harness.
    Trouble = 2,
    Interrupted = 130,
}

impl Exit {
    fn fault_if(found: bool) -> Self {
        if found { Self::Fault } else { Self::Clean }
    }
}

/// Finds the smallest input on which an online-judge solution fails, and says why
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  firedrill fuzz main.cpp
  firedrill fuzz main.py -p boj4179
  firedrill fuzz sol.cpp --generator gen.py --reference brute.cpp
  firedrill gen --scenario race-tied | firedrill show

Exit codes: 0 nothing wrong, 1 a fault or a difference, 2 bad usage or a harness error, 130 interrupted"
)]
enum Firedrill {
    Fuzz(fuzz::Args),
    Shrink(shrink::Args),
    Gen(generate::Args),
    Solve(solve::Args),
    Show(show::Args),
    Spec(spec::Args),
    Validate(validate::Args),
    Init(init::Args),
    Regen(regen::Args),
    Test(test::Args),
    Diff(diff::Args),
    Export(export::Args),
    Problems(problems::Args),
    Scenarios(scenarios::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(firedrill completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let ended = match Firedrill::parse() {
        Firedrill::Fuzz(args) => args.run(),
        Firedrill::Shrink(args) => args.run(),
        Firedrill::Gen(args) => args.run(),
        Firedrill::Solve(args) => args.run(),
        Firedrill::Show(args) => args.run(),
        Firedrill::Spec(args) => args.run(),
        Firedrill::Validate(args) => args.run(),
        Firedrill::Init(args) => args.run(),
        Firedrill::Regen(args) => args.run(),
        Firedrill::Test(args) => args.run(),
        Firedrill::Diff(args) => args.run(),
        Firedrill::Export(args) => args.run(),
        Firedrill::Problems(args) => args.run(),
        Firedrill::Scenarios(args) => args.run(),
        Firedrill::Completions { shell } => completions(shell),
    };
    ExitCode::from(ended.unwrap_or_else(|error| explain(&error)) as u8)
}

fn explain(error: &anyhow::Error) -> Exit {
    if error.is::<Interrupted>() {
        return Exit::Interrupted;
    }
    // The reader has what it wanted, as `head` has.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Exit::Clean;
    }
    writeln!(
        anstream::stderr(),
        "{} {error:#}",
        paint(style::BAD, "error:")
    )
    .ok();
    Exit::Trouble
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Firedrill::command(), "firedrill", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Clean)
}
