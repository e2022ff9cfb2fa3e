//! The form for a library, or for one of its entries.

use eframe::egui::{Label, RichText, ScrollArea, Ui};

use super::form::{Form, FormField};
use crate::spec::keys::LIBRARY;
use crate::ui::commands::library;
use crate::ui::state::{LibraryPart, Workspace};
use crate::ui::theme::{muted, theme};
use crate::yaml::Node;

/// `region` is the tree in which names are looked up.
pub(super) fn show(ui: &mut Ui, part: &LibraryPart, region: &Node, workspace: &mut Workspace) {
    let state = workspace.state;
    let steps = Vec::from_iter(part.key.iter().flat_map(|key| key.split('.')).map(str::to_owned));
    ui.add(Label::new(RichText::new(steps.last().unwrap_or(&part.path)).heading()).truncate());
    let warning = format!("In {}. A change reaches every region that includes it.", part.path);
    ui.label(RichText::new(warning).small().color(theme().warning));
    library::leave().button(ui, workspace);
    ui.separator();

    let library = state.project.libraries.iter().find(|library| library.path == part.path);
    let found = library.and_then(|library| match &part.key {
        Some(key) => Some((LIBRARY.at(key, &library.tree)?, library.tree.find(key)?)),
        None => Some((&*LIBRARY, &library.tree)),
    });
    let Some((kind, node)) = found else {
        ui.label(muted("It has gone, or its file has errors."));
        return;
    };
    ScrollArea::vertical().id_salt((&part.path, &part.key)).auto_shrink(false).show(ui, |ui| {
        let field = FormField {
            path: steps,
            kind,
            node: Some(node),
            inherited: false,
            default: None,
            help: "",
        };
        let world = state.project.world.as_deref();
        let earlier = workspace.requests.edits.len();
        Form { tree: region, library, world, workspace }.members(ui, &field);
        let edits = workspace.requests.edits.split_off(earlier);
        if !edits.is_empty() {
            workspace.requests.library_edits = Some((part.path.clone(), edits));
        }
    });
}
