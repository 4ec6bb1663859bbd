//! JUnit XML, which most CI servers show.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::checks::{Check, Checks, Status};
use super::file::MARK;

pub fn render(checks: &Checks) -> Result<String> {
    let mut report = Report::new(&checks.title);
    for group in &checks.groups {
        let mut suite = TestSuite::new(&group.name);
        suite.add_test_cases(
            group
                .checks
                .iter()
                .map(|check| test_case(&group.name, check)),
        );
        suite.set_system_out(&group.summary);
        suite.set_time(group.checks.iter().map(|check| check.time).sum());
        report.add_test_suite(suite);
    }
    // The mark goes after the XML declaration, which must come first.
    Ok(report
        .to_string()?
        .replacen("?>", &format!("?>\n{MARK}"), 1))
}

fn test_case(group: &str, check: &Check) -> TestCase {
    let mut status;
    match &check.status {
        Status::Passed => status = TestCaseStatus::success(),
        Status::Skipped(why) => {
            status = TestCaseStatus::skipped();
            status.set_message(*why);
        }
        Status::Failed(failure) => {
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status
                .set_type(failure.kind)
                .set_message(&failure.message)
                // GitLab shows only the text where there is any.
                .set_description(format!("{}\n{}", failure.message, failure.evidence));
        }
    }
    let mut case = TestCase::new(&check.name, status);
    case.set_classname(group).set_time(check.time);
    case
}
