use std::io::Write;
use std::process::{Command, Stdio};

use super::{FORMATS, input, spec};
use crate::rng::Rng;
use crate::spec::Request;

/// All the validators go into one program, since each build takes seconds.
#[test]
fn the_exported_validator_agrees_with_the_spec() {
    if which::which("g++").is_err() {
        assert!(
            std::env::var_os("CI").is_none(),
            "g++ must be installed in CI"
        );
        return;
    }
    let shared = include_str!("../validator.cpp");
    let (mut program, mut choice) = (shared.to_owned(), String::new());
    for (at, (text, ..)) in FORMATS.iter().enumerate() {
        program += &format!(
            "namespace spec{at} {{\n{}}}\n",
            &spec(text).cpp_validator()[shared.len()..]
        );
        choice += &format!("if (atoi(arguments[1]) == {at}) return spec{at}::main();\n");
    }
    program += &format!("int main(int, char** arguments) {{\n{choice}}}\n");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.cpp"), program).unwrap();
    let built = Command::new("g++")
        .args(["-std=c++11", "all.cpp", "-o", "all"])
        .current_dir(folder.path())
        .status();
    assert!(built.unwrap().success());

    for (at, (text, good, bad)) in FORMATS.iter().enumerate() {
        let spec = spec(text);
        let generated = (0..6).map(|index| {
            let rng = &mut Rng::new(6, index);
            let mut text = spec.write(&spec.generate_file(rng, Request::default(), index).unwrap());
            let place = rng.below(text.len());
            if index >= 2 {
                text[place] = rng.choose(*b"0123 \n");
            }
            text
        });
        for input in bad
            .iter()
            .chain([good])
            .map(|lines| input(lines))
            .chain(generated)
        {
            let mut command = Command::new(folder.path().join("all"));
            let mut child = command
                .arg(at.to_string())
                .stdin(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            child.stdin.take().unwrap().write_all(&input).unwrap();
            let wanted = if spec.validate(&input).is_ok() {
                42
            } else {
                43
            };
            assert_eq!(
                child.wait().unwrap().code(),
                Some(wanted),
                "{} in\n{text}",
                input.escape_ascii()
            );
        }
    }
}
