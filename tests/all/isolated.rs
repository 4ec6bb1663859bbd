//! A folder with a suite of two cases, and with a cache, a temporary folder and perhaps a user of
//! its own, at which `firedrill test` is run. The answer to each case is 1.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Ran, TestDir, repo};

pub const FIREDRILL: &str = env!("CARGO_BIN_EXE_firedrill");
const NOBODY: u32 = 65534;

pub struct IsolatedTestDir {
    dir: TestDir,
    /// For `nobody`, who may have no way to the binary by its path.
    binary: Option<File>,
}

impl IsolatedTestDir {
    pub fn new() -> IsolatedTestDir {
        let dir = IsolatedTestDir {
            dir: TestDir::new(),
            binary: None,
        };
        // The longer input comes first, so that the second run would show what is left of it.
        dir.write("suite/1.in", "1\n2 3\nJ..\n...\n");
        dir.write("suite/2.in", "1\n1 1\nJ\n");
        dir.write("suite/1.ans", "1\n");
        dir.write("suite/2.ans", "1\n");
        fs::create_dir(dir.path("tmp")).unwrap();
        dir
    }

    /// A folder for an ordinary user, whoever runs the tests.
    pub fn unprivileged() -> IsolatedTestDir {
        let mut dir = IsolatedTestDir::new();
        if is_root() {
            dir.binary = Some(File::open(FIREDRILL).unwrap());
        }
        dir
    }

    /// One folder for an ordinary user, and one for root if that is who runs the tests.
    pub fn for_each_user() -> impl Iterator<Item = IsolatedTestDir> {
        [
            Some(IsolatedTestDir::unprivileged()),
            is_root().then(IsolatedTestDir::new),
        ]
        .into_iter()
        .flatten()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.path(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        self.dir
            .write(name.as_ref().to_str().unwrap(), bytes)
            .path(name)
    }

    /// Writes through another process. A file that this one has open for writing cannot be
    /// executed while any of its other threads is starting a child.
    pub fn write_script(&self, name: &str, text: &str) -> PathBuf {
        let draft = self.write(format!("{name}.draft"), text);
        let path = self.path(name);
        assert!(
            Command::new("cp")
                .arg(&draft)
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Copies a program of `tests/programs/misbehaving`, with `TARGET` defined.
    pub fn misbehaving(&self, name: &str, target: impl std::fmt::Debug) -> String {
        let folder = PathBuf::from(repo("tests/programs/misbehaving"));
        let name = format!("{name}.c");
        let text = fs::read_to_string(folder.join(&name)).unwrap();
        self.write("bounded.h", fs::read(folder.join("bounded.h")).unwrap());
        self.write(&name, format!("#define TARGET {target:?}\n{text}"));
        name
    }

    /// `program`, to be run in this folder by its user.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        (command.current_dir(self.path("")))
            .env("FIREDRILL_CACHE_DIR", self.path("cache"))
            .env("TMPDIR", self.path("tmp"))
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("GITHUB_ACTIONS");
        if self.binary.is_some() {
            for entry in walkdir::WalkDir::new(self.path("")) {
                lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
            }
            command.uid(NOBODY).gid(NOBODY).env("HOME", self.path(""));
        }
        command
    }

    pub fn firedrill(&self) -> Command {
        match &self.binary {
            Some(binary) => self.command(format!("/proc/self/fd/{}", binary.as_raw_fd())),
            None => self.command(FIREDRILL),
        }
    }

    /// `firedrill test`, to which flags can be added.
    pub fn test(&self, solution: impl AsRef<Path>) -> Command {
        let mut command = self.firedrill();
        command.args(test_arguments(solution));
        command
    }

    pub fn judge(&self, solution: impl AsRef<Path>, flags: &[&str]) -> Ran {
        ran(self.test(solution).args(flags))
    }

    /// The names in one of the folder's folders.
    pub fn list(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

pub fn test_arguments(solution: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut arguments = vec!["test".into(), Path::new(".").join(solution)];
    arguments.extend(["--suite", "suite", "-p", "uva11624", "--json"].map(PathBuf::from));
    arguments
}

fn is_root() -> bool {
    cfg!(target_os = "linux") && rustix::process::geteuid().is_root()
}

/// Assertions on what `firedrill test` reported.
pub trait Judged {
    fn is(self, verdict: &str) -> Self;

    fn gives_no_verdict(self) -> Self;
}

impl Judged for Ran {
    #[track_caller]
    fn is(self, verdict: &str) -> Ran {
        assert_eq!(self.json()["solutions"][0]["verdict"], verdict, "{self:#?}");
        self
    }

    #[track_caller]
    fn gives_no_verdict(self) -> Ran {
        assert_eq!(self.stdout, "");
        self.exits(2)
    }
}

pub fn ran(command: &mut Command) -> Ran {
    Ran::of(command.output().unwrap())
}
