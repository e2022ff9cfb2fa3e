//! Runs the stages in order, each only if its inputs are new: text in, a [`World`] out.

mod cache;
mod custom_fields;
mod features;
mod fingerprint;
mod ground;
mod inputs;
mod rasters;
mod request;
mod run;
mod sprites;
mod stages;
mod works;
mod world;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use request::Request;
pub(crate) use world::World;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::ContentKey;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Progress;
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

/// Keeps the results of stages from one compile to the next.
#[derive(Default)]
pub(crate) struct Compiler {
    cache: Cache,
}

impl Compiler {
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

        let region = &definition.region;
        let stages = Stages { cache: &mut self.cache, edition: region.edition, cancel, progress };
        let mut run = Run::new(stages, &inputs, region, request.reading);
        run.diagnostics = [&request.remarks[..], &definition.remarks].concat();
        let recorded = Request { files: inputs.clone(), ..request.clone() };
        let made = make_world(&mut run, recorded, &definition, previews);
        if let (Ok(world), Some(expected)) = (&made, &request.expected_fingerprint)
            && *expected != world.fingerprint()
        {
            let astray = Diagnostic::warning(
                "this is what the bundle's source makes, which is not the world that the bundle holds",
            );
            run.diagnostics.push(astray.with_hint("`landwright verify` says what has changed"));
        }
        let mut diagnostics: Vec<_> =
            run.diagnostics.into_iter().map(|found| definition.locate(found)).collect();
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
) -> Result<World, Halt> {
    // Files are read first, so that a missing one is reported before any long stage runs.
    let (sprites, catalog_paths) = run.sprites(request.sprites)?;
    let images = run.field_images()?;
    let (bare, customs) = run.ground(&images, previews)?;
    let (features, grade) = run.features_and_grade(&bare, customs)?;
    let text = (request.file.path(), request.file.text());
    Ok(World {
        key: ContentKey::of(&(text, request.sprites, request.reading, run.inputs.content_keys())),
        stages: run.stages.cache.in_use(),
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
        grade,
    })
}

#[cfg(test)]
pub(crate) mod tests;
