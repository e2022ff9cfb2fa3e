//! The region's text and those of its edited libraries, and how they stand to the files on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::drafts::{Draft, FileDraft};
use super::history::{History, Texts};
use super::merge::Merge;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bytes;
use crate::disk::{DiskError, EditLock, Opened, Origin, parent_of, write_atomically};
use crate::yaml::Encoding;

/// Reloads this close together are one save, caught half written.
const ONE_SAVE: Duration = Duration::from_millis(700);
/// The name of the region's own file here. A library goes by its path from the region's folder.
pub(crate) const OWN: &str = "";

pub(crate) struct Document {
    origin: Origin,
    /// About the region's file: how it is stored, and where.
    remarks: Vec<Diagnostic>,
    files: BTreeMap<String, StoredFile>,
    history: History,
    /// When the last step was made, if it was a reload.
    reloaded: Option<Instant>,
    /// An outside save has been merged with unsaved edits, and the designer has not been told yet.
    has_merged: bool,
}

struct StoredFile {
    encoding: Encoding,
    /// As it was last read or written. It is empty for a library that has not been written yet.
    text: String,
    /// The file changed at keys that have unsaved edits, and the designer has not chosen yet.
    conflict: Option<Merge>,
}

impl Document {
    pub(super) fn open(origin: Origin) -> Result<Self, DiskError> {
        Ok(Self::new(origin.open()?, origin))
    }

    fn new(opened: Opened, origin: Origin) -> Self {
        let mut document = Self {
            origin,
            remarks: Vec::new(),
            files: BTreeMap::new(),
            history: History::default(),
            reloaded: None,
            has_merged: false,
        };
        document.note_storage(opened.remarks.clone());
        document.add_file(OWN, opened);
        document
    }

    fn add_file(&mut self, name: &str, Opened { text, encoding, .. }: Opened) {
        self.history.add_file(name, text.as_str().into());
        self.files.insert(name.to_owned(), StoredFile { encoding, text, conflict: None });
    }

    /// The draft's texts over their files, which may since have changed or gone.
    pub(super) fn recover(draft: Draft) -> Self {
        let opened = draft.origin.open().unwrap_or(Opened::of_text(String::new()));
        let mut document = Self::new(opened, draft.origin);
        let mut drafts = draft.libraries;
        for name in drafts.keys() {
            let opened = document.read(name).unwrap_or(Opened::of_text(String::new()));
            document.add_file(name, opened);
        }
        drafts.insert(OWN.to_owned(), FileDraft { text: draft.text, stored: draft.stored });
        let texts = drafts.iter().map(|(name, draft)| (name.clone(), draft.text.as_str().into()));
        document.history.replace(texts.collect(), false);
        for (name, draft) in &drafts {
            let on_disk = &document.files[name].text;
            if !on_disk.is_empty() && *on_disk != draft.stored {
                document.merge(name, &draft.stored);
            }
        }
        document
    }

    /// None if nothing is unsaved.
    pub fn draft(&self) -> Option<Draft> {
        let of_file = |name: &str| {
            let file = &self.files[name];
            let stored = file.conflict.as_ref().map_or(&*file.text, Merge::base).to_owned();
            FileDraft { text: self.history.texts[name].to_string(), stored }
        };
        self.is_modified().then(|| {
            let FileDraft { text, stored } = of_file(OWN);
            let libraries = self.modified_libraries().map(|name| (name.to_owned(), of_file(name)));
            Draft { origin: self.origin.clone(), text, stored, libraries: libraries.collect() }
        })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The region's own file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn text(&self) -> &str {
        &self.history.texts[OWN]
    }

    pub(super) fn texts(&self) -> &Texts {
        &self.history.texts
    }

    pub(super) fn remarks(&self) -> &[Diagnostic] {
        &self.remarks
    }

    fn note_storage(&mut self, remarks: Vec<Diagnostic>) {
        self.remarks = remarks;
        self.remarks.extend(self.origin.warning_about_editing());
    }

    fn has_edits_to(&self, name: &str) -> bool {
        *self.history.texts[name] != self.files[name].text
    }

    pub fn is_modified(&self) -> bool {
        self.files.keys().any(|name| self.has_edits_to(name))
    }

