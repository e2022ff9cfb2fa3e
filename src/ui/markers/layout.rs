//! Which anchors and features a view has in sight, and where on the screen.

use std::sync::Arc;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Vec2};

use crate::base::geometry::{Footprint, Outline, Point};
use crate::compile::World;
use crate::sprite::marker_color;
use crate::ui::ground_view::GroundView;
use crate::ui::mark::Mark;
use crate::ui::state::Visibility;
use crate::ui::theme::color32;

/// With more of a pattern's instances than this in sight, they are dots and not sprites.
const MOST_OF_A_PATTERN: usize = 150;
const MOST_SPRITES: usize = 1500;
/// Beyond this many dots of one pattern, the rest add nothing but time. Indices follow no order on the
/// ground, so the first are an even sample.
const MOST_DOTS: usize = 12_000;
/// A shape may reach into the pane from a centre that lies this many points outside it.
const SHAPE_MARGIN: f32 = 400.0;
/// The members of a crowd are small, and too many to look for so far out.
const CROWD_MARGIN: f32 = 12.0;
/// One whose longer side is under this many points is a plain dot.
const SMALLEST_SHAPE: f64 = 3.0;

pub(super) struct Layout {
    /// From the back to the front.
    pub sprites: Vec<(Pos2, Mark)>,
    pub dots: Vec<(Pos2, Mark)>,
    pub dot_mesh: Arc<Mesh>,
}

impl Layout {
    pub fn new(world: &World, view: &dyn GroundView, pane: Rect, visibility: &Visibility) -> Self {
        let in_sight = |at: Point, margin: f32| {
            view.project(at)
                .filter(|&spot| pane.expand(margin).contains(spot) && !view.is_hidden(at))
        };
        let mut sprites = Vec::new();
        for (position, located) in world.anchors.iter().enumerate() {
            if let Ok(site) = located
                && let Some(spot) = in_sight(site.at, SHAPE_MARGIN)
            {
                sprites.push((spot, Mark::Anchor(position)));
            }
        }
        let mut dots = Vec::new();
        let mut dot_mesh = Mesh::default();
        for (number, (pattern, placed)) in world.patterns().enumerate() {
            let is_a_multitude =
                placed.is_crowd() || pattern.is_scatter() || pattern.is_shown_by_its_shape();
            if !visibility.shows(&pattern.id)
                || is_a_multitude
                    && view.lift() > 0.0
                    && (view.shows_models_of(number) || pattern.along.is_some())
            {
                continue;
            }
            let margin = if placed.is_crowd() { CROWD_MARGIN } else { SHAPE_MARGIN };
            let mut seen = Vec::new();
            for (position, instance) in placed.instances.iter().enumerate() {
                let Some(spot) = in_sight(instance.at(), margin) else { continue };
                if view.is_plain_to_see(
                    number,
                    instance.at(),
                    instance.footprint.outline.outer_radius(),
                ) {
                    continue;
                }
                seen.push((spot, Mark::Instance(number, position)));
                if seen.len() == MOST_DOTS {
                    break;
                }
            }
            let sprites_left = MOST_SPRITES.saturating_sub(sprites.len());
            if seen.len() <= MOST_OF_A_PATTERN.min(sprites_left) && !pattern.is_shown_by_its_shape()
            {
                sprites.extend(seen);
                continue;
            }
            // Scatter is everywhere, and must not hide the ground.
            let opacity = if pattern.is_scatter() { 0.5 } else { 0.85 };
            let color = color32(marker_color(pattern.sprite())).gamma_multiply(opacity);
            // The denser the dots, the smaller each is.
            let spacing = (pane.area() / seen.len() as f32).sqrt();
            let size = Vec2::splat((0.25 * spacing).clamp(1.5, 3.0));
            for &(dot, mark) in &seen {
                match corners(mark.footprint(world), view) {
                    Some(corners) => add_quad(&mut dot_mesh, corners, color),
                    None => dot_mesh.add_colored_rect(Rect::from_center_size(dot, size), color),
                }
            }
            dots.extend(seen);
        }
        sprites.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        Self { sprites, dots, dot_mesh: Arc::new(dot_mesh) }
    }
}

/// Those of a rectangle, if it is large enough on the screen to be drawn as itself.
fn corners(
    Footprint { centre, forward, outline }: Footprint,
    view: &dyn GroundView,
) -> Option<[Pos2; 4]> {
    let Outline::Rectangle { width, height } = outline else { return None };
    if width.max(height) < SMALLEST_SHAPE * view.metres_a_point(centre) {
        return None;
    }
    let corner = |across: f64, along: f64| {
        view.project(centre + forward.right() * (across * width) + forward * (along * height))
    };
    Some([corner(-0.5, -0.5)?, corner(0.5, -0.5)?, corner(0.5, 0.5)?, corner(-0.5, 0.5)?])
}

fn add_quad(mesh: &mut Mesh, corners: [Pos2; 4], color: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in corners {
        mesh.colored_vertex(corner, color);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
