//! The stage that loads the patterns' authored models.

use super::run::{Halt, Run};
use crate::base::content::{ContentKey, Keyed};
use crate::model::{ModelSet, ModelSources};
use crate::sprite::SpriteMode;

impl Run<'_> {
    pub(super) fn models(&mut self, mode: SpriteMode) -> Result<Keyed<ModelSet>, Halt> {
        let sources = ModelSources::gather(self.region, mode, self.inputs);
        if sources.wanted.is_empty() {
            return Ok(Keyed::default());
        }
        let files = sources
            .files
            .iter()
            .map(|(path, bytes)| (path, self.inputs.key_of(path), bytes.as_ref().err()));
        let key = ContentKey::of(&(&sources.wanted, Vec::from_iter(files)));
        let bytes = sources.files.values().flatten().map(|file| 8 * file.len()).sum();
        let sources: Keyed<ModelSources> = Keyed::new(key, sources);
        let set =
            self.stages.run("models", bytes, &sources, |sources, _| Ok(ModelSet::new(sources)))?;
        self.diagnostics.extend_from_slice(&set.remarks);
        // Only a model that loads belongs to the world, and so to a bundle.
        let loads = |path: &String| set.authored.values().any(|one| one.path == *path);
        let companions =
            Vec::from_iter(sources.companions.iter().filter(|(_, model)| loads(model)).cloned());
        for path in sources.files.keys() {
            if !loads(path) && companions.iter().all(|(companion, _)| companion != path) {
                self.inputs.disown(path);
            }
        }
        self.companions.extend(companions);
        Ok(set)
    }
}
