//! Layers that draw one landform, at a position or along a path.

use super::{Canvas, Drawing, Stroke, raise};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::math::{lerp, smoothstep};
use crate::spec::{Blend, Course, Landform, Plateau, Volcano};
use crate::terrain::noise::{Fractal, Warp};

/// A mountain's side: 1 at the top, steepest there, and meeting the ground level at `out` = 1.
fn flank(out: f32) -> f32 {
    let inward = (1.0 - out).max(0.0);
    inward * inward.sqrt()
}

/// A hollow's `height` is a depth when it is added, and otherwise the height of its floor.
fn sunken(height: f32, canvas: Canvas) -> f32 {
    if canvas.blend == Blend::Add { -height.abs() } else { height }
}

/// Distance from the centre in radii. Noise scales it, so the outline wanders and the centre stays.
fn outward(keys: &Landform, wander: f32, canvas: Canvas) -> Grid<f32> {
    let (centre, radius) = keys.centre_and_radius(canvas.map);
    let noise = Fractal::fbm(canvas.genome, 1.2 * radius, 4).render_smooth(canvas.lattice);
    Grid::from_fn(
        canvas.lattice.shape,
        #[inline(always)]
        |column, row| {
            let out = (canvas.map.distance(centre, canvas.point(column, row)) / radius) as f32;
            out * (1.0 + wander * keys.ruggedness * noise.row(row)[column]).max(0.4)
        },
    )
}

pub(super) fn peak(keys: &Landform, canvas: Canvas) -> Stroke {
    Stroke::Landform { value: keys.height, cover: outward(keys, 0.9, canvas).map(flank) }
}

pub(super) fn plateau(keys: &Plateau, canvas: Canvas) -> Stroke {
    let cover = outward(&keys.table, 0.9, canvas).map(|out| smoothstep(1.0, 1.0 - keys.edge, out));
    Stroke::Landform { value: keys.table.height, cover }
}

pub(super) fn basin(keys: &Landform, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
    drawing.hollows.push(keys.centre_and_radius(canvas.map).0);
    let cover = outward(keys, 1.1, canvas).map(|out| smoothstep(1.0, 0.15, out));
    Stroke::Landform { value: sunken(keys.height, canvas), cover }
}

pub(super) fn volcano(keys: &Volcano, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
    let (centre, radius) = keys.cone.centre_and_radius(canvas.map);
    let crater = keys.crater_radius(canvas.map);
    let depth = keys.crater_depth.unwrap_or(crater as f32 / 2.0) / keys.cone.height.abs().max(1.0);
    let rim = (crater / radius) as f32;
    let outward = outward(&keys.cone, 0.45, canvas);
    // A rim of one height would look turned on a lathe.
    let notches = Fractal::fbm(canvas.genome.derive("rim"), 1.5 * crater.max(radius / 16.0), 3)
        .render_smooth(canvas.lattice);
    let cover = Grid::from_index(outward.shape(), |index| {
        let out = outward[index];
        let cone = flank((out - rim).max(0.0) / (1.0 - rim));
        let crest =
            1.0 - 0.3 * keys.cone.ruggedness * cone * cone * smoothstep(0.5, -0.7, notches[index]);
        if out < rim {
            lerp(1.0 - depth, crest, smoothstep(0.3, 1.7, out / rim) * 2.0)
        } else {
            crest * cone * lerp(0.55, 1.0, cone)
        }
    });
    let flows =
        Fractal::fbm(canvas.genome.derive("lava"), radius / 3.0, 5).render(canvas.lattice, None);
    let lava = |index| {
        smoothstep(
            1.0,
            0.0,
            (outward[index] - rim) / (1.0 - rim) * (1.6 + 0.9 * flows[index]).max(1.0),
        )
    };
    raise(&mut drawing.volcanic, Grid::from_index(outward.shape(), lava));
    drawing.hollows.push(centre);
    Stroke::Landform { value: keys.cone.height, cover }
}

pub(super) fn ridge(keys: &Course, canvas: Canvas) -> Stroke {
    let (mut cover, width) = sideways(keys, canvas);
    let crest =
        Fractal::fbm(canvas.genome.derive("crest"), 0.7 * width, 4).render_smooth(canvas.lattice);
    cover.update(|index, out| {
        flank(out) * (1.0 - 0.8 * keys.ruggedness * smoothstep(0.7, -0.8, crest[index]))
    });
    Stroke::Landform { value: keys.height, cover }
}

pub(super) fn valley(keys: &Course, canvas: Canvas) -> Stroke {
    let cover = sideways(keys, canvas).0.map(|out| smoothstep(1.0, 0.0, out));
    Stroke::Landform { value: sunken(keys.height, canvas), cover }
}

/// Distance from the path in half-widths, and the width.
fn sideways(keys: &Course, canvas: Canvas) -> (Grid<f32>, f64) {
    let map = canvas.map;
    let (points, width) = keys.points_and_width(map);
    let path = rounded(&points);
    // The field is smooth, so a lattice that resolves the width is enough.
    let cells = ((48.0 * map.longer_side() / width) as usize).max(128);
    let lattice =
        if cells < canvas.lattice.cells() { map.with_cells(cells) } else { canvas.lattice };
    let coarse = Canvas { lattice, ..canvas };
    let warp = Warp::new(canvas.genome, width, 0.3 * width * f64::from(keys.ruggedness), lattice);
    let segment = |ends: &[Point]| {
        let half = (ends[1] - ends[0]) * 0.5;
        (ends[0] + half, half, 1.0 / half.dot(half).max(1e-9))
    };
    let segments: Vec<_> = path.windows(2).map(segment).collect();
    let field = Grid::from_rows(
        lattice.shape,
        #[inline(always)]
        |row, out| {
            let warped =
                |column| coarse.point(column, row) + warp.offset(lattice.shape.index(column, row));
            let points = Vec::from_iter((0..out.len()).map(warped));
            let mut least = vec![f64::INFINITY; out.len()];
            for &(middle, half, per_length) in &segments {
                for (least, &point) in least.iter_mut().zip(&points) {
                    let offset = map.offset(middle, point);
                    let gap = offset - half * (offset.dot(half) * per_length).clamp(-1.0, 1.0);
                    *least = if gap.dot(gap) < *least { gap.dot(gap) } else { *least };
                }
            }
            for (slot, least) in out.iter_mut().zip(least) {
                *slot = (least.sqrt() / (width / 2.0)) as f32;
            }
        },
    );
    (field.resampled(canvas.lattice.shape), width)
}

/// The path with its corners cut; always at least two points.
fn rounded(path: &[Point]) -> Vec<Point> {
    let cuts =
        path.windows(2).flat_map(|two| [0.2, 0.8].map(|share| two[0] + (two[1] - two[0]) * share));
    [path[0]].into_iter().chain(cuts).chain([path[path.len() - 1]]).collect()
}
