//! The world beside a baseline: an earlier state of itself, or a bundle.

mod restore;
mod snapshots;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Button, Context, Frame, ScrollArea, Ui};

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::words::grouped;
use crate::compile::{Compiler, Watchers, World};
use crate::disk::Origin;
use crate::paint::{Overlay, Palette};
use crate::spec::{EntryKind, EntryRef};
use crate::sprite::SpriteMode;
use crate::study::SpriteDigest;
use crate::study::{Difference, Digest};
use crate::ui::background_job::Background;
use crate::ui::commands::file;
use crate::ui::files::Purpose;
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, Selection, StudioState, Workspace};
use crate::ui::theme::{caption, muted, theme};
use crate::ui::widgets::overlay_texture::OverlayTexture;
use snapshots::Snapshots;

const ID: PaneId = PaneId("Compare");
const MOST_LISTED: usize = 200;
const MOST_KEYS: usize = 40;
/// The wipe stops just short of the maps' edges, where it could not be grabbed again.
const WIPE_LIMIT: f32 = 0.49;

#[derive(Default)]
pub(super) struct Compare {
    baseline: Option<Baseline>,
    /// A bundle that is to become the baseline.
    awaited: Option<PathBuf>,
    loading: Background<PathBuf, Result<Arc<World>, String>>,
    failure: Option<String>,
    /// Keyed by the baseline and the world.
    findings: Background<(Arc<World>, Arc<World>), Findings>,
    /// How far right of the middle of the maps the baseline ends, as a share of their width.
    wipe: f32,
    shows_heights: bool,
    snapshots: Snapshots,
}

struct Baseline {
    name: String,
    world: Arc<World>,
}

#[derive(Clone)]
struct Findings {
    difference: Arc<Difference>,
    height_change: OverlayTexture,
}

pub(super) fn baseline(state: &StudioState) -> Option<&Arc<World>> {
    state.panes.get::<Compare>()?.baseline()
}

/// The comparison, while the maps are to show it.
pub(super) fn on_the_maps(state: &StudioState) -> Option<&Compare> {
    let compare = state.panes.get::<Compare>()?;
    let is_open = state.settings.side == Some(ID);
    if is_open && compare.baseline.is_some() { Some(compare) } else { None }
}

pub(in crate::ui) fn pin_baseline() -> Command {
    Command::new("Pin this world as the baseline", |state, _| {
        state.settings.side = Some(ID);
        if let (Some(compare), Some(world)) =
            (state.panes.get_mut::<Compare>(), &state.project.finished_world)
        {
            let name = format!("genome {}", world.region().genome());
            compare.baseline = Some(Baseline { name, world: world.clone() });
        }
    })
}

pub(in crate::ui) fn choose_baseline() -> Command {
    file::choose("Compare with a bundle…", Purpose::Baseline)
}

pub(in crate::ui) fn compare_with(bundle: &Path) -> Command {
    let path = bundle.to_owned();
    Command::new("Compare", move |state, _| {
        state.settings.side = Some(ID);
        if let Some(compare) = state.panes.get_mut::<Compare>() {
            compare.awaited = Some(path.clone());
        }
    })
    .followed_by(&format!(" {}", bundle.file_name().unwrap_or_default().display()))
}

/// Moves the wipe to the right by a share of the maps' width.
pub(super) fn move_wipe(share: f32) -> Command {
    Command::on_pane("Wipe", move |compare: &mut Compare| {
        compare.wipe = (compare.wipe + share).clamp(-WIPE_LIMIT, WIPE_LIMIT)
    })
}

impl Pane for Compare {
    fn info(&self) -> PaneInfo {
        PaneInfo::new(ID, "Compare", Place::Study)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(world) = workspace.world_or_placeholder(ui) else { return };
        let is_loading = self.load_awaited(ui.ctx());
        if is_loading {
            workspace.requests.unsettled = true;
        } else {
            let palette = &workspace.state.themes.palette;
            workspace.requests.unsettled |= self.compare(ui.ctx(), world, palette);
        }
        Frame::new().inner_margin(10).show(ui, |ui| {
            ui.horizontal(|ui| {
                pin_baseline().button(ui, workspace);
                choose_baseline().button(ui, workspace);
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.show_findings(ui, world, workspace);
                ui.separator();
                self.snapshots.show(ui, world, workspace);
            });
        });
    }

    fn forget_region(&mut self, _context: &Context) {
        *self = Self::default();
    }
}

impl Compare {
    pub fn baseline(&self) -> Option<&Arc<World>> {
        self.baseline.as_ref().map(|baseline| &baseline.world)
    }

    pub fn wipe(&self) -> f32 {
        self.wipe
    }

    /// Those of the world just before will do, but not those of another baseline.
    fn findings(&self) -> Option<&Findings> {
        let ((from, _), findings) = self.findings.ready()?;
        if from == self.baseline()? { Some(findings) } else { None }
    }

    pub fn difference(&self) -> Option<&Difference> {
        Some(&self.findings()?.difference)
    }

    /// None unless the designer has asked to see it.
    pub fn height_change(&self) -> Option<&OverlayTexture> {
        if self.shows_heights { Some(&self.findings()?.height_change) } else { None }
    }

