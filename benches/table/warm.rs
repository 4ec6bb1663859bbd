//! Where a file holds one case, so that starting and building programs is most of the work.

use crate::setup::{BenchSetup, MAPS, median, rate, repo, row, time};

fn program(name: &str) -> String {
    repo(&format!("benches/programs/{name}"))
}

fn example(name: &str) -> String {
    repo(&format!("examples/max_subarray/{name}"))
}

/// Cases a second over the whole command, once its programs are built.
fn fuzz_rate(setup: &BenchSetup, arguments: &str, seconds: u32) -> f64 {
    let fuzz = format!("firedrill fuzz {arguments} --seed 1");
    setup.run(&format!("{fuzz} --cases 20"));
    let (report, took) = setup.json(&format!("{fuzz} --time {seconds}s"), 0);
    report["solutions"][0]["cases"].as_f64().unwrap() / took
}

/// Each beside a shell loop over the same programs.
pub fn one_case_a_file(setup: &BenchSetup) {
    let (right, brute) = (example("right.cpp"), program("brute.cpp"));
    let (generator, python_brute) = (example("gen.py"), example("brute.py"));
    let (python, java) = (program("kadane.py"), program("Kadane.java"));
    for (source, name) in [
        (&program("gen_array.cpp"), "gen_array"),
        (&right, "right"),
        (&brute, "brute"),
    ] {
        setup.run(&format!("g++ -w -O2 {source} -o {name}"));
    }
    setup.run(&format!("javac -d . {java}"));
    let spec = format!("-p {}", program("array.spec"));
    // A version manager's shim would slow the loop down, and so flatter us.
    setup.run("python3 -c 'import sys; print(sys.executable)' > python");
    let real = std::fs::read_to_string(setup.path("python")).unwrap();
    let python3 = |script: &str| format!("{} {script}", real.trim());
    let native = String::from;
    for (what, arguments, in_loop, rounds) in [
        (
            "C++ solution and reference, from a spec",
            format!("{right} --reference {brute} {spec}"),
            ["./gen_array", "./brute", "./right"].map(native),
            200,
        ),
        (
            "Python solution and reference, from a spec",
            format!("{python} --reference {python_brute} {spec}"),
            [
                native("./gen_array"),
                python3(&python_brute),
                python3(&python),
            ],
            15,
        ),
        (
            "Java solution, C++ reference, from a spec",
            format!("{java} --reference {brute} {spec}"),
            ["./gen_array", "./brute", "java Kadane"].map(native),
            20,
        ),
        (
            "`--generator gen.py --reference brute.py`, C++ solution",
            format!("{right} --reference {python_brute} --generator {generator}"),
            [
                python3(&generator),
                python3(&python_brute),
                native("./right"),
            ],
            15,
        ),
    ] {
        let [generate, answer, solve] = in_loop;
        let body = format!("{generate} $i > in; {answer} < in > ans; {solve} < in > out");
        let shell = 1.0 / setup.shell_loop(&body, rounds);
        let ours = fuzz_rate(setup, &arguments, 8);
        let beside = format!("the loop, {}", rate(shell));
        row(what, &rate(ours), &beside, &format!("{:.0}×", ours / shell));
    }
    for (what, name) in [("C++", "layers.cpp"), ("Python", "bfs.py")] {
        let solution = repo(&format!("solutions/boj4179/accepted/{name}"));
        let [warm, cold] = [("", 4), ("--cold", 2)]
            .map(|(flag, seconds)| fuzz_rate(setup, &format!("{solution} {MAPS} {flag}"), seconds));
        row(
            &format!("`boj4179`, {what}"),
            &rate(warm),
            &format!("`--cold`, {}", rate(cold)),
            &format!("{:.0}×", warm / cold),
        );
    }
}

/// The wait for a fault that only large inputs show.
pub fn timeouts(setup: &BenchSetup) {
    for (what, name) in [("Java", "Slow.java"), ("Python", "slow.py")] {
        let fuzz = format!("firedrill fuzz {} -p boj4179 --seed 1", program(name));
        let (report, seconds) = setup.json(&fuzz, 1);
        assert_eq!(report["solutions"][0]["verdict"], "TLE");
        std::fs::remove_dir_all(setup.path("counterexamples")).unwrap();
        row(&format!("`fuzz`, a TLE in {what}"), &time(seconds), "", "");
    }
}

/// `test` on one case, after an edit.
pub fn builds(setup: &BenchSetup) {
    let source = include_str!("../programs/brute.cpp");
    std::fs::create_dir_all(setup.path("one")).unwrap();
    setup.write("one/1.in", "1\n5\n");
    setup.write("one/1.ans", "5\n");
    // A new macro gives each run of this benchmark a precompiled header of its own to make.
    let fresh = std::process::id();
    let times = Vec::from_iter((0..7).map(|edit| {
        setup.write("edited.cpp", format!("{source}// {edit}\n"));
        let test = format!("firedrill test edited.cpp --suite one -D RUN{fresh}");
        [&test, "g++ -O2 edited.cpp -o edited"].map(|line| setup.run(line))
    }));
    let plain = median(times.iter().map(|[_, plain]| *plain).collect());
    let later = median(times[2..].iter().map(|[ours, _]| *ours).collect());
    for (what, ours) in [
        ("a first build with `bits/stdc++.h`", times[0][0]),
        ("the first rebuild, which precompiles it", times[1][0]),
        ("every later rebuild", later),
    ] {
        let ratio = format!("{:.0}%", 100.0 * ours / plain);
        row(what, &time(ours), &format!("g++, {}", time(plain)), &ratio);
    }
}
