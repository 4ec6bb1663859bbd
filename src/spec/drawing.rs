//! The small trees and graphs of a case, laid out for a picture.

use super::case::{Case, Place};
use super::check::edges;
use super::expr::{Expr, Int};
use super::graph::Edge;
use super::model::{Graph, GraphClass, Kind, Model, Property, ROOT, Shape, TableId};
use super::write::value_text;

const MOST_VERTICES: usize = 24;
const MOST_EDGES: usize = 40;

pub struct Drawing {
    pub vertices: Vec<Vertex>,
    /// Each with the other values of its line.
    pub edges: Vec<(Edge, String)>,
    pub directed: bool,
}

pub struct Vertex {
    pub name: Int,
    /// Its values in the lists that have one for each vertex.
    pub note: String,
    /// Neighbours lie about 1 apart, and nothing below 0.
    pub position: [f64; 2],
}

pub fn drawings(model: &Model, case: &Case) -> Vec<Drawing> {
    let stated = model
        .graphs()
        .filter(|(property, _)| property.within == ROOT)
        .map(|(property, _)| property.clone());
    let draw = |property: Property| {
        let Shape::Graph(graph) = &property.shape else {
            return None;
        };
        let count = graph.vertices.value(model, case, Place::ROOT)?;
        (count <= MOST_VERTICES as Int && case.row_count(property.table) <= MOST_EDGES)
            .then_some(())?;
        let (count, edges) = edges(model, case, graph, &property, Place::ROOT);
        edges
            .iter()
            .flatten()
            .all(|&vertex| vertex < count)
            .then_some(())?;
        let values = |table: TableId, row: usize| {
            let vars = model.inputs().filter(|&var| {
                model.table_of(var) == table
                    && !property.shape.vars().contains(&var)
                    && model.vars[var].kind != Kind::Length
            });
            vars.filter_map(|var| Some(value_text(&model.vars[var].kind, case.get(var, row)?)))
                .collect::<Vec<_>>()
        };
        let of_vertices = |table: &TableId| {
            *table != property.table
                && model.parent(*table) == ROOT
                && model.tables[*table].count == graph.vertices
        };
        let tables: Vec<TableId> = (1..model.tables.len()).filter(of_vertices).collect();
        let positions = as_forest(count, &edges).unwrap_or_else(|| as_ring(count));
        let vertex = |(vertex, position)| Vertex {
            name: graph.first_vertex + vertex as Int,
            note: tables
                .iter()
                .flat_map(|&table| values(table, vertex))
                .collect::<Vec<_>>()
                .join(" "),
            position,
        };
        Some(Drawing {
            vertices: positions.into_iter().enumerate().map(vertex).collect(),
            edges: (0..)
                .zip(edges)
                .map(|(row, edge)| (edge, values(property.table, row).join(" ")))
                .collect(),
            directed: graph.class.directed,
        })
    };
    stated.chain(parent_lists(model)).filter_map(draw).collect()
}

/// The trees that are given as `p_2 ... p_n` with `p_i < i`.
fn parent_lists(model: &Model) -> impl Iterator<Item = Property> {
    model.inputs().filter_map(|var| {
        let table = model.table_of(var);
        let first_vertex = model.tables[table].first.as_ref()?.constant()? - 1;
        let mut bounds = model.bounds_on(var);
        let is_below_index = bounds.any(|(bound, offsets)| {
            let (index, shift) = bound.split_offset();
            *index == Expr::Index(table) && offsets.high <= 0 && offsets.high + shift == -1
        });
        let is_stated = model.graphs().any(|(property, _)| property.table == table);
        let is_tree = is_below_index
            && !is_stated
            && model.parent(table) == ROOT
            && model.vars[var].range.low == first_vertex;
        let graph = Graph {
            ends: [Expr::Var(var), Expr::Index(table)],
            first_vertex,
            vertices: model.tables[table].count.clone().plus(1),
            class: GraphClass::default(),
        };
        is_tree.then_some(Property {
            shape: Shape::Graph(graph),
            table,
            within: ROOT,
            source: 0,
        })
    })
}

/// Each tree hangs from its lowest vertex, and each parent stands over the middle of its children.
fn as_forest(count: usize, edges: &[Edge]) -> Option<Vec<[f64; 2]>> {
    fn place(
        vertex: usize,
        depth: f64,
        edges: &[Edge],
        next_leaf: &mut f64,
        positions: &mut [Option<[f64; 2]>],
    ) -> f64 {
        positions[vertex] = Some([0.0, depth]);
        let mut children = Vec::new();
        for other in 0..positions.len() {
            if positions[other].is_none()
                && (edges.contains(&[vertex, other]) || edges.contains(&[other, vertex]))
            {
                children.push(place(other, depth + 1.0, edges, next_leaf, positions));
            }
        }
        let x = match children[..] {
            [] => std::mem::replace(next_leaf, *next_leaf + 1.0),
            [only] => only,
            [first, .., last] => first.midpoint(last),
        };
        positions[vertex] = Some([x, depth]);
        x
    }
    GraphClass {
        acyclic: true,
        ..GraphClass::default()
    }
    .check(count, edges)
    .ok()?;
    let (mut positions, mut next_leaf) = (vec![None; count], 0.0);
    for root in 0..count {
        if positions[root].is_none() {
            place(root, 0.0, edges, &mut next_leaf, &mut positions);
        }
    }
    positions.into_iter().collect()
}

fn as_ring(count: usize) -> Vec<[f64; 2]> {
    let radius = (count as f64 / 5.0).max(1.0);
    let position = |vertex: usize| {
        let (sin, cos) = (std::f64::consts::TAU * vertex as f64 / count as f64).sin_cos();
        [radius * (1.0 + sin), radius * (1.0 - cos)]
    };
    (0..count).map(position).collect()
}
