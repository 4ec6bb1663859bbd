//! Points in the plane, and whether they make a figure.

use std::cmp::Ordering;

use super::expr::Int;

pub type Point = [Int; 2];

/// The farthest that a coordinate may be from zero, so that no product overflows.
pub const MAX_COORDINATE: Int = 10_i128.pow(18);
/// Finding three on a line takes time that grows with the square of their number.
pub const MAX_SCATTERED: Int = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    NoThreeOnALine,
    /// The corners in turn, with no three on a line.
    Convex {
        clockwise: bool,
    },
}

impl Figure {
    /// The first point at which `points` fail to make this figure.
    pub fn flaw(self, points: &[Point]) -> Option<usize> {
        match self {
            Self::NoThreeOnALine => {
                (0..points.len()).find(|&at| is_in_line(&points[..at], points[at]))
            }
            Self::Convex { clockwise } => {
                let count = points.len();
                let side = |at: usize| step(points[at % count], points[(at + 1) % count]);
                let wanted = if clockwise {
                    Ordering::Greater
                } else {
                    Ordering::Less
                };
                // A star turns the same way at each corner too, but goes round more than once.
                let mut rounds = 0;
                let is_bad = |&at: &usize| {
                    let (before, after) = (side(at + count - 1), side(at));
                    rounds += usize::from(!points_up(before) && points_up(after));
                    by_angle(&before, &after) != wanted || rounds > 1
                };
                (0..count).find(is_bad)
            }
        }
    }
}

/// Whether `point` is one of `others`, or on a line through two of them.
pub fn is_in_line(others: &[Point], point: Point) -> bool {
    if others.contains(&point) {
        return true;
    }
    let upwards = |step: Point| {
        if points_up(step) {
            step
        } else {
            step.map(|part| -part)
        }
    };
    let mut steps: Vec<Point> = others
        .iter()
        .map(|&other| upwards(step(point, other)))
        .collect();
    steps.sort_unstable_by(by_angle);
    steps
        .windows(2)
        .any(|pair| by_angle(&pair[0], &pair[1]).is_eq())
}

/// `Less` if `b` turns left from `a`. It orders steps that all point up.
pub fn by_angle(a: &Point, b: &Point) -> Ordering {
    a[1].saturating_mul(b[0]).cmp(&a[0].saturating_mul(b[1]))
}

/// Of a step and its opposite, just one does.
pub fn points_up([x, y]: Point) -> bool {
    (y, x) > (0, 0)
}

fn step(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}
