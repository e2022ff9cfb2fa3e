//! `landwright export`

use std::path::PathBuf;

use serde_json::json;

use super::source::Source;
use super::{Context, Failure, Finding, report};
use crate::base::cancel::Cancel;
use crate::base::words::counted;
use crate::disk::export;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, or the folder that holds it
    region: PathBuf,
    /// A folder, or one file if this ends in .zip. Only an earlier bundle is replaced
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let world = Source::open(&args.region, &context.overrides)?.world()?;
    let files = export(&world, &args.out, &mut (), &Cancel::default())?;
    match context.json {
        true => report::json(
            &json!({"path": args.out.to_string_lossy(), "files": files, "fingerprint": world.fingerprint()}),
        ),
        false => {
            report::line(&format!("Wrote {} to {}.", counted(files, "file"), args.out.display()))
        }
    }
    Ok(Finding::Passed)
}
