//! Anchors and features drawn over a view.

mod labels;
mod layout;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Id, Painter, Pos2, Rect, Response, Shape, Stroke, Vec2, vec2};

use super::ground_view::GroundView;
use super::mark::Mark;
use super::state::{Selection, StudioState};
use super::theme::{color32, theme};
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::Polygon;
use crate::compile::World;
use crate::sprite::Sprite;
use layout::{Layout, Wishes};

/// How near the pointer must be to a dot, in points.
const DOT_REACH: f32 = 5.0;

/// All that a layout depends on.
#[derive(PartialEq)]
struct LayoutKey {
    world: Arc<World>,
    view: Id,
    wishes: Wishes,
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
    /// The sprite that was last drawn at a point of the screen, and the world that it belongs to. The dots that
    /// stand for the crowded sprites of what is selected count too, since they lie on top.
    pub fn sprite_at(&self, point: Pos2) -> Option<(&Arc<World>, Mark)> {
        let (key, layout) = self.layout.as_ref()?;
        let is_hit = |(dot, _): &&(Pos2, Mark)| dot.distance(point) < DOT_REACH - 1.0;
        let dot = layout.crowded_selection.iter().find(is_hit).map(|(_, mark)| mark);
        let sprite =
            self.drawn.iter().rfind(|(rect, _)| rect.contains(point)).map(|(_, mark)| mark);
        Some((&key.world, *dot.or(sprite)?))
    }

    /// The same for the shape of a selected pattern that is shown by its shapes, such as a house.
    pub fn shape_at(&self, point: Pos2, view: &dyn GroundView) -> Option<(&Arc<World>, Mark)> {
        let (LayoutKey { world, wishes, .. }, layout) = self.layout.as_ref()?;
        let at = view.place(point)?;
        let is_hit = |&mark: &Mark| {
            let shape = mark.footprint(world);
            let gap = shape.gap(world.ground.lattice().offset(shape.centre, at));
            matches!(mark, Mark::Instance(pattern, _) if world.region().patterns[pattern].is_shown_by_its_shape())
                && gap <= view.metres_a_point(at)
                && wishes.selected.contains(&mark.selection(world).entry)
        };
        Some((world, layout.dots.iter().map(|&(_, mark)| mark).find(is_hit)?))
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
        let wishes = Wishes {
            pane: response.rect,
            size,
            visibility: state.visibility.clone(),
            selected: state.selected_entries(),
        };
        let wanted = LayoutKey { world: world.clone(), view: view.identity(), wishes };
        let looks = state.icons.looks(world);
        let layout = match self.layout.take() {
            Some((key, layout)) if key == wanted => layout,
            _ => {
                self.outlines.clear();
                Layout::new(world, view, &wanted.wishes, &looks)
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
            let is_selected = state.is_selected(&mark.selection(world).entry);
            let color = match mark {
                _ if is_selected => theme().text,
                // An anchor's domain is large, and is shown only when asked for.
                Mark::Anchor(_) => continue,
                Mark::Instance(pattern, _) => color32(looks[pattern].color),
            };
            let lines =
                self.outlines.entry(mark).or_insert_with(|| outline(view, mark.footprint(world)));
            for line in lines {
                painter.line(line.clone(), Stroke::new(1.5, color));
            }
        }
        self.drawn.clear();
        for (foot, mark) in marks {
            let [x, y] = mark.marker().sprite(world).map_or([0.5; 2], Sprite::pivot);
            let corner = foot - vec2(x as f32, y as f32) * size - Vec2::Y * view.lift();
            let rect = Rect::from_min_size(corner, Vec2::splat(size));
            if view.lift() > 0.0 {
                painter.line_segment([foot, rect.center()], Stroke::new(1.5, theme().backdrop));
            }
            paint_sprite(painter, rect, mark, world, state);
            self.drawn.push((rect, mark));
        }
        painter.add(Shape::Mesh(layout.selected_dots.clone()));
        labels::paint(painter, response.rect, &self.drawn, world, state);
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
    if state.is_selected(&selection.entry) {
        let color = if selection == state.selection { theme().warning } else { theme().text };
        painter.circle_filled(rect.center(), rect.width() / 2.0 + 2.0, color);
    }
    state.icons.paint_marker(painter, world, mark.marker(), rect);
    if mark.instance(world).is_some_and(|instance| instance.pinned) {
        let head = rect.right_top() + vec2(1.0, -1.0);
        painter.line_segment([head, head + vec2(-5.0, 5.0)], Stroke::new(1.5, theme().backdrop));
        painter.circle(head, 3.0, theme().error, Stroke::new(1.0, theme().backdrop));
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
