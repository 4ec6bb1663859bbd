//! Each test is a format, with a strict validator and a fault, and what its input must end as.

use super::*;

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
    check(make, with_a_cycle, "3 3\n1 2 0\n1 3 0\n2 3 7\n", 1200);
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
        2500,
    );
}
