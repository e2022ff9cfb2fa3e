//! The region's earlier bundles, to compare against or to go back to.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::SystemTime;

use eframe::egui::{Context, Label, TextureHandle, Ui};

use super::compare_with;
use super::restore::restore;
use crate::base::words::counted;
use crate::compile::World;
use crate::disk::{Origin, is_zip, open_bundle, parent_of};
use crate::raster::{checked_shape, decode_picture};
use crate::ui::background_job::Background;
use crate::ui::widgets::thumbnail::{THUMBNAIL, picture, texture};

use crate::ui::state::{StudioState, Workspace};
use crate::ui::theme::{caption, muted};

#[derive(Clone)]
struct Snapshot {
    path: PathBuf,
    genome: String,
    written: SystemTime,
    thumbnail: Option<TextureHandle>,
}

#[derive(Default)]
pub(super) struct Snapshots {
    found: Background<Search, Vec<Snapshot>>,
}

/// Where to look for which region's bundles.
#[derive(Clone, PartialEq)]
struct Search {
    region: String,
    folders: BTreeSet<PathBuf>,
    /// How many exports there have been, so that each new one starts another search.
    exports: u32,
}

impl Search {
    /// Looks beside the region's last export, and beside its file.
    fn new(world: &World, state: &StudioState) -> Self {
        let document = state.project.document();
        let mut folders = BTreeSet::new();
        if let Some(choices) = state.settings.last_export(document.path()) {
            folders.extend(parent_of(&choices.path).canonicalize());
        }
        if let Some(folder) = document.origin().folder() {
            folders.extend(folder.canonicalize());
        }
        Self { region: world.region().meta.name.clone(), folders, exports: state.files.exports }
    }

    /// The newest first.
    fn run(&self, context: &Context) -> Vec<Snapshot> {
        let mut found = Vec::new();
        for folder in &self.folders {
            let Ok(entries) = folder.read_dir() else { continue };
            for entry in entries.flatten() {
                let path = entry.path();
                let may_be_bundle = path.is_dir() || is_zip(&path);
                if may_be_bundle && Origin::at(&path) == Origin::Bundle(path.clone()) {
                    found.extend(snapshot(path, &self.region, context));
                }
            }
        }
        found.sort_by_key(|snapshot| std::cmp::Reverse(snapshot.written));
        found
    }
}

fn snapshot(path: PathBuf, region: &str, context: &Context) -> Option<Snapshot> {
    let bundle = open_bundle(&path).ok().filter(|bundle| bundle.manifest.region == region)?;
    let preview = bundle.read("previews/biomes.png").ok().and_then(|bytes| {
        decode_picture(&bytes, |width, height| {
            checked_shape(width as usize, height as usize).map(drop)
        })
        .ok()
    });
    let thumbnail = preview.map(|preview| {
        texture(context, &preview.thumbnail(THUMBNAIL as u32, THUMBNAIL as u32).into_rgba8())
    });
    Some(Snapshot {
        genome: bundle.manifest.genome.to_string(),
        written: path.metadata().and_then(|about| about.modified()).ok()?,
        thumbnail,
        path,
    })
}

fn age(written: SystemTime) -> String {
    let minutes = written.elapsed().map_or(0, |age| age.as_secs() as usize / 60);
    let hours = minutes / 60;
    if minutes == 0 {
        "just now".to_owned()
    } else if hours < 2 {
        format!("{} ago", counted(minutes, "minute"))
    } else if hours < 48 {
        format!("{} ago", counted(hours, "hour"))
    } else {
        format!("{} ago", counted(hours / 24, "day"))
    }
}

impl Snapshots {
    pub fn show(&mut self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        let context = ui.ctx().clone();
        let search = Search::new(world, workspace.state);
        workspace.requests.unsettled |=
            self.found.update(ui.ctx(), search, move |search, _| search.run(&context));
        ui.label(caption("Snapshots"));
        let found = self.found.ready().map(|(_, found)| found.clone()).unwrap_or_default();
        if found.is_empty() {
            ui.label(muted(
            "This region's bundles show here: those beside its file, and beside its last export.",
        ));
        }
        for Snapshot { path, genome, written, thumbnail } in found {
            ui.horizontal(|ui| {
                if let Some(texture) = &thumbnail {
                    picture(ui, texture, 72.0);
                }
                ui.vertical(|ui| {
                    ui.add(
                        Label::new(path.file_name().unwrap_or_default().to_string_lossy())
                            .truncate(),
                    );
                    ui.label(muted(format!("{genome}, {}", age(written))).small());
                    ui.horizontal(|ui| {
                        compare_with(&path).button(ui, workspace);
                        restore(&path).button(ui, workspace);
                    });
                });
            });
        }
    }
}
