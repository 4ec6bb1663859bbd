//! A package's statement, in LaTeX.

use crate::escape::latex;
use crate::fire::export::statement_parts;
use crate::problem::Problem;

/// What firedrill knows of the problem, with a request for each part that it doesn't.
pub fn statement(title: &str, problem: Option<&Problem>) -> String {
    let parts = problem.and_then(Problem::maps).map(statement_parts);
    let [task, input, output] = parts.unwrap_or_default();
    let [task, input, output] = [(task, "task"), (input, "input"), (output, "output")]
        .map(|(text, what)| text.unwrap_or(format!("Describe the {what} here.")));
    let text =
        format!("{task}\n\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n");
    with_title(title, &text)
}

/// LaTeX as a judge wants it, which starts with the problem's name.
pub fn with_title(title: &str, text: &str) -> String {
    match text.contains("\\problemname") {
        true => text.to_owned(),
        false => format!("\\problemname{{{}}}\n\n{text}", latex(title)),
    }
}
