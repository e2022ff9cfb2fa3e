//! Reads the YAML files that a region refers to, which are libraries and catalogs, and checks a library alone.

use super::inherit::inherit_in_library;
use super::keys::{Kind, LIBRARY, REGION};
use super::model::{Edition, Sprites};
use super::read::Reader;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, cause};
use crate::base::limits::TEXT_BYTES;
use crate::yaml::{self, Node, YamlFile};

/// The tree of a YAML file that another refers to.
pub(crate) fn read_tree(
    files: &dyn FileSource,
    path: &str,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Node, Vec<Diagnostic>> {
    let bytes = files.read(path, TEXT_BYTES).map_err(|error| {
        let problem = Diagnostic::error(format!("cannot read `{path}`: {}", cause(&error)));
        vec![problem.with_hint("paths are relative to the file that names them")]
    })?;
    let (text, encoding) = yaml::decode(&bytes);
    remarks.extend(encoding.remark(path, &bytes));
    yaml::parse(path, &text)
}

/// A region must have `meta`, so a file is a library if it has a library's keys and none that only regions have.
pub(crate) fn is_library(tree: &Node) -> bool {
    let has_any = |kind: &Kind| kind.keys(None).iter().any(|key| tree.entry(key.name).is_some());
    let is_only_a_region_s = |name: &str| {
        REGION.child(name, None).is_some() && LIBRARY.child(name, None).is_none()
            || name == "apiVersion"
    };
    has_any(&LIBRARY) && !tree.entries().iter().any(|entry| is_only_a_region_s(&entry.key))
}

/// The keys of a file, which is a region or a library.
pub(super) fn keys_of(tree: &Node) -> &'static Kind {
    if is_library(tree) { &LIBRARY } else { &REGION }
}

/// A library that has been checked on its own.
pub(crate) struct Library {
    pub tree: Node,
    pub sprites: Sprites,
    /// Warnings and notices.
    pub remarks: Vec<Diagnostic>,
}

/// What a library's patterns refer to is in the region that uses them, and so is checked only there.
pub(crate) fn load_library(
    file: &YamlFile,
    files: &dyn FileSource,
) -> Result<Library, Vec<Diagnostic>> {
    let mut tree = file.tree()?.clone();
    let mut reader = Reader { edition: Edition::NEWEST, ..Reader::default() };
    inherit_in_library(&mut tree, files, &mut reader);
    let value = reader.value(&tree, &LIBRARY).unwrap_or_default();
    if !reader.errors.is_empty() {
        return Err(reader.errors);
    }
    let sprites = serde_json::from_value(value["sprites"].clone()).unwrap_or_default();
    Ok(Library { tree, sprites, remarks: reader.remarks })
}
