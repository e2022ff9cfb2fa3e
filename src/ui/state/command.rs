//! What a command is. It is declared once, for the menus, the buttons, the palette and the keyboard.

use std::rc::Rc;

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, RichText, Ui};

use super::pane::Pane;
use super::selection::Selection;
use super::studio_state::StudioState;
use super::workspace::Workspace;

type Action = Rc<dyn Fn(&mut StudioState, &Context)>;

/// A command as it stands in this frame. A function makes each one from the studio's state.
#[derive(Clone)]
pub(in crate::ui) struct Command {
    label: String,
    /// A label that needs no menu around it. The palette and `--run` find commands by this.
    pub full_label: String,
    /// The first is the one that is shown.
    pub shortcuts: Vec<KeyboardShortcut>,
    pub is_possible: bool,
    /// Whether a command that switches something has it on.
    is_on: bool,
    /// While a field is being typed in, its keys are the field's.
    pub yields_to_fields: bool,
    /// What its keys do instead, if that differs.
    pub on_keys: Option<Box<Command>>,
    action: Action,
}

impl Command {
    pub fn new(
        label: impl Into<String>,
        action: impl Fn(&mut StudioState, &Context) + 'static,
    ) -> Self {
        let label = label.into();
        Self {
            full_label: label.clone(),
            label,
            shortcuts: Vec::new(),
            is_possible: true,
            is_on: false,
            yields_to_fields: false,
            on_keys: None,
            action: Rc::new(action),
        }
    }

    /// A command that changes one pane and nothing else.
    pub fn on_pane<T: Pane>(label: impl Into<String>, action: impl Fn(&mut T) + 'static) -> Self {
        Self::new(label, move |state, _| {
            if let Some(pane) = state.panes.get_mut() {
                action(pane);
            }
        })
    }

    pub fn select(selection: Selection) -> Self {
        Self::new(selection.name(), move |state, _| state.select(selection.clone()))
            .led_by("Go to ")
    }

    /// Puts words before the label, where it stands alone.
    pub fn led_by(self, lead: &str) -> Self {
        Self { full_label: format!("{lead}{}", self.full_label), ..self }
    }

    /// Puts words after the label, where it stands alone.
    pub fn followed_by(self, tail: &str) -> Self {
        Self { full_label: format!("{}{tail}", self.full_label), ..self }
    }

    pub fn shortcut(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// A shortcut of one key, with no modifier.
    pub fn key(self, key: Key) -> Self {
        self.shortcut(Modifiers::NONE, key)
    }

    pub fn possible_if(self, is_possible: bool) -> Self {
        Self { is_possible, ..self }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn perform(&self, state: &mut StudioState, context: &Context) {
        (self.action)(state, context);
    }

    /// Its shortcut in words.
    pub fn keys(&self, ui: &Ui) -> String {
        self.shortcuts.first().map(|keys| ui.format_shortcut(keys)).unwrap_or_default()
    }

    fn add(&self, ui: &mut Ui, button: Button, workspace: &mut Workspace) -> Response {
        let response = ui.add_enabled(self.is_possible, button);
        if response.clicked() {
            workspace.ask(self.clone());
        }
        response
    }

    pub fn menu_item(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let tick = if self.is_on { "  ✓" } else { "" };
        let button = Button::new(format!("{}{tick}", self.label)).shortcut_text(self.keys(ui));
        self.add(ui, button, workspace).accessible_name(&self.label);
    }

    pub fn button(&self, ui: &mut Ui, workspace: &mut Workspace) {
        self.button_as(&self.label, ui, workspace);
    }

    /// A button that shows `face` in the place of its name.
    pub fn button_as(&self, face: &str, ui: &mut Ui, workspace: &mut Workspace) {
        let tip = format!("{}  {}", self.full_label, self.keys(ui));
        let response = self.add(ui, Button::new(face).selected(self.is_on), workspace);
        response.accessible_name(&self.full_label).on_hover_text(tip.trim_end());
    }

    /// A button that shows `face`, and whose tooltip adds `help`.
    pub fn tool_button(&self, face: &str, help: &str, ui: &mut Ui, workspace: &mut Workspace) {
        let tip = format!("{}  {}\n{help}", self.full_label, self.keys(ui));
        let response = self.add(ui, Button::selectable(self.is_on, face), workspace);
        response.accessible_name(&self.full_label).on_hover_text(&tip).on_disabled_hover_text(tip);
    }

    /// A small button that shows `face`, and whose tooltip adds `help`.
    pub fn small_button(&self, face: &str, help: &str, ui: &mut Ui, workspace: &mut Workspace) {
        let tip = format!("{}  {}\n{help}", self.label, self.keys(ui));
        let button = Button::new(RichText::new(face).small()).selected(self.is_on);
        self.add(ui, button, workspace)
            .on_hover_text(tip.trim())
            .on_disabled_hover_text(tip.trim());
    }
}
