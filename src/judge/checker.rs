//! The user's output checker, in the testlib or the Kattis convention.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::Machine;
use super::helper::{Helper, last_line};
use crate::exec::{Command, End, Run};

#[derive(Clone, Copy)]
enum Convention {
    /// `checker IN OUT ANS` exits 0 for right, and 1 or 2 for wrong.
    Testlib,
    /// `checker IN ANS FEEDBACK/ < OUT` exits 42 for right and 43 for wrong.
    Kattis,
}

pub struct Checker {
    helper: Helper,
    convention: OnceLock<Convention>,
}

impl Checker {
    pub fn new(helper: Helper) -> Self {
        Self {
            helper,
            convention: OnceLock::new(),
        }
    }

    pub fn fault_in(
        &self,
        machine: &Machine,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Option<String>> {
        let answer = expected.unwrap_or_default();
        let convention = match self.convention.get() {
            Some(&known) => known,
            None => {
                // Only a Kattis checker exits 42 or 43.
                let output = expected.unwrap_or(actual);
                let (run, _) = self.run(machine, Convention::Kattis, input, answer, output)?;
                let is_kattis = matches!(run.end, End::Exited(42 | 43));
                *self.convention.get_or_init(|| {
                    if is_kattis {
                        Convention::Kattis
                    } else {
                        Convention::Testlib
                    }
                })
            }
        };
        let fault = self.ask(machine, convention, input, answer, actual)?;
        if fault.is_some()
            && expected.is_some()
            && let Some(why) = self.ask(machine, convention, input, answer, answer)?
        {
            return Err(self
                .helper
                .broken(format!("rejects the expected answer itself: {why}"), input)
                .into());
        }
        if fault.is_some()
            && expected.is_none()
            && self
                .ask(machine, convention, input, actual, actual)?
                .is_none()
        {
            return Err(self
                .helper
                .broken(
                    "reads the answer file, so it needs --reference".to_owned(),
                    input,
                )
                .into());
        }
        Ok(fault)
    }

    fn ask(
        &self,
        machine: &Machine,
        convention: Convention,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<String>> {
        let (run, feedback) = self.run(machine, convention, input, answer, output)?;
        // Python also exits 1 when it dies of an exception, which must not read as a wrong answer.
        let crashed = memchr::memmem::find(&run.stderr, b"Traceback (most recent call last)")
            .is_some()
            || run.stderr.starts_with(b"Exception in thread");
        match (convention, run.end) {
            (Convention::Testlib, End::Exited(0)) | (Convention::Kattis, End::Exited(42)) => {
                Ok(None)
            }
            (Convention::Testlib, End::Exited(1 | 2)) | (Convention::Kattis, End::Exited(43))
                if !crashed =>
            {
                let said = [&feedback, &run.stderr, &run.stdout]
                    .into_iter()
                    .find_map(|text| last_line(text));
                Ok(Some(said.unwrap_or("the checker rejects it".to_owned())))
            }
            _ => Err(self.helper.failed(&run, input)),
        }
    }

    /// The run, and what it wrote to `judgemessage.txt`.
    fn run(
        &self,
        machine: &Machine,
        convention: Convention,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Run, Vec<u8>)> {
        let folder = tempfile::tempdir().context("cannot make a folder for the checker's files")?;
        let file = |name: &str, text: &[u8]| {
            let path = folder.path().join(name);
            std::fs::write(&path, text)
                .context("cannot write the checker's files")
                .map(|()| path)
        };
        let (input, answer) = (file("input", input)?, file("answer", answer)?);
        let (files, stdin) = match convention {
            Convention::Testlib => ([input, file("output", output)?, answer], &[][..]),
            Convention::Kattis => ([input, answer, folder.path().join("")], output),
        };
        let add = |command: Command| {
            files
                .iter()
                .fold(command.writable(folder.path()), Command::arg)
        };
        let run = self.helper.run(machine, stdin, add)?;
        Ok((
            run,
            std::fs::read(folder.path().join("judgemessage.txt")).unwrap_or_default(),
        ))
    }
}
