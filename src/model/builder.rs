//! The few solids that every procedural model is put together from.

use glam::{Affine3A, Vec3, vec3};

use super::mesh::{Corner, Mesh, Model, Part, flat_triangle};
use crate::base::color::Color;
use crate::base::genome::Genome;

pub(super) struct Builder {
    triangles: Vec<[Corner; 3]>,
    frame: Affine3A,
    /// What makes one variation differ from another.
    chance: Genome,
    /// Whether this is the mesh that is seen from close by.
    pub is_fine: bool,
}

/// Runs a recipe for each of a model's two meshes.
pub(super) fn build(chance: Genome, recipe: impl Fn(&mut Builder)) -> Model {
    let [fine, simple] = [true, false].map(|is_fine| {
        let mut builder =
            Builder { triangles: Vec::new(), frame: Affine3A::IDENTITY, chance, is_fine };
        recipe(&mut builder);
        Mesh { parts: vec![Part { triangles: builder.triangles, texture: None }] }
    });
    Model::new(fine, simple)
}

/// Level, at some degrees anticlockwise from +Z when seen from above.
pub(super) fn outward(degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    vec3(sin, 0.0, cos)
}

/// Lighter for a positive share, and darker for a negative one.
pub(super) fn shade(color: Color, share: f32) -> Color {
    Color(color.0.map(|channel| (f32::from(channel) * (1.0 + share)) as u8))
}

impl Builder {
    /// The same for one name and number, in both meshes of a variation.
    pub fn between(&self, name: &str, number: usize, low: f32, high: f32) -> f32 {
        self.chance.derive(name).at(number as u64).between(low.into(), high.into()) as f32
    }

    pub fn pick<T: Copy>(&self, name: &str, choices: &[T]) -> T {
        choices[self.chance.derive(name).pick(choices.len())]
    }

    /// Adds something in a frame that is moved and turned.
    pub fn at(&mut self, offset: Vec3, degrees: f32, add: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame *=
            Affine3A::from_translation(offset) * Affine3A::from_rotation_y(degrees.to_radians());
        add(self);
        self.frame = outer;
    }

    /// Adds something on each side of a box, in a frame whose +Z leaves that side. It is given the side's
    /// number, from the front, and its width.
    pub fn on_each_side(&mut self, width: f32, depth: f32, add: impl Fn(&mut Self, usize, f32)) {
        for side in 0..4 {
            let [across, through] = if side % 2 == 0 { [width, depth] } else { [depth, width] };
            let degrees = 90.0 * side as f32;
            self.at(outward(degrees) * through / 2.0, degrees, |builder| {
                add(builder, side, across)
            });
        }
    }

    /// It must be convex, and wind anticlockwise.
    pub fn face(&mut self, corners: &[Vec3], color: Color) {
        for pair in corners[1..].windows(2) {
            let [a, b, c] =
                [corners[0], pair[0], pair[1]].map(|at| self.frame.transform_point3(at));
            if (b - a).cross(c - a).length_squared() > 1e-12 {
                self.triangles.push(flat_triangle([a, b, c], color));
            }
        }
    }

    /// A face that is seen from both sides.
    pub fn sheet(&mut self, corners: &[Vec3], color: Color) {
        self.face(corners, color);
        self.face(&Vec::from_iter(corners.iter().rev().copied()), color);
    }

    /// An upright rectangle that faces +Z, from the middle of its lower edge.
    pub fn panel(&mut self, foot: Vec3, width: f32, height: f32, color: Color) {
        let corner = |x: f32, y: f32| foot + vec3(x * width, y * height, 0.0);
        self.face(
            &[corner(-0.5, 0.0), corner(0.5, 0.0), corner(0.5, 1.0), corner(-0.5, 1.0)],
            color,
        );
    }

    /// A box with no underside, from the middle of that.
    pub fn block(&mut self, foot: Vec3, size: Vec3, color: Color) {
        self.at(foot, 0.0, |builder| {
            builder.on_each_side(size.x, size.z, |side, _, width| {
                side.panel(Vec3::ZERO, width, size.y, color)
            });
            let top = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
            builder.face(&top.map(|(x, z)| vec3(x, 1.0, z) * size), color);
        });
    }

