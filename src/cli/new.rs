//! `landwright new`

use std::path::PathBuf;

use serde_json::json;

use super::{Context, Failure, Finding, report};
use crate::disk::{Sample, write_atomically};
use crate::spec::json_schema;

const SCHEMA: &str = "region.schema.json";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write `region.yml` and its files into
    dir: PathBuf,
    /// The sample to start from
    #[arg(long, value_name = "SAMPLE", default_value = "pictou", ignore_case = true)]
    from: Sample,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let path = args.dir.join(Sample::FILE);
    if path.symlink_metadata().is_ok() {
        return Err(Failure::Other(format!(
            "{} is there already, and is left alone",
            path.display()
        )));
    }
    let mut text = format!("# yaml-language-server: $schema={SCHEMA}\n{}", args.from.text());
    for edit in context.overrides.edits() {
        text = edit.apply(Sample::FILE, &text, &args.from)?;
    }
    args.from.copy_assets(&args.dir)?;
    write_atomically(&args.dir.join(SCHEMA), format!("{}\n", json_schema()).as_bytes())?;
    write_atomically(&path, text.as_bytes())?;
    match context.json {
        true => report::json(&json!({"region": path.to_string_lossy()})),
        false => report::line(&format!(
            "Wrote {}, from the {} sample.",
            path.display(),
            args.from.name()
        )),
    }
    Ok(Finding::Passed)
}
