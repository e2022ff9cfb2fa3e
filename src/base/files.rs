//! The traits through which the compiler reads files, writes files and reports progress.
//!
//! Paths here are text with forward slashes, relative to the region's folder or the bundle's root.

use std::collections::BTreeMap;
use std::io;
use std::ops::Deref;
use std::sync::Arc;

/// The contents of a file, cheap to share.
pub(crate) type Bytes = Arc<[u8]>;

/// Where a region's files come from.
pub(crate) trait FileSource: Send + Sync {
    /// The whole file. One of more than `limit` bytes is an error, and is not read.
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes>;

    /// The sorted names of the files directly in a folder; an error if there is no such folder.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;
}

/// Some files' contents, in the place of those that another source has.
pub(crate) struct OverlaidFiles<S> {
    pub over: BTreeMap<String, Bytes>,
    pub under: S,
}

impl<S: Deref<Target: FileSource> + Send + Sync> FileSource for OverlaidFiles<S> {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        self.over.get(path).cloned().map_or_else(|| self.under.read(path, limit), Ok)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.under.list(folder)
    }
}

/// Where a bundle's files go.
pub(crate) trait FileSink {
    /// Starts a file, which ends when the writer is dropped.
    fn create(&mut self, path: &str) -> io::Result<Box<dyn io::Write + '_>>;
}

/// Hears which step of a long job is under way. The listener keeps the clock.
pub(crate) trait Progress {
    fn begin(&mut self, step: &'static str);
}

/// Passes each step on to a function.
pub(crate) struct ProgressFn<F>(pub F);

impl<F: FnMut(&'static str)> Progress for ProgressFn<F> {
    fn begin(&mut self, step: &'static str) {
        self.0(step);
    }
}

/// For callers that do not listen.
impl Progress for () {
    fn begin(&mut self, _step: &'static str) {}
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/")
}

/// The path that `named` stands for when it is written in the file `from`.
pub(crate) fn resolve(from: &str, named: &str) -> String {
    let named = named.replace('\\', "/");
    let folder = from.rfind('/').map_or("", |slash| &from[..=slash]);
    let joined = if is_absolute(&named) { named } else { format!("{folder}{named}") };
    let mut parts: Vec<&str> = Vec::new();
    for part in joined.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|&last| last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    let leading_slashes = joined.len() - joined.trim_start_matches('/').len();
    let root = &joined[..leading_slashes];
    let path = format!("{root}{}", parts.join("/"));
    if path.is_empty() { ".".to_owned() } else { path }
}

/// The path of `name` inside `folder`.
pub(crate) fn join(folder: &str, name: &str) -> String {
    resolve(&format!("{folder}/"), name)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &str) -> String {
    resolve(path, ".")
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase())
}

/// The error for a file of more than `limit` bytes.
pub(crate) fn over_the_limit(limit: usize) -> io::Error {
    io::Error::other(format!("it is over the limit of {} megabytes", limit >> 20))
}

/// Why a file could not be used, without the operating system's error number.
pub(crate) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        // The system's own messages start with a capital and end in a number; the project's do not.
        _ if error.raw_os_error().is_some() => {
            error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
        }
        _ => error.to_string(),
    }
}

/// Files held in memory.
#[cfg(test)]
#[derive(Clone, Default)]
pub(crate) struct MemoryFiles(pub BTreeMap<String, Bytes>);

#[cfg(test)]
impl MemoryFiles {
    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(path.to_owned(), bytes.as_ref().into());
        self
    }
}

#[cfg(test)]
impl FileSource for MemoryFiles {
    fn read(&self, path: &str, _limit: usize) -> io::Result<Bytes> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = if matches!(folder, "" | ".") { String::new() } else { format!("{folder}/") };
        let below: Vec<_> = self.0.keys().filter_map(|path| path.strip_prefix(&prefix)).collect();
        if below.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(below.into_iter().filter(|name| !name.contains('/')).map(str::to_owned).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_the_file_that_names_them() {
        assert_eq!(resolve("region.yml", "./maps\\a.png"), "maps/a.png");
        assert_eq!(resolve("../lib/house.yml", "../art/a.png"), "../art/a.png");
        assert_eq!(resolve("lib/house.yml", "/srv/a.png"), "/srv/a.png");
        assert_eq!(resolve("lib/house.yml", "C:\\maps\\a.png"), "C:/maps/a.png");
        assert_eq!(resolve("lib/house.yml", ".."), ".");
        assert_eq!(join(".", "a.png"), "a.png");
    }
}
