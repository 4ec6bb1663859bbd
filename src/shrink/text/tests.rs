//! Each test is a format, with a strict validator and a fault, and what its input must end as.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::search::simpler;
use super::tokens::clean;
use super::*;

const BIG: i64 = 1_000_000_000_000_000_000;

/// Reads an input strictly. `None` means that it is invalid.
struct Reader<'a>(std::str::SplitTerminator<'a, char>);

impl<'a> Reader<'a> {
    fn line(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    fn any(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|n| range.contains(n) && n.to_string() == word)
        };
        self.line()?.split_terminator(' ').map(number).collect()
    }

    fn row(&mut self, len: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.any(range).filter(|row| row.len() as i64 == len)
    }

    fn ints<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.any(range)?.try_into().ok()
    }

    fn array(&mut self) -> Option<Vec<i64>> {
        let [n] = self.ints(1..=BIG)?;
        self.row(n, -BIG..=BIG)
    }

    fn word(&mut self, len: i64, alphabet: &str) -> Option<&'a str> {
        self.line()
            .filter(|word| word.len() as i64 == len && word.chars().all(|c| alphabet.contains(c)))
    }

    /// The `N` numbers of each edge of a graph without loops or parallel edges.
    fn edges<const N: usize>(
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

struct Dice(u64);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        range.start()
            + ((u128::from(self.0) * (range.end() - range.start() + 1) as u128) >> 64) as i64
    }

    fn row(&mut self, len: i64, range: RangeInclusive<i64>) -> String {
        line((0..len).map(|_| self.roll(range.clone())))
    }

    fn word(&mut self, len: i64, alphabet: &str) -> String {
        let mut pick =
            || alphabet.as_bytes()[self.roll(0..=alphabet.len() as i64 - 1) as usize] as char;
        (0..len).map(|_| pick()).chain(['\n']).collect()
    }

    fn shuffled(&mut self, range: RangeInclusive<i64>) -> Vec<i64> {
        let mut items: Vec<_> = range.collect();
        items.sort_by_cached_key(|_| self.roll(0..=BIG));
        items
    }

    fn times(&mut self, count: i64, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| make(self)).collect()
    }

    /// A connected graph. `tail` ends the line of each edge.
    fn graph(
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

fn bare(_: &mut Dice) -> String {
    "\n".to_owned()
}

fn weight(dice: &mut Dice) -> String {
    format!(" {}\n", dice.roll(1..=1_000_000_000))
}

fn line(numbers: impl IntoIterator<Item = i64>) -> String {
    let words: Vec<_> = numbers.into_iter().map(|n| n.to_string()).collect();
    words.join(" ") + "\n"
}

fn connected<const N: usize>(n: i64, edges: &[[i64; N]]) -> bool {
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

fn has_degree<const N: usize>(degree: usize, edges: &[[i64; N]]) -> bool {
    let mut ends: Vec<_> = edges.iter().flat_map(|edge| [edge[0], edge[1]]).collect();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b).any(|run| run.len() >= degree)
}

/// Shrinks `input`, holding the shrinker to its promises. Returns the result and the oracle calls.
fn run(input: &[u8], mut fails: impl FnMut(&[u8]) -> bool) -> (Vec<u8>, usize) {
    let (mut best, mut offered) = (input.to_vec(), HashSet::new());
    let result = shrink(input.to_vec(), &mut |candidate: &Vec<u8>| {
        assert!(offered.insert(blake3::hash(candidate)), "offered twice");
        assert_eq!(*candidate, clean(candidate));
        assert!(simpler(candidate, &best) || best != clean(&best));
        fails(candidate).then(|| best = candidate.clone()).is_some()
    });
    assert_eq!(result, best);
    (result, offered.len())
}

/// Inputs from several seeds must end no longer than `minimal`, within `most_calls`.
#[track_caller]
fn check(
    make: impl Fn(&mut Dice) -> String,
    fault: impl Fn(&mut Reader) -> Option<bool>,
    minimal: &str,
    most_calls: usize,
) {
    let fails = |input: &[u8]| {
        let mut reader = Reader(str::from_utf8(input).unwrap().split_terminator('\n'));
        fault(&mut reader) == Some(true) && reader.line().is_none()
    };
    assert!(fails(minimal.as_bytes()), "the minimal input must fail");
    let inputs = (1..200)
        .map(|seed| make(&mut Dice(seed)))
        .filter(|input| fails(input.as_bytes()));
    let (mut tried, mut bytes) = (0, 0);
    for input in inputs.take(5) {
        let (result, calls) = run(input.as_bytes(), fails);
        let result = String::from_utf8(result).unwrap();
        assert!(result.len() <= minimal.len(), "{result}");
        assert!(calls <= most_calls, "{calls} calls");
        (tried, bytes) = (tried + 1, bytes + input.len());
        if bytes > 200_000 {
            break;
        }
    }
    assert!(tried > 0, "no generated input fails");
}

fn all_negative(array: &[i64]) -> bool {
    array.iter().all(|&n| n < 0)
}

#[test]
fn a_maximum_subarray_that_starts_at_zero() {
    let input = format!("100000\n{}", Dice(1).row(100_000, -BIG..=-1));
    let (result, calls) = run(input.as_bytes(), |input| {
        let mut reader = Reader(str::from_utf8(input).unwrap().split_terminator('\n'));
        reader.array().is_some_and(|array| all_negative(&array))
    });
    assert_eq!(result, b"1\n-1\n");
    assert!(calls < 100, "{calls}");
}

#[test]
fn an_array_whose_sum_overflows() {
    let make = |d: &mut Dice| format!("500\n{}", d.row(500, 0..=BIG));
    check(
        make,
        |r| Some(r.array()?.iter().map(|&n| n as i128).sum::<i128>() >= 1 << 31),
        "1\n2147483648\n",
        300,
    );
}

#[test]
fn an_array_with_a_repeat() {
    let make = |d: &mut Dice| format!("2000\n{}", d.row(2000, 1..=1_000_000));
    check(
        make,
        |r| {
            r.array()
                .map(|a| HashSet::<&i64>::from_iter(&a).len() < a.len())
        },
        "2\n0 0\n",
        500,
    );
}

#[test]
fn parallel_arrays() {
    let make = |d: &mut Dice| format!("300\n{}{}", d.row(300, 1..=999), d.row(300, 1..=BIG));
    let fault = |r: &mut Reader| {
        let a = r.array()?;
        let b = r.row(a.len() as i64, 1..=BIG)?;
        Some((1..a.len()).any(|i| a[i - 1] > a[i] && b[i - 1] < b[i]))
    };
    check(make, fault, "2\n1 0\n1 2\n", 500);
}

#[test]
fn an_array_with_queries() {
    let query = |d: &mut Dice| {
        let left = d.roll(1..=1000);
        line([left, d.roll(left..=1000)])
    };
    let make = |d: &mut Dice| {
        format!(
            "1000 700\n{}{}",
            d.row(1000, -5..=1_000_000),
            d.times(700, query)
        )
    };
    let fault = |r: &mut Reader| {
        let [n, q] = r.ints(1..=BIG)?;
        let a = r.row(n, -BIG..=BIG)?;
        let queries: Option<Vec<[i64; 2]>> = (0..q)
            .map(|_| r.ints(1..=n).filter(|[l, r]| l <= r))
            .collect();
        Some(
            queries?
                .iter()
                .any(|&[l, r]| a[l as usize - 1] > a[r as usize - 1]),
        )
    };
    check(make, fault, "2 1\n1 0\n1 2\n", 500);
}

#[test]
fn strings_with_and_without_a_length() {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
    let sandwich = |s: &str| {
        s.as_bytes()
            .windows(3)
            .any(|w| w[0] == w[2] && w[0] != w[1])
    };
    let counted = |r: &mut Reader| {
        r.ints(1..=BIG)
            .and_then(|[n]| r.word(n, LETTERS))
            .map(sandwich)
    };
    check(
        |d| format!("100000\n{}", d.word(100_000, LETTERS)),
        counted,
        "3\naba\n",
        500,
    );
    check(
        |d| d.word(5000, LETTERS),
        |r| r.line().map(sandwich),
        "aba\n",
        500,
    );
    let binary = |r: &mut Reader| {
        r.ints(1..=BIG)
            .and_then(|[n]| r.word(n, "01"))
            .map(sandwich)
    };
    check(
        |d| format!("18\n{}", d.word(18, "01")),
        binary,
        "3\n010\n",
        500,
    );
}

#[test]
fn matrices() {
    let numbers = |r: &mut Reader| {
        let [n, m] = r.ints(1..=BIG)?;
        let rows: Vec<_> = (0..n).map(|_| r.row(m, 0..=BIG)).collect::<Option<_>>()?;
        Some(
            rows.windows(2)
                .any(|w| (1..m as usize).any(|j| w[0][j - 1] > w[1][j])),
        )
    };
    check(
        |d| format!("60 60\n{}", d.times(60, |d| d.row(60, 0..=BIG))),
        numbers,
        "2 2\n1 0\n0 0\n",
        500,
    );
    let square = |r: &mut Reader| {
        let [n] = r.ints(1..=BIG)?;
        let rows: Vec<_> = (0..n).map(|_| r.word(n, ".#")).collect::<Option<_>>()?;
        Some(rows.iter().any(|row| row.contains("#.#")))
    };
    check(
        |d| format!("90\n{}", d.times(90, |d| d.word(90, "..#"))),
        square,
        "3\n...\n...\n#.#\n",
        500,
    );
}

#[test]
fn edge_lists() {
    let from_zero = |r: &mut Reader| {
        let [n, m] = r.ints(1..=BIG)?;
        Some(has_degree::<2>(3, &r.edges(m, 0..=n - 1)?))
    };
    check(
        |d| format!("500 900\n{}", d.graph(0..=499, 900, bare)),
        from_zero,
        "4 3\n0 1\n0 2\n0 3\n",
        900,
    );
    let with_a_cycle = |r: &mut Reader| {
        let [n, m] = r.ints(1..=100_000)?;
        let edges = r.edges::<3>(m, 1..=n)?;
        connected(n, &edges).then_some(m >= n && edges.iter().any(|edge| edge[2] > 6))
    };
    let make = |d: &mut Dice| format!("500 900\n{}", d.graph(1..=500, 900, weight));
    check(make, with_a_cycle, "3 3\n1 2 0\n1 3 0\n2 3 7\n", 900);
}

#[test]
fn trees() {
    let edges = |r: &mut Reader| {
        let [n] = r.ints(1..=100_000)?;
        let edges = r.edges::<2>(n - 1, 1..=n)?;
        connected(n, &edges).then(|| has_degree(3, &edges))
    };
    for n in [30, 100_000] {
        check(
            |d| format!("{n}\n{}", d.graph(1..=n, n - 1, bare)),
            edges,
            "4\n1 2\n1 3\n1 4\n",
            900,
        );
    }
    let parents = |r: &mut Reader| {
        let [n] = r.ints(1..=BIG)?;
        let mut depths = vec![0];
        for parent in r.row(n - 1, 1..=n)? {
            depths.push(depths.get(parent as usize - 1)? + 1);
        }
        Some(depths.contains(&4))
    };
    check(
        |d| format!("900\n{}", line((1..900).map(|v| d.roll(1..=v)))),
        parents,
        "5\n1 2 3 4\n",
        900,
    );
}

#[test]
fn several_cases() {
    let array = |d: &mut Dice| {
        let n = d.roll(1..=9);
        format!("{n}\n{}", d.row(n, -50..=99))
    };
    // As when a solution keeps state from the case before.
    let counted = |r: &mut Reader| {
        let [t] = r.ints(1..=BIG)?;
        let cases: Vec<_> = (0..t).map(|_| r.array()).collect::<Option<_>>()?;
        Some(
            cases
                .windows(2)
                .any(|w| w[0].len() > w[1].len() && all_negative(&w[1])),
        )
    };
    check(
        |d| format!("2000\n{}", d.times(2000, array)),
        counted,
        "2\n2\n0 0\n1\n-1\n",
        900,
    );
    let graph = |d: &mut Dice| {
        let (n, m) = (d.roll(5..=8), d.roll(7..=10));
        format!("{n} {m}\n{}", d.graph(1..=n, m, bare))
    };
    let until_zeros = |r: &mut Reader| {
        let mut fails = false;
        while let [n @ 1..=BIG, m] = r.ints(0..=BIG)? {
            fails |= has_degree::<2>(4, &r.edges(m, 1..=n)?);
        }
        Some(fails)
    };
    check(
        |d| d.times(200, graph) + "0 0\n",
        until_zeros,
        "5 4\n1 2\n1 3\n1 4\n1 5\n0 0\n",
        900,
    );
}

#[test]
fn a_spent_oracle_ends_the_search() {
    struct Spent(usize);
    impl Oracle<Vec<u8>> for Spent {
        fn first_failing(&mut self, _: impl Iterator<Item = Vec<u8>>) -> Option<Vec<u8>> {
            self.0 += 1;
            None
        }
    }
    let (input, mut oracle) = (b"3\r\n1  2 3".to_vec(), Spent(0));
    assert_eq!(shrink(input.clone(), &mut oracle), input);
    assert_eq!(oracle.0, 2);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn keeps_its_promises_on_any_bytes(
        pieces in prop::collection::vec(prop::sample::select(vec![
            &b"0 "[..], b"1 ", b"2 ", b"3 ", b"1\n", b"2\n", b"3\n", b"4\n", b"-", b"\n", b"\r\n", b"ab", b".",
            b"\xff", b"18446744073709551615 ", b"170141183460469231731687303715884105727",
        ]), 0..16),
        odds in 0..80u8,
    ) {
        run(&pieces.concat(), |candidate| blake3::hash(candidate).as_bytes()[0] < odds);
    }
}
