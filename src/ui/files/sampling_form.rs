//! The part of the export dialog that says where the surface is sampled.

use eframe::egui::{ComboBox, DragValue, Grid, Ui};

use crate::base::lattice::Lattice;
use crate::base::words::{counted, grouped};
use crate::bundle::{Crop, Layout, Sampling};
use crate::ui::theme::{muted, theme};

const TILE_SIDES: [usize; 5] = [257, 513, 1025, 2049, 4097];

fn metres<'a>(value: &'a mut f64, prefix: &str) -> DragValue<'a> {
    DragValue::new(value).range(0.0..=1e9).max_decimals(3).prefix(prefix).suffix(" m")
}

pub(super) fn show(ui: &mut Ui, sampling: &mut Sampling, map: Lattice) {
    Grid::new("sampling").spacing([16.0, 4.0]).min_row_height(22.0).show(ui, |ui| {
        ui.label("Spacing");
        let mut spacing = sampling.spacing.unwrap_or(map.cell);
        if ui.add(metres(&mut spacing, "").speed(0.05)).accessible_name("Spacing").changed() {
            sampling.spacing = Some(spacing);
        }
        ui.end_row();

        let mut is_cropped = sampling.crop.is_some();
        ui.checkbox(&mut is_cropped, "Crop");
        sampling.crop = is_cropped.then(|| sampling.crop.unwrap_or(Crop::whole(map)));
        if let Some(Crop { x, z, width, depth }) = &mut sampling.crop {
            ui.horizontal(|ui| {
                for (value, name) in [(x, "x"), (z, "z"), (width, "width"), (depth, "depth")] {
                    ui.add(metres(value, &format!("{name} ")))
                        .accessible_name(format!("Crop {name}"));
                }
            });
        }
        ui.end_row();

        ui.label("Tiles");
        let name = |side: Option<usize>| {
            side.map_or("none".to_owned(), |side| format!("{side} samples a side"))
        };
        let combo = ComboBox::from_id_salt("tiles").selected_text(name(sampling.tile));
        let menu = combo.show_ui(ui, |ui| {
            for side in [None].into_iter().chain(TILE_SIDES.map(Some)) {
                ui.selectable_value(&mut sampling.tile, side, name(side));
            }
        });
        menu.response.accessible_name("Tiles");
        ui.end_row();
    });
    match sampling.layout(map, None) {
        Ok(layout) => ui.label(muted(in_words(&layout))),
        Err(why) => ui.colored_label(theme().warning, why),
    };
}

fn in_words(layout: &Layout) -> String {
    let shape = layout.whole.shape();
    let [across, down] = layout.tile_counts();
    format!(
        "{} × {} samples, in {}.",
        grouped(shape.columns),
        grouped(shape.rows),
        counted(across * down, "piece")
    )
}
