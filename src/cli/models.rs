//! `landwright models`

use std::path::PathBuf;

use serde_json::json;

use super::{Context, Failure, Finding, report};
use crate::base::words::counted;
use crate::disk::write_new_files;
use crate::model::{Kind, procedural_files};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder for <kind>_<variation>.glb
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let files = Vec::from_iter(procedural_files(Kind::all()));
    write_new_files(&files, &args.out)?;
    if context.json {
        let names = Vec::from_iter(files.iter().map(|(name, _)| name));
        report::json(
            &json!({"path": args.out.to_string_lossy(), "files": names.len(), "names": names}),
        );
    } else {
        report::line(&format!(
            "Wrote {} to {}.",
            counted(files.len(), "model"),
            args.out.display()
        ));
    }
    Ok(Finding::Passed)
}
