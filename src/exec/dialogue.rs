//! What a solution and an interactor said to each other.

use std::collections::VecDeque;

/// So many lines are kept from the start, and as many from the end.
const KEPT_LINES: usize = 100;
const KEPT_LINE_BYTES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub from: Side,
    /// Its start, without a newline.
    pub text: Vec<u8>,
}

/// The lines in the order in which they were passed on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialogue {
    pub start: Vec<Line>,
    /// How many lines came between `start` and `end`.
    pub left_out: u64,
    pub end: VecDeque<Line>,
    /// The side whose last line has had no newline yet, if nothing was said since.
    unfinished: Option<Side>,
}

impl Dialogue {
    pub(super) fn record(&mut self, from: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.unfinished != Some(from) {
                self.begin_line(from);
            }
            let finished = piece.strip_suffix(b"\n");
            self.unfinished = finished.is_none().then_some(from);
            let text = finished.unwrap_or(piece);
            if let Some(line) = self.end.back_mut().or(self.start.last_mut()) {
                let room = KEPT_LINE_BYTES - line.text.len();
                line.text.extend(&text[..text.len().min(room)]);
            }
        }
    }

    fn begin_line(&mut self, from: Side) {
        let line = Line {
            from,
            text: Vec::new(),
        };
        if self.start.len() < KEPT_LINES {
            return self.start.push(line);
        }
        if self.end.len() == KEPT_LINES {
            self.end.pop_front();
            self.left_out += 1;
        }
        self.end.push_back(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_however_the_bytes_arrive() {
        let text: String = (0..1000).map(|number| format!("{number}\n")).collect();
        for piece in [1, 7, 10_000] {
            let mut dialogue = Dialogue::default();
            for bytes in text.as_bytes().chunks(piece) {
                dialogue.record(Side::Solution, bytes);
            }
            assert_eq!(dialogue.start[99].text, b"99");
            assert_eq!(dialogue.left_out, 800);
            assert_eq!(dialogue.end[0].text, b"900");
        }
    }

    #[test]
    fn cuts_a_long_line_and_ends_it_when_the_other_side_speaks() {
        let mut dialogue = Dialogue::default();
        dialogue.record(Side::Solution, &[b'x'; 501]);
        dialogue.record(Side::Interactor, b"no\n");
        let lines = dialogue.start.iter();
        let lines = Vec::from_iter(lines.map(|line| (line.from, line.text.len())));
        assert_eq!(lines, [(Side::Solution, 500), (Side::Interactor, 2)]);
    }
}
