//! The world beside a baseline: an earlier state of itself, or a bundle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Context, ScrollArea, Ui};

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::words::grouped;
use crate::compile::{Compiler, Watchers, World};
use crate::disk::Origin;
use crate::paint::Overlay;
use crate::sprite::SpriteMode;
use crate::study::{Difference, Digest};
use crate::ui::background::Background;
use crate::ui::commands::Command;
use crate::ui::dock::Pane;
use crate::ui::files::Purpose;
use crate::ui::maps::OverlayTexture;
use crate::ui::theme::{caption, muted, theme};
use crate::ui::workspace::{Selection, Workspace};

const MOST_LISTED: usize = 200;

/// A baseline and a world.
type Pair = (Arc<World>, Arc<World>);

#[derive(Default)]
pub(in crate::ui) struct Comparison {
    /// With what to call it.
    pub baseline: Option<(String, Arc<World>)>,
    /// A bundle that is to become the baseline.
    pub awaited: Option<PathBuf>,
    loading: Background<PathBuf, Result<Arc<World>, String>>,
    failure: Option<String>,
    findings: Background<Pair, (Arc<Difference>, OverlayTexture)>,
    /// How far right of the middle of the maps the baseline ends, as a share of their width.
    pub wipe: f32,
    pub shows_heights: bool,
}

impl Comparison {
    pub fn findings(&self) -> Option<&(Arc<Difference>, OverlayTexture)> {
        let ((from, _), findings) = self.findings.ready()?;
        (*from == self.baseline.as_ref()?.1).then_some(findings)
    }

    /// Says whether anything is still to come.
    fn follow(
        &mut self,
        context: &Context,
        world: &Arc<World>,
        palette: &Arc<crate::paint::Palette>,
    ) -> bool {
        if let Some(path) = self.awaited.clone() {
            self.loading.pursue(context, path.clone(), |path, cancel| stored_world(path, cancel));
            let Some(loaded) = self.loading.get(&path).cloned() else { return true };
            self.awaited = None;
            self.loading = Background::default();
            self.failure = loaded.as_ref().err().cloned();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.baseline = loaded.ok().map(|world| (name, world)).or(self.baseline.take());
        }
        let textures = context.clone();
        let palette = palette.clone();
        self.baseline.as_ref().is_some_and(|(_, baseline)| {
            self.findings.update(
                context,
                (baseline.clone(), world.clone()),
                move |(baseline, world), _| {
                    let difference = Difference::between(&Digest::of(baseline), &Digest::of(world));
                    let texture = OverlayTexture::new(
                        &textures,
                        Overlay::of_rise(&difference.rise, &palette),
                    );
                    (Arc::new(difference), texture)
                },
            )
        })
    }
}

impl Workspace<'_> {
    /// The comparison, while the maps are to show it.
    pub(in crate::ui) fn comparing(&self) -> Option<&Comparison> {
        Some(&self.shared.studies.comparison).filter(|comparison| {
            self.settings.side == Some(Pane::Compare) && comparison.baseline.is_some()
        })
    }
}

fn stored_world(path: &Path, cancel: &Cancel) -> Result<Result<Arc<World>, String>, Cancelled> {
    let origin = Origin::at(path);
    let request = match origin.open() {
        Ok(opened) => origin.request(opened.text, SpriteMode::Procedural),
        Err(error) => return Ok(Err(error.to_string())),
    };
    let outcome = Compiler::default()
        .compile(&request, Watchers { cancel, progress: &mut (), previews: None })?;
    let is_true = |world: &Arc<World>| {
        request
            .expected_fingerprint
            .as_ref()
            .is_none_or(|expected_fingerprint| *expected_fingerprint == world.fingerprint())
    };
    Ok(outcome
        .world
        .filter(is_true)
        .ok_or_else(|| format!("{} no longer makes the world that it holds.", path.display())))
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(world) = &workspace.project.world else { return };
    workspace.requests.unsettled |=
        workspace.shared.studies.comparison.follow(ui.ctx(), world, &workspace.themes.palette);
    ui.horizontal(|ui| {
        for command in &[Command::PinBaseline, Command::Ask(Purpose::Baseline)] {
            command.button(ui, workspace);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        findings(ui, workspace);
        ui.separator();
        super::snapshots::show(ui, world, workspace);
    });
}

fn findings(ui: &mut Ui, workspace: &mut Workspace) {
    let comparison = &mut workspace.shared.studies.comparison;
    let selection = &mut workspace.shared.selection;
    if let Some(why) = &comparison.failure {
        ui.colored_label(theme().error, why);
    }
    if comparison.awaited.is_some() {
        ui.label(muted("Opening the bundle…"));
    }
    let Some((name, _)) = comparison.baseline.clone() else {
        return drop(ui.label(muted("Pin a baseline and go on editing. The maps then wipe between the two, and the radar shows its ghost.")));
    };
    ui.horizontal(|ui| {
        ui.strong(format!("Baseline: {name}"));
        comparison.baseline.take_if(|_| ui.small_button("Clear").clicked());
    });
    ui.checkbox(&mut comparison.shows_heights, "Show the difference in height");
    let Some((difference, _)) = comparison.findings() else { return };
    for line in &difference.overview() {
        ui.label(line);
    }
    let mut changes = difference.anchors.iter().chain(&difference.instances);
    if let count @ 1.. = changes.clone().count() {
        ui.label(caption(&format!("Anchors and instances ({})", grouped(count))));
    }
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ScrollArea::vertical().id_salt("changes").max_height(240.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for change in changes
                .by_ref()
                .take(MOST_LISTED)
                .filter(|change| ui.selectable_label(false, change.words()).clicked())
            {
                let region = workspace.project.world.iter().map(|world| world.region());
                let key = region
                    .filter_map(|region| {
                        Some(region.patterns[region.pattern_index(&change.id)?].key())
                    })
                    .next();
                *selection = Selection {
                    key: key.unwrap_or_else(|| format!("anchors.{}", change.id)),
                    instance: change.index.map(|index| index as usize),
                };
            }
            if let more @ 1.. = changes.count() {
                ui.label(muted(format!("and {} more", grouped(more))));
            }
        },
    );
}
