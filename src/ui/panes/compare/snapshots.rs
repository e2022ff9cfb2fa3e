//! The region's earlier bundles, to compare against or to go back to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use eframe::egui::{Context, Label, TextureHandle, Ui};

use super::compare_with;
use super::restore::restore;
use crate::base::words::counted;
use crate::compile::World;
use crate::disk::{Origin, is_zip, open_bundle, parent_of};
use crate::raster::{checked_shape, decode_picture};
use crate::ui::background::Background;
use crate::ui::widgets::thumbnail::{THUMBNAIL, picture, texture};

use crate::ui::state::Workspace;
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
    /// Keyed by the region's name, the folders to look in, and how many exports there have been.
    found: Background<(String, BTreeSet<PathBuf>, u32), Vec<Snapshot>>,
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
    match written.elapsed().map_or(0, |age| age.as_secs() as usize / 60) {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

impl Snapshots {
    pub fn show(&mut self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        let name = &world.region().meta.name;

        let context = ui.ctx().clone();
        let exported =
            workspace.state.settings.last_export(workspace.state.project.document().path());
        let folders = exported
            .map(|choices| parent_of(&choices.path))
            .into_iter()
            .chain(workspace.state.project.document().origin().folder())
            .filter_map(|folder| folder.canonicalize().ok())
            .collect();
        workspace.requests.unsettled |= self.found.update(
            ui.ctx(),
            (name.clone(), folders, workspace.state.files.exports),
            move |(name, folders, _), _| {
                let entries = folders
                    .iter()
                    .flat_map(|folder| Path::read_dir(folder).into_iter().flatten().flatten())
                    .map(|entry| entry.path());
                let entries = entries.filter(|path| path.is_dir() || is_zip(path));
                let bundles =
                    entries.filter(|path| Origin::at(path) == Origin::Bundle(path.clone()));
                let mut found: Vec<_> =
                    bundles.filter_map(|path| snapshot(path, name, &context)).collect();
                found.sort_by_key(|snapshot| std::cmp::Reverse(snapshot.written));
                found
            },
        );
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
