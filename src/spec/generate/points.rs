//! Points that make a figure.

use foldhash::HashSet;

use super::draw::{Draw, around, shuffle, uniform};
use crate::rng::Rng;
use crate::spec::build::Brief;
use crate::spec::case::Place;
use crate::spec::column::Column;
use crate::spec::expr::{Int, Op, is_prime};
use crate::spec::interval::Interval;
use crate::spec::model::{Property, VarId};
use crate::spec::points::{Figure, Point, by_angle, is_in_line, points_up};

/// Up to this many points are drawn one by one, each until it is on no line through two others.
const MOST_DRAWN: usize = 60;
const TRIES: usize = 100;

/// The values of both coordinates. They keep within `magnitude` of zero, if that leaves room.
pub fn columns(
    rng: &mut Rng,
    brief: &Brief,
    property: &Property,
    (vars, figure): ([VarId; 2], Figure),
    magnitude: Int,
) -> Option<[(VarId, Column); 2]> {
    let (model, case) = (brief.model, brief.case);
    let ranges = vars.map(|var| brief.ranges[var]);
    let mut all = Vec::new();
    for owner in 0..case.row_count(property.within) {
        let count = case
            .below(model, Place::new(property.within, owner), property.table)
            .len();
        let reach = magnitude.max(count as Int * (count.isqrt() as Int + 1));
        let windows = ranges.map(|range| around(range, 0, reach));
        all.extend(match figure {
            Figure::NoThreeOnALine if count <= MOST_DRAWN => drawn(rng, count, windows)?,
            Figure::NoThreeOnALine => on_a_parabola(rng, count, windows)?,
            Figure::Convex { clockwise } => {
                let mut corners = convex(rng, count, windows)?;
                corners.rotate_left(rng.below(count));
                if clockwise {
                    corners.reverse();
                }
                corners
            }
        });
    }
    Some([0, 1].map(|side| (vars[side], all.iter().map(|point| point[side]).collect())))
}

fn drawn(rng: &mut Rng, count: usize, windows: [Interval; 2]) -> Option<Vec<Point>> {
    let (styled, mut points) = (Draw::any(rng, windows[0]), Vec::new());
    for _ in 0..count {
        let ways = (0..TRIES).map(|tries| if tries < 3 { &styled } else { &Draw::Uniform });
        let mut drawn = ways.map(|way| windows.map(|window| way.draw(rng, window)));
        points.push(drawn.find(|&point| !is_in_line(&points, point))?);
    }
    Some(points)
}

/// A line meets a parabola twice at most, and so it does modulo a prime.
fn on_a_parabola(rng: &mut Rng, count: usize, [xs, ys]: [Interval; 2]) -> Option<Vec<Point>> {
    let prime = (count as Int..=xs.size().min(ys.size())).rfind(|&size| is_prime(size))?;
    let (factor, stride) = (
        uniform(rng, Interval::new(1, prime - 1)),
        prime / count as Int,
    );
    let point = |nth: usize| {
        let x = nth as Int * stride + uniform(rng, Interval::new(0, stride - 1));
        [xs.low + x, ys.low + x * x % prime * factor % prime]
    };
    let mut points: Vec<Point> = (0..count).map(point).collect();
    shuffle(rng, &mut points);
    Some(points)
}

/// Some corners, counterclockwise, of a polygon whose sides come in opposite pairs.
fn convex(rng: &mut Rng, count: usize, windows: [Interval; 2]) -> Option<Vec<Point>> {
    let pairs = count.div_ceil(2) + if rng.one_in(2) { 0 } else { rng.below(count) };
    // Steps that are this long point in enough directions.
    let least = (pairs - 1).isqrt() as Int + 1;
    let most = least.max(windows[0].size().min(windows[1].size()) / pairs as Int);
    let parts = around(Interval::ALL, 0, rng.choose([least, most, most]));
    let (mut sides, mut directions) = (Vec::new(), HashSet::default());
    while sides.len() < pairs {
        let side = [uniform(rng, parts), uniform(rng, parts)];
        let divisor = Op::Gcd.apply(side[0], side[1])?;
        if points_up(side) && directions.insert(side.map(|part| part / divisor)) {
            sides.push(side);
        }
    }
    sides.sort_unstable_by(by_angle);
    let back = sides.iter().map(|side| side.map(|part| -part));
    let (mut corner, mut corners) = ([0, 0], Vec::new());
    for (nth, side) in sides.iter().copied().chain(back).enumerate() {
        corner = [corner[0] + side[0], corner[1] + side[1]];
        if rng.below(2 * pairs - nth) < count - corners.len() {
            corners.push(corner);
        }
    }
    for (side, window) in windows.into_iter().enumerate() {
        let extent = Interval::around(corners.iter().map(|corner| corner[side]));
        let shifts = Interval::new(window.low - extent.low, window.high - extent.high);
        let shift = (!shifts.is_empty()).then(|| Draw::any(rng, shifts).draw(rng, shifts))?;
        corners.iter_mut().for_each(|corner| corner[side] += shift);
    }
    Some(corners)
}
