//! The region's text, its history, and how it stands to the file on disk.

use std::path::Path;

use crate::disk::{DiskError, Opened, Origin, parent_of, write_atomically};
use crate::yaml::Encoding;

const HISTORY: usize = 500;

pub(crate) struct Document {
    origin: Origin,
    encoding: Encoding,
    text: String,
    /// The text as it was last read or written.
    stored: String,
    undo: Vec<String>,
    redo: Vec<String>,
    /// The file changed while there were unsaved edits, and the designer has not chosen yet.
    conflicted: bool,
}

impl Document {
    pub(super) fn open(origin: Origin) -> Result<Self, DiskError> {
        let Opened { text, encoding } = origin.open()?;
        Ok(Self {
            origin,
            encoding,
            stored: text.clone(),
            text,
            undo: Vec::new(),
            redo: Vec::new(),
            conflicted: false,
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
    pub(super) fn replace(&mut self, text: String, continues: bool) {
        if text == self.text {
            return;
        }
        let before = std::mem::replace(&mut self.text, text);
        if !continues || self.undo.is_empty() {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(HISTORY));
        }
        self.redo.clear();
    }

    pub fn undo(&mut self) {
        self.redo.extend(self.undo.pop().map(|earlier| std::mem::replace(&mut self.text, earlier)));
    }

    pub fn redo(&mut self) {
        self.undo.extend(self.redo.pop().map(|later| std::mem::replace(&mut self.text, later)));
    }

    /// Looks at the file again. One that is missing for a moment, as in a save by rename, is no news.
    pub(super) fn reread(&mut self) {
        let Ok(Opened { text, encoding }) = self.origin.open() else { return };
        self.encoding = encoding;
        if text != self.stored {
            let had_edits = self.is_modified();
            self.stored = text;
            self.conflicted = had_edits && self.is_modified();
            if !had_edits {
                self.take_stored();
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
        if let Origin::Sample(sample) = self.origin {
            sample.copy_assets(parent_of(path))?;
        }
        write_atomically(path, &self.encoding.encode(&text))?;
        self.replace(text.clone(), false);
        (self.origin, self.stored, self.conflicted) = (Origin::File(path.to_owned()), text, false);
        Ok(())
    }
}
