//! Puts a bundle on disk, as a folder or a zip. It replaces only an earlier bundle, and only once the
//! new one is whole.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::atomic::{self, DraftFolder};
use super::replaced_bundle::{Earlier, SetAside};
use super::{DiskError, Folder, free_name, parent_of};
use crate::base::cancel::Cancel;
use crate::base::files::{FileSink, Progress};
use crate::bundle::{self, EngineFiles};
use crate::compile::World;

pub(crate) struct Exported {
    /// How many files the bundle has.
    pub files: usize,
    /// How many of those were there already, and were left as they were.
    pub unchanged: usize,
    pub set_aside: Option<SetAside>,
}

pub(crate) fn export(
    world: &World,
    engines: EngineFiles,
    path: &Path,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> Result<Exported, DiskError> {
    let mut fill = |sink: &mut dyn FileSink| bundle::write(world, engines, sink, progress, cancel);
    let failed = |error: io::Error| DiskError::new("export to", path, &error);
    engines.check(world).map_err(|why| failed(io::Error::other(why)))?;
    // The place is looked at now, to refuse it at once, and again when the new bundle is whole.
    Earlier::at(path).map_err(failed)?;
    let written = if is_zip(path) { to_zip(path, &mut fill) } else { to_folder(path, &mut fill) };
    written.map_err(failed)
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

type Fill<'a> = &'a mut dyn FnMut(&mut dyn FileSink) -> io::Result<usize>;

fn to_zip(path: &Path, fill: Fill) -> io::Result<Exported> {
    atomic::replace(path, |file| {
        let mut zip =
            ZipSink { writer: ZipWriter::new(BufWriter::new(file)), paths: BTreeSet::new() };
        let files = fill(&mut zip)?;
        let earlier = Earlier::at(path)?;
        if let Some(earlier) = &earlier {
            let own = std::mem::take(&mut zip.paths);
            earlier.copy_tool_files(&mut zip, |path| own.contains(path))?;
        }
        zip.writer.finish()?.flush()?;
        let set_aside = match earlier {
            Some(earlier) => earlier.set_aside(path)?,
            None => None,
        };
        Ok(Exported { files, unchanged: 0, set_aside })
    })
}

struct ZipSink<W: Write + Seek> {
    writer: ZipWriter<W>,
    paths: BTreeSet<String>,
}

impl<W: Write + Seek> FileSink for ZipSink<W> {
    fn create(&mut self, path: &str) -> io::Result<Box<dyn Write + '_>> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix);
        self.writer.start_file(path, options.unix_permissions(0o644))?;
        self.paths.insert(path.to_owned());
        Ok(Box::new(&mut self.writer))
    }
}

fn to_folder(path: &Path, fill: Fill) -> io::Result<Exported> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = DraftFolder::beside(&target)?;
    let new = draft.path().join("new");
    let files = fill(&mut Folder(new.clone()))?;
    if !target.exists() {
        fs::rename(&new, &target)?;
        return Ok(Exported { files, unchanged: 0, set_aside: None });
    }
    let Some(earlier) = Earlier::at(&target)? else {
        exchange(&new, &target)?;
        return Ok(Exported { files, unchanged: 0, set_aside: None });
    };
    earlier.link_tool_files(&target, &new)?;
    let set_aside = earlier.set_aside(&target)?;
    let unchanged = earlier.keep_unchanged(&target, &new)?;
    exchange(&new, &target)?;
    // An engine that is running may have added some meanwhile. The export stands even if they are lost.
    let _ = earlier.link_tool_files(&new, &target);
    Ok(Exported { files, unchanged, set_aside })
}

/// Gives each of two folders the other's name.
fn exchange(new: &Path, target: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, new, CWD, target, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    // Where that cannot be done in one step, the earlier bundle is for a moment under another name.
    let name = format!("{}.earlier", target.file_name().unwrap_or_default().to_string_lossy());
    let old = free_name(parent_of(target), &name);
    fs::rename(target, &old)?;
    if let Err(error) = fs::rename(new, target) {
        let _ = fs::rename(&old, target);
        return Err(error);
    }
    fs::rename(&old, new)
}
