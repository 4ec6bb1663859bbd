//! Suites and packages that come as a zip.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::layout::is_role_folder;
use crate::{escape, files, interrupt};

const MOST_BYTES: u64 = 4 << 30;
const MOST_FILES: usize = 200_000;

/// A path that the user gave, and where its files are: elsewhere only if it is a zip.
pub struct Unpacked {
    given: PathBuf,
    pub path: PathBuf,
    _temporary: Option<TempDir>,
}

impl Unpacked {
    pub fn of(given: &Path) -> Result<Self> {
        // DMOJ keeps a problem's cases in a zip beside its `init.yml`.
        let inner = given.join("data.zip");
        let is_dmoj = given.join("init.yml").is_file() && inner.is_file();
        let given = if is_dmoj { inner } else { given.to_owned() };
        let ends = |end| {
            given
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(end))
        };
        if given.is_dir() || !(ends("zip") || ends("kpp")) {
            return Ok(Self {
                path: given.clone(),
                given,
                _temporary: None,
            });
        }
        files::require_plain(&given)?;
        let temporary = tempfile::tempdir().context("cannot make a temporary folder")?;
        let folder = temporary.path().join(given.file_name().unwrap_or_default());
        let path = unpack(&given, &folder).and_then(|()| without_wrapper(folder));
        Ok(Self {
            path: path.with_context(|| format!("cannot unpack {}", escape::path(&given)))?,
            given,
            _temporary: Some(temporary),
        })
    }

    /// `path`, as the user knows it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.path) {
            Ok(inside) if self.path != self.given => self.given.iter().chain(inside).collect(),
            _ => path.to_owned(),
        }
    }
}

fn unpack(zip: &Path, folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(File::open(zip)?))?;
    let too_large = "it holds more than the limit of 4 GiB or 200,000 files";
    let stated = archive.decompressed_size().unwrap_or(0);
    ensure!(
        archive.len() <= MOST_FILES && stated <= MOST_BYTES.into(),
        too_large
    );
    fs::create_dir(folder)?;
    let mut room = MOST_BYTES;
    for at in 0..archive.len() {
        interrupt::check()?;
        let mut entry = archive.by_index(at)?;
        let inside = entry
            .enclosed_name()
            .context("a name in it leads out of it")?;
        if entry.is_dir() || inside.starts_with("__MACOSX") {
            continue;
        }
        let name = escape::path(&inside);
        ensure!(
            !entry.is_symlink(),
            "{name} is a link; unpack the zip yourself"
        );
        let path = folder.join(inside);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mode = 0o600 | entry.unix_mode().unwrap_or(0) & 0o100;
        let mut file = File::options()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(path)
            .context(name)?;
        // The sizes that a zip states may be lies.
        let size = io::copy(&mut entry.by_ref().take(room + 1), &mut file)?;
        room = room.checked_sub(size).context(too_large)?;
    }
    Ok(())
}

/// People zip a folder as often as its files.
fn without_wrapper(folder: PathBuf) -> Result<PathBuf> {
    Ok(match &files::children(&folder)?[..] {
        [only] if only.is_dir() && !is_role_folder(only) => only.clone(),
        _ => folder,
    })
}
