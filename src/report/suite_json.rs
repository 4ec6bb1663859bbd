//! JSON for `test`, `diff` and `regen`. The fields are listed in `docs/ci.md`.

use serde_json::{Value, json};

use super::wording;
use crate::exec::Dialogue;
use crate::suite::{Case, CaseResult, FileDiff, SolutionResult, SuiteResult, TestReport};

pub fn test(report: &TestReport) -> Value {
    json!({
        "passed": report.passes(),
        "suites": report.suites.iter().map(strength).collect::<Value>(),
        "solutions": report.solutions().map(|(suite, result)| solution(suite, result)).collect::<Value>(),
    })
}

fn solution(suite: &SuiteResult, solution: &SolutionResult) -> Value {
    let not_run = suite.cases[solution.cases.len()..].iter();
    json!({
        "path": solution.path.to_string_lossy(),
        "problem": suite.problem.as_ref().map(|problem| problem.id()),
        "suite": suite.folder.to_string_lossy(),
        "language": solution.language,
        "verdict": solution.verdict(),
        "expected_verdict": solution.expected(),
        "passed": solution.passes(),
        "compile_error": solution.compile_error,
        "error": solution.error,
        "summary": wording::outcome(suite, solution),
        "cases": suite.cases.iter().zip(&solution.cases).map(case).collect::<Value>(),
        "not_run": not_run.map(|case| case.name.as_str()).collect::<Value>(),
    })
}

fn case((case, result): (&Case, &CaseResult)) -> Value {
    let evidence = result.evidence.as_deref();
    json!({
        "name": case.name,
        "verdict": result.verdict,
        "seconds": result.cpu.as_secs_f64(),
        "memory": result.memory,
        "detail": result.detail,
        "diff": evidence.map_or(&[][..], |it| &it.diff),
        "dialogue": evidence.and_then(|it| it.dialogue.as_ref()).map(dialogue),
        "hint": evidence.and_then(|it| it.looser).map(wording::hint),
    })
}

pub fn dialogue(dialogue: &Dialogue) -> Value {
    let turns = wording::dialogue(dialogue, 100).into_iter();
    turns.map(|(speaker, text)| json!({ "from": Some(speaker).filter(|it| !it.is_empty()), "text": text })).collect()
}

fn strength(suite: &SuiteResult) -> Value {
    json!({
        "path": suite.folder.to_string_lossy(),
        "time_limit": suite.terms.time.0.as_secs_f64(),
        "memory_limit": suite.terms.memory.0,
        "survivors": suite.survivors().map(|solution| solution.path.to_string_lossy()).collect::<Value>(),
        "cover": suite.cover().into_iter().map(|at| suite.cases[at].name.as_str()).collect::<Value>(),
    })
}

pub fn files(files: &[FileDiff], passed: bool) -> Value {
    let file = |FileDiff { path, change }: &FileDiff| {
        json!({
            "path": path.to_string_lossy(),
            "status": change.name(),
            "line": change.line(),
            "detail": change.line().map(|_| change.summary()),
            "diff": change.excerpt(),
        })
    };
    json!({
        "passed": passed,
        "files": files.iter().map(file).collect::<Value>(),
    })
}
