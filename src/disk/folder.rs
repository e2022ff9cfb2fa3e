//! A folder on disk, to read from or to write into.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::files::{Bytes, FileSink, FileSource, extension, over_the_limit};
use crate::raster::HEADERLESS;

#[derive(Default)]
pub(crate) struct Folder(pub PathBuf);

impl FileSource for Folder {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        let path = self.0.join(path);
        // Looked at first, since a pipe or a device would never end.
        let metadata = fs::metadata(&path)?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        if metadata.len() > limit as u64 {
            return Err(over_the_limit(limit));
        }
        // A link in a shared folder could otherwise have any private file copied into a bundle.
        let is_headerless = |path: &Path| {
            let ending = extension(&path.to_string_lossy());
            // The last is a model's buffer.
            HEADERLESS.contains(&&*ending) || ending == "bin"
        };
        if is_headerless(&path) && !is_headerless(&path.canonicalize()?) {
            return Err(io::Error::other("it is a link to another kind of file"));
        }
        Ok(fs::read(path)?.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let files =
            fs::read_dir(self.0.join(folder))?.flatten().filter(|entry| entry.path().is_file());
        let mut names: Vec<String> =
            files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        Ok(names)
    }
}

impl FileSink for Folder {
    fn create(&mut self, path: &str) -> io::Result<Box<dyn io::Write + '_>> {
        let path = self.0.join(path);
        fs::create_dir_all(super::parent_of(&path))?;
        Ok(Box::new(fs::File::create_new(path)?))
    }
}
