//! An export while it is made, and how it takes the place of an earlier one and of nothing else.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::suite::drafts::Drafts;
use crate::suite::lock::hash;
use crate::suite::note::listed;
use crate::{escape, files};

/// In an exported folder, the hash of each file that was written there.
/// `verifyproblem` refuses a name that starts with a dot, and `oj` takes one with a dot in it for a case.
const MANIFEST: &str = "firedrill-export";
type Manifest = BTreeMap<String, String>;

pub struct Draft {
    drafts: Drafts,
    /// Each file's name and hash, in the order in which they were put.
    files: Vec<(String, String)>,
    pub bytes: u64,
}

impl Draft {
    /// It lies beside `out`, so that its files can be moved there.
    pub fn beside(out: &Path) -> Result<Self> {
        let parent = out.parent().unwrap_or(out);
        fs::create_dir_all(parent).with_context(|| cannot_write(out))?;
        Ok(Self {
            drafts: Drafts::new(parent)?,
            files: Vec::new(),
            bytes: 0,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.drafts.path().join("files").join(name)
    }

    pub fn put(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let is_new = files::create(&self.path(name), bytes)?;
        ensure!(
            is_new,
            "two files would be called {}",
            escape::visible(name.as_bytes())
        );
        self.files.push((name.to_owned(), hash(bytes)));
        self.bytes += bytes.len() as u64;
        Ok(())
    }

    pub fn put_script(&mut self, name: &str, text: &str) -> Result<()> {
        self.put(name, format!("#!/bin/sh\n{text}").as_bytes())?;
        Ok(fs::set_permissions(
            self.path(name),
            PermissionsExt::from_mode(0o755),
        )?)
    }

    /// Makes one zip of all its files, with `prefix` before each name.
    pub fn zipped(&self, prefix: &str) -> Result<PathBuf> {
        let path = self.drafts.path().join("zip");
        let mut zip = ZipWriter::new(BufWriter::new(File::create_new(&path)?));
        for (name, _) in &self.files {
            let mut file = File::open(self.path(name))?;
            let is_script = file.metadata()?.permissions().mode() & 0o100 != 0;
            // Harder compression takes many times as long on large maps.
            let options = SimpleFileOptions::default().compression_level(Some(2));
            zip.start_file(
                format!("{prefix}{name}"),
                options.unix_permissions(if is_script { 0o755 } else { 0o644 }),
            )?;
            io::copy(&mut file, &mut zip)?;
        }
        zip.finish()?.flush()?;
        let seal = seal_of(&mut ZipArchive::new(File::open(&path)?)?)?;
        let mut zip = ZipWriter::new_append(File::options().read(true).write(true).open(&path)?)?;
        zip.set_comment(seal)?;
        zip.finish()?;
        Ok(path)
    }

    /// Moves the files into the folder `out`, and gives those that stay as the user edited them.
    pub fn publish(self, out: &Path) -> Result<Vec<String>> {
        let old = manifest_in(out)?;
        let new: Manifest = self.files.iter().cloned().collect();
        let (mut changed, mut kept, mut in_the_way) = (Vec::new(), Vec::new(), Vec::new());
        for name in new
            .keys()
            .chain(old.keys().filter(|name| !new.contains_key(*name)))
        {
            let now = hash_at(out, name)?;
            let (before, after) = (old.get(name), new.get(name));
            match now.as_ref() {
                now if now == after => {}
                now if now.is_none() || now == before => changed.push(name),
                _ if before == after => kept.push(name.clone()),
                _ => in_the_way.push(escape::visible(name.as_bytes())),
            }
        }
        ensure!(
            in_the_way.is_empty(),
            "your own files or edits in {} would be lost, so nothing was changed: {}. Move them away, or give --out a new name",
            escape::path(out),
            listed(in_the_way.into_iter())
        );
        for name in changed {
            let path = out.join(name);
            let moved = match new.contains_key(name) {
                true => fs::create_dir_all(path.with_file_name(""))
                    .and_then(|()| fs::rename(self.path(name), &path)),
                false => fs::remove_file(&path),
            };
            moved.with_context(|| cannot_write(&path))?;
            // Only empty folders go.
            let folders = path.ancestors().skip(1).take_while(|folder| *folder != out);
            folders
                .take_while(|folder| fs::remove_dir(folder).is_ok())
                .for_each(drop);
        }
        files::write(
            &out.join(MANIFEST),
            format!("{:#}\n", serde_json::json!(new)).as_bytes(),
        )?;
        Ok(kept)
    }
}

/// Fails unless `out` is free, or an earlier export of the same shape. Call it before long work, too.
pub fn ensure_replaceable(out: &Path, is_zip: bool) -> Result<()> {
    let is_free = match out.symlink_metadata() {
        Err(_) => true,
        Ok(about) if is_zip => about.is_file() && is_sealed(out).unwrap_or(false),
        Ok(_) => {
            out.join(MANIFEST).is_file()
                || fs::read_dir(out).is_ok_and(|mut all| all.next().is_none())
        }
    };
    ensure!(
        is_free,
        "{} exists already, and is not as an export left it; give --out a new name, or delete it",
        escape::path(out)
    );
    Ok(())
}

pub fn publish_zip(zip: &Path, out: &Path) -> Result<()> {
    ensure_replaceable(out, true)?;
    fs::rename(zip, out).with_context(|| cannot_write(out))
}

/// A comment for a zip that no longer fits once anything in it changes.
fn seal_of(zip: &mut ZipArchive<File>) -> Result<String> {
    let mut entries = Vec::new();
    for at in 0..zip.len() {
        let entry = zip.by_index_raw(at)?;
        entries.extend(entry.name_raw());
        entries.extend(format!(" {} {}\n", entry.size(), entry.crc32()).bytes());
    }
    Ok(format!("firedrill export {}", hash(&entries)))
}

fn is_sealed(path: &Path) -> Result<bool> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    Ok(seal_of(&mut zip)?.as_bytes() == zip.comment())
}

fn manifest_in(out: &Path) -> Result<Manifest> {
    ensure_replaceable(out, false)?;
    let path = out.join(MANIFEST);
    if !path.exists() {
        return Ok(Manifest::new());
    }
    // It may come from a stranger, and what it lists may be deleted.
    let stays_inside = |name: &String| {
        Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    match serde_json::from_slice::<Manifest>(&files::read(&path)?) {
        Ok(manifest) if manifest.keys().all(stays_inside) => Ok(manifest),
        _ => bail!("{} is damaged; give --out a new name", escape::path(&path)),
    }
}

/// A link, or a file behind one, is never ours, and gets a hash that nothing has.
fn hash_at(out: &Path, name: &str) -> Result<Option<String>> {
    let path = out.join(name);
    let is_linked = path
        .ancestors()
        .take_while(|part| *part != out)
        .any(Path::is_symlink);
    Ok(match path.metadata() {
        Err(_) if !is_linked => None,
        Ok(about) if about.is_file() && !is_linked => Some(hash(&files::read(&path)?)),
        _ => Some(String::new()),
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", escape::path(path))
}
