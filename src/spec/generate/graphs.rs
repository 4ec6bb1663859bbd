//! Edges that make a graph of a given class, in many shapes.

use foldhash::HashSet;

use super::draw::shuffle;
use crate::rng::Rng;
use crate::spec::build::Brief;
use crate::spec::case::Place;
use crate::spec::column::Column;
use crate::spec::expr::Int;
use crate::spec::graph::{Degrees, Edge};
use crate::spec::model::{Graph, GraphClass, Property, VarId};

/// The values of the variables that hold the ends of the edges. It is empty where they can't be planned.
pub fn columns(
    rng: &mut Rng,
    brief: &Brief,
    property: &Property,
    graph: &Graph,
) -> Option<Vec<(VarId, Column)>> {
    let (model, case) = (brief.model, brief.case);
    let mut ends = [Column::default(), Column::default()];
    let vars = graph.ends.each_ref().map(|end| end.vars().pop());
    let ordered = |[low, high]: [usize; 2]| {
        let bounds = model
            .rules
            .iter()
            .filter_map(|rule| rule.test.bound_on(vars[low]?));
        bounds
            .into_iter()
            .any(|(other, offsets)| *other == graph.ends[high] && offsets.high <= 0)
    };
    let (rising, falling) = (ordered([0, 1]), ordered([1, 0]));
    for owner in (0..case.row_count(property.within)).map(|row| Place::new(property.within, row)) {
        let vertices = usize::try_from(graph.vertices.value(model, case, owner)?).ok()?;
        let rows = case.below(model, owner, property.table);
        let mut edges = match vars {
            [Some(_), Some(_)] => {
                self::graph(rng, graph.class, vertices, rows.len(), rising || falling)?
            }
            _ if !graph.class.is_forest() || rows.len() + 1 != vertices => return Some(Vec::new()),
            _ => {
                // Each vertex but the root has the row of its own number, which holds its parent.
                let first = rows
                    .clone()
                    .next()
                    .and_then(|row| case.subscript(model, Place::new(property.table, row)));
                let is_root_last = first == Some(graph.first_vertex);
                let class = GraphClass {
                    rooted: true,
                    directed: true,
                    ..graph.class
                };
                let mut edges = self::graph(rng, class, vertices, rows.len(), rising || falling)?;
                if is_root_last {
                    edges
                        .iter_mut()
                        .for_each(|edge| *edge = edge.map(|vertex| vertices - 1 - vertex));
                }
                edges.sort_unstable_by_key(|edge| edge[1]);
                edges.iter().map(|edge| [edge[0]; 2]).collect()
            }
        };
        if falling {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        for (side, column) in ends.iter_mut().enumerate() {
            edges
                .iter()
                .for_each(|edge| column.push(edge[side] as Int + graph.first_vertex));
        }
    }
    Some(
        vars.into_iter()
            .zip(ends)
            .filter_map(|(var, column)| Some((var?, column)))
            .collect(),
    )
}

/// The parent of each vertex from 1 on, which is a lower vertex.
fn tree(rng: &mut Rng, vertices: usize) -> impl Iterator<Item = usize> {
    let (shape, arms) = (rng.below(12), rng.choose([2, 3, vertices.isqrt().max(1)]));
    let spine = (vertices / 2).max(1);
    (1..vertices).map(move |vertex| match shape {
        // A path, a star, a binary tree, a caterpillar, a broom and a spider.
        0..=2 => vertex - 1,
        3 => 0,
        4 => (vertex - 1) / 2,
        5 | 6 if vertex < spine => vertex - 1,
        5 => vertex % spine,
        6 => spine - 1,
        7 => vertex.saturating_sub(arms),
        // Deep and bushy, and then wholly random.
        8 => vertex - 1 - rng.below(vertex.min(arms + 1)),
        _ => rng.below(vertex),
    })
}

/// With `keeps_order`, no edge leads to a lower vertex. `None` if it finds no room for so many edges.
fn graph(
    rng: &mut Rng,
    class: GraphClass,
    vertices: usize,
    count: usize,
    keeps_order: bool,
) -> Option<Vec<Edge>> {
    // Of very many vertices only some get edges, and these are spread out at the end.
    let used = vertices.min(2 * count + 2);
    let spanning = class.connected || class.is_forest() || rng.one_in(2);
    let mut degrees = Degrees::new(class, used);
    // Where the parent is full, the latest vertex has no child yet.
    let hang = |(parent, vertex): (usize, usize)| {
        let edges = [[parent, vertex], [vertex - 1, vertex]];
        edges.into_iter().find(|&edge| degrees.add(edge))
    };
    let mut edges: Vec<Edge> = tree(rng, used).zip(1..).filter_map(hang).collect();
    let mut side: Vec<bool> = (0..used).map(|vertex| vertex % 2 == 1).collect();
    if class.bipartite && count > used * used / 8 {
        // Only equal sides have room for many edges.
        edges = (1..used).map(|vertex| [vertex - 1, vertex]).collect();
    }
    edges
        .iter()
        .for_each(|&[parent, vertex]| side[vertex] = !side[parent]);
    if !spanning {
        edges.clear();
    } else if edges.len() > count || (!class.connected && !class.is_forest() && rng.one_in(2)) {
        if rng.one_in(2) {
            shuffle(rng, &mut edges);
        }
        let spare = if class.is_forest() { 0 } else { rng.below(3) };
        edges.truncate(count.min(edges.len().saturating_sub(spare)));
    }
    let is_free = class.directed && !class.acyclic && !keeps_order;
    if class.to_first && used > 1 {
        close_cycles(used, count, &mut edges);
    }
    if is_free && !class.from_first && rng.one_in(3) {
        edges
            .iter_mut()
            .filter(|_| rng.one_in(2))
            .for_each(|edge| edge.reverse());
    }
    if edges.len() < count {
        (used > 0 && !class.is_forest()).then_some(())?;
        add_edges(rng, Growing::new(class, &side, is_free, &mut edges), count)?;
    }
    label(rng, class, vertices, used, keeps_order, &mut edges);
    match rng.below(4) {
        0 => {}
        1 => edges.reverse(),
        _ => shuffle(rng, &mut edges),
    }
    Some(edges)
}

/// Leads an edge from each leaf of a tree to its root. Where `count` is too few for that, the tree becomes a path.
fn close_cycles(vertices: usize, count: usize, edges: &mut Vec<Edge>) {
    let parents: HashSet<usize> = edges.iter().map(|edge| edge[0]).collect();
    edges.extend(
        (0..vertices)
            .filter(|vertex| !parents.contains(vertex))
            .map(|leaf| [leaf, 0]),
    );
    if edges.len() > count {
        *edges = (0..vertices)
            .map(|vertex| [vertex, (vertex + 1) % vertices])
            .collect();
    }
}

/// A graph that takes only such edges as its class allows.
struct Growing<'a> {
    class: GraphClass,
    side: &'a [bool],
    /// Unless so, each edge leads to a higher vertex, or to its own.
    is_free: bool,
    seen: HashSet<u64>,
    degrees: Degrees,
    edges: &'a mut Vec<Edge>,
}

