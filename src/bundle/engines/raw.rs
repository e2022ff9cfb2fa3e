//! The surface as plain heights and material weights, in the region's own axes and units.

use std::io::{self, Write};

use serde_json::json;

use super::entity::write_features;
use super::layout::Piece;
use super::maps::{self, Band, Heights};
use super::{Axes, Engine, EngineFolder, Footing, Job, Sizing, scene};
use crate::bundle::short;
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "raw",
    title: "any engine",
    is_legal: |side| (2..=super::LARGEST_SIZE).contains(&side),
    legal: "2 to 8448",
    since: Edition::Second,
    among_all_since: Edition::Second,
    sizing: Sizing::ANY,
    misfit_of_a_world: |_| None,
    write,
};

pub(super) const AXES: Axes = Axes {
    placed: |layout, entity| {
        let at = layout.whole.origin + entity.shape.centre;
        ([at.x, entity.height, at.z], entity.yaw)
    },
    direction: |direction| direction,
    is_triangulated: false,
};

/// Writes each piece's maps, and its heights as floats after what `header` gives. Returns the lowest and the highest.
pub(super) fn write_pieces(
    job: Job,
    extension: &str,
    header: impl Fn(&Piece) -> Vec<u8>,
    folder: &mut EngineFolder,
) -> io::Result<[f64; 2]> {
    let all_maps = maps::usual(job.world);
    let mut low = f32::INFINITY;
    let mut high = f32::NEG_INFINITY;
    for piece in job.layout.pieces() {
        let mut header = header(&piece);
        let mut add = |band: &Band, file: &mut dyn Write| {
            let bytes = band.each(|sample| band.tile.height[sample].to_le_bytes());
            for height in bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)) {
                low = low.min(height);
                high = high.max(height);
            }
            file.write_all(&std::mem::take(&mut header))?;
            file.write_all(&bytes)
        };
        maps::write(
            job.world,
            &piece.window,
            &piece.ending,
            &all_maps,
            Heights::Streamed(&piece.file("height", extension), &mut add),
            folder,
        )?;
    }
    Ok([low, high].map(short))
}

fn write(job: Job, folder: &mut EngineFolder) -> io::Result<()> {
    let range = write_pieces(job, "r32", |_| Vec::new(), folder)?;
    let sea_level = json!({"sea_level": short(job.world.ground.relief().sea_level)});
    let whole = &job.layout.whole;
    let instructions = format!(
        "`height.r32` holds {} by {} heights in metres, as little-endian 32-bit floats with the north row first.
The samples are {} m apart, and the first lies {} m east and {} m south of the region's north-west corner.

Each `material_<id>.png` holds one material's weight at the same samples, in 8 bits. At each sample the weights
add up to 255.
{}
`features.json` has positions in the region's own metres, with X east, Y up and Z south. `rotation` is clockwise
from north.
",
        whole.columns.len(),
        whole.rows.len(),
        whole.spacing,
        whole.origin.x,
        whole.origin.z,
        job.words_on_tiles(),
    );
    folder.write_guides(
        &job.numbers(&ENGINE, range, [sea_level, maps::listed(job.world)]),
        &instructions,
    )?;
    let footing = Footing::of(job, false);
    scene::write(&footing, range, folder)?;
    write_features(folder, &footing, &AXES)
}
