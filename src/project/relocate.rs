//! Keeps a region's relative paths true when it is saved into another folder.

use std::path::{Component, Path, PathBuf};

use crate::base::files::{is_absolute, resolve};
use crate::compile::Request;
use crate::disk::{Origin, parent_of};
use crate::spec::{self, with_paths_replaced};

/// The text to write at `destination`. A sample's files are copied along, so its text stays.
/// So does that of a region whose folder has gone, since its files have most likely gone there.
pub(super) fn text_for(request: &Request, origin: &Origin, destination: &Path) -> String {
    let real = |folder: &Path| folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok();
    let moved = || {
        let back = way(&real(parent_of(destination))?, &origin.folder()?.canonicalize().ok()?);
        let back = Some(back.to_str()?.replace('\\', "/")).filter(|back| !back.is_empty())?;
        let definition = spec::load(&request.file, &*request.files).ok()?;
        let own = definition.paths.iter().filter(|named| {
            named.span.source.path == request.file.path() && !is_absolute(&named.target)
        });
        with_paths_replaced(own.map(|named| (named, resolve(&format!("{back}/"), &named.target))))
    };
    moved().unwrap_or_else(|| request.standalone_text())
}

/// From one folder to another; absolute if they share no root.
fn way(from: &Path, to: &Path) -> PathBuf {
    match from.components().zip(to.components()).take_while(|(a, b)| a == b).count() {
        0 => to.to_owned(),
        shared => from
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir)
            .chain(to.components().skip(shared))
            .collect(),
    }
}

/// How a region names a file: from its own folder if it has one, else in full.
pub(crate) fn path_from(origin: &Origin, file: &Path) -> String {
    let relative = || {
        Some(
            way(&origin.folder()?.canonicalize().ok()?, &parent_of(file).canonicalize().ok()?)
                .join(file.file_name()?),
        )
    };
    relative().as_deref().unwrap_or(file).to_string_lossy().replace('\\', "/")
}
