//! Handles on a map for the selection's positions, radii and paths.

use eframe::egui::{CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2};
use serde_json::{Value, json};

use super::viewpoint::Framing;
use crate::base::geometry::{Footprint, Outline, Point};
use crate::spec::Edit;
use crate::terrain::{LayerExtent, layer_extent};
use crate::ui::ground_view::GroundView;
use crate::ui::state::Workspace;
use crate::ui::theme::theme;
use crate::ui::tools::{HandleMotion, MoveHandle};
use crate::yaml::{Change, Node};

/// A shape with a smaller radius than this, in points, gets no handles. They would cover its marker.
const SMALLEST_SHAPE: f32 = 18.0;

struct Handles<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    framing: &'a Framing,
    pane: &'a str,
    /// The selection's key, and its node. Handles stand where the text says, since a world can lag.
    key: &'a str,
    node: &'a Node,
    /// What clicks on the handles ask for.
    edits: Vec<Edit>,
    drags: Vec<(Response, MoveHandle)>,
}

/// Returns each handle that can be dragged, with the tool that would drag it.
pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    framing: &Framing,
    pane: &str,
    workspace: &mut Workspace,
) -> Vec<(Response, MoveHandle)> {
    let state = workspace.state;
    let entry = &state.selection.entry;
    let key = &entry.to_string();
    let node = state.project.tree.as_ref().and_then(|tree| tree.find(key));
    let (Some(node), Some(world)) = (node, &state.project.world) else { return Vec::new() };
    let mut handles =
        Handles { ui, painter, framing, pane, key, node, edits: Vec::new(), drags: Vec::new() };

    let region = world.region();
    if let Some(layer) = region.layer_at(entry) {
        handles.layer(layer_extent(layer, world.ground.lattice()));
    } else if let Some(anchor) = region.anchor_at(entry)
        && let Ok(site) = &world.anchors[anchor]
    {
        handles.ring("radius", handles.written("at", site.at), site.radius);
        if let Some(at) = region.anchors[anchor].at {
            handles.position("at", at);
        }
    } else if let Some(instance) = state.chosen().and_then(|chosen| chosen.instance) {
        handles.shape(instance.footprint);
    }
    workspace.requests.edits.append(&mut handles.edits);
    handles.drags
}

