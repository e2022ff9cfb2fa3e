//! Editing a region's libraries, under the region's own history.

use std::path::Path;

use super::document::OWN;
use super::relocate::way_between;
use super::{Document, Project};
use crate::base::files::{FileSource, file_name};
use crate::disk::{Folder, parent_of};
use crate::spec::restructure::{Item, TwoFiles};
use crate::spec::{self, Edit, EntryRef};
use crate::yaml::{Node, YamlFile};

const NEW_LIBRARY: &str = "# A library, which any region can list under `include`.\n";

/// One of the files that the region includes.
pub(crate) struct Library {
    /// From the region's folder.
    pub path: String,
    /// With what its patterns inherit.
    pub tree: Node,
}

impl Library {
    /// The one that wins comes first.
    pub(super) fn all_of(region: &Node, files: &dyn FileSource) -> Vec<Self> {
        let of_tree = |written: Node| {
            let source = &written.span.source;
            let file = YamlFile::new(&source.path, &source.text);
            let merged =
                spec::merged_tree(&file, files).ok().filter(|_| spec::is_library(&written));
            Self { path: source.path.clone(), tree: merged.unwrap_or(written) }
        };
        spec::libraries_of(region, files).into_iter().map(of_tree).collect()
    }
}

impl Project {
    /// A library's path leads from the region's folder, so the region must have one.
    pub fn can_edit_libraries(&self) -> bool {
        self.document.path().is_some()
    }

    /// Brings a library under the history, and gives its text.
    pub fn open_library(&mut self, path: &str) -> Result<String, String> {
        if !self.can_edit_libraries() {
            return Err("Save the region first, so that it has a folder.".to_owned());
        }
        let text = self.document.open_library(path).map_err(|error| error.to_string())?;
        Ok(text.to_owned())
    }

    /// As [`Self::edit`]. Any path in the edits leads from the library's own folder.
    pub fn edit_library(&mut self, path: &str, edits: &[Edit]) -> Result<(), String> {
        let mut file = YamlFile::new(file_name(path), self.open_library(path)?);
        let folder = Folder(parent_of(&self.document.path_of_library(path)).to_owned());
        for edit in edits {
            file = edit.apply(&file, &folder).map_err(|error| error.to_string())?;
        }
        self.change(|document| document.replace_files([(path, file.text().to_owned())], false));
        Ok(())
    }

    /// Moves an entry in one step, into a library that need not exist yet. Gives its key there.
    pub fn move_to_library(&mut self, entry: &EntryRef, path: &str) -> Result<String, String> {
        let refusal = |why: &dyn std::fmt::Display| format!("{} is not moved: {why}.", entry.id);
        let mut text = self.open_library(path)?;
        if text.is_empty() {
            NEW_LIBRARY.clone_into(&mut text);
        }
        let request = self.request();
        let before = TwoFiles { region: request.file.clone(), library: YamlFile::new(path, text) };
        if !before.library.tree().is_ok_and(|tree| tree.is_null() || spec::is_library(tree)) {
            return Err(refusal(&format!("{path} is not a library")));
        }
        let key = entry.to_string();
        let item = self.tree.as_ref().and_then(|tree| Item::at(tree, &key));
        let item = item.ok_or_else(|| refusal(&"it is no longer in the region"))?;
        let way_back =
            way_back(&self.document, path).ok_or_else(|| refusal(&"there is no such folder"))?;
        let (after, key) =
            item.moved_to(&before, &way_back, &*request.files).map_err(|error| refusal(&error))?;
        let texts = [(OWN, &after.region), (path, &after.library)];
        let texts = texts.map(|(name, file)| (name, file.text().to_owned()));
        self.change(|document| document.replace_files(texts, false));
        Ok(key)
    }

    /// How a library names a file.
    pub fn path_from_library(&self, library: &str, file: &Path) -> String {
        let origin = crate::disk::Origin::File(self.document.path_of_library(library));
        super::path_from(&origin, file)
    }
}

/// From a library's folder to the region's.
fn way_back(document: &Document, library: &str) -> Option<String> {
    way_between(parent_of(&document.path_of_library(library)), document.origin().folder()?)
}
