//! Every map there is, from the smallest up.

use crate::fire::grid::{Cell, Grid, Size};
use crate::fire::problem::Layout;

/// More cells than any budget reaches.
const MAX_CELLS: usize = 16;

/// All maps, numbered in the order of [`Size`].
pub struct Tiny<'a> {
    layout: &'a Layout,
    required: Vec<Cell>,
    optional: Vec<Cell>,
    layers: Vec<Layer>,
}

/// The maps of one shape that have `extras` cells beside the floor and the required ones.
struct Layer {
    rows: usize,
    cols: usize,
    extras: usize,
    start: u64,
}

const CHOOSE: [[u64; MAX_CELLS + 1]; MAX_CELLS + 1] = {
    let mut table = [[0; MAX_CELLS + 1]; MAX_CELLS + 1];
    let mut n = 0;
    while n <= MAX_CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

impl<'a> Tiny<'a> {
    /// Maps have no more exits than they must, unless `several_exits` asks for them.
    pub fn new(layout: &'a Layout, several_exits: bool) -> Self {
        let required: Vec<Cell> = layout.required().collect();
        let optional = layout.symbols().iter().filter(|symbol| {
            symbol.cell != Cell::FLOOR
                && (symbol.cell != Cell::EXIT || several_exits)
                && symbol.count.high > symbol.count.low
        });
        let optional: Vec<Cell> = optional.map(|symbol| symbol.cell).collect();
        let (mut layers, mut start) = (Vec::new(), 0u64);
        for cells in required.len().max(1)..=MAX_CELLS {
            let free = cells - required.len();
            for (extras, &subsets) in CHOOSE[free][..=free].iter().enumerate() {
                let fillings = (optional.len() as u64).saturating_pow(extras as u32);
                let placings = (free + 1..=cells).fold(subsets, |a, b| a.saturating_mul(b as u64));
                for rows in (1..=cells).filter(|rows| cells % rows == 0) {
                    let cols = cells / rows;
                    if fillings > 0 && layout.rows.contains(rows) && layout.cols.contains(cols) {
                        layers.push(Layer {
                            rows,
                            cols,
                            extras,
                            start,
                        });
                        start = start.saturating_add(placings.saturating_mul(fillings));
                    }
                }
            }
        }
        // An empty last layer marks the end.
        layers.push(Layer {
            rows: 1,
            cols: MAX_CELLS + 1,
            extras: 0,
            start,
        });
        Self {
            layout,
            required,
            optional,
            layers,
        }
    }

    fn size(&self, layer: &Layer) -> Size {
        let non_floor = self.required.len() + layer.extras;
        Size {
            cases: 1,
            cells: layer.rows * layer.cols,
            non_floor,
        }
    }

    /// How many indices come before the first map of `size`, unless they are beyond counting.
    pub fn count_below(&self, size: Size) -> Option<u64> {
        let first = self.layers.iter().find(|layer| self.size(layer) >= size);
        first
            .filter(|_| size.cells <= MAX_CELLS)
            .map(|layer| layer.start)
    }

    /// How many indices cover all maps of up to `cells` cells.
    pub fn count_up_to(&self, cells: usize) -> u64 {
        let first = self
            .layers
            .iter()
            .find(|layer| self.size(layer).cells > cells);
        first.map_or(u64::MAX, |layer| layer.start)
    }

    /// The most cells up to which the first `count` indices cover every map.
    pub fn cells_covered_by(&self, count: u64) -> usize {
        self.size(self.layer(count)).cells - 1
    }

    fn layer(&self, index: u64) -> &Layer {
        &self.layers[self.layers.partition_point(|layer| layer.start <= index) - 1]
    }

    /// Map `index`, unless it has more of a symbol than the problem allows.
    pub fn map(&self, index: u64) -> Option<Grid> {
        let layer = self.layer(index);
        let area = layer.rows * layer.cols;
        if area > MAX_CELLS {
            return None;
        }
        let mut rest = index - layer.start;
        let mut digit = |base: usize| {
            let digit = rest % base as u64;
            rest /= base as u64;
            digit as usize
        };
        let mut cells = [Cell::FLOOR; MAX_CELLS];
        for (placed, &piece) in self.required.iter().enumerate() {
            let mut free = cells.iter_mut().filter(|cell| **cell == Cell::FLOOR);
            *free.nth(digit(area - placed))? = piece;
        }
        let (mut free, mut extras) = (area - self.required.len(), layer.extras);
        let mut subset = digit(CHOOSE[free][extras] as usize) as u64;
        for cell in cells[..area]
            .iter_mut()
            .filter(|cell| **cell == Cell::FLOOR)
        {
            if extras == 0 {
                break;
            }
            free -= 1;
            let with_this_cell = CHOOSE[free][extras - 1];
            if subset < with_this_cell {
                *cell = self.optional[digit(self.optional.len())];
                extras -= 1;
            } else {
                subset -= with_this_cell;
            }
        }
        let map = Grid::from_fn(layer.rows, layer.cols, |row, col| {
            cells[row * layer.cols + col]
        });
        self.layout.allows(&map).then_some(map)
    }
}
