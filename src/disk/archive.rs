//! Opens a bundle, as a folder or a zip. A zip is read in place, and nothing is ever unpacked from it.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{DiskError, Folder};
use crate::base::files::{Bytes, FileSource, file_name};
use crate::base::limits::UNPACKED_BYTES;
use crate::bundle::{MANIFEST, Stored};

struct Zip {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    /// A bundle's folder that was zipped by hand has its own name before every path.
    root: String,
    /// From the root.
    names: Vec<String>,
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
        let all: Vec<String> = archive
            .file_names()
            .flatten()
            .filter(|name| !name.ends_with('/'))
            .map(|name| name.into_owned())
            .collect();
        let roots = all
            .iter()
            .filter_map(|name| name.strip_suffix(MANIFEST))
            .filter(|root| root.is_empty() || root.ends_with('/'));
        let root = roots.min_by_key(|root| root.len()).unwrap_or_default().to_owned();
        let names =
            all.iter().map(|name| name.strip_prefix(&root).unwrap_or(name).to_owned()).collect();
        Ok(Self { archive: Mutex::new(archive), root, names })
    }
}

impl FileSource for Zip {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_name(&format!("{}{path}", self.root))?;
        let (stated, mut bytes) = (entry.size(), Vec::new());
        if stated > limit as u64 {
            return Err(io::Error::other(format!(
                "it unpacks to over the limit of {} megabytes",
                limit >> 20
            )));
        }
        // No more than it claims, whatever it really holds.
        entry.take(stated + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == stated {
            Ok(bytes.into())
        } else {
            Err(io::Error::other("it is not the size that the zip gives"))
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let below: Vec<_> = self
            .names
            .iter()
            .filter_map(|name| name.strip_prefix(folder)?.strip_prefix('/'))
            .collect();
        let mut names: Vec<String> =
            below.iter().filter(|name| !name.contains('/')).map(|&name| name.to_owned()).collect();
        names.sort();
        if below.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(names) }
    }
}

pub(crate) fn open_bundle(path: &Path) -> Result<Stored, DiskError> {
    let open = || {
        Stored::open(if path.is_dir() {
            Arc::new(Folder(path.to_owned()))
        } else {
            Arc::new(Zip::open(path)?)
        })
    };
    open().map_err(|error| DiskError::new("open", path, &error))
}

/// The path of every file in a folder or a zip, but for what a file manager leaves behind.
pub(crate) fn contents(path: &Path) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
    let root = path.to_owned();
    let in_zip = if path.is_dir() { Vec::new() } else { Zip::open(path)?.names };
    let walk = path
        .is_dir()
        .then(|| WalkDir::new(path).min_depth(1).sort_by_file_name())
        .into_iter()
        .flatten();
    let files = walk.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    let in_folder = files.map(move |entry| {
        Ok(entry?
            .path()
            .strip_prefix(&root)
            .map_err(io::Error::other)?
            .to_string_lossy()
            .replace('\\', "/"))
    });
    let is_litter =
        |name: &String| LITTER.contains(&file_name(name)) || name.starts_with("__MACOSX/");
    Ok(in_zip
        .into_iter()
        .map(Ok)
        .chain(in_folder)
        .filter(move |name| !name.as_ref().is_ok_and(is_litter)))
}
