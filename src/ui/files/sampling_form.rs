//! The part of the export dialog that says where the surface is sampled.

use eframe::egui::{ComboBox, DragValue, Grid, Ui};

use crate::base::lattice::Lattice;
use crate::bundle::{Crop, Sampling};
use crate::ui::widgets::area_in_view::area_in_view;

/// Unity's, Unreal's and Godot's.
const TILE_SIDES: [usize; 11] = [257, 513, 1025, 2049, 4097, 505, 1009, 2017, 512, 1024, 2048];

fn metres<'a>(value: &'a mut f64, prefix: &str) -> DragValue<'a> {
    DragValue::new(value).range(0.0..=1e9).max_decimals(3).prefix(prefix).suffix(" m")
}

pub(super) fn show(ui: &mut Ui, sampling: &mut Sampling, map: Lattice) {
    Grid::new("sampling").spacing([16.0, 4.0]).min_row_height(22.0).show(ui, |ui| {
        let mut is_spaced = sampling.spacing.is_some();
        ui.checkbox(&mut is_spaced, "Set the spacing");
        sampling.spacing = is_spaced.then(|| sampling.spacing.unwrap_or(1.0));
        if let Some(spacing) = &mut sampling.spacing {
            ui.add(metres(spacing, "").speed(0.05)).accessible_name("Spacing");
        }
        ui.end_row();

        let mut is_cropped = sampling.crop.is_some();
        ui.checkbox(&mut is_cropped, "Crop");
        sampling.crop = is_cropped.then(|| sampling.crop.unwrap_or(Crop::whole(map)));
        if let Some(Crop { x, z, width, depth }) = &mut sampling.crop {
            ui.horizontal(|ui| {
                for (value, name) in [(&mut *x, "x"), (z, "z"), (width, "width"), (depth, "depth")]
                {
                    ui.add(metres(value, &format!("{name} ")))
                        .accessible_name(format!("Crop {name}"));
                }
                let button =
                    ui.button("As on the map").on_hover_text("What the heightmap has in view");
                if button.clicked()
                    && let Some([from, to]) = area_in_view(ui.ctx())
                {
                    [*x, *z] = [from.x, from.z].map(|metres| metres.round().max(0.0));
                    [*width, *depth] =
                        [to.x.round().min(map.width()) - *x, to.z.round().min(map.depth()) - *z];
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
}
