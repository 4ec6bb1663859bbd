//! Words and the gaps between them, read from a stream with their line and column.

use std::io::BufRead;

use crate::escape;
use crate::units::Span;

/// The longest word that is read in search of a number.
const MAX_WORD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Any white space separates words.
    Lenient,
    /// Single spaces, LF, a final newline and nothing else.
    Strict,
}

/// Why an input file is not one of the problem's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct InputError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn error(self, message: impl Into<String>) -> InputError {
        InputError {
            line: self.line,
            column: self.column,
            message: message.into(),
        }
    }

    pub fn right(self, columns: usize) -> Self {
        Self {
            column: self.column + columns,
            ..self
        }
    }
}

#[derive(Clone)]
pub struct Scanner<R> {
    input: R,
    strict: bool,
    pub position: Position,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R, strictness: Strictness) -> Self {
        Self {
            input,
            strict: strictness == Strictness::Strict,
            position: Position { line: 1, column: 1 },
        }
    }

    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// The bytes that are at hand; none only at the end.
    pub fn ahead(&mut self) -> Result<&[u8], InputError> {
        let position = self.position;
        self.input
            .fill_buf()
            .map_err(|error| position.error(format!("cannot read: {error}")))
    }

    pub fn peek(&mut self) -> Result<Option<u8>, InputError> {
        Ok(self.ahead()?.first().copied())
    }

    /// Passes `count` bytes of [`ahead`](Self::ahead) that hold no line end.
    pub fn skip(&mut self, count: usize) {
        self.input.consume(count);
        self.position.column += count;
    }

    /// Passes `byte`, which [`peek`](Self::peek) has just given.
    fn pass(&mut self, byte: u8) {
        self.skip(1);
        if byte == b'\n' {
            self.position = Position {
                line: self.position.line + 1,
                column: 1,
            };
        }
    }

    /// Passes the white space before a word. When strict, that is exactly `gap`: a space or a line end.
    #[inline]
    pub fn gap(&mut self, gap: Option<u8>) -> Result<(), InputError> {
        if !self.strict {
            return self.skip_while(u8::is_ascii_whitespace);
        }
        if let Some(gap) = gap {
            self.pass_exactly(gap)?;
        }
        match self.peek()? {
            Some(byte) if byte.is_ascii_whitespace() => Err(self.stray_blank(byte)),
            _ => Ok(()),
        }
    }

    /// Like [`gap`](Self::gap), before a string that may be empty, or with `has_spaces` may begin with one.
    pub fn gap_within_line(
        &mut self,
        follows_word: bool,
        has_spaces: bool,
    ) -> Result<(), InputError> {
        match self.peek()? {
            _ if !self.strict && !has_spaces => {
                self.skip_while(|&byte| byte == b' ' || byte == b'\t')
            }
            Some(b' ') if follows_word => self.pass_exactly(b' '),
            _ if follows_word && self.strict => self.pass_exactly(b' '),
            _ => Ok(()),
        }
    }

    /// Passes the end of a line, and no blank line after it.
    #[inline]
    pub fn end_line(&mut self) -> Result<(), InputError> {
        if !self.strict {
            self.skip_while(|byte| b" \t\x0c".contains(byte))?;
            if self.peek()? == Some(b'\r') {
                self.skip(1);
            }
            if self.peek()? != Some(b'\n') {
                return Ok(());
            }
        }
        self.pass_exactly(b'\n')
    }

    pub fn end(&mut self, complaint: &str) -> Result<(), InputError> {
        match self.peek()? {
            None => Ok(()),
            Some(_) => Err(self.position.error(complaint)),
        }
    }

    fn skip_while(&mut self, is_blank: impl Fn(&u8) -> bool) -> Result<(), InputError> {
        while let Some(blank) = self.peek()?.filter(&is_blank) {
            self.pass(blank);
        }
        Ok(())
    }

    #[inline]
    fn pass_exactly(&mut self, gap: u8) -> Result<(), InputError> {
        let rule = match self.peek()? {
            Some(byte) if byte == gap => {
                self.pass(gap);
                return Ok(());
            }
            None if gap == b' ' => return Ok(()),
            None => "no final newline",
            Some(b' ') => "a space where the line should end",
            Some(byte) if byte.is_ascii_whitespace() => return Err(self.stray_blank(byte)),
            Some(_) => "this line should be empty",
        };
        Err(self.position.error(rule))
    }

    #[cold]
    fn stray_blank(&self, byte: u8) -> InputError {
        self.position.error(match byte {
            b'\r' => "a carriage return; lines must end in LF, not CRLF",
            b'\n' if self.position.column == 1 => "a blank line",
            b'\n' => "the line ends too soon",
            b' ' => "an extra space",
            _ => "a tab or form feed",
        })
    }

    /// The next word, cut at [`MAX_WORD`] bytes. It is empty at the end of the file.
    pub fn word(&mut self) -> Result<Vec<u8>, InputError> {
        let mut word = Vec::with_capacity(8);
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if word.len() == MAX_WORD {
                break;
            }
            word.push(byte);
            self.skip(1);
        }
        Ok(word)
    }

    pub fn next_count(&mut self, of: (&str, Span<usize>)) -> Result<usize, InputError> {
        let start = self.position;
        let word = self.word()?;
        self.count(&word, start, of)
    }

    /// `word`, which began at `start`, as the number of `what`.
    pub fn count(
        &self,
        word: &[u8],
        start: Position,
        (what, bounds): (&str, Span<usize>),
    ) -> Result<usize, InputError> {
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        let found = || escape::visible(word);
        let complaint = match number {
            _ if word.is_empty() => format!("the file ends where the number of {what} should be"),
            _ if !word.iter().all(u8::is_ascii_digit) => {
                format!("expected the number of {what}, found `{}`", found())
            }
            _ if self.strict && word.len() > 1 && word[0] == b'0' => "a leading zero".to_owned(),
            Some(number) if bounds.contains(number) => return Ok(number),
            _ => format!(
                "the number of {what} is {}, outside the bounds {bounds}",
                found()
            ),
        };
        Err(start.error(complaint))
    }
}

/// An input that is all in memory lends its words, however long.
impl<'a> Scanner<&'a [u8]> {
    pub fn rest(&self) -> &'a [u8] {
        self.input
    }

    /// The next word. It is empty at white space, and at the end of the file.
    #[inline]
    pub fn token(&mut self) -> &'a [u8] {
        let length = self.input.iter().position(u8::is_ascii_whitespace);
        self.take(length)
    }

    pub fn rest_of_line(&mut self) -> &'a [u8] {
        self.take(memchr::memchr2(b'\n', b'\r', self.input))
    }

    #[inline]
    fn take(&mut self, length: Option<usize>) -> &'a [u8] {
        let taken = &self.input[..length.unwrap_or(self.input.len())];
        self.skip(taken.len());
        taken
    }
}
