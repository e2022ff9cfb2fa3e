//! What the selected anchor, pattern or instance came to, and why.

use eframe::egui::{CollapsingHeader, Frame, Label, RichText, Ui};

use crate::base::words::{counted, grouped};
use crate::bundle::{address, snapshot};
use crate::placement::Instance;
use crate::ui::commands::OnFeature;
use crate::ui::theme::{muted, theme};
use crate::ui::workspace::{Chosen, Workspace};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    anchor(ui, workspace);
    let Some(chosen @ Chosen { placed, .. }) = workspace.chosen() else {
        if workspace.shared.selection.key.starts_with("terrain.layers.") {
            buttons(ui, &[OnFeature::Reroll], workspace);
        }
        return;
    };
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
    ui.label(
        muted(
            placed
                .funnel_text()
                .split(" → ")
                .map(|step| step.replace(' ', "\u{a0}"))
                .collect::<Vec<_>>()
                .join(" → "),
        )
        .small(),
    );
    if placed.is_wanting() {
        remedies(ui, workspace);
    }
    buttons(
        ui,
        &[OnFeature::Reroll, OnFeature::PinAll, OnFeature::Hide, OnFeature::Alone],
        workspace,
    );
    if let Some(one) = &chosen.instance {
        card(ui, |ui| instance(ui, chosen, one, workspace));
    }
    ui.separator();
}

fn anchor(ui: &mut Ui, workspace: &Workspace) -> Option<()> {
    let world = workspace.project.world.as_ref()?;
    let key = &workspace.shared.selection.key;
    match &world.anchors[world.region().anchors.iter().position(|anchor| anchor.key() == *key)?] {
        Ok(site) => {
            let biomes = &world.ground.biomes;
            ui.colored_label(
                theme().accent,
                format!("At [{:.0}, {:.0}], {:.0} m high", site.at.x, site.at.z, site.height),
            );
            ui.label(
                muted(format!("{}, cost {}", biomes.at(site.sample).id, biomes.cost[site.sample]))
                    .small(),
            )
        }
        Err(reason) => ui.colored_label(theme().warning, format!("Absent: {reason}")),
    };
    Some(())
}

fn card(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme().backdrop).corner_radius(5).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        body(ui);
    });
}

fn buttons(ui: &mut Ui, commands: &[OnFeature], workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for command in commands {
            command.button(ui, workspace);
        }
    });
}

fn remedies(ui: &mut Ui, workspace: &mut Workspace) {
    card(ui, |ui| match workspace.shared.diagnosis.remedies() {
        None => drop(ui.label(muted("Looking for the smallest change that helps…").small())),
        Some([]) => drop(ui.label(
            muted("No change to this pattern's rules helps; the land itself must change.").small(),
        )),
        Some(found) => {
            for remedy in found {
                ui.horizontal(|ui| {
                    if ui
                        .button("Apply")
                        .accessible_name(format!("Apply {}", remedy.summary))
                        .clicked()
                    {
                        workspace.requests.edits.extend_from_slice(&remedy.edits);
                    }
                    ui.add(
                        Label::new(
                            RichText::new(format!(
                                "{}  (gives {})",
                                remedy.summary,
                                grouped(remedy.instances)
                            ))
                            .small(),
                        )
                        .wrap(),
                    );
                });
            }
        }
    });
}

fn instance(
    ui: &mut Ui,
    Chosen { world, pattern, .. }: Chosen,
    one: &Instance,
    workspace: &mut Workspace,
) {
    let standing = if one.pinned { "pinned at" } else { "at" };
    ui.label(format!(
        "No. {}, {standing} [{:.0}, {:.0}], {:.0} m high",
        one.index,
        one.at().x,
        one.at().z,
        one.height
    ));
    ui.add(Label::new(muted(address(world, pattern, one)).small()).selectable(true));
    let pinning = if one.pinned { OnFeature::Unpin } else { OnFeature::Pin };
    buttons(
        ui,
        &[pinning, OnFeature::Drop, OnFeature::CopyAddress, OnFeature::CopySnapshot],
        workspace,
    );
    CollapsingHeader::new("Snapshot").show_unindented(ui, |ui| {
        let text =
            RichText::new(format!("{:#}", snapshot(world, pattern, one))).monospace().size(10.0);
        ui.add(Label::new(text).selectable(true).wrap());
    });
}
