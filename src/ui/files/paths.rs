//! The paths that a picker suggests, and what a chosen or typed path stands for.

use std::path::{Path, PathBuf};

use super::Purpose;
use crate::bundle::MANIFEST;
use crate::disk::{Sample, region_file_in};
use crate::project::Project;

fn bundle_name(project: &Project) -> String {
    match &project.world {
        Some(world) => format!("{}-bundle", world.region().meta.name),
        None => "region-bundle".to_owned(),
    }
}

/// The path that a picker starts with.
pub(super) fn suggestion(purpose: &Purpose, project: &Project) -> PathBuf {
    let folder = match project.document().origin().folder() {
        Some(folder) => folder.to_owned(),
        None => std::env::current_dir().unwrap_or_default(),
    };
    match purpose {
        // Joining nothing ends the path with a separator, ready for a name to be typed.
        Purpose::Open | Purpose::Heightmap | Purpose::Baseline | Purpose::Asset(..) => {
            folder.join("")
        }
        Purpose::Save => match project.document().path() {
            Some(path) => path.to_owned(),
            None => folder.join(Sample::FILE),
        },
        Purpose::ExportFolder => folder.join(bundle_name(project)),
        Purpose::ExportZip => folder.join(bundle_name(project) + ".zip"),
    }
}

pub(super) fn with_ending(path: PathBuf, ending: &str) -> PathBuf {
    if path.extension().is_some() { path } else { path.with_extension(ending) }
}

/// The file that saving at `path` writes.
pub(super) fn region_file(path: PathBuf) -> PathBuf {
    if path.is_dir() {
        region_file_in(&path).unwrap_or_else(|| path.join(Sample::FILE))
    } else {
        with_ending(path, "yml")
    }
}

/// Choosing a folder that has other things in it means "put the bundle in here".
pub(super) fn bundle_folder(chosen: PathBuf, project: &Project) -> PathBuf {
    let is_a_bundle = chosen.join(MANIFEST).exists();
    let has_contents = chosen.read_dir().is_ok_and(|mut inside| inside.next().is_some());
    if has_contents && !is_a_bundle { chosen.join(bundle_name(project)) } else { chosen }
}

/// The full path that typed text stands for. A relative one starts from `folder`, or else the current one.
pub(super) fn typed_path(text: &str, folder: Option<&Path>) -> PathBuf {
    let mut path = PathBuf::from(text.trim().trim_matches('"'));
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = std::env::home_dir()
    {
        path = home.join(rest);
    }
    let folder = folder.unwrap_or(Path::new("."));
    std::path::absolute(folder.join(&path)).unwrap_or(path)
}
