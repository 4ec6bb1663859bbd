//! Rust.

use std::path::PathBuf;

use anyhow::Result;

use crate::exec::Command;
use crate::program::build_dir::{BuildDir, EXECUTABLE};
use crate::program::language::{Build, Compiled, Language, NATIVE, Product, Role, Runtime};
use crate::program::toolchain::{self, Finder, Toolchain};

const FLAGS: &str =
    "-O -Awarnings -Cstrip=symbols --cfg online_judge --crate-name main --crate-type bin";
/// In the order that they are tried. A static program starts in half the time.
const VARIANTS: &[&str] = &[
    "--edition=2021 -Ctarget-feature=+crt-static -Crelocation-model=static",
    "--edition=2021",
    "--edition=2024",
    "--edition=2015",
];

pub struct Rust;

impl Language for Rust {
    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn runtime(&self) -> &'static Runtime {
        &NATIVE
    }

    fn toolchain(&self, finder: &Finder) -> Result<Toolchain> {
        let proxy = toolchain::find(&["rustc"], "Rust (https://rustup.rs)")?;
        let sysroot = finder.ask(&proxy, &["--print", "sysroot"], "")?.remove(0);
        let real = Some(sysroot.join("bin/rustc")).filter(|real| real.exists());
        let mut toolchain = Toolchain::new(real.unwrap_or(proxy));
        toolchain.add_prefix(&sysroot);
        Ok(toolchain)
    }

    fn flags(&self) -> String {
        format!("{FLAGS} {VARIANTS:?}")
    }

    fn imports(&self, text: &[u8], _: Role) -> Vec<PathBuf> {
        let text = String::from_utf8_lossy(text);
        let declared = text
            .split("mod ")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(';')?.0));
        declared
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
            .flat_map(|name| [format!("{name}.rs").into(), format!("{name}/mod.rs").into()])
            .collect()
    }

    fn empty_program(&self) -> &'static str {
        "fn main() {}\n"
    }

    fn compile(&self, shop: &BuildDir) -> Result<Compiled> {
        let source = shop.unicode_argument()?;
        let built = shop.first_that_works(VARIANTS, |variant| {
            (shop
                .compiler()
                .args(FLAGS.split(' '))
                .args(variant.split(' ')))
            .arg("-o")
            .arg(shop.executable())
            .arg(&source)
        })?;
        let product = Product {
            label: "Rust".into(),
            start: EXECUTABLE.into(),
        };
        Ok(built.map(|_| product).map_err(|refusal| refusal.message))
    }

    fn command(&self, build: &Build) -> Command {
        Command::new(build.folder.join(build.start))
    }
}