    /// Joins two loops of as many points. The first winds anticlockwise when seen from the second.
    pub fn band(&mut self, lower: &[Vec3], upper: &[Vec3], color: Color) {
        for this in 0..lower.len() {
            let next = (this + 1) % lower.len();
            self.face(&[lower[this], lower[next], upper[next], upper[this]], color);
        }
    }

    /// A solid of revolution. Each ring has a radius, a height, and the colour of the band below it.
    pub fn lathe(&mut self, foot: Vec3, sides: usize, rings: &[(f32, f32, Color)]) {
        let ring = |(radius, height, _): (f32, f32, Color)| {
            let degrees = |side: usize| 360.0 * (side as f32 + 0.5) / sides as f32;
            Vec::from_iter(
                (0..sides).map(|side| foot + outward(degrees(side)) * radius + Vec3::Y * height),
            )
        };
        for pair in rings.windows(2) {
            self.band(&ring(pair[0]), &ring(pair[1]), pair[1].2);
        }
    }

    /// A square bar.
    pub fn beam(&mut self, from: Vec3, to: Vec3, thickness: f32, color: Color) {
        let along = (to - from).normalize_or(Vec3::Y);
        let across = along.cross(Vec3::Y).normalize_or(Vec3::X) * (thickness / 2.0);
        let up = along.cross(across);
        let end =
            |at: Vec3| [at + across + up, at - across + up, at - across - up, at + across - up];
        self.band(&end(from), &end(to), color);
        self.face(&end(to), color);
    }

    /// A pitched roof whose ridge runs along X, with its gables. `size` is that of what it covers, and its rise.
    pub fn gable_roof(&mut self, eaves: Vec3, size: Vec3, overhang: f32, [roof, wall]: [Color; 2]) {
        let drop = overhang * size.y / (size.z / 2.0);
        let [x, z] = [size.x / 2.0, size.z / 2.0];
        for degrees in [0.0, 180.0] {
            self.at(eaves, degrees, |half| {
                half.face(&[vec3(x, 0.0, z), vec3(x, 0.0, -z), vec3(x, size.y, 0.0)], wall);
                let [x, z] = [x + overhang, z + overhang];
                let under = [
                    vec3(-x, -drop, z),
                    vec3(x, -drop, z),
                    vec3(x, size.y, 0.0),
                    vec3(-x, size.y, 0.0),
                ];
                let over = under.map(|at| at + Vec3::Y * 0.25);
                half.face(&over, roof);
                if half.is_fine {
                    half.band(&under, &over, shade(roof, -0.25));
                    half.face(&[under[3], under[2], under[1], under[0]], shade(roof, -0.4));
                }
            });
        }
    }

    /// A rough ball, which is lighter toward its top. `number` tells it from the model's others.
    pub fn lump(&mut self, centre: Vec3, radii: Vec3, number: usize, color: Color) {
        // The radius and the height of each ring, from the bottom.
        let (sides, rings): (usize, &[(f32, f32)]) = if self.is_fine {
            (6, &[(0.0, -0.85), (0.82, -0.5), (1.0, 0.12), (0.66, 0.72), (0.0, 1.0)])
        } else {
            (4, &[(0.0, -1.0), (1.15, -0.2), (0.85, 0.6), (0.0, 1.0)])
        };
        let point = |builder: &Self, ring: usize, side: usize| {
            let (radius, height) = rings[ring];
            let which = 100 * number + 10 * ring + if radius > 0.0 { side % sides } else { 0 };
            let degrees =
                360.0 * (side as f32 + 0.5 * ring as f32) / sides as f32 + 40.0 * number as f32;
            let out = outward(degrees) * radius + Vec3::Y * height;
            centre + out * radii * builder.between("lump", which, 0.82, 1.15)
        };
        for (ring, side) in
            (1..rings.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side)))
        {
            let [a, b] = [side, side + 1].map(|side| point(self, ring - 1, side));
            let [c, d] = [side, side + 1].map(|side| point(self, ring, side));
            let color = shade(
                color,
                0.14 * rings[ring].1 + self.between("facet", 10 * ring + side, -0.1, 0.0),
            );
            self.face(&[a, b, c], color);
            self.face(&[b, d, c], color);
        }
    }
}
