//! Opens a bundle, as a folder or a zip. A zip is read in place, and not unpacked.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{DiskError, Folder};
use crate::base::files::{Bytes, FileSource};
use crate::base::limits::UNPACKED_BYTES;
use crate::bundle::{MANIFEST, Stored};

pub(super) struct Zip {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    /// The number of each entry, by its path from the bundle's root.
    entries: BTreeMap<String, usize>,
}

impl Zip {
    fn open(path: &Path) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?))
            .map_err(|_| io::Error::other("it is not a zip file, or is cut short"))?;
        if archive.decompressed_size().is_some_and(|bytes| bytes > UNPACKED_BYTES.into()) {
            return Err(io::Error::other(format!(
                "it unpacks to over the limit of {} gigabytes",
                UNPACKED_BYTES >> 30
            )));
        }
        let mut all: Vec<(String, usize)> = Vec::new();
        for (number, name) in archive.file_names().enumerate() {
            let Ok(name) = name else { continue };
            // Windows PowerShell 5.1 writes backslashes.
            let name = name.replace('\\', "/");
            if !name.ends_with('/') && !name.starts_with("__MACOSX/") {
                all.push((name, number));
            }
        }
        // A bundle's folder that was zipped by hand has its own name before every path.
        let roots = all
            .iter()
            .filter_map(|(name, _)| name.strip_suffix(MANIFEST))
            .filter(|root| root.is_empty() || root.ends_with('/'));
        let root = roots.min_by_key(|root| root.len()).unwrap_or_default();
        let from_root = |(name, number): &(String, usize)| {
            (name.strip_prefix(root).unwrap_or(name).to_owned(), *number)
        };
        Ok(Self { entries: all.iter().map(from_root).collect(), archive: Mutex::new(archive) })
    }

    fn copy(&self, path: &str, limit: u64, out: &mut dyn Write) -> io::Result<()> {
        let number = *self.entries.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(number)?;
        let stated = entry.size();
        if stated > limit {
            return Err(io::Error::other(format!(
                "it unpacks to over the limit of {} megabytes",
                limit >> 20
            )));
        }
        // An entry may hold far more than it states, and one byte too many is enough to show that.
        let copied = io::copy(&mut entry.take(stated + 1), out)?;
        if copied != stated {
            return Err(io::Error::other("it is not the size that the zip gives"));
        }
        Ok(())
    }
}

impl FileSource for Zip {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        let mut bytes = Vec::new();
        self.copy(path, limit as u64, &mut bytes)?;
        Ok(bytes.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let below: Vec<_> = self
            .entries
            .keys()
            .filter_map(|name| name.strip_prefix(folder)?.strip_prefix('/'))
            .collect();
        if below.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(below.into_iter().filter(|name| !name.contains('/')).map(str::to_owned).collect())
    }
}

/// A folder or a zip, which may or may not hold a bundle.
pub(super) enum Archive {
    Folder(PathBuf),
    Zip(Arc<Zip>),
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Ok(Self::Folder(path.to_owned()));
        }
        Ok(Self::Zip(Arc::new(Zip::open(path)?)))
    }

    pub fn bundle(&self) -> io::Result<Stored> {
        Stored::open(match self {
            Self::Folder(path) => Arc::new(Folder(path.clone())),
            Self::Zip(zip) => zip.clone(),
        })
    }

    /// The path of every file in it.
    pub fn paths(&self) -> Box<dyn Iterator<Item = io::Result<String>> + '_> {
        let root = match self {
            Self::Zip(zip) => return Box::new(zip.entries.keys().cloned().map(Ok)),
            Self::Folder(root) => root,
        };
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let files =
            walk.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
        Box::new(files.map(move |entry| {
            let entry = entry?;
            let path = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            Ok(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        }))
    }

    /// Writes out one file, of any size.
    pub fn copy(&self, path: &str, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Zip(zip) => zip.copy(path, UNPACKED_BYTES, out),
            Self::Folder(root) => {
                let file = root.join(path);
                // A pipe or a device would never end.
                if !file.is_file() {
                    return Err(io::Error::other(format!("`{path}` is not a plain file")));
                }
                io::copy(&mut File::open(file)?, out)?;
                Ok(())
            }
        }
    }
}

pub(crate) fn open_bundle(path: &Path) -> Result<Stored, DiskError> {
    let opened = Archive::open(path).and_then(|archive| archive.bundle());
    opened.map_err(|error| DiskError::new("open", path, &error))
}
