//! What shows why a run failed: its input beside the difference or the dialogue.

use super::{diff, width};
use crate::panel::{Panel, side_by_side};
use crate::report::wording;
use crate::style::{self, paint};
use crate::suite::Evidence;
use crate::units::thousands;

const CASE_LINES: usize = 12;
const DIALOGUE_LINES: usize = 14;

pub fn render(evidence: &Evidence) -> String {
    let text = |title: &str, lines: &[String]| match lines {
        [] => Panel::new(title, vec![paint(style::DIM, "(nothing)")]),
        _ => Panel::new(title, lines.to_vec()),
    };
    let mut panels = vec![match &evidence.wrong_case {
        Some(case) => {
            let [number, count] = [case.number, case.count].map(|it| thousands(it as u64));
            let mut lines = case.lines.clone();
            if lines.len() > CASE_LINES {
                lines.splice(CASE_LINES - 1.., ["…".to_owned()]);
            }
            text(&format!("case {number} of {count}"), &lines)
        }
        None => text("input", &evidence.input),
    }];
    if !evidence.diff.is_empty() {
        panels.push(Panel::new("difference", diff::lines(&evidence.diff)));
    }
    panels.extend(evidence.output.iter().map(|lines| text("output", lines)));
    panels.extend(evidence.dialogue.iter().map(dialogue));
    if !evidence.stderr.is_empty() {
        panels.push(text("standard error", &evidence.stderr));
    }
    let hint = evidence.looser.map(|looser| {
        format!(
            "\n    {} {}",
            paint(style::WARNING, "hint:"),
            wording::hint(looser)
        )
    });
    side_by_side(panels, width()) + &hint.unwrap_or_default()
}

pub fn dialogue(dialogue: &crate::exec::Dialogue) -> Panel {
    let turns = wording::dialogue(dialogue, DIALOGUE_LINES).into_iter();
    let lines = turns
        .map(|(speaker, text)| format!("{} {text}", paint(style::DIM, format!("{speaker:>10} │"))));
    Panel::new("dialogue", lines.collect())
}