impl Handles<'_> {
    fn layer(&mut self, extent: LayerExtent) {
        match extent {
            LayerExtent::WholeMap => {}
            LayerExtent::Round { centre, radius, crater } => {
                let centre = self.written("at", centre);
                if let Some(crater) = crater {
                    self.ring("crater", centre, crater);
                }
                self.ring("radius", centre, radius);
                self.position("at", centre);
            }
            LayerExtent::Path { path, width } => {
                let mut points: Vec<Point> = self.written("path", Vec::new());
                if points.is_empty() {
                    points = path.points().to_vec();
                }
                self.path(&points);
                if let [first, second, ..] = points[..] {
                    self.width(first, second, width);
                }
            }
        }
    }

    /// The selected instance stands for the shape of its whole pattern.
    fn shape(&mut self, Footprint { centre, forward, outline }: Footprint) {
        if outline.inner_radius() as f32 * self.framing.points_a_metre < SMALLEST_SHAPE {
            return;
        }
        match outline {
            Outline::Point => {}
            Outline::Circle { radius } => {
                self.length(
                    "geometry.circle.radius",
                    centre,
                    Point::toward(90.0),
                    1.0,
                    radius,
                    None,
                );
            }
            Outline::Rectangle { width, height } => {
                // A rectangle that came from the type must be written out whole.
                let whole = json!({"rectangle": {"width": width, "height": height}});
                let is_written = self.node.find("geometry.rectangle").is_some();
                let first = if is_written { None } else { Some(self.set("geometry", whole)) };
                self.length(
                    "geometry.rectangle.width",
                    centre,
                    forward.right(),
                    0.5,
                    width,
                    first.clone(),
                );
                self.length("geometry.rectangle.height", centre, forward, 0.5, height, first);
            }
        }
    }

    fn path(&mut self, points: &[Point]) {
        let line: Vec<Pos2> = points.iter().map(|&point| self.on_screen(point)).collect();
        self.guide(|stroke| Shape::line(line.clone(), stroke));
        // A default path must be written out before one of its points can change.
        let is_written = self.node.get("path").is_some();
        let first = if is_written { None } else { Some(self.set("path", json!(points))) };

        for (position, ends) in points.windows(2).enumerate() {
            let middle = (ends[0] + ends[1]) * 0.5;
            let handle = self.handle(&format!("new point {position}"), middle, 3.0, Sense::click());
            let handle = handle.on_hover_text("Click to add a point");
            if handle.clicked() {
                let at = self.framing.rounded_place(handle.rect.center());
                self.edits.extend(first.clone());
                self.edits.push(Edit::new(
                    &self.full_key("path"),
                    Change::Insert(position + 1, json!(at)),
                ));
            }
        }
        for (position, &point) in points.iter().enumerate() {
            let key = format!("path.{position}");
            let handle = self.handle(&key, point, 5.0, Sense::click_and_drag());
            let handle = handle.on_hover_text("Drag to move, right-click to remove");
            if handle.secondary_clicked() && points.len() > 2 {
                self.edits.extend(first.clone());
                self.edits.push(Edit::new(&self.full_key(&key), Change::Remove));
            }
            self.drags.push((
                handle,
                MoveHandle::new(self.full_key(&key), HandleMotion::Position, first.clone()),
            ));
        }
    }

    /// A bar across the first stretch of a path.
    fn width(&mut self, first: Point, second: Point, current: f64) {
        let along = second - first;
        let start = first + along * 0.25;
        let sideways = Point::toward(along.yaw() + 90.0);
        let width = self.written("width", current);
        let half = sideways * (width / 2.0);
        let ends = [self.on_screen(start - half), self.on_screen(start + half)];
        self.guide(|stroke| Shape::line_segment(ends, stroke));
        self.length("width", start, sideways, 0.5, width, None);
    }

    fn position(&mut self, key: &str, current: Point) {
        let handle = self.handle(key, self.written(key, current), 6.0, Sense::drag());
        self.drags
            .push((handle, MoveHandle::new(self.full_key(key), HandleMotion::Position, None)));
    }

    fn ring(&mut self, key: &str, centre: Point, current: f64) {
        let radius = self.written(key, current);
        let middle = self.on_screen(centre);
        self.guide(|stroke| {
            Shape::circle_stroke(middle, radius as f32 * self.framing.points_a_metre, stroke)
        });
        // On the side that has more room, so that it is on the map.
        let inward = if middle.x < self.framing.map.center().x { 90.0 } else { 270.0 };
        self.length(key, centre, Point::toward(inward), 1.0, radius, None);
    }

    /// A handle that stands `share` of a length away from `origin`. Dragging it makes the `first` edit first.
    fn length(
        &mut self,
        key: &str,
        origin: Point,
        toward: Point,
        share: f64,
        current: f64,
        first: Option<Edit>,
    ) {
        let at = origin + toward * (share * self.written(key, current));
        let handle = self.handle(key, at, 4.5, Sense::drag()).on_hover_text(key);
        let motion = HandleMotion::Length { origin, share };
        self.drags.push((handle, MoveHandle::new(self.full_key(key), motion, first)));
    }

    fn written<T: serde::de::DeserializeOwned>(&self, key: &str, otherwise: T) -> T {
        let value = self.node.find(key).map(Node::to_value);
        value.and_then(|value| serde_json::from_value(value).ok()).unwrap_or(otherwise)
    }

    fn full_key(&self, key: &str) -> String {
        format!("{}.{key}", self.key)
    }

    fn set(&self, key: &str, value: Value) -> Edit {
        Edit::set(&self.full_key(key), value)
    }

    fn on_screen(&self, at: Point) -> Pos2 {
        self.framing.project(at).unwrap_or_default()
    }

    fn guide(&self, shape: impl Fn(Stroke) -> Shape) {
        self.painter.add(shape(Stroke::new(3.0, theme().backdrop.gamma_multiply(0.6))));
        self.painter.add(shape(Stroke::new(1.2, theme().text)));
    }

    fn handle(&self, name: &str, at: Point, radius: f32, sense: Sense) -> Response {
        let middle = self.on_screen(at);
        let rect =
            Rect::from_center_size(middle, Vec2::splat(16.0)).intersect(self.painter.clip_rect());
        let id = self.ui.make_persistent_id((self.pane, self.key, name));
        let response = self.ui.interact(rect, id, sense);
        let fill =
            if response.hovered() || response.dragged() { theme().warning } else { theme().text };
        self.painter.circle(middle, radius, fill, Stroke::new(1.5, theme().backdrop));
        response
            .accessible_name(format!("{} handle {name}", self.pane))
            .on_hover_cursor(CursorIcon::Grab)
    }
}
