//! Suites as people keep them: other layouts, stale cases, edits, and exporting again.

use std::io::Write;
use std::os::unix::fs::symlink;

use crate::common::{TestDir, have};

const ADD: &str = "print(sum(map(int, input().split())))\n";
const RECIPE: &str = "format = 1\nreference = 'ref.py'\n[[case]]\nname = 'a'\ninput = '1 2'\n";

fn with_three() -> Option<TestDir> {
    let dir = TestDir::new();
    dir.write("three.py", "print(3)\n").write("add.py", ADD);
    have(&["python3"]).then_some(dir)
}

fn with_recipe() -> Option<TestDir> {
    let dir = with_three()?;
    dir.write("s/ref.py", ADD)
        .write("s/recipe.toml", RECIPE)
        .line("regen s")
        .exits(0);
    Some(dir)
}

#[test]
fn cases_are_found_behind_links_in_zips_and_in_cph() {
    let Some(dir) = with_three() else { return };
    dir.write("t/1.in", "1 2\r\n")
        .write("t/1.ans", "3\n")
        .write("t/3.ans", "9\n");
    dir.write("big/input/2.txt", "7 2\n")
        .write("big/output/2.txt", "9\n");
    symlink("../big", dir.path("t/more")).unwrap();
    dir.line("test three.py --suite t")
        .exits(1)
        .says("fails 1 of 2 cases, such as more/input/2")
        .says("without an answer: t/3.ans")
        .says("which a judge would keep: t/1.in");
    dir.line("test three.py --suite big/input/2.txt").exits(1);

    let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("t.zip")).unwrap());
    for (name, text) in [
        ("t/IN1.TXT", "7 2\n"),
        ("t/OUT1.TXT", "9\n"),
        ("__MACOSX/t/x.in", ""),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    dir.line("test add.py --suite t.zip")
        .exits(0)
        .says("1 case in t.zip");

    dir.write(
        ".cph/.add.py_1f.prob",
        r#"{"timeLimit": 7000, "tests": [{"id": 1, "input": "7 2", "output": "9"}]}"#,
    );
    dir.line("test add.py")
        .exits(0)
        .says("7s (.add.py_1f.prob)");
}

#[test]
fn a_pipe_or_a_broken_link_is_an_error() {
    let Some(dir) = with_three() else { return };
    dir.write("t/1.ans", "3\n");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(dir.path("t/1.in"))
            .status()
            .unwrap()
            .success()
    );
    for line in [
        "test add.py --suite t",
        "export t --to oj --out o",
        "diff t t",
    ] {
        dir.line(line).exits(2).says("t/1.in is not a plain file");
    }
    symlink("gone", dir.path("t/group")).unwrap();
    dir.line("test add.py --suite t")
        .exits(2)
        .says("t/group is a broken link");
}

#[test]
fn a_path_names_a_problem_only_if_the_suite_agrees() {
    let Some(dir) = with_three() else { return };
    dir.write("1175/1.in", "1 2\n")
        .write("1175/1.ans", "3\n")
        .write("3055.py", ADD);
    dir.line("test 3055.py add.py --suite 1175").exits(0);
    dir.line("test add.py 3055.py --suite 1175").exits(0);
    dir.line("export 1175 --to oj --out o").exits(0);
}

#[test]
fn a_near_miss_suggests_the_option_that_would_pass() {
    let Some(dir) = with_three() else { return };
    dir.write("t/1.in", "1 2\n").write("t/1.ans", "3.0000001\n");
    dir.line("test add.py --suite t")
        .exits(1)
        .says("give --tolerance 1e-6");
    dir.line("test add.py --suite t --tolerance 1e6")
        .exits(2)
        .says("such as 1e-6");
    dir.write("log.py", "print('##[error]')\n");
    let ran = dir.line("test log.py --suite t --json").exits(1);
    assert!(!ran.stdout.contains("##["));
}

#[test]
fn a_suite_that_is_behind_names_regen() {
    let Some(dir) = with_recipe() else { return };
    let is_behind = || {
        dir.line("test three.py --suite s")
            .exits(2)
            .says("firedrill regen");
        dir.line("export s --to oj --out o")
            .exits(2)
            .says("firedrill regen");
    };
    dir.write("s/ref.py", "print(4)\n");
    is_behind();
    dir.write("s/ref.py", format!("# The same.\n{ADD}"))
        .line("test three.py --suite s")
        .exits(0);
    dir.write("s/recipe.toml", RECIPE.replace("1 2", "5 6"));
    is_behind();
    dir.write("s/recipe.toml", RECIPE)
        .write("s/regression-a.in", "2 2\n")
        .write("s/regression-a.ans", "3\n");
    is_behind();
    dir.line("regen s --check")
        .exits(1)
        .says("regression-a.ans");
    dir.line("regen s").exits(2);
    dir.line("regen s --force").exits(0);
    assert_eq!(dir.read("s/regression-a.ans"), "4\n");
    assert!(!dir.read("s/recipe.lock").contains("regression"));
}

