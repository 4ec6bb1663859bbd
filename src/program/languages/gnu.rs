//! What C and C++ share: a compiler that takes GCC's options, headers and sanitizers.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::exec::Command;
use crate::program::build_dir::{BuildDir, EXECUTABLE};
use crate::program::language::{
    Build, Compiled, Language, MIB, NATIVE, Product, Role, Runtime, has_extension,
};
use crate::program::sanitizer;
use crate::program::toolchain::{self, Finder, Toolchain};

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "h++", "inl", "ipp", "tcc"];
const COMMON: &str = "-DONLINE_JUDGE -w -fmax-errors=20 -pipe -pthread -idirafter .";

#[derive(Debug)]
pub struct Dialect {
    /// As `-x` takes it.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub compilers: &'static [&'static str],
    pub install: &'static str,
    /// Labels and flags, in the order that they are tried.
    pub standards: &'static [(&'static str, &'static str)],
}

#[derive(Debug)]
struct Flags {
    compile: &'static str,
    /// In the order that they are tried.
    link: &'static [&'static str],
}

const PLAIN: Flags = Flags {
    compile: "-O2",
    link: &[
        // A static program starts in half the time. Threads need all of an older libpthread.
        "-static -s -Wl,--whole-archive -lpthread -Wl,--no-whole-archive",
        "",
    ],
};

/// Copying no bytes from null and shifting into the sign bit harm no program. Address checks
/// describe what `object-size` would find, and better.
const SANITIZING: Flags = Flags {
    compile: "-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined \
              -fno-sanitize=nonnull-attribute,shift-base,object-size \
              -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    link: &[
        // Without `-no-pie`, older sanitizers crash at random on newer kernels.
        "-fsanitize=address,undefined -no-pie -static-libasan -static-libubsan -static-libstdc++ -static-libgcc",
        "-fsanitize=address,undefined",
    ],
};

const SANITIZED: Runtime = Runtime {
    time: (5, Duration::from_secs(2)),
    memory: (4, 256 * MIB),
    sanitized: true,
    out_of_memory: &[
        "std::bad_alloc",
        "AddressSanitizer: out-of-memory",
        "AddressSanitizer: allocation-size-too-big",
    ],
    out_of_stack: &["AddressSanitizer: stack-overflow"],
    // The stack must run out before the memory does, for the overflow to be reported.
    fit: Some(|command, limits| command.stack(limits.memory / 3 * 2)),
    ..NATIVE
};

pub struct Gnu {
    dialect: &'static Dialect,
    flags: &'static Flags,
    runtime: &'static Runtime,
    sanitizing: Option<&'static Gnu>,
}

impl Gnu {
    pub const fn plain(dialect: &'static Dialect, sanitizing: &'static Gnu) -> Gnu {
        Gnu {
            dialect,
            flags: &PLAIN,
            runtime: &NATIVE,
            sanitizing: Some(sanitizing),
        }
    }

    pub const fn sanitizing(dialect: &'static Dialect) -> Gnu {
        Gnu {
            dialect,
            flags: &SANITIZING,
            runtime: &SANITIZED,
            sanitizing: None,
        }
    }
}

impl Language for Gnu {
    fn extensions(&self) -> &'static [&'static str] {
        self.dialect.extensions
    }

    fn runtime(&self) -> &'static Runtime {
        self.runtime
    }

    fn toolchain(&self, _: &Finder) -> Result<Toolchain> {
        toolchain::find(self.dialect.compilers, self.dialect.install).map(Toolchain::new)
    }

    fn flags(&self) -> String {
        format!("{COMMON} {:?} {:?}", self.flags, self.dialect.standards)
    }

    fn imports(&self, text: &[u8], _: Role) -> Vec<PathBuf> {
        text.split(|&byte| byte == b'\n')
            .filter_map(included)
            .collect()
    }

    fn may_import(&self, path: &Path) -> bool {
        has_extension(path, HEADERS)
    }

    fn reads_any_encoding(&self, _: &[u8]) -> bool {
        true
    }

    fn empty_program(&self) -> &'static str {
        "#include <stdio.h>\nint main(void) { return 0; }\n"
    }

    fn compile(&self, shop: &BuildDir) -> Result<Compiled> {
        const OBJECT: &str = "program.o";
        let standard = shop.first_that_works(self.dialect.standards, |(_, standard)| {
            (shop.compiler().arg(standard))
                .args(COMMON.split_whitespace())
                .args(self.flags.compile.split_whitespace())
                .args(["-c", "-o", OBJECT, "-x", self.dialect.name])
                .arg(shop.main.argument())
        })?;
        let label = match standard {
            Ok((label, _)) => label.into(),
            Err(refusal) => return Ok(Err(refusal.message)),
        };
        let linked = shop.first_that_works(self.flags.link, |flags| {
            (shop.compiler().args([OBJECT, "-pthread", "-lm"]))
                .args(flags.split_whitespace())
                .arg("-o")
                .arg(shop.executable())
        })?;
        let start = EXECUTABLE.into();
        Ok(linked
            .map(|_| Product { label, start })
            .map_err(|refusal| refusal.message))
    }

    fn command(&self, build: &Build) -> Command {
        let command = Command::new(build.folder.join(build.start));
        if self.runtime.sanitized {
            sanitizer::configure(command)
        } else {
            command
        }
    }

    fn sanitized(&self) -> Option<&'static dyn Language> {
        self.sanitizing.map(|language| language as _)
    }
}

/// The file that an `#include` line names.
fn included(line: &[u8]) -> Option<PathBuf> {
    let directive = line
        .trim_ascii_start()
        .strip_prefix(b"#")?
        .trim_ascii_start();
    let (close, rest) = match directive.strip_prefix(b"include")?.trim_ascii_start() {
        [b'"', rest @ ..] => (b'"', rest),
        [b'<', rest @ ..] => (b'>', rest),
        _ => return None,
    };
    let name = Path::new(OsStr::from_bytes(rest.split(|&byte| byte == close).next()?));
    // `<map>` is never the file of that name beside the source.
    (close == b'"' || has_extension(name, HEADERS)).then(|| name.into())
}
