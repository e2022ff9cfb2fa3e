//! The texts of a region and of the libraries that are edited with it, and the steps that led to them.

use std::collections::BTreeMap;
use std::sync::Arc;

const STEPS: usize = 500;
/// The oldest steps go once the history's text is more than this.
const HISTORY_BYTES: usize = 256 << 20;

/// Each file's text, by its name. Steps share the texts that they did not change.
pub(super) type Texts = BTreeMap<String, Arc<str>>;

#[derive(Default)]
pub(super) struct History {
    pub texts: Texts,
    undo: Vec<Texts>,
    redo: Vec<Texts>,
    transaction: Option<Transaction>,
}

/// Changes that make one step of the history, as the moves of one drag do.
#[derive(Default)]
struct Transaction {
    /// What could be redone before its first change. None until there has been a change.
    earlier_redo: Option<Vec<Texts>>,
}

impl History {
    fn every_step(&mut self) -> impl Iterator<Item = &mut Texts> {
        let set_aside =
            self.transaction.iter_mut().flat_map(|open| &mut open.earlier_redo).flatten();
        self.undo.iter_mut().chain(&mut self.redo).chain(set_aside).chain([&mut self.texts])
    }

    /// Takes in a file, which has had this text all along.
    pub fn add_file(&mut self, name: &str, text: Arc<str>) {
        for step in self.every_step() {
            step.insert(name.to_owned(), text.clone());
        }
    }

    pub fn forget_file(&mut self, name: &str) {
        for step in self.every_step() {
            step.remove(name);
        }
    }

    pub fn forget_steps(&mut self) {
        *self = Self { texts: std::mem::take(&mut self.texts), ..Self::default() };
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn begin(&mut self) {
        self.transaction.get_or_insert_default();
    }

    /// Says whether a transaction was open.
    pub fn commit(&mut self) -> bool {
        self.transaction.take().is_some()
    }

    pub fn abort(&mut self) {
        let Some(transaction) = self.transaction.take() else { return };
        let Some(redo) = transaction.earlier_redo else { return };
        if let Some(texts) = self.undo.pop() {
            self.texts = texts;
            self.redo = redo;
        }
    }

    /// Gives some files new texts in one step or, with `continues`, as part of the last.
    pub fn replace(&mut self, changed: Texts, mut continues: bool) {
        if changed.iter().all(|(name, text)| self.texts.get(name) == Some(text)) {
            return;
        }
        let redo = std::mem::take(&mut self.redo);
        if let Some(transaction) = &mut self.transaction {
            continues = transaction.earlier_redo.is_some();
            transaction.earlier_redo.get_or_insert(redo);
        }
        if !continues || self.undo.is_empty() {
            self.undo.push(self.texts.clone());
            let bytes: usize = changed.values().map(|text| text.len()).sum();
            let most = STEPS.min(2 + HISTORY_BYTES / bytes.max(1));
            self.undo.drain(..self.undo.len().saturating_sub(most));
        }
        self.texts.extend(changed);
    }

    pub fn undo(&mut self) {
        self.restart_transaction();
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.texts, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.restart_transaction();
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.texts, later));
        }
    }

    /// Makes the open transaction's next change a step of its own, since its last step is no longer the last.
    fn restart_transaction(&mut self) {
        if let Some(transaction) = &mut self.transaction {
            *transaction = Transaction::default();
        }
    }
}
