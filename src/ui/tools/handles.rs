//! Handles in a view for the selection's positions, radii, paths and areas.

use eframe::egui::{CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2};
use serde_json::{Value, json};

use super::guides;
use super::move_handle::{HandleMotion, MoveHandle};
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::shapes::{Polygon, Polyline};
use crate::routing::Laid;
use crate::spec::{Edit, EntryKind, Route};
use crate::terrain::{LayerExtent, layer_extent};
use crate::ui::commands::visit;
use crate::ui::ground_view::GroundView;
use crate::ui::state::Workspace;
use crate::ui::theme::theme;
use crate::yaml::{Change, Node};

/// A shape with a smaller radius than this, in points, gets no handles. They would cover its marker.
const SMALLEST_SHAPE: f64 = 18.0;

/// Nor does a side that is shorter than this get one for adding a point.
const SHORTEST_SIDE: f32 = 26.0;

struct Handles<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    view: &'a dyn GroundView,
    map_centre: Point,
    pane: &'a str,
    /// The selection's key, and its node. Handles stand where the text says, since a world can lag.
    key: &'a str,
    node: &'a Node,
    /// What clicks on the handles ask for.
    edits: Vec<Edit>,
    drags: Vec<(Response, MoveHandle)>,
    /// The handles that move a whole thing. A right click on one is meant for the ground under it.
    centres: Vec<Response>,
}

/// Returns each handle that can be dragged, with the tool that would drag it.
pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    view: &dyn GroundView,
    pane: &str,
    workspace: &mut Workspace,
) -> Vec<(Response, MoveHandle)> {
    let state = workspace.state;
    let entry = &state.selection.entry;
    let key = &entry.to_string();
    let node = state.project.tree.as_ref().and_then(|tree| tree.find(key));
    let (Some(node), Some(world)) = (node, &state.project.world) else { return Vec::new() };
    let mut handles = Handles {
        ui,
        painter,
        view,
        map_centre: world.ground.lattice().centre(),
        pane,
        key,
        node,
        edits: Vec::new(),
        drags: Vec::new(),
        centres: Vec::new(),
    };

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
    } else if let Some(course) = region.course_at(entry) {
        let points = handles.written("path", course.path.clone());
        if points.len() > 1 {
            let line = Polyline::new(points.clone());
            for curve in line.curves(line.length() / 200.0) {
                handles.guide(&curve);
            }
            handles.points("path", &points, 2);
        }
    } else if let Some(position) = region.route_at(entry) {
        handles.route(&region.routes[position], world.laid(position));
    } else if entry.kind == EntryKind::Field {
        handles.area();
    } else if let Some(instance) = state.chosen().and_then(|chosen| chosen.instance) {
        handles.shape(instance.footprint);
    }
    workspace.requests.edits.append(&mut handles.edits);
    for centre in &handles.centres {
        visit::context_menu(centre, view, workspace);
    }
    handles.drags
}

