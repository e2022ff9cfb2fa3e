//! Changes that raise the weakest axis, each with its before and after.

use std::sync::Arc;

use eframe::egui::{RichText, ScrollArea, TextureHandle, Ui};

use super::{picture, thumbnail};
use crate::base::words::label;
use crate::compile::World;
use crate::grade::Verdict;
use crate::spec::Word;
use crate::study::{Improvement, improvements};
use crate::ui::background::Background;
use crate::ui::theme::{muted, theme};
use crate::ui::workspace::Workspace;

/// A picture of the world as it is, and each offer with a picture of its own.
pub(super) type Offers = Background<Arc<World>, (TextureHandle, Vec<(Improvement, TextureHandle)>)>;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some((world, weakest)) =
        workspace.project.world.as_ref().and_then(|world| Some((world, world.grade.weakest()?)))
    else {
        return drop(ui.label(muted("No axis is measured.")));
    };
    ui.colored_label(
        theme().of_verdict(world.grade.verdict),
        format!(
            "The weakest axis is {}, at {:.2}.",
            label(weakest.id.name()).to_lowercase(),
            weakest.score
        ),
    );
    ui.label(muted(&weakest.hint));
    ui.separator();
    let offers = &mut workspace.shared.studies.improve;
    let context = ui.ctx().clone();
    let palette = workspace.themes.palette.clone();
    if !workspace.project.is_compiling() {
        workspace.requests.unsettled |=
            offers.pursue(ui.ctx(), world.clone(), move |world, cancel| {
                let pictured = |offer: Improvement| {
                    (offer.clone(), thumbnail(&context, &offer.world, &palette))
                };
                Ok((
                    thumbnail(&context, world, &palette),
                    improvements(world, cancel)?.into_iter().map(pictured).collect(),
                ))
            });
    }
    let Some((before, found)) = offers.get(world).filter(|_| !workspace.project.is_compiling())
    else {
        return drop(ui.label(muted("Trying small changes…")));
    };
    if found.is_empty() {
        ui.label("None of the changes tried raises it without costing another axis or an expectation. Sweep may find a better genome.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (offer, after) in found {
            ui.label(&offer.summary);
            ui.horizontal(|ui| {
                for texture in [before, after] {
                    picture(ui, texture, 96.0);
                }
                ui.vertical(|ui| {
                    for (old, new) in
                        world.grade.axes.iter().zip(&offer.world.grade.axes).filter(|(old, new)| {
                            new.id == offer.axis || (new.score - old.score).abs() >= 0.1
                        })
                    {
                        let change = RichText::new(format!(
                            "{} {:.2} → {:.2}",
                            crate::paint::radar::short_name(new.id),
                            old.score,
                            new.score
                        ));
                        ui.label(change.small().color(theme().of_verdict(Verdict::of(new.score))));
                    }
                    if ui
                        .button("Apply")
                        .accessible_name(format!("Apply {}", offer.summary))
                        .clicked()
                    {
                        workspace.requests.edits.extend_from_slice(&offer.edits);
                    }
                });
            });
            ui.separator();
        }
    });
}
