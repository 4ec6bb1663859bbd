//! A tree or a graph as the shapes of an SVG picture.

use minijinja::{Value, context};

use crate::spec::Drawing;

/// In pixels: the distance between neighbours, the radius of a vertex, and the room around them all.
const STEP: f64 = 76.0;
const RADIUS: f64 = 15.0;
const MARGIN: f64 = 60.0;

pub fn picture(drawing: &Drawing) -> Value {
    let centre = |vertex: usize| {
        drawing.vertices[vertex]
            .position
            .map(|at| (MARGIN + STEP * at).round())
    };
    let ends = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
    let edge = |(at, &([from, to], ref label)): (usize, &([usize; 2], String))| {
        let is_twin = |other: &&([usize; 2], String)| ends(other.0) == ends([from, to]);
        let (nth, twins) = (
            drawing.edges[..at].iter().filter(is_twin).count() as f64,
            drawing.edges.iter().filter(is_twin).count() as f64,
        );
        let ([x1, y1], [x2, y2]) = (centre(from), centre(to));
        if from == to {
            let (top, rim) = (y1 - 50.0 - 14.0 * nth, y1 - RADIUS + 2.0);
            let path = format!(
                "M{} {rim}C{} {top} {} {top} {} {rim}",
                x1 - 7.0,
                x1 - 30.0,
                x1 + 30.0,
                x1 + 7.0
            );
            return context! { path, label => label.as_str(), x => x1, y => top + 9.0 };
        }
        // Edges between the same two vertices bend apart.
        let bend = (nth - (twins - 1.0) / 2.0) * if from < to { 44.0 } else { -44.0 }
            / (x2 - x1).hypot(y2 - y1);
        let (x, y) = (
            x1.midpoint(x2) - bend * (y2 - y1),
            y1.midpoint(y2) + bend * (x2 - x1),
        );
        let rim = |x0: f64, y0: f64| {
            let share = RADIUS / (x - x0).hypot(y - y0);
            format!("{:.1} {:.1}", x0 + share * (x - x0), y0 + share * (y - y0))
        };
        let path = format!("M{}Q{x:.1} {y:.1} {}", rim(x1, y1), rim(x2, y2));
        // A label stands off the middle, where two edges of a ring would cross.
        let along =
            |a: f64, control: f64, b: f64| (0.3364 * a + 0.4872 * control + 0.1764 * b).round();
        context! { path, label => label.as_str(), x => along(x1, x, x2), y => along(y1, y, y2) }
    };
    let vertex = |at: usize| {
        let ([x, y], own) = (centre(at), &drawing.vertices[at]);
        context! { x, y, name => own.name.to_string(), note => own.note.as_str() }
    };
    let extent = |axis: usize| {
        (0..drawing.vertices.len())
            .map(|vertex| centre(vertex)[axis])
            .fold(0.0, f64::max)
            + MARGIN
    };
    context! {
        width => extent(0),
        height => extent(1),
        radius => RADIUS,
        directed => drawing.directed,
        edges => drawing.edges.iter().enumerate().map(edge).collect::<Vec<_>>(),
        vertices => (0..drawing.vertices.len()).map(vertex).collect::<Vec<_>>(),
    }
}
