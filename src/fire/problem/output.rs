//! What an answer looks like: writing the reference's, and reading a program's.

use serde::Deserialize;

use super::rules::Rules;
use super::solve;
use crate::fire::grid::{Grid, STEP_LETTERS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerKind {
    /// One number.
    #[default]
    Minutes,
    /// A length and a safe route of at most rows × columns moves.
    AnyRoute,
    /// A length and a safe route that no other beats.
    ShortestRoute,
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub kind: AnswerKind,
    /// Comes before every answer, with `{k}` for the number of the case.
    pub prefix: String,
    /// A line of its own before the answer, where there is a way out.
    pub success: String,
    pub failure: String,
}

/// What a program said about one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply<'a> {
    /// `None` stands for the failure text.
    pub minutes: Option<i64>,
    pub route: &'a [u8],
}

impl Output {
    /// Appends the right answer to `map`, which is case `number` of its file.
    pub fn write_answer(&self, number: usize, map: &Grid, rules: Rules, text: &mut Vec<u8>) {
        if !self.prefix.is_empty() {
            text.extend_from_slice(self.prefix_of(number).as_bytes());
        }
        let mut line = |line: &[u8]| {
            text.extend_from_slice(line);
            text.push(b'\n');
        };
        let (minutes, route) = if self.kind == AnswerKind::Minutes {
            (solve::minutes(map, rules), None)
        } else {
            let route = solve::route(map, rules);
            (route.as_ref().map(|route| route.len() as u32 - 1), route)
        };
        let Some(minutes) = minutes else {
            return line(self.failure.as_bytes());
        };
        if !self.success.is_empty() {
            line(self.success.as_bytes());
        }
        line(itoa::Buffer::new().format(minutes).as_bytes());
        if let Some(route) = route {
            let letter = |pair: &[usize]| {
                let way = map
                    .neighbours(pair[0])
                    .iter()
                    .position(|&next| next == pair[1]);
                STEP_LETTERS[way.expect("a route moves between neighbours")]
            };
            line(&route.windows(2).map(letter).collect::<Vec<u8>>());
        }
    }

    fn prefix_of(&self, number: usize) -> String {
        self.prefix
            .replace("{k}", itoa::Buffer::new().format(number))
    }

    /// The replies in `text`, if it is exactly `count` well-formed ones; else what is amiss.
    pub fn read<'a>(&self, text: &'a [u8], count: usize) -> Result<Vec<Reply<'a>>, String> {
        let mut rest = Words(text);
        let mut replies = Vec::with_capacity(count);
        for number in 1..=count {
            let reply = self.read_one(number, &mut rest);
            replies.push(reply.map_err(|wanted| rest.unexpected(&wanted))?);
        }
        if rest.0.trim_ascii().is_empty() {
            Ok(replies)
        } else {
            Err(rest.unexpected("the end of the output"))
        }
    }

    /// On a mismatch, the error is what should have stood there.
    fn read_one<'a>(&self, number: usize, rest: &mut Words<'a>) -> Result<Reply<'a>, String> {
        let prefix = self.prefix_of(number);
        if rest.take(&format!("{prefix}{}", self.failure)) {
            return Ok(Reply {
                minutes: None,
                route: &[],
            });
        }
        let opening = format!("{prefix}{}", self.success);
        let may_touch = self.success.is_empty() && !prefix.ends_with(char::is_whitespace);
        if !(if may_touch {
            rest.take_start(&opening)
        } else {
            rest.take(&opening)
        }) {
            return Err(format!("{} or {prefix}{}", opening.trim(), self.failure));
        }
        let minutes = rest.number().ok_or("a number")?;
        let has_route = self.kind != AnswerKind::Minutes && minutes != 0;
        Ok(Reply {
            minutes: Some(minutes),
            route: if has_route { rest.word() } else { &[] },
        })
    }
}

/// The part of an output that is still to be read.
#[derive(Clone, Copy)]
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a [u8] {
        let text = self.0.trim_ascii_start();
        let end = text
            .iter()
            .position(u8::is_ascii_whitespace)
            .unwrap_or(text.len());
        self.0 = &text[end..];
        &text[..end]
    }

    /// Passes the words of `phrase` if they come next.
    fn take(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        let found = phrase
            .split_ascii_whitespace()
            .all(|word| ahead.word() == word.as_bytes());
        *self = if found { ahead } else { *self };
        found
    }

    /// Passes `start` if it comes next, even within a word.
    fn take_start(&mut self, start: &str) -> bool {
        let rest = self.0.trim_ascii_start().strip_prefix(start.as_bytes());
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// Passes a number written the way the reference would write it.
    fn number(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let word = str::from_utf8(ahead.word()).ok()?;
        let number = word
            .parse()
            .ok()
            .filter(|&n: &i64| itoa::Buffer::new().format(n) == word)?;
        *self = ahead;
        Some(number)
    }

    fn unexpected(mut self, wanted: &str) -> String {
        match self.word() {
            [] => format!("expected {wanted}, got the end of the output"),
            word => format!(
                "expected {wanted}, got {}",
                crate::escape::clipped(word, 40)
            ),
        }
    }
}
