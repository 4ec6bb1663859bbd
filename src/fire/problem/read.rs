//! The one reader of input files: forgiving for `solve` and `shrink`, strict for `validate`.

use std::io::BufRead;

use super::layout::Layout;
use crate::escape;
use crate::fire::grid::{Cell, Grid};
use crate::input::{Frames, Framing, InputError, Position, Scanner, Strictness};
use crate::units::{Span, counted};

/// The maps of an input, one at a time. It ends after the first error.
pub struct Reader<'a, R> {
    layout: &'a Layout,
    scanner: Scanner<R>,
    frames: Frames<'a>,
    cell_of_byte: [u8; 256],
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
        // Only strict reading applies the statement's bound on cases.
        let max_cases = layout
            .max_cases
            .filter(|_| strictness == Strictness::Strict);
        Self {
            layout,
            scanner: Scanner::new(input, strictness),
            frames: Frames::new(
                &layout.framing,
                Span::new(1, max_cases.unwrap_or(usize::MAX)),
            ),
            cell_of_byte,
            done: false,
            row_starts: Vec::new(),
        }
    }

    fn next_case(&mut self) -> Result<Option<Grid>, InputError> {
        if !self.frames.has_more(&mut self.scanner)? {
            return Ok(None);
        }
        self.scanner.gap(None)?;
        let start = self.scanner.position;
        let first = self.scanner.word()?;
        if let Framing::Sentinel(words) = &self.layout.framing
            && first == words[0].as_bytes()
        {
            return self.frames.close(&mut self.scanner, start).map(|()| None);
        }
        self.frames.begin_case(start)?;
        let mut sides = [("rows", self.layout.rows), ("columns", self.layout.cols)];
        sides.rotate_left(self.layout.cols_first.into());
        let first = self.scanner.count(&first, start, sides[0])?;
        self.scanner.gap(Some(b' '))?;
        let second = self.scanner.next_count(sides[1])?;
        self.scanner.gap(Some(b'\n'))?;
        let (rows, cols) = if self.layout.cols_first {
            (second, first)
        } else {
            (first, second)
        };
        self.map(rows, cols, start).map(Some)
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
            self.scanner.gap(Some(b'\n'))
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
            self.frames.cases_begun,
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
