//! Handles on a map for the selection's positions, radii and paths.

use eframe::egui::{CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2};
use serde_json::json;

use super::viewpoint::Framing;
use crate::base::geometry::{Outline, Point};
use crate::compile::World;
use crate::spec::Edit;
use crate::terrain::{LayerExtent, layer_extent};
use crate::ui::markers::Projection;
use crate::ui::theme::theme;
use crate::ui::workspace::{Chosen, Workspace};
use crate::yaml::{Change, Node};

struct Handles<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    framing: &'a Framing,
    pane: &'a str,
    /// The selection's key, and its node. Handles stand where the text says, since a world can lag.
    key: &'a str,
    node: &'a Node,
    edits: Vec<Edit>,
}

pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    framing: &Framing,
    pane: &str,
    workspace: &mut Workspace,
) -> Option<()> {
    let key = &workspace.shared.selection.key;
    let project = workspace.project;
    let mut handles = Handles {
        ui,
        painter,
        framing,
        pane,
        key,
        node: project.tree.as_ref()?.find(key)?,
        edits: Vec::new(),
    };
    handles.layer(project.world.as_ref()?);
    handles.anchor(project.world.as_ref()?);
    workspace.chosen().and_then(|chosen| handles.shape(chosen));
    workspace.requests.edits.append(&mut handles.edits);
    Some(())
}

