//! Changes that raise the weakest axis, each with its before and after.

use std::sync::Arc;

use eframe::egui::{Context, Frame, RichText, ScrollArea, TextureHandle, Ui};

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::words::label;
use crate::compile::World;
use crate::grade::Verdict;
use crate::paint::Palette;
use crate::paint::radar::short_name;
use crate::spec::Word;
use crate::study::{Improvement, improvements};
use crate::ui::background_job::Background;
use crate::ui::settings::PaneId;
use crate::ui::state::{Pane, PaneInfo, Place, Workspace};
use crate::ui::theme::{muted, theme};
use crate::ui::widgets::thumbnail::{picture, thumbnail};

/// Another axis is mentioned if its score changes by this much.
const NOTABLE_CHANGE: f64 = 0.1;

#[derive(Default)]
pub(super) struct Improve {
    offers: Background<Arc<World>, Offers>,
}

#[derive(Clone)]
struct Offers {
    /// A picture of the world as it is.
    before: TextureHandle,
    /// Each with a picture of the world that it gives.
    found: Vec<(Improvement, TextureHandle)>,
}

impl Offers {
    fn find(
        world: &World,
        palette: &Palette,
        context: &Context,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let mut found = Vec::new();
        for offer in improvements(world, cancel)? {
            let after = thumbnail(context, &offer.world, palette);
            found.push((offer, after));
        }
        Ok(Self { before: thumbnail(context, world, palette), found })
    }
}

impl Pane for Improve {
    fn info(&self) -> PaneInfo {
        PaneInfo::new(PaneId("Improve"), "Improve", Place::Study)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(world) = workspace.world_or_placeholder(ui) {
            Frame::new().inner_margin(10).show(ui, |ui| self.contents(ui, world, workspace));
        }
    }

    fn forget_region(&mut self, _context: &Context) {
        *self = Self::default();
    }
}

impl Improve {
    fn contents(&mut self, ui: &mut Ui, world: &Arc<World>, workspace: &mut Workspace) {
        let Some(weakest) = world.grade().weakest() else {
            ui.label(muted("No axis is measured."));
            return;
        };
        let name = label(weakest.id.name()).to_lowercase();
        let heading = format!("The weakest axis is {name}, at {:.2}.", weakest.score);
        ui.colored_label(theme().of_verdict(world.grade().verdict), heading);
        ui.label(muted(&weakest.hint));
        ui.separator();

        let mut offers = None;
        if !workspace.state.project.is_compiling() {
            let context = ui.ctx().clone();
            let palette = workspace.state.themes.palette.clone();
            workspace.requests.unsettled |=
                self.offers.pursue(ui.ctx(), world.clone(), move |world, cancel| {
                    Offers::find(world, &palette, &context, cancel)
                });
            offers = self.offers.get(world);
        }
        let Some(Offers { before, found }) = offers else {
            ui.label(muted("Trying small changes…"));
            return;
        };
        if found.is_empty() {
            ui.label(
                "None of the changes tried raises it without costing another axis or an expectation. \
                 Sweep may find a better genome.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (offer, after) in found {
                ui.label(&offer.summary);
                ui.horizontal(|ui| {
                    picture(ui, before, 96.0);
                    picture(ui, after, 96.0);
                    ui.vertical(|ui| effects(ui, world, offer, workspace));
                });
                ui.separator();
            }
        });
    }
}

/// What an offer does to the scores, and the button that takes it.
fn effects(ui: &mut Ui, world: &World, offer: &Improvement, workspace: &mut Workspace) {
    for (old, new) in world.grade().axes.iter().zip(&offer.world.grade().axes) {
        if new.id == offer.axis || (new.score - old.score).abs() >= NOTABLE_CHANGE {
            let change = format!("{} {:.2} → {:.2}", short_name(new.id), old.score, new.score);
            ui.label(
                RichText::new(change).small().color(theme().of_verdict(Verdict::of(new.score))),
            );
        }
    }
    if ui.button("Apply").accessible_name(format!("Apply {}", offer.summary)).clicked() {
        workspace.requests.edits.extend_from_slice(&offer.edits);
    }
}
