//! `landwright diff`

use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Context, Failure, Finding, report};
use crate::base::words::grouped;
use crate::disk::{DiskError, Origin, open_bundle};
use crate::study::{Difference, Digest};

const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region or a bundle
    a: PathBuf,
    /// Another
    b: PathBuf,
}

fn digest(path: &Path, context: &Context) -> Result<Digest, Failure> {
    match Origin::at(path) {
        Origin::Bundle(path) => Ok(Digest::read(&open_bundle(&path)?)
            .map_err(|error| DiskError::new("read", &path, &error))?),
        _ => Ok(Digest::of(&*Source::open(path, &context.overrides)?.world()?)),
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let difference = Difference::between(&digest(&args.a, context)?, &digest(&args.b, context)?);
    if context.json {
        report::json(&difference);
    } else {
        difference.overview().iter().for_each(|line| report::line(line));
        let mut changes = difference.anchors.iter().chain(&difference.instances);
        changes
            .by_ref()
            .take(MOST_LISTED)
            .for_each(|change| report::line(&format!("  {}", change.words())));
        if let more @ 1.. = changes.count() {
            report::line(&format!("  and {} more, which --json lists", grouped(more)));
        }
    }
    Ok(if difference.same { Finding::Passed } else { Finding::Failed })
}
