//! `landwright upgrade`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::open_region::{OpenRegion, editable_file};
use super::{Context, Failure, Finding, report};
use crate::compile::Outcome;
use crate::disk::{EditLock, check_free_for, parent_of, write_atomically};
use crate::spec::Edition;
use crate::study::{Difference, Digest, Upgrade};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// Keep the heights, the water and the ids, by storing the ground as a heightmap and pinning the instances
    #[arg(long)]
    keep: bool,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    if !context.overrides.edits().is_empty() {
        let why =
            "`upgrade` takes no `--genome` or `--resolution`; use `landwright set` to change those";
        return Err(Failure::Other(why.to_owned()));
    }
    let path = editable_file(&args.region)?;
    let _lock = EditLock::take(&path);
    let mut source = OpenRegion::open(&path, &context.overrides)?;
    // What is still to be said is said once, of the upgraded text.
    let Outcome { world, diagnostics, .. } = source.compile_silently().outcome;
    let Some(before) = world else {
        source.print(&diagnostics);
        return Err(Failure::Reported);
    };
    if before.region().edition == Edition::NEWEST {
        if context.json {
            report::json(&json!({
                "changed": false, "edition": Edition::NEWEST,
                "ground": null, "consequences": [], "difference": null,
            }));
        } else {
            report::line(&format!("{} is edition {} already.", path.display(), Edition::NEWEST));
        }
        return Ok(Finding::Passed);
    }

    let upgrade = if args.keep { Upgrade::keeping(&before) } else { Upgrade::afresh() };
    source.request = upgrade.request(&source.request)?;
    let left_alone =
        |why: &str| Failure::Other(format!("{} {why}, and is left as it was", path.display()));
    let after = source.world().map_err(|_| left_alone("would have errors"))?;
    if args.keep && !Upgrade::has_kept(&before, &after) {
        return Err(left_alone("would not keep its ground and its instances exactly"));
    }
    if !args.dry_run {
        write(&path, &source, &upgrade)?;
    }

    let consequences = Upgrade::consequences(args.keep, &before);
    let difference = Difference::between(&Digest::of(&before), &Digest::of(&after));
    if context.json {
        report::json(&json!({
            "changed": !args.dry_run, "edition": Edition::NEWEST,
            "ground": upgrade.ground.as_ref().map(|(name, _)| name),
            "consequences": consequences, "difference": difference,
        }));
        return Ok(Finding::Passed);
    }
    let verb = if args.dry_run { "would move" } else { "has moved" };
    report::line(&format!("{} {verb} to edition {}.", path.display(), Edition::NEWEST));
    for sentence in consequences {
        report::line(sentence);
    }
    for line in difference.overview() {
        report::line(&format!("  {line}"));
    }
    Ok(Finding::Passed)
}

/// The heightmap goes first, so that the region never names a file that is not there.
fn write(path: &Path, source: &OpenRegion, upgrade: &Upgrade) -> Result<(), Failure> {
    let encoding = source.origin.open()?.encoding;
    if let Some((name, bytes)) = &upgrade.ground {
        let file = parent_of(path).join(name);
        check_free_for(&file, bytes)?;
        write_atomically(&file, bytes)?;
    }
    Ok(write_atomically(path, &encoding.encode(source.request.file.text()))?)
}
