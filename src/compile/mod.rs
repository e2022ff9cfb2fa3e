//! Runs the stages in order, each only if its inputs are new: text in, a [`World`] out.

mod cache;
mod features;
mod fingerprint;
mod ground;
mod inputs;
mod rasters;
mod world;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use cache::ContentKey;
pub(crate) use world::World;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, Progress};
use crate::grade::{BiomeShares, Grade, ReliefMeasurements};
use crate::spec::{self, Definition, Edit, PathUse, Reading, Region, Word};
use crate::sprite::{Sources, SpriteMode, SpriteSet};
use crate::terrain::Ground;
use crate::yaml::EditError;
use cache::Cache;
use inputs::Inputs;

/// What to compile.
#[derive(Clone)]
pub(crate) struct Request {
    /// The region file's name.
    pub name: String,
    pub text: String,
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
        let text = edits.iter().try_fold(self.text.clone(), |text, edit| {
            edit.apply(&self.name, &text, &*self.files)
        })?;
        Ok(Self {
            expected_fingerprint: self.expected_fingerprint.clone().filter(|_| text == self.text),
            text,
            ..self.clone()
        })
    }

    /// The text for a file of its own, which makes the same world. An old bundle's source is read as
    /// it was, which a file has to say wherever that matters.
    pub fn standalone_text(&self) -> String {
        let corrected =
            if self.reading == Reading::First { self.corrected_keys() } else { Vec::new() };
        let edits = Vec::from_iter(corrected.iter().map(|key| Edit::set(key, 1)));
        self.edited(&edits).map_or_else(|_| self.text.clone(), |edited| edited.text)
    }

    fn corrected_keys(&self) -> Vec<String> {
        let inputs = Inputs::new(self.files.clone());
        let Ok(definition) = spec::load(&self.name, &self.text, &inputs) else { return Vec::new() };
        let watchers = Watchers { cancel: &Cancel::default(), progress: &mut (), previews: None };
        let mut cache = Cache::default();
        let mut run = Run::new(&mut cache, &inputs, watchers, &definition.region, Reading::Second);
        // A file that cannot be read is reported when the text is compiled.
        let _ = run.layer_rasters();
        for pattern in &definition.region.patterns {
            let _ = run.pattern_mask(pattern);
        }
        run.corrected
    }
}

/// Who hears of a compile as it goes, and may stop it.
pub(crate) struct Watchers<'a> {
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn Progress,
    /// Is shown the same ground at lower resolutions, while the full one is computed.
    pub previews: Option<&'a mut (dyn FnMut(Ground) + Send)>,
}

pub(crate) struct Outcome {
    /// None if there is an error among the diagnostics.
    pub world: Option<Arc<World>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Every file and folder that was asked for, found or not.
    pub asked: BTreeSet<String>,
}

/// Keeps the results of stages from one compile to the next.
#[derive(Default)]
pub(crate) struct Compiler {
    cache: Cache,
}

/// Why a compile ended early.
enum Halt {
    Cancelled,
    /// The reason is among the diagnostics.
    Failed,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// One compile under way.
struct Run<'a, 'w> {
    cache: &'a mut Cache,
    inputs: &'a Inputs,
    watchers: Watchers<'w>,
    region: &'a Region,
    reading: Reading,
    diagnostics: Vec<Diagnostic>,
    /// See [`World::companions`].
    companions: BTreeSet<(String, String)>,
    /// The `reading` keys at which 1 would give another world.
    corrected: Vec<String>,
}

impl Compiler {
    pub fn compile(&mut self, request: &Request, watchers: Watchers) -> Result<Outcome, Cancelled> {
        let inputs = Arc::new(Inputs::new(request.files.clone()));
        watchers.progress.begin("parse");
        let definition = match spec::load(&request.name, &request.text, &*inputs) {
            Ok(definition) => Arc::new(definition),
            Err(mut diagnostics) => {
                diagnostics.extend_from_slice(&request.remarks);
                return Ok(Outcome { world: None, diagnostics, asked: inputs.asked() });
            }
        };
        let mut run =
            Run::new(&mut self.cache, &inputs, watchers, &definition.region, request.reading);
        run.diagnostics = [&request.remarks[..], &definition.remarks].concat();
        let world = run.world(&Request { files: inputs.clone(), ..request.clone() }, &definition);
        if world.as_ref().is_ok_and(|world| {
            request
                .expected_fingerprint
                .as_ref()
                .is_some_and(|expected_fingerprint| *expected_fingerprint != world.fingerprint())
        }) {
            let astray = Diagnostic::warning(
                "this is what the bundle's source makes, which is not the world that the bundle holds",
            );
            run.diagnostics.push(astray.with_hint("`landwright verify` says what has changed"));
        }
        let mut diagnostics: Vec<_> =
            run.diagnostics.into_iter().map(|found| definition.locate(found)).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        self.cache.trim(world.is_ok());
        match world {
            Err(Halt::Cancelled) => Err(Cancelled),
            world => {
                Ok(Outcome { world: world.ok().map(Arc::new), diagnostics, asked: inputs.asked() })
            }
        }
    }
}

impl<'a, 'w> Run<'a, 'w> {
    fn new(
        cache: &'a mut Cache,
        inputs: &'a Inputs,
        watchers: Watchers<'w>,
        region: &'a Region,
        reading: Reading,
    ) -> Self {
        Self {
            cache,
            inputs,
            watchers,
            region,
            reading,
            diagnostics: Vec::new(),
            companions: BTreeSet::new(),
            corrected: Vec::new(),
        }
    }

