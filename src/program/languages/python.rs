//! Python.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::exec::Command;
use crate::program::build_dir::BuildDir;
use crate::program::language::{Build, Compiled, Language, MIB, NATIVE, Product, Role, Runtime};
use crate::program::toolchain::{self, Finder, Toolchain};

const WHERE: &str = "import sys; del sys.path[0]; import site; \
    print('\\n'.join([sys.executable, site.getuserbase(), site.getusersitepackages(), \
    sys.prefix, getattr(sys, 'base_prefix', sys.prefix)]))";
/// Only checks the syntax, so that an error in it is a compile error.
const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const SCRIPT: &str = "solution.py";

const RUNTIME: Runtime = Runtime {
    time: (3, Duration::from_secs(2)),
    memory: (2, 32 * MIB),
    starts_slowly: true,
    out_of_memory: &["\nMemoryError"],
    out_of_stack: &["\nRecursionError"],
    ..NATIVE
};

pub struct Python;

/// The real interpreter behind `shim`, with its virtual environment and the user's packages.
pub fn installation(finder: &Finder, shim: &Path) -> Result<Toolchain> {
    let mut paths = finder.ask(shim, &["-E", "-c", WHERE], "")?.into_iter();
    let mut toolchain = Toolchain::new(paths.next().unwrap_or_default());
    toolchain
        .env
        .extend(paths.next().map(|base| ("PYTHONUSERBASE", base.into())));
    toolchain.readable.extend(paths.next());
    paths.for_each(|prefix| toolchain.add_prefix(&prefix));
    toolchain.add_within(Path::new("/etc"), |name| name.starts_with("python"));
    // A fixed hash seed makes the order of a set the same on every run.
    toolchain
        .env
        .extend([("PYTHONHASHSEED", "0".into()), ("PYTHONUTF8", "1".into())]);
    Ok(toolchain)
}

impl Language for Python {
    fn extensions(&self) -> &'static [&'static str] {
        &["py", "py3"]
    }

    fn runtime(&self) -> &'static Runtime {
        &RUNTIME
    }

    fn toolchain(&self, finder: &Finder) -> Result<Toolchain> {
        let install = "Python 3 (on Debian or Ubuntu: apt install python3)";
        installation(finder, &toolchain::find(&["python3"], install)?)
    }

    fn flags(&self) -> String {
        CHECK.into()
    }

    fn reads_any_encoding(&self, text: &[u8]) -> bool {
        let text = String::from_utf8_lossy(text).to_lowercase();
        let declares = |line: &str| line.contains("coding:") || line.contains("coding=");
        text.lines()
            .take(2)
            .any(|line| declares(line) && !line.contains("utf"))
    }

    fn empty_program(&self) -> &'static str {
        ""
    }

    fn compile(&self, shop: &BuildDir) -> Result<Compiled> {
        let start = shop.unicode_argument()?;
        if let Err(refusal) = shop.run(shop.compiler().args(["-I", "-S", "-c", CHECK, &start]))? {
            return Ok(Err(refusal.message));
        }
        // Under its own name, a file called `queue.py` would hide the library's module.
        std::fs::write(shop.output.join(SCRIPT), &shop.main.text)?;
        Ok(Ok(Product {
            label: "Python".into(),
            start: SCRIPT.into(),
        }))
    }

    fn command(&self, build: &Build) -> Command {
        let python = build.toolchain.command().arg("-B");
        match build.role {
            Role::Solution => python
                .arg(build.folder.join(build.start))
                .readable(build.folder),
            // In its own folder it finds its modules and its data.
            Role::Helper => python.arg(build.original).readable(build.original),
        }
    }
}
