//! `fuzz` and `shrink`.

use crate::setup::{BenchSetup, MAPS, median, rate, row, solution, time};

/// Cases a second, beside the limit: the program alone on the same cases, times the cores. In
/// brackets is a copy of it on every core at once, which is less where cores share their hardware.
pub fn throughput(setup: &BenchSetup) {
    let shell = 1.0 / setup.shell_round();
    row("a shell loop", &rate(shell), "", "");
    if which::which("oj").is_ok() {
        let seconds = setup.run("oj generate-input ./gen 300 --command ./ref --directory hacked");
        let seconds = seconds + setup.run("oj test --command ./sol --directory hacked");
        row(
            "`oj generate-input`, then `oj test`",
            &rate(300.0 / seconds),
            "",
            "",
        );
    }
    let [lean, clears, java, python] = ["lean.cpp", "clears_arrays.cpp", "Bfs.java", "bfs.py"]
        .map(|name| solution(&format!("accepted/{name}")));
    setup.compile(&lean, "lean");
    setup.compile(&clears, "clears");
    setup.run(&format!("javac -d . {java}"));
    for (what, source, alone, cases) in [
        ("typical C++", &setup.typical, "./typical", 400_000),
        ("lean C++", &lean, "./lean", 2_000_000),
        ("C++ that clears whole arrays", &clears, "./clears", 10_000),
        ("Java", &java, "java -XX:+UseSerialGC Bfs", 800_000),
        ("Python", &python, &format!("python3 {python}"), 100_000),
    ] {
        let fuzz =
            |cases| format!("firedrill fuzz {source} -p uva11624 {MAPS} --seed 1 --cases {cases}");
        setup.run(&format!(
            "firedrill gen {MAPS} --seed 1 --count {cases} > many.in"
        ));
        setup.run(&fuzz(1));
        // Each core gets as many cases as the program alone does.
        let copies: String = (0..setup.cores)
            .map(|core| format!("{alone} < many.in > {core}.out & "))
            .collect();
        std::fs::write(setup.path("copies.sh"), copies + "wait").unwrap();
        let seconds = setup.race(
            3,
            [
                &fuzz(cases * setup.cores),
                &format!("{alone} < many.in > many.out"),
                "bash copies.sh",
            ],
        );
        let [ours, limit, at_once] = seconds.map(|seconds| (cases * setup.cores) as f64 / seconds);
        let ratio = format!(
            "{:.0}% ({:.0}%); {:.0}× the loop",
            100.0 * ours / limit,
            100.0 * ours / at_once,
            ours / shell
        );
        row(
            &format!("`fuzz`, {what}"),
            &rate(ours),
            &format!("the limit, {} ({})", rate(limit), rate(at_once)),
            &ratio,
        );
    }
    let peak = |line: &str| setup.peaks(line).last().copied().unwrap_or_default();
    let [quick, slow] = [&setup.typical, &java].map(|source| {
        peak(&format!(
            "firedrill fuzz {source} -p uva11624 {MAPS} --time 4s"
        ))
    });
    row(
        "firedrill's memory in `fuzz`",
        &format!("{quick:.0} MB for C++, {slow:.0} MB for Java"),
        "",
        "",
    );
}

/// The time to a minimized and named finding, once the program is built.
pub fn finding(setup: &BenchSetup) {
    let first = |command: &str, rounds: usize| {
        let once = |seed| {
            std::fs::remove_dir_all(setup.path("counterexamples")).ok();
            setup.expect(&format!("firedrill {command} -p uva11624 --seed {seed}"), 1)
        };
        once(0);
        median((1..=rounds).map(once).collect())
    };
    let walled_off = solution("wrong_answer/unburnt_is_zero.cpp");
    let (seconds, round) = (
        first(&format!("fuzz {walled_off} --first"), 15),
        setup.shell_round(),
    );
    let rounds = format!("{:.0} rounds", seconds / round);
    row(
        "`fuzz --first`, walled-off fire",
        &time(seconds),
        &format!("a round of the loop, {}", time(round)),
        &rounds,
    );
    for (what, name) in [
        ("distance overflow", "wrong_answer/distance_overflow.cpp"),
        ("size limit", "run_time_error/size_limit.rs"),
        (
            "deep recursion (Python)",
            "run_time_error/deep_recursion.py",
        ),
    ] {
        row(
            &format!("`fuzz --first`, {what}"),
            &time(first(&format!("fuzz {} --first", solution(name)), 1)),
            "",
            "",
        );
    }
    setup.run(
        "firedrill gen --scenario walled-off-fire --rows 1000 --cols 1000 --seed 1 > failing.in",
    );
    row(
        "`shrink` of a 1000×1000 map",
        &time(first(&format!("shrink {walled_off} failing.in"), 5)),
        "",
        "",
    );
    let seconds = setup.run(&format!("firedrill fuzz {} -p uva11624", setup.typical));
    row("`fuzz` with no flags, right C++", &time(seconds), "", "");
}

pub fn soak(setup: &BenchSetup) {
    let peaks = setup.peaks(&format!(
        "firedrill fuzz {} -p uva11624 --time 5m",
        setup.typical
    ));
    let [early, late] = [peaks.len() / 5, peaks.len() - 1].map(|at| format!("{:.0} MB", peaks[at]));
    row(
        "firedrill's peak memory after a five-minute `fuzz`",
        &late,
        &format!("after one minute, {early}"),
        "",
    );
}
