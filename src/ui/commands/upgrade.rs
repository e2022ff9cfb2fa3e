//! Moving the open region to the newest edition.

use crate::compile::World;
use crate::disk::{DiskError, Origin, check_free_for, parent_of, write_atomically};
use crate::spec::Edition;
use crate::study::Upgrade;
use crate::ui::message::Message;
use crate::ui::state::{Command, Prompt, StudioState};

/// The world of the text as it stands, if that is of an earlier edition.
pub(in crate::ui) fn upgradable(state: &StudioState) -> Option<&World> {
    let world = state.project.world.as_deref()?;
    let is_current = world.request.file.text() == state.project.document().text();
    (is_current && world.region().edition < Edition::NEWEST).then_some(world)
}

pub(in crate::ui) fn ask(state: &StudioState) -> Command {
    Command::new("Upgrade to edition 2…", |state, _| state.prompt = Some(Prompt::Upgrade))
        .possible_if(upgradable(state).is_some())
}

pub(in crate::ui) fn afresh() -> Command {
    Command::new("Upgrade", |state, _| state.edit(&Upgrade::afresh().edits))
}

/// The ground is stored beside the region's file, so there must be one.
pub(in crate::ui) fn keeping(state: &StudioState) -> Command {
    Command::new("Upgrade and keep the world", |state, _| {
        let Some(upgrade) = upgradable(state).map(Upgrade::keeping) else { return };
        match store_the_ground(&upgrade, state.project.document().origin()) {
            Ok(()) => state.edit(&upgrade.edits),
            Err(error) => state.message = Some(Message::failure(error)),
        }
    })
    .possible_if(matches!(state.project.document().origin(), Origin::File(_)))
}

fn store_the_ground(upgrade: &Upgrade, origin: &Origin) -> Result<(), DiskError> {
    let (Some((name, bytes)), Origin::File(region)) = (&upgrade.ground, origin) else {
        return Ok(());
    };
    let file = parent_of(region).join(name);
    check_free_for(&file, bytes)?;
    write_atomically(&file, bytes)
}
