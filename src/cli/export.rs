//! `landwright export`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::ProgressFn;
use crate::base::words::counted;
use crate::bundle::{Crop, ENGINES, EngineFiles, Sampling, Target};
use crate::compile::World;
use crate::disk::{Exported, export};
use crate::spec::Edition;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// A folder, or one file if this ends in .zip. Only an earlier bundle is replaced, and what was edited in that is moved aside
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Engines to write for, parted by commas: unity, unreal, godot, tiled, gltf, blender, geotiff, raw, or all. Each may take a size, as in unreal:1009
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = targets)]
    target: Vec<Targets>,
    /// Metres between the samples. With no target, this and the next two choose raw [default: about the grid's own]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    spacing: Option<f64>,
    /// Only this part of the map, in metres from its north-west corner
    #[arg(long, value_name = "X,Z,WIDTH,DEPTH", allow_hyphen_values = true)]
    crop: Option<Crop>,
    /// Tiles of this many samples a side, named and overlapped as each engine wants
    #[arg(long, value_name = "N")]
    tile: Option<usize>,
    /// Write nothing, and exit with 1, if an expectation fails
    #[arg(long)]
    strict: bool,
    /// Keep running, and export again whenever the region or a file that it names is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy)]
enum Targets {
    /// Those that the region's edition has.
    All,
    One(Target),
}

fn targets(text: &str) -> Result<Targets, String> {
    if text.eq_ignore_ascii_case("all") { Ok(Targets::All) } else { text.parse().map(Targets::One) }
}

fn chosen_targets(args: &Args, edition: Edition) -> Vec<Target> {
    let mut chosen = Vec::new();
    for &targets in &args.target {
        match targets {
            Targets::One(target) => chosen.push(target),
            Targets::All => {
                let engines =
                    (0..ENGINES.len()).filter(|&engine| ENGINES[engine].among_all_since <= edition);
                chosen.extend(engines.map(|engine| Target { engine, size: None }));
            }
        }
    }
    chosen
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    if args.watch {
        return super::watch::each_world(&args.region, context, |source, world| {
            write(source, world, args, context)
        });
    }
    let source = OpenRegion::open(&args.region, &context.overrides)?;
    write(&source, &*source.world()?, args, context)
}

fn write(
    source: &OpenRegion,
    world: &World,
    args: &Args,
    context: &Context,
) -> Result<Finding, Failure> {
    let edition = world.region().edition;
    let mut targets = chosen_targets(args, edition);
    let sampling = Sampling { spacing: args.spacing, crop: args.crop, tile: args.tile };
    if sampling != Sampling::default() {
        if edition == Edition::First {
            let message = "`--spacing`, `--crop` and `--tile` need edition 2; `landwright upgrade` moves a region to it";
            return Err(Failure::Other(message.to_owned()));
        }
        if targets.is_empty() {
            targets.push(Target::RAW);
        }
    }
    if args.strict && !world.passes() {
        source.print(&Vec::from_iter(
            world.expectations.iter().filter_map(|tested| tested.failure.clone()),
        ));
        if context.json {
            report::json(&json!({
                "path": null, "files": 0, "unchanged": 0, "fingerprint": world.fingerprint(),
                "set_aside": null, "expectations": world.expectations,
            }));
        } else {
            report::line("Wrote nothing, since an expectation fails.");
        }
        return Ok(Finding::Failed);
    }
    let engines = EngineFiles { targets: &targets, sampling };
    for misfit in engines.misfits(world) {
        report::diagnostic(&Diagnostic::warning(misfit), Path::new("."));
    }
    let spinner = report::spinner();
    let Exported { files, unchanged, set_aside } = export(
        world,
        engines,
        &args.out,
        &mut ProgressFn(|step| spinner.set_message(step)),
        &Cancel::default(),
    )?;
    spinner.finish_and_clear();
    if let Some(set_aside) = &set_aside {
        report::diagnostic(&Diagnostic::warning(set_aside.words()), Path::new("."));
    }
    if context.json {
        report::json(&json!({
            "path": args.out.to_string_lossy(), "files": files, "unchanged": unchanged,
            "fingerprint": world.fingerprint(),
            "set_aside": set_aside.as_ref().map(|aside| aside.folder.to_string_lossy()),
        }))
    } else {
        let kept = if unchanged > 0 {
            format!(", of which {} had changed", files - unchanged)
        } else {
            String::new()
        };
        report::line(&format!("Wrote {} to {}{kept}.", counted(files, "file"), args.out.display()))
    }
    Ok(Finding::Passed)
}
