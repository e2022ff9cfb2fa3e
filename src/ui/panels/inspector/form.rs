//! Walks a kind and its node together, and lays out a row for each value.

use eframe::egui::collapsing_header::{CollapsingState, paint_default_icon};
use eframe::egui::{Align, Button, Label, Layout, Popup, RichText, Ui, vec2};
use serde_json::{Value, json};

use super::range_ends::other_end;
use crate::base::words::label;
use crate::compile::World;
use crate::project::Library;
use crate::spec::keys::{Fallback, Key, Kind, Referent, Shorthand};
use crate::spec::restructure::{Item, renamed_region};
use crate::spec::{Edit, Edition, EntryRef, FieldSource};
use crate::study::instance_edits::keep_in_place;
use crate::ui::commands::file;
use crate::ui::files::{Asset, Purpose};
use crate::ui::state::{TransactionStep, Workspace};
use crate::ui::theme::{muted, theme};
use crate::ui::widgets::long_menu::long_menu;
use crate::yaml::{Change, Node};

/// The keys that are added in the gallery, a sprite at a time.
pub(super) const BY_SPRITE: [&str; 4] = ["art", "frames", "pivots", "winners"];
/// Where the controls start, from the left of the inspector.
const NAME_WIDTH: f32 = 112.0;
const MOST_WORDS: usize = 60;

pub(super) struct Form<'a, 'w> {
    /// The region's.
    pub tree: &'a Node,
    /// The library that is being edited, unless the region is.
    pub library: Option<&'a Library>,
    pub world: Option<&'a World>,
    pub workspace: &'a mut Workspace<'w>,
}

/// One key of the file, written or not.
#[derive(Clone)]
pub(super) struct FormField<'a> {
    pub path: Vec<String>,
    pub kind: &'a Kind,
    pub node: Option<&'a Node>,
    pub inherited: bool,
    pub default: Option<&'a Value>,
    pub help: &'a str,
}

impl<'a> FormField<'a> {
    pub fn below(&self, step: &str, kind: &'a Kind, node: Option<&'a Node>) -> Self {
        let inherited = match self.node.and_then(|node| node.entry(step)) {
            Some(entry) => entry.inherited,
            None => self.inherited,
        };
        Self {
            path: [&self.path[..], &[step.to_owned()]].concat(),
            kind,
            node,
            inherited,
            default: None,
            help: self.help,
        }
    }

    fn member(&self, key: &'a Key) -> Self {
        let node = self.in_shorthand(key).or_else(|| self.node?.get(key.name));
        let default = if let Fallback::Value(value) = &key.fallback { Some(value) } else { None };
        Self { default, help: key.help, ..self.below(key.name, &key.kind, node) }
    }

    /// A key's value, if this record is written in its short form and that gives one.
    fn in_shorthand(&self, key: &Key) -> Option<&'a Node> {
        let Kind::Record { keys, shorthand } = self.kind else { return None };
        let values = shorthand.expand(keys, self.node?)?;
        let (_, value) = values.into_iter().find(|(name, _)| *name == key.name)?;
        Some(value)
    }

    pub fn value(&self) -> Value {
        self.node.map(Node::to_value).or(self.default.cloned()).unwrap_or_default()
    }

    /// The last two steps, which is enough to tell this field from its neighbours.
    pub fn name(&self) -> String {
        self.path[self.path.len().saturating_sub(2)..].join(" ")
    }

    fn is_own(&self) -> bool {
        self.node.is_some() && !self.inherited
    }

    pub fn edit(&self, change: Change) -> Edit {
        Edit { path: self.path.clone(), change }
    }
}

impl Form<'_, '_> {
    pub fn ask(&mut self, edit: Edit) {
        let in_place = self.world.and_then(|world| keep_in_place(&edit, world));
        self.workspace.requests.edits.extend([edit].into_iter().chain(in_place));
    }

    /// Asks for a file, whose path is then written at `key`.
    pub fn browse(&mut self, key: String, first: Option<Edit>) {
        let library = self.library.map(|library| library.path.clone());
        self.workspace.ask(file::choose("Choose…", Purpose::Asset(Asset { key, first, library })));
    }

    /// What a mapping or a list holds.
    pub fn members(&mut self, ui: &mut Ui, field: &FormField) {
        match field.kind {
            Kind::Record { .. } | Kind::Tagged { .. } => self.record(ui, field),
            Kind::List { item, .. } => self.list(ui, field, item),
            Kind::Dictionary(item) => self.dictionary(ui, field, item),
            _ => self.row(ui, "", field, false),
        }
    }

