//! Every signal at the cursor, and the rule that chose the biome there.

use eframe::egui::{Label, RichText, Ui};

use crate::ui::state::Workspace;
use crate::ui::theme::{caption, color32, muted};

use crate::terrain::{Cover, Ground};

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &Workspace) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 15.0;
    let (Some(ground), Some(at)) = (workspace.state.project.ground(), workspace.state.cursor)
    else {
        ui.label(caption("Cursor"));
        ui.add_space(3.0);
        ui.label(muted("Point at a map to read the ground there. Drag to pan, scroll to zoom, and double-click to look at a place in 3D."));
        return;
    };
    let sample = ground.lattice().nearest(at);
    ui.horizontal(|ui| {
        let biome = ground.biomes.at(sample);
        ui.label(RichText::new("■").color(color32(workspace.state.themes.palette.of_biome(biome))));
        ui.label(&biome.id);
        ui.label(muted(format!("at [{:.0}, {:.0}]", at.x, at.z)));
        if let Some(world) = &workspace.state.project.world
            && world.ground == *ground
        {
            let mut traits = Vec::new();
            for (declared, field) in world.fields.traits() {
                let value = field.at(sample);
                if value != declared.default {
                    traits.push(format!("{}: {}", field.name, field.show(value)));
                }
            }
            ui.add(Label::new(RichText::new(traits.join(" · ")).small()).truncate());
        }
    });
    ui.add(Label::new(muted(reason(ground, sample)).small()).truncate());
    let signals = Vec::from_iter(ground.fields.signals().map(|(_, field)| field));
    for row in signals.chunks(4) {
        ui.columns(4, |columns| {
            for (ui, field) in columns.iter_mut().zip(row) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.label(muted(&field.name).small());
                    ui.label(RichText::new(field.show(field.at(sample))).small());
                });
            }
        });
    }
}

/// Why a sample has its biome.
fn reason(ground: &Ground, sample: usize) -> String {
    let drainage = ground.drainage();
    match drainage.cover[sample] {
        Cover::Sea => return "at or below sea level".to_owned(),
        Cover::Lake => {
            return format!("a hollow that fills to {:.1} m", drainage.water_level[sample]);
        }
        Cover::Land | Cover::River => {}
    }
    let Some(rule) = ground.biomes.rule_at(&ground.fields, sample) else {
        return "no rule matches".to_owned();
    };
    if rule.when.is_empty() {
        return format!("rule {}: everything else", rule.id);
    }
    let conditions =
        Vec::from_iter(rule.when.iter().map(|(name, range)| format!("{name} {range}")));
    format!("rule {}: {}", rule.id, conditions.join(", "))
}
