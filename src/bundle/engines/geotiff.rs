//! The ground as a GeoTIFF, in a local system of metres whose origin is the region's south-west corner.

use std::io;

use super::entity::write_features;
use super::layout::Piece;
use super::{Engine, EngineFolder, Footing, Job, Sizing, maps, raw};
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "geotiff",
    title: "GIS and terrain tools",
    since: Edition::First,
    sizing: Sizing { shares_edges: false, ..Sizing::ANY },
    write,
    ..raw::ENGINE
};

// The specification's numbers for the types of a tag.
const SHORT: u16 = 3;
const LONG: u16 = 4;
const DOUBLE: u16 = 12;

/// All that comes before the heights. The `tiff` crate needs to seek, and a bundle's files are streams.
fn header(piece: &Piece, map_depth: f64) -> Vec<u8> {
    let window = &piece.window;
    let [columns, rows] = [window.columns.len() as u32, window.rows.len() as u32];
    let first = window.point(window.columns.start, window.rows.start);
    let half = window.spacing / 2.0;
    let shorts = |all: &[u16]| {
        (SHORT, all.len(), Vec::from_iter(all.iter().flat_map(|one| one.to_le_bytes())))
    };
    let longs = |all: &[u32]| {
        (LONG, all.len(), Vec::from_iter(all.iter().flat_map(|one| one.to_le_bytes())))
    };
    let doubles = |all: &[f64]| {
        (DOUBLE, all.len(), Vec::from_iter(all.iter().flat_map(|one| one.to_le_bytes())))
    };
    let tags = |start: u32| {
        [
            (256, longs(&[columns])),
            (257, longs(&[rows])),
            (258, shorts(&[32])), // bits in a sample
            (259, shorts(&[1])),  // no compression
            (262, shorts(&[1])),  // black is zero
            (273, longs(&Vec::from_iter((0..rows).map(|row| start + 4 * columns * row)))),
            (277, shorts(&[1])), // one band
            (278, longs(&[1])),  // a strip for each row
            (279, longs(&vec![4 * columns; rows as usize])),
            (339, shorts(&[3])), // floats
            (33_550, doubles(&[window.spacing, window.spacing, 0.0])),
            (33_922, doubles(&[0.0, 0.0, 0.0, first.x - half, map_depth - first.z + half, 0.0])),
            // A system of its own, whose pixels are areas, in metres across and up.
            (
                34_735,
                shorts(&[
                    1, 1, 0, 4, 1024, 0, 1, 32_767, 1025, 0, 1, 1, 3076, 0, 1, 9001, 4099, 0, 1,
                    9001,
                ]),
            ),
        ]
    };
    let laid_out = |start: u32| {
        let tags = tags(start);
        let mut directory =
            [&b"II*\0"[..], &8_u32.to_le_bytes(), &(tags.len() as u16).to_le_bytes()].concat();
        let end_of_directory = directory.len() + 12 * tags.len() + 4;
        let mut values = Vec::new();
        for (tag, (kind, count, mut bytes)) in tags {
            if bytes.len() > 4 {
                let offset = (end_of_directory + values.len()) as u32;
                values.extend(std::mem::replace(&mut bytes, offset.to_le_bytes().into()));
            }
            bytes.resize(4, 0);
            directory.extend(
                [
                    &u16::to_le_bytes(tag)[..],
                    &kind.to_le_bytes(),
                    &(count as u32).to_le_bytes(),
                    &bytes,
                ]
                .concat(),
            );
        }
        [directory, vec![0; 4], values].concat()
    };
    laid_out(laid_out(0).len() as u32)
}

fn write(job: Job, folder: &mut EngineFolder) -> io::Result<()> {
    if job.layout.pieces().iter().any(|piece| piece.window.shape().len() > 1_000_000_000) {
        return Err(io::Error::other(
            "a TIFF file holds at most 4 GB; use tiles, or a wider spacing",
        ));
    }
    let depth = job.world.ground.lattice().depth();
    let range = raw::write_pieces(job, "tif", |piece| header(piece, depth), folder)?;
    let instructions = format!(
        "`height.tif` holds heights in metres, as 32-bit floats. Its coordinates are metres east and north of the
region's south-west corner, and belong to no place on Earth. To bring it back, name it as a region's `heightmap`
layer, whose grid then has the same heights. `features.json` has X east, Y up and Z south, from the north-west corner.
{}",
        job.words_on_tiles()
    );
    folder.write_guides(&job.numbers(&ENGINE, range, [maps::listed(job.world)]), &instructions)?;
    write_features(folder, &Footing::of(job, false), &raw::AXES)
}
