//! Re-rolling the whole world, and stepping through the genomes that have been tried.

use eframe::egui::{Key, Modifiers};

use crate::base::genome::Genome;
use crate::spec::Edit;
use crate::ui::state::{Command, StudioState};

/// It is read from the text, since the world may still be that of an earlier genome.
fn current(state: &StudioState) -> Option<Genome> {
    let text_at = |key| state.project.tree.as_ref()?.find(key)?.text();
    let written = text_at("meta.genome").and_then(|genome| genome.parse().ok());
    written.or(text_at("meta.name").map(Genome::from_name))
}

fn write(state: &mut StudioState, genome: Genome) {
    state.edit(&[Edit::set("meta.genome", genome.to_string())]);
}

pub(in crate::ui) fn new_genome() -> Command {
    Command::new("New genome", |state, context| {
        if let Some(current) = current(state) {
            state.genomes.leave(current);
            write(state, current.at(context.cumulative_frame_nr()));
        }
    })
    .shortcut(Modifiers::COMMAND, Key::R)
}

pub(in crate::ui) fn adopt(genome: Genome) -> Command {
    Command::new("Adopt", move |state, _| {
        if let Some(current) = current(state) {
            state.genomes.leave(current);
        }
        write(state, genome);
    })
}

pub(in crate::ui) fn earlier(state: &StudioState) -> Command {
    Command::new("Earlier genome", |state, _| {
        if let Some(earlier) = current(state).and_then(|current| state.genomes.back_from(current)) {
            write(state, earlier);
        }
    })
    .shortcut(Modifiers::ALT, Key::ArrowLeft)
    .possible_if(state.genomes.has_earlier())
}

pub(in crate::ui) fn later(state: &StudioState) -> Command {
    Command::new("Later genome", |state, _| {
        if let Some(later) = current(state).and_then(|current| state.genomes.forward_from(current))
        {
            write(state, later);
        }
    })
    .shortcut(Modifiers::ALT, Key::ArrowRight)
    .possible_if(state.genomes.has_later())
}
