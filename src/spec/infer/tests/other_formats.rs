//! Formats with constraints and nesting that the common ones lack.

use super::*;

#[test]
fn grids_with_one_start_after_blank_lines() {
    let grid = |d: &mut Dice| {
        let (n, m) = (d.roll(3..=20), d.roll(3..=20));
        format!(
            "\n{n} {m}\n{}",
            d.times(n, |d| d.word(m, "....#F")).replacen('.', "J", 1)
        )
    };
    let fault = |r: &mut Reader| {
        let ([t], mut fails) = (r.ints(1..=BIG)?, false);
        for _ in 0..t {
            let [n, m] = r.word(0, "").and_then(|_| r.ints(1..=BIG))?;
            let rows: Vec<_> = (0..n).map(|_| r.word(m, ".#FJ")).collect::<Option<_>>()?;
            (rows.concat().matches('J').count() == 1).then_some(())?;
            fails |= rows.iter().any(|row| row.contains("F#F"));
        }
        Some(fails)
    };
    check(
        |d| format!("40\n{}", d.times(40, grid)),
        fault,
        "1\n\n2 3\n..J\nF#F\n",
        900,
    );
}

#[test]
fn operations_of_several_kinds() {
    let operation = |d: &mut Dice| match (d.roll(1..=3), d.roll(1..=300)) {
        (1, at) => line([1, at, d.roll(1..=BIG)]),
        (2, left) => line([2, left, d.roll(left..=300)]),
        _ => line([3]),
    };
    let make = |d: &mut Dice| {
        format!(
            "300\n{}400\n{}",
            d.row(300, 1..=BIG),
            d.times(400, operation)
        )
    };
    let fault = |r: &mut Reader| {
        let (n, [q]) = (r.array()?.len() as i64, r.ints(1..=BIG)?);
        let (mut changed, mut fails) = (HashSet::new(), false);
        for _ in 0..q {
            match r.any(1..=BIG)?[..] {
                [1, at, _] if at <= n => _ = changed.insert(at),
                [2, l, r] if l <= r && r <= n => fails |= l < r && changed.contains(&r),
                [3] => {}
                _ => return None,
            }
        }
        Some(fails)
    };
    check(make, fault, "2\n0 0\n2\n1 2 1\n2 1 2\n", 2500);
}

#[test]
fn a_permutation() {
    let fault = |r: &mut Reader| {
        let p = r.array()?;
        let whole = BTreeSet::from_iter(p.iter().copied())
            .into_iter()
            .eq(1..=p.len() as i64);
        whole.then(|| {
            p.windows(4)
                .any(|w| w[1] < w[3] && w[3] < w[0] && w[0] < w[2])
        })
    };
    check(
        |d| format!("999\n{}", line(d.shuffled(1..=999))),
        fault,
        "4\n3 1 4 2\n",
        900,
    );
}

#[test]
fn balanced_brackets() {
    let make = |d: &mut Dice| {
        let mut brackets = String::new();
        for pairs in 0..200 {
            brackets.insert_str(d.roll(0..=2 * pairs) as usize, "()");
        }
        format!("400\n{brackets}\n")
    };
    let fault = |r: &mut Reader| {
        let (mut depth, mut deepest) = (0u32, 0);
        for c in r.ints(1..=BIG).and_then(|[n]| r.word(n, "()"))?.chars() {
            depth = depth.checked_add_signed(if c == '(' { 1 } else { -1 })?;
            deepest = deepest.max(depth);
        }
        (depth == 0).then_some(deepest > 3)
    };
    check(make, fault, "8\n(((())))\n", 900);
}

#[test]
fn adjacency_lists() {
    let list = |d: &mut Dice| {
        let k = d.roll(0..=6);
        line([k].into_iter().chain((0..k).map(|_| d.roll(1..=80))))
    };
    let fault = |r: &mut Reader| {
        let ([n], mut arcs) = (r.ints(1..=BIG)?, HashSet::new());
        for from in 1..=n {
            let list = r.any(0..=BIG)?;
            let (&k, to) = list.split_first()?;
            (k == to.len() as i64 && to.iter().all(|v| (1..=n).contains(v))).then_some(())?;
            arcs.extend(to.iter().map(|&to| (from, to)));
        }
        Some(arcs.iter().any(|&(a, b)| a != b && arcs.contains(&(b, a))))
    };
    check(
        |d| format!("80\n{}", d.times(80, list)),
        fault,
        "2\n1 2\n1 1\n",
        900,
    );
}

