//! The one reader of input files: forgiving for `solve` and `shrink`, strict for `validate`.

use std::io::BufRead;

use super::layout::{Framing, Layout};
use super::scan::{InputError, Position, Scanner};
use crate::escape;
use crate::files::BOM;
use crate::fire::grid::{Cell, Grid};
use crate::units::{Span, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Any white space separates words, and the statement's bound on cases is not applied.
    Lenient,
    /// Single spaces, LF, a final newline and nothing else.
    Strict,
}

/// The maps of an input, one at a time. It ends after the first error.
pub struct Reader<'a, R> {
    layout: &'a Layout,
    scanner: Scanner<R>,
    strict: bool,
    cell_of_byte: [u8; 256],
    /// How many cases the file has promised, where its framing promises any.
    promised: Option<usize>,
    cases_read: usize,
    done: bool,
    row_starts: Vec<Position>,
}

impl<R: BufRead> Iterator for Reader<'_, R> {
    type Item = Result<Grid, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let next = self.next_case().transpose();
        self.done = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<'a, R: BufRead> Reader<'a, R> {
    pub fn new(layout: &'a Layout, input: R, strictness: Strictness) -> Self {
        let mut cell_of_byte = [Cell::OUTSIDE.0; 256];
        for symbol in layout.symbols() {
            cell_of_byte[usize::from(symbol.byte)] = symbol.cell.0;
        }
        Self {
            layout,
            scanner: Scanner::new(input),
            strict: strictness == Strictness::Strict,
            cell_of_byte,
            promised: (layout.framing == Framing::One).then_some(1),
            cases_read: 0,
            done: false,
            row_starts: Vec::new(),
        }
    }

    fn next_case(&mut self) -> Result<Option<Grid>, InputError> {
        if self.cases_read == 0 {
            self.opening()?;
        }
        if self.promised == Some(self.cases_read) {
            let cases = counted(self.cases_read, "case");
            return self.end(&format!(
                "more follows the {cases} that the file should hold"
            ));
        }
        let start = self.scanner.position;
        let first = self.scanner.word()?;
        if first.is_empty() {
            return self.early_end();
        }
        if let Framing::Sentinel(words) = &self.layout.framing
            && first == words[0].as_bytes()
        {
            return self.sentinel(words, start);
        }
        self.cases_read += 1;
        if let Some(max) = self
            .layout
            .max_cases
            .filter(|&max| self.strict && self.cases_read > max)
        {
            return Err(start.error(format!("more than {}", counted(max, "case"))));
        }
        let mut sides = [("rows", self.layout.rows), ("columns", self.layout.cols)];
        sides.rotate_left(self.layout.cols_first.into());
        let first = self.number(&first, start, sides[0])?;
        self.gap(Some(b' '))?;
        let second = self.next_number(sides[1])?;
        self.gap(Some(b'\n'))?;
        let (rows, cols) = if self.layout.cols_first {
            (second, first)
        } else {
            (first, second)
        };
        self.map(rows, cols, start).map(Some)
    }

    fn opening(&mut self) -> Result<(), InputError> {
        let start = self.scanner.position;
        match self.scanner.ahead()? {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, b'0'..=b'9', ..] | [b'0'..=b'9', 0, ..] => {
                return Err(start.error("the file is UTF-16; save it as UTF-8 or ASCII"));
            }
            ahead if ahead.starts_with(BOM) && self.strict => {
                return Err(start.error("a byte order mark (BOM)"));
            }
            ahead if ahead.starts_with(BOM) => self.scanner.skip(BOM.len()),
            _ => {}
        }
        self.gap(None)?;
        if self.scanner.peek()?.is_none() {
            return Err(start.error("the input is empty"));
        }
        if self.layout.framing == Framing::Count {
            let max = self
                .layout
                .max_cases
                .filter(|_| self.strict)
                .unwrap_or(usize::MAX);
            self.promised = Some(self.next_number(("cases", Span::new(1, max)))?);
            self.gap(Some(b'\n'))?;
        }
        Ok(())
    }

    fn gap(&mut self, gap: Option<u8>) -> Result<(), InputError> {
        if self.strict {
            self.scanner.exact_gap(gap)
        } else {
            self.scanner.skip_blanks()
        }
    }

    fn end(&mut self, complaint: &str) -> Result<Option<Grid>, InputError> {
        match self.scanner.peek()? {
            None => Ok(None),
            Some(_) => Err(self.scanner.position.error(complaint)),
        }
    }

    fn early_end(&self) -> Result<Option<Grid>, InputError> {
        let complaint = match (self.promised, &self.layout.framing) {
            (Some(promised), _) => format!(
                "too few cases: the first line says {promised}, and the file ends after {}",
                self.cases_read
            ),
            (_, Framing::Sentinel(words)) if self.strict => {
                format!("the closing line `{}` is missing", words.join(" "))
            }
            _ => return Ok(None),
        };
        Err(self.scanner.position.error(complaint))
    }

    fn sentinel(&mut self, words: &[String], start: Position) -> Result<Option<Grid>, InputError> {
        let line = words.join(" ");
        for word in &words[1..] {
            self.gap(Some(b' '))?;
            if self.scanner.word()? != word.as_bytes() {
                return Err(start.error(format!("neither a map's size nor the closing `{line}`")));
            }
        }
        if self.cases_read == 0 {
            return Err(start.error(format!("no case comes before the closing `{line}`")));
        }
        self.gap(Some(b'\n'))?;
        self.end(&format!("more follows the closing `{line}`"))
    }

    fn next_number(&mut self, of: (&str, Span<usize>)) -> Result<usize, InputError> {
        let start = self.scanner.position;
        let word = self.scanner.word()?;
        self.number(&word, start, of)
    }

    fn number(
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

    fn map(&mut self, rows: usize, cols: usize, header: Position) -> Result<Grid, InputError> {
        self.row_starts.clear();
        let map = Grid::try_from_rows(rows, cols, |row, cells| {
            if self.scanner.peek()?.is_none() {
                let complaint = format!("the file ends after {row} of the map's {rows} rows");
                return Err(self.scanner.position.error(complaint));
            }
            self.row_starts.push(self.scanner.position);
            self.row(cells)?;
            self.gap(Some(b'\n'))
        })?;
        let Some(symbol) = self.layout.miscounted(&map) else {
            return Ok(map);
        };
        let surplus = map
            .all(symbol.cell)
            .nth(symbol.count.high)
            .map(|spot| map.place(spot));
        let position = surplus.map_or(header, |(row, col)| self.row_starts[row].right(col));
        let found = map.count(symbol.cell);
        Err(position.error(format!(
            "case {} has {} {} `{}`, and must have {}",
            self.cases_read,
            if found == 0 {
                "no".to_owned()
            } else {
                format!("{found} of the")
            },
            symbol.name,
            symbol.byte as char,
            symbol.count,
        )))
    }

    fn row(&mut self, cells: &mut [u8]) -> Result<(), InputError> {
        let (cols, mut filled) = (cells.len(), 0);
        while filled < cols {
            let ahead = self.scanner.ahead()?;
            let wanted = ahead.len().min(cols - filled);
            let part = &mut cells[filled..filled + wanted];
            for (cell, &byte) in part.iter_mut().zip(ahead) {
                *cell = self.cell_of_byte[usize::from(byte)];
            }
            let good = memchr::memchr(Cell::OUTSIDE.0, part).unwrap_or(wanted);
            self.scanner.skip(good);
            filled += good;
            if good == 0 {
                break;
            }
        }
        let position = self.scanner.position;
        let complaint = match self
            .scanner
            .peek()?
            .filter(|byte| !byte.is_ascii_whitespace())
        {
            None if filled == cols => return Ok(()),
            None => format!(
                "a short row: {}, and the header says {cols}",
                counted(filled, "cell")
            ),
            Some(byte) if self.cell_of_byte[usize::from(byte)] != Cell::OUTSIDE.0 => {
                format!("a long row: the header says {}", counted(cols, "cell"))
            }
            Some(_) => {
                let word = self.scanner.word()?;
                let found: String = String::from_utf8_lossy(&word).chars().take(1).collect();
                let known = self
                    .layout
                    .symbols()
                    .iter()
                    .map(|s| format!(" {}", s.byte as char));
                let (found, known) = (escape::visible(found.as_bytes()), String::from_iter(known));
                format!("`{found}` is none of this problem's symbols, which are{known}")
            }
        };
        Err(position.error(complaint))
    }
}
