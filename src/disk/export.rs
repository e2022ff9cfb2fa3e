//! Puts a bundle on disk, as a folder or a zip. It replaces only an earlier bundle, and only once the
//! new one is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::archive::contents;
use super::{DiskError, Folder, atomic, open_bundle, parent_of};
use crate::base::cancel::Cancel;
use crate::base::files::{FileSink, Progress};
use crate::bundle::{self, MANIFEST, Target};
use crate::compile::World;

/// Returns the number of files in the bundle.
pub(crate) fn export(
    world: &World,
    targets: &[Target],
    path: &Path,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> Result<usize, DiskError> {
    let mut fill = |sink: &mut dyn FileSink| bundle::write(world, targets, sink, progress, cancel);
    let written = refuse_strangers(path).and_then(|()| {
        if is_zip(path) { to_zip(path, &mut fill) } else { to_folder(path, &mut fill) }
    });
    written.map_err(|error| DiskError::new("export to", path, &error))
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

type Fill<'a> = &'a mut dyn FnMut(&mut dyn FileSink) -> io::Result<usize>;

/// An error if anything at `path` is not a bundle's own.
fn refuse_strangers(path: &Path) -> io::Result<()> {
    if fs::metadata(path).map_or(true, |old| is_zip(path) && old.len() == 0) {
        return Ok(());
    }
    let earlier = open_bundle(path).ok().filter(|_| path.is_dir() || is_zip(path));
    if earlier.is_none() && !path.is_dir() {
        return Err(io::Error::other(
            "it is not a bundle, so it is left alone; choose another name",
        ));
    }
    let is_listed = |name: &String| {
        earlier
            .as_ref()
            .is_some_and(|bundle| name == MANIFEST || bundle.manifest.files.contains_key(name))
    };
    match contents(path)?.find(|name| !name.as_ref().is_ok_and(is_listed)) {
        Some(stranger) => Err(io::Error::other(format!(
            "it holds `{}`, which is not part of a bundle; choose an empty or new place",
            stranger?
        ))),
        None => Ok(()),
    }
}

fn to_zip(path: &Path, fill: Fill) -> io::Result<usize> {
    atomic::replace(path, |file| {
        let mut zip = Zip(ZipWriter::new(BufWriter::new(file)));
        let count = fill(&mut zip)?;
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

fn to_folder(path: &Path, fill: Fill) -> io::Result<usize> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let workshop = tempfile::Builder::new()
        .prefix(&atomic::prepare(&target)?)
        .tempdir_in(parent_of(&target))?;
    let _in_use = File::open(workshop.path()).inspect(|folder| _ = folder.try_lock());
    let new = workshop.path().join("new");
    let count = fill(&mut Folder(new.clone()))?;
    // Something may have been put there while the bundle was written.
    refuse_strangers(&target)?;
    if !target.exists() {
        return fs::rename(&new, &target).map(|()| count);
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if rustix::fs::renameat_with(
        rustix::fs::CWD,
        &new,
        rustix::fs::CWD,
        &target,
        rustix::fs::RenameFlags::EXCHANGE,
    )
    .is_ok()
    {
        return Ok(count);
    }
    // Where folders cannot be exchanged in one step, the earlier bundle is for a moment under another name.
    let old = target.with_added_extension("earlier");
    fs::rename(&target, &old)?;
    fs::rename(&new, &target).inspect_err(|_| _ = fs::rename(&old, &target))?;
    fs::remove_dir_all(old).map(|()| count)
}
