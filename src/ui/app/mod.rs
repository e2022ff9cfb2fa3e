//! The application: holds the open project, and makes the changes that its panes ask for.

mod headless;
mod layout;
mod perform;
mod script;

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{self, Ui, ViewportCommand};

use super::dock::Dock;
use super::files::{FileFlow, Leaving};
use super::gallery::detail::art_key;
use super::prompt::Prompt;
use super::settings::Settings;
use super::status::{self, Message};
use super::theme::{Themes, fonts};
use super::workspace::{Requests, Selection, Shared, Workspace};
use super::{Ending, Launch};
use crate::base::files::extension;
use crate::disk::{DiskError, Origin, Sample};
use crate::project::{Drafts, Orphan, Project, Wake, path_from};
use crate::spec::{Edit, own_place};
use crate::sprite::ART_EXTENSIONS;
pub use headless::{HeadlessStudio, Lap};
use script::Script;

pub(super) struct Studio {
    pub(super) project: Project,
    pub(super) shared: Shared,
    pub(super) themes: Themes,
    settings: Settings,
    dock: Dock,
    files: FileFlow,
    /// None if there is nowhere to keep them.
    drafts: Option<Drafts>,
    prompt: Option<Prompt>,
    message: Option<Message>,
    /// The pointer has been down since the last edit, so the next is part of the same drag.
    dragging: bool,
    title: String,
    /// The key that was selected in the last frame.
    followed: String,
    /// Every view shows what the text says.
    is_settled: bool,
    script: Script,
}

fn waker(context: &egui::Context) -> Wake {
    let context = context.clone();
    Arc::new(move || context.request_repaint())
}

/// A region opens on its first free-standing pattern, since patterns are what designers tune most.
fn fresh_state(project: &Project) -> Shared {
    let first = project.tree.as_ref().and_then(|tree| tree.get("features")?.items().first()?.id());
    Shared {
        selection: Selection::of(first.map_or("terrain".to_owned(), |id| format!("features.{id}"))),
        ..Shared::default()
    }
}

impl Studio {
    pub fn new(
        creation: &eframe::CreationContext,
        launch: Launch,
        ending: Ending,
    ) -> Result<Self, DiskError> {
        let context = &creation.egui_ctx;
        let settings = Settings::load(creation.storage);
        let open = |origin| Project::open(origin, launch.sprites, &waker(context));
        let last = || open(Origin::File(settings.last_region.clone()?)).ok();
        let project = match launch.origin.clone() {
            Some(origin) => open(origin)?,
            None => last().map_or_else(|| open(Origin::Sample(Sample::default())), Ok)?,
        };
        let [themes, drafts] =
            ["themes", "drafts"].map(|name| launch.home.as_ref().map(|home| home.join(name)));
        let mut studio = Self {
            shared: fresh_state(&project),
            themes: Themes::new(themes, waker(context)),
            dock: Dock::new(creation),
            files: FileFlow::default(),
            drafts: None,
            prompt: None,
            message: None,
            dragging: false,
            title: String::new(),
            followed: String::new(),
            is_settled: false,
            script: Script::new(launch.script, launch.screenshot.clone(), ending),
            project,
            settings,
        };
        context.set_fonts(fonts());
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // What has been typed into a field counts before a drag elsewhere takes the field away.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        studio.themes.follow(context, &studio.settings);
        studio.edit(&launch.edits);
        studio.files.may_close = launch.screenshot.is_some();
        if let Some(folder) = drafts {
            studio.files.orphan = Orphan::find(&folder);
            studio.drafts = Some(Drafts::start(&folder, waker(context)));
        }
        Ok(studio)
    }

    fn edit(&mut self, edits: &[Edit]) {
        if self.dragging {
            self.project.change(crate::project::Document::begin);
        }
        self.message = self.project.edit(edits).err().map(Message::failure);
    }