#[test]
fn a_reference_that_never_prints_is_an_error() {
    let Some(dir) = with_three() else { return };
    dir.write("gen.py", "import sys\nprint(sys.argv[1], 2)\n")
        .write("mute.py", "");
    dir.line("test mute.py --generator gen.py --reference mute.py --cases 2")
        .exits(2)
        .says("printed nothing");
    dir.write("s/ref.py", "")
        .write("s/recipe.toml", RECIPE)
        .line("regen s")
        .exits(2)
        .says("printed nothing");
    assert!(!dir.path("s/a.ans").exists());
}

#[test]
fn regen_keeps_an_edit_made_meanwhile_and_clears_what_a_killed_run_left() {
    let Some(dir) = with_recipe() else { return };
    // The reference makes the edit, once regen has looked at the first case.
    let edit = format!(
        "if input() == 'last':\n    open({:?}, 'w').write('mine')\nprint(1)\n",
        dir.path("s/a.in")
    );
    dir.write("s/ref.py", edit)
        .write(
            "s/recipe.toml",
            RECIPE.replace("1 2", "5 6") + "[[case]]\nname = 'b'\ninput = 'last'\n",
        )
        .write("s/.firedrill-drafts-abc123/a.in", "");
    dir.line("regen s -j1 --no-sandbox")
        .exits(2)
        .says("was edited while");
    assert_eq!(dir.read("s/a.in"), "mine");
    assert!(!dir.path("s/.firedrill-drafts-abc123").exists());
}

#[test]
fn exporting_again_replaces_only_what_was_exported() {
    let Some(dir) = with_recipe() else { return };
    let recipe = format!("title = 'A & B'\nstatement = 'task.tex'\n{RECIPE}");
    dir.write("s/task.tex", "Add $a$ and $b$.\r\n")
        .write("s/recipe.toml", &recipe);
    let export = |out: &str| dir.line(&format!("export s --to kattis --out {out}"));
    export("p").exits(0);
    export("p.zip").exits(0);
    let statement = "p/problem_statement/problem.en.tex";
    assert_eq!(
        dir.read(statement),
        "\\problemname{A \\& B}\n\nAdd $a$ and $b$.\n"
    );

    dir.write(statement, "mine").write("p/notes", "mine");
    dir.write("s/recipe.toml", recipe.replace("'a'", "'b'"))
        .line("regen s")
        .exits(0);
    export("p").exits(0).says("kept as you edited them");
    export("p.zip").exits(0);
    assert_eq!([dir.read(statement), dir.read("p/notes")], ["mine"; 2]);
    assert!(
        dir.path("p/data/secret/1-b.in").exists() && !dir.path("p/data/secret/1-a.in").exists()
    );

    dir.write("s/task.tex", "Another.\n");
    export("p").exits(2).says("would be lost");
    let file = std::fs::File::options()
        .read(true)
        .write(true)
        .open(dir.path("p.zip"));
    let mut zip = zip::ZipWriter::new_append(file.unwrap()).unwrap();
    zip.start_file("notes", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.finish().unwrap();
    export("p.zip").exits(2).says("exists already");
}

#[test]
fn an_export_keeps_the_comparison_and_refuses_a_wrong_answer() {
    let Some(dir) = with_three().filter(|_| have(&["g++"])) else {
        return;
    };
    dir.write("w/1.in", "1\n1 1\nJ\n").write("w/1.ans", "5\n");
    dir.line("export w -p uva11624 --to oj --out o")
        .exits(2)
        .says("its answer is wrong");
    dir.write("t/1.in", "1 2\n")
        .write("t/1.ans", "3.0000001\n")
        .write("four.py", "print(4)\n");
    dir.line("export t --to oj --out o --tolerance 1e-6")
        .exits(0);
    dir.line("test three.py --suite o --checker o/checker/checker.cpp")
        .exits(0);
    dir.line("test four.py --suite o --checker o/checker/checker.cpp")
        .exits(1);
}

#[test]
fn validate_takes_a_validator() {
    let Some(dir) = with_three() else { return };
    dir.write("valid.py", "assert input() != '0', 'no zeros'\n")
        .write("1.in", "1\n")
        .write("0.in", "0\n");
    dir.line("validate --validator valid.py 1.in")
        .exits(0)
        .says("1.in: valid");
    dir.line("validate --validator valid.py 1.in 0.in")
        .exits(1)
        .says("no zeros");
}

#[test]
fn an_export_keeps_clear_of_its_suite_and_drops_no_flag() {
    let dir = TestDir::new();
    dir.write("t/1.in", "1\n").write("t/1.ans", "1\n");
    dir.line("export t --to kattis --out p").exits(0);
    for line in [
        "t --to oj --out t/oj",
        "p --to oj --out p",
        "p/data --to oj --out p",
    ] {
        dir.line(&format!("export {line}"))
            .exits(2)
            .says("a place apart");
    }
    dir.line("export t --to oj --out o -D N=1")
        .exits(2)
        .says("cannot keep");
}
