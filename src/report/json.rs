//! JSON for scripts. The fields of `fuzz` and `shrink` are listed in `docs/fuzzing.md`.

use serde_json::{Value, json};

use super::FuzzReport;
use crate::engine::{Finding, Outcome, Smallness};
use crate::problem::Problem;
use crate::report::finding_text;

/// A program's output is cut here. An input never is.
const MAX_OUTPUT: usize = 1 << 20;

pub fn fuzz(report: &FuzzReport) -> Value {
    let id = |problem: &Option<Problem>| problem.as_ref().map(|problem| problem.id().to_owned());
    let mut ids: Vec<_> = report
        .solutions
        .iter()
        .filter_map(|(problem, _)| id(problem))
        .collect();
    ids.dedup();
    let solutions = report
        .solutions
        .iter()
        .map(|(problem, outcome)| solution(id(problem), outcome));
    json!({
        "problem": ids.first().filter(|_| ids.len() == 1),
        "seed": report.seed,
        "interrupted": report.solutions.iter().any(|(_, outcome)| outcome.interrupted),
        "solutions": solutions.collect::<Value>(),
    })
}

fn solution(problem: Option<String>, outcome: &Outcome) -> Value {
    let stages = outcome.coverage.iter();
    json!({
        "path": outcome.path.to_string_lossy(),
        "problem": problem,
        "language": outcome.language,
        "verdict": outcome.verdict(),
        "cases": outcome.cases(),
        "runs": outcome.runs,
        "warm_runs": outcome.warm_runs,
        "seconds": outcome.elapsed.as_secs_f64(),
        "compile_error": outcome.compile_error,
        "findings": outcome.findings.iter().map(finding).collect::<Value>(),
        "coverage": stages.map(|s| json!({"stage": s.stage, "cases": s.cases, "extent": s.extent})).collect::<Value>(),
        "fixed": outcome.fixed.iter().map(|path| path.to_string_lossy()).collect::<Value>(),
        "not_reached": outcome.missed,
        "notes": outcome.notes.iter().map(finding_text::note).collect::<Value>(),
    })
}

fn finding(finding: &Finding) -> Value {
    let text = String::from_utf8_lossy;
    json!({
        "verdict": finding.trial.verdict,
        "cause": finding.explanation.cause,
        "summary": finding_text::summary(finding),
        "evidence": finding_text::evidence(finding),
        "hint": finding.explanation.hint,
        "detail": finding.trial.detail,
        "proven_smallest": finding.smallness == Smallness::Proven,
        "assumes": finding.assumes,
        "input": text(&finding.trial.input),
        "expected": finding.trial.expected.as_deref().map(text),
        "actual": text(&finding.trial.output[..finding.trial.output.len().min(MAX_OUTPUT)]),
        "dialogue": finding.trial.dialogue.as_ref().map(super::suite_json::dialogue),
        "stderr": text(&finding.trial.stderr),
        "generator_seed": finding.generator_seed,
        "saved": finding.saved.as_ref().map(|path| path.to_string_lossy()),
        "saved_original": finding.saved_original.as_ref().map(|path| path.to_string_lossy()),
    })
}
