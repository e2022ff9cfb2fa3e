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
        return Ok((Digest::of(&world), SpriteDigest::of(&world)));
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
        let mut changes = things.chain(difference.sprites.iter().map(|change| change.words()));
        for change in changes.by_ref().take(MOST_LISTED) {
            report::line(&format!("  {change}"));
        }
        let more = changes.count();
        if more > 0 {
            report::line(&format!("  and {} more, which --json lists", grouped(more)));
        }
    }
    Ok(if difference.same { Finding::Passed } else { Finding::Failed })
}
