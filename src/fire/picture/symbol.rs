//! How one cell is drawn.

use anstyle::Style;

use crate::fire::grid::Cell;
use crate::fire::problem::MapProblem;
use crate::style;

pub fn symbol(problem: &MapProblem, cell: Cell) -> (Style, String) {
    let style = match cell {
        Cell::FLOOR => style::PLAIN,
        Cell::WALL => style::DIM,
        Cell::HAZARD => style::BAD,
        Cell::WALKER => style::WALKER,
        _ => style::GOOD,
    };
    (style, (problem.layout.byte(cell) as char).to_string())
}