impl<'a> Growing<'a> {
    fn new(class: GraphClass, side: &'a [bool], is_free: bool, edges: &'a mut Vec<Edge>) -> Self {
        let mut degrees = Degrees::new(class, side.len());
        edges.retain(|&edge| degrees.add(edge));
        let keys = edges
            .iter()
            .filter(|_| class.simple)
            .map(|&edge| class.key(edge));
        Self {
            class,
            side,
            is_free,
            seen: keys.collect(),
            degrees,
            edges,
        }
    }

    fn offer(&mut self, [a, b]: Edge) {
        let Self { class, side, .. } = *self;
        let edge = if self.is_free {
            [a, b]
        } else {
            [a.min(b), a.max(b)]
        };
        let is_legal = (a != b || !class.loopless) && (side[a] != side[b] || !class.bipartite);
        if is_legal
            && self.degrees.fits(edge)
            && (!class.simple || self.seen.insert(class.key(edge)))
        {
            self.degrees.add(edge);
            self.edges.push(edge);
        }
    }

    /// Offers each pair in turn, for a graph so full that draws mostly fail.
    fn fill(&mut self, rng: &mut Rng, count: usize) -> Option<()> {
        let mut order: Vec<usize> = (0..self.side.len()).collect();
        shuffle(rng, &mut order);
        while self.edges.len() < count {
            let before = self.edges.len();
            order.retain(|&vertex| self.degrees.has_room(vertex));
            // The vertices before `first` are full.
            let mut first = 0;
            for &a in &order {
                first += order[first..]
                    .iter()
                    .take_while(|&&it| !self.degrees.has_room(it))
                    .count();
                for &b in &order[first..] {
                    if self.edges.len() == count || !self.degrees.has_room(a) {
                        break;
                    }
                    self.offer([a, b]);
                }
            }
            (self.edges.len() > before).then_some(())?;
        }
        Some(())
    }
}

