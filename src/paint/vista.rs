//! The view from a viewpoint, drawn with no graphics card, for the report.

use glam::{Vec3, vec3};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::daylight::Daylight;
use super::palette::ATLAS;
use super::patch::{PATCH_SAMPLES, Patch, PatchMaker};
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::chunk::{Quad, Quadtree};
use crate::compile::World;
use crate::model::{Raster, Thing};
use crate::spec::Viewpoint;

/// Metres from the ground to the eyes of someone who is 1.8 m tall.
pub(crate) const EYE_LEVEL: f64 = 1.68;
/// In pixels, before it is halved.
const SIZE: [u32; 2] = [1280, 640];
const FOCAL_LENGTH: f32 = 800.0;
const MOST_PATCHES: usize = 48;
/// Metres. A triangle with a corner nearer than this is not drawn.
const NEAREST: f32 = 0.2;
/// A thing is left out below the first of these sizes in pixels, and drawn in full above the second.
const THING_SIZES: [f32; 2] = [1.5, 40.0];

struct Vista {
    raster: Raster,
    at: Point,
    height: f32,
    /// Right, up and ahead.
    axes: [Vec3; 3],
    daylight: Daylight,
    /// Metres over which the haze takes most of a colour.
    visibility: f32,
}

fn linear(color: Color) -> Vec3 {
    let shares = Vec3::from(color.0.map(f32::from)) / 255.0;
    shares * shares
}

fn shown(linear: Vec3) -> Vec3 {
    linear.map(|share| 255.0 * share.sqrt())
}

/// A picture for each of some viewpoints.
pub(crate) fn vistas(world: &World, viewpoints: &[Viewpoint]) -> Vec<RgbaImage> {
    if viewpoints.is_empty() {
        return Vec::new();
    }
    let maker = PatchMaker::new(&world.ground, &ATLAS);
    let mut things = world.bridges();
    for (position, placed) in world.placed.iter().enumerate() {
        let staging = world.staging(position);
        for instance in &placed.instances {
            staging.add_things(instance, &mut things);
        }
    }
    let tree = Quadtree { map: world.ground.lattice(), size: PATCH_SAMPLES - 1 };
    let picture = |viewpoint: &Viewpoint| {
        let mut vista = Vista::new(viewpoint, world);
        for quad in tree.cover(MOST_PATCHES, |quad| vista.coarseness(tree, quad, viewpoint)) {
            vista.draw_patch(
                &maker.patch(tree.corners(quad)[0], tree.side(quad)),
                tree.corners(quad)[1],
            );
        }
        for thing in &things {
            vista.draw_thing(thing);
        }
        vista.raster.halved()
    };
    viewpoints.par_iter().map(picture).collect()
}

impl Vista {
    fn new(viewpoint: &Viewpoint, world: &World) -> Self {
        let daylight = Daylight::at(viewpoint.hour);
        let level = Point::toward(viewpoint.yaw);
        let (dive, run) = libm::sincos(viewpoint.pitch.to_radians());
        let ahead = vec3((level.x * run) as f32, -dive as f32, (level.z * run) as f32);
        let right = ahead.cross(Vec3::Y).normalize();
        let up = right.cross(ahead);
        let sky = RgbaImage::from_fn(SIZE[0], SIZE[1], |_, y| {
            let ray = ahead + up * (SIZE[1] as f32 / 2.0 - y as f32) / FOCAL_LENGTH;
            let clear = (2.0 * ray.normalize().y).clamp(0.0, 1.0).sqrt();
            let color =
                (linear(ATLAS.haze) * daylight.haze).lerp(linear(ATLAS.sky) * daylight.sky, clear);
            Rgba(shown(color).extend(255.0).to_array().map(|channel| channel as u8))
        });
        Self {
            raster: Raster::new(sky),
            at: viewpoint.at,
            height: world.footing(viewpoint.at) + viewpoint.height.unwrap_or(EYE_LEVEL) as f32,
            axes: [right, up, ahead],
            visibility: (3.0 * world.ground.lattice().longer_side() as f32).max(12_000.0),
            daylight,
        }
    }

    fn offset_to(&self, at: Point, height: f32) -> Vec3 {
        vec3((at.x - self.at.x) as f32, height - self.height, (at.z - self.at.z) as f32)
    }