impl Handles<'_> {
    fn layer(&mut self, extent: LayerExtent) {
        match extent {
            LayerExtent::WholeMap | LayerExtent::Strokes(_) => {}
            LayerExtent::Area(_) => self.area(),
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
                self.guide(&Polyline::new(points.clone()));
                self.points("path", &points, 2);
                if let [first, second, ..] = points[..] {
                    self.width(first, second, width);
                }
            }
        }
    }

    /// The selected instance stands for the shape of its whole pattern.
    fn shape(&mut self, Footprint { centre, forward, outline }: Footprint) {
        if outline.inner_radius() / self.view.metres_a_point(centre) < SMALLEST_SHAPE {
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

    fn route(&mut self, route: &Route, laid: &Laid) {
        let path: Vec<Point> = self.written("path", Vec::new());
        if path.len() > 1 {
            let line = Polyline::new(path.clone());
            for curve in line.curves(line.length() / 200.0) {
                self.guide(&curve);
            }
            self.points("path", &path, 2);
        }
        if !route.is_searched() {
            return;
        }
        let via: Vec<Point> = self.written("via", Vec::new());
        if route.connect.is_empty() && via.len() > 1 {
            return self.points("via", &via, 2);
        }
        for (number, road) in laid.roads().iter().enumerate() {
            let [first, middle] = [0, road.points.len() / 2].map(|point| road.points[point].at);
            if self.on_screen(first).distance(self.on_screen(middle)) >= SHORTEST_SIDE {
                let hint = "Drag to make the route pass another way";
                self.new_point("via", (number, via.len()), middle, hint, None);
            }
        }
        self.written_points("via", &via, 0, None);
    }

    fn area(&mut self) {
        let corners: Vec<Point> = self.written("area", Vec::new());
        if !corners.is_empty() {
            self.guide(Polygon::new(corners.clone()).border());
            self.points("area", &corners, 3);
        }
    }

    /// Handles that move, add and remove the points of a list, which keeps at least `fewest`.
    fn points(&mut self, list: &str, points: &[Point], fewest: usize) {
        // A default path must be written out before one of its points can change.
        let is_written = self.node.get(list).is_some();
        let first = if is_written { None } else { Some(self.set(list, json!(points))) };
        let sides = if list == "area" { points.len() } else { points.len() - 1 };
        for position in 0..sides {
            let ends = [points[position], points[(position + 1) % points.len()]];
            let [from, to] = ends.map(|end| self.on_screen(end));
            if from.distance(to) < SHORTEST_SIDE {
                continue;
            }
            let middle = (ends[0] + ends[1]) * 0.5;
            self.new_point(
                list,
                (position, position + 1),
                middle,
                "Click or drag to add a point",
                first.clone(),
            );
        }
        self.written_points(list, points, fewest, first);
    }

    /// A small handle, known by `number`, that adds a point at `position` of a list after the `first` edit.
    fn new_point(
        &mut self,
        list: &str,
        (number, position): (usize, usize),
        at: Point,
        hint: &str,
        first: Option<Edit>,
    ) {
        let handle = self.handle(&format!("new point {number}"), at, 3.0, Sense::click_and_drag());
        let handle = handle.on_hover_text(hint);
        let rounded = [at.x, at.z].map(|metres| self.view.rounded(metres, at));
        let insertion = Edit::new(&self.full_key(list), Change::Insert(position, json!(rounded)));
        let edits = Vec::from_iter(first.into_iter().chain([insertion]));
        if handle.clicked() {
            self.edits.extend(edits.clone());
        }
        let key = self.full_key(&format!("{list}.{position}"));
        self.drags.push((handle, MoveHandle::new(key, HandleMotion::Position, edits)));
    }

    fn written_points(&mut self, list: &str, points: &[Point], fewest: usize, first: Option<Edit>) {
        for (position, &point) in points.iter().enumerate() {
            let key = format!("{list}.{position}");
            let handle = self.handle(&key, point, 5.0, Sense::click_and_drag());
            let handle = handle.on_hover_text("Drag to move, right-click to remove");
            if handle.secondary_clicked() && points.len() > fewest {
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
        self.guide(&Polyline::new(vec![start - half, start + half]));
        self.length("width", start, sideways, 0.5, width, None);
    }

    fn position(&mut self, key: &str, current: Point) {
        let handle = self.handle(key, self.written(key, current), 6.0, Sense::click_and_drag());
        self.centres.push(handle.clone());
        self.drags
            .push((handle, MoveHandle::new(self.full_key(key), HandleMotion::Position, None)));
    }

    fn ring(&mut self, key: &str, centre: Point, current: f64) {
        let radius = self.written(key, current);
        guides::ring(self.painter, self.view, centre, radius, theme().text);
        // On the side that has more room, so that it is on the map.
        let inward = if centre.x < self.map_centre.x { 90.0 } else { 270.0 };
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

    /// What is behind the eye is put far out of sight.
    fn on_screen(&self, at: Point) -> Pos2 {
        self.view.project(at).unwrap_or(Pos2::new(-1e4, -1e4))
    }

    fn guide(&self, line: &Polyline) {
        guides::line(self.painter, self.view, line, theme().text);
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
