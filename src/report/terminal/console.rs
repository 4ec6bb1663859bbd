//! Standard output and standard error, with a progress line that keeps out of their way.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::style::{self, paint};

const STEPS: u64 = 1000;

/// The columns to fill: the terminal's, or `COLUMNS`, or else a common width.
pub fn width() -> usize {
    let terminal =
        terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0));
    terminal
        .or_else(|| std::env::var("COLUMNS").ok()?.parse().ok())
        .unwrap_or(100)
        .max(20)
}

/// The lines of the screen, if standard output is one.
pub fn height() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(_, height)| height.0.into())
}

pub struct Console {
    /// Standard output is kept for JSON.
    quiet: bool,
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{spinner} {bar:16} {wide_msg}")
            .expect("the template is fixed");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::stderr())
            .with_style(style);
        Self { quiet, bar }
    }

    /// Prints a result. A closed pipe is not an error here: the exit code still tells the verdict.
    pub fn print(&self, text: impl Display) {
        if !self.quiet {
            self.bar
                .suspend(|| writeln!(anstream::stdout(), "{text}").ok());
        }
    }

    /// Starts a new screen, if standard output is one.
    pub fn clear(&self) {
        if !self.quiet && height().is_some() {
            console::Term::stdout().clear_screen().ok();
        }
    }

    pub fn note(&self, text: impl Display) {
        self.bar.suspend(|| {
            writeln!(
                anstream::stderr(),
                "{} {text}",
                paint(style::WARNING, "note:")
            )
            .ok()
        });
    }

    /// Shows what is going on, until the next call or [`rest`](Self::rest).
    pub fn progress(&self, text: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            if self.bar.message().is_empty() {
                self.bar.reset();
                self.bar.enable_steady_tick(Duration::from_millis(120));
            }
            self.bar.set_message(text());
        }
    }

    /// Fills the bar to `share` of its length.
    pub fn fill(&self, share: f64) {
        self.bar
            .set_position((share.min(1.0) * STEPS as f64) as u64);
    }

    pub fn rest(&self) {
        self.bar.disable_steady_tick();
        self.bar.set_message("");
        self.bar.finish_and_clear();
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.rest();
    }
}