    fn record(&mut self, ui: &mut Ui, field: &FormField) {
        let is_nested = field.path.len() > 1;
        let mut absent = Vec::new();
        for key in field.kind.keys(field.node) {
            // These have entries of their own in the outline.
            if matches!(key.name, "id" | "layers" | "finish" | "courses" | "features" | "patterns")
            {
                continue;
            }
            // A key that is too new for the file is shown only so that it can be removed.
            let is_written = field.node.is_some_and(|node| node.get(key.name).is_some());
            if key.since > Edition::of(self.tree) && !is_written {
                continue;
            }
            let derived = self.derived(key, &field.path);
            let mut member = field.member(key);
            member.default = member.default.or(derived.as_ref());
            let is_a_sheet_s_list = key.name == "sprites" && is_nested;
            let has_no_default = !is_a_sheet_s_list
                && member
                    .default
                    .is_none_or(|value| *value == json!([]) || (is_nested && *value == json!({})));
            let is_the_tag = matches!(field.kind, Kind::Tagged { .. }) && key.name == "kind";
            if member.node.is_none() && has_no_default && is_looked_for(key, field) {
                self.unset_row(ui, key, &member, field);
            } else if member.node.is_none() && has_no_default {
                // Art is chosen in the gallery, a field has one source, and a route is of one kind.
                let names_a_field =
                    key.name == "fields" || matches!(key.kind, Kind::Reference(Referent::Field));
                let has = |key: &str| field.node.is_some_and(|node| node.get(key).is_some());
                let is_second_source = match field.path.first().map_or("", String::as_str) {
                    "fields" => FieldSource::KEYS.contains(&key.name),
                    "routes" => match key.name {
                        "path" | "per" => true,
                        "connect" | "via" => has("path") || has("per"),
                        "branches" | "seed" => !has("per"),
                        _ => false,
                    },
                    _ => false,
                };
                if !BY_SPRITE.contains(&key.name)
                    && !is_second_source
                    && (!names_a_field || self.tree.get("fields").is_some())
                {
                    absent.push(key);
                }
            } else if !is_the_tag {
                self.entry(ui, &label(key.name), &member, key.fallback != Fallback::Required);
            }
        }
        if !absent.is_empty() {
            add_menu(ui, field, "+ Add a key", |ui| {
                for key in absent {
                    self.offer_key(ui, field, key);
                }
            });
        }
    }

    /// A menu item that writes one of a record's absent keys.
    fn offer_key(&mut self, ui: &mut Ui, record: &FormField, key: &Key) {
        let help = match key.fallback {
            Fallback::Derived(words) => format!("{}\nUnset: {words}", key.help),
            _ => key.help.to_owned(),
        };
        if !ui.button(label(key.name)).on_hover_text(help).clicked() {
            return;
        }
        let member = record.member(key);
        let initial = self.initial_for(key, &record.path);
        self.keep_ends_in_order(&member, &initial);
        let edit = member.edit(Change::Set(initial));
        if names_a_file(&key.kind) {
            self.browse(edit.key(), None);
        } else if key.name == "sheets" {
            let sheet = Edit::set(&edit.key(), json!([{"image": "choose/a/file"}]));
            self.browse(format!("{}.0.image", edit.key()), Some(sheet));
        } else {
            self.ask(edit);
        }
    }

    pub(super) fn entry(&mut self, ui: &mut Ui, title: &str, field: &FormField, removable: bool) {
        match field.kind {
            Kind::List { item, .. }
                if matches!(**item, Kind::Choice(_) | Kind::Reference(_) | Kind::Text) =>
            {
                self.row(ui, title, field, removable)
            }
            Kind::List { item, .. }
                if matches!(**item, Kind::Anything) && is_a_list_of_words(field) =>
            {
                self.row(ui, title, field, removable)
            }
            Kind::Record { .. } | Kind::List { .. } | Kind::Dictionary(_) => {
                self.group(ui, title, field, removable)
            }
            Kind::OneOf(options) => {
                self.row(ui, title, field, removable);
                for option in options {
                    let chosen = field.member(option);
                    if chosen.node.is_some() {
                        ui.indent(&field.path, |ui| self.members(ui, &chosen));
                    }
                }
            }
            _ => self.row(ui, title, field, removable),
        }
    }

