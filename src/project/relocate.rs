//! Keeps a region's relative paths true when it is saved into another folder.

use std::path::{Component, Path, PathBuf};

use crate::base::files::{is_absolute, resolve};
use crate::compile::Request;
use crate::disk::{Origin, parent_of};
use crate::spec::{self, with_paths_replaced};

/// The text to write at `destination`. A sample's files are copied along, so its text stays.
/// So does that of a region whose folder has gone, since its files have most likely gone there.
pub(super) fn text_for(request: &Request, origin: &Origin, destination: &Path) -> String {
    text_with_moved_paths(request, origin, destination).unwrap_or_else(|| request.standalone_text())
}

/// None if no path needs to change, or if there is no telling how.
fn text_with_moved_paths(request: &Request, origin: &Origin, destination: &Path) -> Option<String> {
    let back = way_between(parent_of(destination), origin.folder()?)?;
    if back.is_empty() {
        return None;
    }
    let paths = spec::named_paths(&request.file, &*request.files);
    let own = paths.iter().filter(|named| {
        named.span.source.path == request.file.path() && !is_absolute(&named.target)
    });
    with_paths_replaced(own.map(|named| (named, resolve(&format!("{back}/"), &named.target))))
}

/// From a folder that may not exist yet to one that does, as a region spells a path.
pub(super) fn way_between(from: &Path, to: &Path) -> Option<String> {
    let from = from.canonicalize().or_else(|_| std::path::absolute(from)).ok()?;
    Some(path_between(&from, &to.canonicalize().ok()?).to_str()?.replace('\\', "/"))
}

/// From one folder to another; absolute if they share no root.
fn path_between(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_owned();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let down = to.components().skip(shared);
    up.chain(down).collect()
}

/// How a region names a file: from its own folder if it has one, else in full.
pub(crate) fn path_from(origin: &Origin, file: &Path) -> String {
    let path = relative_path(origin, file).unwrap_or_else(|| file.to_owned());
    path.to_string_lossy().replace('\\', "/")
}

fn relative_path(origin: &Origin, file: &Path) -> Option<PathBuf> {
    let region_folder = origin.folder()?.canonicalize().ok()?;
    let file_folder = parent_of(file).canonicalize().ok()?;
    Some(path_between(&region_folder, &file_folder).join(file.file_name()?))
}
