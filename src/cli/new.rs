//! `landwright new`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::{Context, Failure, Finding, report};
use crate::base::files::{Bytes, FileSource};
use crate::base::limits::{ASSET_BYTES, TEXT_BYTES};
use crate::base::words::{suggest, to_id};
use crate::disk::{
    DiskError, Folder, Origin, Sample, check_free_for, parent_of, region_file_in, write_atomically,
};
use crate::raster::Sidecars;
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

/// None if the folder has one from any version of Landwright, which may have been edited since.
fn schema_file(folder: &Path) -> Option<(PathBuf, Bytes)> {
    let schema = json_schema();
    let earlier = Folder(folder.to_owned()).read(SCHEMA, TEXT_BYTES).ok();
    let earlier = earlier.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    if earlier.is_some_and(|earlier| earlier["title"] == schema["title"]) {
        return None;
    }
    Some((folder.join(SCHEMA), format!("{schema}\n").into_bytes().into()))
}

/// The heightmap and its sidecars, each with its path in `folder`.
fn heightmap_files(file: &Path, folder: &Path) -> Result<Vec<(PathBuf, Bytes)>, DiskError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let beside = Folder(parent_of(file).to_owned());
    let bytes =
        beside.read(&name, ASSET_BYTES).map_err(|error| DiskError::new("read", file, &error))?;
    let sidecars = Sidecars::find(&name, &beside);
    let all = sidecars.files().chain([(&*name, &bytes)]);
    Ok(all.map(|(name, bytes)| (folder.join(name), bytes.clone())).collect())
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let path = args.dir.join(Sample::FILE);
    let taken = path.symlink_metadata().is_ok().then(|| path.clone());
    if let Some(region) = taken.or_else(|| region_file_in(&args.dir)) {
        return Err(DiskError::not_ours(&region).into());
    }
    let text = args.from.open()?.text;
    let wiring = format!("# yaml-language-server: $schema={SCHEMA}");
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let text = if text.lines().next() == Some(&wiring) { text } else { wiring + newline + &text };
    let edits = Vec::from_iter(naming(args).into_iter().chain(context.overrides.edits()));
    let request = args.from.request(text, context.overrides.sprite_mode());
    let text = request.edited(&edits)?.standalone_text();

    let mut files = Vec::from_iter(schema_file(&args.dir));
    if let Origin::Heightmap(file) = &args.from {
        files.extend(heightmap_files(file, &args.dir)?);
    }
    // Nothing is written until all of it can be.
    for (path, bytes) in &files {
        check_free_for(path, bytes)?;
    }
    args.from.copy_assets(&args.dir)?;
    for (path, bytes) in &files {
        write_atomically(path, bytes)?;
    }
    write_atomically(&path, text.as_bytes())?;
    if context.json {
        report::json(&json!({"region": path.to_string_lossy()}))
    } else {
        report::line(&format!("Wrote {}.", path.display()))
    }
    Ok(Finding::Passed)
}