#[test]
fn a_tree_with_values_and_queries() {
    let make = |d: &mut Dice| {
        let (values, tree) = (d.row(200, -999..=999), d.graph(1..=200, 199, bare));
        format!(
            "200\n{values}{tree}150\n{}",
            d.times(150, |d| d.row(2, 1..=200))
        )
    };
    let fault = |r: &mut Reader| {
        let values = r.array()?;
        let n = values.len() as i64;
        let (edges, [q]) = (r.edges::<2>(n - 1, 1..=n)?, r.ints(1..=BIG)?);
        let queries: Vec<[i64; 2]> = (0..q).map(|_| r.ints(1..=n)).collect::<Option<_>>()?;
        let far =
            |&[a, b]: &[i64; 2]| a != b && !edges.contains(&[a, b]) && !edges.contains(&[b, a]);
        connected(n, &edges).then(|| {
            queries
                .iter()
                .any(|q| values[q[0] as usize - 1] < 0 && far(q))
        })
    };
    check(make, fault, "3\n-1 0 0\n1 2\n2 3\n1\n1 3\n", 1500);
}

#[test]
fn named_points_with_decimals() {
    let point = |d: &mut Dice| {
        let name = d.word(8, "abcdefgh");
        format!(
            "{} {}.{}\n",
            name.trim(),
            d.roll(-9999..=9999),
            d.roll(0..=999_999)
        )
    };
    let fault = |r: &mut Reader| {
        let [n] = r.ints(1..=BIG)?;
        let mut point = || {
            let (name, x) = r.line()?.split_once(' ')?;
            let (whole, part) = x.split_once('.')?;
            (whole.parse::<i64>().is_ok() && part.parse::<u64>().is_ok()).then_some(())?;
            Some((name, x.parse::<f64>().ok()?))
        };
        let points: Vec<_> = (0..n).map(|_| point()).collect::<Option<_>>()?;
        Some(
            points
                .windows(2)
                .any(|w| w[0].0 < w[1].0 && w[0].1 > w[1].1),
        )
    };
    check(
        |d| format!("300\n{}", d.times(300, point)),
        fault,
        "2\na 0.0\nb -0.1\n",
        900,
    );
}

#[test]
fn a_knapsack_that_is_filled_exactly() {
    let item = |d: &mut Dice| line([d.roll(1..=1000), d.roll(1..=BIG)]);
    let fault = |r: &mut Reader| {
        let [n, room] = r.ints(1..=BIG)?;
        let items = (0..n).map(|_| r.ints(1..=BIG).filter(|&[size, _]| size <= room));
        let sizes: HashSet<_> = items.map(|item| Some(item?[0])).collect::<Option<_>>()?;
        Some(
            sizes
                .iter()
                .any(|size| 2 * size != room && sizes.contains(&(room - size))),
        )
    };
    check(
        |d| format!("100 1000\n{}", d.times(100, item)),
        fault,
        "2 3\n1 1\n2 1\n",
        900,
    );
}

#[test]
fn two_strings_and_a_window() {
    let make = |d: &mut Dice| {
        format!(
            "500 500 400\n{}{}",
            d.word(500, "ACGT"),
            d.word(500, "ACGT")
        )
    };
    let fault = |r: &mut Reader| {
        let [n, m, window] = r.ints(1..=BIG)?;
        let (a, b) = (r.word(n, "ACGT")?, r.word(m, "ACGT")?);
        (window <= n.min(m)).then(|| a.contains("GT") && b.contains("CAT"))
    };
    check(make, fault, "2 3 1\nGT\nCAT\n", 900);
}

#[test]
fn a_triangle_of_numbers() {
    let make = |d: &mut Dice| {
        format!(
            "40\n{}",
            String::from_iter((1..=40).map(|k| d.row(k, 0..=99)))
        )
    };
    let fault = |r: &mut Reader| {
        let [n] = r.ints(1..=BIG)?;
        let rows: Vec<_> = (1..=n).map(|k| r.row(k, 0..=99)).collect::<Option<_>>()?;
        Some(rows[rows.len() - 1].windows(2).any(|w| w[0] > w[1] + 80))
    };
    check(make, fault, "2\n0\n81 0\n", 900);
}
