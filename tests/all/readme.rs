//! The README's commands work, and its sample run is real.

use std::process::Command;

use crate::common::{Ran, TestDir, have, repo};

/// The lines of every code block in `language`.
fn code(language: &str) -> Vec<String> {
    let readme = std::fs::read_to_string(repo("README.md")).unwrap();
    let blocks = readme
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language));
    blocks
        .flat_map(|block| block.trim().lines().map(str::to_owned))
        .collect()
}

/// Runs `line` in a shell in `folder`, with the binary under test as `firedrill`.
pub fn shell(dir: &TestDir, folder: &str, line: &str) -> Ran {
    let firedrill = dir.command(&[]);
    let mut shell = Command::new("bash");
    for (name, value) in firedrill.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    let script = format!("set -o pipefail; firedrill() {{ \"$0\" \"$@\"; }}; {line}");
    Ran::of(
        shell
            .args(["-c", &script])
            .arg(firedrill.get_program())
            .current_dir(dir.path(folder))
            .output()
            .unwrap(),
    )
}

fn clone() -> TestDir {
    let dir = TestDir::new();
    let copied = Command::new("cp")
        .args(["-r", &repo("solutions"), &repo("examples")])
        .arg(dir.path(""))
        .status();
    assert!(copied.unwrap().success());
    dir
}

#[test]
fn every_command_exits_as_it_says() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let (dir, mut folder, mut ran) = (clone(), String::new(), 0);
    for line in code("sh") {
        let line = line.replace("cargo run --release --", "firedrill");
        match line.split_once(' ') {
            Some(("cd", to)) => folder = to.to_owned(),
            Some(("firedrill", _)) => {
                shell(&dir, &folder, &line).exits(line.contains("# exit 1").into());
                ran += 1;
            }
            // `scripts/check-install.sh` covers `cargo install`, and this is `cargo test`.
            Some(("#" | "cargo", _)) | None => {}
            Some(_) => panic!("the README has a command that this test does not know: {line}"),
        }
    }
    assert!(ran >= 10);
}

#[test]
fn the_sample_run_is_what_is_printed() {
    let (dir, samples) = (TestDir::new(), code("text"));
    let second = samples
        .iter()
        .rposition(|line| line.starts_with("$ "))
        .unwrap();
    let (sample, from_statement) = samples.split_at(second);
    dir.copy(
        "solutions/uva11624/wrong_answer/walled_off_fire.rs",
        "main.rs",
        &[],
    );
    let ran = shell(&dir, "", sample[0].strip_prefix("$ ").unwrap()).exits(1);
    // The last line has a time in it.
    let shown = sample[1..sample.len() - 1].join("\n");
    assert!(ran.stdout.starts_with(&shown), "{}", ran.stdout);

    if have(&["python3"]) {
        let ran = shell(&clone(), "examples/statement", &from_statement[0][2..]).exits(1);
        assert!(
            ran.stdout.starts_with(&from_statement[1..].join("\n")),
            "{}",
            ran.stdout
        );
    }
}
