//! A rectangular map of cells.

use std::fmt;
use std::ops::Range;

/// What stands on one square. A problem's own extra symbols follow [`Cell::EXIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub u8);

impl Cell {
    pub const FLOOR: Self = Self(0);
    pub const WALL: Self = Self(1);
    pub const HAZARD: Self = Self(2);
    pub const WALKER: Self = Self(3);
    pub const EXIT: Self = Self(4);
    /// The ring just beyond the edge of every map.
    pub const OUTSIDE: Self = Self(255);
}

/// A place on a [`Grid`] or in the ring round it. Adding one of [`Grid::steps`] gives a neighbour.
pub type Spot = usize;

/// The letters of [`Grid::steps`], in the same order.
pub const STEP_LETTERS: [u8; 4] = *b"UDLR";

/// A map, stored row by row inside a ring of [`Cell::OUTSIDE`].
///
/// The ring spares searches their bounds tests. One column of it serves both sides, and stands
/// where the text of a map has its line ends, so that a whole map turns into text in one pass.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Vec<u8>,
}

impl Grid {
    pub fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self::painted(rows, cols, |body| body.fill(cell.0))
    }

    /// A map whose [`body`](Self::body) is written by `paint`, which need not spare the ring.
    pub fn painted(rows: usize, cols: usize, paint: impl FnOnce(&mut [u8])) -> Self {
        let cells = vec![Cell::OUTSIDE.0; (rows + 2) * (cols + 1) + 1];
        let mut grid = Self { rows, cols, cells };
        let spots = grid.spots();
        let body = &mut grid.cells[spots];
        paint(body);
        for end in body.iter_mut().skip(cols).step_by(cols + 1) {
            *end = Cell::OUTSIDE.0;
        }
        grid
    }

    pub fn from_fn(rows: usize, cols: usize, cell: impl Fn(usize, usize) -> Cell) -> Self {
        Self::painted(rows, cols, |body| {
            for (row, line) in body.chunks_mut(cols + 1).enumerate() {
                for (col, code) in line[..cols].iter_mut().enumerate() {
                    *code = cell(row, col).0;
                }
            }
        })
    }

    /// A map of rows that `fill_row` writes one by one. Memory is touched only as they arrive.
    pub fn try_from_rows<E>(
        rows: usize,
        cols: usize,
        mut fill_row: impl FnMut(usize, &mut [u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut cells = Vec::with_capacity((rows + 2) * (cols + 1) + 1);
        cells.resize(cols + 2, Cell::OUTSIDE.0);
        for row in 0..rows {
            let start = cells.len();
            cells.resize(start + cols + 1, Cell::OUTSIDE.0);
            fill_row(row, &mut cells[start..start + cols])?;
        }
        cells.resize(cells.len() + cols + 1, Cell::OUTSIDE.0);
        Ok(Self { rows, cols, cells })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn spot(&self, row: usize, col: usize) -> Spot {
        (row + 1) * (self.cols + 1) + col + 1
    }

    /// The row and column of a spot on the map.
    pub fn place(&self, spot: Spot) -> (usize, usize) {
        (
            (spot - 1) / (self.cols + 1) - 1,
            (spot - 1) % (self.cols + 1),
        )
    }

    /// Every spot of the map in reading order, with one of the ring after each row.
    pub fn spots(&self) -> Range<Spot> {
        self.spot(0, 0)..self.spot(self.rows, 0)
    }

    /// The codes of the cells at [`spots`](Self::spots).
    pub fn body(&self) -> &[u8] {
        &self.cells[self.spots()]
    }

    /// The codes of all cells, ring included, indexed by [`Spot`].
    pub fn codes(&self) -> &[u8] {
        &self.cells
    }

    pub fn get(&self, spot: Spot) -> Cell {
        Cell(self.cells[spot])
    }

    pub fn set(&mut self, spot: Spot, cell: Cell) {
        debug_assert_eq!(self.get(spot) == Cell::OUTSIDE, cell == Cell::OUTSIDE);
        self.cells[spot] = cell.0;
    }

    pub fn at(&self, row: usize, col: usize) -> Cell {
        self.get(self.spot(row, col))
    }

    pub fn put(&mut self, row: usize, col: usize, cell: Cell) {
        self.set(self.spot(row, col), cell);
    }

    /// Up, down, left and right.
    pub fn steps(&self) -> [isize; 4] {
        let down = self.cols as isize + 1;
        [-down, down, -1, 1]
    }

    pub fn diagonal_steps(&self) -> [isize; 4] {
        let [up, down, left, right] = self.steps();
        [up + left, up + right, down + left, down + right]
    }

    pub fn neighbours(&self, spot: Spot) -> [Spot; 4] {
        self.steps().map(|step| spot.wrapping_add_signed(step))
    }

    pub fn on_border(&self, spot: Spot) -> bool {
        self.neighbours(spot)
            .iter()
            .any(|&next| self.get(next) == Cell::OUTSIDE)
    }

    /// The spots that hold `cell`, in reading order.
    pub fn all(&self, cell: Cell) -> impl DoubleEndedIterator<Item = Spot> {
        memchr::memchr_iter(cell.0, &self.cells)
    }

    pub fn count(&self, cell: Cell) -> usize {
        self.all(cell).count()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.all(cell).next().is_some()
    }

    /// Where the walker starts. Every valid map of a problem with rules has one.
    pub fn walker(&self) -> Spot {
        self.all(Cell::WALKER)
            .next()
            .expect("a map with rules has a walker")
    }

    /// This map with floor at `spots`.
    pub fn cleared(&self, spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut grid = self.clone();
        for spot in spots {
            grid.set(spot, Cell::FLOOR);
        }
        grid
    }

    pub fn without(&self, cell: Cell) -> Self {
        self.cleared(self.all(cell))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self.at(col, row))
    }

    /// Turns the map by half a circle.
    pub fn turn_round(&mut self) {
        let spots = self.spots();
        self.cells[spots.start..spots.end - 1].reverse();
    }

    /// Swaps left and right.
    pub fn mirror(&mut self) {
        let (spots, cols) = (self.spots(), self.cols);
        for line in self.cells[spots].chunks_mut(cols + 1) {
            line[..cols].reverse();
        }
    }
}

/// The one order in which inputs count as smaller: cases, then cells, then cells that aren't floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub cases: usize,
    pub cells: usize,
    pub non_floor: usize,
}

