//! What to compile.

use std::sync::Arc;

use super::cache::Cache;
use super::inputs::Inputs;
use super::run::Run;
use super::stages::Stages;
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::FileSource;
use crate::base::genome::Genome;
use crate::spec::{self, Edit, Reading};
use crate::sprite::SpriteMode;
use crate::yaml::{Change, EditError, YamlFile};

#[derive(Clone)]
pub(crate) struct Request {
    /// The region's own file, whose path is its name alone.
    pub file: YamlFile,
    /// The region's folder.
    pub files: Arc<dyn FileSource>,
    pub sprites: SpriteMode,
    /// The fingerprint that a bundle says this text gives.
    pub expected_fingerprint: Option<String>,
    /// For files whose `reading` is not written. A bundle is read as it was when it was written.
    pub reading: Reading,
    /// About the file that the text came from.
    pub remarks: Vec<Diagnostic>,
}

impl Request {
    /// The same request with these edits made to its text: all of them, or none.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let mut edited = self.clone();
        for edit in edits {
            edited.file = edit.apply(&edited.file, &*self.files)?;
        }
        // An attempt is one of a certain genome's.
        let sets_the_attempt = edits.iter().any(|edit| edit.key() == "meta.attempt");
        if edited.written("meta.attempt").is_some()
            && edited.genome() != self.genome()
            && !sets_the_attempt
        {
            edited.file =
                Edit::new("meta.attempt", Change::Remove).apply(&edited.file, &*self.files)?;
        }
        if edited.file != self.file {
            edited.expected_fingerprint = None;
        }
        Ok(edited)
    }

    fn written(&self, key: &str) -> Option<&str> {
        self.file.tree().ok()?.find(key)?.text()
    }

    fn genome(&self) -> Option<Genome> {
        let written = self.written("meta.genome").and_then(|genome| genome.parse().ok());
        written.or(self.written("meta.name").map(Genome::from_name))
    }

    /// The text for a file of its own, which makes the same world. An old bundle's source is read as
    /// it was, which a file has to say wherever that matters.
    pub fn standalone_text(&self) -> String {
        let mut edits = Vec::new();
        if self.reading == Reading::First {
            edits.extend(self.corrected_keys().iter().map(|key| Edit::set(key, 1)));
        }
        let edited = self.edited(&edits);
        edited.as_ref().unwrap_or(self).file.text().to_owned()
    }

    fn corrected_keys(&self) -> Vec<String> {
        let inputs = Inputs::new(self.files.clone());
        let Ok(definition) = spec::load(&self.file, &inputs) else { return Vec::new() };
        let region = &definition.region;
        let stages = Stages {
            cache: &mut Cache::default(),
            edition: region.edition,
            cancel: &Cancel::default(),
            progress: &mut (),
            stand_ins: None,
        };
        let mut run = Run::new(stages, &inputs, region, Reading::Second);
        // A file that cannot be read is reported when the text is compiled.
        let _ = run.layer_rasters();
        for pattern in &region.patterns {
            let _ = run.pattern_mask(pattern);
        }
        run.corrected
    }
}
