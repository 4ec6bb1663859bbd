//! Running the real binary in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// A path in the repository.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Whether all of `programs` are installed. In CI they must be.
pub fn have(programs: &[&str]) -> bool {
    let Some(missing) = programs
        .iter()
        .find(|program| which::which(program).is_err())
    else {
        return true;
    };
    assert!(
        std::env::var_os("CI").is_none(),
        "{missing} must be installed in CI"
    );
    // The test harness captures `eprintln!`, but not this.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("skipped {test}: no {missing}\n").as_bytes(),
    )
    .unwrap();
    false
}

/// Whether the toolchain for the source at `path` is installed.
pub fn can_build(path: &str) -> bool {
    match path.rsplit('.').next() {
        Some("c") => have(&["gcc"]),
        Some("cpp") => have(&["g++"]),
        Some("java") => have(&["javac", "java"]),
        Some("py") => have(&["python3"]),
        _ => true,
    }
}

/// An empty working folder. Builds are cached across tests.
pub struct TestDir(tempfile::TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Writes the repository's file `from` as `name`, with each of `edits` made once.
    pub fn copy(&self, from: &str, name: &str, edits: &[(&str, &str)]) -> &Self {
        self.write(
            name,
            edited(&std::fs::read_to_string(repo(from)).unwrap(), edits),
        )
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_firedrill"));
        command.args(args).current_dir(self.0.path());
        command.env(
            "FIREDRILL_CACHE_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        );
        for name in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CLICOLOR_FORCE",
            "COLUMNS",
            "RUST_BACKTRACE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.feed(args, "")
    }

    /// Runs the words of `line`, as a shell would split them.
    pub fn line(&self, line: &str) -> Ran {
        self.run(
            &shlex::split(line)
                .unwrap()
                .iter()
                .map(String::as_str)
                .collect::<Vec<_>>(),
        )
    }

    pub fn feed(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
        Ran::of(
            assert_cmd::Command::from_std(self.command(args))
                .write_stdin(input)
                .output()
                .unwrap(),
        )
    }
}

/// `text` with each of `edits` made once.
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "there is no `{old}` to edit");
        text.replacen(old, new, 1)
    })
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("firedrill prints UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is on standard output or standard error, wherever lines were wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let found = [&self.stdout, &self.stderr]
            .iter()
            .any(|said| flat(said).contains(&flat(text)));
        assert!(found, "no `{text}` in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}
