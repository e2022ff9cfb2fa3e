//! `landwright verify`

use std::path::PathBuf;

use serde::Serialize;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::words::counted;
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
    // Flags are left out, since the bundle is to be made as it was.
    let world = OpenRegion::of(Origin::Bundle(args.bundle.clone()), bundle.manifest.sprites)
        .ok()
        .and_then(|mut source| {
            source.request.expected_fingerprint = None;
            source.world().ok()
        });
    let recompiled = world.as_ref().map(|world| world.fingerprint());
    let differences = match (world, Digest::read(&bundle)) {
        (None, _) => vec!["the source does not compile".to_owned()],
        (_, Err(error)) => vec![error.to_string()],
        (Some(world), Ok(stored)) => Some(Difference::between(&stored, &Digest::of(&world)))
            .filter(|found| !found.same)
            .map(|found| found.overview())
            .unwrap_or_default(),
    };
    let faults = [&files.changed, &files.missing, &files.extra, &differences];
    let passed = faults.iter().all(|faults| faults.is_empty());
    let fingerprint = bundle.manifest.fingerprint.clone();
    let verdict = Verification { passed, files, fingerprint, recompiled, differences };
    if context.json {
        report::json(&verdict);
    } else {
        for (fault, paths) in [
            ("changed", &verdict.files.changed),
            ("missing", &verdict.files.missing),
            ("extra", &verdict.files.extra),
        ] {
            for path in paths {
                report::line(&format!("{fault:<8} {}", path.escape_debug()));
            }
        }
        for line in &verdict.differences {
            report::line(&format!("world    {line}"));
        }
        report::line(&if verdict.passed {
            format!(
                "All {} are as they were written, and the source makes the same world.",
                counted(bundle.manifest.files.len(), "file")
            )
        } else {
            "This is not the bundle that was written.".to_owned()
        });
    }
    Ok(if verdict.passed { Finding::Passed } else { Finding::Failed })
}
