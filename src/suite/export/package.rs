//! A Kattis problem package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use uuid::Uuid;

use super::adapter::Adapter;
use super::bundle::Bundle;
use super::{Writer, statement};
use crate::exec::End;
use crate::judge::Convention;
use crate::problem::Problem;
use crate::program::Built;
use crate::suite::expectation::{FOLDERS, PARTIAL};
use crate::suite::{Case, Solution};
use crate::{escape, files};

const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "pdf", "svg"];

fn group_of(case: &Case) -> &'static str {
    match case.name.trim_start_matches("data/").starts_with("sample") {
        true => "data/sample",
        false => "data/secret",
    }
}

impl Writer<'_, '_> {
    pub(super) fn package(&mut self, is_legacy: bool) -> Result<()> {
        let (suite, judge) = (self.export.suite, self.export.judge);
        let title = self.title()?;
        self.put_statement(&title, is_legacy)?;
        self.put_validators(is_legacy)?;
        let accepted = self.put_submissions(is_legacy)?;
        let has_checker = self.put_output_validator(accepted.as_deref(), is_legacy)?;
        let flags = if judge.has_stated_convention {
            judge.checker_flags.clone()
        } else {
            judge.comparison.kattis_flags()
        };

        // It stays the same for one place, and `bt` refuses two packages with one UUID.
        let place = std::path::absolute(self.export.out)?;
        let digest =
            blake3::hash(&[title.as_bytes(), place.as_os_str().as_encoded_bytes()].concat());
        let uuid = Uuid::new_v8(std::array::from_fn(|at| digest.as_bytes()[at]));
        let (name, memory, time) = (
            Value::from(title),
            judge.memory_limit >> 20,
            judge.time_limit.as_secs_f64(),
        );
        let mut yaml = format!("name: {name}\nuuid: {uuid}\nlimits:\n  memory: {memory}\n");

        let digits = suite.cases.len().to_string().len();
        let sizes = self.put_cases("ans", |number, case| {
            let plain = case
                .name
                .replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
            format!("{}/{number:0digits$}-{plain}", group_of(case))
                .trim_end_matches(['-', '_'])
                .to_owned()
        })?;
        // Our own limit is twice the answer, and the format's only 8 MB.
        let largest_answer = sizes
            .iter()
            .map(|[_, answer]| *answer as u64)
            .max()
            .unwrap_or(0);
        let output = judge
            .output_limit
            .unwrap_or(2 * largest_answer)
            .div_ceil(1 << 20);
        if output > 8 {
            yaml += &format!("  output: {output}\n");
        }

        if is_legacy {
            // Kattis derives its own limit, and DOMjudge reads this.
            self.draft
                .put(".timelimit", format!("{time}\n").as_bytes())?;
            if has_checker {
                yaml += if judge.is_interactive() {
                    "validation: custom interactive\n"
                } else {
                    "validation: custom\n"
                };
            }
            if !flags.is_empty() && (judge.has_stated_convention || !has_checker) {
                yaml += &format!("validator_flags: {}\n", Value::from(flags.join(" ")));
            }
            return self.draft.put("problem.yaml", yaml.as_bytes());
        }
        yaml = format!("problem_format_version: 2025-09\n{yaml}  time_limit: {time:?}\n");
        if time.fract() != 0.0 {
            yaml += &format!("  time_resolution: {time:?}\n");
        }
        if judge.is_interactive() {
            yaml += "type: interactive\n";
        }
        // `bt` tries outputs of its own making under the flags of `valid_output`, even on a checker.
        let is_used = |group: &&str| suite.cases.iter().any(|case| group_of(case) == *group);
        let groups = ["data/sample", "data/secret"]
            .into_iter()
            .filter(is_used)
            .chain(["data/valid_output"]);
        for group in groups.filter(|_| !flags.is_empty() && !judge.is_interactive()) {
            let yaml = format!("output_validator_args: {}\n", Value::from(flags.clone()));
            self.draft
                .put(&format!("{group}/test_group.yaml"), yaml.as_bytes())?;
        }
        self.draft.put("problem.yaml", yaml.as_bytes())
    }

