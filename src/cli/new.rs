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
    /// What to start from: pictou, highlands, caldera, planet, canyon, vale, skirmish, blank, a heightmap or a bundle
    #[arg(long, value_name = "SAMPLE", default_value = "pictou", value_parser = origin)]
    from: Origin,
}

fn origin(text: &str) -> Result<Origin, String> {
    if let Ok(sample) = Sample::from_str(text, true) {
        return Ok(Origin::Sample(sample));
    }
    match Origin::at(Path::new(text)) {
        Origin::File(_) => {
            Err(suggest(text, Sample::value_variants().iter().map(|sample| sample.name())))
        }
        other => Ok(other),
    }
}

/// A blank region is called after its folder. It states its genome, so the world stays the same.
fn name_edit(args: &Args) -> Option<Edit> {
    if args.from != Origin::Sample(Sample::Blank) {
        return None;
    }
    let folder = std::path::absolute(&args.dir).ok()?;
    let name = to_id(&folder.file_name()?.to_string_lossy());
    Some(Edit::set("meta.name", name))
}

/// The text with a first line that tells editors where the schema is.
fn with_schema_line(text: String) -> String {
    let schema_line = format!("# yaml-language-server: $schema={SCHEMA}");
    if text.lines().next() == Some(&schema_line) {
        return text;
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    format!("{schema_line}{newline}{text}")
}

/// The schema to write. None if the folder has one from any version of Landwright, which may have
/// been edited since.
fn schema_file(folder: &Path) -> Option<(PathBuf, Bytes)> {
    let schema = json_schema();
    if let Ok(bytes) = Folder(folder.to_owned()).read(SCHEMA, TEXT_BYTES)
        && let Ok(earlier) = serde_json::from_slice::<Value>(&bytes)
        && earlier["title"] == schema["title"]
    {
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
    if path.symlink_metadata().is_ok() {
        return Err(DiskError::not_ours(&path).into());
    }
    if let Some(region) = region_file_in(&args.dir) {
        return Err(DiskError::not_ours(&region).into());
    }
    let text = with_schema_line(args.from.open()?.text);
    let mut edits = Vec::from_iter(name_edit(args));
    edits.extend(context.overrides.edits());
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