impl Handles<'_> {
    fn layer(&mut self, world: &World) -> Option<()> {
        let map = world.ground.lattice();
        let layer = world.region().layer_at(&crate::spec::EntryRef::parse(self.key)?)?;
        let (centre, radius, crater) = match layer_extent(layer, map) {
            LayerExtent::WholeMap => return None,
            LayerExtent::Path { path, width } => return self.course(path.points().to_vec(), width),
            LayerExtent::Round { centre, radius, crater } => (centre, radius, crater),
        };
        if let Some(crater) = crater {
            self.ring("crater", self.written("at", centre), crater);
        }
        self.ring("radius", self.written("at", centre), radius);
        self.position("at", centre);
        Some(())
    }

    fn anchor(&mut self, world: &World) -> Option<()> {
        let (anchor, site) = world.sites().find(|(anchor, _)| anchor.key() == self.key)?;
        self.ring("radius", self.written("at", site.at), site.radius);
        anchor.at.map(|at| self.position("at", at))
    }

    /// The selected instance stands for the shape of its whole pattern.
    fn shape(&mut self, chosen: Chosen) -> Option<()> {
        let shape = chosen.instance?.footprint;
        // Any smaller, and the handle would cover the marker.
        if shape.outline.inner_radius() as f32 * self.framing.points_a_metre < 18.0 {
            return None;
        }
        match shape.outline {
            Outline::Circle { radius } => self.length(
                "geometry.circle.radius",
                shape.centre,
                Point::toward(90.0),
                1.0,
                radius,
            ),
            Outline::Rectangle { width, height } => {
                self.length(
                    "geometry.rectangle.width",
                    shape.centre,
                    shape.forward.right(),
                    0.5,
                    width,
                );
                self.length("geometry.rectangle.height", shape.centre, shape.forward, 0.5, height);
                // A rectangle that came from the type must be written out whole.
                if !self.edits.is_empty() && self.node.find("geometry.rectangle").is_none() {
                    self.edits.insert(
                        0,
                        self.set(
                            "geometry",
                            json!({"rectangle": {"width": width, "height": height}}),
                        ),
                    );
                }
            }
            Outline::Point => {}
        }
        Some(())
    }

    fn course(&mut self, usual: Vec<Point>, width: f64) -> Option<()> {
        let points: Vec<Point> = Some(self.written("path", Vec::new()))
            .filter(|points| !points.is_empty())
            .unwrap_or(usual);
        let line: Vec<Pos2> =
            points.iter().filter_map(|&point| self.framing.project(point)).collect();
        self.guide(|stroke| Shape::line(line.clone(), stroke));
        for (position, pair) in points.windows(2).enumerate() {
            let middle = (pair[0] + pair[1]) * 0.5;
            let handle = self
                .handle(&format!("new point {position}"), middle, 3.0, Sense::click())
                .on_hover_text("Click to add a point");
            if handle.clicked() {
                let at = self.framing.rounded_place(handle.rect.center());
                self.edits.push(Edit::new(
                    &format!("{}.path", self.key),
                    Change::Insert(position + 1, json!(at)),
                ));
            }
        }
        for (position, &point) in points.iter().enumerate() {
            let key = format!("path.{position}");
            let handle = self
                .handle(&key, point, 5.0, Sense::click_and_drag())
                .on_hover_text("Drag to move, right-click to remove");
            self.edits.extend(
                self.dragged_to(&handle)
                    .map(|to| self.set(&key, json!(self.framing.rounded_place(to)))),
            );
            if handle.secondary_clicked() && points.len() > 2 {
                self.edits.push(Edit::new(&format!("{}.{key}", self.key), Change::Remove));
            }
        }
        if !self.edits.is_empty() && self.node.get("path").is_none() {
            self.edits.insert(0, self.set("path", json!(points)));
        }
        let along = *points.get(1)? - points[0];
        let start = points[0] + along * 0.25;
        let sideways = Point::toward(along.yaw() + 90.0);
        let width = self.written("width", width);
        let edge = [start - sideways * (width / 2.0), start + sideways * (width / 2.0)]
            .map(|end| self.framing.project(end).unwrap_or_default());
        self.guide(|stroke| Shape::line_segment(edge, stroke));
        self.length("width", start, sideways, 0.5, width);
        Some(())
    }

    fn written<T: serde::de::DeserializeOwned>(&self, key: &str, otherwise: T) -> T {
        self.node
            .find(key)
            .and_then(|node| serde_json::from_value(node.to_value()).ok())
            .unwrap_or(otherwise)
    }

    fn set(&self, key: &str, value: serde_json::Value) -> Edit {
        Edit::set(&format!("{}.{key}", self.key), value)
    }

    fn position(&mut self, key: &str, current: Point) {
        let handle = self.handle(key, self.written(key, current), 6.0, Sense::drag());
        self.edits.extend(
            self.dragged_to(&handle).map(|to| self.set(key, json!(self.framing.rounded_place(to)))),
        );
    }

    fn ring(&mut self, key: &str, centre: Point, current: f64) {
        let radius = self.written(key, current);
        let middle = self.framing.project(centre).unwrap_or_default();
        self.guide(|stroke| {
            Shape::circle_stroke(middle, radius as f32 * self.framing.points_a_metre, stroke)
        });
        // On the side that has more room, so that it is on the map.
        let inward = if middle.x < self.framing.map.center().x { 90.0 } else { 270.0 };
        self.length(key, centre, Point::toward(inward), 1.0, radius);
    }

    /// A handle that stands `share` of a length away from `origin`.
    fn length(&mut self, key: &str, origin: Point, toward: Point, share: f64, current: f64) {
        let handle = self.handle(
            key,
            origin + toward * (share * self.written(key, current)),
            4.5,
            Sense::drag(),
        );
        let metres = self
            .dragged_to(&handle.on_hover_text(key))
            .map(|to| self.framing.rounded((self.framing.place(to) - origin).length() / share));
        self.edits.extend(
            metres.filter(|&metres| metres > 0.0).map(|metres| self.set(key, json!(metres))),
        );
    }

    fn guide(&self, shape: impl Fn(Stroke) -> Shape) {
        self.painter.add(shape(Stroke::new(3.0, theme().backdrop.gamma_multiply(0.6))));
        self.painter.add(shape(Stroke::new(1.2, theme().text)));
    }

    fn handle(&self, name: &str, at: Point, radius: f32, sense: Sense) -> Response {
        let middle = self.framing.project(at).unwrap_or_default();
        let rect =
            Rect::from_center_size(middle, Vec2::splat(16.0)).intersect(self.painter.clip_rect());
        let response =
            self.ui.interact(rect, self.ui.make_persistent_id((self.pane, self.key, name)), sense);
        let fill =
            if response.hovered() || response.dragged() { theme().warning } else { theme().text };
        self.painter.circle(middle, radius, fill, Stroke::new(1.5, theme().backdrop));
        response
            .accessible_name(format!("{} handle {name}", self.pane))
            .on_hover_cursor(CursorIcon::Grab)
    }

    fn dragged_to(&self, handle: &Response) -> Option<Pos2> {
        handle.interact_pointer_pos().filter(|_| handle.drag_delta() != Vec2::ZERO)
    }
}
