//! The stage that gathers a region's sprites and loads their art.

use super::World;
use super::run::{Halt, Run};
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::FileSource;
use crate::spec::{PathUse, Region, Word};
use crate::sprite::{Sources, SpriteMode, SpriteSet};

fn gather(region: &Region, mode: SpriteMode, files: &dyn FileSource) -> Sources {
    let mut markers = Vec::from_iter(region.anchors.iter().map(|anchor| anchor.kind().name()));
    markers.extend(region.patterns.iter().map(|pattern| pattern.sprite()));
    Sources::gather(&region.sprites, &markers, mode, files)
}

impl World {
    /// The sprites that a lean compile left out, or what is wrong with their catalogs.
    pub fn load_sprites(&self) -> Result<SpriteSet, Vec<Diagnostic>> {
        let sources = gather(self.region(), self.request.sprites, &*self.request.files);
        if sources.problems.iter().any(Diagnostic::is_error) {
            let problems = sources.problems.into_iter();
            return Err(problems.map(|problem| self.definition.locate(problem)).collect());
        }
        Ok(SpriteSet::new(&sources))
    }
}

impl Run<'_> {
    /// Also gives the places where the catalogs name other files.
    pub(super) fn sprites(
        &mut self,
        mode: SpriteMode,
    ) -> Result<(Keyed<SpriteSet>, Vec<PathUse>), Halt> {
        let mut sources = gather(self.region, mode, self.inputs);
        self.diagnostics.append(&mut sources.problems);
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(Halt::Failed);
        }
        for path in &sources.unused {
            self.inputs.disown(path);
        }

        let paths = std::mem::take(&mut sources.paths);
        let bytes = sources.files.values().map(|file| 16 * file.len()).sum();
        let sources: Keyed<Sources> = Keyed::new(self.key_of_sprites(&sources), sources);
        let set = self
            .stages
            .run("sprites", bytes, &sources, |sources, _| Ok(SpriteSet::new(sources)))?;
        self.diagnostics.extend_from_slice(&set.remarks);
        // Only art that loads belongs to the world, and so to a bundle.
        for path in &set.unusable {
            self.inputs.disown(path);
        }
        Ok((set, paths))
    }

    fn key_of_sprites(&self, sources: &Sources) -> ContentKey {
        let files = sources.files.keys().map(|path| (path, self.inputs.key_of(path)));
        ContentKey::of(&(&sources.entries, Vec::from_iter(files), sources.keeps_frames))
    }
}
