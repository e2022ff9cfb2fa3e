//! Where a region's bundle goes, and for which engines.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::bundle::{Sampling, Target};
use crate::disk::is_zip;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::ui) struct ExportChoices {
    /// A folder, or a zip.
    pub path: PathBuf,
    pub targets: Vec<Target>,
    /// With none, the file's own.
    pub resolution: Option<usize>,
    /// Each export gets the next free number, in the place of replacing the last.
    pub keeps_earlier: bool,
    pub sampling: Sampling,
    /// Each save exports again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_each_save: bool,
}

impl ExportChoices {
    /// Where the next export goes.
    pub fn destination(&self) -> PathBuf {
        let (stem, ending) = if is_zip(&self.path) {
            (self.path.with_extension(""), ".zip")
        } else {
            (self.path.clone(), "")
        };
        let numbered =
            (2..).map(|number| PathBuf::from(format!("{}-{number}{ending}", stem.display())));
        [self.path.clone()]
            .into_iter()
            .chain(numbered)
            .find(|path| !self.keeps_earlier || !path.exists())
            .unwrap_or_default()
    }
}
