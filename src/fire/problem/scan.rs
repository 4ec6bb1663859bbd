//! Words and the gaps between them, read from a stream with their line and column.

use std::io::BufRead;

/// The longest word that is read in search of a number.
const MAX_WORD: usize = 32;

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

pub struct Scanner<R> {
    input: R,
    pub position: Position,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            position: Position { line: 1, column: 1 },
        }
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
    pub fn pass(&mut self, byte: u8) {
        self.skip(1);
        if byte == b'\n' {
            self.position = Position {
                line: self.position.line + 1,
                column: 1,
            };
        }
    }

    pub fn skip_blanks(&mut self) -> Result<(), InputError> {
        while let Some(blank) = self.peek()?.filter(u8::is_ascii_whitespace) {
            self.pass(blank);
        }
        Ok(())
    }

    /// Passes exactly one `gap`, a space or a line end, and refuses any other white space.
    pub fn exact_gap(&mut self, gap: Option<u8>) -> Result<(), InputError> {
        if let Some(gap) = gap {
            match self.peek()? {
                Some(byte) if byte == gap => self.pass(gap),
                None if gap == b'\n' => return Err(self.position.error("no final newline")),
                Some(b' ') => return Err(self.position.error("a space where the line should end")),
                Some(b'\n') => return Err(self.position.error("the line ends too soon")),
                _ => {}
            }
        }
        let rule = match self.peek()? {
            Some(b'\r') => "a carriage return; lines must end in LF, not CRLF",
            Some(b'\n') if self.position.column == 1 => "a blank line",
            Some(b'\n') => "the line ends too soon",
            Some(b' ') => "an extra space",
            Some(byte) if byte.is_ascii_whitespace() => "a tab or form feed",
            _ => return Ok(()),
        };
        Err(self.position.error(rule))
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
}
