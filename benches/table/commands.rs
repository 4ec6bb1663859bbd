//! The commands that search for nothing.

use crate::setup::{BenchSetup, MAPS, median, row, solution, time};

const FULL: &str = "--rows 1000 --cols 1000 --seed 1";

pub fn large_maps(setup: &BenchSetup) {
    for (what, flags) in [
        ("30% walls", "--walls 30% --fire 0.000001"),
        ("open with a fire", "--scenario open-field"),
        ("serpentine with a fire", "--scenario serpentine-chase"),
    ] {
        let make = format!("firedrill gen {FULL} {flags} > full.in");
        let lines = [
            &make[..],
            "firedrill solve full.in",
            "firedrill validate full.in",
            "./typical < full.in",
        ];
        let [made, solved, validated, typical] = setup.race(31, lines);
        let beside = format!("typical C++, {}", time(typical));
        row(
            &format!("`solve` 1000×1000, {what}"),
            &time(solved),
            &beside,
            &format!("{:.1}×", typical / solved),
        );
        let ratio = format!("{:.2} and {:.2} of it", made / solved, validated / solved);
        row(
            "`gen` and `validate` of it",
            &format!("{} and {}", time(made), time(validated)),
            "`solve`",
            &ratio,
        );
    }
}

/// Makes the suite `name` from one entry of a recipe.
fn recipe(setup: &BenchSetup, name: &str, entry: &str) {
    std::fs::create_dir_all(setup.path(name)).unwrap();
    let recipe = format!(
        "format = 1\nproblem = 'uva11624'\n[[case]]\nname = 'c'\n{}",
        entry.replace(';', "\n")
    );
    std::fs::write(setup.path(name).join("recipe.toml"), recipe).unwrap();
}

/// A folder of `count` small cases, without a recipe.
fn small_suite(setup: &BenchSetup, count: usize) -> String {
    let name = format!("small{count}");
    if !setup.path(&name).exists() {
        recipe(
            setup,
            &name,
            &format!("rows='1..20';cols='1..20';walls=0.3;fire=0.03;count={count}"),
        );
        setup.run(&format!("firedrill regen {name}"));
        for file in ["recipe.toml", "recipe.lock"] {
            std::fs::remove_file(setup.path(&name).join(file)).unwrap();
        }
    }
    name
}

pub fn suites(setup: &BenchSetup) {
    let suite = small_suite(setup, 200);
    let inputs: Vec<String> = (1..=200)
        .map(|number| format!("{suite}/c-{number}.in"))
        .collect();
    let test = format!(
        "firedrill test {} --suite {suite} -p uva11624",
        setup.typical
    );
    let (ours, bare): (Vec<f64>, Vec<f64>) = (0..15)
        .map(|_| (setup.run(&test), setup.bare_starts("./typical", &inputs)))
        .unzip();
    let (ours, bare) = (median(ours), median(bare));
    row(
        "`test`, 200 small files",
        &time(ours),
        &format!("bare starts, {}", time(bare)),
        &format!("{:.2} of it", ours / bare),
    );
    if which::which("oj").is_ok() {
        setup.run(&format!(
            "firedrill export {suite} -p uva11624 --to oj --out for-oj"
        ));
        let peer = setup.race(3, ["oj test -j2 --command ./typical --directory for-oj"])[0];
        row(
            "`oj test -j2` on them",
            &time(peer),
            "`test`",
            &format!("{:.0}× as long", peer / ours),
        );
    }

    let scenarios = "['random','open-field','serpentine-chase','spiral','maze','race-tied','fire-lattice','sealed-room']";
    let once = |_| {
        std::fs::remove_dir_all(setup.path("large")).ok();
        recipe(
            setup,
            "large",
            &format!("scenario={scenarios};rows=1000;cols=1000;count=40"),
        );
        let ours = setup.run("firedrill regen large");
        (
            ours,
            (1..=40)
                .map(|number| setup.run(&format!("./typical < large/c-{number}.in")))
                .sum::<f64>(),
        )
    };
    let (ours, typical): (Vec<f64>, Vec<f64>) = (0..3).map(once).unzip();
    let (ours, typical) = (median(ours), median(typical));
    let beside = format!("typical C++ solving them, {}", time(typical));
    row(
        "`regen`, 40 full-size maps",
        &time(ours),
        &beside,
        &format!("{:.2} of it", ours / typical),
    );

    for (name, line) in [("a.out", "1234\n"), ("b.out", "4321\n"), ("c.out", "1234 ")] {
        std::fs::write(setup.path(name), line.repeat(20_000_000)).unwrap();
    }
    let [all, spaces] = [("b", 1), ("c", 0)]
        .map(|(name, code)| setup.expect(&format!("firedrill diff a.out {name}.out"), code));
    row(
        "`diff`, 100 MB that differ everywhere",
        &time(all),
        &format!("only in white space, {}", time(spaces)),
        "",
    );
}

/// Each command on an input, and on one ten times as large.
pub fn growth(setup: &BenchSetup) {
    let tenfold = |what: &str, size: usize, line: &dyn Fn(usize) -> String| {
        let [large, small] = setup.race(3, [&line(size), &line(size / 10)]);
        row(
            what,
            &time(large),
            &format!("a tenth of it, {}", time(small)),
            &format!("{:.1}×", large / small),
        );
    };
    tenfold("`test`, 2,000 files", 2000, &|count| {
        format!(
            "firedrill test {} --suite {} -p uva11624",
            setup.typical,
            small_suite(setup, count)
        )
    });
    setup.compile(&solution("accepted/layers.cpp"), "entry");
    tenfold("`test`, 100 solutions on 20 files", 100, &|count| {
        let copy = |number| {
            std::fs::copy(setup.path("entry"), setup.path(&format!("entry{number}"))).unwrap();
            format!("./entry{number} ")
        };
        format!(
            "firedrill test {} --suite {}",
            (0..count).map(copy).collect::<String>(),
            small_suite(setup, 20)
        )
    });
    let made = |flags: &str, name: String| {
        setup.run(&format!("firedrill gen {flags} > {name}"));
        name
    };
    let full = |count| {
        made(
            &format!("{FULL} --walls 30% --fire 0.000001 --count {count}"),
            format!("full{count}.in"),
        )
    };
    tenfold("`solve`, 100 full-size maps", 100, &|count| {
        format!("firedrill solve {}", full(count))
    });
    tenfold("`show --html`, 1000×1000", 1000, &|rows| {
        let map = made(
            &format!("--scenario maze --rows {rows} --cols 1000 --seed 2"),
            format!("maze{rows}.in"),
        );
        format!("firedrill show {map} --html page{rows}.html")
    });
    let [many, fewer] = [5_000_000, 500_000].map(|count| {
        let input = made(
            &format!("{MAPS} --seed 1 --count {count}"),
            "many.in".to_owned(),
        );
        format!(
            "{:.0} MB",
            setup
                .peaks(&format!("firedrill solve {input}"))
                .last()
                .unwrap()
        )
    });
    row(
        "memory of `solve`, 5,000,000 cases",
        &many,
        &format!("a tenth of them, {fewer}"),
        "",
    );
}
