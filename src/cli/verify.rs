//! `landwright verify`

use std::path::PathBuf;

use serde::Serialize;

use super::source::Source;
use super::{Context, Failure, Finding, report};
use crate::base::words::counted;
use crate::bundle::{MANIFEST, Stored, hash};
use crate::disk::{DiskError, Origin, contents, open_bundle};
use crate::study::{Difference, Digest};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A bundle's folder or zip
    bundle: PathBuf,
}

#[derive(Default, Serialize)]
struct Verdict {
    passed: bool,
    changed: Vec<String>,
    missing: Vec<String>,
    extra: Vec<String>,
    /// The manifest's, and that of what the source makes now.
    fingerprint: String,
    recompiled: Option<String>,
    /// How the source's world differs from the stored one, in words.
    differences: Vec<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let bundle = open_bundle(&args.bundle)?;
    let mut verdict = hashes(args, &bundle)?;
    // Flags are left out, since the bundle is to be made as it was.
    let world = Source::of(Origin::Bundle(args.bundle.clone()), bundle.manifest.sprites)
        .ok()
        .and_then(|mut source| {
            source.request.promised = None;
            source.world().ok()
        });
    verdict.recompiled = world.as_ref().map(|world| world.fingerprint());
    verdict.differences = match (world, Digest::read(&bundle)) {
        (None, _) => vec!["the source does not compile".to_owned()],
        (_, Err(error)) => vec![error.to_string()],
        (Some(world), Ok(stored)) => Some(Difference::between(&stored, &Digest::of(&world)))
            .filter(|found| !found.same)
            .map(|found| found.overview())
            .unwrap_or_default(),
    };
    verdict.passed = [&verdict.changed, &verdict.missing, &verdict.extra, &verdict.differences]
        .iter()
        .all(|faults| faults.is_empty());
    if context.json {
        report::json(&verdict);
    } else {
        for (fault, paths) in [
            ("changed", &verdict.changed),
            ("missing", &verdict.missing),
            ("extra", &verdict.extra),
        ] {
            paths
                .iter()
                .for_each(|path| report::line(&format!("{fault:<8} {}", path.escape_debug())));
        }
        verdict.differences.iter().for_each(|line| report::line(&format!("world    {line}")));
        report::line(&match verdict.passed {
            true => format!(
                "All {} are as they were written, and the source makes the same world.",
                counted(bundle.manifest.files.len(), "file")
            ),
            false => "This is not the bundle that was written.".to_owned(),
        });
    }
    Ok(if verdict.passed { Finding::Passed } else { Finding::Failed })
}

fn hashes(args: &Args, bundle: &Stored) -> Result<Verdict, DiskError> {
    let listed = &bundle.manifest.files;
    let present = contents(&args.bundle)
        .and_then(Iterator::collect::<Result<std::collections::BTreeSet<_>, _>>);
    let present = present.map_err(|error| DiskError::new("read", &args.bundle, &error))?;
    let mut verdict =
        Verdict { fingerprint: bundle.manifest.fingerprint.clone(), ..Verdict::default() };
    verdict.extra = present
        .iter()
        .filter(|path| *path != MANIFEST && !listed.contains_key(*path))
        .cloned()
        .collect();
    for (path, expected) in listed {
        match present.contains(path) {
            false => verdict.missing.push(path.clone()),
            true if bundle.read(path).is_ok_and(|bytes| hash(&bytes) == *expected) => {}
            true => verdict.changed.push(path.clone()),
        }
    }
    Ok(verdict)
}
