//! Specs and statements.

use crate::setup::{BenchSetup, repo, row, time};

const ARRAY: &str = "n\na_1 ... a_n\n\n1 <= n <= 10^6\n-10^9 <= a <= 10^9\n";
const GRAPH: &str = "n m\nm lines: u v w\n\n2 <= n <= 10^6\nn-1 <= m <= min(10^6, n(n-1)/2)\n\
    1 <= w <= 10^9\n(u, v) is a simple connected graph on n\n";

/// Each at its full size, beside a tenth of it.
pub fn large_inputs(setup: &BenchSetup) {
    for (what, spec, sized) in [("10^6 numbers", ARRAY, "n"), ("10^6 edges", GRAPH, "m")] {
        setup.write("large.spec", spec);
        let [full, tenth] = [1_000_000, 100_000].map(|size| {
            let make = format!("firedrill gen -p large.spec --where '{sized} = {size}' --seed 1");
            let check = "firedrill validate -p large.spec large.in";
            setup.race(3, [&format!("{make} > large.in"), check])
        });
        for (at, command) in ["gen", "validate"].into_iter().enumerate() {
            row(
                &format!("`{command}` from a spec, {what}"),
                &time(full[at]),
                &format!("a tenth of it, {}", time(tenth[at])),
                &format!("{:.1}×", full[at] / tenth[at]),
            );
        }
    }
    let read = format!(
        "firedrill spec {}",
        repo("examples/statement/statement.txt")
    );
    row(
        "`spec` of a statement",
        &time(setup.race(9, [&read])[0]),
        "",
        "",
    );
}

/// The wait for each example's finding, once it is built.
pub fn examples(setup: &BenchSetup) {
    for (name, problem) in [
        ("diameter", "problem.spec"),
        ("keys", "problem.toml"),
        ("occurrences", "problem.spec"),
        ("range_sums", "problem.spec"),
        ("shortest_path", "problem.spec"),
    ] {
        let [wrong, brute, problem] =
            ["wrong.cpp", "brute.py", problem].map(|file| repo(&format!("examples/{name}/{file}")));
        let fuzz = format!("firedrill fuzz {wrong} -p {problem} --reference {brute} --first");
        let [_, seconds] = [0, 1].map(|seed| {
            std::fs::remove_dir_all(setup.path("counterexamples")).ok();
            setup.expect(&format!("{fuzz} --seed {seed}"), 1)
        });
        row(
            &format!("`fuzz --first`, `examples/{name}`"),
            &time(seconds),
            "",
            "",
        );
    }
}
