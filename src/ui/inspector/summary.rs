//! What the selected anchor or pattern came to, and why.

use eframe::egui::{RichText, Ui};

use crate::base::words::counted;
use crate::bundle::snapshot;
use crate::ui::theme::{THEME, muted};
use crate::ui::workspace::{Selection, Workspace};

pub(super) fn show(ui: &mut Ui, workspace: &Workspace) {
    let (Some(world), Selection { key, instance }) =
        (&workspace.project.world, &workspace.shared.selection)
    else {
        return;
    };
    if let Some((_, located)) =
        world.region().anchors.iter().zip(&world.anchors).find(|(anchor, _)| anchor.key() == *key)
    {
        match located {
            Ok(site) => ui.colored_label(
                THEME.accent,
                format!("At [{:.0}, {:.0}], {:.0} m high", site.at.x, site.at.z, site.height),
            ),
            Err(reason) => ui.colored_label(THEME.warning, format!("Absent: {reason}")),
        };
    }
    let Some((pattern, placed)) = world.patterns().find(|(pattern, _)| pattern.key() == *key)
    else {
        return;
    };
    let color = if placed.remarks.is_empty() { THEME.accent } else { THEME.warning };
    ui.label(
        RichText::new(format!("{} placed", counted(placed.instances.len(), "instance")))
            .color(color),
    );
    ui.label(muted(placed.absence.clone().unwrap_or_else(|| placed.funnel_text())).small());
    if let Some(chosen) = placed.instances.iter().find(|one| Some(one.index) == *instance) {
        ui.horizontal(|ui| {
            ui.label(format!(
                "No. {} at [{:.0}, {:.0}]",
                chosen.index,
                chosen.at().x,
                chosen.at().z
            ));
            if ui.small_button("Copy snapshot").clicked() {
                ui.copy_text(format!("{:#}", snapshot(world, pattern, chosen)));
            }
        });
    }
    ui.separator();
}
