//! Every signal at the cursor, and the rule that chose the biome there.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Label, RichText, TextFormat, Ui};

use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::spec::{Earthwork, Interval};
use crate::ui::state::Workspace;
use crate::ui::theme::{color32, muted, theme};

use crate::terrain::{Cover, Field, Ground};

/// Two lines, in points.
pub(in crate::ui) const HEIGHT: f32 = 39.0;

const ON_THE_FIRST_LINE: usize = 3;

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &Workspace) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 15.0;
    let (Some(ground), Some(at)) = (workspace.state.project.ground(), workspace.state.cursor)
    else {
        ui.label(muted("Point at a map to read the ground there."));
        ui.label(
            muted("Drag to pan, scroll to zoom, and double-click to look at a place in 3D.")
                .small(),
        );
        return;
    };
    let sample = ground.lattice().nearest(at);
    let mut signals = Vec::from_iter(ground.fields.signals().map(|(_, field)| field));
    // The first line has the most basic ones, since the second has no room for all.
    let others = signals.split_off(ON_THE_FIRST_LINE);
    let line_of = |fields: &[&Keyed<Field>]| {
        let mut line = LayoutJob::default();
        for (number, field) in fields.iter().enumerate() {
            append(&mut line, &field.name, if number == 0 { 0.0 } else { 7.0 }, theme().muted);
            append(&mut line, &field.show(field.at(sample)), 3.0, theme().text);
        }
        line
    };
    ui.horizontal(|ui| {
        let biome = ground.biomes.at(sample);
        ui.label(RichText::new("■").color(color32(workspace.state.themes.palette.of_biome(biome))));
        ui.label(&biome.id);
        if let (Some(surface), Some(materials)) = (&ground.surface, &ground.materials)
            && let (material, Some(_)) = materials.at(surface, at)
        {
            ui.label(format!("on {}", material.id));
        }
        ui.label(muted(format!("at [{:.0}, {:.0}]", at.x, at.z)));
        ui.label(line_of(&signals));
        let mut traits = Vec::new();
        if let Some(world) = &workspace.state.project.world
            && world.ground == *ground
        {
            for field in world.fields.customs().filter(|field| field.at(sample) != 0.0) {
                traits.push(format!("{}: {}", field.name, field.show(field.at(sample))));
            }
            for (declared, field) in world.fields.traits() {
                let value = field.at(sample);
                if value != declared.default {
                    traits.push(format!("{}: {}", field.name, field.show(value)));
                }
            }
        }
        let reasons = reason(ground, sample) + &material_reason(ground, at).unwrap_or_default();
        let mut rest = LayoutJob::default();
        append(&mut rest, &traits.join(" · "), 0.0, theme().text);
        append(&mut rest, &reasons, if traits.is_empty() { 0.0 } else { 10.0 }, theme().muted);
        ui.add(Label::new(rest).truncate());
    });
    ui.add(Label::new(line_of(&others)).truncate());
}

fn append(line: &mut LayoutJob, words: &str, gap: f32, color: Color32) {
    if !words.is_empty() {
        let lead = if gap > 0.0 { " " } else { "" };
        let format = TextFormat::simple(FontId::proportional(10.5), color);
        line.append(&format!("{lead}{words}"), (gap - 3.0).max(0.0), format);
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
    if let Some(pattern) = ground.biomes.repainter_at(sample) {
        return format!("repainted by the pattern {pattern}");
    }
    let Some(rule) = ground.biomes.rule_at(&ground.fields, sample) else {
        return "no rule matches".to_owned();
    };
    let words = rule_in_words(&rule.id, &rule.when, "everything else");
    if rule.biome() == ground.biomes.at(sample).id {
        words
    } else {
        format!("a patch of {} under `min_patch`, by {words}", rule.biome())
    }
}

/// Why the surface is not the biome's own soil at a point, if it is not.
fn material_reason(ground: &Ground, at: Point) -> Option<String> {
    let (_, rule) = ground.materials.as_ref()?.at(ground.surface.as_ref()?, at);
    let rule = rule?;
    let otherwise = match rule.earthwork {
        Some(Earthwork::Road) => "a road's bed",
        Some(Earthwork::Pad) => "a levelled pad",
        None if rule.riverbed => "a river's bed",
        None => "anywhere",
    };
    Some(format!(" · material {}", rule_in_words(&rule.id, &rule.when, otherwise)))
}

fn rule_in_words(id: &str, when: &[(String, Interval)], otherwise: &str) -> String {
    let conditions = Vec::from_iter(when.iter().map(|(name, range)| format!("{name} {range}")));
    let conditions = if when.is_empty() { otherwise.to_owned() } else { conditions.join(", ") };
    format!("rule {id}: {conditions}")
}