    pub fn modified_libraries(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|&name| name != OWN && self.has_edits_to(name))
    }

    /// What each edited library would hold if it were saved.
    pub(super) fn unsaved_libraries(&self) -> BTreeMap<String, Bytes> {
        self.modified_libraries().map(|name| (name.to_owned(), self.encoded(name).into())).collect()
    }

    fn encoded(&self, name: &str) -> Vec<u8> {
        self.files[name].encoding.encode(&self.history.texts[name])
    }

    pub(super) fn path_of_library(&self, name: &str) -> PathBuf {
        self.origin.folder().unwrap_or(Path::new("")).join(name)
    }

    fn read(&self, name: &str) -> Result<Opened, DiskError> {
        if name == OWN {
            self.origin.open()
        } else {
            Origin::File(self.path_of_library(name)).open()
        }
    }

    /// A library's text, which is under the history from now on. One that does not exist yet is empty.
    pub(super) fn open_library(&mut self, name: &str) -> Result<&str, DiskError> {
        if !self.files.contains_key(name) {
            let is_new = self.path_of_library(name).symlink_metadata().is_err();
            let opened = if is_new { Opened::of_text(String::new()) } else { self.read(name)? };
            self.add_file(name, opened);
        }
        Ok(&self.history.texts[name])
    }

    /// None for a library that has not been opened.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        self.history.texts.get(name).map(|text| &**text)
    }

    /// A file whose new version is at odds with unsaved edits, by its name.
    pub fn conflict(&self) -> Option<(&str, &Merge)> {
        let mut edited = self.files.iter().filter(|(name, _)| self.has_edits_to(name));
        edited.find_map(|(name, file)| Some((name.as_str(), file.conflict.as_ref()?)))
    }

    /// Ends a conflict with this text, as a step of the history.
    pub fn settle(&mut self, name: &str, text: String) {
        if let Some(file) = self.files.get_mut(name) {
            file.conflict = None;
        }
        self.replace_files([(name, text)], false);
    }

    pub(super) fn take_news_of_a_merge(&mut self) -> bool {
        std::mem::take(&mut self.has_merged)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// All changes from now until [`Self::commit`] are one step. One that is open already goes on.
    pub fn begin(&mut self) {
        self.history.begin();
    }

    pub fn commit(&mut self) {
        self.history.commit();
    }

    /// Takes back the open transaction's changes, and leaves no trace of them in the history.
    pub fn abort(&mut self) {
        self.history.abort();
    }

    /// With `continues`, this is part of the last step, as the letters of one word are.
    pub fn replace(&mut self, text: String, continues: bool) {
        self.replace_files([(OWN, text)], continues);
    }

    /// The same, for any of the files that are open.
    pub fn replace_files<const N: usize>(&mut self, texts: [(&str, String); N], continues: bool) {
        let open = texts.into_iter().filter(|(name, _)| self.files.contains_key(*name));
        let texts = open.map(|(name, text)| (name.to_owned(), text.into())).collect();
        self.history.replace(texts, continues);
        self.reloaded = None;
    }

    pub fn undo(&mut self) {
        self.reloaded = None;
        self.history.undo();
    }

    pub fn redo(&mut self) {
        self.history.redo();
    }

    /// Looks at the files again. One that is missing or empty, as in the middle of a save, is no news.
    pub(super) fn reread(&mut self) {
        for name in Vec::from_iter(self.files.keys().cloned()) {
            if let Ok(opened) = self.read(&name)
                && !opened.text.is_empty()
            {
                self.take_in(&name, opened);
            }
        }
    }

    fn take_in(&mut self, name: &str, Opened { text, encoding, remarks }: Opened) {
        if name == OWN {
            self.note_storage(remarks);
        }
        let had_edits = self.has_edits_to(name);
        let Some(file) = self.files.get_mut(name) else { return };
        file.encoding = encoding;
        if text == file.text {
            return;
        }
        let earlier = std::mem::replace(&mut file.text, text.clone());
        let unsettled = file.conflict.take();
        if had_edits {
            self.merge(name, unsettled.as_ref().map_or(&earlier, Merge::base));
        } else {
            self.reload(name, text);
        }
    }

    /// Merges what has been saved with what has been edited, both since `base`.
    fn merge(&mut self, name: &str, base: &str) {
        let Some(file) = self.files.get_mut(name) else { return };
        let merge = Merge::new(base, &self.history.texts[name], &file.text);
        if merge.clashes.is_empty()
            && let Some(text) = merge.text(&[])
        {
            self.has_merged = *text != *self.history.texts[name];
            self.reload(name, text);
        } else {
            file.conflict = Some(merge);
        }
    }

    /// Takes a text that came from outside as a step of the history.
    fn reload(&mut self, name: &str, text: String) {
        // What was saved elsewhere is no part of a drag, and must outlast one that is abandoned.
        let was_in_transaction = self.history.commit();
        let is_same_save = self.reloaded.is_some_and(|last| last.elapsed() < ONE_SAVE);
        self.replace_files([(name, text)], is_same_save);
        self.reloaded = Some(Instant::now());
        if was_in_transaction {
            self.begin();
        }
    }

    /// Keeps others from writing the region at `path`, or an edited library, until all have been saved.
    pub(super) fn lock(&self, path: &Path) -> Vec<EditLock> {
        let libraries = self.modified_libraries().map(|name| self.path_of_library(name));
        let paths = libraries.chain([path.to_owned()]).filter_map(|path| path.canonicalize().ok());
        // Each once and in one order, so that no two savers wait for each other.
        BTreeSet::from_iter(paths).iter().filter_map(|path| EditLock::take(path)).collect()
    }

    /// `text` is the region's, with its paths leading from the new place.
    pub(super) fn save_as(&mut self, path: &Path, text: String) -> Result<(), DiskError> {
        // They go first, since the region may rely on what has been moved into them.
        for name in Vec::from_iter(self.modified_libraries().map(str::to_owned)) {
            write_atomically(&self.path_of_library(&name), &self.encoded(&name))?;
            self.note_saved(&name);
        }
        self.origin.copy_assets(parent_of(path))?;
        write_atomically(path, &self.files[OWN].encoding.encode(&text))?;
        if self.origin.folder() != Some(parent_of(path)) {
            // The libraries' names led from the old folder.
            for (name, _) in self.files.extract_if(.., |name, _| name != OWN) {
                self.history.forget_file(&name);
            }
        }
        let has_moved_paths = self.origin.folder().is_some() && text != self.text();
        self.replace(text, false);
        if has_moved_paths {
            // The paths in every earlier text lead from the old folder too.
            self.history.forget_steps();
        }
        self.origin = Origin::File(path.to_owned());
        self.note_saved(OWN);
        self.note_storage(self.origin.open().map(|saved| saved.remarks).unwrap_or_default());
        Ok(())
    }

    fn note_saved(&mut self, name: &str) {
        if let Some(file) = self.files.get_mut(name) {
            file.text = self.history.texts[name].to_string();
            file.conflict = None;
        }
    }
}
