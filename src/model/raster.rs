//! Draws triangles with no graphics card, for thumbnails and for the report.

use glam::Vec3;
use image::{Rgba, RgbaImage, imageops};

pub(crate) struct Raster {
    pub picture: RgbaImage,
    nearness: Vec<f32>,
}

impl Raster {
    pub fn new(picture: RgbaImage) -> Self {
        Self { nearness: vec![f32::MIN; picture.pixels().len()], picture }
    }

    /// A corner is its pixel across and down, and a number that is greater the nearer it is. Its colour is out
    /// of 255. A triangle that shows its back is not drawn.
    pub fn triangle(&mut self, corners: [Vec3; 3], colors: [Vec3; 3]) {
        let [a, b, c] = corners.map(Vec3::truncate);
        let area = (c - a).perp_dot(b - a);
        if area.is_nan() || area <= 0.0 {
            return;
        }
        let [least, most] = [a.min(b).min(c), a.max(b).max(c)];
        let (width, height) = self.picture.dimensions();
        for y in (least.y + 0.5) as u32..height.min((most.y + 0.5) as u32) {
            for x in (least.x + 0.5) as u32..width.min((most.x + 0.5) as u32) {
                let at = glam::vec2(x as f32 + 0.5, y as f32 + 0.5);
                let shares = [(b, c), (c, a), (a, b)]
                    .map(|(from, to)| (at - from).perp_dot(to - from) / area);
                let mixed = |values: [Vec3; 3]| {
                    values[0] * shares[0] + values[1] * shares[1] + values[2] * shares[2]
                };
                let held = &mut self.nearness[(y * width + x) as usize];
                if shares.iter().all(|&share| share >= -1e-4) && mixed(corners).z > *held {
                    *held = mixed(corners).z;
                    self.picture[(x, y)] =
                        Rgba(mixed(colors).extend(255.0).to_array().map(|channel| channel as u8));
                }
            }
        }
    }

    /// At half its size, which smooths its edges.
    pub fn halved(&self) -> RgbaImage {
        imageops::thumbnail(&self.picture, self.picture.width() / 2, self.picture.height() / 2)
    }
}
