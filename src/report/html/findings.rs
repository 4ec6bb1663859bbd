//! The page of `fuzz` and `shrink`.

use std::path::Path;

use anyhow::Result;
use minijinja::{Value, context};

use super::{graph, render, text};
use crate::compare::Comparison;
use crate::engine::{Coverage, Finding, Outcome};
use crate::escape;
use crate::fire::player::Allowance;
use crate::fire::problem::Reader;
use crate::input::Strictness;
use crate::problem::Problem;
use crate::report::FuzzReport;
use crate::report::finding_text;
use crate::verdict::Verdict;

const MOST_GRAPHS: usize = 4;

/// `comparison` is the one that the solutions were judged by.
pub fn fuzz(report: &FuzzReport, comparison: &Comparison) -> Result<String> {
    let solutions = report.solutions.iter();
    let solutions =
        solutions.map(|(problem, outcome)| solution(problem.as_ref(), outcome, comparison));
    let values = context! { seed => report.seed, solutions => solutions.collect::<Vec<_>>() };
    render("fuzz.html", values)
}

fn solution(problem: Option<&Problem>, outcome: &Outcome, comparison: &Comparison) -> Value {
    let comparison = &problem.map_or(*comparison, |problem| problem.comparison(*comparison));
    let findings = outcome.findings.iter();
    let findings = findings.map(|found| finding(problem, found, comparison));
    let stages = outcome.coverage.iter().filter(|stage| stage.cases > 0);
    let stage = |stage: &Coverage| {
        context! { name => stage.stage, cases => stage.cases, extent => stage.extent.as_str() }
    };
    let compile_error = outcome.compile_error.as_ref();
    context! {
        path => escape::path(&outcome.path),
        problem => problem.map(|problem| escape::visible(problem.title().as_bytes())),
        language => outcome.language.as_deref(),
        verdict => outcome.verdict().map(text::verdict),
        missed => finding_text::missed(outcome),
        compile_error => compile_error.map(|message| text::excerpt(message.as_bytes())),
        findings => findings.collect::<Vec<_>>(),
        coverage => stages.map(stage).collect::<Vec<_>>(),
        fixed => outcome.fixed.iter().map(|path| escape::path(path)).collect::<Vec<_>>(),
        notes => outcome.notes.iter().map(finding_text::note).collect::<Vec<_>>(),
        cases => outcome.cases(),
        seconds => format!("{:.1}", outcome.elapsed.as_secs_f64()),
        interrupted => outcome.interrupted,
    }
}

fn finding(problem: Option<&Problem>, finding: &Finding, comparison: &Comparison) -> Value {
    let (explanation, actual) = (&finding.explanation, &finding.trial.output);
    let expected = finding.trial.expected.as_deref();
    let is_wrong_answer = finding.trial.verdict == Verdict::WrongAnswer;
    let diff = expected.filter(|_| is_wrong_answer).and_then(|expected| {
        let difference = comparison.first_difference(expected, actual)?;
        Some(text::diff(
            &difference.excerpt(comparison, expected, actual),
        ))
    });
    let wrong_case = expected.and_then(|expected| {
        problem?.wrong_case(&finding.trial.input, expected, finding.trial.wrong_line?)
    });
    let mut allowance = Allowance::marking(wrong_case.as_ref().map(|case| case.number));
    let maps = problem.and_then(Problem::maps).map(|problem| {
        let maps = Reader::new(
            &problem.layout,
            &finding.trial.input[..],
            Strictness::Lenient,
        );
        let maps = maps.map_while(Result::ok);
        Vec::from_iter(maps.filter_map(|map| allowance.draw(problem, &map)))
    });
    let graphs = problem.and_then(Problem::spec).map(|spec| {
        let cases = spec
            .read(&finding.trial.input, Strictness::Lenient)
            .unwrap_or_default();
        let drawings = cases.iter().flat_map(|case| spec.drawings(case));
        Vec::from_iter(
            drawings
                .take(MOST_GRAPHS)
                .map(|drawing| graph::picture(&drawing)),
        )
    });
    context! {
        graphs => graphs,
        verdict => text::verdict(finding.trial.verdict),
        cause => explanation.cause,
        summary => finding_text::summary(finding),
        source => finding_text::source_line(finding).map(|(number, text)| context! { number, text }),
        evidence => finding_text::evidence(finding),
        assumes => finding.assumes.clone(),
        hint => explanation.hint.as_deref(),
        detail => finding.trial.detail.as_str(),
        smallness => finding_text::smallness(finding),
        generator_seed => finding.generator_seed,
        saved => finding.saved.as_deref().map(escape::path),
        file_name => finding.saved.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned()),
        wrong_case => wrong_case.as_ref().map(text::wrong_case),
        input => text::input(&finding.trial.input),
        diff => diff,
        dialogue => finding.trial.dialogue.as_ref().map(text::dialogue),
        expected => expected.map(text::excerpt),
        actual => text::excerpt(actual),
        stderr => (!is_wrong_answer).then(|| text::excerpt(finding.trial.stderr.trim_ascii())),
        maps => maps,
        tally => allowance.tally(),
    }
}
