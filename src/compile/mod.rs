//! Runs the stages in order, each only if its inputs are new: text in, a [`World`] out.

mod cache;
mod comparisons;
mod custom_fields;
mod expectations;
mod features;
mod fingerprint;
mod ground;
mod inputs;
mod models;
mod rasters;
mod request;
mod run;
mod sprites;
mod stages;
mod works;
mod world;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use comparisons::Comparison;
pub(crate) use expectations::Tested;
pub(crate) use request::Request;
pub(crate) use world::World;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::ContentKey;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Progress;
use crate::base::later::Later;
use crate::spec::{self, Definition};
use cache::Cache;
use ground::GroundPreviews;
use inputs::Inputs;
use run::{Halt, Run};
use stages::Stages;

/// Who hears of a compile as it goes, and may stop it.
pub(crate) struct Watchers<'a> {
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn Progress,
    pub previews: GroundPreviews<'a>,
}

pub(crate) struct Outcome {
    /// None if there is an error among the diagnostics.
    pub world: Option<Arc<World>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Every file and folder that was asked for, found or not.
    pub asked: BTreeSet<String>,
}

/// What one of a region's `attempts` came to.
struct Attempt {
    made: Result<World, Halt>,
    diagnostics: Vec<Diagnostic>,
}

impl Attempt {
    fn ends_the_search(&self) -> bool {
        match &self.made {
            Ok(world) => world.needs_no_other_attempt(),
            Err(halt) => matches!(halt, Halt::Cancelled),
        }
    }
}

/// Keeps the results of stages from one compile to the next.
#[derive(Default)]
pub(crate) struct Compiler {
    cache: Cache,
    is_lean: bool,
}

impl Compiler {
    /// For a game: it loads no sprites or models, and leaves the grade until that is asked for.
    pub fn lean() -> Self {
        Self { is_lean: true, ..Self::default() }
    }

    pub fn compile(&mut self, request: &Request, watchers: Watchers) -> Result<Outcome, Cancelled> {
        let Watchers { cancel, progress, previews } = watchers;
        let inputs = Arc::new(Inputs::new(request.files.clone()));
        progress.begin("parse");
        let definition = match spec::load(&request.file, &*inputs) {
            Ok(definition) => Arc::new(definition),
            Err(mut diagnostics) => {
                diagnostics.extend_from_slice(&request.remarks);
                return Ok(Outcome { world: None, diagnostics, asked: inputs.asked() });
            }
        };

        let recorded = Request { files: inputs.clone(), ..request.clone() };
        let is_lean = self.is_lean;
        let mut attempt = |cache: &mut Cache, number: u32, previews: GroundPreviews| {
            let definition = definition.at_attempt(number);
            let region = &definition.region;
            let stages = Stages { cache, edition: region.edition, cancel, progress };
            let mut run = Run::new(stages, &inputs, region, request.reading);
            run.diagnostics = [&request.remarks[..], &definition.remarks].concat();
            let made = make_world(&mut run, recorded.clone(), &definition, previews, is_lean);
            Attempt { made, diagnostics: run.diagnostics }
        };
        let meta = &definition.region.meta;
        // While it searches, a preview might be of ground that is then passed over.
        let previews = previews.filter(|_| !meta.is_searching());
        let mut kept = attempt(&mut self.cache, definition.region.attempt, previews);
        if meta.is_searching()
            && kept.made.as_ref().is_ok_and(|world| !world.needs_no_other_attempt())
        {
            for number in 1..meta.attempts {
                self.cache.trim(false);
                let next = attempt(&mut self.cache, number, None);
                if next.ends_the_search() {
                    kept = next;
                    break;
                }
            }
        }
        let Attempt { made, mut diagnostics } = kept;
        if meta.is_searching() && made.as_ref().is_ok_and(|world| !world.needs_no_other_attempt()) {
            let message =
                format!("none of the {} attempts passes, so the first is kept", meta.attempts);
            diagnostics.push(
                Diagnostic::warning(message)
                    .with_hint("loosen what fails, or allow more")
                    .about("meta.attempts"),
            );
        }
        if let (Ok(world), Some(expected)) = (&made, &request.expected_fingerprint)
            && *expected != world.fingerprint()
        {
            let astray = Diagnostic::warning(
                "this is what the bundle's source makes, which is not the world that the bundle holds",
            );
            diagnostics.push(astray.with_hint("`landwright verify` says what has changed"));
        }
        let mut diagnostics: Vec<_> =
            diagnostics.into_iter().map(|found| definition.locate(found)).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        self.cache.trim(made.is_ok());

        let world = match made {
            Ok(world) => Some(Arc::new(world)),
            Err(Halt::Failed) => None,
            Err(Halt::Cancelled) => return Err(Cancelled),
        };
        Ok(Outcome { world, diagnostics, asked: inputs.asked() })
    }
}

fn make_world(
    run: &mut Run,
    request: Request,
    definition: &Arc<Definition>,
    previews: GroundPreviews,
    is_lean: bool,
) -> Result<World, Halt> {
    // Files are read first, so that a missing one is reported before any long stage runs.
    let (sprites, catalog_paths) =
        if is_lean { Default::default() } else { run.sprites(request.sprites)? };
    let models = if is_lean { Default::default() } else { run.models(request.sprites)? };
    let images = run.field_images()?;
    let (bare, customs) = run.ground(&images, previews)?;
    let (features, grade) = if is_lean {
        (run.features(&bare, customs)?, Later::default())
    } else {
        let (features, grade) = run.features_and_grade(&bare, customs)?;
        (features, grade.into())
    };
    let text = (request.file.path(), request.file.text());
    let mut world = World {
        expectations: Vec::new(),
        properties: features.properties,
        key: ContentKey::of(&(text, request.sprites, request.reading, run.inputs.content_keys())),
        stages: Cache::default(),
        files: run.inputs.contents(),
        paths: definition.paths.iter().cloned().chain(catalog_paths).collect(),
        companions: std::mem::take(&mut run.companions),
        definition: definition.clone(),
        anchors: features.anchors,
        placed: features.settled,
        unsettled: features.placed,
        routes: features.routes,
        fields: features.fields,
        ground: features.ground,
        request,
        bare,
        sprites,
        models,
        grade,
    };
    world.expectations = expectations::test_all(&world, &mut run.stages)?;
    world.stages = run.stages.cache.in_use();
    Ok(world)
}

#[cfg(test)]
pub(crate) mod tests;
