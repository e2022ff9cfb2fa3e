//! The bundle that an export is about to replace, and what must outlive it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::Archive;
use super::audit::{Audit, belongs_to_a_tool, is_litter};
use super::{Folder, free_name, is_zip, parent_of};
use crate::base::files::FileSink;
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

fn refusal(stranger: &str) -> io::Error {
    io::Error::other(format!(
        "it holds `{stranger}`, which is not part of a bundle; choose an empty or new place"
    ))
}

impl Earlier {
    /// None if the place is free. An error if it holds anything that an export could not keep.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        if fs::metadata(path).map_or(true, |old| is_zip(path) && old.len() == 0) {
            return Ok(None);
        }
        let archive = Archive::open(path).ok().filter(|_| path.is_dir() || is_zip(path));
        let bundle = archive.as_ref().and_then(|archive| archive.bundle().ok());
        match (archive, bundle) {
            (Some(archive), Some(bundle)) => {
                let extra = Audit::of_names(&archive, &bundle)?.extra;
                match extra.iter().find(|path| !is_source(path)) {
                    Some(stranger) => Err(refusal(stranger)),
                    None => Ok(Some(Self { archive, bundle })),
                }
            }
            (Some(folder @ Archive::Folder(_)), None) => {
                if let (true, Err(cause)) = (path.join(MANIFEST).is_file(), folder.bundle()) {
                    return Err(io::Error::other(format!("{cause}; it is left alone")));
                }
                match folder.paths().find(|path| !path.as_ref().is_ok_and(|path| is_litter(path))) {
                    Some(stranger) => Err(refusal(&stranger?)),
                    None => Ok(None),
                }
            }
            _ => Err(io::Error::other(
                "it is not a bundle, so it is left alone; choose another name",
            )),
        }
    }

    /// Copies what has been edited into a new folder beside the bundle at `path`. If that is any of
    /// the source, all of it goes, so that it still compiles.
    pub fn set_aside(&self, path: &Path) -> io::Result<Option<SetAside>> {
        let Audit { changed, missing, extra, .. } = Audit::of(&self.archive, &self.bundle)?;
        let mut edited = [changed, extra].concat();
        if self.bundle.has_an_edited_manifest()? {
            edited.push(MANIFEST.to_owned());
        }
        edited.sort_by_key(|path| !is_source(path));
        let Some(first) = edited.first() else { return Ok(None) };
        let mut kept = edited.clone();
        if is_source(first) {
            let source = self.bundle.manifest.files.keys().filter(|path| is_source(path));
            kept.extend(
                source.filter(|path| !missing.contains(path) && !edited.contains(path)).cloned(),
            );
        }
        let stem = if is_zip(path) { path.file_stem() } else { path.file_name() };
        let name = format!("{}-edited", stem.unwrap_or_default().to_string_lossy());
        let folder = free_name(parent_of(path), &name);
        fs::create_dir(&folder)?;
        let mut aside = Folder(folder.clone());
        let copied =
            kept.iter().try_for_each(|path| self.archive.copy(path, &mut aside.create(path)?));
        copied.inspect_err(|_| _ = fs::remove_dir_all(&folder))?;
        Ok(Some(SetAside { folder, edited }))
    }

    /// Copies the tools' files of a zip into the next, unless that `has` such a file already.
    pub fn pass_on(&self, next: &mut dyn FileSink, has: impl Fn(&str) -> bool) -> io::Result<()> {
        for path in Audit::of_names(&self.archive, &self.bundle)?.of_tools {
            if !has(&path) {
                self.archive.copy(&path, &mut next.create(&path)?)?;
            }
        }
        Ok(())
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
