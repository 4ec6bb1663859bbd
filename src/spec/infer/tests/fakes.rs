//! Parts for strict validators and for generators.

use std::collections::HashSet;
use std::ops::RangeInclusive;

pub const BIG: i64 = 1_000_000_000_000_000_000;

/// Reads an input strictly. `None` means that it is invalid.
pub struct Reader<'a>(pub std::str::SplitTerminator<'a, char>);

impl<'a> Reader<'a> {
    pub fn line(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub fn any(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|n| range.contains(n) && n.to_string() == word)
        };
        self.line()?.split_terminator(' ').map(number).collect()
    }

    pub fn row(&mut self, len: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.any(range).filter(|row| row.len() as i64 == len)
    }

    pub fn ints<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.any(range)?.try_into().ok()
    }

    pub fn array(&mut self) -> Option<Vec<i64>> {
        let [n] = self.ints(1..=BIG)?;
        self.row(n, -BIG..=BIG)
    }

    pub fn word(&mut self, len: i64, alphabet: &str) -> Option<&'a str> {
        self.line()
            .filter(|word| word.len() as i64 == len && word.chars().all(|c| alphabet.contains(c)))
    }

    /// The `N` numbers of each edge of a graph without loops or parallel edges.
    pub fn edges<const N: usize>(
        &mut self,
        m: i64,
        vertices: RangeInclusive<i64>,
    ) -> Option<Vec<[i64; N]>> {
        let mut seen = HashSet::new();
        let mut fine = |a: i64, b: i64| {
            vertices.contains(&a)
                && vertices.contains(&b)
                && a != b
                && seen.insert((a.min(b), a.max(b)))
        };
        (0..m)
            .map(|_| self.ints(0..=BIG).filter(|e| fine(e[0], e[1])))
            .collect()
    }
}

pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        range.start()
            + ((u128::from(self.0) * (range.end() - range.start() + 1) as u128) >> 64) as i64
    }

    pub fn row(&mut self, len: i64, range: RangeInclusive<i64>) -> String {
        line((0..len).map(|_| self.roll(range.clone())))
    }

    pub fn word(&mut self, len: i64, alphabet: &str) -> String {
        let mut pick =
            || alphabet.as_bytes()[self.roll(0..=alphabet.len() as i64 - 1) as usize] as char;
        (0..len).map(|_| pick()).chain(['\n']).collect()
    }

    pub fn shuffled(&mut self, range: RangeInclusive<i64>) -> Vec<i64> {
        let mut items: Vec<_> = range.collect();
        items.sort_by_cached_key(|_| self.roll(0..=BIG));
        items
    }

    pub fn times(&mut self, count: i64, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| make(self)).collect()
    }

    /// A connected graph. `tail` ends the line of each edge.
    pub fn graph(
        &mut self,
        vertices: RangeInclusive<i64>,
        m: i64,
        tail: fn(&mut Self) -> String,
    ) -> String {
        let names = self.shuffled(vertices);
        let (n, mut seen, mut lines) = (names.len() as i64, HashSet::new(), Vec::new());
        while (lines.len() as i64) < m {
            let next = lines.len() as i64 + 1;
            let a = if next < n { next } else { self.roll(1..=n - 1) };
            let b = self.roll(0..=a - 1);
            if seen.insert((a, b)) {
                lines.push(format!(
                    "{} {}{}",
                    names[a as usize],
                    names[b as usize],
                    tail(self)
                ));
            }
        }
        self.shuffled(0..=m - 1)
            .iter()
            .map(|&at| &lines[at as usize][..])
            .collect()
    }
}

pub fn bare(_: &mut Dice) -> String {
    "\n".to_owned()
}

pub fn weight(dice: &mut Dice) -> String {
    format!(" {}\n", dice.roll(1..=1_000_000_000))
}

pub fn line(numbers: impl IntoIterator<Item = i64>) -> String {
    let words: Vec<_> = numbers.into_iter().map(|n| n.to_string()).collect();
    words.join(" ") + "\n"
}

pub fn connected<const N: usize>(n: i64, edges: &[[i64; N]]) -> bool {
    let mut next = vec![Vec::new(); n as usize + 1];
    for edge in edges {
        next[edge[0] as usize].push(edge[1]);
        next[edge[1] as usize].push(edge[0]);
    }
    let (mut seen, mut stack) = (HashSet::from([1]), vec![1]);
    while let Some(vertex) = stack.pop() {
        stack.extend(
            next[vertex as usize]
                .iter()
                .filter(|&&other| seen.insert(other)),
        );
    }
    seen.len() as i64 == n
}

pub fn has_degree<const N: usize>(degree: usize, edges: &[[i64; N]]) -> bool {
    let mut ends: Vec<_> = edges.iter().flat_map(|edge| [edge[0], edge[1]]).collect();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b).any(|run| run.len() >= degree)
}
