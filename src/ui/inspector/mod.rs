//! The inspector: a form for whatever is selected, built from the table of keys.

mod form;
mod names;
mod summary;
mod widgets;

use eframe::egui::{ScrollArea, Ui};

use super::theme::muted;
use super::workspace::Workspace;
use crate::base::words::label;
use crate::spec::keys::REGION;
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
    ui.heading(if key.contains('.') { name.to_owned() } else { label(name) });
    ScrollArea::vertical().id_salt(&key).auto_shrink(false).show(ui, |ui| {
        summary::show(ui, workspace);
        let field = Field {
            path: key.split('.').map(str::to_owned).collect(),
            kind,
            node,
            inherited: false,
            default: None,
            help: "",
        };
        let world = workspace.project.world.as_deref();
        Form { tree, world, edits: &mut workspace.requests.edits }.members(ui, &field);
    });
}
