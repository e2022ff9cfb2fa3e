//! Anchors and features drawn over a view.

mod layout;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use eframe::egui::{Id, Painter, Pos2, Rect, Response, Shape, Stroke, Vec2, vec2};

use super::theme::{color32, theme};
use super::workspace::Workspace;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::Polygon;
use crate::compile::World;
use crate::sprite::marker_color;
use layout::Layout;
pub(super) use layout::Mark;

/// How near the pointer must be to a dot, in points.
const DOT_REACH: f32 = 5.0;

/// How a view shows the ground.
pub(super) trait Projection {
    /// Where a place on the ground appears, whether or not anything is in front of it.
    fn project(&self, at: Point) -> Option<Pos2>;

    /// Changes whenever any place would appear elsewhere.
    fn identity(&self) -> Id;

    fn is_hidden(&self, _at: Point) -> bool {
        false
    }

    /// How far above its place a marker floats, in points.
    fn lift(&self) -> f32 {
        0.0
    }
}

/// Which patterns the views show. This is not part of the region.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Visibility {
    pub hidden: BTreeSet<String>,
    pub alone: Option<String>,
}

impl Visibility {
    pub fn shows(&self, pattern: &str) -> bool {
        self.alone.as_ref().map_or(!self.hidden.contains(pattern), |alone| alone == pattern)
    }
}

/// All that a layout depends on.
type LaidFor = (Arc<World>, Id, Rect, Visibility);

/// One view's markers, which are laid out again only when something has changed.
#[derive(Default)]
pub(super) struct Markers {
    laid: Option<(LaidFor, Layout)>,
    outlines: BTreeMap<Mark, Vec<Vec<Pos2>>>,
    /// The sprites as they were last drawn.
    drawn: Vec<(Rect, Mark)>,
}

impl Markers {
    /// The sprite that was last drawn at a point of the screen, and the world that it belongs to.
    pub fn sprite_at(&self, point: Pos2) -> Option<(&Arc<World>, Mark)> {
        let (_, mark) = self.drawn.iter().rfind(|(rect, _)| rect.contains(point))?;
        Some((&self.laid.as_ref()?.0.0, *mark))
    }

    /// Draws the sprites `size` points across, names what is under the pointer, and selects it on a click.
    pub fn show(
        &mut self,
        painter: &Painter,
        response: &Response,
        view: &dyn Projection,
        size: f32,
        workspace: &mut Workspace,
    ) {
        let Some(world) = &workspace.project.world else { return };
        let key =
            (world.clone(), view.identity(), response.rect, workspace.shared.visibility.clone());
        let kept =
            self.laid.take().filter(|(laid_for, _)| *laid_for == key).map(|(_, layout)| layout);
        let layout = kept.unwrap_or_else(|| {
            self.outlines.clear();
            Layout::new(world, view, response.rect, &key.3)
        });
        painter.add(Shape::Mesh(layout.dot_mesh.clone()));

        // The selected instance has its sprite even in a crowd, and lies on top.
        let chosen = workspace.chosen().and_then(|chosen| {
            let position = chosen.placed.instances.element_offset(chosen.instance?)?;
            Some((view.project(chosen.instance?.at())?, Mark::Instance(chosen.position, position)))
        });
        let marks = || {
            layout.sprites.iter().copied().filter(|&sprite| Some(sprite) != chosen).chain(chosen)
        };
        for (_, mark) in marks() {
            let is_chosen = mark.selection(world).key == workspace.shared.selection.key;
            // An anchor's domain is large, and is shown only when asked for.
            if is_chosen || matches!(mark, Mark::Instance(..)) {
                let color = if is_chosen {
                    theme().text
                } else {
                    color32(marker_color(mark.sprite(world)))
                };
                for line in &*self
                    .outlines
                    .entry(mark)
                    .or_insert_with(|| outline(view, mark.footprint(world)))
                {
                    painter.line(line.clone(), Stroke::new(1.5, color));
                }
            }
        }
        self.drawn = marks()
            .map(|(foot, mark)| (sprite(painter, foot, view.lift(), size, mark, workspace), mark))
            .collect();

        let pointed = response.hover_pos().and_then(|pointer| {
            let dots = layout.dots.iter().map(|&(dot, mark)| (dot.distance_sq(pointer), mark));
            let dot = || {
                dots.filter(|dot| dot.0 < DOT_REACH * DOT_REACH)
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|dot| dot.1)
            };
            self.drawn
                .iter()
                .rfind(|(rect, _)| rect.contains(pointer))
                .map(|drawn| drawn.1)
                .or_else(dot)
        });
        if let Some(selection) = pointed.map(|mark| mark.selection(world)) {
            response.clone().on_hover_text_at_pointer(selection.name());
            if response.clicked() || response.secondary_clicked() {
                workspace.shared.selection = selection;
            }
        }
        self.laid = Some((key, layout));
    }
}

/// The stretches of a shape's border that are in sight.
fn outline(view: &dyn Projection, footprint: Footprint) -> Vec<Vec<Pos2>> {
    let Some(area) = Polygon::around(footprint) else { return Vec::new() };
    let on_screen = |&at: &Point| view.project(at).filter(|_| !view.is_hidden(at));
    let points: Vec<_> = area.border().points().iter().map(on_screen).collect();
    points
        .split(Option::is_none)
        .filter(|seen| seen.len() > 1)
        .map(|seen| seen.iter().flatten().copied().collect())
        .collect()
}

/// Returns where it was drawn.
fn sprite(
    painter: &Painter,
    foot: Pos2,
    lift: f32,
    size: f32,
    mark: Mark,
    workspace: &mut Workspace,
) -> Rect {
    let rect = Rect::from_center_size(foot - Vec2::Y * lift, Vec2::splat(size));
    let (Some(world), shared) = (&workspace.project.world, &mut *workspace.shared) else {
        return rect;
    };
    if lift > 0.0 {
        painter.line_segment([foot, rect.center()], Stroke::new(1.5, theme().backdrop));
    }
    let selection = mark.selection(world);
    if selection.key == shared.selection.key {
        let color = if selection == shared.selection { theme().warning } else { theme().text };
        painter.circle_filled(rect.center(), size / 2.0 + 2.0, color);
    }
    shared.icons.paint_named(painter, world, mark.sprite(world), rect);
    if mark.instance(world).is_some_and(|instance| instance.pinned) {
        let head = rect.right_top() + vec2(1.0, -1.0);
        painter.line_segment([head, head + vec2(-5.0, 5.0)], Stroke::new(1.5, theme().backdrop));
        painter.circle(head, 3.0, theme().error, Stroke::new(1.0, theme().backdrop));
    }
    rect
}
