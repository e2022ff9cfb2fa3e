//! `landwright new`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;

use super::{Context, Failure, Finding, report};
use crate::base::words::{suggest, to_id};
use crate::disk::{DiskError, Origin, Sample, write_atomically};
use crate::spec::{Edit, json_schema};

const SCHEMA: &str = "region.schema.json";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write `region.yml` and its files into
    dir: PathBuf,
    /// What to start from: pictou, highlands, caldera, planet, blank, a heightmap or a bundle
    #[arg(long, value_name = "SAMPLE", default_value = "pictou", value_parser = origin)]
    from: Origin,
}

fn origin(text: &str) -> Result<Origin, String> {
    match (Sample::from_str(text, true), Origin::at(Path::new(text))) {
        (Ok(sample), _) => Ok(Origin::Sample(sample)),
        (_, Origin::File(_)) => {
            Err(suggest(text, Sample::value_variants().iter().map(|sample| sample.name())))
        }
        (_, other) => Ok(other),
    }
}

/// A blank region is called after its folder. It states its genome, so the world stays the same.
fn naming(args: &Args) -> Option<Edit> {
    let folder = std::path::absolute(&args.dir).ok()?;
    let name = to_id(&folder.file_name()?.to_string_lossy());
    (args.from == Origin::Sample(Sample::Blank)).then(|| Edit::set("meta.name", name))
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let path = args.dir.join(Sample::FILE);
    if path.symlink_metadata().is_ok() {
        return Err(Failure::Other(format!(
            "{} is there already, and is left alone",
            path.display()
        )));
    }
    let (text, wiring) =
        (args.from.open()?.text, format!("# yaml-language-server: $schema={SCHEMA}\n"));
    let text = if text.starts_with(&wiring) { text } else { wiring + &text };
    let text = args
        .from
        .request(text, context.overrides.sprite_mode())
        .edited(&Vec::from_iter(naming(args).into_iter().chain(context.overrides.edits())))?
        .text;
    if let Origin::Heightmap(file) = &args.from {
        let (copy, bytes) = (
            args.dir.join(file.file_name().unwrap_or_default()),
            std::fs::read(file).map_err(|error| DiskError::new("read", file, &error))?,
        );
        if std::fs::read(&copy).is_ok_and(|other| other != bytes) {
            return Err(Failure::Other(format!(
                "{} is there already, and is left alone",
                copy.display()
            )));
        }
        write_atomically(&copy, &bytes)?;
    }
    args.from.copy_assets(&args.dir)?;
    write_atomically(&args.dir.join(SCHEMA), format!("{}\n", json_schema()).as_bytes())?;
    write_atomically(&path, text.as_bytes())?;
    match context.json {
        true => report::json(&json!({"region": path.to_string_lossy()})),
        false => report::line(&format!("Wrote {}.", path.display())),
    }
    Ok(Finding::Passed)
}
