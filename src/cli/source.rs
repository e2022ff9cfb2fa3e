//! From a path and the flags to a compiled world, as every command does it.

use std::path::Path;
use std::sync::Arc;

use super::{Failure, report};
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::limits::RESOLUTION;
use crate::compile::{Compiler, Outcome, Request, Watchers, World};
use crate::disk::{Origin, Stopwatch};
use crate::spec::Edit;
use crate::sprite::SpriteMode;
use crate::yaml::EditError;

const PROCEDURAL_VARIABLE: &str = "MC_USE_PROCEDURAL_SPRITES";

#[derive(clap::Args)]
pub(super) struct Overrides {
    /// Use this genome in place of the file's
    #[arg(long, global = true, value_name = "HEX")]
    genome: Option<Genome>,
    /// Use this many samples from west to east
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=RESOLUTION as u64))]
    resolution: Option<u64>,
    /// Which art to use [default: procedural if MC_USE_PROCEDURAL_SPRITES=1, else authored]
    #[arg(long, global = true)]
    sprites: Option<SpriteMode>,
}

impl Overrides {
    /// The flags as edits, so that a bundle's source makes the world that the bundle holds.
    pub fn edits(&self) -> Vec<Edit> {
        let genome = self.genome.map(|genome| Edit::set("meta.genome", genome.to_string()));
        genome
            .into_iter()
            .chain(self.resolution.map(|samples| Edit::set("terrain.resolution", samples)))
            .collect()
    }

    pub fn sprite_mode(&self) -> SpriteMode {
        let forced = std::env::var(PROCEDURAL_VARIABLE).is_ok_and(|value| {
            matches!(&*value.trim().to_lowercase(), "1" | "true" | "yes" | "on")
        });
        self.sprites.unwrap_or(if forced { SpriteMode::Procedural } else { SpriteMode::Authored })
    }
}

pub(super) struct Source {
    pub origin: Origin,
    pub request: Request,
}

pub(super) struct Compiled {
    pub outcome: Outcome,
    pub timings: Vec<(&'static str, f64)>,
}

impl Source {
    pub fn open(path: &Path, overrides: &Overrides) -> Result<Self, Failure> {
        let origin = Origin::at(path);
        let mut source =
            Self { request: origin.request(origin.open()?.text, overrides.sprite_mode()), origin };
        for edit in overrides.edits() {
            match source.edit(&edit) {
                // Compiling will say what is wrong with the file, and where.
                Err(EditError::Unreadable(_)) => break,
                other => other?,
            }
        }
        Ok(source)
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.request = self.request.edited(std::slice::from_ref(edit))?;
        Ok(())
    }

    pub fn print(&self, diagnostics: &[Diagnostic]) {
        diagnostics.iter().for_each(|found| {
            report::diagnostic(found, self.origin.folder().unwrap_or(Path::new(".")))
        });
    }

    /// Compiles, and prints the diagnostics.
    pub fn compile(&self) -> Compiled {
        let mut stopwatch = Stopwatch::default();
        let watchers =
            Watchers { cancel: &Cancel::default(), progress: &mut stopwatch, previews: None };
        let outcome = Compiler::default()
            .compile(&self.request, watchers)
            .expect("nothing can cancel this compile");
        let timings = stopwatch.stop();
        self.print(&outcome.diagnostics);
        Compiled { outcome, timings }
    }

    pub fn world(&self) -> Result<Arc<World>, Failure> {
        self.compile().outcome.world.ok_or(Failure::Reported)
    }
}
