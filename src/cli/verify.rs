//! `landwright verify`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::words::counted;
use crate::bundle::Stored;
use crate::compile::World;
use crate::disk::{Audit, Origin, audit, open_bundle};
use crate::study::{Difference, Digest};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A bundle's folder or zip
    bundle: PathBuf,
}

#[derive(Serialize)]
struct Verification {
    passed: bool,
    #[serde(flatten)]
    files: Audit,
    /// The manifest's, and that of what the source makes now.
    fingerprint: String,
    recompiled: Option<String>,
    /// How the source's world differs from the stored one, in words.
    differences: Vec<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let bundle = open_bundle(&args.bundle)?;
    let files = audit(&args.bundle, &bundle)?;
    let world = recompile(&args.bundle, &bundle);
    let recompiled = world.as_ref().map(|world| world.fingerprint());
    let differences = match world {
        Some(world) => differences(&bundle, &world),
        None => vec!["the source does not compile".to_owned()],
    };
    let faults = [&files.changed, &files.missing, &files.extra, &differences];
    let passed = faults.iter().all(|faults| faults.is_empty());
    let fingerprint = bundle.manifest.fingerprint.clone();
    let verification = Verification { passed, files, fingerprint, recompiled, differences };
    if context.json {
        report::json(&verification);
    } else {
        print(&verification, bundle.manifest.files.len());
    }
    Ok(if passed { Finding::Passed } else { Finding::Failed })
}

/// The world that the bundle's source makes now. Flags are left out, since it is to be made as it was.
fn recompile(path: &Path, bundle: &Stored) -> Option<Arc<World>> {
    let mut source =
        OpenRegion::of(Origin::Bundle(path.to_owned()), bundle.manifest.sprites).ok()?;
    source.request.expected_fingerprint = None;
    source.world().ok()
}

fn differences(bundle: &Stored, world: &World) -> Vec<String> {
    let stored = match Digest::read(bundle) {
        Ok(stored) => stored,
        Err(error) => return vec![error.to_string()],
    };
    let difference = Difference::between(&stored, &Digest::of(world));
    if difference.same { Vec::new() } else { difference.overview() }
}

fn print(verification: &Verification, file_count: usize) {
    let Audit { changed, missing, extra, .. } = &verification.files;
    for (fault, paths) in [("changed", changed), ("missing", missing), ("extra", extra)] {
        for path in paths {
            report::line(&format!("{fault:<8} {}", path.escape_debug()));
        }
    }
    for line in &verification.differences {
        report::line(&format!("world    {line}"));
    }
    if verification.passed {
        let files = counted(file_count, "file");
        report::line(&format!(
            "All {files} are as they were written, and the source makes the same world."
        ));
    } else {
        report::line("This is not the bundle that was written.");
    }
}
