//! The ground that the heightmap shows, kept in the window's memory for the export dialog.

use eframe::egui::{Context, Id};

use crate::base::geometry::Point;

fn area_id() -> Id {
    Id::unique("area in view")
}

/// The north-west and south-east corners of the ground that the heightmap last showed.
pub(in crate::ui) fn area_in_view(context: &Context) -> Option<[Point; 2]> {
    context.data(|data| data.get_temp(area_id()))
}

pub(in crate::ui) fn note_area_in_view(context: &Context, corners: [Point; 2]) {
    context.data_mut(|data| data.insert_temp(area_id(), corners));
}
