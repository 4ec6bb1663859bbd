//! Which lines of an input are a graph's edges, and what a spec should say of them.

use crate::spec::draft::{Field, Id, Item, shifted, walk};
use crate::spec::statement::layout::variables::Shape;

pub struct Edges {
    ends: [String; 2],
    vertices: String,
    /// There is one fewer of them than of vertices.
    pub like_a_tree: bool,
}

/// The lists that may be edges, likeliest first.
pub fn edge_lists(shape: &Shape, is_text: &[bool]) -> Vec<Edges> {
    let names = &shape.layout.names;
    let is_size = |&id: &Id| !shape.variables[id].repeated && !is_text[id];
    let mut lists = Vec::new();
    let cases = shape.layout.case_count().is_some();
    walk(&shape.layout.items, &[], &mut |item, counts| {
        let (Item::Line(fields), [count]) = (item, counts) else {
            return;
        };
        let [Field::One(u), Field::One(v), ..] = fields[..] else {
            return;
        };
        let mut sizes: Vec<_> = (usize::from(cases)..u)
            .filter(is_size)
            .map(|id| &names[id][..])
            .collect();
        sizes.sort_by_key(|&name| {
            (
                count.strip_suffix("-1") != Some(name),
                !name.eq_ignore_ascii_case("n"),
                name == *count,
            )
        });
        if let Some(&vertices) = sizes.first().filter(|_| !is_text[u] && !is_text[v]) {
            let like_a_tree = count.strip_suffix("-1") == Some(vertices);
            lists.push(Edges {
                ends: [names[u].clone(), names[v].clone()],
                vertices: vertices.into(),
                like_a_tree,
            });
        }
    });
    lists
}

impl Edges {
    /// That `name` is a vertex, if it is an end of these edges.
    pub fn bounds_of(&self, name: &str) -> Option<String> {
        self.ends
            .iter()
            .any(|end| end == name)
            .then(|| format!("1 <= {name} <= {}", self.vertices))
    }

    pub fn pair(&self, reversed: bool) -> String {
        let first = usize::from(reversed);
        format!("({}, {})", self.ends[first], self.ends[1 - first])
    }

    /// That each edge leads away from the first vertex, or that each leads towards it.
    pub fn rooted(&self) -> [String; 2] {
        [false, true].map(|reversed| {
            format!(
                "{} is a rooted tree on {}",
                self.pair(reversed),
                self.vertices
            )
        })
    }

    /// The lines that could say that the graph is all of `words`, strictest first.
    pub fn rules(&self, words: &[&str], directed: bool) -> Vec<String> {
        let ([u, v], n) = (&self.ends, &self.vertices);
        let has = |word| words.contains(&word);
        let reach = ["strongly connected", "rooted", "connected"]
            .into_iter()
            .find(|word| has(word));
        let kind = |loops: &str, directed: bool| {
            let adjectives = [
                (loops, !loops.is_empty()),
                (reach.unwrap_or_default(), reach.is_some()),
                ("directed", directed),
                ("acyclic", has("acyclic")),
                ("bipartite", has("bipartite")),
            ];
            let adjectives = adjectives
                .iter()
                .filter(|(_, holds)| *holds)
                .map(|(word, _)| format!("{word} "));
            if has("tree") {
                "tree".into()
            } else if has("acyclic") && !has("connected") && !directed {
                "forest".into()
            } else {
                adjectives.collect::<String>() + "graph"
            }
        };
        // A graph with loops but no repeated edge has no name in a spec. A simple one is legal too.
        let loops = if has("simple") || has("unrepeated") {
            "simple"
        } else if has("loopless") {
            "loopless"
        } else {
            ""
        };
        // Where only the story's word was seen, an undirected simple graph is legal either way.
        let kinds = [kind(loops, directed), kind(loops, true)];
        let on = |kind: &String| {
            [n.clone(), format!("0..{n}-1")].map(|on| format!("({u}, {v}) is a {kind} on {on}"))
        };
        kinds.iter().flat_map(on).collect()
    }
}

/// If some `n-1` values may be parents: the rule that says so, and a stricter one that any order can keep.
pub fn parent_rules(shape: &Shape) -> Option<[String; 2]> {
    let mut found = None;
    walk(&shape.layout.items, &[], &mut |item, counts| {
        let Item::Line(fields) = item else { return };
        let (id, count, own) = match (&fields[..], counts) {
            ([Field::Row { ids, first, last }], []) => {
                (ids[0], shifted(last, 1 - first), shifted("i", 2 - first))
            }
            ([Field::One(id), ..], [count]) => (*id, count.to_string(), "i+1".into()),
            _ => return,
        };
        let parent = &shape.layout.names[id];
        let rules = |n| {
            [
                format!("({own}, {parent}) is a tree on {n}"),
                format!("{parent} < {own}"),
            ]
        };
        found = found.take().or(count.strip_suffix("-1").map(rules));
    });
    found
}
