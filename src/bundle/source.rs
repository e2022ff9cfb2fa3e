//! The bundle's `source/`: the region and every file that it needs, standing on their own.

use std::io;

use super::Writer;
use crate::base::files::{file_name, is_absolute, resolve};
use crate::compile::World;
use crate::spec::with_paths_replaced;

const REGION: &str = "region.yml";

/// Where each file goes. One inside the region's folder keeps its path; each file or folder outside
/// that the region names gets a numbered home, which says nothing of where it came from.
struct Homes<'a> {
    world: &'a World,
    folder: String,
    outside: Vec<&'a str>,
}

impl<'a> Homes<'a> {
    fn new(world: &'a World) -> Self {
        let mut outside: Vec<&str> = Vec::new();
        for target in world.paths.iter().map(|named| named.target.as_str()) {
            // A second file called `region.yml` must make way for the region's own.
            let moves =
                is_absolute(target) || target.split('/').next() == Some("..") || target == REGION;
            if moves && !outside.contains(&target) {
                outside.push(target);
            }
        }
        let mut folder = "external".to_owned();
        while world.files.keys().any(|path| path.split('/').next() == Some(&folder)) {
            folder.push('_');
        }
        Self { world, folder, outside }
    }

    fn of(&self, path: &str) -> String {
        if path == self.world.request.name {
            return REGION.to_owned();
        }
        // The deepest match wins, so that a file which is named itself has one home.
        let below = |(number, target): (usize, &&'a str)| {
            let rest = path.strip_prefix(target).filter(|rest| {
                rest.is_empty() || rest.starts_with('/') && !rest.starts_with("/..")
            })?;
            Some((
                rest.len(),
                format!("{}/{number}/{}{rest}", self.folder, file_name(target).replace("..", "up")),
            ))
        };
        self.outside
            .iter()
            .enumerate()
            .filter_map(below)
            .min()
            .map_or_else(|| path.to_owned(), |(_, home)| home)
    }

    /// The text of a YAML file, with each path that no longer leads to its target replaced. None if
    /// all still do.
    fn rewritten(&self, path: &str) -> Option<String> {
        let home = self.of(path);
        let own = self.world.paths.iter().filter(|named| named.span.source.path == path);
        let astray = own.filter(|named| resolve(&home, &named.written) != self.of(&named.target));
        let to_root = "../".repeat(home.matches('/').count());
        with_paths_replaced(
            astray.map(|named| (named, format!("{to_root}{}", self.of(&named.target)))),
        )
    }
}

pub(super) fn write(world: &World, writer: &mut Writer) -> io::Result<()> {
    let homes = Homes::new(world);
    let region = (&world.request.name, world.request.text.as_bytes());
    for (path, bytes) in world.files.iter().map(|(path, bytes)| (path, &**bytes)).chain([region]) {
        let rewritten = homes.rewritten(path);
        writer.bytes(
            &format!("source/{}", homes.of(path)),
            rewritten.as_ref().map_or(bytes, String::as_bytes),
        )?;
    }
    Ok(())
}