    fn grant(&mut self, requests: Requests, context: &egui::Context) {
        self.dragging = context.input(|input| input.pointer.any_down());
        if !requests.edits.is_empty() {
            self.edit(&requests.edits);
        }
        if !self.dragging {
            self.project.change(crate::project::Document::commit);
        }
        if let Some((text, continues)) = requests.text {
            self.project.change(|document| document.replace(text, continues));
        }
        for command in requests.commands {
            self.perform(command, context);
        }
        if let Some(dropped) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.take_dropped(&dropped);
        }
    }

    /// X11 does not say where a file was dropped, so the selection decides what an image is for.
    fn take_dropped(&mut self, path: &Path) {
        let Self { project, themes, settings, shared, .. } = self;
        let is_picture = ART_EXTENSIONS.contains(&&*extension(&path.to_string_lossy()));
        match (Workspace { project, themes, settings, shared, requests: &mut Requests::default() })
            .chosen_sprite()
            .filter(|_| is_picture)
            .map(art_key)
        {
            Some(key) => {
                self.edit(&[Edit::set(&key, path_from(self.project.document().origin(), path))])
            }
            None => self.files.leave(Leaving::For(Origin::at(path))),
        }
    }

    fn leave(&mut self, leaving: Leaving, context: &egui::Context) {
        let mode = self.project.sprite_mode();
        let wake = waker(context);
        let next = match leaving {
            Leaving::For(origin) => Project::open(origin, mode, &wake),
            Leaving::ToRecover(orphan) => {
                let project = Project::recover(orphan.draft.clone(), mode, &wake);
                if let Some(drafts) = &mut self.drafts {
                    drafts.adopt(orphan);
                }
                Ok(project)
            }
            Leaving::Quit => {
                self.files.may_close = true;
                return context.send_viewport_cmd(ViewportCommand::Close);
            }
        };
        match next {
            Ok(project) => {
                self.shared = fresh_state(&project);
                self.project = project;
                self.message = None;
                self.settings.passing_export = None;
                self.dock.reset_views();
            }
            Err(error) => self.message = Some(Message::failure(error)),
        }
    }

    /// Sends the text pane to whatever has just been selected, unless it is already on its way somewhere.
    fn follow_selection(&mut self) {
        let Shared { selection, line, studies, .. } = &mut self.shared;
        // The evidence makes way for the tint of a pattern that has just been chosen.
        studies.axis = studies
            .axis
            .filter(|_| self.followed == selection.key || !selection.key.contains("features."));
        if std::mem::replace(&mut self.followed, selection.key.clone()) != selection.key
            && line.is_none_or(|(_, column)| column.is_none())
        {
            *line = self
                .project
                .tree
                .as_ref()
                .and_then(|tree| own_place(tree, &selection.key))
                .map(|place| (place.line, None));
        }
    }

    /// Keeps what lies outside the window in step with the project.
    fn publish(&mut self, context: &egui::Context) {
        let document = self.project.document();
        if let Some(drafts) = &mut self.drafts {
            drafts.keep(document.draft().filter(|_| !self.files.may_close));
        }
        self.settings.note_open(document.path());
        let title = status::window_title(&self.project);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Studio {
    // Unlike `ui`, this runs while the window is hidden too.
    fn logic(&mut self, context: &egui::Context, _frame: &mut eframe::Frame) {
        let had_errors = self.project.has_errors();
        self.project.poll();
        // What could not be done because of them no longer stands.
        self.message.take_if(|_| had_errors && !self.project.has_errors());
        self.themes.follow(context, &self.settings);
        self.files.guard_closing(&self.project, context);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let selection = self.shared.selection.clone();
        let mut requests = self.panels(ui);
        requests.commands.extend(self.files.command.take());
        let unsettled = requests.unsettled;
        let mut has_changed = !requests.edits.is_empty() || !requests.commands.is_empty();
        self.grant(requests, &context);
        if let Some(leaving) = self.files.advance(&mut self.project, &mut self.settings, &context) {
            self.leave(leaving, &context);
            has_changed = true;
        }
        self.follow_selection();
        if has_changed || self.shared.selection != selection || self.files.message.is_some() {
            context.request_repaint();
        }
        self.message = self.files.message.take().or(self.message.take());
        self.shared.studies.snapshots.exports = self.files.exports;
        self.publish(&context);
        self.is_settled = !unsettled && !self.project.is_compiling();
        self.follow_script(&context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.save(storage);
        self.dock.save(storage);
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.dock.release_graphics();
        // This waits until the last draft is written, or removed.
        self.drafts = None;
    }
}
