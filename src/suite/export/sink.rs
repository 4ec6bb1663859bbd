//! A folder or a zip that appears whole or not at all, and never in the place of something else.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::escape;

/// Takes files by their names.
pub trait Sink {
    fn put(&mut self, name: &str, bytes: &[u8]) -> Result<()>;
}

pub struct Folder(pub PathBuf);

pub struct Zip(ZipWriter<BufWriter<File>>);

impl Sink for Folder {
    fn put(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        Ok(fs::write(path, bytes)?)
    }
}

impl Sink for Zip {
    fn put(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        // Harder compression takes many times as long on large maps.
        self.0.start_file(
            name,
            SimpleFileOptions::default().compression_level(Some(2)),
        )?;
        Ok(self.0.write_all(bytes)?)
    }
}

impl Zip {
    pub fn write(path: &Path, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut zip = Self(ZipWriter::new(BufWriter::new(File::create_new(path)?)));
        fill(&mut zip)?;
        Ok(zip.0.finish()?.flush()?)
    }
}

/// Has `make` create a file or a folder at a hidden path, and moves that to `out`.
pub fn publish(out: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let name = escape::path(out);
    let ensure_free = || {
        let is_empty_folder = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
        ensure!(
            out.symlink_metadata().is_err() || is_empty_folder,
            "{name} exists already; give --out a new name, or delete it"
        );
        Ok(())
    };
    ensure_free()?;
    let cannot_write = || format!("cannot write {name}");
    let parent = out.parent().unwrap_or(out);
    fs::create_dir_all(parent).with_context(cannot_write)?;
    let hidden = tempfile::Builder::new()
        .prefix(".firedrill-")
        .tempdir_in(parent)
        .with_context(cannot_write)?;
    let draft = hidden.path().join("draft");
    make(&draft)?;
    ensure_free()?;
    fs::rename(draft, out).with_context(cannot_write)
}