impl Size {
    pub fn of(maps: &[Grid]) -> Self {
        let cells = maps.iter().map(Grid::area).sum();
        let floor: usize = maps.iter().map(|map| map.count(Cell::FLOOR)).sum();
        Self {
            cases: maps.len(),
            cells,
            non_floor: cells - floor,
        }
    }
}

const SKETCH_SYMBOLS: &[u8] = b".#FJEabcdefghijklmnopqrstuvwxyz";

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&code: &u8| *SKETCH_SYMBOLS.get(usize::from(code)).unwrap_or(&b'/') as char;
        f.write_str(
            self.body()
                .iter()
                .map(symbol)
                .collect::<String>()
                .trim_end_matches('/'),
        )
    }
}

#[cfg(test)]
impl Grid {
    /// The map that `Debug` prints as `sketch`, such as `F#./#J./...`.
    pub fn sketch(sketch: &str) -> Self {
        let lines: Vec<&[u8]> = sketch.split('/').map(str::as_bytes).collect();
        Self::from_fn(lines.len(), lines[0].len(), |row, col| {
            Cell(
                SKETCH_SYMBOLS
                    .iter()
                    .position(|&s| s == lines[row][col])
                    .unwrap() as u8,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_mirrors() {
        let mut map = Grid::sketch("JF./#.E");
        assert_eq!(map.transposed(), Grid::sketch("J#/F./.E"));
        map.turn_round();
        assert_eq!(map, Grid::sketch("E.#/.FJ"));
        map.mirror();
        assert_eq!(map, Grid::sketch("#.E/JF."));
        assert_eq!(map.place(map.walker()), (1, 0));
    }
}
