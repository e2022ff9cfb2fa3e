//! The surface as plain heights and material weights, in the region's own axes and units.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::entity::{Entity, write_features};
use super::{Engine, EngineFolder, Job, Layout};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::bundle::png_stream::{self, Pixels};
use crate::bundle::short;
use crate::spec::Edition;
use crate::terrain::{Materials, Surface, Window};

pub(super) const ENGINE: Engine = Engine {
    name: "raw",
    title: "any engine",
    is_legal: |side| (2..=super::LARGEST_SIZE).contains(&side),
    legal: "2 to 8448",
    since: Edition::Second,
    write,
};

fn write(Job { world, target, sampling }: Job, folder: &mut EngineFolder) -> io::Result<()> {
    let ground = &world.ground;
    let (Some(surface), Some(materials)) = (&ground.surface, &ground.materials) else {
        return Err(io::Error::other("the `raw` target needs edition 2"));
    };
    let layout = sampling.layout(ground.lattice(), target.size).map_err(io::Error::other)?;
    let mut low = f32::INFINITY;
    let mut high = f32::NEG_INFINITY;
    for (ending, window) in layout.pieces() {
        let extent = write_piece(surface, materials, &window, &ending, folder)?;
        low = low.min(extent.0);
        high = high.max(extent.1);
    }

    let whole = &layout.whole;
    let mut numbers = json!({
        "target": ENGINE.name,
        "columns": whole.columns.len(),
        "rows": whole.rows.len(),
        "spacing": whole.spacing,
        "origin": whole.origin,
        "height_min": short(low),
        "height_max": short(high),
        "sea_level": short(ground.relief().sea_level),
        "materials": Vec::from_iter(materials.in_use.iter().map(|material| &material.id)),
        "material_colors": Vec::from_iter(materials.in_use.iter().map(|material| material.color)),
    });
    if let Some(side) = layout.tile {
        let [across, down] = layout.tile_counts();
        numbers["tile"] = side.into();
        numbers["tiles"] = json!({"across": across, "down": down});
    }
    folder.write_guides(&numbers, &instructions(&layout))?;

    let entities = Entity::all(world, |at| surface.height_at(at).into());
    let is_exported = |entity: &Entity| {
        sampling.crop.is_none() || covers(whole, entity.shape.centre, ground.lattice())
    };
    write_features(folder, entities.filter(is_exported), |entity| {
        ([entity.shape.centre.x, entity.height, entity.shape.centre.z], entity.yaw)
    })
}

fn covers(window: &Window, point: Point, map: Lattice) -> bool {
    let inside = map.wrapped(point - window.origin);
    let end = window.point(window.columns.end - 1, window.rows.end - 1) - window.origin;
    (0.0..=end.x).contains(&inside.x) && (0.0..=end.z).contains(&inside.z)
}

/// Gives the lowest and the highest height. A bundle takes one file at a time and each band of the surface
/// is worked out once, so the weights wait, compressed, until the heights are written.
fn write_piece(
    surface: &Surface,
    materials: &Materials,
    window: &Window,
    ending: &str,
    folder: &mut EngineFolder,
) -> io::Result<(f32, f32)> {
    let cancel = folder.writer.cancel;
    let mut files = vec![Vec::new(); materials.in_use.len()];
    let mut extent = (f32::INFINITY, f32::NEG_INFINITY);
    folder.stream(&format!("height{ending}.r32"), |heights| {
        let begin = |file| png_stream::begin(file, window.shape(), Pixels::Grey8);
        let mut pictures = files.iter_mut().map(begin).collect::<io::Result<Vec<_>>>()?;
        let mut streams =
            pictures.iter_mut().map(png_stream::rows).collect::<io::Result<Vec<_>>>()?;
        for band in window.bands() {
            cancel.check().map_err(io::Error::other)?;
            let tile = surface.tile(&band, Some(materials));
            let (low, high) = tile.height.extent();
            extent = (extent.0.min(low), extent.1.max(high));
            let bytes =
                Vec::from_iter(tile.height.values().iter().map(|height| height.to_le_bytes()));
            heights.write_all(bytes.as_flattened())?;
            let each = streams.par_iter_mut().zip(&tile.weights);
            each.try_for_each(|(stream, weights)| stream.write_all(weights.values()))?;
        }
        for stream in streams {
            stream.finish()?;
        }
        pictures.into_iter().try_for_each(|picture| Ok(picture.finish()?))
    })?;
    for (material, file) in materials.in_use.iter().zip(files) {
        folder.write(&format!("material_{}{ending}.png", material.id), &file)?;
    }
    Ok(extent)
}

fn instructions(layout: &Layout) -> String {
    let Window { origin, spacing, columns, rows } = &layout.whole;
    let tiles = match (layout.tile, layout.tile_counts()) {
        (None, _) => String::new(),
        (Some(side), [across, down]) => format!(
            "
Each file is cut into {across} by {down} tiles of {side} samples a side. `height_x1_y0.r32` is east of
`height_x0_y0.r32`, and its first column is that tile's last.
"
        ),
    };
    format!(
        "`height.r32` holds {} by {} heights in metres, as little-endian 32-bit floats with the north row first.
The samples are {spacing} m apart, and the first lies {} m east and {} m south of the region's north-west corner.

Each `material_<id>.png` holds one material's weight at the same samples, in 8 bits. At each sample the weights
add up to 255.
{tiles}
`features.json` has positions in the region's own metres, with X east, Y up and Z south. `rotation` is clockwise
from north.
",
        columns.len(),
        rows.len(),
        origin.x,
        origin.z
    )
}
