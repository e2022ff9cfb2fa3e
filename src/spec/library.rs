//! Reads the YAML files that a region refers to: libraries and catalogs.

use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, cause};
use crate::base::limits::TEXT_BYTES;
use crate::yaml::{self, Node};

/// The tree of a YAML file that another refers to.
pub(crate) fn read_tree(
    files: &dyn FileSource,
    path: &str,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Node, Vec<Diagnostic>> {
    let bytes = files.read(path, TEXT_BYTES).map_err(|error| {
        let problem = Diagnostic::error(format!("cannot read `{path}`: {}", cause(&error)));
        vec![problem.with_hint("paths are relative to the file that names them")]
    })?;
    let (text, encoding) = yaml::decode(&bytes);
    remarks.extend(encoding.remark(path, &bytes));
    yaml::parse(path, &text)
}
