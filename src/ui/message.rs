//! What the status bar says about the last thing that the designer asked for.

use eframe::egui::Color32;

use super::theme::theme;

pub(super) struct Message {
    pub text: String,
    /// Looked up as it is drawn: other threads have no theme, and the theme may change meanwhile.
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Success,
    Note,
    Warning,
    Failure,
}

impl Message {
    pub fn success(text: String) -> Self {
        Self { text, role: Role::Success }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), role: Role::Note }
    }

    pub fn warning(text: String) -> Self {
        Self { text, role: Role::Warning }
    }

    pub fn failure(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), role: Role::Failure }
    }

    pub fn is_failure(&self) -> bool {
        self.role == Role::Failure
    }

    pub fn color(&self) -> Color32 {
        match self.role {
            Role::Success => theme().good,
            Role::Note => theme().accent,
            Role::Warning => theme().warning,
            Role::Failure => theme().error,
        }
    }
}