    fn world(&mut self, request: &Request, definition: &Arc<Definition>) -> Result<World, Halt> {
        // Files are read first, so that a missing one is reported before any long stage runs.
        let (sprites, catalog_paths) = self.sprites(request.sprites)?;
        let (ground, keys) = self.ground()?;
        // The grade needs only the relief, so it is measured while things are placed.
        let is_graded = self.cache.holds(keys.relief.and("grade"));
        let mut measured = None;
        let measure = || ReliefMeasurements::measure(ground.relief(), true);
        let (anchors, features) = rayon::in_place_scope(|scope| {
            if !is_graded {
                scope.spawn(|_| measured = Some(measure()));
            }
            let anchors = self.anchors(&ground, keys.water)?;
            self.features(&ground, keys.ground, &anchors).map(|features| (anchors, features))
        })?;
        let readings =
            self.stage("grade", keys.relief, 1 << 18, |_| Ok(measured.unwrap_or_else(measure)))?;
        let colors = ground.biomes.table.types.iter().map(|biome| biome.color);
        let biomes: Vec<_> = ground.biomes.shares.iter().copied().zip(colors).collect();
        let grade = Grade::new(
            &readings,
            BiomeShares { shares: Some(&ground.biomes.shares), colors: Some(&biomes) },
            Some(self.region),
        );

        Ok(World {
            request: request.clone(),
            masks: features.masks,
            stages: self.cache.in_use(),
            files: self.inputs.contents(),
            paths: definition.paths.iter().cloned().chain(catalog_paths).collect(),
            companions: std::mem::take(&mut self.companions),
            definition: definition.clone(),
            placed: features.placed,
            traits: features.traits,
            ground,
            anchors,
            sprites,
            grade,
        })
    }

    /// The result of a stage whose inputs hash to `key`, which takes about `bytes` of memory.
    fn stage<T: Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        key: ContentKey,
        bytes: usize,
        make: impl FnOnce(&mut Watchers) -> Result<T, Halt>,
    ) -> Result<Arc<T>, Halt> {
        self.watchers.cancel.check()?;
        self.cache.get_or_make(key.and(name), bytes, || {
            self.watchers.progress.begin(name);
            make(&mut self.watchers)
        })
    }

    fn fail(&mut self, error: Diagnostic) -> Halt {
        self.diagnostics.push(error);
        Halt::Failed
    }

    fn sprites(&mut self, mode: SpriteMode) -> Result<(Arc<SpriteSet>, Vec<PathUse>), Halt> {
        let region = self.region;
        let anchors = region.anchors.iter().map(|anchor| anchor.kind().name());
        let markers: Vec<&str> =
            anchors.chain(region.patterns.iter().map(|pattern| pattern.sprite())).collect();
        let mut sources = Sources::gather(&region.sprites, &markers, mode, self.inputs);
        self.diagnostics.append(&mut sources.problems);
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(Halt::Failed);
        }
        for path in &sources.unused {
            self.inputs.disown(path);
        }
        let contents = sources.entries.iter().map(|entry| {
            let art = entry.art.as_ref().map(|(path, _)| (path, self.inputs.key_of(path)));
            (&entry.id, entry.group, &entry.design, entry.declines_art, art)
        });
        let key = ContentKey::default().and(&contents.collect::<Vec<_>>());
        let bytes =
            sources.entries.iter().filter_map(|entry| Some(16 * entry.art.as_ref()?.1.len())).sum();
        let set = self.stage("sprites", key, bytes, |_| Ok(SpriteSet::new(&sources)))?;
        self.diagnostics.extend_from_slice(&set.remarks);
        // Only art that loads belongs to the world, and so to a bundle.
        for (entry, _) in
            sources.entries.iter().zip(&set.sprites).filter(|(_, sprite)| sprite.art.is_none())
        {
            if let Some((path, _)) = &entry.art {
                self.inputs.disown(path);
            }
        }
        Ok((set, sources.paths))
    }
}

#[cfg(test)]
pub(crate) mod tests;
