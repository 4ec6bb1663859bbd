//! Recipes: `init`, `regen`, and kept counterexamples.

use std::collections::BTreeMap;

use crate::common::{TestDir, edited, have, repo};
use proptest::prelude::*;

const HEAD: &str = "format = 1\nproblem = 'uva11624'\n";
const ENTRIES: [&str; 4] = [
    "[[case]]\nname = 'hand'\ninput = '''\n1\n1 2\nJF\n'''\n",
    "[[case]]\nname = 'races'\nscenario = ['race-won', 'race-tied']\nmaps = 4\ncount = 2\n",
    "[[case]]\nname = 'big'\nrows = 100\ncols = 100\nwalls = '30%'\n",
    "[[case]]\nname = 'tiny'\nevery = 'map'\nmaps = 2\n",
];

fn recipe() -> String {
    HEAD.to_owned() + &ENTRIES.concat()
}

fn made(recipe: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("s/recipe.toml", recipe).line("regen s").exits(0);
    dir
}

fn files(dir: &TestDir) -> BTreeMap<String, String> {
    let names = std::fs::read_dir(dir.path("s"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .map(|name| (name.clone(), dir.read(&format!("s/{name}"))))
        .collect()
}

fn remove(dir: &TestDir, names: &[&str]) {
    names
        .iter()
        .for_each(|name| std::fs::remove_file(dir.path(name)).unwrap());
}

#[test]
fn the_shipped_suites_follow_their_recipes() {
    let ran = TestDir::new()
        .run(&["regen", "--check", &repo("cases")])
        .exits(0);
    let sizes = ran.stdout.lines().map(|line| {
        line.rsplit(": ")
            .next()
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    });
    let sizes: Vec<usize> = sizes.collect();
    assert_eq!(sizes.len(), 8);
    assert!(sizes.iter().all(|&size| size <= 40), "{sizes:?}");
}

#[test]
fn writes_cases_and_keeps_large_ones_out_of_git() {
    let dir = made(&recipe());
    assert_eq!(
        [dir.read("s/hand.in"), dir.read("s/hand.ans")],
        ["1\n1 2\nJF\n", "1\n"]
    );
    assert!(dir.read("s/tiny.in").starts_with("2\n1 1\nJ\n"));
    assert!(dir.read("s/.gitignore").ends_with("\n/big.ans\n/big.in\n"));
    dir.line("validate s/races-1.in s/races-2.in s/big.in")
        .exits(0)
        .says("4 cases");
    dir.line("regen s").exits(0).says("5 cases, up to date");
}

#[test]
fn a_seed_makes_what_gen_makes() {
    let dir = made(&format!(
        "{HEAD}[[case]]\nname = 'a'\nscenario = 'maze'\nmaps = 3\nseed = 7\n"
    ));
    assert_eq!(
        dir.read("s/a.in"),
        dir.line("gen --scenario maze --count 3 --seed 7").stdout
    );
}

#[test]
fn every_size_leaves_none_out() {
    let dir = made(&format!(
        "{HEAD}[[case]]\nname = 'a'\nscenario = 'random'\nevery = 'size'\nrows = '1..2'\ncols = '2..3'\nmaps = 4\n"
    ));
    let input = dir.read("s/a.in");
    assert_eq!(
        input
            .lines()
            .filter(|line| line.contains(' '))
            .collect::<Vec<_>>(),
        ["1 2", "1 3", "2 2", "2 3"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_entry_depends_on_another(some in proptest::sample::subsequence(ENTRIES.to_vec(), 1..=4).prop_shuffle(), jobs in 1..4) {
        let (all, dir) = (files(&made(&recipe())), TestDir::new());
        dir.write("s/recipe.toml", HEAD.to_owned() + &some.concat()).line(&format!("regen s -j {jobs}")).exits(0);
        for (name, text) in files(&dir).iter().filter(|(name, _)| !name.starts_with("recipe")) {
            prop_assert_eq!(text, &all[name]);
        }
    }
}

#[test]
fn a_recipe_saved_by_an_editor_makes_the_same_cases() {
    let saved = made(&format!("\u{feff}{}", recipe().replace('\n', "\r\n")));
    assert_eq!(
        saved.read("s/recipe.lock"),
        made(&recipe()).read("s/recipe.lock")
    );
}

#[test]
fn check_shows_drift_and_writes_nothing() {
    let dir = made(&recipe());
    remove(&dir, &["s/big.in", "s/big.ans"]);
    dir.line("regen s --check").exits(0);
    remove(&dir, &["s/tiny.in"]);
    dir.write("s/hand.ans", "2\n");
    let before = files(&dir);
    dir.line("regen s --check")
        .exits(1)
        .says("s/hand.ans: line 1: expected 1, got 2")
        .says("s/tiny.in: missing");
    assert_eq!(files(&dir), before);
}

#[test]
fn check_sees_a_change_to_a_large_case_that_is_not_on_disk() {
    let dir = made(&recipe());
    remove(&dir, &["s/big.in", "s/big.ans"]);
    dir.write("s/recipe.toml", edited(&recipe(), &[("30%", "31%")]))
        .line("regen s --check")
        .exits(1)
        .says("recipe.lock");
}

#[test]
fn edits_and_strangers_files_are_never_lost() {
    let dir = made(&recipe());
    dir.write("s/hand.ans", "2\n")
        .write("s/races-2.in", "mine")
        .write("s/own.in", "own")
        .write("s/.gitignore", "mine");
    dir.write("s/recipe.toml", [HEAD, ENTRIES[0], ENTRIES[2]].concat());
    let before = files(&dir);
    dir.line("regen s")
        .exits(2)
        .says("hand.ans")
        .says("--force");
    assert_eq!(files(&dir), before);

    dir.line("regen s --force")
        .exits(0)
        .says("races-2.in has left the recipe");
    let after = files(&dir);
    let names: Vec<&str> = after.keys().map(String::as_str).collect();
    assert_eq!(
        names.join(" "),
        ".gitignore big.ans big.in hand.ans hand.in own.in races-2.ans races-2.in recipe.lock recipe.toml"
    );
    assert_eq!(
        [
            &after["hand.ans"],
            &after["races-2.in"],
            &after[".gitignore"]
        ],
        ["1\n", "mine", "mine"]
    );
}

#[test]
fn a_run_that_was_cut_short_is_finished_by_the_next() {
    let (dir, changed) = (
        made(&recipe()),
        recipe().replacen(HEAD, &format!("{HEAD}seed = 2\n"), 1),
    );
    let whole = made(&changed);
    dir.write("s/recipe.toml", changed)
        .write("s/races-1.in", whole.read("s/races-1.in"))
        .line("regen s")
        .exits(0);
    assert_eq!(files(&dir), files(&whole));
}

#[test]
fn a_failed_run_changes_nothing() {
    let dir = made(&recipe());
    dir.write(
        "s/recipe.toml",
        edited(
            &recipe(),
            &[("maps = 4", "maps = 5"), ("rows = 100", "rows = 1001")],
        ),
    );
    let before = files(&dir);
    dir.line("regen s")
        .exits(2)
        .says("recipe.toml:16: case big");
    assert_eq!(files(&dir), before);
}

#[test]
fn a_bad_recipe_is_refused_with_its_line() {
    for (old, new, message) in [
        ("walls", "wals", "recipe.toml:19: unknown field `wals`"),
        (
            "format = 1",
            "format = 2\nnovel = 1",
            "recipe.toml:1: this firedrill reads format 1",
        ),
        ("format = 1", "", "format = 1"),
        ("uva11624", "uva1", "recipe.toml:2:"),
        (
            "'big'",
            "'../big'",
            "recipe.toml:16: \"../big\" cannot name a case",
        ),
        ("'big'", "'Races-2'", "already a case called Races-2"),
        ("count = 2", "count = 99999999999", "at most 10000"),
        ("race-won", "race-one", "race-won"),
        ("JF", "JJ", "recipe.toml:4: case hand: the input is invalid"),
        ("'hand'", "'hand'\nanswer = '2'", "expected 1, got 2"),
        (
            "'hand'",
            "'hand'\nrows = 2",
            "takes only a name and an answer",
        ),
        ("uva11624", "boj4179", "a file of boj4179 holds 1"),
    ] {
        let dir = TestDir::new();
        dir.write("s/recipe.toml", edited(&recipe(), &[(old, new)]))
            .line("regen s")
            .exits(2)
            .says(message);
        assert_eq!(files(&dir).len(), 1);
    }
}

#[test]
fn a_suite_cannot_reach_outside_its_folder() {
    let dir = made(&recipe());
    let lock = dir.read("s/recipe.lock");
    dir.write("hand.in", dir.read("s/hand.in")).write(
        "s/recipe.lock",
        edited(&lock, &[("\"hand.in", "\"../hand.in")]),
    );
    dir.line("regen s --force")
        .exits(2)
        .says("not the name of a case's file");

    dir.write("s/recipe.lock", lock).write("secret", "hidden");
    remove(&dir, &["s/hand.ans"]);
    std::os::unix::fs::symlink("../secret", dir.path("s/hand.ans")).unwrap();
    assert!(
        !dir.line("regen s --check")
            .exits(2)
            .stdout
            .contains("hidden")
    );
    dir.line("regen s --force").exits(2);
    assert_eq!(
        [dir.read("secret"), dir.read("hand.in")],
        ["hidden", "1\n1 2\nJF\n"]
    );
}

#[test]
fn test_rebuilds_large_cases_in_memory() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = made(&recipe());
    dir.copy("solutions/uva11624/accepted/one_queue.c", "main.c", &[]);
    remove(&dir, &["s/big.in", "s/big.ans"]);
    dir.line("test main.c --suite s")
        .exits(0)
        .says("passes 5 cases");
    assert!(!dir.path("s/big.in").exists());
    dir.write("s/recipe.toml", edited(&recipe(), &[("30%", "31%")]))
        .line("test main.c --suite s")
        .exits(2)
        .says("firedrill regen s");
    dir.write("s/recipe.toml", edited(&recipe(), &[("'big'", "'new'")]))
        .line("test main.c --suite s")
        .exits(2)
        .says("case new is new");
}

#[test]
fn a_kept_counterexample_outlives_regen() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = made(&[HEAD, ENTRIES[0]].concat());
    dir.copy(
        "solutions/uva11624/wrong_answer/missed_fire_source.c",
        "main.c",
        &[],
    )
    .line("test main.c --suite s")
    .exits(0);
    dir.line("fuzz main.c -p soj1754 --add-to s")
        .exits(2)
        .says("is a suite for uva11624");
    dir.line("fuzz main.c -p uva11624 --first --seed 1 --add-to s")
        .exits(1)
        .says("kept as s/regression-");
    dir.line("regen s").exits(0);
    dir.line("regen s --check").exits(0);
    dir.line("test main.c --suite s")
        .exits(1)
        .says("such as regression-");
}

#[test]
fn init_starts_a_suite_for_a_description() {
    let dir = TestDir::new();
    let description = dir.line("problems lightoj1175").exits(0).stdout;
    dir.write(
        "mine.toml",
        edited(&description, &[("IMPOSSIBLE", "trapped")]),
    )
    .line("init s -p mine.toml")
    .exits(0);
    assert!(
        dir.read("s/recipe.toml")
            .contains("problem = \"../mine.toml\"")
    );
    assert!(dir.read("s/races.ans").contains("trapped"));
    dir.write("s/recipe.toml", "mine")
        .line("init s -p slikar")
        .exits(2)
        .says("exists already");
    assert_eq!(dir.read("s/recipe.toml"), "mine");
}

#[test]
fn init_starts_a_suite_for_the_users_own_programs() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "my gen.py",
        "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 1000)\n",
    )
    .write("echo.py", "print(input())\n");
    dir.run(&[
        "init",
        "s",
        "--generator",
        "'my gen.py' 5 {seed}",
        "--reference",
        "echo.py",
    ])
    .exits(0)
    .says("20 cases");
    assert!(dir.read("s/random-20.ans").starts_with("5 "));
    dir.write(
        "s/recipe.toml",
        edited(&dir.read("s/recipe.toml"), &[("count = 20", "count = 2")]),
    );
    dir.write("my gen.py", "print(1)\n")
        .line("regen s")
        .exits(0)
        .says("random-2.in is the same as random-1.in");
    dir.write("echo.py", "1 / 0\n")
        .line("regen s")
        .exits(2)
        .says("ZeroDivisionError");
}
