//! A suite in the form that a judge imports.

mod package;
mod programs;
mod sink;
mod statement;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use self::sink::{Folder, Sink, Zip};
use super::{Case, Suite};
use crate::files::as_plain_text;
use crate::judge::{HelperLines, Judge};
use crate::{escape, files, interrupt};

const LUOGU_BYTES: u64 = 50_000_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A problem package in the legacy version, for problemtools and DOMjudge
    #[value(alias = "kattis-legacy", alias = "domjudge")]
    Kattis,
    /// A problem package in version 2025-09, for BAPCtools
    #[value(name = "kattis-2025", alias = "kattis-2025-09")]
    Kattis2025,
    /// A zip of 1.in, 1.out and so on
    Luogu,
    /// A zip of 1.in, 1.out and so on, with config.yaml
    Hydro,
    /// A folder with init.yml and data.zip
    Dmoj,
    /// A folder of NAME.in and NAME.out, for `oj test`
    Oj,
}

pub struct Export<'a> {
    pub suite: &'a Suite,
    pub judge: &'a Judge<'a>,
    /// The user's own validator and checker go with the cases.
    pub helpers: &'a HelperLines,
    /// A folder with `accepted/` and the like.
    pub solutions: Option<&'a Path>,
    pub out: &'a Path,
}

/// A program's file name and source.
type Source = (String, Vec<u8>);

