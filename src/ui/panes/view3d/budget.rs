//! What each quality allows one picture.

use crate::ui::settings::Quality;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Budget {
    /// Drawing larger and shrinking smooths the edges.
    pub oversampling: f32,
    pub patches: usize,
    /// The points of the screen that one sample of a patch may cover.
    pub patch_grain: f64,
    /// From this many points tall, a thing has its fine mesh, and from this many its simple one.
    pub fine_from: f32,
    pub simple_from: f32,
    /// The triangles of all the things that have a mesh, and the number of those that are specks.
    pub triangles: usize,
    pub specks: usize,
    /// Texels along the side of the map of the things' shadows.
    pub shadow_side: u32,
}

impl Budget {
    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self {
                oversampling: 1.0,
                patches: 130,
                patch_grain: 1.6,
                fine_from: 22.0,
                simple_from: 7.0,
                triangles: 120_000,
                specks: 30_000,
                shadow_side: 1024,
            },
            Quality::Medium => Self {
                oversampling: 1.5,
                patches: 280,
                patch_grain: 1.2,
                fine_from: 16.0,
                simple_from: 4.0,
                triangles: 800_000,
                specks: 100_000,
                shadow_side: 2048,
            },
            Quality::High => Self {
                oversampling: 2.0,
                patches: 560,
                patch_grain: 0.9,
                fine_from: 10.0,
                simple_from: 2.5,
                triangles: 3_000_000,
                specks: 300_000,
                shadow_side: 4096,
            },
        }
    }
}

/// By the name that OpenGL gives its renderer.
pub(super) fn usual_quality(renderer: &str) -> Quality {
    let name = renderer.to_lowercase();
    let has_one_of = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has_one_of(&[
        "llvmpipe",
        "softpipe",
        "swiftshader",
        "software",
        "basic render",
        "gdi generic",
    ]) {
        Quality::Low
    } else if has_one_of(&["nvidia", "geforce", "radeon rx", "radeon pro", "apple m"]) {
        Quality::High
    } else {
        Quality::Medium
    }
}