    /// Says whether a bundle is still being opened.
    fn load_awaited(&mut self, context: &Context) -> bool {
        let Some(path) = self.awaited.clone() else { return false };
        self.loading.pursue(context, path.clone(), |path, cancel| stored_world(path, cancel));
        let Some(loaded) = self.loading.get(&path).cloned() else { return true };
        self.awaited = None;
        self.loading = Background::default();
        self.failure = None;
        match loaded {
            Ok(world) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                self.baseline = Some(Baseline { name, world });
            }
            Err(why) => self.failure = Some(why),
        }
        false
    }

    /// Says whether the findings are still to come.
    fn compare(&mut self, context: &Context, world: &Arc<World>, palette: &Arc<Palette>) -> bool {
        let Some(baseline) = self.baseline().cloned() else { return false };
        let textures = context.clone();
        let palette = palette.clone();
        self.findings.update(context, (baseline, world.clone()), move |(baseline, world), _| {
            let mut difference = Difference::between(&Digest::of(baseline), &Digest::of(world));
            // Comparing sprites means painting them all.
            let may_look_different = (&baseline.sprites, &baseline.models)
                != (&world.sprites, &world.models)
                || difference.keys.iter().any(|change| change.key.contains("sprite"));
            if may_look_different
                && let [Ok(first), Ok(second)] = [baseline, world].map(|one| SpriteDigest::of(one))
            {
                difference = difference.with_sprites(&first, &second);
            }
            let height_change =
                OverlayTexture::new(&textures, Overlay::of_rise(&difference.rise, &palette));
            Findings { difference: Arc::new(difference), height_change }
        })
    }

    fn show_findings(&mut self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        if let Some(why) = &self.failure {
            ui.colored_label(theme().error, why);
        }
        if self.awaited.is_some() {
            ui.label(muted("Opening the bundle…"));
        }
        let Some(baseline) = &self.baseline else {
            ui.label(muted(
                "Pin a baseline and go on editing. The maps then wipe between the two, and the radar shows \
                 its ghost.",
            ));
            return;
        };
        let title = format!("Baseline: {}", baseline.name);
        ui.horizontal(|ui| {
            ui.strong(title);
            if ui.small_button("Clear").clicked() {
                self.baseline = None;
            }
        });
        ui.checkbox(&mut self.shows_heights, "Show the difference in height");
        if let Some(difference) = self.difference() {
            for line in difference.overview() {
                ui.label(line);
            }
            for change in difference.sprites.iter().take(MOST_KEYS) {
                ui.label(muted(change.words()));
            }
            list_keys(ui, difference, workspace);
            list_changes(ui, difference, world, workspace);
        }
    }
}

/// Clicking a key selects its entry.
fn list_keys(ui: &mut Ui, difference: &Difference, workspace: &mut Workspace) {
    let count = difference.keys.len();
    if count > 0 {
        ui.label(caption(&format!("Keys ({})", grouped(count))));
    }
    for change in difference.keys.iter().take(MOST_KEYS) {
        if ui.add(Button::selectable(false, change.words()).wrap()).clicked() {
            workspace.select(EntryRef::holding(&change.key));
        }
    }
    if count > MOST_KEYS {
        ui.label(muted(format!("and {} more", grouped(count - MOST_KEYS))));
    }
}

/// Clicking a change selects what has changed.
fn list_changes(ui: &mut Ui, difference: &Difference, world: &World, workspace: &mut Workspace) {
    let count = difference.anchors.len() + difference.instances.len();
    if count > 0 {
        ui.label(caption(&format!("Anchors and instances ({})", grouped(count))));
    }
    let list =
        ScrollArea::vertical().id_salt("changes").max_height(240.0).auto_shrink([false, true]);
    list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for change in difference.anchors.iter().chain(&difference.instances).take(MOST_LISTED) {
            if ui.selectable_label(false, change.words()).clicked() {
                let entry = match world.region().pattern_index(&change.id) {
                    Some(pattern) => world.region().patterns[pattern].entry(),
                    None => EntryRef::new(EntryKind::Anchor, &change.id),
                };
                workspace.select(Selection {
                    entry,
                    instance: change.index.map(|index| index as usize),
                });
            }
        }
        if count > MOST_LISTED {
            ui.label(muted(format!("and {} more", grouped(count - MOST_LISTED))));
        }
    });
}

fn stored_world(path: &Path, cancel: &Cancel) -> Result<Result<Arc<World>, String>, Cancelled> {
    let origin = Origin::at(path);
    let request = match origin.open() {
        Ok(opened) => origin.request(opened.text, SpriteMode::Procedural),
        Err(error) => return Ok(Err(error.to_string())),
    };
    let outcome = Compiler::default()
        .compile(&request, Watchers { cancel, progress: &mut (), previews: None })?;
    let expected = request.expected_fingerprint.as_ref();
    match outcome.world {
        Some(world) if expected.is_none_or(|expected| *expected == world.fingerprint()) => {
            Ok(Ok(world))
        }
        _ => Ok(Err(format!("{} no longer makes the world that it holds.", path.display()))),
    }
}