    /// None for a square that is wholly behind the eye.
    fn coarseness(&self, tree: Quadtree, quad: Quad, viewpoint: &Viewpoint) -> Option<f64> {
        let [from, to] = tree.corners(quad);
        let altitude = viewpoint.height.unwrap_or(EYE_LEVEL);
        let ahead = ((from + to) * 0.5 - self.at).dot(Point::toward(viewpoint.yaw));
        let nearest = Point::new(self.at.x.clamp(from.x, to.x), self.at.z.clamp(from.z, to.z));
        let distance = (nearest - self.at).length() + altitude + 10.0;
        (ahead > -0.71 * tree.side(quad) - altitude).then(|| 6.0 * tree.side(quad) / distance)
    }

    /// Each corner is an offset from the eye, with its normal and its colour.
    fn draw(&mut self, corners: [(Vec3, Vec3, Color); 3]) {
        let seen = corners.map(|(offset, ..)| Vec3::from(self.axes.map(|axis| axis.dot(offset))));
        if seen.iter().any(|corner| corner.z < NEAREST) {
            return;
        }
        let middle = vec3(SIZE[0] as f32, SIZE[1] as f32, 0.0) / 2.0;
        let pixels =
            seen.map(|at| middle + vec3(at.x * FOCAL_LENGTH, -at.y * FOCAL_LENGTH, 1.0) / at.z);
        let Daylight { sunward, sun, ambient, haze, .. } = self.daylight;
        let colors = corners.map(|(offset, normal, color)| {
            let lit = linear(color) * (ambient + sun * normal.dot(sunward).max(0.0));
            let distance = offset.length();
            shown(lit.lerp(linear(ATLAS.haze) * haze, distance / (distance + self.visibility)))
        });
        self.raster.triangle(pixels, colors);
    }

    /// `end` is its south-east corner, or the map's.
    fn draw_patch(&mut self, patch: &Patch, end: Point) {
        let last = PATCH_SAMPLES as isize - 1;
        let corner = |vista: &Self, (column, row): (isize, isize)| {
            let at = patch.corner
                + Point::new(column.clamp(0, last) as f64, row.clamp(0, last) as f64)
                    * patch.spacing;
            // The ring outside it hangs down, and hides the cracks between patches.
            let is_skirt = column.min(row) < 0 || column.max(row) > last;
            let height = patch.heights.at(column, row)
                - if is_skirt { 4.0 * patch.spacing as f32 } else { 0.0 };
            let [red, green, blue, _] = patch.colors.at(column, row);
            let [east, south, wet, depth] =
                patch.shapes.at(column, row).map(|byte| f32::from(byte) / 255.0);
            let [east, south] =
                [east, south].map(|share| if wet > 0.5 { 0.0 } else { 2.0 * share - 1.0 });
            let normal = vec3(east, (1.0 - east * east - south * south).max(0.0).sqrt(), south);
            let color =
                Color([red, green, blue]).mix(ATLAS.sea.at(0.5 * depth), (6.0 * depth).min(1.0));
            (vista.offset_to(Point::new(at.x.min(end.x), at.z.min(end.z)), height), normal, color)
        };
        for (column, row) in
            (-1..=last).flat_map(|row| (-1..=last).map(move |column| (column, row)))
        {
            let [a, b, c, d] =
                [(column, row), (column, row + 1), (column + 1, row + 1), (column + 1, row)]
                    .map(|place| corner(self, place));
            self.draw([a, b, d]);
            self.draw([d, b, c]);
        }
    }

    fn draw_thing(&mut self, thing: &Thing) {
        let foot = self.offset_to(thing.at, thing.height);
        let size = thing.top().max(thing.radius());
        let pixels = FOCAL_LENGTH * size / foot.length();
        if pixels < THING_SIZES[0] || foot.dot(self.axes[2]) + size < 0.7 * foot.length() {
            return;
        }
        let mesh = if pixels > THING_SIZES[1] { &thing.model.fine } else { &thing.model.simple };
        for (corners, color) in mesh.facets() {
            let [a, b, c] = corners.map(|at| foot + thing.offset_of(at));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            self.draw([a, b, c].map(|offset| (offset, normal, color)));
        }
    }
}
