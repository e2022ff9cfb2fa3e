//! The stage that gathers a region's sprites and loads their art.

use super::World;
use super::run::{Halt, Run};
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::FileSource;
use crate::spec::{PathUse, Region, Word};
use crate::sprite::{Sources, SpriteMode, SpriteSet, SpriteSource};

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
        let art = sources.entries.iter().filter_map(|entry| entry.art.as_ref());
        let bytes = art.map(|(_, file)| 16 * file.len()).sum();
        let sources: Keyed<Sources> = Keyed::new(self.key_of_sprites(&sources), sources);
        let set = self
            .stages
            .run("sprites", bytes, &sources, |sources, _| Ok(SpriteSet::new(sources)))?;
        self.diagnostics.extend_from_slice(&set.remarks);
        // Only art that loads belongs to the world, and so to a bundle.
        for (entry, sprite) in sources.entries.iter().zip(&set.sprites) {
            if let (Some((path, _)), None) = (&entry.art, &sprite.art) {
                self.inputs.disown(path);
            }
        }
        Ok((set, paths))
    }

    fn key_of_sprites(&self, sources: &Sources) -> ContentKey {
        let mut contents = Vec::new();
        // Every field is named, so that a new one cannot be forgotten here.
        for SpriteSource { id, group, design, art, declines_art } in &sources.entries {
            let art = art.as_ref().map(|(path, _)| (path, self.inputs.key_of(path)));
            contents.push((id, group, design, art, declines_art));
        }
        ContentKey::of(&contents)
    }
}
