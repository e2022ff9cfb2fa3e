//! A stroke of a brush, which sculpts the ground or paints a field or a biome.
//!
//! Its trail is drawn at once. The stroke is written into the text as it grows, whenever the compiler has
//! caught up, so the real ground follows close behind.

use eframe::egui::{Color32, Painter, Pos2, Stroke};
use serde_json::{Value, json};

use super::{Gesture, Tool, ToolView};
use crate::base::geometry::Point;
use crate::base::limits::POINTS;
use crate::base::math::round_to;
use crate::base::shapes::Polyline;
use crate::spec::{Brush, Edit};
use crate::study::drawing_edits::{self, NewStroke, Paint};
use crate::ui::ground_view::GroundView;
use crate::ui::state::{Selection, StudioState, ToolChoice, Workspace};
use crate::ui::theme::{color32, theme};

/// A stroke keeps as few points as follow the pointer within this share of its radius.
const TOLERANCE: f64 = 0.15;
/// Bytes. A longer text takes more than a frame to edit, so a stroke is written only as it begins and ends.
const LONGEST_LIVE_TEXT: usize = 40_000;

pub(super) struct BrushStroke {
    radius: f64,
    color: Color32,
    /// Every place that the pointer has been.
    trail: Vec<Point>,
    /// The key of the stroke once it is in the text, and the path that it has there.
    written: Option<(String, Polyline)>,
    selection_before: Selection,
}

impl BrushStroke {
    pub fn new(radius: f64, state: &StudioState) -> Self {
        Self {
            radius,
            color: color_of_brush(state),
            trail: Vec::new(),
            written: None,
            selection_before: state.selection.clone(),
        }
    }

    fn write(&mut self, workspace: &mut Workspace) {
        let mut path = Polyline::new(self.trail.clone()).simplified(TOLERANCE * self.radius);
        if path.points().len() > POINTS {
            path = Polyline::new(path.points()[..POINTS].to_vec());
        }
        match &mut self.written {
            Some((_, written)) if *written == path => {}
            Some((key, written)) => {
                workspace
                    .requests
                    .edits
                    .push(Edit::set(&format!("{key}.path"), json!(path.points())));
                *written = path;
            }
            None => {
                let keys = json!({"path": path.points(), "radius": self.radius});
                let Some(NewStroke { drawn, key }) =
                    new_stroke(keys, self.trail[0], workspace.state)
                else {
                    return;
                };
                workspace.requests.edits.extend(drawn.edits);
                workspace.select(drawn.entry);
                self.written = Some((key, path));
            }
        }
    }
}

fn new_stroke(mut keys: Value, start: Point, state: &StudioState) -> Option<NewStroke> {
    let tree = state.project.tree.as_ref()?;
    let tool = state.toolbox.choice;
    let settings = &state.toolbox.settings;
    let ToolChoice::Sculpt(brush) = tool else {
        let is_a_biome = matches!(settings.paint, Paint::Biome(_));
        keys["value"] = json!(if settings.erases {
            0.0
        } else if is_a_biome {
            1.0
        } else {
            settings.strength
        });
        return Some(drawing_edits::paint(&settings.paint, keys, tree));
    };
    keys["amount"] = json!(if tool.moves_earth() { settings.metres } else { settings.strength });
    if brush == Brush::Flatten {
        keys["height"] = json!(round_to(state.project.ground()?.standing_height(start).into(), 1));
    }
    Some(drawing_edits::sculpt(brush, keys, &state.selection.entry, tree))
}

fn color_of_brush(state: &StudioState) -> Color32 {
    let settings = &state.toolbox.settings;
    match (state.toolbox.choice, &settings.paint, state.project.ground()) {
        (ToolChoice::Sculpt(Brush::Raise), ..) => Color32::WHITE,
        (ToolChoice::Sculpt(Brush::Lower), ..) => Color32::BLACK,
        (ToolChoice::Paint, ..) if settings.erases => theme().error,
        (ToolChoice::Paint, Paint::Biome(id), Some(ground)) => {
            let biome = ground.biomes.table.types.iter().find(|biome| biome.id == *id);
            biome.map_or(theme().accent, |biome| color32(state.themes.palette.of_biome(biome)))
        }
        _ => theme().accent,
    }
}

impl Tool for BrushStroke {
    fn begin(&mut self, gesture: Gesture, pointer: Pos2, view: ToolView) -> bool {
        self.trail.extend(view.ground.rounded_place(pointer));
        gesture != Gesture::OtherClick && !self.trail.is_empty()
    }

    fn update(&mut self, pointer: Pos2, view: ToolView, workspace: &mut Workspace) {
        self.trail.extend(view.ground.rounded_place(pointer));
        self.trail.dedup();
        let project = &workspace.state.project;
        let is_short = project.document().text().len() <= LONGEST_LIVE_TEXT;
        if self.written.is_none() || (is_short && !project.is_compiling()) {
            self.write(workspace);
        }
    }

    fn paint(&self, painter: &Painter, view: &dyn GroundView) {
        let path = Polyline::new(self.trail.clone()).simplified(TOLERANCE * self.radius / 2.0);
        let tint = self.color.gamma_multiply(0.13);
        for &at in path.in_steps(self.radius / 4.0).points() {
            if let Some(centre) = view.project(at) {
                painter.circle(
                    centre,
                    (0.8 * self.radius / view.metres_a_point(at)) as f32,
                    tint,
                    Stroke::NONE,
                );
            }
        }
    }

    fn commit(&mut self, workspace: &mut Workspace) {
        self.write(workspace);
    }

    fn abort(&mut self, workspace: &mut Workspace) {
        workspace.select(self.selection_before.clone());
    }
}
