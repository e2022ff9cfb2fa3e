//! What has happened to a bundle's files since they were written.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::DiskError;
use super::archive::Archive;
use crate::base::files::{extension, file_name};
use crate::bundle::{Hashing, MANIFEST, Stored};

/// What a file manager leaves in any folder that it has shown.
pub(super) fn is_litter(path: &str) -> bool {
    let name = file_name(path);
    name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Whether a file is one that an engine, version control or a file manager keeps beside assets.
pub(super) fn belongs_to_a_tool(path: &str) -> bool {
    // Unity's, Godot's and Unreal's. Godot makes a `.translation` of each column of a CSV file.
    const EXTENSIONS: [&str; 6] = ["meta", "import", "uid", "translation", "material", "uasset"];
    let ending = extension(path);
    let is_hidden = path.split('/').any(|step| step.starts_with('.') && step != "..");
    // Godot extracts the texture of a glTF file beside it.
    let is_extracted = ["gltf", "blender"]
        .iter()
        .any(|target| path.starts_with(&format!("engines/{target}/terrain_")))
        && ending == "png";
    is_hidden || is_extracted || is_litter(path) || EXTENSIONS.contains(&&*ending)
}

#[derive(Default, serde::Serialize)]
pub(crate) struct Audit {
    pub changed: Vec<String>,
    pub missing: Vec<String>,
    /// Those that the manifest does not list, and that belong to no tool.
    pub extra: Vec<String>,
    #[serde(skip)]
    pub(super) of_tools: Vec<String>,
}

impl Audit {
    /// Leaves `changed` empty, and reads no file.
    pub(super) fn of_names(archive: &Archive, bundle: &Stored) -> io::Result<Self> {
        let listed = &bundle.manifest.files;
        let present: BTreeSet<String> = archive.paths().collect::<io::Result<_>>()?;
        let missing = listed.keys().filter(|path| !present.contains(*path)).cloned().collect();
        let unlisted =
            present.into_iter().filter(|path| path != MANIFEST && !listed.contains_key(path));
        let (of_tools, extra) = unlisted.partition(|path| belongs_to_a_tool(path));
        Ok(Self { changed: Vec::new(), missing, extra, of_tools })
    }

    pub(super) fn of(archive: &Archive, bundle: &Stored) -> io::Result<Self> {
        let mut audit = Self::of_names(archive, bundle)?;
        for (path, listed) in &bundle.manifest.files {
            if audit.missing.binary_search(path).is_ok() {
                continue;
            }
            let mut hashing = Hashing::new(io::sink());
            let has_its_hash =
                archive.copy(path, &mut hashing).is_ok() && hashing.finish() == *listed;
            if !has_its_hash && !bundle.differs_only_in_line_ends(path) {
                audit.changed.push(path.clone());
            }
        }
        Ok(audit)
    }
}

/// `bundle` is the one at `path`.
pub(crate) fn audit(path: &Path, bundle: &Stored) -> Result<Audit, DiskError> {
    let audit = Archive::open(path).and_then(|archive| Audit::of(&archive, bundle));
    audit.map_err(|error| DiskError::new("read", path, &error))
}