    fn title(&self) -> Result<String> {
        let (suite, problem) = (self.export.suite, self.export.judge.problem.as_ref());
        let given = suite
            .recipe
            .as_ref()
            .and_then(|recipe| recipe.title.clone());
        let folder = Path::new(".").join(&suite.folder).canonicalize()?;
        let of_folder = || {
            folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        Ok(given
            .or(problem.map(|problem| problem.title().to_owned()))
            .unwrap_or_else(of_folder))
    }

    fn put_statement(&mut self, title: &str, is_legacy: bool) -> Result<()> {
        let folder = if is_legacy {
            "problem_statement"
        } else {
            "statement"
        };
        let problem = self.export.judge.problem.as_ref();
        let Some(path) = self
            .export
            .suite
            .recipe
            .as_ref()
            .and_then(|recipe| recipe.statement.as_ref())
        else {
            if !problem.is_some_and(Problem::is_solved) {
                self.notes.push(format!(
                    "finish {folder}/problem.en.tex, or give the recipe a `statement`"
                ));
            }
            return self.draft.put(
                &format!("{folder}/problem.en.tex"),
                statement::statement(title, problem).as_bytes(),
            );
        };
        files::require_plain(path)?;
        let (bytes, ending) = (
            files::read(path)?,
            path.extension().unwrap_or_default().to_ascii_lowercase(),
        );
        if ending == "pdf" {
            return self.draft.put(&format!("{folder}/problem.en.pdf"), &bytes);
        }
        let text = String::from_utf8(files::as_whole_lines(bytes));
        let text = text.with_context(|| {
            format!("{} is not UTF-8 text; save it as UTF-8", escape::path(path))
        })?;
        let home = path.with_file_name("");
        for image in files::children(&home)?
            .into_iter()
            .filter(|file| file.is_file())
        {
            let is_image = image
                .extension()
                .is_some_and(|end| IMAGES.iter().any(|known| end.eq_ignore_ascii_case(known)));
            let [name, stem] = [image.file_name(), image.file_stem()]
                .map(|name| name.unwrap_or_default().to_string_lossy());
            if is_image && (text.contains(&*name) || text.contains(&format!("{{{stem}}}"))) {
                self.draft
                    .put(&format!("{folder}/{name}"), &files::read(&image)?)?;
            }
        }
        let (ending, text) = match ending.to_str() {
            Some("md") if !is_legacy => ("md", text),
            Some("tex") => ("tex", statement::with_title(title, &text)),
            _ => {
                self.notes.push(format!(
                    "{} is set as plain text; this format takes markup only in LaTeX",
                    escape::path(path)
                ));
                ("tex", statement::with_title(title, &escape::latex(&text)))
            }
        };
        self.draft
            .put(&format!("{folder}/problem.en.{ending}"), text.as_bytes())
    }

    fn put_validators(&mut self, is_legacy: bool) -> Result<()> {
        let (judge, problem) = (self.export.judge, self.export.judge.problem.as_ref());
        if let Some(problem) = problem {
            let program = problem.cpp_validator();
            self.draft
                .put("input_validators/validate.cpp", program.as_bytes())?;
        }
        if let Some(program) = problem
            .filter(|_| !is_legacy && judge.has_answers())
            .and_then(Problem::cpp_answer_validator)
        {
            self.draft
                .put("answer_validators/validate.cpp", program.as_bytes())?;
        }
        let Some(own) = self.own(&self.export.helpers.validator)? else {
            self.notes.extend(problem.is_none().then(|| {
                "a package needs an input validator; name one with --validator".to_owned()
            }));
            return Ok(());
        };
        let [input, _] = self.first_case()?;
        match judge.try_validator(&input)?.end == End::Exited(42) && own.arguments.is_empty() {
            true => self.put_program("input_validators/own", &own, is_legacy),
            false => Adapter::new(&mut self.draft, "input_validators/own").validator(&own),
        }
    }

    /// False if the default one will do. An interactor shows its convention by talking to `accepted`.
    fn put_output_validator(&mut self, accepted: Option<&Path>, is_legacy: bool) -> Result<bool> {
        let folder = if is_legacy {
            "output_validators/checker"
        } else {
            "output_validator"
        };
        let (judge, helpers) = (self.export.judge, self.export.helpers);
        let (interactor, checker) = (self.own(&helpers.interactor)?, self.own(&helpers.checker)?);
        let Some(first) = interactor.as_ref().or(checker.as_ref()) else {
            let ours = judge
                .problem
                .as_ref()
                .and_then(|problem| problem.cpp_checker(true));
            let put = ours.map(|text| {
                self.draft
                    .put(&format!("{folder}/checker.cpp"), text.as_bytes())
            });
            return Ok(put.transpose()?.is_some());
        };
        let [input, answer] = self.first_case()?;
        if judge.is_interactive() {
            let accepted = accepted.context("an interactor is tried on an accepted solution; name their folder with --solutions")?;
            let [Built::Ready(program)] = &judge.machine.build(&[accepted])?[..] else {
                bail!("{} does not compile", escape::path(accepted));
            };
            judge.judge(program, &input, Some(&answer))?;
        } else {
            judge.try_checker(&input, &answer)?;
        }
        let conventions: Vec<_> = [judge.interactor(), judge.checker()]
            .into_iter()
            .flatten()
            .map(|(_, known)| known)
            .collect();
        let adapter = Adapter::new(&mut self.draft, folder);
        match conventions[..] {
            [Some(Convention::Kattis)] if first.arguments.is_empty() => {
                self.put_program(folder, first, is_legacy)?
            }
            [Some(Convention::Kattis)] => adapter.kattis(first)?,
            _ => {
                let is_testlib = conventions
                    .iter()
                    .all(|known| *known == Some(Convention::Testlib));
                ensure!(
                    is_testlib,
                    "the interactor and the checker must both rule on an accepted solution by the testlib convention"
                );
                adapter.testlib(interactor.as_ref(), checker.as_ref())?;
            }
        }
        Ok(true)
    }

    /// Puts its files in `folder`, with the names by which a judge finds where to start.
    fn put_program(&mut self, folder: &str, program: &Bundle, is_legacy: bool) -> Result<()> {
        let is_package =
            matches!(program.language, Some("python" | "pypy")) && program.files.len() > 1;
        let main = match (is_package, is_legacy) {
            (false, _) => program.name(),
            (true, true) => "main.py",
            (true, false) => {
                self.draft.put(&format!("{folder}/__init__.py"), b"")?;
                "__main__.py"
            }
        };
        for (at, (name, text)) in program.files.iter().enumerate() {
            self.draft.put(
                &format!("{folder}/{}", if at == 0 { main } else { name }),
                text,
            )?;
        }
        Ok(())
    }

    /// Gives an accepted one, if there is any.
    fn put_submissions(&mut self, is_legacy: bool) -> Result<Option<PathBuf>> {
        let mut accepted = None;
        for (name, ..) in FOLDERS {
            let folder = self.export.solutions.map(|root| root.join(name));
            let Some(folder) =
                folder.filter(|folder| files::children(folder).is_ok_and(|all| !all.is_empty()))
            else {
                continue;
            };
            if name == PARTIAL || is_legacy && ["rejected", "brute_force"].contains(&name) {
                self.notes.push(format!(
                    "{} is left out, as this kind of package has no such folder",
                    escape::path(&folder)
                ));
                continue;
            }
            let found = Solution::find(&folder)?;
            self.notes
                .extend(found.notes.iter().map(ToString::to_string));
            for Solution { source, .. } in found.solutions {
                let program = Bundle::of(self.export.judge.machine, &source.path)?;
                let inside = source.path.strip_prefix(&folder).unwrap_or(&source.path);
                // In a package, a folder is one submission.
                if program.files.len() == 1 && inside == Path::new(program.name()) {
                    self.put_program(&format!("submissions/{name}"), &program, is_legacy)?;
                } else {
                    let own = inside.to_string_lossy().replace(['/', '.'], "_");
                    self.put_program(&format!("submissions/{name}/{own}"), &program, is_legacy)?;
                }
                accepted = accepted
                    .or((name == "accepted" && program.language.is_some()).then_some(source.path));
            }
        }
        if accepted.is_none() {
            self.notes.push("a package needs a solution in submissions/accepted; --solutions names a folder that has accepted/".to_owned());
        }
        Ok(accepted)
    }
}
