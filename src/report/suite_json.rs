//! JSON for `test`, `diff` and `regen`. The fields are listed in `docs/ci.md`.

use serde_json::{Value, json};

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
        "problem": suite.problem.as_ref().map(|problem| &problem.id),
        "suite": suite.folder.to_string_lossy(),
        "verdict": solution.verdict(),
        "expected_verdict": solution.expected,
        "passed": solution.passes(),
        "compile_error": solution.compile_error,
        "cases": suite.cases.iter().zip(&solution.cases).map(case).collect::<Value>(),
        "not_run": not_run.map(|case| case.name.as_str()).collect::<Value>(),
    })
}

fn case((case, result): (&Case, &CaseResult)) -> Value {
    json!({
        "name": case.name,
        "verdict": result.verdict,
        "seconds": result.cpu.as_secs_f64(),
        "memory": result.memory,
        "detail": result.detail,
        "diff": result.diff,
    })
}

fn strength(suite: &SuiteResult) -> Value {
    json!({
        "path": suite.folder.to_string_lossy(),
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
