//! Whether edges make a graph of some class.

use foldhash::HashSet;

use super::model::GraphClass;

/// Its ends are vertices counted from 0.
pub type Edge = [usize; 2];

/// What keeps some edges from being of a class, and the edge at which that shows.
pub struct Flaw {
    pub edge: Option<usize>,
    pub what: &'static str,
}

/// Sets of vertices that edges have joined.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// False if they were joined already.
    pub fn join(&mut self, [a, b]: Edge) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// How many more ends of edges each vertex can take.
pub struct Degrees(Vec<usize>);

impl Degrees {
    pub fn new(class: GraphClass, vertices: usize) -> Self {
        Self(vec![class.most_degree.unwrap_or(usize::MAX); vertices])
    }

    pub fn has_room(&self, vertex: usize) -> bool {
        self.0[vertex] > 0
    }

    pub fn fits(&self, [a, b]: Edge) -> bool {
        self.has_room(a) && self.0[b] > usize::from(a == b)
    }

    /// Counts `edge` if it fits.
    pub fn add(&mut self, edge: Edge) -> bool {
        let fits = self.fits(edge);
        edge.iter()
            .for_each(|&end| self.0[end] -= usize::from(fits));
        fits
    }
}

impl GraphClass {
    /// The same for two edges only if one repeats the other. Their ends must be below 2^32.
    pub fn key(self, [a, b]: Edge) -> u64 {
        let [a, b] = if self.directed {
            [a, b]
        } else {
            [a.min(b), a.max(b)]
        };
        ((a as u64) << 32) | b as u64
    }

    /// Loops are not looked for, since a plain rule forbids them.
    pub fn check(self, vertices: usize, edges: &[Edge]) -> Result<(), Flaw> {
        let whole = |what| Err(Flaw { edge: None, what });
        if self.connected && vertices > edges.len() + 1 {
            return whole("the graph is not connected");
        }
        if vertices > 4 * edges.len() + 1 {
            // Few vertices of very many may have edges, and only those take memory.
            let mut used = edges.concat();
            used.sort_unstable();
            used.dedup();
            let rank = |vertex| used.partition_point(|&other| other < vertex);
            let edges: Vec<Edge> = edges.iter().map(|edge| edge.map(rank)).collect();
            return self.check(used.len(), &edges);
        }
        let each = |what, is_fine: &mut dyn FnMut(Edge) -> bool| match edges
            .iter()
            .position(|&edge| !is_fine(edge))
        {
            None => Ok(()),
            edge => Err(Flaw { edge, what }),
        };
        if self.simple && !self.is_forest() {
            let mut seen = HashSet::with_capacity_and_hasher(edges.len(), Default::default());
            each("this edge is repeated", &mut |edge| {
                seen.insert(self.key(edge))
            })?;
        }
        if self.most_degree.is_some() {
            let mut degrees = Degrees::new(self, vertices);
            each("an end of this edge has too many edges", &mut |edge| {
                degrees.add(edge)
            })?;
        }
        if self.rooted {
            let mut has_parent = vec![false; vertices];
            let mut is_new =
                |[_, child]: Edge| child != 0 && !std::mem::replace(&mut has_parent[child], true);
            each(
                "this edge leads to the root, or gives a second parent",
                &mut is_new,
            )?;
        }
        if self.bipartite {
            // Each vertex stands here once for each side that it could be on.
            let mut sides = Components::new(2 * vertices);
            each("this edge closes a cycle of odd length", &mut |[a, b]| {
                sides.join([2 * a, 2 * b + 1]);
                sides.join([2 * a + 1, 2 * b]);
                sides.find(2 * a) != sides.find(2 * a + 1)
            })?;
        }
        if self.connected || self.is_forest() {
            let (mut components, mut joins) = (Components::new(vertices), 0);
            each("this edge closes a cycle", &mut |edge| {
                let joined = components.join(edge);
                joins += usize::from(joined);
                joined || !self.is_forest()
            })?;
            if self.connected && joins + 1 < vertices {
                return whole("the graph is not connected");
            }
        }
        if self.acyclic && !self.is_forest() && has_directed_cycle(vertices, edges) {
            return whole("the graph has a cycle");
        }
        let backwards = edges.iter().map(|&[a, b]| [b, a]);
        if (self.from_first && !reaches_all(vertices, edges.to_vec()))
            || (self.to_first && !reaches_all(vertices, backwards.collect()))
        {
            return whole("some vertex cannot be reached");
        }
        Ok(())
    }
}

/// Where the edges from `vertex` lead, given `edges` in the order of their starts.
fn neighbours(edges: &[Edge], vertex: usize) -> impl Iterator<Item = usize> {
    let leaving = &edges[edges.partition_point(|edge| edge[0] < vertex)..];
    leaving
        .iter()
        .map_while(move |edge| (edge[0] == vertex).then_some(edge[1]))
}

fn reaches_all(vertices: usize, mut edges: Vec<Edge>) -> bool {
    edges.sort_unstable_by_key(|edge| edge[0]);
    let (mut is_reached, mut open) = (vec![false; vertices], vec![0]);
    while let Some(vertex) = open.pop() {
        if is_reached
            .get_mut(vertex)
            .is_some_and(|seen| !std::mem::replace(seen, true))
        {
            open.extend(neighbours(&edges, vertex));
        }
    }
    !is_reached.contains(&false)
}

fn has_directed_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let mut edges = edges.to_vec();
    edges.sort_unstable_by_key(|edge| edge[0]);
    let mut entering = vec![0_usize; vertices];
    edges.iter().for_each(|edge| entering[edge[1]] += 1);
    let mut free: Vec<_> = (0..vertices)
        .filter(|&vertex| entering[vertex] == 0)
        .collect();
    while let Some(vertex) = free.pop() {
        for next in neighbours(&edges, vertex) {
            entering[next] -= 1;
            if entering[next] == 0 {
                free.push(next);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}
