//! Every signal at the cursor, and the rule that chose the biome there.

use eframe::egui::{Label, RichText, Ui};

use super::theme::{caption, color32, muted};
use super::workspace::Workspace;
use crate::spec::{Signal, Word};
use crate::terrain::{Cover, Ground};

pub(super) fn show(ui: &mut Ui, workspace: &Workspace) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 15.0;
    let (Some(ground), Some(at)) = (workspace.project.ground(), workspace.shared.cursor) else {
        ui.label(caption("Cursor"));
        ui.add_space(3.0);
        ui.label(muted("Point at a map to read the ground there. Drag to pan, scroll to zoom, and double-click to look at a place in 3D."));
        return;
    };
    let sample = ground.lattice().nearest(at);
    ui.horizontal(|ui| {
        let biome = ground.biomes.at(sample);
        ui.label(RichText::new("■").color(color32(workspace.themes.palette.of_biome(biome))));
        ui.label(&biome.id);
        ui.label(muted(format!("at [{:.0}, {:.0}]", at.x, at.z)));
        if let Some(world) =
            workspace.project.world.as_ref().filter(|world| world.ground == *ground)
        {
            let written = world
                .region()
                .traits
                .iter()
                .filter(|(name, declared)| world.traits[*name][sample] != declared.default);
            let traits: Vec<_> = written
                .map(|(name, declared)| {
                    format!("{name}: {}", declared.scale.show(world.traits[name][sample]))
                })
                .collect();
            ui.add(Label::new(RichText::new(traits.join(" · ")).small()).truncate());
        }
    });
    ui.add(Label::new(muted(reason(ground, sample)).small()).truncate());
    for row in Signal::ALL.chunks(4) {
        ui.columns(4, |columns| {
            for (ui, &signal) in columns.iter_mut().zip(row) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.label(muted(signal.name()).small());
                    ui.label(RichText::new(signal.show(ground.signal(signal, sample))).small());
                });
            }
        });
    }
}

fn reason(ground: &Ground, sample: usize) -> String {
    let Some(rule) = ground.biomes.rule_at(&ground.land, sample) else {
        return match ground.drainage().cover[sample] {
            Cover::Sea => "at or below sea level".to_owned(),
            Cover::Lake => {
                format!("a hollow that fills to {:.1} m", ground.drainage().water_level[sample])
            }
            _ => "no rule matches".to_owned(),
        };
    };
    let conditions: Vec<_> = rule
        .when
        .iter()
        .map(|(signal, interval)| format!("{} {interval}", signal.name()))
        .collect();
    format!(
        "rule {}: {}",
        rule.id,
        if conditions.is_empty() { "everything else".to_owned() } else { conditions.join(", ") }
    )
}
