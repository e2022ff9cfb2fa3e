//! The commands on one entry of the region: a layer, anchor, pattern, trait, biome, rule or expectation.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use crate::spec::EntryKind;
use crate::spec::restructure::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) enum OnEntry {
    Rename,
    Duplicate,
    Switch,
    MoveUp,
    MoveDown,
    Delete,
}

impl OnEntry {
    pub const ALL: [Self; 6] =
        [Self::Rename, Self::Duplicate, Self::Switch, Self::MoveUp, Self::MoveDown, Self::Delete];

    pub(super) fn label(self) -> &'static str {
        ["Rename…", "Duplicate", "Disable or enable", "Move up", "Move down", "Delete"]
            [self as usize]
    }

    pub(super) fn shortcut(self) -> KeyboardShortcut {
        let (modifiers, key) = match self {
            Self::Rename => (Modifiers::NONE, Key::F2),
            Self::Duplicate => (Modifiers::COMMAND, Key::D),
            Self::Switch => (Modifiers::COMMAND, Key::Slash),
            Self::MoveUp => (Modifiers::ALT, Key::ArrowUp),
            Self::MoveDown => (Modifiers::ALT, Key::ArrowDown),
            Self::Delete => (Modifiers::NONE, Key::Delete),
        };
        KeyboardShortcut::new(modifiers, key)
    }

    pub(super) fn is_possible(self, item: Item) -> bool {
        match self {
            Self::Rename => item.is_own() && item.kind != EntryKind::Expectation,
            Self::Duplicate => true,
            Self::Switch => item.switched().is_some(),
            Self::MoveUp | Self::MoveDown => item.can_move(self == Self::MoveDown),
            Self::Delete => item.is_own(),
        }
    }
}
