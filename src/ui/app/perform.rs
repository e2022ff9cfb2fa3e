//! Carries out the commands.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Context, gui_zoom};

use super::Studio;
use crate::base::genome::Genome;
use crate::base::limits::ASSET_BYTES;
use crate::base::words::counted;
use crate::bundle::Stored;
use crate::compile::Request;
use crate::compile::World;
use crate::disk::{Origin, Sample, open_bundle};
use crate::project::Document;
use crate::spec::Edit;
use crate::spec::restructure::Item;
use crate::sprite::SpriteMode;
use crate::ui::commands::{Command, OnEntry};
use crate::ui::dock::Pane;
use crate::ui::files::{Leaving, Purpose};
use crate::ui::prompt::Prompt;
use crate::ui::status::Message;
use crate::ui::studies::Sweeps;
use crate::ui::workspace::{Requests, Rolls, Selection, Visit, Workspace};

impl Studio {
    pub(super) fn perform(&mut self, command: Command, context: &Context) {
        let Self { project, themes, settings, shared, files, .. } = self;
        match command {
            Command::New => files.leave(Leaving::For(Origin::Sample(Sample::Blank))),
            Command::Ask(purpose) => files.choose(purpose, project, context),
            Command::OpenTyped => files.type_path(Purpose::Open, project),
            Command::OpenSample(sample) => files.leave(Leaving::For(Origin::Sample(sample))),
            Command::OpenRecent(path) => files.leave(Leaving::For(Origin::File(path))),
            Command::Save => files.save(project, context),
            Command::Export | Command::ExportAgain => {
                files.export(command == Command::ExportAgain, project, settings)
            }
            Command::Quit => files.leave(Leaving::Quit),
            Command::Undo => project.change(Document::undo),
            Command::Redo => project.change(Document::redo),
            Command::NewGenome => self.roll(|rolls, current| {
                Some(rolls.branch(current, current.at(context.cumulative_frame_nr())))
            }),
            Command::EarlierGenome => self
                .roll(|rolls, current| rolls.earlier.pop().inspect(|_| rolls.later.push(current))),
            Command::LaterGenome => self
                .roll(|rolls, current| rolls.later.pop().inspect(|_| rolls.earlier.push(current))),
            Command::CompileAgain => project.recompile(),
            Command::Cancel if files.cancel_export() => {}
            Command::Cancel => project.stop(),
            Command::Palette => {
                self.prompt = Some(Prompt::Palette { query: String::new(), chosen: 0 })
            }
            Command::Select(key) => shared.selection = Selection::of(key),
            Command::GoToLine(line, column) => {
                (settings.side, shared.line) = (Some(Pane::Text), Some((line, Some(column))))
            }
            Command::Entry(command, key) => _ = self.on_entry(command, key),
            Command::Feature(command) => {
                let mut requests = Requests::default();
                command.perform(
                    &mut Workspace { project, themes, settings, shared, requests: &mut requests },
                    context,
                );
                self.edit(&requests.edits);
            }
            Command::ShowAllPatterns => shared.visibility = Default::default(),
            Command::CompareSprites => shared.sprite_preview.compares ^= true,
            Command::SwitchChunks => shared.shows_chunks ^= true,
            Command::StandAtCursor => {
                shared.visit = shared.cursor.map(|at| Visit { at, stands: true, facing: None })
            }
            Command::StandBySelection => {
                shared.visit = Workspace {
                    project,
                    themes,
                    settings,
                    shared,
                    requests: &mut Requests::default(),
                }
                .vantage()
            }
            Command::Beside(pane) => {
                settings.side = Some(pane).filter(|_| settings.side != Some(pane))
            }
            Command::Evidence(axis) => {
                shared.studies.axis = Some(axis).filter(|_| shared.studies.axis != Some(axis))
            }
            Command::StartSweep => {
                settings.side = Some(Pane::Sweep);
                Sweeps::start(
                    &mut Workspace {
                        project,
                        themes,
                        settings,
                        shared,
                        requests: &mut Requests::default(),
                    },
                    context,
                );
            }
            Command::PinBaseline => {
                let named =
                    |world: Arc<World>| (format!("genome {}", world.region().genome()), world);
                settings.side = Some(Pane::Compare);
                shared.studies.comparison.baseline = project.world.clone().map(named);
            }
            Command::CompareWith(path) => {
                (settings.side, shared.studies.comparison.awaited) =
                    (Some(Pane::Compare), Some(path))
            }
            Command::Restore(path) => self.restore(path),
            Command::SwitchRules => settings.shows_rules ^= true,
            Command::SwitchSprites if project.sprite_mode() == SpriteMode::Authored => {
                project.set_sprite_mode(SpriteMode::Procedural)
            }
            Command::SwitchSprites => project.set_sprite_mode(SpriteMode::Authored),
            Command::Maximise(pane) => self.dock.maximise(pane),
            Command::ResetLayout => {
                settings.side = None;
                self.dock.reset_layout();
                context.data_mut(|data| {
                    data.remove_by_type::<eframe::egui::containers::panel::PanelState>()
                });
            }
            Command::ZoomIn => gui_zoom::zoom_in(context),
            Command::ZoomOut => gui_zoom::zoom_out(context),
            Command::ResetZoom => context.set_zoom_factor(1.0),
            Command::Theme(name) => settings.theme = name,
            Command::MapPalette(name) => settings.palette = name,
            Command::CopyTheme | Command::CopyPalette => {
                let chosen = if command == Command::CopyTheme {
                    &mut settings.theme
                } else {
                    &mut settings.palette
                };
                self.message =
                    Some(themes.copy(chosen).map_or_else(Message::failure, |(name, path)| {
                        *chosen = name;
                        Message::success(format!("Edit {} in any editor", path.display()))
                    }));
            }
        }
    }