/// Adds edges up to `count`.
fn add_edges(rng: &mut Rng, mut graph: Growing, count: usize) -> Option<()> {
    let vertices = graph.side.len();
    let (shape, reach, forward) = (rng.below(10), rng.choose([2, 3, 10]), rng.one_in(4));
    let width = vertices.isqrt();
    let clique = vertices.min((2 * count).isqrt() + 2);
    if shape == 0 {
        graph.offer([vertices - 1, 0]);
    }
    for attempt in 0..8 * count + 20 {
        let (from, edges) = (rng.below(vertices), &graph.edges);
        let [a, b] = match shape {
            _ if edges.len() == count => return Some(()),
            _ if attempt > 3 * count => [from, rng.below(vertices)],
            // Near neighbours, a lattice, a clique, a few hubs, two halves, and edges that repeat.
            1 => [from, (from + rng.within(1..=reach)) % vertices],
            2 => [from, (from + rng.choose([1, width])) % vertices],
            3 => [rng.below(clique), rng.below(clique)],
            4 => [rng.below(reach.min(vertices)), from],
            5 => [
                from,
                (from % 2 + 2 * rng.below(vertices.div_ceil(2))) % vertices,
            ],
            6 if !edges.is_empty() && rng.one_in(2) => edges[rng.below(edges.len())],
            _ => [from, rng.below(vertices)],
        };
        graph.offer(if forward {
            [a.min(b), a.max(b)]
        } else if rng.one_in(2) {
            [a, b]
        } else {
            [b, a]
        });
    }
    graph.fill(rng, count)
}

/// Names the vertices anew, and turns edges that have no direction.
fn label(
    rng: &mut Rng,
    class: GraphClass,
    vertices: usize,
    used: usize,
    keeps_order: bool,
    edges: &mut [Edge],
) {
    let stride = if used > 1 && rng.one_in(2) {
        (vertices - 1) / (used - 1)
    } else {
        1
    };
    let mut names: Vec<usize> = (0..used).map(|vertex| vertex * stride).collect();
    let movable =
        &mut names[usize::from(class.rooted || (class.from_first && !class.to_first)).min(used)..];
    match rng.below(5) {
        _ if keeps_order && class.directed => {}
        0 | 1 => {}
        2 => movable.reverse(),
        _ => shuffle(rng, movable),
    }
    let turns = !class.directed && rng.one_in(2);
    for edge in edges {
        *edge = edge.map(|vertex| names[vertex]);
        if keeps_order {
            edge.sort_unstable();
        } else if turns && rng.one_in(2) {
            edge.reverse();
        }
    }
}
