//! Why the selection came out as it did, and what would help. It lies under the form, since it comes and goes.

use eframe::egui::{CollapsingHeader, Frame, Id, Label, Margin, Panel, RichText, ScrollArea, Ui};

use super::actions::{COPY_ADDRESS, COPY_SNAPSHOT, DROP, PIN, UNPIN, buttons};
use super::{funnel, road_profile};
use crate::base::words::grouped;
use crate::bundle::{address, snapshot};
use crate::placement::Instance;
use crate::routing::Laid;
use crate::spec::Route;
use crate::study::Remedy;
use crate::ui::state::{Chosen, Workspace};
use crate::ui::theme::{muted, theme};

/// The problems list has the rest.
const MOST_CUT_OFF: usize = 3;
/// Of the inspector's height.
const LARGEST_SHARE: f32 = 0.42;
const TOP_MARGIN: i8 = 5;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let entry = &state.selection.entry;
    let Some(world) = &state.project.world else { return };
    let region = world.region();
    if let Some(Err(reason)) = region.anchor_at(entry).map(|position| &world.anchors[position]) {
        dock(ui, |ui| _ = ui.colored_label(theme().warning, format!("Absent: {reason}")));
    } else if let Some(position) = region.route_at(entry) {
        dock(ui, |ui| route(ui, &region.routes[position], world.laid(position), workspace));
    } else if let Some(chosen) = state.chosen() {
        dock(ui, |ui| pattern(ui, chosen, workspace));
    }
}

/// A panel at the foot, as high as what it held in the last frame.
fn dock(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let id = Id::unique("findings");
    let held: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let height = (held + f32::from(TOP_MARGIN) + 2.0).min(LARGEST_SHARE * ui.available_height());
    let frame = Frame::new().inner_margin(Margin { top: TOP_MARGIN, ..Margin::ZERO });
    let panel = Panel::bottom("findings panel").frame(frame).resizable(false).exact_size(height);
    panel.show(ui, |ui| {
        let area =
            ScrollArea::vertical().id_salt("findings").auto_shrink(false).min_scrolled_height(0.0);
        let needed = area.show(ui, body).content_size.y;
        // It must not grow over a slider that is being dragged.
        if needed != held && !ui.input(|input| input.pointer.any_down()) {
            ui.data_mut(|data| data.insert_temp(id, needed));
            ui.request_repaint();
        }
    });
}

fn pattern(ui: &mut Ui, chosen: Chosen, workspace: &mut Workspace) {
    let placed = chosen.placed;
    if let Some(one) = chosen.instance {
        card(ui, |ui| instance(ui, chosen, one, workspace));
    }
    if placed.is_wanting() {
        let nothing = "No change to this pattern's rules helps; the land itself must change.";
        let outcome = |remedy: &Remedy| format!("gives {}", grouped(remedy.instances));
        let found = workspace.state.diagnosis.remedies();
        card(ui, |ui| remedies(ui, found, nothing, outcome, workspace));
    }
    if let Some(reason) = &placed.absence {
        ui.label(RichText::new(format!("Chance placed none: {reason}.")).small());
    }
    if placed.cleared > 0 {
        let cleared = grouped(placed.cleared);
        ui.label(
            muted(format!("{cleared} more were cleared from roads, buildings and rivers.")).small(),
        );
    }
    if !placed.funnel.is_empty() {
        CollapsingHeader::new(muted("Ground left after each rule").small())
            .default_open(true)
            .show_unindented(ui, |ui| funnel::show(ui, &placed.funnel));
    }
}

fn card(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme().backdrop).corner_radius(5).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        body(ui);
    });
}

fn route(ui: &mut Ui, route: &Route, laid: &Laid, workspace: &mut Workspace) {
    if !laid.roads().is_empty() {
        ui.label(muted(laid.costs_in_words()).small());
        road_profile::show(ui, laid.roads(), workspace);
    } else if route.enabled && laid.remarks.is_empty() {
        let why = if laid.places < 2 {
            "It has only one place to join."
        } else {
            "Earlier routes already join its places."
        };
        ui.label(muted(why).small());
    }
    if !laid.cut_off.is_empty() {
        card(ui, |ui| {
            for one in laid.cut_off.iter().take(MOST_CUT_OFF) {
                ui.label(RichText::new(format!("{} is cut off {}.", one.name, one.reason)).small());
            }
            let nothing =
                "No change to this route's limits helps; move the place, or reshape the ground.";
            let outcome = |remedy: &Remedy| {
                if remedy.suffices { "builds it all" } else { "builds more" }.to_owned()
            };
            remedies(ui, workspace.state.route_fixes.remedies(), nothing, outcome, workspace);
        });
    }
}

fn remedies(
    ui: &mut Ui,
    found: Option<&[Remedy]>,
    nothing: &str,
    outcome: impl Fn(&Remedy) -> String,
    workspace: &mut Workspace,
) {
    let Some(found) = found else {
        ui.label(muted("Looking for the smallest change that helps…").small());
        return;
    };
    if found.is_empty() {
        ui.label(muted(nothing).small());
    }
    for remedy @ Remedy { edits, summary, .. } in found {
        ui.horizontal(|ui| {
            if ui.button("Apply").accessible_name(format!("Apply {summary}")).clicked() {
                workspace.requests.edits.extend_from_slice(edits);
            }
            let words = RichText::new(format!("{summary}  ({})", outcome(remedy))).small();
            ui.add(Label::new(words).wrap());
        });
    }
}

fn instance(
    ui: &mut Ui,
    Chosen { world, pattern, .. }: Chosen,
    one: &Instance,
    workspace: &mut Workspace,
) {
    let standing = if one.pinned { "pinned at" } else { "at" };
    let at = one.at();
    ui.label(format!(
        "No. {}, {standing} [{:.0}, {:.0}], {:.0} m high",
        one.index, at.x, at.z, one.height
    ));
    ui.add(Label::new(muted(address(world, pattern, one)).small()).selectable(true));
    let pinning = if one.pinned { UNPIN } else { PIN };
    buttons(ui, &[pinning, DROP, COPY_ADDRESS, COPY_SNAPSHOT], workspace);
    CollapsingHeader::new("Snapshot").show_unindented(ui, |ui| {
        let text =
            RichText::new(format!("{:#}", snapshot(world, pattern, one))).monospace().size(10.0);
        ui.add(Label::new(text).selectable(true).wrap());
    });
}
