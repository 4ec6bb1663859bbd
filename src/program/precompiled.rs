//! A precompiled `bits/stdc++.h`, which takes two thirds off a build.
//!
//! Making it costs as much as two builds, so it waits until more of them are to be expected.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::cache::{Entry, Key, stamps};
use super::makefile::prerequisites;
use super::side_build::{DEPENDENCIES, SideBuild};
use super::template::Words;

const HEADER: &str = "bits/stdc++.h";
/// GCC finds this beside the precompiled file, and reads it whenever it cannot use that.
const STAND_IN: &str = "#include_next <bits/stdc++.h>\n";
/// More programs than a solution and its helpers, so a folder of them is being judged.
const MANY_PROGRAMS: usize = 6;

pub struct Precompiled<'a> {
    side: SideBuild<'a>,
    define: &'a [String],
    key: Key,
}

/// A folder to put on the include path.
pub struct Header {
    pub entry: Entry,
    /// The headers that went into it, which a compiler that uses it does not list.
    pub dependencies: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
struct Note {
    dependencies: Vec<OsString>,
    stamps: String,
}

impl<'a> Precompiled<'a> {
    /// `None` unless a program that begins with `text` can use one.
    pub fn of(side: SideBuild<'a>, define: &'a [String], text: &[u8]) -> Option<Self> {
        let wanted = side.language.precompile_for.as_ref()?;
        // Clang would use it only if told to by another flag.
        let compiler = side.toolchain.compiler.program.canonicalize().ok()?;
        let is_clang = compiler.file_name()?.to_string_lossy().contains("clang");
        let is_wanted = !wanted.regex().as_str().is_empty() && wanted.regex().is_match(text);
        (is_wanted && !is_clang).then(|| {
            let mut key = Key::default();
            key.add(HEADER).add(&side.language.definition);
            side.toolchain.add_to(key.add(define.join("\0")));
            Precompiled { side, define, key }
        })
    }

    pub fn find(&mut self) -> Option<Header> {
        // A stale entry may be in use, so one with newer headers gets a name of its own.
        loop {
            let (entry, note) = self.side.cache.get::<Note>(&self.key)?;
            let now = stamps(&note.dependencies);
            if now == note.stamps {
                let dependencies = note.dependencies;
                return Some(Header {
                    entry,
                    dependencies,
                });
            }
            self.key.add(now);
        }
    }

    /// Notes that `program` is being built without it, and makes it if that program is being edited
    /// or is one of many. Nobody waits while another build makes it.
    pub fn make_if_it_pays(&self, program: &Path) -> Result<()> {
        let list = (self.side.cache.root()).join(format!("wanted-{}", self.key.name()));
        let name = Key::default()
            .add(program.as_os_str().as_encoded_bytes())
            .name();
        let mut file = (File::options().read(true).append(true).create(true)).open(&list)?;
        let mut earlier = String::new();
        file.read_to_string(&mut earlier)?;
        file.write_all(format!("{name}\n").as_bytes())?;
        let pays = earlier.contains(&name) || earlier.lines().count() + 1 >= MANY_PROGRAMS;
        if pays && file.try_lock().is_ok() {
            self.make()?;
            fs::remove_file(list)?;
        }
        Ok(())
    }

    /// A failure leaves an entry too, with only the stand-in, so that it is not tried again.
    fn make(&self) -> Result<()> {
        let SideBuild {
            language, cache, ..
        } = self.side;
        let words = language.build.iter().flat_map(|build| &build.0);
        let command = Words(Vec::from_iter(words.map(|word| match &**word {
            "c++" => "c++-header".into(),
            _ => word.clone(),
        })));
        let values = (self.side.toolchain.values(language))
            .all("define", self.define)
            .all("standard", &language.attempts()[0].1.0);
        let source = ("header.h", &*format!("#include <{HEADER}>\n"));
        let (draft, worked) = self.side.run(&command, values, source, "header.gch")?;
        let (root, header) = (draft.folder(), draft.folder().join(HEADER));
        fs::create_dir(header.with_file_name(""))?;
        fs::write(&header, STAND_IN)?;
        if worked {
            fs::rename(root.join("header.gch"), header.with_extension("h.gch"))?;
        }
        fs::remove_file(root.join(source.0))?;
        let read = prerequisites(&fs::read(root.join(DEPENDENCIES)).unwrap_or_default());
        let outside = read.into_iter().filter(|path| path.is_absolute());
        let dependencies: Vec<_> = outside.map(Into::into).collect();
        let note = Note {
            stamps: stamps(&dependencies),
            dependencies,
        };
        cache.put(&self.key, draft, note).map(drop)
    }
}
