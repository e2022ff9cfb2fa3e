//! `landwright diff`

use std::path::{Path, PathBuf};

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::words::grouped;
use crate::disk::{DiskError, Origin, open_bundle};
use crate::study::{Difference, Digest, SpriteDigest};

const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region or a bundle
    a: PathBuf,
    /// Another
    b: PathBuf,
}

fn digests(path: &Path, context: &Context) -> Result<(Digest, SpriteDigest), Failure> {
    let Origin::Bundle(path) = Origin::at(path) else {
        let world = OpenRegion::open(path, &context.overrides)?.world()?;
        let sprites =
            SpriteDigest::of(&world).map_err(|error| Failure::Other(error.to_string()))?;
        return Ok((Digest::of(&world), sprites));
    };
    let bundle = open_bundle(&path)?;
    let unreadable = |error| DiskError::new("read", &path, &error);
    let world = Digest::read(&bundle).map_err(unreadable)?;
    let sprites = SpriteDigest::read(&bundle).map_err(unreadable)?;
    Ok((world, sprites))
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let (first, first_sprites) = digests(&args.a, context)?;
    let (second, second_sprites) = digests(&args.b, context)?;
    let difference =
        Difference::between(&first, &second).with_sprites(&first_sprites, &second_sprites);
    if context.json {
        report::json(&difference);
    } else {
        for line in &difference.overview() {
            report::line(line);
        }
        let things =
            difference.anchors.iter().chain(&difference.instances).map(|change| change.words());
        list(things.chain(difference.sprites.iter().map(|change| change.words())));
        if !difference.keys.is_empty() {
            report::line("keys:");
            list(difference.keys.iter().map(|change| change.words()));
        }
    }
    Ok(if difference.same { Finding::Passed } else { Finding::Failed })
}

fn list(mut changes: impl Iterator<Item = String>) {
    for change in changes.by_ref().take(MOST_LISTED) {
        report::line(&format!("  {change}"));
    }
    let more = changes.count();
    if more > 0 {
        report::line(&format!("  and {} more, which --json lists", grouped(more)));
    }
}