    /// Takes a bundle's text as one more step of the history or, if the files that it names are no longer
    /// the same, opens the bundle itself.
    fn restore(&mut self, path: PathBuf) {
        let own = self.project.document().origin().request(String::new(), SpriteMode::Authored);
        let is_unchanged = |bundle: &Stored| {
            let mut named = bundle.manifest.files.keys().filter_map(|path| {
                Some((path, path.strip_prefix("source/").filter(|name| *name != Sample::FILE)?))
            });
            named.all(|(stored, name)| {
                bundle
                    .read(stored)
                    .ok()
                    .zip(own.files.read(name, ASSET_BYTES).ok())
                    .is_some_and(|(then, now)| then == now)
            })
        };
        match (open_bundle(&path), Origin::Bundle(path.clone()).open()) {
            (Err(error), _) | (_, Err(error)) => self.message = Some(Message::failure(error)),
            (Ok(bundle), Ok(opened)) if is_unchanged(&bundle) => {
                let reading = bundle.manifest.reading;
                let text = Request { file: own.file.with_text(opened.text), reading, ..own }
                    .standalone_text();
                self.project.change(|document| document.replace(text, false))
            }
            (Ok(_), Ok(_)) => self.files.leave(Leaving::For(Origin::Bundle(path))),
        }
    }

    /// The genome is read from the text, since the world may still be an earlier roll's.
    fn roll(&mut self, next: impl FnOnce(&mut Rolls, Genome) -> Option<Genome>) {
        let text_at = |key| self.project.tree.as_ref()?.find(key)?.text();
        let current = text_at("meta.genome")
            .and_then(|genome| genome.parse().ok())
            .or(text_at("meta.name").map(Genome::from_name));
        let next = current.and_then(|current| next(&mut self.shared.rolls, current));
        self.edit(&Vec::from_iter(next.map(|genome| Edit::set("meta.genome", genome.to_string()))));
    }

    fn on_entry(&mut self, command: OnEntry, key: String) -> Option<()> {
        let item = Item::at(self.project.tree.as_ref()?, &key)?;
        let is_selected = self.shared.selection.key == key;
        let mut note = None;
        let edits = match command {
            OnEntry::Rename => {
                self.prompt = Some(Prompt::rename(key));
                return Some(());
            }
            OnEntry::Duplicate => {
                let (copy, edit) = item.duplicated(self.project.written_tree()?);
                if is_selected {
                    self.shared.selection = Selection::of(copy);
                }
                vec![edit]
            }
            OnEntry::Switch => vec![item.switched()?],
            OnEntry::MoveUp | OnEntry::MoveDown => item.moved(command == OnEntry::MoveDown)?,
            OnEntry::Delete => {
                let edits = item.deleted();
                note = (edits.len() > 1).then(|| {
                    Message::note(format!(
                        "Deleted {}, and {} that named it.",
                        item.id,
                        counted(edits.len() - 1, "rule")
                    ))
                });
                edits
            }
        };
        self.edit(&edits);
        self.message = self.message.take().or(note);
        Some(())
    }
}
