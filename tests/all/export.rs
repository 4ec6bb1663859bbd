//! `firedrill export`. `scripts/check-exports.sh` gives the results to the judges' own tools.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::common::{TestDir, have, repo};

fn with_suite(problem: &str) -> TestDir {
    let dir = TestDir::new();
    let cases = "[[case]]\nname = 'sample'\n[[case]]\nname = 'any'\ncount = 2\n";
    dir.write(
        "s/recipe.toml",
        format!("format = 1\nproblem = '{problem}'\n{cases}"),
    )
    .line("regen s")
    .exits(0);
    dir
}

fn unzip(dir: &TestDir, name: &str) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(dir.path(name)).unwrap()).unwrap();
    let all = 0..zip.len();
    let read = |at| {
        let (mut file, mut text) = (zip.by_index(at).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.enclosed_name().unwrap().display().to_string(), text)
    };
    all.map(read).collect()
}

#[test]
fn zips_hold_numbered_cases() {
    let dir = with_suite("uva11624");
    dir.line("export s --to luogu --out luogu.zip").exits(0);
    let files = unzip(&dir, "luogu.zip");
    assert_eq!(
        files
            .iter()
            .map(|(name, _)| name.as_str())
            .collect::<Vec<_>>(),
        [
            "1.in",
            "1.out",
            "2.in",
            "2.out",
            "3.in",
            "3.out",
            "config.yml"
        ]
    );
    assert_eq!(
        [&files[4].1, &files[5].1],
        [&dir.read("s/any-2.in"), &dir.read("s/any-2.ans")]
    );
    assert!(
        files[6]
            .1
            .ends_with("3.in:\n  timeLimit: 1000\n  memoryLimit: 524288\n  score: 34\n")
    );
    dir.line("export s --to hydro --out hydro.zip").exits(0);
    assert_eq!(
        unzip(&dir, "hydro.zip")[6].1,
        "type: default\ntime: 1000ms\nmemory: 512m\n"
    );
    dir.line("export s --to dmoj --out dmoj").exits(0);
    assert_eq!(unzip(&dir, "dmoj/data.zip"), files[..6]);
    assert!(
        dir.read("dmoj/init.yml")
            .ends_with("- {in: 3.in, out: 3.out, points: 1}\n")
    );
}

#[test]
fn replaces_nothing_and_leaves_nothing_half_made() {
    let dir = with_suite("uva11624");
    dir.write("mine.zip", "mine")
        .line("export s --to luogu --out mine.zip")
        .exits(2)
        .says("exists already");
    dir.line("export s --to kattis --out s")
        .exits(2)
        .says("which the export is made from");
    assert_eq!(dir.read("mine.zip"), "mine");
    dir.write("s/bad.in", "1\n1 1\n?\n")
        .write("s/bad.ans", "1\n")
        .line("export s --to kattis --out fire")
        .exits(2)
        .says("s/bad.in");
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 2);
}

#[test]
fn a_package_judges_its_own_submissions() {
    if !have(&["g++"]) {
        return;
    }
    for (problem, format) in [("slikar", "kattis"), ("cses1194", "kattis-2025")] {
        let dir = TestDir::new();
        let recipe = format!(
            "format = 1\nproblem = '{problem}'\n[[case]]\nname = 'a'\nscenario = ['race-tied', 'fire-behind-wall', 'race-won']\ncount = 12\n"
        );
        dir.write("s/recipe.toml", recipe).line("regen s").exits(0);
        dir.run(&[
            "export",
            "s",
            "--to",
            format,
            "--out",
            "pack",
            "--solutions",
            &repo(&format!("solutions/{problem}")),
        ])
        .exits(0);
        dir.line("test pack/submissions --suite pack")
            .exits(0)
            .says("as expected");
    }
}

#[test]
fn the_exported_validator_agrees_with_validate() {
    if !have(&["g++"]) {
        return;
    }
    for problem in ["boj5427", "soj1754", "slikar"] {
        let dir = with_suite(problem);
        dir.line("export s --to kattis --out pack").exits(0);
        let built = Command::new("g++")
            .arg(dir.path("pack/input_validators/validate.cpp"))
            .arg("-o")
            .arg(dir.path("validate"))
            .status();
        assert!(built.unwrap().success());
        let good = dir.read("s/sample.in");
        let spoiled = [
            good.replace('\n', "\r\n"),
            good.trim_end().to_owned(),
            format!("{good}\n"),
            format!("0{good}"),
            good.replace(['@', 'P', 'S'], "."),
            good.repeat(2),
            String::new(),
        ];
        for (text, is_valid) in spoiled
            .iter()
            .map(|text| (text, false))
            .chain([(&good, true)])
        {
            dir.write("x.in", text)
                .line(&format!("validate -p {problem} x.in"))
                .exits(i32::from(!is_valid));
            let mut validator = Command::new(dir.path("validate"));
            validator.stdin(std::fs::File::open(dir.path("x.in")).unwrap());
            assert_eq!(
                validator.stderr(Stdio::null()).status().unwrap().code(),
                Some(if is_valid { 42 } else { 43 }),
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_exported_checker_agrees_with_ours() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("s/a.in", "4 4\n#.##\n.A..\n#.#.\n##M.\n")
        .write("s/a.ans", "YES\n1\nU\n");
    dir.line("export s -p cses1194 --to oj --out test")
        .exits(0)
        .says("checker.cpp");
    for (output, code) in [
        ("YES 1 L", 0),
        ("YES 2 RR", 0),
        ("YES 3 RRD", 1),
        ("YES 1 R", 1),
        ("YES 2 UU", 1),
        ("YES 2 U", 1),
        ("YES 2 DD", 1),
        ("YES 1 u", 1),
        ("YES 1 U U", 1),
        ("NO", 1),
        ("", 1),
    ] {
        dir.write("say.py", format!("print('{output}')\n"));
        dir.line("test say.py -p cses1194").exits(code);
        dir.line("test say.py --checker test/checker/checker.cpp")
            .exits(code);
    }
}
