//! Standing and running water as pictures need them.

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
    let lattice = ground.lattice();
    let mut cover = Grid::filled(picture, 0);
    // On a map that wraps, a river across the seam shows at both edges.
    let turns: &[f64] = if lattice.shape.wrap { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    for reach in ground.drainage().rivers.iter().flat_map(|river| river.course.windows(2)) {
        for turn in turns {
            let [from, to] = [reach[0].at, reach[1].at].map(|at| {
                [at.x + turn * lattice.width() - corner.x, at.z - corner.z]
                    .map(|metres| (metres * scale) as f32 - 0.5)
            });
            draw_line(&mut cover, from, to, drawn(reach[0].width * scale as f32));
        }
    }
    cover
}

/// A general stroker takes many times as long over so many short, thin lines.
fn draw_line(cover: &mut Grid<u8>, from: [f32; 2], to: [f32; 2], width: f32) {
    let shape = cover.shape();
    let reach = 0.5 + width / 2.0;
    let along = [to[0] - from[0], to[1] - from[1]];
    let per_length = 1.0 / (along[0] * along[0] + along[1] * along[1]).max(1e-12);
    let span = |axis: usize, pixels: usize| {
        (from[axis].min(to[axis]) - reach + 1.0) as usize
            ..pixels.min((from[axis].max(to[axis]) + reach + 1.0) as usize)
    };
    for row in span(1, shape.rows) {
        for column in span(0, shape.columns) {
            let (x, y) = (column as f32 - from[0], row as f32 - from[1]);
            let share = ((x * along[0] + y * along[1]) * per_length).clamp(0.0, 1.0);
            let (x, y) = (x - share * along[0], y - share * along[1]);
            let distance = (x * x + y * y).sqrt();
            let coverage = (255.0 * (reach - distance).min(width)) as u8;
            let covered = &mut cover[shape.index(column, row)];
            *covered = (*covered).max(coverage);
        }
    }
}
