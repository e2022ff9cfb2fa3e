//! The bundle's `source/`: the region and every file that it needs, standing on their own.

use std::collections::BTreeMap;
use std::io;

use super::{SOURCE, Writer, line_ends};
use crate::base::file_names::DistinctPaths;
use crate::base::files::{file_name, folder_of, is_absolute, join, resolve};
use crate::compile::World;
use crate::spec::with_paths_replaced;

const REGION: &str = "region.yml";

/// Where each file goes. One inside the region's folder keeps its path; each file or folder outside
/// that the region names gets a numbered folder, which says nothing of where it came from.
struct Destinations<'a> {
    world: &'a World,
    folder: String,
    outside: Vec<&'a str>,
    names: DistinctPaths,
}

fn is_outside(path: &str) -> bool {
    is_absolute(path) || path.split('/').next() == Some("..")
}

/// To a file from the folder of another.
fn way_to(path: &str, from: &str) -> String {
    let own = Vec::from_iter(path.split('/'));
    let folders = Vec::from_iter(from.split('/'));
    let folders = &folders[..folders.len() - 1];
    let shared = folders.iter().zip(&own).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &own[shared..].join("/")
}

impl<'a> Destinations<'a> {
    fn new(world: &'a World) -> Self {
        let mut outside: Vec<&str> = Vec::new();
        for target in world.paths.iter().map(|named| named.target.as_str()) {
            // A second file called `region.yml` must make way for the region's own.
            let moves = is_outside(target) || target == REGION;
            if moves && !outside.contains(&target) {
                outside.push(target);
            }
        }
        let mut folder = "external".to_owned();
        while world.files.keys().any(|path| path.split('/').next() == Some(&folder)) {
            folder.push('_');
        }
        let mut names = DistinctPaths::default();
        names.of(REGION);
        Self { world, folder, outside, names }
    }

    /// Where a path goes, before its name is made fit for every system.
    fn plain(&self, path: &str) -> String {
        if path == self.world.request.file.path() {
            return REGION.to_owned();
        }
        // The deepest match wins, so that a file which is named itself has one destination.
        let mut matches = Vec::new();
        for (number, target) in self.outside.iter().enumerate() {
            let Some(rest) = path.strip_prefix(target) else { continue };
            let is_below = rest.starts_with('/') && !rest.starts_with("/..");
            if rest.is_empty() || is_below {
                let name = file_name(target).replace("..", "up");
                matches.push((rest.len(), format!("{}/{number}/{name}{rest}", self.folder)));
            }
        }
        match matches.into_iter().min() {
            Some((_, destination)) => destination,
            None => path.to_owned(),
        }
    }

    /// The destination of a file, a folder, or a pattern of tiles.
    fn of(&mut self, path: &str) -> String {
        let plain = self.plain(path);
        let is_pattern =
            file_name(path).contains(['*', '?']) && !self.world.files.contains_key(path);
        match plain.rsplit_once('/') {
            Some((folder, pattern)) if is_pattern => join(&self.names.of(folder), pattern),
            None if is_pattern || plain == "." => plain,
            _ => self.names.of(&plain),
        }
    }

    /// The destination of a sidecar or a tile, which is found by lying beside the path that is `named`.
    fn beside(&mut self, path: &str, named: &str) -> String {
        let folder = folder_of(&self.plain(named));
        // A model's textures may be in a folder below it.
        let below = path
            .strip_prefix(&format!("{}/", folder_of(named)))
            .or(Some(path).filter(|_| folder_of(named) == "." && !is_outside(path)));
        if let Some(below) = below {
            return self.names.of(&join(&folder, below));
        }
        // Or they may be in one beside its own, which keeps its place if the bundle has room for that.
        let kept = resolve(&self.plain(named), &way_to(path, named));
        let is_anothers = kept != path && self.world.files.contains_key(&kept);
        let has_room = !is_outside(&kept) && !is_anothers;
        self.names.of(&if has_room { kept } else { join(&folder, file_name(path)) })
    }

    /// The text of a YAML file, with each path that no longer leads to its target replaced. None if
    /// all still do.
    fn rewritten(&mut self, path: &str) -> Option<String> {
        let destination = self.of(path);
        let to_root = "../".repeat(destination.matches('/').count());
        let mut changes = Vec::new();
        for named in self.world.paths.iter().filter(|named| named.span.source.path == path) {
            let target = self.of(&named.target);
            if resolve(&destination, &named.written) != target {
                changes.push((named, format!("{to_root}{target}")));
            }
        }
        with_paths_replaced(changes.into_iter())
    }
}

/// Where in a bundle one of the world's files is.
pub(super) fn stored_path(world: &World, path: &str) -> String {
    let mut destinations = Destinations::new(world);
    // Names that differ only in case are told apart in this order.
    for earlier in world.files.keys().take_while(|earlier| *earlier != path) {
        destinations.of(earlier);
    }
    format!("{SOURCE}/{}", destinations.of(path))
}

/// Returns the hash with LF of each file that has both kinds of line end.
pub(super) fn write(world: &World, writer: &mut Writer) -> io::Result<BTreeMap<String, String>> {
    let mut destinations = Destinations::new(world);
    // By its destination, the path and the contents of each file.
    let mut files: BTreeMap<String, (&str, &[u8])> = BTreeMap::new();
    for (path, bytes) in &world.files {
        if !is_outside(&destinations.plain(path)) {
            files.insert(destinations.of(path), (path, bytes));
        }
    }
    for (path, named) in &world.companions {
        if let Some(bytes) = world.files.get(path) {
            files.insert(destinations.beside(path, named), (path, bytes));
        }
    }
    files.insert(
        REGION.to_owned(),
        (world.request.file.path(), world.request.file.text().as_bytes()),
    );

    let mut mixed_line_ends = BTreeMap::new();
    for (destination, (path, bytes)) in files {
        let is_yaml = world.paths.iter().any(|named| named.span.source.path == path);
        let rewritten = if is_yaml { destinations.rewritten(path) } else { None };
        let bytes = rewritten.as_ref().map_or(bytes, String::as_bytes);
        let stored = format!("{SOURCE}/{destination}");
        writer.bytes(&stored, bytes)?;
        if let Some(hash) = line_ends::hash_if_mixed(path, bytes) {
            mixed_line_ends.insert(stored, hash);
        }
    }
    Ok(mixed_line_ends)
}
