//! The line and the buttons above the form. They keep their height, so that the form's rows stay put.

use eframe::egui::{Color32, Label, RichText, Ui};

use super::actions::{ALONE, HIDE, PIN_ALL, REROLL, buttons};
use crate::base::words::{counted, grouped};
use crate::spec::EntryKind;
use crate::ui::state::{StudioState, Workspace};
use crate::ui::theme::theme;

pub(super) fn show_headline(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let entry = &state.selection.entry;
    if matches!(entry.kind, EntryKind::Anchor | EntryKind::Route | EntryKind::Pattern) {
        let (words, color) =
            headline(state).unwrap_or(("Not in the world yet".into(), theme().muted));
        ui.add(Label::new(RichText::new(words).color(color)).truncate());
    }
    let streets = || state.project.tree.as_ref()?.find(&format!("{entry}.per"));
    if entry.kind == EntryKind::Pattern {
        buttons(ui, &[REROLL, PIN_ALL, HIDE, ALONE], workspace);
    } else if entry.kind.is_layer() || entry.kind == EntryKind::Route && streets().is_some() {
        buttons(ui, &[REROLL], workspace);
    }
}

/// What the selected anchor, route or pattern came to.
fn headline(state: &StudioState) -> Option<(String, Color32)> {
    let world = state.project.world.as_ref()?;
    let entry = &state.selection.entry;
    let (words, is_fine) = if let Some(position) = world.region().anchor_at(entry) {
        match &world.anchors[position] {
            Ok(site) => {
                let biomes = &world.ground.biomes;
                let (biome, cost) = (&biomes.at(site.sample).id, biomes.cost[site.sample]);
                let (at, height) = (site.at, site.height);
                (
                    format!(
                        "At [{:.0}, {:.0}], {height:.0} m high, {biome}, cost {cost}",
                        at.x, at.z
                    ),
                    true,
                )
            }
            Err(_) => ("Absent".to_owned(), false),
        }
    } else if let Some(position) = world.region().route_at(entry) {
        let laid = world.laid(position);
        (laid.in_words(), laid.remarks.is_empty())
    } else {
        let placed = state.chosen()?.placed;
        let lacking = match placed.shortfall {
            0 => String::new(),
            shortfall => format!(", {} too few", grouped(shortfall)),
        };
        let count = counted(placed.instances.len(), "instance");
        (format!("{count} placed{lacking}"), placed.shortfall == 0)
    };
    Some((words, if is_fine { theme().accent } else { theme().warning }))
}
