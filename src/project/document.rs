//! The region's text, its history, and how it stands to the file on disk.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Draft;

use crate::base::diagnostic::Diagnostic;
use crate::disk::{DiskError, Opened, Origin, parent_of, write_atomically};
use crate::yaml::Encoding;

const HISTORY: usize = 500;
/// The oldest steps go once the history's text is more than this.
const HISTORY_BYTES: usize = 256 << 20;
/// Reloads this close together are one save, caught half written.
const ONE_SAVE: Duration = Duration::from_millis(700);

pub(crate) struct Document {
    origin: Origin,
    encoding: Encoding,
    /// About the file: how it is stored, and where.
    remarks: Vec<Diagnostic>,
    text: String,
    /// The text as it was last read or written.
    stored: String,
    undo: Vec<String>,
    redo: Vec<String>,
    /// The file changed while there were unsaved edits, and the designer has not chosen yet.
    conflicted: bool,
    /// When the last step was made, if it was a reload.
    reloaded: Option<Instant>,
}

impl Document {
    pub(super) fn open(origin: Origin) -> Result<Self, DiskError> {
        Ok(Self::new(origin.open()?, origin))
    }

    fn new(Opened { text, encoding, mut remarks }: Opened, origin: Origin) -> Self {
        remarks.extend(origin.warning_about_editing());
        Self {
            origin,
            remarks,
            encoding,
            stored: text.clone(),
            text,
            undo: Vec::new(),
            redo: Vec::new(),
            conflicted: false,
            reloaded: None,
        }
    }

    /// The draft's text over its file, which may since have changed or gone.
    pub(super) fn recover(draft: Draft) -> Self {
        let opened = draft.origin.open().unwrap_or(Opened::of_text(String::new()));
        let mut document = Self::new(opened, draft.origin);
        document.conflicted = !document.stored.is_empty() && document.stored != draft.stored;
        document.replace(draft.text, false);
        document
    }

    /// None if nothing is unsaved.
    pub fn draft(&self) -> Option<Draft> {
        self.is_modified().then(|| Draft {
            origin: self.origin.clone(),
            text: self.text.clone(),
            stored: self.stored.clone(),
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
        &self.text
    }

    pub(super) fn remarks(&self) -> &[Diagnostic] {
        &self.remarks
    }

    fn note_storage(&mut self, remarks: Vec<Diagnostic>) {
        self.remarks = remarks;
        self.remarks.extend(self.origin.warning_about_editing());
    }

    pub fn is_modified(&self) -> bool {
        self.text != self.stored
    }

    /// The version on disk, while it is at odds with unsaved edits.
    pub fn conflict(&self) -> Option<&str> {
        (self.conflicted && self.is_modified()).then_some(&self.stored)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// With `continues`, this is part of the last step, as the moves of one drag are.
    pub fn replace(&mut self, text: String, continues: bool) {
        if text == self.text {
            return;
        }
        let before = std::mem::replace(&mut self.text, text);
        if !continues || self.undo.is_empty() {
            self.undo.push(before);
            self.undo.drain(
                ..self
                    .undo
                    .len()
                    .saturating_sub(HISTORY.min(2 + HISTORY_BYTES / self.text.len().max(1))),
            );
        }
        self.redo.clear();
        self.reloaded = None;
    }

    pub fn undo(&mut self) {
        self.reloaded = None;
        self.redo.extend(self.undo.pop().map(|earlier| std::mem::replace(&mut self.text, earlier)));
    }

    pub fn redo(&mut self) {
        self.undo.extend(self.redo.pop().map(|later| std::mem::replace(&mut self.text, later)));
    }

    /// Looks at the file again. One that is missing or empty, as in the middle of a save, is no news.
    pub(super) fn reread(&mut self) {
        let Some(Opened { text, encoding, remarks }) =
            self.origin.open().ok().filter(|file| !file.text.is_empty())
        else {
            return;
        };
        self.encoding = encoding;
        self.note_storage(remarks);
        if text != self.stored {
            let had_edits = self.is_modified();
            self.stored = text;
            self.conflicted = had_edits && self.is_modified();
            if !had_edits {
                self.replace(
                    self.stored.clone(),
                    self.reloaded.is_some_and(|last| last.elapsed() < ONE_SAVE),
                );
                self.reloaded = Some(Instant::now());
            }
        }
    }

    /// Goes over to the version on disk. Undo brings the edits back.
    pub fn take_stored(&mut self) {
        self.conflicted = false;
        self.replace(self.stored.clone(), false);
    }

    pub fn keep_edits(&mut self) {
        self.conflicted = false;
    }

    /// `text` is this document's, with its paths leading from the new place.
    pub(super) fn save_as(&mut self, path: &Path, text: String) -> Result<(), DiskError> {
        self.origin.copy_assets(parent_of(path))?;
        write_atomically(path, &self.encoding.encode(&text))?;
        self.replace(text.clone(), false);
        self.origin = Origin::File(path.to_owned());
        self.stored = text;
        self.conflicted = false;
        self.note_storage(self.origin.open().map(|saved| saved.remarks).unwrap_or_default());
        Ok(())
    }
}
