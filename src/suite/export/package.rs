//! A Kattis problem package.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::sink::Sink;
use super::{Export, programs, statement::statement};
use crate::files;
use crate::program::is_source;
use crate::suite::expectation::FOLDERS;
use crate::suite::lock::hash;

impl Export<'_> {
    pub(super) fn package(
        &self,
        sink: &mut dyn Sink,
        is_legacy: bool,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let problem = self.judge.problem.as_ref();
        let whole = std::path::absolute(&self.suite.folder)?;
        let title = problem.map_or(
            whole.file_name().unwrap_or_default().to_string_lossy(),
            |problem| problem.title.as_str().into(),
        );
        let (statement_folder, checker_folder) = match is_legacy {
            true => ("problem_statement", "output_validators/checker"),
            false => ("statement", "output_validator"),
        };
        sink.put(
            &format!("{statement_folder}/problem.en.tex"),
            statement(&title, problem).as_bytes(),
        )?;
        if problem.is_none_or(|problem| problem.rules.is_none()) {
            notes.push(format!(
                "finish the statement in {statement_folder}/problem.en.tex"
            ));
        }

        if let Some(problem) = problem {
            sink.put(
                "input_validators/validate.cpp",
                programs::validator(problem).as_bytes(),
            )?;
        }
        if let Some(program) = problem
            .filter(|_| !is_legacy)
            .and_then(programs::answer_validator)
        {
            sink.put("answer_validators/validate.cpp", program.as_bytes())?;
        }
        match super::own_program(self.helpers.validator.as_deref())? {
            Some((name, text)) => {
                sink.put(&format!("input_validators/own/{name}"), &text)?;
                notes.push(format!(
                    "{name} is copied as it is; in a package it must exit 42 on a valid input"
                ));
            }
            None if problem.is_none() => notes
                .push("a package needs an input validator; name one with --validator".to_owned()),
            None => {}
        }
        let checker = self.checker(true, notes)?;
        if let Some((name, text)) = &checker {
            sink.put(&format!("{checker_folder}/{name}"), text)?;
        }

        let flags = self.judge.comparison.kattis_flags();
        let (name, memory) = (Value::from(&*title), self.judge.memory_limit >> 20);
        let mut yaml = format!(
            "name: {name}\nuuid: {}\nlimits:\n  memory: {memory}\n",
            uuid(&title, &std::path::absolute(self.out)?)
        );
        if !is_legacy {
            yaml = format!(
                "problem_format_version: 2025-09\n{yaml}  time_limit: {:?}\n",
                self.judge.time_limit.as_secs_f64()
            );
        } else if checker.is_some() {
            yaml += "validation: custom\n";
        } else if !flags.is_empty() {
            yaml += &format!("validator_flags: {}\n", flags.join(" "));
        }
        sink.put("problem.yaml", yaml.as_bytes())?;

        let digits = self.suite.cases.len().to_string().len();
        // `bt` tries outputs of its own making under the flags of this group.
        let mut groups = vec!["data/valid_output"];
        self.each_case(|number, case, [input, answer]| {
            let is_sample = case.name.starts_with("sample");
            let group = if is_sample {
                "data/sample"
            } else {
                "data/secret"
            };
            let plain = case
                .name
                .replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
            let name = format!("{group}/{number:0digits$}-{plain}");
            groups.push(group);
            sink.put(&format!("{}.in", name.trim_end_matches(['-', '_'])), input)?;
            sink.put(
                &format!("{}.ans", name.trim_end_matches(['-', '_'])),
                answer,
            )
        })?;
        groups.dedup();
        for group in groups.iter().filter(|_| !is_legacy && !flags.is_empty()) {
            let yaml = format!("output_validator_args: {}\n", Value::from(flags.clone()));
            sink.put(&format!("{group}/test_group.yaml"), yaml.as_bytes())?;
        }
        if self.submissions(sink)? == 0 {
            notes.push("a package needs a solution in submissions/accepted; --solutions names a folder that has accepted/".to_owned());
        }
        Ok(())
    }

    /// Copies the solutions, and counts the accepted ones.
    fn submissions(&self, sink: &mut dyn Sink) -> Result<usize> {
        let mut accepted = 0;
        for (name, ..) in FOLDERS {
            let Some(folder) = self
                .solutions
                .map(|root| root.join(name))
                .filter(|folder| folder.is_dir())
            else {
                continue;
            };
            for path in files::below(&folder)?.iter().filter(|path| is_source(path)) {
                let inside = Path::new("submissions")
                    .join(name)
                    .join(path.strip_prefix(&folder)?);
                sink.put(&inside.to_string_lossy(), &files::read(path)?)?;
                accepted += usize::from(name == "accepted");
            }
        }
        Ok(accepted)
    }
}

/// It stays the same for one place, and `bt` refuses two packages with one UUID. Version 8 is for
/// UUIDs made in one's own way.
fn uuid(title: &str, place: &Path) -> String {
    let hex = hash(&[title.as_bytes(), place.as_os_str().as_encoded_bytes()].concat());
    format!(
        "{}-{}-8{}-8{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[13..16],
        &hex[17..20],
        &hex[20..]
    )
}