    fn group(&mut self, ui: &mut Ui, title: &str, field: &FormField, removable: bool) {
        // The entries of a long table start closed, and so do strokes.
        let is_a_stroke = field.path.iter().nth_back(1).is_some_and(|list| list == "strokes");
        let starts_open = !is_a_stroke && field.node.is_none_or(|node| node.id().is_none());
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.make_persistent_id(&field.path),
            starts_open,
        );
        let key = field.path.join(".");
        let tree = self.tree;
        let item = Item::at(tree, &key).filter(|_| self.library.is_none());
        ui.horizontal(|ui| {
            state
                .show_toggle_button(ui, paint_default_icon)
                .accessible_name(format!("Fold or unfold {}", field.name()));
            name_label(ui, title, field);
            if item.is_some_and(|item| !item.is_enabled()) {
                ui.label(muted("disabled").small());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match item.and(EntryRef::parse(&key)) {
                    Some(entry) => super::entry_menu(ui, &entry, self.workspace),
                    None => self.reset_button(ui, field, removable),
                }
            });
        });
        state.show_body_unindented(ui, |ui| ui.indent(&field.path, |ui| self.members(ui, field)));
        state.store(ui.ctx());
    }

    fn row(&mut self, ui: &mut Ui, title: &str, field: &FormField, removable: bool) {
        ui.horizontal(|ui| {
            name_column(ui, title, field);
            if let Some(value) = ui.push_id(&field.path, |ui| self.control(ui, field)).inner {
                // All the values of one drag of a slider are one step of the history.
                self.workspace.requests.transaction = Some(TransactionStep::Join);
                self.keep_ends_in_order(field, &value);
                if field.path == ["meta", "name"]
                    && let Some(name) = value.as_str()
                {
                    self.workspace.requests.edits.extend(renamed_region(self.tree, name));
                } else {
                    self.ask(field.edit(Change::Set(value)));
                }
            }
            self.reset_button(ui, field, removable);
        });
    }

    /// A row that says what an unwritten number follows from. A click writes one.
    fn unset_row(&mut self, ui: &mut Ui, key: &Key, field: &FormField, record: &FormField) {
        let Fallback::Derived(words) = key.fallback else { return };
        ui.horizontal(|ui| {
            name_column(ui, &label(key.name), field);
            let button = ui.add(Button::new(muted(words.replace('`', "")).small()).truncate());
            let button = button.accessible_name(format!("Set {}", field.name()));
            if button.on_hover_text("Click to give it a value").clicked() {
                self.ask(field.edit(Change::Set(self.initial_for(key, &record.path))));
            }
        });
    }

    fn keep_ends_in_order(&mut self, field: &FormField, value: &Value) {
        let edited = self.library.map_or(self.tree, |library| &library.tree);
        if let Some(edit) = other_end(&field.path, value, edited) {
            self.ask(edit);
        }
    }

    fn reset_button(&mut self, ui: &mut Ui, field: &FormField, removable: bool) {
        if removable && field.is_own() {
            let button =
                ui.add(quiet_button("×")).accessible_name(format!("Remove {}", field.name()));
            if button.on_hover_text("Remove from the file").clicked() {
                self.ask(field.edit(Change::Remove));
            }
        }
    }
}

/// Whether a key has a row even while it is not written: a layer's size, a pattern's count or a sheet's grid.
fn is_looked_for(key: &Key, record: &FormField) -> bool {
    let has = |key: &str| record.node.is_some_and(|node| node.get(key).is_some());
    let is_derived = matches!(key.fallback, Fallback::Derived(words) if words != "none");
    let is_a_length = matches!(key.kind, Kind::Number(number) if number.unit.starts_with('m'));
    match key.name {
        "instances" => !has("density"),
        "grid" => true,
        _ => matches!(record.kind, Kind::Tagged { .. }) && is_derived && is_a_length,
    }
}

/// Whether it can be typed on one line, with commas between its items.
fn is_a_list_of_words(field: &FormField) -> bool {
    let is_a_word = |item: &Node| item.text().is_some_and(|text| !text.contains(','));
    field
        .node
        .is_some_and(|list| list.items().len() <= MOST_WORDS && list.items().iter().all(is_a_word))
}

fn name_column(ui: &mut Ui, title: &str, field: &FormField) {
    // A type is long, and it is its end that matters.
    let room = if matches!(field.kind, Kind::TypeName) { 0.0 } else { NAME_WIDTH };
    let width = (room - (ui.cursor().left() - ui.clip_rect().left())).max(36.0);
    ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        name_label(ui, title, field);
    });
}

/// Whether a path alone may be written for a value of this kind.
fn names_a_file(kind: &Kind) -> bool {
    match kind {
        Kind::List { item, .. } => names_a_file(item),
        Kind::Record { keys, shorthand: Shorthand::First } => names_a_file(&keys[0].kind),
        _ => matches!(kind, Kind::Path),
    }
}

pub(super) fn quiet_button(text: &str) -> Button<'_> {
    Button::new(muted(text)).small().frame(false)
}

pub(super) fn add_menu(ui: &mut Ui, field: &FormField, text: &str, offers: impl FnOnce(&mut Ui)) {
    let button = ui.add(quiet_button(text)).accessible_name(format!("Add to {}", field.name()));
    Popup::menu(&button).show(|ui| long_menu(ui, offers));
}

/// What the file does not say itself is dimmed, and says where it comes from.
fn name_label(ui: &mut Ui, title: &str, field: &FormField) {
    let source = match field.node {
        _ if field.is_own() => String::new(),
        Some(node) if !node.span.source.path.is_empty() => {
            format!("\nInherited from {}.", node.span.source.path)
        }
        Some(_) => "\nInherited from a preset.".to_owned(),
        None => "\nThis is the default.".to_owned(),
    };
    let text =
        RichText::new(title).color(if field.is_own() { theme().text } else { theme().muted });
    ui.add(Label::new(text).truncate()).on_hover_text(format!(
        "{}{source}\n{}",
        field.help,
        field.path.join(".")
    ));
}
