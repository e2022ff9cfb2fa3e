//! `landwright set`

use std::path::PathBuf;

use serde_json::json;

use super::open_region::{OpenRegion, editable_file};
use super::{Context, Failure, Finding, report};
use crate::compile::Request;
use crate::disk::{EditLock, write_atomically};
use crate::spec::{self, Edit};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A region file, the folder that holds it, or a library
    region: PathBuf,
    /// List entries go by id, as in features.old_peat_bog.instances.max=9. No value removes the key
    #[arg(required = true, value_name = "PATH=VALUE")]
    changes: Vec<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Finding, Failure> {
    let path = editable_file(&args.region)?;
    let _lock = EditLock::take(&path);
    let mut source = OpenRegion::open(&path, &context.overrides)?;
    let is_library = source.is_library();
    let mut remarks = source.request.remarks.clone();
    remarks.extend(source.origin.warning_about_editing());
    for change in &args.changes {
        let Some((key, value)) = change.split_once('=') else {
            return Err(Failure::Other(format!("`{change}` is not PATH=VALUE")));
        };
        source.edit(&Edit::typed(key.trim(), value.trim()))?;
        remarks.extend(spec::doubt_about_typed(key.trim(), value.trim()));
    }
    let Request { file, files, .. } = &source.request;
    let errors = if is_library {
        spec::load_library(file, &**files).err()
    } else {
        spec::load(file, &**files).err()
    };
    if let Some(errors) = errors {
        source.print(&errors);
        return Err(Failure::Other(format!(
            "{} would have errors, and is left as it was",
            path.display()
        )));
    }
    let before = source.origin.open()?;
    let changed = before.text != source.request.file.text();
    if changed {
        write_atomically(&path, &before.encoding.encode(source.request.file.text()))?;
    }
    source.print(&remarks);
    if context.json {
        report::json(&json!({"changed": changed}));
    }
    Ok(Finding::Passed)
}
