//! A suite in the form that a judge imports.

mod adapter;
mod bundle;
mod draft;
mod numbered;
mod package;
mod statement;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::bundle::Bundle;
use self::draft::Draft;
use super::loader::Loader;
use super::note::listed;
use super::{Case, Suite};
use crate::files::as_whole_lines;
use crate::judge::{HelperLines, Judge};
use crate::{escape, interrupt};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A problem package in the legacy version, for problemtools and DOMjudge
    #[value(alias = "kattis-legacy", alias = "domjudge")]
    Kattis,
    /// A problem package in version 2025-09, for BAPCtools
    #[value(name = "kattis-2025", alias = "kattis-2025-09")]
    Kattis2025,
    /// A zip of 1.in, 1.out and so on, with config.yml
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
    /// The user's own validator, checker and interactor go with the cases.
    pub helpers: &'a HelperLines,
    /// A folder with `accepted/` and the like.
    pub solutions: Option<&'a Path>,
    pub out: &'a Path,
}

/// An export in the making.
struct Writer<'a, 'j> {
    export: &'a Export<'j>,
    loader: &'a Loader<'j>,
    draft: Draft,
    /// What is left for the user to do.
    notes: Vec<String>,
}

impl Export<'_> {
    /// Writes `out`, and tells what is left for the user to do.
    pub fn write(&self, format: Format) -> Result<Vec<String>> {
        let (out, judge) = (self.out, self.judge);
        let is_package = matches!(format, Format::Kattis | Format::Kattis2025);
        let ending = out
            .extension()
            .and_then(|end| end.to_str())
            .filter(|end| ["zip", "kpp"].contains(end));
        let is_zip =
            matches!(format, Format::Luogu | Format::Hydro) || is_package && ending.is_some();
        ensure!(
            is_zip || ending.is_none(),
            "this format is a folder, not a zip; give --out a folder's name"
        );
        ensure!(
            is_package || !judge.is_interactive(),
            "an interactive problem can be exported only to kattis or kattis-2025"
        );
        self.require_one_way_of_judging()?;
        self.require_apart(is_zip)?;
        draft::ensure_replaceable(out, is_zip)?;

        let loader = Loader::new(self.suite, judge)?;
        let mut writer = Writer {
            export: self,
            loader: &loader,
            draft: Draft::beside(out)?,
            notes: Vec::new(),
        };
        match format {
            Format::Kattis | Format::Kattis2025 => writer.package(format == Format::Kattis)?,
            Format::Luogu => writer.luogu()?,
            Format::Hydro => writer.hydro()?,
            Format::Dmoj => writer.dmoj()?,
            Format::Oj => writer.oj()?,
        }
        let Writer {
            draft, mut notes, ..
        } = writer;
        // The export has the tidied inputs, so its judge will not see the others.
        loader.finish()?;

        let name = if is_zip {
            out.file_stem()
        } else {
            out.file_name()
        }
        .unwrap_or_default()
        .to_string_lossy();
        if is_package
            && !name
                .bytes()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        {
            notes.push("a package must be named in small letters and digits only".to_owned());
        }
        if is_zip {
            // Kattis wants a folder in the archive, and DOMjudge the files themselves.
            let zip = draft.zipped(&if ending == Some("kpp") {
                format!("{name}/")
            } else {
                String::new()
            })?;
            if format == Format::Luogu {
                numbered::require_luogu_size(zip.metadata()?.len(), draft.bytes)?;
            }
            draft::publish_zip(&zip, out)?;
        } else {
            let kept = draft.publish(out)?;
            let names = listed(kept.iter().map(|name| escape::visible(name.as_bytes())));
            notes.extend((!kept.is_empty()).then(|| format!("kept as you edited them: {names}")));
        }
        Ok(notes)
    }

    /// An export among its own sources would be read as cases the next time, or replace them.
    fn require_apart(&self, is_zip: bool) -> Result<()> {
        let whole = std::path::absolute(self.out)?;
        let real = |above: &Path| {
            Some(
                above
                    .canonicalize()
                    .ok()?
                    .join(whole.strip_prefix(above).ok()?),
            )
        };
        let out = whole.ancestors().find_map(real).unwrap_or(whole.clone());
        for source in [self.suite.folder.as_path()]
            .into_iter()
            .chain(self.solutions)
        {
            let real = Path::new(".").join(source).canonicalize()?;
            let is_read = self.suite.is_whole && !is_zip && out.starts_with(&real);
            ensure!(
                !is_read && !real.starts_with(&out),
                "{} overlaps {}, which the export is made from; give --out a place apart",
                escape::path(self.out),
                escape::path(source)
            );
        }
        Ok(())
    }

    fn require_one_way_of_judging(&self) -> Result<()> {
        for case in &self.suite.cases {
            let own = self.suite.judge_for(case, self.judge)?;
            let has_args = case
                .in_package
                .as_ref()
                .is_some_and(|settings| !settings.args.is_empty());
            ensure!(
                !has_args
                    && own.comparison == self.judge.comparison
                    && own.checker_flags == self.judge.checker_flags,
                "{} has flags of its own, which an export would lose",
                escape::path(&case.input)
            );
        }
        Ok(())
    }
}

impl Writer<'_, '_> {
    /// A case's valid input and right answer, as judges want them.
    fn texts(&self, case: &Case) -> Result<[Vec<u8>; 2]> {
        let judge = self.export.judge;
        let load = || {
            let texts = self.loader.load(case)?;
            let answer = texts
                .answer
                .or(judge.is_interactive().then(Vec::new))
                .context("it has no answer")?;
            let [input, answer] = [texts.input, answer].map(as_whole_lines);
            if !judge.has_validator()
                && let Some(why) = judge.validation_error(&input)?
            {
                bail!("the input is invalid: {why}");
            }
            if let Some(right) = judge.answer(&input)?.filter(|right| *right != answer)
                && let Some((fault, _)) = judge.fault_in(&input, Some(&right), &answer)?
            {
                bail!("its answer is wrong: {fault}");
            }
            Ok([input, answer])
        };
        load().with_context(|| format!("cannot export {}", escape::path(&case.input)))
    }

    /// The case on which the user's programs are tried.
    fn first_case(&self) -> Result<[Vec<u8>; 2]> {
        self.texts(&self.export.suite.cases[0])
    }

    /// Puts each case under the name that `name` gives it and its number, and gives their files' sizes.
    fn put_cases(
        &mut self,
        answer_ending: &str,
        name: impl Fn(usize, &Case) -> String,
    ) -> Result<Vec<[usize; 2]>> {
        let mut sizes = Vec::new();
        for (number, case) in (1..).zip(&self.export.suite.cases) {
            interrupt::check()?;
            let ([input, answer], name) = (self.texts(case)?, name(number, case));
            self.draft.put(&format!("{name}.in"), &input)?;
            self.draft
                .put(&format!("{name}.{answer_ending}"), &answer)?;
            sizes.push([input.len(), answer.len()]);
        }
        Ok(sizes)
    }

    fn own(&self, line: &Option<String>) -> Result<Option<Bundle>> {
        line.as_ref()
            .map(|line| Bundle::of_helper(self.export.judge.machine, line))
            .transpose()
    }
}
