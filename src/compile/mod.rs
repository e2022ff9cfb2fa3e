//! Runs the stages in order, each only if its inputs are new: text in, a [`World`] out.

mod assembly;
mod cache;
mod comparisons;
mod custom_fields;
mod expectations;
mod features;
mod fingerprint;
mod ground;
mod inputs;
mod models;
mod previews;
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
pub(crate) use previews::Preview;
pub(crate) use request::Request;
pub(crate) use world::World;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Progress;
use crate::spec;
use assembly::make_world;
use cache::Cache;
use inputs::Inputs;
use previews::{Audience, Previews};
use run::{Halt, Run};
use stages::Stages;

/// Who hears of a compile as it goes, and may stop it.
pub(crate) struct Watchers<'a> {
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn Progress,
    pub previews: Previews<'a>,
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
    /// The last world that it made for someone who watches previews.
    last: Option<Arc<World>>,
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
        let is_watched = previews.is_some();
        let last = self.last.as_deref();
        let mut attempt = |cache: &mut Cache, number: u32, previews: Previews| {
            let definition = definition.at_attempt(number);
            let region = &definition.region;
            let stages =
                Stages { cache, edition: region.edition, cancel, progress, stand_ins: None };
            let mut run = Run::new(stages, &inputs, region, request.reading);
            run.diagnostics = [&request.remarks[..], &definition.remarks].concat();
            let made =
                make_world(&mut run, &recorded, &definition, Audience { previews, last }, is_lean);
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
        if is_watched && world.is_some() {
            self.last = world.clone();
        }
        Ok(Outcome { world, diagnostics, asked: inputs.asked() })
    }
}

#[cfg(test)]
pub(crate) mod tests;
