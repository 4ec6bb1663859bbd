//! One self-contained page, for `fuzz`, `shrink`, `show` and `test`.
//!
//! Templates escape every value, and the script gets its data from attributes, so nothing that a
//! user wrote is ever inside a `<script>`. The page's policy admits only our own script.

mod findings;
mod gallery;
mod graph;
mod table;
mod text;

use std::sync::LazyLock;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value};
use sha2::{Digest, Sha256};

pub use self::findings::fuzz;
pub use self::gallery::Gallery;
pub use self::table::test;
use super::file::MARK;
use crate::fire::player;
use crate::units::{counted, thousands};

const TEMPLATES: [(&str, &str); 7] = [
    ("player.html", player::TEMPLATE),
    ("page.html", include_str!("templates/page.html")),
    ("parts.html", include_str!("templates/parts.html")),
    ("fuzz.html", include_str!("templates/fuzz.html")),
    ("show.html", include_str!("templates/show.html")),
    ("test.html", include_str!("templates/test.html")),
    ("panes.html", include_str!("templates/panes.html")),
];
const STYLE: &[&str] = &[
    include_str!("assets/page.css"),
    player::STYLE,
    include_str!("assets/table.css"),
];
const SCRIPT: &[&str] = &[
    include_str!("assets/unpack.js"),
    player::SCRIPT,
    include_str!("assets/table.js"),
    include_str!("assets/page.js"),
];

fn render(template: &str, values: Value) -> Result<String> {
    static ENVIRONMENT: LazyLock<Environment> =
        LazyLock::new(|| environment().expect("the built-in templates parse"));
    let render = || ENVIRONMENT.get_template(template)?.render(values);
    render().context("cannot make the HTML report")
}

fn environment() -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    environment.add_filter("thousands", thousands);
    environment.add_filter("counted", |number: u64, noun: &str| counted(number, noun));
    environment.add_global("mark", Value::from_safe_string(MARK.to_owned()));
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    for (name, source) in [("style", STYLE), ("script", SCRIPT)] {
        // A browser hashes the text with LF line ends, whatever a checkout has made of them.
        let source = source.concat().replace("\r\n", "\n");
        let hash = BASE64_STANDARD.encode(Sha256::digest(&source));
        environment.add_global(format!("{name}_hash"), hash);
        environment.add_global(name, Value::from_safe_string(source));
    }
    Ok(environment)
}
