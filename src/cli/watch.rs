//! Compiles a region again each time that it, or a file that it names, is saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::open_region::{OpenRegion, editable_file};
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::compile::{Compiler, Watchers, World};
use crate::disk::parent_of;

/// Between two looks at the files. It needs no events from the file system, so it works on any.
const PAUSE: Duration = Duration::from_millis(200);

fn stamps(paths: &[PathBuf]) -> Vec<Option<(u64, Option<SystemTime>)>> {
    paths
        .iter()
        .map(|path| path.metadata().ok().map(|about| (about.len(), about.modified().ok())))
        .collect()
}

/// Runs until the process is stopped. An error is reported, and the next save is waited for.
pub(super) fn each_world(
    region: &Path,
    context: &Context,
    take: impl Fn(&OpenRegion, &World) -> Result<Finding, Failure>,
) -> Result<Finding, Failure> {
    let file = editable_file(region)?;
    OpenRegion::open(&file, &context.overrides)?;
    let mut compiler = Compiler::default();
    let mut paths = vec![file.clone()];
    let mut taken = None;
    loop {
        // They are stamped before they are read, so that a save during the work is not missed.
        let before = stamps(&paths);
        let mut asked = paths.clone();
        let outcome = OpenRegion::open(&file, &context.overrides).and_then(|source| {
            let watchers =
                Watchers { cancel: &Cancel::default(), progress: &mut (), previews: None };
            let outcome = compiler
                .compile(&source.request, watchers)
                .expect("nothing can cancel this compile");
            asked = [file.clone()]
                .into_iter()
                .chain(outcome.asked.iter().map(|path| parent_of(&file).join(path)))
                .collect();
            if outcome.world.as_ref().is_some_and(|world| Some(world.key) == taken) {
                return Ok(Finding::Passed);
            }
            source.print(&outcome.diagnostics);
            let world = outcome.world.ok_or(Failure::Reported)?;
            let finding = take(&source, &world)?;
            taken = Some(world.key);
            Ok(finding)
        });
        if let Err(failure) = outcome {
            report::error(&format!("{failure}; waiting for the next save"));
        }
        // Where it names other files than before, one more round stamps those, and finds the same world.
        while asked == paths && stamps(&paths) == before {
            std::thread::sleep(PAUSE);
        }
        paths = asked;
    }
}
