//! The tools for the maps and the 3D view, and the settings of the one that is chosen.

use eframe::egui::{ComboBox, DragValue, Ui};

use crate::base::lattice::Lattice;
use crate::base::words::label;
use crate::spec::{Biomes, FieldSource, Route};
use crate::study::drawing_edits::{AreaUse, Paint};
use crate::ui::commands::drawing::TOOLS;
use crate::ui::state::{StudioState, ToolChoice, ToolSettings, Workspace};
use crate::ui::theme::muted;

const NEEDS_UPGRADE: &str = "Drawing needs edition 2. Choose File > Upgrade to edition 2.";
const AREA_USES: [(AreaUse, &str); 3] =
    [(AreaUse::Field, "Field"), (AreaUse::Level, "Level ground"), (AreaUse::Forest, "Forest")];

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for group in TOOLS {
            for tool in group {
                let command = tool.command(state);
                command.tool_button(
                    tool.name,
                    if command.is_possible { tool.help } else { NEEDS_UPGRADE },
                    ui,
                    workspace,
                );
            }
            ui.separator();
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        let Some(ground) = state.project.ground() else { return };
        let mut settings = state.toolbox.settings.clone();
        show_settings(ui, &mut settings, ground.lattice(), state);
        if settings != state.toolbox.settings {
            workspace.change_toolbox(move |toolbox| toolbox.settings = settings.clone());
        }
    });
}

fn number(ui: &mut Ui, name: &str, value: DragValue, help: &str) -> bool {
    ui.label(muted(name));
    ui.add(value.max_decimals(2))
        .accessible_name(format!("Tool {}", name.to_lowercase()))
        .on_hover_text(help)
        .changed()
}

fn show_settings(ui: &mut Ui, settings: &mut ToolSettings, map: Lattice, state: &StudioState) {
    let tool = state.toolbox.choice;
    match tool {
        ToolChoice::Paint => {
            choose_paint(ui, &mut settings.paint, state);
            ui.checkbox(&mut settings.erases, "Erase");
        }
        ToolChoice::Area => {
            for (purpose, name) in AREA_USES {
                ui.selectable_value(&mut settings.area, purpose, name);
            }
        }
        ToolChoice::River => {
            let width = DragValue::new(&mut settings.river_width)
                .range(2.6..=2000.0)
                .speed(0.2)
                .suffix(" m");
            number(ui, "Width", width, "From bank to bank");
        }
        ToolChoice::Road => {
            for preset in Route::PRESETS {
                ui.selectable_value(&mut settings.road, preset, label(preset));
            }
            ui.checkbox(&mut settings.finds_its_way, "Find the way")
                .on_hover_text("Passes through your points, and winds between them where it must");
        }
        ToolChoice::Walk => {
            let slope =
                DragValue::new(&mut settings.max_slope).range(0.0..=90.0).speed(0.2).suffix("°");
            number(ui, "Steepest", slope, "The steepest ground that can be walked");
        }
        ToolChoice::Sight => {
            let eye =
                DragValue::new(&mut settings.eye).range(0.0..=10_000.0).speed(0.2).suffix(" m");
            number(ui, "Eye", eye, "How far above the ground the eye is");
        }
        ToolChoice::Select | ToolChoice::Sculpt(_) | ToolChoice::Measure => {}
    }
    if !tool.is_a_brush() {
        return;
    }
    let mut radius = settings.radius(map);
    let pace = radius / 100.0;
    if number(
        ui,
        "Radius",
        DragValue::new(&mut radius).speed(pace).suffix(" m"),
        "[ and ], or Shift and the wheel",
    ) {
        settings.set_radius(radius, map);
    }
    let keys = "Comma and full stop, or Ctrl and the wheel";
    if tool.moves_earth() {
        number(
            ui,
            "By",
            DragValue::new(&mut settings.metres).range(0.1..=2000.0).speed(0.2).suffix(" m"),
            keys,
        );
    } else if tool != ToolChoice::Paint || matches!(settings.paint, Paint::Field(_)) {
        number(
            ui,
            "Strength",
            DragValue::new(&mut settings.strength).range(0.05..=1.0).speed(0.01),
            keys,
        );
    }
}

fn choose_paint(ui: &mut Ui, paint: &mut Paint, state: &StudioState) {
    let (Some(world), Some(tree)) = (&state.project.world, &state.project.tree) else { return };
    let name = |paint: &Paint| match paint {
        Paint::Biome(id) => label(id),
        Paint::Field(id) => format!("Field: {id}"),
    };
    let combo =
        ComboBox::from_id_salt("paint").width(140.0).height(480.0).selected_text(name(paint));
    let menu = combo.show_ui(ui, |ui| {
        let region = world.region();
        let biomes = region.biomes.types[usize::from(Biomes::LAKE) + 1..]
            .iter()
            .map(|biome| Paint::Biome(biome.id.clone()));
        let painted = region
            .fields
            .iter()
            .filter(|field| matches!(field.source(), Some(FieldSource::Strokes(_))));
        for choice in biomes.chain(painted.map(|field| Paint::Field(field.id.clone()))) {
            let title = name(&choice);
            ui.selectable_value(paint, choice, title);
        }
        ui.selectable_value(paint, Paint::Field(tree.unused_id("painted")), "A new field");
    });
    menu.response.accessible_name("What to paint");
}
