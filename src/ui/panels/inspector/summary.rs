//! What the selected anchor, route, pattern or instance came to, and why.

use eframe::egui::{CollapsingHeader, Frame, Label, RichText, Ui};

use super::road_profile;
use crate::base::words::{counted, grouped};
use crate::bundle::{address, snapshot};
use crate::compile::World;
use crate::placement::{Instance, Located, Placed};
use crate::routing::Laid;
use crate::spec::Route;
use crate::study::Remedy;
use crate::ui::commands::pattern;
use crate::ui::state::{Chosen, Command, StudioState, Workspace};
use crate::ui::theme::{muted, theme};

/// The problems list has the rest.
const MOST_CUT_OFF: usize = 3;

/// A small button for a command.
struct Action {
    command: fn(&StudioState) -> Command,
    face: &'static str,
    help: &'static str,
}

const REROLL: Action = Action {
    command: pattern::reroll,
    face: "Re-roll",
    help: "Gives it another seed. Only it moves, with whatever refers to it.",
};
const PIN_ALL: Action = Action {
    command: pattern::pin_all,
    face: "Pin all",
    help: "Makes every id safe for quests. Up to 500 instances.",
};
const HIDE: Action = Action {
    command: pattern::hide,
    face: "Hide",
    help: "In the views only; it stays in the world.",
};
const ALONE: Action = Action {
    command: pattern::show_alone,
    face: "Alone",
    help: "Hides every other pattern in the views.",
};
const PIN: Action = Action {
    command: pattern::pin,
    face: "Pin",
    help: "Keeps it here, whatever the genome and the rules say. Dragging it does too.",
};
const UNPIN: Action =
    Action { command: pattern::unpin, face: "Unpin", help: "Leaves it to chance again." };
const DROP: Action = Action {
    command: pattern::drop_instance,
    face: "Drop",
    help: "Leaves its site empty. The others keep their ids.",
};
const COPY_ADDRESS: Action =
    Action { command: pattern::copy_address, face: "Copy address", help: "" };
const COPY_SNAPSHOT: Action = Action {
    command: pattern::copy_snapshot,
    face: "Copy snapshot",
    help: "The JSON that a bundle holds for it.",
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let entry = &state.selection.entry;
    if entry.kind.is_layer() {
        buttons(ui, &[REROLL], workspace);
    } else if let Some(world) = &state.project.world
        && let Some(position) = world.region().anchor_at(entry)
    {
        anchor(ui, &world.anchors[position], world);
    } else if let Some(world) = &state.project.world
        && let Some(position) = world.region().route_at(entry)
    {
        route(ui, &world.region().routes[position], world.laid(position), workspace);
    } else if let Some(chosen) = state.chosen() {
        counts(ui, chosen.placed);
        if chosen.placed.is_wanting() {
            let nothing = "No change to this pattern's rules helps; the land itself must change.";
            let outcome = |remedy: &Remedy| format!("gives {}", grouped(remedy.instances));
            card(ui, |ui| remedies(ui, state.diagnosis.remedies(), nothing, outcome, workspace));
        }
        buttons(ui, &[REROLL, PIN_ALL, HIDE, ALONE], workspace);
        if let Some(one) = chosen.instance {
            card(ui, |ui| instance(ui, chosen, one, workspace));
        }
        ui.separator();
    }
}

fn anchor(ui: &mut Ui, located: &Located, world: &World) {
    match located {
        Ok(site) => {
            let place =
                format!("At [{:.0}, {:.0}], {:.0} m high", site.at.x, site.at.z, site.height);
            ui.colored_label(theme().accent, place);
            let biomes = &world.ground.biomes;
            let ground =
                format!("{}, cost {}", biomes.at(site.sample).id, biomes.cost[site.sample]);
            ui.label(muted(ground).small());
        }
        Err(reason) => {
            ui.colored_label(theme().warning, format!("Absent: {reason}"));
        }
    }
}

/// How many instances a pattern got, and how many samples each of its rules left.
fn counts(ui: &mut Ui, placed: &Placed) {
    let (color, lacking) = match placed.shortfall {
        0 => (theme().accent, String::new()),
        shortfall => (theme().warning, format!(", {} too few", grouped(shortfall))),
    };
    ui.colored_label(
        color,
        format!("{} placed{lacking}", counted(placed.instances.len(), "instance")),
    );
    if let Some(reason) = &placed.absence {
        ui.label(RichText::new(format!("Chance placed none: {reason}.")).small());
    }
    if placed.cleared > 0 {
        ui.label(
            muted(format!(
                "{} more were cleared from roads, buildings and rivers.",
                grouped(placed.cleared)
            ))
            .small(),
        );
    }
    // Lines break only between the steps.
    let funnel = placed.funnel_text().replace(' ', "\u{a0}").replace("\u{a0}→\u{a0}", " → ");
    ui.label(muted(funnel).small());
}

fn card(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme().backdrop).corner_radius(5).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        body(ui);
    });
}

fn buttons(ui: &mut Ui, actions: &[Action], workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for Action { command, face, help } in actions {
            command(workspace.state).small_button(face, help, ui, workspace);
        }
    });
}

fn route(ui: &mut Ui, route: &Route, laid: &Laid, workspace: &mut Workspace) {
    let color = if laid.remarks.is_empty() { theme().accent } else { theme().warning };
    ui.colored_label(color, laid.in_words());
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
    if route.per.is_some() {
        buttons(ui, &[REROLL], workspace);
    }
    ui.separator();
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
