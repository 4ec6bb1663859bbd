//! The judges that take bare pairs of files, with at most a checker of one file.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::Writer;
use super::bundle::Bundle;
use super::draft::Draft;
use crate::compare::Comparison;
use crate::cpp::with_settings;
use crate::escape;
use crate::judge::Convention;

const LUOGU_ZIPPED: u64 = 50_000_000;
const LUOGU_UNZIPPED: u64 = 100_000_000;
/// Hydro cancels a problem with more cases, or more time for them all, unless its site allows that.
const HYDRO_CASES: usize = 100;
const HYDRO_TOTAL_TIME: Duration = Duration::from_secs(60);
/// Enough for any language to start and answer a small case.
const LEAST_TIME: Duration = Duration::from_secs(1);

struct Checker {
    program: Bundle,
    convention: Convention,
    /// Whether it starts its standard error with `ok `, as testlib does.
    says_ok: bool,
}

impl Checker {
    fn text(&self) -> &[u8] {
        &self.program.files[0].1
    }

    fn name(&self) -> String {
        escape::visible(self.program.name().as_bytes())
    }

    fn require_testlib(&self, judge: &str) -> Result<()> {
        ensure!(
            self.convention == Convention::Testlib,
            "{judge} runs a checker by the testlib convention, and {} follows Kattis's",
            self.name()
        );
        Ok(())
    }
}

pub(super) fn require_luogu_size(zipped: u64, unzipped: u64) -> Result<()> {
    for (size, limit, what) in [
        (zipped, LUOGU_ZIPPED, "the zip"),
        (unzipped, LUOGU_UNZIPPED, "the files in the zip"),
    ] {
        let [size, limit] = [size, limit].map(|bytes| bytes.div_ceil(1_000_000));
        ensure!(
            size <= limit,
            "{what} would be {size} MB, and Luogu takes {limit}; drop some large cases"
        );
    }
    Ok(())
}

impl Writer<'_, '_> {
    /// The user's checker, or else ours for routes or for a comparison that is not by plain tokens.
    fn checker(&self, supplied: &[&str]) -> Result<Option<Checker>> {
        let judge = self.export.judge;
        let Some(program) = self.own(&self.export.helpers.checker)? else {
            ensure!(
                !judge.comparison.same_spaces,
                "only a package can keep space_change_sensitive"
            );
            let for_routes = judge
                .problem
                .as_ref()
                .and_then(|problem| problem.cpp_checker(false));
            return Ok(for_routes
                .or_else(|| comparer(&judge.comparison))
                .map(|text| Checker {
                    program: Bundle::of_cpp("checker.cpp", text),
                    convention: Convention::Testlib,
                    says_ok: true,
                }));
        };
        ensure!(
            program.arguments.is_empty() && judge.checker_flags.is_empty(),
            "this judge cannot give arguments to {}; put them in its source",
            escape::visible(program.name().as_bytes())
        );
        let [input, answer] = self.first_case()?;
        let (convention, run) = judge.try_checker(&input, &answer)?;
        Ok(Some(Checker {
            program: program.joined(supplied)?,
            convention,
            says_ok: run.stderr.starts_with(b"ok "),
        }))
    }

    /// Gives the inputs' sizes.
    fn put_numbered(&mut self) -> Result<Vec<usize>> {
        let sizes = self.put_cases("out", |number, _| number.to_string())?;
        Ok(sizes.iter().map(|[input, _]| *input).collect())
    }

    pub(super) fn luogu(&mut self) -> Result<()> {
        if let Some(checker) = self.checker(&["testlib.h"])? {
            checker.require_testlib("Luogu")?;
            ensure!(
                checker.program.language == Some("cpp"),
                "Luogu takes a checker only in C++, and {} is not",
                checker.name()
            );
            self.draft.put("checker.cpp", checker.text())?;
            self.notes
                .push("mark the problem as Special Judge, so that checker.cpp is used".to_owned());
        }
        let (judge, count) = (self.export.judge, self.put_numbered()?.len());
        let (time, memory) = (judge.time_limit.as_millis(), judge.memory_limit >> 10);
        let entry = |number: usize| {
            let score = (100 + number - 1) / count;
            format!(
                "{number}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {}\n",
                score.max(1)
            )
        };
        self.draft.put(
            "config.yml",
            (1..=count).map(entry).collect::<String>().as_bytes(),
        )
    }

