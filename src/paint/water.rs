//! Standing and running water as pictures need them.

use super::line_cover::LineCover;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::terrain::{Cover, Ground};

/// The depth of the sea and the lakes, which goes negative on the land beside them. Read between
/// samples, it crosses zero on a smooth shoreline.
pub(crate) fn depths(ground: &Ground) -> Grid<f32> {
    let height = &ground.relief().height;
    let drainage = ground.drainage();
    let shape = ground.lattice().shape;
    // A sea stored as exactly its own level has no depth, and still needs a shore.
    let least = 0.004 * ground.lattice().cell as f32;
    let banks = beside(&drainage.cover, Cover::is_standing);
    Grid::from_index(
        shape,
        #[inline(always)]
        |index| {
            let depth = |water: usize| drainage.water_level[water] - height[index];
            match (drainage.cover[index].is_standing(), banks[index]) {
                (true, _) => depth(index).max(least),
                (false, None) => -least,
                (false, Some(direction)) => {
                    depth(shape.around_index(index)[usize::from(direction)]).min(-least)
                }
            }
        },
    )
}

/// For each sample, the first direction in which a neighbour's cover `counts`.
pub(super) fn beside(
    cover: &Grid<Cover>,
    counts: impl Fn(Cover) -> bool + Sync,
) -> Grid<Option<u8>> {
    let found = cover.map(|cover| u8::from(counts(cover))).map_around(
        #[inline(always)]
        |around| {
            let mut bits = 0;
            for direction in 0..8 {
                bits |= around.values[direction] << direction;
            }
            bits
        },
    );
    found.map(|bits: u8| (bits != 0).then_some(bits.trailing_zeros() as u8))
}

/// How much of each pixel the rivers cover, out of 255. `corner` is the picture's north-west one, and
/// `scale` is pixels for each metre. `drawn` takes a river's width in pixels to that of its line.
pub(super) fn river_cover(
    ground: &Ground,
    picture: Shape,
    corner: Point,
    scale: f64,
    drawn: impl Fn(f32) -> f32,
) -> Grid<u8> {
    let mut lines = LineCover::new(ground.lattice(), picture, corner, scale);
    for reach in ground.drainage().rivers.iter().flat_map(|river| river.course.windows(2)) {
        lines.draw([reach[0].at, reach[1].at], drawn(reach[0].width * scale as f32));
    }
    lines.cover
}
