//! The radar of the seven axes.

mod finding;

use eframe::egui::{
    Align2, Color32, Context, FontId, Frame, Margin, Panel, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use egui_plot::{Line, LineStyle, Plot, PlotTransform, PlotUi, Points, Polygon};

use super::{compare, sweep};
use crate::base::words::label;
use crate::grade::{AxisGrade, CRUMMY, GOOD, Grade, Verdict};
use crate::paint::radar::{short_name, spoke};
use crate::project::Project;
use crate::spec::{Axis, EntryKind, EntryRef, Word};
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, StudioState, Workspace};
use crate::ui::theme::{muted, strong_font, theme};

/// The room that an axis's name and score take, in points.
const LABEL: Vec2 = vec2(56.0, 30.0);
/// From the tip of a level or an upright spoke to the middle of its label.
const LABEL_OFFSET: Vec2 = vec2(30.0, 19.0);
/// What the labels need beside and above the chart. The widest are on slanting spokes, and tuck in.
const MARGIN: Vec2 = vec2(52.0, 35.0);

/// A lower pane has no room for a heading.
const ROOMY_HEIGHT: f32 = 340.0;

/// A plot's y runs up.
fn plotted(axis: Axis, score: f64) -> [f64; 2] {
    let at = spoke(axis, score);
    [at.x, -at.z]
}

fn color_of(axis: &AxisGrade) -> Color32 {
    if axis.counts() { theme().of_verdict(Verdict::of(axis.score)) } else { theme().muted }
}

#[derive(Default)]
pub(super) struct Radar {
    /// The axis whose evidence is shown, here and on the heightmap.
    chosen: Option<Axis>,
}

pub(super) fn chosen_axis(state: &StudioState) -> Option<Axis> {
    state.panes.get::<Radar>()?.chosen
}

fn switch_evidence(axis: Axis) -> Command {
    Command::on_pane(label(axis.name()), move |radar: &mut Radar| {
        radar.chosen = if radar.chosen == Some(axis) { None } else { Some(axis) };
    })
    .led_by("Evidence: ")
}

pub(in crate::ui) fn evidence_commands(state: &StudioState) -> Vec<Command> {
    let chosen = chosen_axis(state);
    Axis::ALL.iter().map(|&axis| switch_evidence(axis).on_if(chosen == Some(axis))).collect()
}

impl Pane for Radar {
    fn info(&self) -> PaneInfo {
        PaneInfo::new(PaneId("Radar"), "Crummy radar", Place::Below(0.8))
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(world) = workspace.world_or_placeholder(ui) {
            show(ui, world.grade(), self.chosen, workspace);
        }
    }

    /// The evidence makes way for the tint of a pattern that has just been selected.
    fn follow_selection(&mut self, entry: &EntryRef, _project: &Project) {
        if entry.kind == EntryKind::Pattern {
            self.chosen = None;
        }
    }

    fn forget_region(&mut self, _context: &Context) {
        self.chosen = None;
    }
}

fn show(ui: &mut Ui, grade: &Grade, chosen: Option<Axis>, workspace: &mut Workspace) {
    if ui.available_height() < ROOMY_HEIGHT {
        return show_compactly(ui, grade, chosen, workspace);
    }
    let padded = Frame::new().inner_margin(8);
    Panel::top("verdict").frame(padded).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(label(grade.verdict.name()))
                    .font(strong_font(19.0))
                    .color(theme().of_verdict(grade.verdict)),
            );
            ui.label(muted(format!("mean score {:.2}", grade.score)));
        });
    });

    // A narrow pane wraps the advice more, and has height that the chart cannot use.
    let spare = ui.available_height() - ui.available_width();
    let advice = Panel::bottom("advice")
        .frame(padded)
        .resizable(false)
        .show_separator_line(false)
        .exact_size(spare.clamp(92.0, 170.0));
    advice.show(ui, |ui| {
        if let Some(axis) = chosen.map(|axis| &grade.axes[axis as usize]).or(grade.weakest()) {
            finding::show(ui, axis, chosen.is_some(), workspace);
        }
    });
    show_chart(ui, grade, chosen, workspace);
}

/// The chart, with the verdict in its corner and the advice under it.
fn show_compactly(ui: &mut Ui, grade: &Grade, chosen: Option<Axis>, workspace: &mut Workspace) {
    let corner = ui.available_rect_before_wrap().left_top() + vec2(8.0, 4.0);
    let advice = Panel::bottom("short advice")
        .frame(Frame::new().inner_margin(Margin::symmetric(8, 2)))
        .resizable(false)
        .show_separator_line(false)
        .exact_size(if chosen.is_some() { 84.0 } else { 51.0 });
    advice.show(ui, |ui| {
        if let Some(axis) = chosen.map(|axis| &grade.axes[axis as usize]).or(grade.weakest()) {
            finding::show(ui, axis, chosen.is_some(), workspace);
        }
    });
    show_chart(ui, grade, chosen, workspace);
    let verdict = label(grade.verdict.name());
    let color = theme().of_verdict(grade.verdict);
    ui.painter().text(corner, Align2::LEFT_TOP, verdict, strong_font(16.0), color);
    let mean = format!("mean {:.2}", grade.score);
    let right = pos2(ui.max_rect().right() - 8.0, corner.y + 3.0);
    ui.painter().text(right, Align2::RIGHT_TOP, mean, FontId::proportional(11.0), theme().muted);
}

