//! The page of `test`: solutions by cases.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use minijinja::{Value, context};

use super::{render, text};
use crate::report::wording::{self, outcome};
use crate::suite::{Evidence, SolutionResult, SuiteResult, TestReport};
use crate::{escape, pack};

pub fn test(report: &TestReport) -> Result<String> {
    let solutions = || report.solutions().map(|(_, solution)| solution);
    let values = context! {
        suites => report.suites.iter().map(suite).collect::<Result<Vec<_>>>()?,
        count => solutions().count(),
        failed => solutions().filter(|solution| !solution.passes()).count(),
        is_held => solutions().any(|solution| solution.expectation.is_some()),
    };
    render("test.html", values)
}

fn suite(suite: &SuiteResult) -> Result<Value> {
    let cases = suite.cases.iter();
    let names = Vec::from_iter(cases.map(|case| escape::path(Path::new(&case.name))));
    let rows = suite.solutions.iter();
    let rows = rows.map(|solution| row(suite, solution, &names));
    let problem = suite.problem.as_ref();
    Ok(context! {
        folder => escape::path(&suite.folder),
        problem => problem.map(|problem| escape::visible(problem.title().as_bytes())),
        rows => rows.collect::<Result<Vec<_>>>()?,
        cases => names,
        terms => Vec::from_iter(wording::terms(&suite.terms).into_iter().map(|(label, text)| context! { label => label, text => text })),
    })
}

/// What each of the row's cells opens is rendered here, but packed until it is asked for.
fn row(suite: &SuiteResult, solution: &SolutionResult, names: &[String]) -> Result<Value> {
    let path = escape::path(&solution.path);
    let compile_error = solution.compile_error.as_ref();
    let mut panes = vec![context! {
        verdict => text::verdict(solution.verdict()),
        path => path.as_str(),
        cost => format!("at most {}", cost(solution.slowest(), solution.most_memory())),
        detail => outcome(suite, solution),
        language => solution.language.as_deref(),
        error => solution.error.as_deref(),
        compile_error => compile_error.map(|message| text::excerpt(message.as_bytes())),
    }];
    panes.extend(solution.cases.iter().zip(names).map(|(run, name)| {
        context! {
            verdict => text::verdict(run.verdict),
            path => path.as_str(),
            case => name.as_str(),
            cost => cost(run.cpu, run.memory),
            detail => run.detail.as_str(),
            evidence => run.evidence.as_deref().map(evidence),
        }
    }));
    let panes = render("panes.html", context! { panes => panes })?;
    Ok(context! {
        path => path,
        verdict => text::verdict(solution.verdict()),
        passes => solution.passes(),
        codes => Vec::from_iter(solution.cases.iter().map(|run| run.verdict.code())),
        telling => solution.telling().filter(|_| solution.error.is_none()).map_or(0, |(at, _)| at + 1),
        language => solution.language.as_deref(),
        outcome => outcome(suite, solution),
        panes => pack::bytes(panes.as_bytes()),
    })
}

fn evidence(evidence: &Evidence) -> Value {
    context! {
        input => evidence.input.join("\n"),
        wrong_case => evidence.wrong_case.as_ref().map(text::wrong_case),
        diff => text::diff(&evidence.diff),
        output => evidence.output.as_ref().map(|lines| lines.join("\n")),
        dialogue => evidence.dialogue.as_ref().map(text::dialogue),
        stderr => evidence.stderr.join("\n"),
        hint => evidence.looser.map(wording::hint),
    }
}

fn cost(cpu: Duration, memory: u64) -> String {
    let megabytes = memory as f64 / f64::from(1 << 20);
    format!("{} ms · {megabytes:.1} MB", cpu.as_millis())
}