    pub(super) fn hydro(&mut self) -> Result<()> {
        let judge = self.export.judge;
        let mut yaml = format!(
            "type: default\ntime: {}ms\nmemory: {}m\n",
            judge.time_limit.as_millis(),
            judge.memory_limit >> 20
        );
        if let Some(checker) = self.checker(&["testlib.h"])? {
            ensure!(
                checker.says_ok || checker.convention == Convention::Kattis,
                "Hydro reads a checker's verdict from its standard error, so {} must print `ok ` there for a right answer, as testlib does",
                checker.name()
            );
            // Hydro tells the language by the ending, and calls C++ `cc`.
            let name = if checker.program.language == Some("cpp") {
                "checker.cc"
            } else {
                checker.program.name()
            };
            self.draft.put(name, checker.text())?;
            yaml += &format!(
                "checker_type: {}\nchecker: {}\n",
                checker.convention.name().to_lowercase(),
                Value::from(name)
            );
        }
        let sizes = self.put_numbered()?;
        match hydro_times(&sizes, judge.time_limit).filter(|_| sizes.len() <= HYDRO_CASES) {
            None => self.notes.push("Hydro takes 100 cases and 60 s in all, unless its testcases_max and total_time_limit are raised".to_owned()),
            Some(times) if times.iter().all(|time| *time == judge.time_limit) => {}
            Some(times) => {
                yaml += "subtasks:\n- score: 100\n  type: sum\n  cases:\n";
                for (number, time) in (1..).zip(&times) {
                    yaml += &format!("  - {{input: {number}.in, output: {number}.out, time: {}ms}}\n", time.as_millis());
                }
                let count = times.iter().filter(|time| **time < judge.time_limit).count();
                self.notes.push(format!("Hydro takes 60 s in all, so the {count} smallest cases get less time"));
            }
        }
        self.draft.put("config.yaml", yaml.as_bytes())
    }

    pub(super) fn dmoj(&mut self) -> Result<()> {
        let judge = self.export.judge;
        let limits = format!(
            "set the limits on the problem's page: {} s and {} KB",
            judge.time_limit.as_secs_f64(),
            judge.memory_limit >> 10
        );
        let mut yaml =
            format!("# DMOJ does not read them from here, so {limits}.\narchive: data.zip\n");
        self.notes.push(limits);
        let checker = self.checker(&[])?;
        let count = self.put_numbered()?.len();
        let cases = std::mem::replace(&mut self.draft, Draft::beside(self.export.out)?);
        self.draft.put(
            "data.zip",
            &std::fs::read(cases.zipped("")?).context("cannot read the zip")?,
        )?;
        if let Some(checker) = checker {
            checker.require_testlib("DMOJ")?;
            let language = match checker.program.language.unwrap_or_default() {
                "cpp" => "CPP17",
                "c" => "C11",
                "python" | "pypy" => "PY3",
                "rust" => "RUST",
                "go" => "GO",
                "java" => "JAVA8",
                _ => bail!("export knows no DMOJ language for {}", checker.name()),
            };
            let name = checker.program.name();
            self.draft.put(name, checker.text())?;
            yaml += &format!(
                "checker:\n  name: bridged\n  args: {{files: {}, lang: {language}, type: testlib}}\n",
                Value::from(name)
            );
        }
        yaml += "test_cases:\n";
        yaml.extend(
            (1..=count)
                .map(|number| format!("- {{in: {number}.in, out: {number}.out, points: 1}}\n")),
        );
        self.draft.put("init.yml", yaml.as_bytes())
    }

    pub(super) fn oj(&mut self) -> Result<()> {
        if let Some(checker) = self.checker(&[])? {
            checker.require_testlib("oj")?;
            // oj takes any file with a dot among the cases for one of them.
            self.draft.put(
                &format!("checker/{}", checker.program.name()),
                checker.text(),
            )?;
            self.notes.push(format!(
                "build checker/{}, and give it to `oj test --judge-command`",
                checker.name()
            ));
        }
        self.put_cases("out", |_, case| case.name.replace('/', "-"))
            .map(drop)
    }
}

/// A limit for each case, cut on the smallest inputs as far as Hydro's total needs, if that is enough.
fn hydro_times(sizes: &[usize], limit: Duration) -> Option<Vec<Duration>> {
    let mut times = vec![limit; sizes.len()];
    let mut excess = times
        .iter()
        .sum::<Duration>()
        .saturating_sub(HYDRO_TOTAL_TIME);
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&at| sizes[at]);
    // An input near the largest in size may need all of the time.
    let largest = sizes.iter().max()?;
    for at in order.into_iter().filter(|&at| sizes[at] <= largest / 4) {
        let cut = excess.min(limit.saturating_sub(LEAST_TIME));
        times[at] -= cut;
        excess -= cut;
    }
    excess.is_zero().then_some(times)
}

/// For a judge whose own comparison is by plain tokens, if that will not do.
fn comparer(comparison: &Comparison) -> Option<String> {
    let tolerance = comparison.tolerance.unwrap_or_default();
    let bound = |error: Option<f64>| format!("{:e}", error.unwrap_or(-1.0));
    let fields = [
        ("exact", comparison.exact.to_string()),
        ("ignore_case", comparison.ignore_case.to_string()),
        ("absolute", bound(tolerance.absolute)),
        ("relative", bound(tolerance.relative)),
    ];
    (*comparison != Comparison::default())
        .then(|| with_settings(include_str!("compare.cpp"), &fields))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_cases_give_up_time_to_hydros_total() {
        let seconds = |sizes: &[usize], limit| {
            let times = hydro_times(sizes, Duration::from_secs(limit))?;
            Some(times.iter().map(Duration::as_secs).collect::<Vec<_>>())
        };
        assert_eq!(seconds(&[900, 5, 9], 20), Some(vec![20, 20, 20]));
        assert_eq!(seconds(&[900, 9, 5], 30), Some(vec![30, 29, 1]));
        assert_eq!(seconds(&[900, 800, 5], 30), None);
    }
}
