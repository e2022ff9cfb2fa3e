//! A map with its anchors and features, for readers who do not have the studio.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};
use tiny_skia::PathBuilder;

use super::canvas::Canvas;
use crate::base::board::Board;
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::compile::World;
use crate::spec::Word;
use crate::sprite::Look;

const MARKER: u32 = 26;
/// Pixels. The lines of smaller tiles would hide the map.
const SMALLEST_TILE: f64 = 6.0;

pub(crate) fn with_markers(map: RgbaImage, world: &World) -> RgbaImage {
    let mut canvas = Canvas(map);
    let colors = colors_of_patterns(world);
    let scale = f64::from(canvas.0.width()) / world.ground.lattice().width();
    if let Some(board) = world.board().filter(|board| board.pitch.x * scale >= SMALLEST_TILE) {
        draw_board(&mut canvas, board, scale);
    }
    let (crowds, few): (Vec<_>, Vec<_>) = world
        .patterns()
        .partition(|(pattern, placed)| placed.is_crowd() || pattern.is_shown_by_its_shape());
    for (pattern, placed) in crowds {
        for at in placed.instances.iter().map(|instance| instance.at() * scale) {
            canvas.fill(
                PathBuilder::from_circle(at.x as f32, at.z as f32, 1.3),
                colors[&*pattern.id],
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
    for (pattern, placed) in world.patterns().filter(|(_, placed)| !placed.is_crowd()) {
        for one in &placed.instances {
            let Some(name) = world.properties(pattern).label(one.index) else { continue };
            let Point { x, z } = one.at() * scale;
            for (shift, color) in [(1.0, Color::BLACK), (0.0, Color([255; 3]))] {
                canvas.label(
                    &name,
                    (x as f32 + shift, z as f32 + MARKER as f32 + shift),
                    13.0,
                    color,
                );
            }
        }
    }
    canvas.0
}

fn colors_of_patterns(world: &World) -> BTreeMap<&str, Color> {
    let patterns = &world.region().patterns;
    let looks = patterns.iter().zip(Look::of_patterns(patterns));
    looks.map(|(pattern, look)| (pattern.id.as_str(), look.color)).collect()
}

fn draw_board(canvas: &mut Canvas, board: Board, scale: f64) {
    let mut path = PathBuilder::new();
    for line in board.lines(Point::default(), board.centre(board.shape.len() - 1)) {
        for (number, at) in line.into_iter().map(|at| at * scale).enumerate() {
            if number == 0 {
                path.move_to(at.x as f32, at.z as f32)
            } else {
                path.line_to(at.x as f32, at.z as f32)
            }
        }
    }
    canvas.stroke(path.finish(), Color::BLACK, 50, 1.0);
}

/// A very small map with a dot for each of its features, scatter aside.
pub(crate) fn with_dots(map: RgbaImage, world: &World) -> RgbaImage {
    let mut canvas = Canvas(map);
    let colors = colors_of_patterns(world);
    let scale = f64::from(canvas.0.width()) / world.ground.lattice().width();
    let mut few = Vec::from_iter(
        world
            .patterns()
            .filter(|(pattern, placed)| !placed.is_crowd() && !pattern.is_shown_by_its_shape()),
    );
    // What other features are gathered around is larger, and lies on top.
    few.sort_by_key(|(pattern, _)| pattern.per.is_none());
    for (pattern, placed) in few {
        let radius = if pattern.per.is_none() { 5.5 } else { 2.5 };
        for Point { x, z } in placed.instances.iter().map(|one| one.at() * scale) {
            for (radius, color) in [(radius + 1.5, Color::BLACK), (radius, colors[&*pattern.id])] {
                canvas.fill(PathBuilder::from_circle(x as f32, z as f32, radius), color, 255);
            }
        }
    }
    canvas.0
}
