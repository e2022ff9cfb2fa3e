//! Anchors and features drawn over a view.

mod layout;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, FontId, Id, Painter, Pos2, Rect, Response, Shape, Stroke, Vec2, vec2};

use super::ground_view::GroundView;
use super::mark::Mark;
use super::state::{Selection, StudioState, Visibility};
use super::theme::{color32, theme};
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::Polygon;
use crate::compile::World;
use crate::sprite::marker_color;
use layout::Layout;

/// How near the pointer must be to a dot, in points.
const DOT_REACH: f32 = 5.0;
const WIDEST_LABEL: f32 = 140.0;

/// All that a layout depends on.
#[derive(PartialEq)]
struct LayoutKey {
    world: Arc<World>,
    view: Id,
    pane: Rect,
    visibility: Visibility,
}

/// One view's markers, which are laid out again only when something has changed.
#[derive(Default)]
pub(super) struct Markers {
    layout: Option<(LayoutKey, Layout)>,
    outlines: BTreeMap<Mark, Vec<Vec<Pos2>>>,
    /// The sprites as they were last drawn.
    drawn: Vec<(Rect, Mark)>,
}

impl Markers {
    /// The sprite that was last drawn at a point of the screen, and the world that it belongs to.
    pub fn sprite_at(&self, point: Pos2) -> Option<(&Arc<World>, Mark)> {
        let (_, mark) = self.drawn.iter().rfind(|(rect, _)| rect.contains(point))?;
        let (key, _) = self.layout.as_ref()?;
        Some((&key.world, *mark))
    }

    /// What the sprite at a point of the screen stands for or, where there is none, the model or the nearest dot.
    pub fn selection_at(&self, point: Pos2, view: &dyn GroundView) -> Option<Selection> {
        if let Some((world, mark)) = self.sprite_at(point).or_else(|| view.model_at(point)) {
            return Some(mark.selection(world));
        }
        let (key, layout) = self.layout.as_ref()?;
        let dots = layout.dots.iter().map(|&(dot, mark)| (dot.distance_sq(point), mark));
        let (square, mark) = dots.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if square < DOT_REACH * DOT_REACH { Some(mark.selection(&key.world)) } else { None }
    }

    /// Draws the sprites `size` points across, and names what is under the pointer.
    pub fn show(
        &mut self,
        painter: &Painter,
        response: &Response,
        view: &dyn GroundView,
        size: f32,
        state: &StudioState,
    ) {
        let Some(world) = &state.project.world else { return };
        let wanted = LayoutKey {
            world: world.clone(),
            view: view.identity(),
            pane: response.rect,
            visibility: state.visibility.clone(),
        };
        let layout = match self.layout.take() {
            Some((key, layout)) if key == wanted => layout,
            _ => {
                self.outlines.clear();
                Layout::new(world, view, response.rect, &state.visibility)
            }
        };
        painter.add(Shape::Mesh(layout.dot_mesh.clone()));

        // The selected instance has its sprite even in a crowd, and lies on top.
        let mut marks = layout.sprites.clone();
        if let Some(selected) = selected_mark(view, state) {
            marks.retain(|&mark| mark != selected);
            marks.push(selected);
        }
        for &(_, mark) in &marks {
            let is_selected = mark.selection(world).entry == state.selection.entry;
            // An anchor's domain is large, and is shown only when asked for.
            if !is_selected && matches!(mark, Mark::Anchor(_)) {
                continue;
            }
            let color =
                if is_selected { theme().text } else { color32(marker_color(mark.sprite(world))) };
            let lines =
                self.outlines.entry(mark).or_insert_with(|| outline(view, mark.footprint(world)));
            for line in lines {
                painter.line(line.clone(), Stroke::new(1.5, color));
            }
        }
        self.drawn.clear();
        for (foot, mark) in marks {
            let rect = Rect::from_center_size(foot - Vec2::Y * view.lift(), Vec2::splat(size));
            if view.lift() > 0.0 {
                painter.line_segment([foot, rect.center()], Stroke::new(1.5, theme().backdrop));
            }
            paint_sprite(painter, rect, mark, world, state);
            self.drawn.push((rect, mark));
        }
        paint_labels(painter, &self.drawn, world);
        self.layout = Some((wanted, layout));

        if let Some(pointed) = response
            .hover_pos()
            .filter(|_| !response.dragged())
            .and_then(|pointer| self.selection_at(pointer, view))
        {
            response.clone().on_hover_text_at_pointer(pointed.name());
        }
    }
}

fn selected_mark(view: &dyn GroundView, state: &StudioState) -> Option<(Pos2, Mark)> {
    let mark = Mark::selected(state)?;
    Some((view.project(mark.instance(state.project.world.as_ref()?)?.at())?, mark))
}

fn paint_sprite(painter: &Painter, rect: Rect, mark: Mark, world: &World, state: &StudioState) {
    let selection = mark.selection(world);
    if selection.entry == state.selection.entry {
        let color = if selection == state.selection { theme().warning } else { theme().text };
        painter.circle_filled(rect.center(), rect.width() / 2.0 + 2.0, color);
    }
    state.icons.paint_named(painter, world, mark.sprite(world), rect);
    if mark.instance(world).is_some_and(|instance| instance.pinned) {
        let head = rect.right_top() + vec2(1.0, -1.0);
        painter.line_segment([head, head + vec2(-5.0, 5.0)], Stroke::new(1.5, theme().backdrop));
        painter.circle(head, 3.0, theme().error, Stroke::new(1.0, theme().backdrop));
    }
}

/// The names under the sprites. One that would cover another is left out.
fn paint_labels(painter: &Painter, sprites: &[(Rect, Mark)], world: &World) {
    let mut plates: Vec<Rect> = Vec::new();
    for &(sprite, mark) in sprites.iter().rev() {
        let Some(name) = mark.label(world) else { continue };
        let mut job = LayoutJob::simple_singleline(name, FontId::proportional(10.5), theme().text);
        job.wrap = TextWrapping::truncate_at_width(WIDEST_LABEL);
        let words = painter.layout_job(job);
        let plate =
            Align2::CENTER_TOP.anchor_size(sprite.center_bottom(), words.size() + vec2(6.0, 0.0));
        if !plates.iter().any(|other| other.intersects(plate)) {
            painter.rect_filled(plate, 3, theme().backdrop.gamma_multiply(0.7));
            painter.galley(plate.min + vec2(3.0, 0.0), words, theme().text);
            plates.push(plate);
        }
    }
}

/// The stretches of a shape's border that are in sight.
fn outline(view: &dyn GroundView, footprint: Footprint) -> Vec<Vec<Pos2>> {
    let Some(area) = Polygon::around(footprint) else { return Vec::new() };
    let on_screen = |&at: &Point| view.project(at).filter(|_| !view.is_hidden(at));
    let points: Vec<_> = area.border().points().iter().map(on_screen).collect();
    points
        .split(Option::is_none)
        .filter(|seen| seen.len() > 1)
        .map(|seen| seen.iter().flatten().copied().collect())
        .collect()
}
