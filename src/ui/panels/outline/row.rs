//! One entry's row in the outline.

use eframe::egui::{Button, Id, Modifiers, Rect, RichText, Sense, Ui, vec2};

use super::add_menu;
use crate::base::words::grouped;
use crate::spec::restructure::Item;
use crate::spec::{EntryKind, EntryList, EntryRef, FieldSource};
use crate::ui::commands::entry;
use crate::ui::state::{Command, StudioState, Workspace};
use crate::ui::theme::{muted, theme};
use crate::ui::widgets::icons::Marker;
use crate::yaml::Node;

pub(super) struct Row<'a> {
    pub entry: EntryRef,
    item: &'a Node,
}

impl<'a> Row<'a> {
    /// Those of a list, each followed by those that are nested in it.
    pub fn all_of(list: &EntryList, tree: &'a Node) -> Vec<Self> {
        let mut rows = Vec::new();
        for item in tree.find(&list.key()).map_or(&[][..], Node::items) {
            let Some(id) = item.id() else { continue };
            rows.push(Self { entry: list.entry(id), item });
            if list.kind == EntryKind::Anchor {
                rows.extend(Self::all_of(&EntryList::patterns_of(id), tree));
            }
        }
        rows
    }

    /// A layer's or an anchor's kind, or a field's source.
    fn kind(&self) -> &'a str {
        let is_a_field = self.entry.kind == EntryKind::Field;
        let source =
            || FieldSource::KEYS.into_iter().find(|key| is_a_field && self.item.get(key).is_some());
        self.item.get("kind").and_then(Node::text).or_else(source).unwrap_or_default()
    }

    /// All that a search looks in.
    pub fn searched_text(&self) -> String {
        let [preset, type_name] =
            ["use", "type"].map(|key| self.item.get(key).and_then(Node::text).unwrap_or_default());
        let type_name = type_name.trim_start_matches("feature.");
        [&self.entry.id, self.kind(), preset, type_name].join(" ").to_lowercase()
    }

    /// `in_order` is every row that is shown, for a click that selects a range.
    pub fn show(
        &self,
        ui: &mut Ui,
        in_order: &[&EntryRef],
        tree: &Node,
        workspace: &mut Workspace,
    ) {
        let state = workspace.state;
        let entry = &self.entry;
        let id = entry.id.as_str();
        let is_selected = state.library_part.is_none() && state.is_selected(entry);
        let is_enabled = Item::at(tree, &entry.to_string()).is_none_or(Item::is_enabled);
        let name = if is_enabled { RichText::new(id) } else { muted(id).strikethrough() };
        let outcome = outcome(entry, state);

        let line = ui.horizontal(|ui| {
            ui.add_space(if entry.anchor.is_some() { 16.0 } else { 0.0 });
            let (slot, _) = ui.allocate_exact_size(vec2(20.0, 18.0), Sense::hover());
            if let Some(world) = &state.project.world
                && let Some(Outcome { marker: Some(marker), .. }) = &outcome
                && ui.is_rect_visible(slot)
            {
                let rect = Rect::from_center_size(slot.center(), vec2(16.0, 16.0));
                state.icons.paint_marker(ui.painter(), world, *marker, rect);
            }
            let note = outcome.map_or_else(|| muted(self.kind()), |outcome| outcome.note);
            let button = Button::selectable(is_selected, name).right_text(note).truncate();
            ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name(id)
        });
        if state.selection.entry == *entry && is_news(ui, "scrolled to", entry) {
            line.response.scroll_to_me(None);
        }
        let button = line.inner;
        if button.clicked() {
            let modifiers = ui.input(|input| input.modifiers);
            let entries = after_a_click(entry, modifiers, in_order, state);
            workspace
                .ask(Command::new("Select", move |state, _| state.select_several(entries.clone())));
        }
        if button.double_clicked() && state.also_selected.is_empty() {
            workspace.ask(entry::rename(entry, state));
        }
        button.context_menu(|ui| {
            entry::menu_items(ui, entry, workspace);
            if entry.kind == EntryKind::Anchor {
                ui.menu_button("Add a pattern here", |ui| {
                    add_menu(ui, &EntryList::patterns_of(id), tree, workspace)
                });
            }
        });
    }
}

/// The outline unfolds and scrolls for a new selection once, and then leaves that to the designer.
pub(super) fn is_news(ui: &Ui, purpose: &str, selected: &EntryRef) -> bool {
    let id = Id::unique(("outline", purpose));
    let is_news = ui.data(|data| data.get_temp::<EntryRef>(id)).as_ref() != Some(selected);
    ui.data_mut(|data| data.insert_temp(id, selected.clone()));
    is_news
}

/// What is selected once a row is clicked: with Ctrl one more or one fewer, and with Shift a range.
fn after_a_click(
    clicked: &EntryRef,
    modifiers: Modifiers,
    in_order: &[&EntryRef],
    state: &StudioState,
) -> Vec<EntryRef> {
    let position = |entry: &EntryRef| in_order.iter().position(|&one| one == entry);
    let mut selected = state.selected_entries();
    selected.retain(|entry| entry.kind != EntryKind::Section);
    if modifiers.command {
        let was_selected = selected.contains(clicked);
        selected.retain(|entry| entry != clicked);
        selected.extend(Some(clicked.clone()).filter(|_| !was_selected));
        return selected;
    }
    match (selected.first().and_then(position), position(clicked)) {
        (Some(from), Some(to)) if modifiers.shift => {
            let range = in_order[from.min(to)..=from.max(to)].iter();
            let mut range = Vec::from_iter(range.map(|&entry| entry.clone()));
            if to < from {
                range.reverse();
            }
            range
        }
        _ => vec![clicked.clone()],
    }
}

/// What an anchor, a route or a pattern came to in the last good world.
struct Outcome {
    marker: Option<Marker>,
    note: RichText,
}

fn outcome(entry: &EntryRef, state: &StudioState) -> Option<Outcome> {
    let world = state.project.world.as_ref()?;
    let region = world.region();
    if let Some(index) = region.anchor_at(entry) {
        let note = match world.anchors[index] {
            Ok(_) => muted(""),
            Err(_) => RichText::new("absent").color(theme().warning),
        };
        return Some(Outcome { marker: Some(Marker::Anchor(index)), note });
    }
    if let Some(position) = region.route_at(entry) {
        let laid = world.laid(position);
        let color = if laid.remarks.is_empty() { theme().muted } else { theme().warning };
        return Some(Outcome {
            marker: None,
            note: RichText::new(format!("{:.1} km", laid.figures().length / 1000.0)).color(color),
        });
    }
    let index = region.pattern_index(entry.id_if(EntryKind::Pattern)?)?;
    let placed = &world.placed[index];
    let color = if placed.remarks.is_empty() { theme().muted } else { theme().warning };
    let hidden = if state.visibility.shows(&entry.id) { "" } else { "hidden  " };
    let note = RichText::new(format!("{hidden}{}", grouped(placed.instances.len()))).color(color);
    Some(Outcome { marker: Some(Marker::Pattern(index)), note })
}
