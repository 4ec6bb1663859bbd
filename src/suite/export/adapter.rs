//! `build` and `run` scripts that make the user's programs follow the Kattis convention.

use std::path::Path;

use anyhow::{Result, bail};

use super::bundle::Bundle;
use super::draft::Draft;
use crate::escape;

/// What a testlib program's exit `$code` and its words mean to Kattis.
const TESTLIB_RULING: &str = r#"grep -q '^partially correct (' "$3/judgemessage.txt" && exit 43
case $code in 0) ;; 1 | 2 | 4 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
"#;
const TESTLIB_CALL: &str = r#""$1" "$output" "$2""#;

/// A folder of programs under one pair of scripts.
pub struct Adapter<'a> {
    draft: &'a mut Draft,
    folder: &'a str,
    build: String,
    run: String,
}

impl<'a> Adapter<'a> {
    pub fn new(draft: &'a mut Draft, folder: &'a str) -> Self {
        let (build, run) = ("set -e\n".to_owned(), "here=$(dirname \"$0\")\n".to_owned());
        Self {
            draft,
            folder,
            build,
            run,
        }
    }

    pub fn validator(mut self, program: &Bundle) -> Result<()> {
        let call = self.add("validator", program, "")?;
        self.run += &format!("{call}\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n");
        self.finish()
    }

    /// A Kattis checker or interactor that has arguments of its own.
    pub fn kattis(mut self, program: &Bundle) -> Result<()> {
        let call = self.add("program", program, r#""$1" "$2" "$3""#)?;
        self.run += &format!("exec {call}\n");
        self.finish()
    }

    /// The checker reads what the interactor wrote, or else the solution's output.
    pub fn testlib(mut self, interactor: Option<&Bundle>, checker: Option<&Bundle>) -> Result<()> {
        self.run += "output=$3/output.tmp\ntrap 'rm -f \"$output\"' EXIT\n";
        if interactor.is_none() {
            self.run += "cat > \"$output\"\n";
        }
        for (role, program) in [("interactor", interactor), ("checker", checker)] {
            if let Some(program) = program {
                let call = self.add(role, program, TESTLIB_CALL)?;
                self.run +=
                    &format!("{call} 2> \"$3/judgemessage.txt\"\ncode=$?\n{TESTLIB_RULING}");
            }
        }
        self.run += "exit 42\n";
        self.finish()
    }

    /// Copies `program` into the folder `role`, and gives the command that runs it.
    fn add(&mut self, role: &str, program: &Bundle, arguments: &str) -> Result<String> {
        for (name, text) in &program.files {
            self.draft
                .put(&format!("{}/{role}/{name}", self.folder), text)?;
        }
        let quoted = |word: &str| shlex::try_quote(word).map(String::from);
        let main = quoted(&format!("{role}/{}", program.name()))?;
        let built = format!("\"$here\"/{role}.bin");
        let (build, start) = match program.language {
            Some("c") => (format!("cc -O2 -o {role}.bin {main} -lm"), built),
            Some("cpp") => (format!("c++ -O2 -std=gnu++20 -o {role}.bin {main}"), built),
            Some("rust") => (
                format!("rustc -O --edition 2021 -o {role}.bin {main}"),
                built,
            ),
            Some("python" | "pypy") => (":".to_owned(), format!("python3 \"$here\"/{main}")),
            Some("java") => {
                let class = quoted(
                    &Path::new(program.name())
                        .with_extension("")
                        .to_string_lossy(),
                )?;
                (
                    format!("javac -sourcepath {role} {main}"),
                    format!("java -cp \"$here\"/{role} {class}"),
                )
            }
            _ => bail!(
                "{} does not follow the Kattis convention, and export adapts only C, C++, Rust, Java and Python",
                escape::visible(program.name().as_bytes())
            ),
        };
        self.build += &format!("{build}\n");
        let own = shlex::try_join(program.arguments.iter().map(String::as_str))?;
        Ok(format!("{start} {arguments} {own}").trim_end().to_owned())
    }

    fn finish(self) -> Result<()> {
        self.draft
            .put_script(&format!("{}/build", self.folder), &self.build)?;
        self.draft
            .put_script(&format!("{}/run", self.folder), &self.run)
    }
}
