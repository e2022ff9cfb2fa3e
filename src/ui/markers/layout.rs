//! Which anchors and features a view has in sight, and where on the screen.

use std::cmp::Reverse;
use std::sync::Arc;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Vec2};

use crate::base::geometry::{Footprint, Outline, Point};
use crate::compile::World;
use crate::spec::EntryRef;
use crate::sprite::Look;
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

/// Two sprites are at least this share of their size apart, or else one is a dot.
const CLOSEST: f32 = 0.85;
/// An anchor matters as much as an instance of a pattern that has this many.
const ANCHOR_COUNT: usize = 5;

pub(super) struct Layout {
    /// From the back to the front.
    pub sprites: Vec<(Pos2, Mark)>,
    pub dots: Vec<(Pos2, Mark)>,
    pub dot_mesh: Arc<Mesh>,
    /// The dots of what is selected, which lie over the other patterns' sprites.
    pub selected_dots: Arc<Mesh>,
    /// Those of them that had no room for their sprites.
    pub crowded_selection: Vec<(Pos2, Mark)>,
}

/// What decides which markers are shown, besides the world and the view.
#[derive(Clone, PartialEq)]
pub(super) struct Wishes {
    pub pane: Rect,
    /// The points across a sprite.
    pub size: f32,
    pub visibility: Visibility,
    pub selected: Vec<EntryRef>,
}

impl Layout {
    pub fn new(world: &World, view: &dyn GroundView, wishes: &Wishes, looks: &[Look]) -> Self {
        let Wishes { pane, visibility, selected, .. } = wishes;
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
        let mut selected_dots = Mesh::default();
        for (number, (pattern, placed)) in world.patterns().enumerate() {
            let is_a_multitude =
                placed.is_crowd() || pattern.is_scatter() || pattern.is_shown_by_its_shape();
            if !visibility.shows(&pattern.id)
                || is_a_multitude
                    && view.is_3d()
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
            let is_selected = selected.contains(&pattern.entry());
            let sprites_left =
                if is_selected { MOST_SPRITES } else { MOST_SPRITES.saturating_sub(sprites.len()) };
            if seen.len() <= MOST_OF_A_PATTERN.min(sprites_left) && !pattern.is_shown_by_its_shape()
            {
                sprites.extend(seen);
                continue;
            }
            // Scatter is everywhere, and must not hide the ground.
            let opacity = if pattern.is_scatter() && !is_selected { 0.5 } else { 0.85 };
            let color = color32(looks[number].color).gamma_multiply(opacity);
            // The denser the dots, the smaller each is.
            let spacing = (pane.area() / seen.len() as f32).sqrt();
            let size = Vec2::splat((0.25 * spacing).clamp(1.5, 3.0));
            let mesh = if is_selected { &mut selected_dots } else { &mut dot_mesh };
            for &(dot, mark) in &seen {
                match corners(mark.footprint(world), view) {
                    Some(corners) => add_quad(mesh, corners, color),
                    None => mesh.add_colored_rect(Rect::from_center_size(dot, size), color),
                }
            }
            dots.extend(seen);
        }
        let is_selected = |mark: Mark| selected.contains(&mark.selection(world).entry);
        let mut crowded_selection = Vec::new();
        for (dot, mark) in thin_out(&mut sprites, wishes.size, world, is_selected) {
            let color = match mark {
                Mark::Instance(pattern, _) => color32(looks[pattern].color),
                Mark::Anchor(_) => Color32::GRAY,
            };
            let mesh = if is_selected(mark) { &mut selected_dots } else { &mut dot_mesh };
            mesh.add_colored_rect(Rect::from_center_size(dot, Vec2::splat(6.0)), Color32::WHITE);
            mesh.add_colored_rect(Rect::from_center_size(dot, Vec2::splat(4.0)), color);
            if is_selected(mark) { &mut crowded_selection } else { &mut dots }.push((dot, mark));
        }
        Self {
            sprites,
            dots,
            dot_mesh: Arc::new(dot_mesh),
            selected_dots: Arc::new(selected_dots),
            crowded_selection,
        }
    }
}

/// Takes out and returns each sprite that would cover one that matters more. The rest end up in the order in
/// which they are drawn, with what matters most on top.
fn thin_out(
    sprites: &mut Vec<(Pos2, Mark)>,
    size: f32,
    world: &World,
    is_selected: impl Fn(Mark) -> bool,
) -> Vec<(Pos2, Mark)> {
    // A pattern of few instances is likely to be of landmarks, and the larger ones are the greater.
    sprites.sort_by_cached_key(|&(_, mark)| {
        let (count, is_pinned) = match mark {
            Mark::Anchor(_) => (ANCHOR_COUNT, false),
            Mark::Instance(pattern, position) => {
                let instances = &world.placed[pattern].instances;
                (instances.len(), instances[position].pinned)
            }
        };
        let radius = mark.footprint(world).outline.outer_radius() as u64;
        (!is_selected(mark), !is_pinned, count, Reverse(radius))
    });
    let mut kept: Vec<(Pos2, Mark)> = Vec::new();
    let mut crowded = Vec::new();
    for &(spot, mark) in sprites.iter() {
        let is_covering = |(other, _): &(Pos2, Mark)| other.distance(spot) < CLOSEST * size;
        if kept.iter().any(is_covering) { &mut crowded } else { &mut kept }.push((spot, mark));
    }
    kept.reverse();
    *sprites = kept;
    crowded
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
