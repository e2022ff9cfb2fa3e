//! From a path and the flags to a compiled world, as every command does it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;

use super::{Failure, report};
use crate::base::cancel::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Progress, ProgressFn};
use crate::base::genome::Genome;
use crate::base::limits::RESOLUTION;
use crate::compile::{Compiler, Outcome, Request, Watchers, World};
use crate::disk::{Opened, Origin, Sample, Stopwatch};
use crate::spec::{self, Edit};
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
        let mut edits = Vec::new();
        if let Some(genome) = self.genome {
            edits.push(Edit::set("meta.genome", genome.to_string()));
        }
        if let Some(samples) = self.resolution {
            edits.push(Edit::set("terrain.resolution", samples));
        }
        edits
    }

    pub fn sprite_mode(&self) -> SpriteMode {
        let forced = std::env::var(PROCEDURAL_VARIABLE).is_ok_and(|value| {
            matches!(&*value.trim().to_lowercase(), "1" | "true" | "yes" | "on")
        });
        self.sprites.unwrap_or(if forced { SpriteMode::Procedural } else { SpriteMode::Authored })
    }
}

/// The region file that a path stands for, since a bundle or a heightmap cannot be edited.
pub(super) fn editable_file(path: &Path) -> Result<PathBuf, Failure> {
    let Origin::File(file) = Origin::at(path) else {
        let path = path.display();
        let hint = format!("`landwright new DIR --from {path}` starts one from it");
        return Err(Failure::Other(format!("{path} is not a region file; {hint}")));
    };
    Ok(file)
}

pub(super) struct OpenRegion {
    pub origin: Origin,
    pub request: Request,
}

pub(super) struct Compiled {
    pub outcome: Outcome,
    pub timings: Vec<(&'static str, f64)>,
}

impl OpenRegion {
    pub fn of(origin: Origin, sprites: SpriteMode) -> Result<Self, Failure> {
        let Opened { text, remarks, .. } = origin.open()?;
        let request = Request { remarks, ..origin.request(text, sprites) };
        Ok(Self { origin, request })
    }

    pub fn open(path: &Path, overrides: &Overrides) -> Result<Self, Failure> {
        if let Ok(sample) = Sample::from_str(&path.to_string_lossy(), false)
            && !path.exists()
        {
            let name = sample.name();
            let hint = format!("`landwright new {name} --from {name}` copies the sample here");
            return Err(Failure::Other(format!(
                "cannot read {name}: there is no such file; {hint}"
            )));
        }
        let mut source = Self::of(Origin::at(path), overrides.sprite_mode())?;
        let edits = if source.is_library() { Vec::new() } else { overrides.edits() };
        for edit in edits {
            match source.edit(&edit) {
                // Compiling will say what is wrong with the file, and where.
                Err(EditError::Unreadable(_)) => break,
                other => other?,
            }
        }
        Ok(source)
    }

    pub fn is_library(&self) -> bool {
        self.request.file.tree().is_ok_and(spec::is_library)
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.request = self.request.edited(std::slice::from_ref(edit))?;
        Ok(())
    }

    pub fn print(&self, diagnostics: &[Diagnostic]) {
        let folder = match &self.origin {
            Origin::Bundle(path) => path.join("source"),
            other => other.folder().unwrap_or(Path::new(".")).to_owned(),
        };
        for found in diagnostics {
            // A bare heightmap has no file to point into.
            let place = if let Origin::Heightmap(_) = self.origin {
                Default::default()
            } else {
                found.place.clone()
            };
            report::diagnostic(&found.clone().at(place), &folder);
        }
    }

    /// Compiles, and prints the diagnostics.
    pub fn compile(&self) -> Compiled {
        let compiled = self.compile_silently();
        self.print(&compiled.outcome.diagnostics);
        compiled
    }

    pub fn compile_silently(&self) -> Compiled {
        let mut stopwatch = Stopwatch::default();
        let spinner = report::spinner();
        let mut progress = ProgressFn(|stage| {
            spinner.set_message(stage);
            stopwatch.begin(stage);
        });
        let watchers =
            Watchers { cancel: &Cancel::default(), progress: &mut progress, previews: None };
        let outcome = Compiler::default()
            .compile(&self.request, watchers)
            .expect("nothing can cancel this compile");
        let timings = stopwatch.stop();
        spinner.finish_and_clear();
        Compiled { outcome, timings }
    }

    pub fn world(&self) -> Result<Arc<World>, Failure> {
        self.compile().outcome.world.ok_or(Failure::Reported)
    }
}
