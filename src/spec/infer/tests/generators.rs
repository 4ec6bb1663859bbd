//! With many examples and no validator, every candidate must be one that the generator's author would allow.

use super::*;

/// Shrinks the first of 200 inputs that has the `fault`, which gives `None` for an illegal one.
fn shrunk(
    make: impl Fn(&mut Dice) -> String,
    fault: impl Fn(&mut Reader) -> Option<bool>,
) -> String {
    let verdict = |input: &[u8]| {
        let mut reader = Reader(str::from_utf8(input).unwrap().split_terminator('\n'));
        fault(&mut reader).filter(|_| reader.line().is_none())
    };
    let mut dice = Dice(7);
    let inputs: Vec<_> = (0..200).map(|_| make(&mut dice).into_bytes()).collect();
    let inferred = infer(
        &inputs.iter().map(|input| &input[..]).collect::<Vec<_>>(),
        false,
    )
    .unwrap();
    let failing = inputs.iter().find(|input| verdict(input).unwrap()).unwrap();
    let mut oracle = |candidate: &Vec<u8>| {
        let illegal = || {
            panic!(
                "{:?} within {}",
                String::from_utf8_lossy(candidate),
                inferred.summary()
            )
        };
        verdict(candidate).unwrap_or_else(illegal)
    };
    String::from_utf8(shrink(failing.clone(), Some(&inferred), false, &mut oracle).unwrap())
        .unwrap()
}

#[test]
fn sizes_fall_below_the_generators_and_values_do_not() {
    let make = |d: &mut Dice| {
        let n = d.roll(20..=30);
        format!("{n}\n{}", d.row(n, 5..=50))
    };
    let fault = |r: &mut Reader| {
        r.ints(1..=30)
            .and_then(|[n]| r.row(n, 5..=50))
            .map(|a| a.len() > 1 && a[0] > a[1])
    };
    assert_eq!(shrunk(make, fault), "2\n6 5\n");
}

#[test]
fn a_sorted_row_of_odd_numbers_stays_so() {
    let make = |d: &mut Dice| {
        let row = BTreeSet::from_iter((0..12).map(|_| 2 * d.roll(0..=500) + 1));
        format!("{}\n{}", row.len(), line(row))
    };
    let fault = |r: &mut Reader| {
        let a = r.array()?;
        (a.is_sorted_by(|a, b| a < b) && a.iter().all(|a| a % 2 == 1)).then_some(a.len() > 2)
    };
    assert_eq!(shrunk(make, fault), "3\n1 3 5\n");
}

#[test]
fn a_tree_and_its_queries_stay_legal() {
    let make = |d: &mut Dice| {
        let (n, q) = (d.roll(8..=12), d.roll(3..=15));
        let range = |d: &mut Dice| {
            let left = d.roll(1..=n);
            line([left, d.roll(left..=n)])
        };
        format!(
            "{n} {q}\n{}{}",
            d.graph(1..=n, n - 1, bare),
            d.times(q, range)
        )
    };
    let fault = |r: &mut Reader| {
        let [n, q] = r.ints(1..=BIG)?;
        let edges = r.edges::<2>(n - 1, 1..=n)?;
        (0..q).try_for_each(|_| r.ints(1..=n).filter(|[l, r]| l <= r).map(drop))?;
        connected(n, &edges).then(|| has_degree(3, &edges))
    };
    assert!(shrunk(make, fault).starts_with("4 1\n"));
}

#[test]
fn the_failing_case_of_many_is_isolated() {
    let case = |d: &mut Dice| {
        let n = d.roll(2..=9);
        format!("{n} {}\n{}", d.roll(1..=n), d.word(n, "ab"))
    };
    let fault = |r: &mut Reader| {
        let ([t], mut fails) = (r.ints(1..=BIG)?, false);
        for _ in 0..t {
            let [n, _] = r.ints(1..=BIG).filter(|[n, k]| k <= n)?;
            fails |= r.word(n, "ab")?.contains("bab");
        }
        Some(fails)
    };
    assert_eq!(
        shrunk(|d| format!("20\n{}", d.times(20, case)), fault),
        "1\n3 1\nbab\n"
    );
}
