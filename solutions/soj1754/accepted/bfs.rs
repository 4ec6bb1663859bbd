// Two searches: the first finds when the gas reaches each cell, the second walks ahead of that.
use std::collections::VecDeque;
use std::io::{self, Write};

const NEVER: u32 = u32::MAX;

struct Maze<'a> {
    rows: usize,
    cols: usize,
    grid: Vec<&'a [u8]>,
}

impl Maze<'_> {
    fn starts(&self, symbol: u8) -> VecDeque<(usize, usize, u32)> {
        (0..self.rows)
            .flat_map(|r| (0..self.cols).map(move |c| (r, c, 0)))
            .filter(|&(r, c, _)| self.grid[r][c] == symbol)
            .collect()
    }

    fn open_around(&self, r: usize, c: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
        [(up, c), (r + 1, c), (r, left), (r, c + 1)]
            .into_iter()
            .filter(move |&(r, c)| r < self.rows && c < self.cols && self.grid[r][c] != b'X')
    }

    fn gas_times(&self) -> Vec<Vec<u32>> {
        let mut gas = vec![vec![NEVER; self.cols]; self.rows];
        let mut queue = self.starts(b'D');
        for &(r, c, _) in &queue {
            gas[r][c] = 0;
        }
        while let Some((r, c, minute)) = queue.pop_front() {
            for (r, c) in self.open_around(r, c) {
                if gas[r][c] == NEVER && self.grid[r][c] != b'E' {
                    gas[r][c] = minute + 1;
                    queue.push_back((r, c, minute + 1));
                }
            }
        }
        gas
    }

    fn escape(&self) -> Option<u32> {
        let gas = self.gas_times();
        let mut seen = vec![vec![false; self.cols]; self.rows];
        let mut queue = self.starts(b'P');
        seen[queue[0].0][queue[0].1] = true;
        while let Some((r, c, minute)) = queue.pop_front() {
            if self.grid[r][c] == b'E' {
                return Some(minute);
            }
            for (r, c) in self.open_around(r, c) {
                if !seen[r][c] && minute + 1 < gas[r][c] {
                    seen[r][c] = true;
                    queue.push_back((r, c, minute + 1));
                }
            }
        }
        None
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap();
    let mut out = io::BufWriter::new(io::stdout().lock());
    loop {
        let rows = next().parse().unwrap();
        let cols = next().parse().unwrap();
        if rows == 0 {
            break;
        }
        let grid = (0..rows).map(|_| next().as_bytes()).collect();
        let maze = Maze { rows, cols, grid };
        match maze.escape() {
            Some(minutes) => writeln!(out, "{minutes}").unwrap(),
            None => writeln!(out, "YYR is extremely dangerous!").unwrap(),
        }
    }
}
