//! Puts a bundle on disk, as a folder or a zip. It replaces only an earlier bundle, and only once the
//! new one is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use super::folder::Folder;
use super::{DiskError, atomic, parent_of};
use crate::base::cancel::Cancel;
use crate::base::files::{FileSink, Progress};
use crate::bundle::{self, ENGINE, MANIFEST};
use crate::compile::World;

/// Files that a file manager leaves behind, whose loss is nobody's.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Returns the number of files in the bundle.
pub(crate) fn export(
    world: &World,
    path: &Path,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> Result<usize, DiskError> {
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let written = if is_zip {
        to_zip(world, path, progress, cancel)
    } else {
        to_folder(world, path, progress, cancel)
    };
    written.map_err(|error| DiskError::new("export to", path, &error))
}

fn manifest(file: impl Read) -> Option<Value> {
    serde_json::from_reader::<_, Value>(io::BufReader::new(file))
        .ok()
        .filter(|manifest| manifest["engine"]["name"] == ENGINE)
}

fn to_zip(
    world: &World,
    path: &Path,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> io::Result<usize> {
    let is_bundle =
        || manifest(ZipArchive::new(File::open(path).ok()?).ok()?.by_name(MANIFEST).ok()?);
    if fs::metadata(path).is_ok_and(|old| old.len() > 0) && is_bundle().is_none() {
        return Err(io::Error::other(
            "it is not a bundle, so it is left alone; choose another name",
        ));
    }
    atomic::replace(path, |file| {
        let mut zip = Zip(ZipWriter::new(BufWriter::new(file)));
        let count = bundle::write(world, &mut zip, progress, cancel)?;
        zip.0.finish()?.flush()?;
        Ok(count)
    })
}

struct Zip<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> FileSink for Zip<W> {
    fn write(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix);
        self.0.start_file(path, options.unix_permissions(0o644))?;
        self.0.write_all(bytes)
    }
}

fn to_folder(
    world: &World,
    path: &Path,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> io::Result<usize> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if target.exists() {
        let earlier = File::open(target.join(MANIFEST)).ok().and_then(manifest);
        if let Some(stranger) = first_stranger(&target, "", earlier.as_ref())? {
            return Err(io::Error::other(format!(
                "it holds `{stranger}`, which is not part of a bundle; choose an empty or new folder"
            )));
        }
    }
    fs::create_dir_all(parent_of(&target))?;
    let workshop = tempfile::Builder::new().prefix(".landwright").tempdir_in(parent_of(&target))?;
    let (new, old) = (workshop.path().join("new"), workshop.path().join("old"));
    let count = bundle::write(world, &mut Folder(new.clone()), progress, cancel)?;
    let replacing = target.exists();
    if replacing {
        fs::rename(&target, &old)?;
    }
    if let Err(error) = fs::rename(&new, &target) {
        if replacing && fs::rename(&old, &target).is_err() {
            return Err(io::Error::other(format!(
                "{error}; the earlier bundle is in {}",
                workshop.keep().display()
            )));
        }
        return Err(error);
    }
    Ok(count)
}

/// A file below `folder` that the manifest does not list.
fn first_stranger(
    folder: &Path,
    prefix: &str,
    manifest: Option<&Value>,
) -> io::Result<Option<String>> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{prefix}{name}");
        let is_listed = manifest
            .is_some_and(|manifest| path == MANIFEST || manifest["files"].get(&path).is_some());
        let stranger = match entry.file_type()?.is_dir() {
            true if manifest.is_some() => {
                first_stranger(&entry.path(), &format!("{path}/"), manifest)?
            }
            _ => (!is_listed && !LITTER.contains(&&*name)).then_some(path),
        };
        if stranger.is_some() {
            return Ok(stranger);
        }
    }
    Ok(None)
}
