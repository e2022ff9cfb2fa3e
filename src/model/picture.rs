//! A model's picture, for the gallery.

use glam::{Mat3, Vec2, Vec3, vec3};
use image::RgbaImage;

use super::mesh::Model;
use super::raster::Raster;

/// A square of `size` pixels with a transparent background, in which the model is seen from its front left.
pub(crate) fn picture(model: &Model, size: u32) -> RgbaImage {
    let turn = Mat3::from_rotation_x(0.42) * Mat3::from_rotation_y(-0.6);
    let sunward = vec3(-0.3, 0.75, 0.6).normalize();
    // Most of a footing is left out, as the ground would hide it.
    let floor = -0.12 * model.radius();
    let facets = model
        .fine
        .facets()
        .map(|(corners, color)| (corners.map(|at| turn * at.with_y(at.y.max(floor))), color));
    let facets = Vec::from_iter(facets);
    let mut least = Vec2::MAX;
    let mut most = Vec2::MIN;
    for at in facets.iter().flat_map(|(corners, _)| corners.map(Vec3::truncate)) {
        least = least.min(at);
        most = most.max(at);
    }
    let scale = 1.9 * size as f32 / (most - least).max_element();
    let middle = least.midpoint(most).extend(0.0);
    let mut raster = Raster::new(RgbaImage::new(2 * size, 2 * size));
    for ([a, b, c], color) in facets {
        let light = 0.6 + 0.5 * (b - a).cross(c - a).normalize_or_zero().dot(sunward).max(0.0);
        let pixels = [a, b, c].map(|at| {
            (at - middle) * vec3(scale, -scale, 1.0) + vec3(size as f32, size as f32, 0.0)
        });
        raster.triangle(pixels, [Vec3::from(color.0.map(f32::from)) * light; 3]);
    }
    raster.halved()
}
