//! Java.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::java_outline::{self, Outline};
use crate::exec::{Command, Limits};
use crate::program::build_dir::BuildDir;
use crate::program::language::{Build, Compiled, Language, MIB, NATIVE, Product, Role, Runtime};
use crate::program::toolchain::{self, Finder, Toolchain};

const COMPILE: &str = "-encoding UTF-8 -nowarn -proc:none -J-XX:+UseSerialGC \
    -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g";
/// The virtual machine's own warnings would go to standard output, and make a right answer wrong.
/// With reserved pages, it takes several times the stack's size in memory to report an overflow.
const RUN: &str = "-XX:+UseSerialGC -Xss64m -XX:-UsePerfData -XX:CICompilerCount=2 \
    -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:+DisplayVMOutputToStderr \
    -XX:StackReservedPages=0 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true";
/// What the virtual machine needs beside the heap.
const OVERHEAD: u64 = 64 * MIB;

const RUNTIME: Runtime = Runtime {
    time: (2, Duration::from_secs(1)),
    memory: (2, OVERHEAD),
    starts_slowly: true,
    out_of_memory: &["java.lang.OutOfMemoryError"],
    out_of_stack: &["java.lang.StackOverflowError"],
    fit: Some(fit_heap),
    ..NATIVE
};

fn fit_heap(command: Command, limits: Limits) -> Command {
    // Garbage can fill the whole heap, so a deep stack needs room of its own.
    let reserved = OVERHEAD + (limits.memory / 8).min(64 * MIB);
    let heap = limits
        .memory
        .saturating_sub(reserved)
        .clamp(16 * MIB, 30 << 30);
    command.first_arg(format!("-Xmx{}m", heap / MIB))
}

pub struct Java;

/// The real `java` behind `shim`.
pub fn runtime(finder: &Finder, shim: &Path) -> Result<Toolchain> {
    installation(
        finder,
        shim,
        &["-XshowSettings:properties", "-version"],
        "java",
    )
}

fn installation(finder: &Finder, shim: &Path, question: &[&str], tool: &str) -> Result<Toolchain> {
    let mut home = finder.ask(shim, question, "java.home = ")?.remove(0);
    // Java 8 names the runtime inside its development kit.
    if !home.join("bin").join(tool).exists() {
        home.pop();
    }
    let mut toolchain = Toolchain::new(home.join("bin").join(tool));
    toolchain.readable.push(home.join("jre"));
    let settings = |name: &str| name.starts_with("java") || name == "crypto-policies";
    toolchain.add_within(Path::new("/etc"), settings);
    Ok(toolchain)
}

impl Language for Java {
    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn runtime(&self) -> &'static Runtime {
        &RUNTIME
    }

    fn toolchain(&self, finder: &Finder) -> Result<Toolchain> {
        let install = "a Java development kit (on Debian or Ubuntu: apt install default-jdk)";
        let question = ["-J-XshowSettings:properties", "-version"];
        installation(
            finder,
            &toolchain::find(&["javac"], install)?,
            &question,
            "javac",
        )
    }

    fn flags(&self) -> String {
        COMPILE.into()
    }

    fn imports(&self, text: &[u8], role: Role) -> Vec<PathBuf> {
        // The neighbours of a solution are other people's solutions.
        if role == Role::Solution {
            return Vec::new();
        }
        let text = String::from_utf8_lossy(text);
        let names = java_outline::foreign_names(&text).into_iter();
        names.map(|name| format!("{name}.java").into()).collect()
    }

    fn empty_program(&self) -> &'static str {
        "class Main { public static void main(String[] args) {} }\n"
    }

    fn compile(&self, shop: &BuildDir) -> Result<Compiled> {
        let outline = Outline::of(&String::from_utf8_lossy(&shop.main.text));
        let name = shop.unicode_argument()?;
        // A public class must be in a file of its name.
        let copy = format!("{}.java", outline.public_class.as_deref().unwrap_or("Main"));
        std::fs::rename(shop.folder.join(&name), shop.folder.join(&copy))?;
        let javac = shop.compiler().args(COMPILE.split_whitespace());
        if let Err(refusal) = shop.run(javac.arg("-d").arg(&shop.output).arg(&copy))? {
            return Ok(Err(refusal
                .message
                .replace(&format!("{copy}:"), &format!("{name}:"))));
        }
        let label = "Java".into();
        Ok(match outline.main_class {
            Some(start) => Ok(Product { label, start }),
            None => Err(format!("{name}: no class has a method `void main`")),
        })
    }

    fn command(&self, build: &Build) -> Command {
        let java = Command::new(build.toolchain.program.with_file_name("java"));
        (build.toolchain.equip(java).args(RUN.split_whitespace()))
            .arg("-cp")
            .arg(build.folder)
            .arg(build.start)
            .readable(build.folder)
            .env("LC_ALL", "C.UTF-8")
            .stack(8 * MIB)
            .with_background_threads()
    }
}
