//! What the status bar says about the last thing that the designer asked for.

use eframe::egui::Color32;

use super::theme::{Theme, theme};

pub(super) struct Message {
    pub text: String,
    /// Looked up as it is drawn: other threads have no theme, and the theme may change meanwhile.
    role: fn(Theme) -> Color32,
}

impl Message {
    pub fn success(text: String) -> Self {
        Self { text, role: |theme| theme.good }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), role: |theme| theme.accent }
    }

    pub fn warning(text: String) -> Self {
        Self { text, role: |theme| theme.warning }
    }

    pub fn failure(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), role: |theme| theme.error }
    }

    pub fn color(&self) -> Color32 {
        (self.role)(theme())
    }
}
