//! One finding, drawn so that it fits the screen.

use crate::engine::Finding;
use crate::escape;
use crate::fire::picture;
use crate::fire::problem::MapProblem;
use crate::panel::{Panel, side_by_side};
use crate::report::finding_text;
use crate::style::{self, paint};
use crate::verdict::Verdict;

/// An input with more cases than this is shown as text.
const MOST_PICTURES: usize = 3;
const MOST_LINES: usize = 12;
/// What follows a finding on the screen: an empty line, the summary, another, and the prompt or a note.
const LINES_BELOW: usize = 5;
/// Where the text of a field starts.
const FIELD_INDENT: usize = 14;

pub struct Card<'a> {
    pub finding: &'a Finding,
    /// The problem, if its inputs are maps.
    pub maps: Option<&'a MapProblem>,
    /// The command that runs the solution on the saved input again.
    pub replay: Option<String>,
    pub width: usize,
    /// Absent off a terminal, where nothing need fit.
    pub height: Option<usize>,
}

/// How much of a finding is shown.
#[derive(Clone, Copy)]
struct Extent {
    /// The most rows of a map or a text.
    rows: usize,
    /// Whether empty lines set the parts apart.
    is_airy: bool,
    has_evidence: bool,
}

impl Card<'_> {
    /// The fullest form that fits, or else the shortest.
    pub fn text(&self) -> String {
        let extent = |rows, is_airy, has_evidence| Extent {
            rows,
            is_airy,
            has_evidence,
        };
        let extents = [
            extent(picture::MOST_ROWS, true, true),
            extent(12, false, true),
            extent(8, false, true),
            extent(8, false, false),
            extent(5, false, false),
        ];
        let lines = |text: &String| -> usize {
            let rows = |line| {
                console::measure_text_width(line)
                    .div_ceil(self.width)
                    .max(1)
            };
            text.lines().map(rows).sum()
        };
        let fits = |text: &String| {
            self.height
                .is_none_or(|height| lines(text) + LINES_BELOW <= height)
        };
        let mut forms = extents.into_iter().map(|extent| self.form(extent));
        forms
            .find(fits)
            .unwrap_or_else(|| self.form(extent(3, false, false)))
    }

    fn form(&self, extent: Extent) -> String {
        let (mut blocks, mut panels) = (vec![self.heading()], self.outputs(extent));
        let has_outputs = !panels.is_empty();
        match self.pictures(extent) {
            Some(pictures) => blocks.extend(pictures),
            None => panels.insert(
                0,
                Panel::of_text(
                    "input",
                    &self.finding.trial.input,
                    extent.rows.min(2 * MOST_LINES),
                ),
            ),
        }
        blocks.extend((!panels.is_empty()).then(|| side_by_side(panels, self.width)));
        blocks.push(self.fields(extent, has_outputs).join("\n"));
        blocks.join(if extent.is_airy { "\n\n" } else { "\n" }) + "\n"
    }

    fn cause(&self) -> Option<String> {
        let explanation = &self.finding.explanation;
        let cause = paint(style::BOLD, explanation.cause?);
        Some(format!("{cause}: {}", explanation.summary))
    }

    fn heading(&self) -> String {
        let title = finding_text::fact(self.finding).or(self.cause());
        let title = title.unwrap_or(finding_text::summary(self.finding));
        let mut heading = self.wrap(
            &format!("{}  {title}", style::verdict(self.finding.trial.verdict)),
            0,
            4,
        );
        if let Some((number, line)) = finding_text::source_line(self.finding) {
            let line = format!(
                "    {} {line}",
                paint(style::DIM, format_args!("{number} │"))
            );
            heading += &format!("\n{}", console::truncate_str(&line, self.width, "…"));
        }
        heading
    }

    /// Nothing, unless the input is a few maps exactly as they would be written.
    fn pictures(&self, extent: Extent) -> Option<Vec<String>> {
        let (problem, input) = (self.maps?, &self.finding.trial.input);
        let (layout, maps) = (&problem.layout, problem.read(input).ok()?);
        let most = if extent.has_evidence {
            MOST_PICTURES
        } else {
            1
        };
        let (opening, closing) = (layout.framing.opening(maps.len()), layout.framing.closing());
        let draw = |(case, map)| {
            let before = if case == 0 { &opening[..] } else { "" };
            let after = if case + 1 == maps.len() { &closing } else { "" };
            picture::draw(problem, map, [before, after], self.width, extent.rows)
        };
        (maps.len() <= most && layout.write(&maps) == *input)
            .then(|| maps.iter().enumerate().map(draw).collect())
    }

    /// What the program printed, where the `result` line does not say it all.
    fn outputs(&self, extent: Extent) -> Vec<Panel> {
        let (trial, rows) = (&self.finding.trial, extent.rows.min(MOST_LINES));
        if let Some(dialogue) = &trial.dialogue {
            return vec![super::evidence::dialogue(dialogue)];
        }
        let expected = trial.expected.as_deref();
        let is_one_word = is_short(expected.unwrap_or_default())
            && is_short(&trial.output)
            && trial.wrong_line == Some(1);
        // Where the crash is placed, its trace would only push the finding off the screen.
        let is_placed = trial
            .crash
            .as_ref()
            .is_some_and(|crash| crash.place.is_some());
        match (trial.verdict, trial.stderr.trim_ascii()) {
            (Verdict::WrongAnswer, _) if !is_one_word => {
                let expected = expected.map(|text| Panel::of_text("expected", text, rows));
                expected
                    .into_iter()
                    .chain([Panel::of_text("got", &trial.output, rows)])
                    .collect()
            }
            (Verdict::RuntimeError, said) if !said.is_empty() && !is_placed => {
                vec![Panel::of_text("standard error", said, rows.min(8))]
            }
            _ => Vec::new(),
        }
    }

    fn fields(&self, extent: Extent, has_outputs: bool) -> Vec<String> {
        let (finding, trial) = (self.finding, &self.finding.trial);
        let mut result = trial.detail.clone();
        match (trial.verdict, trial.expected.as_deref()) {
            (Verdict::WrongAnswer, _) if !has_outputs => {
                result = result.replacen("line 1: ", "", 1)
            }
            (Verdict::WrongAnswer, _) => {}
            (_, Some(expected)) if !expected.is_empty() && is_short(expected) => {
                result += &format!("; expected {}", escape::clipped(expected.trim_ascii(), 60));
            }
            _ => {}
        }
        let promises = escape::visible(finding.assumes.join(" · ").as_bytes());
        let seed = finding
            .generator_seed
            .map(|seed| format!("The shortest that the generator made (its seed {seed}). "));
        let size = seed.unwrap_or_default() + &finding_text::smallness(finding);
        let evidence =
            Some(finding_text::evidence(finding).join(" ")).filter(|text| !text.is_empty());
        let texts = [
            ("result", Some(paint(style::BOLD, result))),
            ("cause", finding_text::fact(finding).and(self.cause())),
            ("evidence", evidence.filter(|_| extent.has_evidence)),
            (
                "assumes",
                (!promises.is_empty())
                    .then(|| format!("Wrong if this input is legal. Not checked: {promises}")),
            ),
            ("hint", finding.explanation.hint.clone()),
            ("size", Some(size).filter(|_| extent.has_evidence)),
        ];
        // These are not wrapped as text is, so that they can be copied.
        let copied = [
            ("saved", finding.saved.as_deref().map(escape::path)),
            (
                "original",
                finding.saved_original.as_deref().map(escape::path),
            ),
            (
                "replay",
                self.replay.as_deref().map(|command| self.command(command)),
            ),
        ];
        let labelled = |(label, text): (&str, Option<String>)| {
            Some(paint(style::DIM, format_args!("{label:<10}")) + &text?)
        };
        let texts = texts
            .into_iter()
            .filter_map(labelled)
            .map(|line| self.wrap(&line, 4, FIELD_INDENT));
        texts
            .chain(
                copied
                    .into_iter()
                    .filter_map(labelled)
                    .map(|line| format!("    {line}")),
            )
            .collect()
    }

    /// On a screen, a long command goes on in the next line after a backslash, as a shell takes it.
    fn command(&self, command: &str) -> String {
        let is_plain = |word: &String| !word.contains('\\');
        let words = shlex::split(command)
            .filter(|words| self.height.is_some() && words.iter().all(is_plain));
        let Some(words) = words else {
            return command.to_owned();
        };
        let (mut text, mut column) = (String::new(), FIELD_INDENT);
        for word in words.iter().map(|word| escape::shell_word(word)) {
            let width = console::measure_text_width(&word);
            if !text.is_empty() && column + 1 + width + 2 > self.width {
                // A word that begins with `::` must not begin a line.
                let indent = FIELD_INDENT.min(self.width.saturating_sub(width + 2));
                text += &format!(
                    " \\\n{:indent$}{}",
                    "",
                    if word.starts_with("::") { "''" } else { "" }
                );
                column = indent;
            } else if !text.is_empty() {
                text.push(' ');
                column += 1;
            }
            text += &word;
            column += width;
        }
        text
    }

    /// `text` with its further lines hanging, behind a mark that keeps someone else's words from
    /// starting them.
    fn wrap(&self, text: &str, indent: usize, hanging: usize) -> String {
        let (indent, hanging) = (" ".repeat(indent), " ".repeat(hanging));
        let options = textwrap::Options::new(self.width)
            .initial_indent(&indent)
            .subsequent_indent(&hanging)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(text, options).replace(&format!("\n{hanging}::"), &format!("\n{hanging}…::"))
    }
}

fn is_short(text: &[u8]) -> bool {
    !text.trim_ascii().iter().any(u8::is_ascii_whitespace)
}
