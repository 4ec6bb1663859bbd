//! How a file holds its cases.

use std::io::BufRead;

use super::scan::{InputError, Position, Scanner};
use crate::files::BOM;
use crate::units::{Span, counted};

/// Cases in one reported input, where the statement gives no bound.
pub const USUAL_MAX_CASES: usize = 100;

/// How a file says where its cases end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Framing {
    One,
    /// A first line gives their number.
    Count,
    /// A last line of these words follows them.
    Sentinel(Vec<String>),
    EndOfFile,
}

impl Framing {
    /// Turns the text of `count` cases into a whole input file.
    pub fn frame(&self, count: usize, text: &mut Vec<u8>) {
        text.splice(0..0, self.opening(count).into_bytes());
        text.extend_from_slice(self.closing().as_bytes());
    }

    /// What comes before the first of `count` cases.
    pub fn opening(&self, count: usize) -> String {
        match self {
            Self::Count => format!("{count}\n"),
            _ => String::new(),
        }
    }

    /// What comes after the last case.
    pub fn closing(&self) -> String {
        match self {
            Self::Sentinel(words) => words.join(" ") + "\n",
            _ => String::new(),
        }
    }
}

/// Reads what lies around the cases of one file, while the caller reads the cases.
pub struct Frames<'a> {
    framing: &'a Framing,
    /// How many cases the file may hold.
    bounds: Span<usize>,
    /// How many it has promised, where its framing promises any.
    promised: Option<usize>,
    pub cases_begun: usize,
}

impl<'a> Frames<'a> {
    pub fn new(framing: &'a Framing, bounds: Span<usize>) -> Self {
        Self {
            framing,
            bounds,
            promised: (*framing == Framing::One).then_some(1),
            cases_begun: 0,
        }
    }

    /// Whether a case or the closing line comes next. If not, the file has ended as it should.
    pub fn has_more(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<bool, InputError> {
        if self.cases_begun == 0 {
            self.open(scanner)?;
        }
        let is_complete = self.promised == Some(self.cases_begun);
        // A case may open with a blank line, so strict reading leaves that to the reader of the case.
        if is_complete || !scanner.is_strict() {
            scanner.gap(None)?;
        }
        if is_complete {
            let cases = counted(self.cases_begun, "case");
            let complaint = format!("more follows the {cases} that the file should hold");
            return scanner.end(&complaint).map(|()| false);
        }
        if scanner.peek()?.is_some() {
            return Ok(true);
        }
        let complaint = match (self.promised, self.framing) {
            (Some(promised), _) => format!(
                "too few cases: the first line says {promised}, and the file ends after {}",
                self.cases_begun
            ),
            (_, Framing::Sentinel(words)) if scanner.is_strict() => {
                format!("the closing line `{}` is missing", words.join(" "))
            }
            _ => return self.has_enough(scanner.position).map(|()| false),
        };
        Err(scanner.position.error(complaint))
    }

    pub fn begin_case(&mut self, start: Position) -> Result<(), InputError> {
        self.cases_begun += 1;
        match self.cases_begun > self.bounds.high {
            true => Err(start.error(format!("more than {}", counted(self.bounds.high, "case")))),
            false => Ok(()),
        }
    }

    /// Reads the rest of the closing line, whose first word began at `start`.
    pub fn close(
        &self,
        scanner: &mut Scanner<impl BufRead>,
        start: Position,
    ) -> Result<(), InputError> {
        let closing = self.framing.closing();
        let line = closing.trim_end();
        for word in line.split(' ').skip(1) {
            scanner.gap(Some(b' '))?;
            if scanner.word()? != word.as_bytes() {
                return Err(start.error(format!("neither a map's size nor the closing `{line}`")));
            }
        }
        if self.cases_begun == 0 {
            return Err(start.error(format!("no case comes before the closing `{line}`")));
        }
        self.has_enough(start)?;
        scanner.gap(Some(b'\n'))?;
        scanner.end(&format!("more follows the closing `{line}`"))
    }

    fn has_enough(&self, end: Position) -> Result<(), InputError> {
        match self.cases_begun < self.bounds.low {
            true => Err(end.error(format!("fewer than {}", counted(self.bounds.low, "case")))),
            false => Ok(()),
        }
    }

    fn open(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<(), InputError> {
        let (start, strict) = (scanner.position, scanner.is_strict());
        match scanner.ahead()? {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, b'0'..=b'9', ..] | [b'0'..=b'9', 0, ..] => {
                return Err(start.error("the file is UTF-16; save it as UTF-8 or ASCII"));
            }
            ahead if ahead.starts_with(BOM) && strict => {
                return Err(start.error("a byte order mark (BOM)"));
            }
            ahead if ahead.starts_with(BOM) => scanner.skip(BOM.len()),
            _ => {}
        }
        if !strict || *self.framing == Framing::Count {
            scanner.gap(None)?;
        }
        if scanner.peek()?.is_none() {
            return Err(start.error("the input is empty"));
        }
        if *self.framing == Framing::Count {
            self.promised = Some(scanner.next_count(("cases", self.bounds))?);
            scanner.end_line()?;
        }
        Ok(())
    }
}
