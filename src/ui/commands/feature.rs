//! The commands on the selected pattern and instance.

use eframe::egui::{Context, Key};

use crate::bundle::{address, snapshot};
use crate::study::curation::{self, MOST_PINNED};
use crate::ui::workspace::{Chosen, Workspace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) enum OnFeature {
    Pin,
    Unpin,
    Drop,
    CopyAddress,
    CopySnapshot,
    PinAll,
    Reroll,
    Hide,
    Alone,
}

impl OnFeature {
    /// Its name in a menu and on a small button, and what it does.
    pub(super) fn words(self) -> [&'static str; 3] {
        match self {
            Self::Pin => [
                "Pin the instance",
                "Pin",
                "Keeps it here, whatever the genome and the rules say. Dragging it does too.",
            ],
            Self::Unpin => ["Unpin the instance", "Unpin", "Leaves it to chance again."],
            Self::Drop => {
                ["Drop the instance", "Drop", "Leaves its site empty. The others keep their ids."]
            }
            Self::CopyAddress => ["Copy the address", "Copy address", ""],
            Self::CopySnapshot => {
                ["Copy the snapshot", "Copy snapshot", "The JSON that a bundle holds for it."]
            }
            Self::PinAll => [
                "Pin the whole pattern",
                "Pin all",
                "Makes every id safe for quests. Up to 500 instances.",
            ],
            Self::Reroll => [
                "Re-roll the selection",
                "Re-roll",
                "Gives it another seed. Only it moves, with whatever refers to it.",
            ],
            Self::Hide => ["Hide the pattern", "Hide", "In the views only; it stays in the world."],
            Self::Alone => {
                ["Show the pattern alone", "Alone", "Hides every other pattern in the views."]
            }
        }
    }

    pub(super) fn key(self) -> Option<Key> {
        match self {
            Self::Pin => Some(Key::P),
            Self::Unpin => Some(Key::U),
            Self::Drop => Some(Key::X),
            Self::Reroll => Some(Key::R),
            Self::Hide => Some(Key::H),
            Self::Alone => Some(Key::I),
            Self::CopyAddress | Self::CopySnapshot | Self::PinAll => None,
        }
    }

    pub(super) fn is_possible(self, workspace: &Workspace) -> bool {
        let Some(Chosen { placed, instance, .. }) = workspace.chosen() else {
            return self == Self::Reroll
                && workspace.shared.selection.key.starts_with("terrain.layers.");
        };
        match self {
            Self::Pin => instance.is_some_and(|one| !one.pinned),
            Self::Unpin => instance.is_some_and(|one| one.pinned),
            Self::Drop | Self::CopyAddress | Self::CopySnapshot => instance.is_some(),
            Self::PinAll => {
                placed.instances.len() <= MOST_PINNED
                    && placed.instances.iter().any(|one| !one.pinned)
            }
            Self::Reroll | Self::Hide | Self::Alone => true,
        }
    }

    pub(super) fn is_on(self, workspace: &Workspace) -> bool {
        let visibility = &workspace.shared.visibility;
        let id = workspace.shared.selection.id();
        match self {
            Self::Hide => visibility.hidden.contains(id),
            Self::Alone => visibility.alone.as_deref() == Some(id),
            _ => false,
        }
    }

    pub fn perform(self, workspace: &mut Workspace, context: &Context) -> Option<()> {
        let tree = workspace.project.tree.as_ref()?;
        let was_on = self.is_on(workspace);
        let chosen = workspace.chosen();
        let one = chosen.and_then(|chosen| Some((chosen.world, chosen.pattern, chosen.instance?)));
        let edits = &mut workspace.requests.edits;
        let shared = &mut *workspace.shared;
        let id = shared.selection.id().to_owned();
        match self {
            Self::Pin => {
                edits.extend(one.map(|(_, pattern, one)| curation::pin(tree, pattern, &[*one]))?)
            }
            Self::Unpin => {
                edits.extend(one.map(|(_, pattern, one)| curation::unpin(tree, pattern, one))?)
            }
            Self::Drop => {
                edits.extend(one.map(|(_, pattern, one)| curation::drop(tree, pattern, one))?)
            }
            Self::CopyAddress => {
                context.copy_text(one.map(|(world, pattern, one)| address(world, pattern, one))?)
            }
            Self::CopySnapshot => context.copy_text(
                one.map(|(world, pattern, one)| format!("{:#}", snapshot(world, pattern, one)))?,
            ),
            Self::PinAll => {
                edits.extend(curation::pin(tree, chosen?.pattern, &chosen?.placed.instances))
            }
            Self::Reroll => edits.extend(curation::reroll(tree, &shared.selection.key)),
            Self::Hide if was_on => drop(shared.visibility.hidden.remove(&id)),
            Self::Hide => drop(shared.visibility.hidden.insert(id)),
            Self::Alone => shared.visibility.alone = (!was_on).then_some(id),
        }
        Some(())
    }
}
