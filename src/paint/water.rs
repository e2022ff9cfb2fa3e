//! Standing and running water as pictures need them.

use tiny_skia::PathBuilder;

use super::canvas::Canvas;
use super::palette::Palette;
use crate::base::grid::Grid;
use crate::terrain::Ground;

/// The depth of the sea and the lakes, which goes negative on the land beside them. Read between
/// samples, it crosses zero on a smooth shoreline.
pub(crate) fn depths(ground: &Ground) -> Grid<f32> {
    let (height, drainage, shape) =
        (&ground.relief().height, ground.drainage(), ground.lattice().shape);
    // A sea stored as exactly its own level has no depth, and still needs a shore.
    let least = 0.004 * ground.lattice().cell as f32;
    Grid::from_fn(shape, |column, row| {
        let index = shape.index(column, row);
        if drainage.cover[index].is_standing() {
            return (drainage.water_level[index] - height[index]).max(least);
        }
        let beside =
            shape.around(column, row).into_iter().find(|&near| drainage.cover[near].is_standing());
        beside.map_or(-least, |near| -(height[index] - drainage.water_level[near]).max(least))
    })
}

/// `scale` is pixels for each metre.
pub(super) fn draw_rivers(canvas: &mut Canvas, ground: &Ground, scale: f64, palette: &Palette) {
    let lattice = ground.lattice();
    let turns: &[f64] = if lattice.shape.wrap { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    let least = canvas.longer_side() / 1100.0;
    for (river, turn) in ground
        .drainage()
        .rivers
        .iter()
        .flat_map(|river| turns.iter().map(move |turn| (river, turn)))
    {
        // A stroke has one width, so the river is drawn in short reaches.
        for start in (0..river.course.len() - 1).step_by(12) {
            let reach = &river.course[start..river.course.len().min(start + 13)];
            let mut path = PathBuilder::new();
            for (step, station) in reach.iter().enumerate() {
                let (x, y) = (
                    ((station.at.x + turn * lattice.width()) * scale) as f32,
                    (station.at.z * scale) as f32,
                );
                if step == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            canvas.stroke(path.finish(), palette.river, 255, least + reach[0].width * scale as f32);
        }
    }
}
