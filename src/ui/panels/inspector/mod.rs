//! The inspector: a form for whatever is selected, built from the table of keys.

mod collections;
mod form;
mod names;
mod road_profile;
mod summary;
mod traits;
mod widgets;

use eframe::egui::{Align, Layout, ScrollArea, Ui};

use super::outline::add_menu;
use crate::base::words::label;
use crate::spec::keys::REGION;
use crate::spec::{EntryKind, EntryList, EntryRef};
use crate::ui::commands::entry;
use crate::ui::panes::gallery;
use crate::ui::state::Workspace;
use crate::ui::theme::muted;

use form::{Form, FormField};

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let entry = &state.selection.entry;
    let key = entry.to_string();
    let is_section = entry.kind == EntryKind::Section;
    let tree = state.project.tree.as_ref();
    let kind = tree.and_then(|tree| REGION.at(&key, tree));
    let node = tree.and_then(|tree| tree.find(&key));
    // A section that is not written still has its defaults to show.
    let has_form = node.is_some() || is_section;
    let (Some(tree), Some(kind)) = (tree, kind) else { return nothing_selected(ui) };
    if !has_form {
        return nothing_selected(ui);
    }
    ui.horizontal(|ui| {
        ui.heading(if is_section { label(&entry.id) } else { entry.id.clone() });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !is_section {
                entry_menu(ui, entry, workspace);
            }
            if entry.kind == EntryKind::Anchor {
                let list = EntryList::patterns_of(&entry.id);
                ui.menu_button("+ Pattern here", |ui| add_menu(ui, &list, tree, workspace));
            }
        });
    });
    ScrollArea::vertical().id_salt(&key).auto_shrink(false).show(ui, |ui| {
        summary::show(ui, workspace);
        gallery::show_detail(ui, workspace);
        let path = key.split('.').map(str::to_owned).collect();
        let field = FormField { path, kind, node, inherited: false, default: None, help: "" };
        let world = state.project.world.as_deref();
        Form { tree, world, workspace }.members(ui, &field);
    });
}

fn nothing_selected(ui: &mut Ui) {
    ui.label(muted("Select something in the outline or on a map."));
}

fn entry_menu(ui: &mut Ui, entry: &EntryRef, workspace: &mut Workspace) {
    let menu = ui.menu_button("…", |ui| entry::menu_items(ui, entry, workspace));
    menu.response
        .accessible_name(format!("Actions on {entry}"))
        .on_hover_text("Rename, duplicate, disable, move or delete");
}
