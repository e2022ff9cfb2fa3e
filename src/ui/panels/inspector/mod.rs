//! The inspector: a form for whatever is selected, built from the table of keys.

mod actions;
mod collections;
mod findings;
mod form;
mod funnel;
mod library_form;
mod names;
mod range_ends;
mod road_profile;
mod several;
mod summary;
mod traits;
mod widgets;

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::outline::add_menu;
use crate::base::words::label;
use crate::spec::Edit;
use crate::spec::keys::REGION;
use crate::spec::{EntryKind, EntryList, EntryRef};
use crate::ui::commands::{entry, library};
use crate::ui::panes::gallery;
use crate::ui::state::Workspace;
use crate::ui::theme::muted;
use crate::yaml::Node;

use form::{Form, FormField};

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let Some(tree) = &state.project.tree else { return nothing_selected(ui) };
    if let Some(part) = &state.library_part {
        return library_form::show(ui, part, tree, workspace);
    }
    let entry = &state.selection.entry;
    let key = entry.to_string();
    let is_section = entry.kind == EntryKind::Section;
    let node = tree.find(&key);
    // A section that is not written still has its defaults to show.
    let Some(kind) = REGION.at(&key, tree).filter(|_| node.is_some() || is_section) else {
        return nothing_selected(ui);
    };
    heading(ui, entry, tree, workspace);
    summary::show_headline(ui, workspace);
    findings::show(ui, workspace);
    // The rows must not narrow when the scroll bar comes.
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    ScrollArea::vertical().id_salt(&key).auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            ui.set_max_width(width.max(0.0));
            gallery::show_detail(ui, workspace);
            if let Some(source) = library::source_of(entry, state) {
                ui.horizontal(|ui| {
                    library::edit_in_the_library(entry, state).button(ui, workspace);
                    ui.add(Label::new(muted(source.path).small()).truncate());
                });
            }
            if key == "board" && node.is_none() {
                ui.label(muted("The region has no board."));
                if ui.button("Add a board").clicked() {
                    workspace.requests.edits.push(Edit::set("board.kind", "hex"));
                }
                return;
            }
            let path = key.split('.').map(str::to_owned).collect();
            let field = FormField { path, kind, node, inherited: false, default: None, help: "" };
            let world = state.project.world.as_deref();
            let earlier = workspace.requests.edits.len();
            Form { tree, library: None, world, workspace }.members(ui, &field);
            let for_the_others =
                several::repeated(&workspace.requests.edits[earlier..], tree, state);
            workspace.requests.edits.extend(for_the_others);
        },
    );
}

fn heading(ui: &mut Ui, entry: &EntryRef, tree: &Node, workspace: &mut Workspace) {
    let title = match workspace.state.also_selected.len() {
        _ if entry.kind == EntryKind::Section => label(&entry.id),
        0 => entry.id.clone(),
        others => format!("{} and {others} more", entry.id),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if entry.kind != EntryKind::Section {
                entry_menu(ui, entry, workspace);
            }
            if entry.kind == EntryKind::Anchor {
                let list = EntryList::patterns_of(&entry.id);
                ui.menu_button("+ Pattern here", |ui| add_menu(ui, &list, tree, workspace));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(title).heading()).truncate())
            });
        });
    });
}

fn nothing_selected(ui: &mut Ui) {
    ui.label(muted("Select something in the outline or on a map."));
}

fn entry_menu(ui: &mut Ui, entry: &EntryRef, workspace: &mut Workspace) {
    let menu = ui.menu_button("…", |ui| entry::menu_items(ui, entry, workspace));
    menu.response
        .accessible_name(format!("Actions on {entry}"))
        .on_hover_text("Rename, duplicate, disable, move, delete, or move to a library");
}
