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
    transaction: Option<Transaction>,
}

/// Changes that make one step of the history, as the moves of one drag do.
#[derive(Default)]
struct Transaction {
    /// What could be redone before its first change. None until there has been a change.
    earlier_redo: Option<Vec<String>>,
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
            transaction: None,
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

    /// All changes from now until [`Self::commit`] are one step. One that is open already goes on.
    pub fn begin(&mut self) {
        self.transaction.get_or_insert_default();
    }

    pub fn commit(&mut self) {
        self.transaction = None;
    }

    /// Takes back the open transaction's changes, and leaves no trace of them in the history.
    pub fn abort(&mut self) {
        let Some(transaction) = self.transaction.take() else { return };
        let Some(redo) = transaction.earlier_redo else { return };
        if let Some(text) = self.undo.pop() {
            self.text = text;
            self.redo = redo;
        }
    }

    /// With `continues`, this is part of the last step, as the letters of one word are.
    pub fn replace(&mut self, text: String, mut continues: bool) {
        if text == self.text {
            return;
        }
        let redo = std::mem::take(&mut self.redo);
        if let Some(transaction) = &mut self.transaction {
            continues = transaction.earlier_redo.is_some();
            transaction.earlier_redo.get_or_insert(redo);
        }
        let before = std::mem::replace(&mut self.text, text);
        if !continues || self.undo.is_empty() {
            self.undo.push(before);
            let most = HISTORY.min(2 + HISTORY_BYTES / self.text.len().max(1));
            self.undo.drain(..self.undo.len().saturating_sub(most));
        }
        self.reloaded = None;
    }

    pub fn undo(&mut self) {
        self.reloaded = None;
        self.restart_transaction();
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.text, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.restart_transaction();
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.text, later));
        }
    }

    /// Makes the open transaction's next change a step of its own, since its last step is no longer the last.
    fn restart_transaction(&mut self) {
        if let Some(transaction) = &mut self.transaction {
            *transaction = Transaction::default();
        }
    }

    /// Looks at the file again. One that is missing or empty, as in the middle of a save, is no news.
    pub(super) fn reread(&mut self) {
        let Ok(Opened { text, encoding, remarks }) = self.origin.open() else { return };
        if text.is_empty() {
            return;
        }
        self.encoding = encoding;
        self.note_storage(remarks);
        if text == self.stored {
            return;
        }
        let had_edits = self.is_modified();
        self.stored = text;
        self.conflicted = had_edits && self.is_modified();
        if !had_edits {
            self.reload();
        }
    }

    /// Takes the stored text as a step of the history.
    fn reload(&mut self) {
        // What was saved elsewhere is no part of a drag, and must outlast one that is abandoned.
        let was_in_transaction = self.transaction.is_some();
        self.commit();
        let is_same_save = self.reloaded.is_some_and(|last| last.elapsed() < ONE_SAVE);
        self.replace(self.stored.clone(), is_same_save);
        self.reloaded = Some(Instant::now());
        if was_in_transaction {
            self.begin();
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
