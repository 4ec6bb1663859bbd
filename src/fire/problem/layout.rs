//! What an input file looks like, and how to write one.

use crate::fire::grid::{Cell, Grid};
use crate::input::{Framing, USUAL_MAX_CASES};
use crate::units::{Share, Span};

/// One kind of cell.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub cell: Cell,
    pub byte: u8,
    /// How many a map may have.
    pub count: Span<usize>,
    /// How much of a random map it takes up, if the description says.
    pub share: Option<Span<Share>>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub framing: Framing,
    /// The statement's bound on cases in a file, if it has one.
    pub max_cases: Option<usize>,
    /// The header gives columns and then rows.
    pub cols_first: bool,
    pub rows: Span<usize>,
    pub cols: Span<usize>,
    symbols: Vec<Symbol>,
    byte_of_cell: [u8; 256],
}

impl Layout {
    pub(super) fn new(
        framing: Framing,
        max_cases: Option<usize>,
        cols_first: bool,
        [rows, cols]: [Span<usize>; 2],
        symbols: Vec<Symbol>,
    ) -> Self {
        let mut byte_of_cell = [b'\n'; 256];
        for symbol in &symbols {
            byte_of_cell[usize::from(symbol.cell.0)] = symbol.byte;
        }
        let max_cases = if framing == Framing::One {
            Some(1)
        } else {
            max_cases
        };
        Self {
            framing,
            max_cases,
            cols_first,
            rows,
            cols,
            symbols,
            byte_of_cell,
        }
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn symbol(&self, cell: Cell) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.cell == cell)
    }

    /// The character that stands for `cell`.
    pub fn byte(&self, cell: Cell) -> u8 {
        self.byte_of_cell[usize::from(cell.0)]
    }

    /// The cells that every map must have, such as the walker, once for each.
    pub fn required(&self) -> impl Iterator<Item = Cell> {
        let pieces = self
            .symbols
            .iter()
            .filter(|symbol| symbol.cell != Cell::FLOOR);
        pieces.flat_map(|symbol| std::iter::repeat_n(symbol.cell, symbol.count.low))
    }

    /// The most cases that a reported input may hold.
    pub fn legal_cases(&self) -> usize {
        self.max_cases.unwrap_or(USUAL_MAX_CASES)
    }

    /// Sides of 1 up to about `longest`, within `bounds`, and longer if the required cells need it.
    pub fn sides_up_to(&self, longest: usize, bounds: Span<usize>) -> Span<usize> {
        let roomy = (3 * self.required().count()).isqrt() + 1;
        Span::new(1, bounds.low - 1 + longest.max(roomy)).clamped(bounds)
    }

    pub fn max_area(&self) -> usize {
        self.rows.high * self.cols.high
    }

    /// A symbol of which `map` has too few or too many.
    pub fn miscounted(&self, map: &Grid) -> Option<&Symbol> {
        let mut bounded = self
            .symbols
            .iter()
            .filter(|s| s.count != Span::new(0, usize::MAX));
        bounded.find(|symbol| !symbol.count.contains(map.count(symbol.cell)))
    }

    /// Whether `map` is a valid case.
    pub fn allows(&self, map: &Grid) -> bool {
        self.rows.contains(map.rows())
            && self.cols.contains(map.cols())
            && self.miscounted(map).is_none()
    }

    /// A whole input file.
    pub fn write<'a>(&self, maps: impl IntoIterator<Item = &'a Grid>) -> Vec<u8> {
        let mut text = Vec::new();
        let count = maps
            .into_iter()
            .map(|map| self.write_case(map, &mut text))
            .count();
        self.framing.frame(count, &mut text);
        text
    }

    pub fn write_case(&self, map: &Grid, text: &mut Vec<u8>) {
        let (rows, cols) = (map.rows(), map.cols());
        let (first, second) = if self.cols_first {
            (cols, rows)
        } else {
            (rows, cols)
        };
        for (side, end) in [(first, b' '), (second, b'\n')] {
            text.extend_from_slice(itoa::Buffer::new().format(side).as_bytes());
            text.push(end);
        }
        text.extend(map.body().iter().map(|&code| self.byte(Cell(code))));
    }
}