fn show_chart(ui: &mut Ui, grade: &Grade, chosen: Option<Axis>, workspace: &mut Workspace) {
    let plot = Plot::new("radar")
        .data_aspect(1.0)
        .show_axes(false)
        .show_grid(false)
        .show_background(false);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false);
    // Labels keep their size, so the chart gets what they leave.
    let half = ui.available_size() / 2.0;
    let extent = half / (half - MARGIN).min_elem().max(20.0);
    let plot = plot
        .default_x_bounds((-extent.x).into(), extent.x.into())
        .default_y_bounds((-extent.y).into(), extent.y.into())
        .auto_bounds(false)
        .reset();
    let shown = plot.show(ui, |plot| draw(plot, grade, workspace));
    for graded in &grade.axes {
        if axis_label(ui, graded, &shown.transform, chosen == Some(graded.id)).clicked() {
            workspace.ask(switch_evidence(graded.id));
        }
    }
    shown.response.accessible_name("Radar chart");
}

/// An axis's name and score, at the tip of its spoke. The outer part of the spoke takes clicks too.
fn axis_label(ui: &Ui, graded: &AxisGrade, transform: &PlotTransform, is_chosen: bool) -> Response {
    let axis = graded.id;
    let on_screen = |score| transform.position_from_point(&plotted(axis, score).into());
    let outward = spoke(axis, 1.0);
    let offset = vec2(outward.x as f32, (1.5 * outward.z as f32).clamp(-1.0, 1.0)) * LABEL_OFFSET;
    let label = Rect::from_center_size(on_screen(1.0) + offset, LABEL);
    let font = FontId::proportional(11.5);
    let painter = ui.painter();
    let middle = label.center();
    painter.text(middle, Align2::CENTER_BOTTOM, short_name(axis), font.clone(), theme().text);
    painter.text(middle, Align2::CENTER_TOP, graded.standing(), font, color_of(graded));

    let outer_spoke = Rect::from_center_size(on_screen(0.8), vec2(24.0, 24.0));
    let response = ui
        .interact(label.union(outer_spoke), ui.make_persistent_id(axis), Sense::click())
        .accessible_name(format!("Axis {}", axis.name()));
    if is_chosen || response.hovered() {
        let color = if is_chosen { theme().accent } else { theme().muted };
        painter.rect_stroke(label.expand2(vec2(3.0, 0.0)), 5, (1.0, color), StrokeKind::Outside);
    }
    response
}

fn draw(plot: &mut PlotUi, grade: &Grade, workspace: &Workspace) {
    for (score, verdict) in
        [(1.0, Verdict::Good), (GOOD, Verdict::Marginal), (CRUMMY, Verdict::Crummy)]
    {
        let ring: Vec<_> = Axis::ALL.iter().map(|&axis| plotted(axis, score)).collect();
        let tint = |share| theme().backdrop.lerp_to_gamma(theme().of_verdict(verdict), share);
        plot.polygon(
            Polygon::new("", ring).fill_color(tint(0.08)).stroke(Stroke::new(1.0, tint(0.4))),
        );
    }
    let mut corners: Vec<_> = grade.axes.iter().map(|axis| plotted(axis.id, axis.score)).collect();
    corners.push(corners[0]);
    // A polygon is filled only if it is convex, so the shape is a fan of triangles.
    for side in corners.windows(2) {
        let triangle = Polygon::new("", vec![[0.0, 0.0], side[0], side[1]]);
        plot.polygon(
            triangle
                .fill_color(theme().accent.gamma_multiply(0.2))
                .stroke(Stroke::new(0.0, Color32::TRANSPARENT)),
        );
    }
    if let Some(baseline) = compare::baseline(workspace.state) {
        // The first corner comes again, to close the line.
        let closed = baseline.grade().axes.iter().cycle().take(Axis::ALL.len() + 1);
        let ghost: Vec<_> = closed.map(|axis| plotted(axis.id, axis.score)).collect();
        let line = Line::new("", ghost).color(theme().text).width(1.5);
        plot.line(line.style(LineStyle::dashed_dense()));
    }
    for spread in sweep::spreads(workspace.state) {
        // A little longer than the spread, so that a score that never varies still shows.
        let bar =
            vec![plotted(spread.id, spread.min - 0.01), plotted(spread.id, spread.max + 0.01)];
        plot.line(Line::new("", bar).color(theme().warning.gamma_multiply(0.55)).width(8.0));
        let median = vec![plotted(spread.id, spread.median)];
        plot.points(Points::new("", median).radius(2.5).color(theme().text));
    }
    plot.line(Line::new("", corners).color(theme().accent).width(2.0));
    for axis in &grade.axes {
        plot.line(
            Line::new("", vec![[0.0, 0.0], plotted(axis.id, 1.0)])
                .color(theme().muted.gamma_multiply(0.3))
                .width(1.0),
        );
        plot.points(
            Points::new("", vec![plotted(axis.id, axis.score)])
                .radius(4.0)
                .color(color_of(axis))
                .filled(axis.counts()),
        );
    }
}
