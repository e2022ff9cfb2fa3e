//! `landwright export`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::open_region::OpenRegion;
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::ProgressFn;
use crate::base::words::counted;
use crate::bundle::{ENGINES, Target};
use crate::disk::{Exported, export};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// A folder, or one file if this ends in .zip. Only an earlier bundle is replaced, and what was edited in that is moved aside
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Engines to write for, parted by commas: unity, unreal, godot, tiled, gltf, or all. Each may take a size, as in unreal:1009
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = targets)]
    target: Vec<Targets>,
}

#[derive(Clone)]
struct Targets(Vec<Target>);

fn targets(text: &str) -> Result<Targets, String> {
    if text.eq_ignore_ascii_case("all") {
        let all = (0..ENGINES.len()).map(|engine| Target { engine, size: None });
        return Ok(Targets(all.collect()));
    }
    Ok(Targets(vec![text.parse()?]))
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let world = OpenRegion::open(&args.region, &context.overrides)?.world()?;
    let targets = Vec::from_iter(args.target.iter().flat_map(|Targets(targets)| targets.clone()));
    let spinner = report::spinner();
    let Exported { files, set_aside } = export(
        &world,
        &targets,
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
            "path": args.out.to_string_lossy(), "files": files,
            "fingerprint": world.fingerprint(),
            "set_aside": set_aside.as_ref().map(|aside| aside.folder.to_string_lossy()),
        }))
    } else {
        report::line(&format!("Wrote {} to {}.", counted(files, "file"), args.out.display()))
    }
    Ok(Finding::Passed)
}
