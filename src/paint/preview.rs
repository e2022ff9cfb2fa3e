//! A map with its anchors and features, for readers who do not have the studio.

use image::{RgbaImage, imageops};
use tiny_skia::PathBuilder;

use super::canvas::Canvas;
use crate::base::geometry::Point;
use crate::compile::World;
use crate::spec::Word;
use crate::sprite::marker_color;

const MARKER: u32 = 26;

pub(crate) fn with_markers(map: RgbaImage, world: &World) -> RgbaImage {
    let mut canvas = Canvas(map);
    let scale = f64::from(canvas.0.width()) / world.ground.lattice().width();
    let (crowds, few): (Vec<_>, Vec<_>) = world
        .patterns()
        .partition(|(pattern, placed)| placed.is_crowd() || pattern.is_shown_by_its_shape());
    for (pattern, placed) in crowds {
        for at in placed.instances.iter().map(|instance| instance.at() * scale) {
            canvas.fill(
                PathBuilder::from_circle(at.x as f32, at.z as f32, 1.3),
                marker_color(pattern.sprite()),
                200,
            );
        }
    }
    let features = few.into_iter().map(|(pattern, placed)| {
        (pattern.sprite(), placed.instances.iter().map(|one| one.at()).collect())
    });
    let anchors = world.sites().map(|(anchor, site)| (anchor.kind().name(), vec![site.at]));
    for (id, places) in features.chain(anchors) {
        let Some(picture) = world.sprites.find(id).map(|sprite| sprite.render(MARKER)) else {
            continue;
        };
        for Point { x, z } in places {
            let corner = |metres: f64| (metres * scale) as i64 - i64::from(MARKER / 2);
            imageops::overlay(&mut canvas.0, &picture, corner(x), corner(z));
        }
    }
    canvas.0
}
