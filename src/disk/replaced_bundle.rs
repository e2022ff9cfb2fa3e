//! The bundle that an export is about to replace, and what must outlive it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::Archive;
use super::audit::{Audit, belongs_to_a_tool, is_litter};
use super::{Folder, free_name, is_zip, parent_of};
use crate::base::files::FileSink;
use crate::bundle::Hashing;
use crate::bundle::{MANIFEST, SOURCE, Stored, is_contained};

/// Files that were edited inside a bundle, and the folder that now holds them.
pub(crate) struct SetAside {
    pub folder: PathBuf,
    pub edited: Vec<String>,
}

impl SetAside {
    pub fn words(&self) -> String {
        let others = match self.edited.len() - 1 {
            0 => "was".to_owned(),
            more => format!("and {more} more were"),
        };
        let first = &self.edited[0];
        format!(
            "`{first}` {others} edited in the earlier bundle, and moved to {}",
            self.folder.display()
        )
    }
}

pub(super) struct Earlier {
    archive: Archive,
    bundle: Stored,
}

fn is_source(path: &str) -> bool {
    path.strip_prefix(SOURCE).is_some_and(|rest| rest.starts_with('/')) && is_contained(path)
}

fn foreign_file(path: &str) -> io::Error {
    io::Error::other(format!(
        "it holds `{path}`, which is not part of a bundle; choose an empty or new place"
    ))
}

fn not_a_bundle() -> io::Error {
    io::Error::other("it is not a bundle, so it is left alone; choose another name")
}

/// An error if a folder holds anything but what a file manager leaves.
fn check_only_litter(folder: &Archive) -> io::Result<()> {
    for path in folder.paths() {
        let path = path?;
        if !is_litter(&path) {
            return Err(foreign_file(&path));
        }
    }
    Ok(())
}

impl Earlier {
    /// None if the place is free. An error if it holds anything that an export could not keep.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        let Ok(metadata) = fs::metadata(path) else { return Ok(None) };
        if is_zip(path) && metadata.len() == 0 {
            return Ok(None);
        }
        let archive = match Archive::open(path) {
            Ok(archive) if path.is_dir() || is_zip(path) => archive,
            _ => return Err(not_a_bundle()),
        };
        let bundle = match archive.bundle() {
            Ok(bundle) => bundle,
            Err(_) if matches!(archive, Archive::Zip(_)) => return Err(not_a_bundle()),
            Err(cause) if path.join(MANIFEST).is_file() => {
                return Err(io::Error::other(format!("{cause}; it is left alone")));
            }
            Err(_) => {
                check_only_litter(&archive)?;
                return Ok(None);
            }
        };
        let extra = Audit::of_names(&archive, &bundle)?.extra;
        if let Some(foreign) = extra.iter().find(|path| !is_source(path)) {
            return Err(foreign_file(foreign));
        }
        Ok(Some(Self { archive, bundle }))
    }

    /// Copies what has been edited into a new folder beside the bundle at `path`. If that is any of
    /// the source, all of it goes, so that it still compiles.
    pub fn set_aside(&self, path: &Path) -> io::Result<Option<SetAside>> {
        let Audit { changed, missing, extra, .. } = Audit::of(&self.archive, &self.bundle)?;
        let mut edited = [changed, extra].concat();
        if self.bundle.has_an_edited_manifest()? {
            edited.push(MANIFEST.to_owned());
        }
        // Files of the source go first, so the first file shows whether there are any.
        edited.sort_by_key(|path| !is_source(path));
        let Some(first) = edited.first() else { return Ok(None) };
        let mut kept = edited.clone();
        if is_source(first) {
            for path in self.bundle.manifest.files.keys() {
                if is_source(path) && !missing.contains(path) && !edited.contains(path) {
                    kept.push(path.clone());
                }
            }
        }
        let stem = if is_zip(path) { path.file_stem() } else { path.file_name() };
        let name = format!("{}-edited", stem.unwrap_or_default().to_string_lossy());
        let folder = free_name(parent_of(path), &name);
        fs::create_dir(&folder)?;
        if let Err(error) = self.copy_into(&folder, &kept) {
            let _ = fs::remove_dir_all(&folder);
            return Err(error);
        }
        Ok(Some(SetAside { folder, edited }))
    }

    fn copy_into(&self, folder: &Path, paths: &[String]) -> io::Result<()> {
        let mut folder = Folder(folder.to_owned());
        for path in paths {
            self.archive.copy(path, &mut folder.create(path)?)?;
        }
        Ok(())
    }

    /// Copies the tools' files of a zip into the next, unless that `has` such a file already.
    pub fn copy_tool_files(
        &self,
        next: &mut dyn FileSink,
        has: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        for path in Audit::of_names(&self.archive, &self.bundle)?.of_tools {
            if !has(&path) {
                self.archive.copy(&path, &mut next.create(&path)?)?;
            }
        }
        Ok(())
    }

    /// Puts each file of `old` in the place of one in `new` that has the same bytes, so that it keeps its time and an
    /// engine does not import it again. Says how many there were.
    pub fn keep_unchanged(&self, old: &Path, new: &Path) -> io::Result<usize> {
        let hash = |path: &Path| {
            let mut hashing = Hashing::new(io::sink());
            io::copy(&mut fs::File::open(path).ok()?, &mut hashing).ok()?;
            Some(hashing.finish())
        };
        let mut count = 0;
        for path in self
            .bundle
            .manifest
            .files
            .keys()
            .map(String::as_str)
            .chain([MANIFEST])
            .filter(|path| is_contained(path))
        {
            let [earlier, later] = [old, new].map(|folder| folder.join(path));
            let length = |path: &Path| {
                path.symlink_metadata().ok().filter(fs::Metadata::is_file).map(|about| about.len())
            };
            if length(&later).is_none()
                || length(&earlier) != length(&later)
                || hash(&earlier) != hash(&later)
            {
                continue;
            }
            fs::remove_file(&later)?;
            // Not every file system has links.
            if fs::hard_link(&earlier, &later).is_err() {
                fs::copy(&earlier, &later)?;
                fs::File::options()
                    .write(true)
                    .open(&later)?
                    .set_modified(earlier.metadata()?.modified()?)?;
            }
            count += 1;
        }
        Ok(count)
    }

    /// Links the tools' files and folders that are in `old`, and not yet in `new`, into `new`.
    pub fn link_tool_files(&self, old: &Path, new: &Path) -> io::Result<()> {
        for entry in WalkDir::new(old).min_depth(1) {
            let entry = entry?;
            let relative = entry.path().strip_prefix(old).map_err(io::Error::other)?;
            let path = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let target = new.join(relative);
            let is_own = self.bundle.manifest.files.contains_key(&path);
            if is_own || !belongs_to_a_tool(&path) || target.symlink_metadata().is_ok() {
                continue;
            }
            // A repository needs its empty folders too.
            if entry.file_type().is_dir() {
                fs::create_dir_all(target)?;
                continue;
            }
            fs::create_dir_all(parent_of(&target))?;
            // Not every file system has links.
            if fs::hard_link(entry.path(), &target).is_err() {
                fs::copy(entry.path(), &target)?;
            }
        }
        Ok(())
    }
}