impl Export<'_> {
    /// Writes `out`, and tells what is left for the user to do.
    pub fn write(&self, format: Format) -> Result<Vec<String>> {
        let (out, mut notes) = (self.out, Vec::new());
        let is_zip = matches!(format, Format::Luogu | Format::Hydro);
        ensure!(
            is_zip || out.extension().is_none_or(|end| end != "zip"),
            "this format is a folder, not a zip; give --out a folder's name"
        );
        sink::publish(out, |draft| {
            let folder = &mut Folder(draft.to_owned());
            match format {
                Format::Kattis | Format::Kattis2025 => {
                    self.package(folder, format == Format::Kattis, &mut notes)
                }
                Format::Luogu => self.luogu(draft, &mut notes),
                Format::Hydro => Zip::write(draft, |zip| self.hydro(zip, &mut notes)),
                Format::Dmoj => self.dmoj(folder, &mut notes),
                Format::Oj => self.oj(folder, &mut notes),
            }
        })?;
        let is_short_name = |name: &std::ffi::OsStr| {
            name.as_encoded_bytes()
                .iter()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        match format {
            Format::Kattis | Format::Kattis2025 if !out.file_name().is_some_and(is_short_name) => {
                notes.push(
                    "a package's folder must be named in small letters and digits only".to_owned(),
                );
            }
            Format::Kattis | Format::Kattis2025 => {}
            _ if self.judge.comparison != Default::default() => notes
                .push("set the suite's way of comparing outputs on the judge itself".to_owned()),
            _ => {}
        }
        Ok(notes)
    }

    fn luogu(&self, draft: &Path, notes: &mut Vec<String>) -> Result<()> {
        Zip::write(draft, |zip| {
            if let Some((name, text)) = self.checker(false, notes)? {
                notes.push(format!(
                    "mark the problem as Special Judge, so that {name} is used"
                ));
                zip.put(&name, &text)?;
            }
            self.numbered(zip)
        })?;
        let size = draft.metadata()?.len();
        ensure!(
            size <= LUOGU_BYTES,
            "the zip would be {} MB, and Luogu takes 50; drop some large cases",
            size.div_ceil(1_000_000)
        );
        Ok(())
    }

    fn hydro(&self, zip: &mut Zip, notes: &mut Vec<String>) -> Result<()> {
        let mut yaml = format!(
            "type: default\ntime: {}ms\nmemory: {}m\n",
            self.judge.time_limit.as_millis(),
            self.judge.memory_limit >> 20
        );
        if let Some((name, text)) = self.checker(false, notes)? {
            zip.put(&name, &text)?;
            yaml += &format!("checker_type: testlib\nchecker: {}\n", Value::from(name));
        }
        zip.put("config.yaml", yaml.as_bytes())?;
        self.numbered(zip)
    }

    fn dmoj(&self, folder: &mut Folder, notes: &mut Vec<String>) -> Result<()> {
        let mut yaml = "archive: data.zip\n".to_owned();
        if let Some((name, text)) = self.checker(false, notes)? {
            folder.put(&name, &text)?;
            let language = if name.ends_with(".py") {
                "PY3"
            } else {
                "CPP17"
            };
            yaml += &format!(
                "checker:\n  name: bridged\n  args: {{files: {}, lang: {language}, type: testlib}}\n",
                Value::from(name)
            );
        }
        yaml += "test_cases:\n";
        yaml.extend(
            (1..=self.suite.cases.len())
                .map(|number| format!("- {{in: {number}.in, out: {number}.out, points: 1}}\n")),
        );
        folder.put("init.yml", yaml.as_bytes())?;
        Zip::write(&folder.0.join("data.zip"), |zip| self.numbered(zip))
    }

    fn oj(&self, folder: &mut Folder, notes: &mut Vec<String>) -> Result<()> {
        if let Some((name, text)) = self.checker(false, notes)? {
            folder.put(&name, &text)?;
            notes.push(format!(
                "several answers are right; build {name}, and give it to `oj test --judge-command`"
            ));
        }
        self.each_case(|_, case, texts| {
            let name = case.name.replace('/', "-");
            ensure!(
                !folder.0.join(format!("{name}.in")).exists(),
                "two cases would be called {}",
                escape::visible(name.as_bytes())
            );
            put_pair(folder, &name, texts)
        })
    }

    fn numbered(&self, sink: &mut dyn Sink) -> Result<()> {
        self.each_case(|number, _, texts| put_pair(sink, &number.to_string(), texts))
    }

    /// Gives `take` each case's number, and its valid input and answer as judges want them.
    fn each_case(
        &self,
        mut take: impl FnMut(usize, &Case, [&[u8]; 2]) -> Result<()>,
    ) -> Result<()> {
        let loader = super::loader::Loader::new(self.suite, self.judge)?;
        for (number, case) in (1..).zip(&self.suite.cases) {
            interrupt::check()?;
            let checked = loader.load(case).and_then(|texts| {
                if let Some(problem) = &self.judge.problem
                    && let Err(error) = problem.validate(&texts.input[..])
                {
                    bail!("it is no input of {}: {error}", problem.id);
                }
                Ok([
                    texts.input,
                    as_plain_text(texts.answer.context("it has no answer")?),
                ])
            });
            let mut texts =
                checked.with_context(|| format!("cannot export {}", escape::path(&case.input)))?;
            for text in texts
                .iter_mut()
                .filter(|text| text.last().is_some_and(|&byte| byte != b'\n'))
            {
                text.push(b'\n');
            }
            take(number, case, [&texts[0], &texts[1]])?;
        }
        Ok(())
    }

    fn checker(&self, for_kattis: bool, notes: &mut Vec<String>) -> Result<Option<Source>> {
        let Some((name, text)) = own_program(self.helpers.checker.as_deref())? else {
            let ours = self
                .judge
                .problem
                .as_ref()
                .and_then(|problem| programs::checker(problem, for_kattis));
            return Ok(ours.map(|text| ("checker.cpp".to_owned(), text.into_bytes())));
        };
        let convention = if for_kattis { "Kattis" } else { "testlib" };
        notes.push(format!(
            "{name} is copied as it is; this judge runs it by the {convention} convention"
        ));
        Ok(Some((name, text)))
    }
}

fn put_pair(sink: &mut dyn Sink, name: &str, [input, answer]: [&[u8]; 2]) -> Result<()> {
    sink.put(&format!("{name}.in"), input)?;
    sink.put(&format!("{name}.out"), answer)
}

/// The source of one of the user's programs.
fn own_program(line: Option<&str>) -> Result<Option<Source>> {
    let Some(line) = line else { return Ok(None) };
    let path = match &crate::judge::words_of(line, Path::new(""))[..] {
        [program] => Path::new(program).to_owned(),
        _ => bail!(
            "a judge cannot give arguments to {}; put them in its source",
            escape::visible(line.as_bytes())
        ),
    };
    let name = escape::path(Path::new(path.file_name().unwrap_or_default()));
    Ok(Some((name, files::read(&path)?)))
}
