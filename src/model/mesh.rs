//! What a model is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::base::color::Color;

/// A simplified mesh keeps one corner in each cube, of which this many span its longest side.
const SIMPLE_CUBES: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: Color,
    /// Where it lies in its part's texture, from the top left.
    pub uv: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Part {
    /// Each winds anticlockwise, seen from outside.
    pub triangles: Vec<[Corner; 3]>,
    pub texture: Option<Arc<RgbaImage>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mesh {
    pub parts: Vec<Part>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Model {
    pub fine: Mesh,
    /// For the middle distance.
    pub simple: Mesh,
    /// The least and the greatest of each coordinate.
    pub bounds: [Vec3; 2],
    /// What it comes to from far away.
    pub color: Color,
}

pub(super) fn flat_triangle(positions: [Vec3; 3], color: Color) -> [Corner; 3] {
    let [a, b, c] = positions;
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
    positions.map(|position| Corner { position, normal, color, uv: Vec2::ZERO })
}

impl Part {
    /// At the middle of a triangle.
    pub fn color_of(&self, [a, b, c]: &[Corner; 3]) -> Color {
        let Some(texture) = &self.texture else { return a.color };
        let uv = ((a.uv + b.uv + c.uv) / 3.0).fract_gl();
        let pixel = |share: f32, side: u32| ((share * side as f32) as u32).min(side - 1);
        let texel = texture[(pixel(uv.x, texture.width()), pixel(uv.y, texture.height()))];
        Color(std::array::from_fn(|channel| {
            (u16::from(texel[channel]) * u16::from(a.color.0[channel]) / 255) as u8
        }))
    }
}

impl Mesh {
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// Each triangle, in one colour.
    pub fn facets(&self) -> impl Iterator<Item = ([Vec3; 3], Color)> {
        self.parts.iter().flat_map(|part| {
            part.triangles
                .iter()
                .map(|corners| (corners.map(|one| one.position), part.color_of(corners)))
        })
    }

    pub(super) fn bounds(&self) -> [Vec3; 2] {
        let positions = self.facets().flat_map(|(positions, _)| positions);
        positions.fold([Vec3::MAX, Vec3::MIN], |[least, most], at| [least.min(at), most.max(at)])
    }

    /// By clustering its corners (Rossignac and Borrel 1993).
    pub(super) fn simplified(&self) -> Self {
        let [least, most] = self.bounds();
        let side = ((most - least).max_element() / SIMPLE_CUBES).max(1e-6);
        let mut kept = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let mut triangles = Vec::new();
        for (positions, color) in self.facets() {
            let cubes =
                positions.map(|at| ((at - least) / side).to_array().map(|steps| steps as u8));
            let moved =
                [0, 1, 2].map(|corner| *kept.entry(cubes[corner]).or_insert(positions[corner]));
            let [a, b, c] = cubes;
            if a != b && b != c && c != a && seen.insert(cubes) {
                triangles.push(flat_triangle(moved, color));
            }
        }
        Self { parts: vec![Part { triangles, texture: None }] }
    }
}

impl Model {
    pub(super) fn new(fine: Mesh, simple: Mesh) -> Self {
        let mut sum = Vec3::ZERO;
        let mut total = 1e-9;
        for ([a, b, c], color) in fine.facets() {
            let area = (b - a).cross(c - a).length();
            sum += Vec3::from(color.0.map(f32::from)) * area;
            total += area;
        }
        let color = Color((sum / total).to_array().map(|channel| channel as u8));
        Self { bounds: fine.bounds(), fine, simple, color }
    }

    /// From its origin to its farthest side, in plan.
    pub fn radius(&self) -> f32 {
        let reach = self.bounds[0].abs().max(self.bounds[1].abs());
        reach.x.max(reach.z)
    }
}
