//! The inspector: a form for whatever is selected, built from the table of keys.

mod collections;
mod form;
mod names;
mod summary;
mod traits;
mod widgets;

use eframe::egui::{Align, Layout, ScrollArea, Ui};

use super::commands::entry_items;
use super::outline::add_menu;
use super::theme::muted;
use super::workspace::Workspace;
use crate::base::words::label;
use crate::spec::EntryKind;
use crate::spec::keys::REGION;
use crate::spec::restructure::Item;
use form::{Field, Form};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let key = workspace.shared.selection.key.clone();
    let found = workspace
        .project
        .tree
        .as_ref()
        .and_then(|tree| Some((tree, REGION.at(&key, tree)?, tree.find(&key))));
    let Some((tree, kind, node)) = found.filter(|(.., node)| node.is_some() || !key.contains('.'))
    else {
        ui.label(muted("Select something in the outline or on a map."));
        return;
    };
    let name = key.rsplit('.').next().unwrap_or_default();
    ui.horizontal(|ui| {
        ui.heading(if key.contains('.') { name.to_owned() } else { label(name) });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let Some(item) = Item::at(tree, &key) else { return };
            entry_menu(ui, &key, workspace);
            if item.kind == EntryKind::Anchor {
                ui.menu_button("+ Pattern here", |ui| {
                    add_menu(ui, &format!("{key}.features"), tree, workspace)
                });
            }
        });
    });
    ScrollArea::vertical().id_salt(&key).auto_shrink(false).show(ui, |ui| {
        summary::show(ui, workspace);
        super::gallery::detail::show(ui, workspace);
        let field = Field {
            path: key.split('.').map(str::to_owned).collect(),
            kind,
            node,
            inherited: false,
            default: None,
            help: "",
        };
        let world = workspace.project.world.as_deref();
        Form { tree, world, workspace }.members(ui, &field);
    });
}

fn entry_menu(ui: &mut Ui, key: &str, workspace: &mut Workspace) {
    let menu = ui.menu_button("…", |ui| entry_items(ui, key, workspace));
    menu.response
        .accessible_name(format!("Actions on {key}"))
        .on_hover_text("Rename, duplicate, disable, move or delete");
}
