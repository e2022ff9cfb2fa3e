//! The application: draws a frame, and then makes the changes that were asked for in it.

mod headless;
mod keyboard;
mod panels;
mod script;

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{self, Context, Ui, ViewportCommand};

use super::files::Leaving;
use super::launch::{Ending, Launch};
use super::message::Message;
use super::panels::status;
use super::panes::{self, compare, gallery};
use super::settings::Settings;
use super::state::{Layout, Panes, Prompt, Requests, StudioState, TransactionStep};
use super::theme::{Themes, fonts};
use crate::base::files::extension;
use crate::disk::{DiskError, Origin, Sample};
use crate::project::{Document, Drafts, Orphan, Project, Wake, path_from};
use crate::spec::{Edit, EntryRef};
use crate::sprite::ART_EXTENSIONS;
pub use headless::{HeadlessStudio, Lap};
use script::Script;

pub(super) struct Studio {
    pub(super) state: StudioState,
    /// None if there is nowhere to keep them.
    drafts: Option<Drafts>,
    title: String,
    /// The selection that the panes were last told of.
    announced: Option<EntryRef>,
    /// Every view shows what the text says.
    pub(super) is_settled: bool,
    script: Script,
}

fn waker(context: &Context) -> Wake {
    let context = context.clone();
    Arc::new(move || context.request_repaint())
}

/// The region that the command line names, or else the last one, or else a sample.
fn first_project(
    launch: &Launch,
    settings: &Settings,
    context: &Context,
) -> Result<Project, DiskError> {
    let open = |origin| Project::open(origin, launch.sprites, &waker(context));
    if let Some(origin) = &launch.origin {
        return open(origin.clone());
    }
    if let Some(path) = &settings.last_region
        && let Ok(project) = open(Origin::File(path.clone()))
    {
        return Ok(project);
    }
    open(Origin::Sample(Sample::default()))
}

impl Studio {
    pub fn new(
        creation: &eframe::CreationContext,
        launch: Launch,
        ending: Ending,
    ) -> Result<Self, DiskError> {
        let context = &creation.egui_ctx;
        context.set_fonts(fonts());
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // What has been typed into a field counts before a drag elsewhere takes the field away.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });

        let settings = Settings::load(creation.storage);
        let project = first_project(&launch, &settings, context)?;
        let folder_for = |name| launch.home.as_ref().map(|home| home.join(name));
        let mut themes = Themes::new(folder_for("themes"), waker(context));
        themes.follow(context, &settings);
        let panes = Panes::new(panes::all(creation));
        let layout = Layout::load(creation.storage, &panes);

        let mut state = StudioState::new(project, settings, themes, panes, layout);
        state.edit(&launch.edits);
        let has_nothing_to_open =
            launch.origin.is_none() && state.project.document().path().is_none();
        state.files.may_close = launch.screenshot.is_some();
        let mut drafts = None;
        if let Some(folder) = folder_for("drafts") {
            state.files.orphan = Orphan::find(&folder);
            drafts = Some(Drafts::start(&folder, waker(context)));
        }
        let is_scripted = launch.screenshot.is_some() || !launch.script.is_empty();
        if has_nothing_to_open && !is_scripted && state.files.orphan.is_none() {
            state.prompt = Some(Prompt::Welcome);
        }
        let script = Script::new(launch.script, launch.screenshot, ending);
        Ok(Self { state, drafts, title: String::new(), announced: None, is_settled: false, script })
    }

    fn grant(&mut self, requests: Requests, context: &Context) {
        let state = &mut self.state;
        match requests.transaction {
            Some(TransactionStep::Begin) => {
                state.project.commit();
                state.project.begin();
            }
            Some(TransactionStep::Join) => state.project.begin(),
            _ => {}
        }
        if !requests.edits.is_empty() {
            state.edit(&requests.edits);
        }
        if let Some((path, edits)) = &requests.library_edits {
            state.message = state.project.edit_library(path, edits).err().map(Message::failure);
        }
        let is_released = !context.input(|input| input.pointer.any_down());
        if requests.transaction == Some(TransactionStep::Abort) {
            state.project.change(Document::abort);
        } else if requests.transaction == Some(TransactionStep::Commit) || is_released {
            state.project.commit();
        }
        for command in requests.commands {
            command.perform(state, context);
        }
    }

    /// X11 does not say where a file was dropped, so the selection decides what an image is for.
    fn take_dropped(&mut self, path: &Path) {
        let state = &mut self.state;
        let is_picture = ART_EXTENSIONS.contains(&&*extension(&path.to_string_lossy()));
        if is_picture && let Some(sprite) = gallery::chosen_sprite(state) {
            let named = path_from(state.project.document().origin(), path);
            state.edit(&[Edit::set(&gallery::art_key(sprite), named)]);
        } else {
            state.files.leave(Leaving::For(Origin::at(path)));
        }
    }

    fn leave(&mut self, leaving: Leaving, context: &Context) {
        let mode = self.state.project.sprite_mode();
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
                self.state.files.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
                return;
            }
        };
        match next {
            Ok(project) => self.state.open(project, context),
            Err(error) => self.state.message = Some(Message::failure(error)),
        }
    }

    /// Shows whichever question about files is open, and acts on its answer.
    fn advance_files(&mut self, context: &Context) {
        let dropped = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            self.take_dropped(&path);
        }
        let state = &mut self.state;
        if let Some(leaving) = state.files.advance(&mut state.project, &mut state.settings, context)
        {
            self.leave(leaving, context);
            context.request_repaint();
        }
        if let Some(path) = self.state.files.chosen_baseline.take() {
            compare::compare_with(&path).perform(&mut self.state, context);
        }
        if let Some(message) = self.state.files.message.take() {
            self.state.message = Some(message);
            context.request_repaint();
        }
    }

    fn announce_selection(&mut self) {
        let StudioState { selection, panes, project, .. } = &mut self.state;
        if self.announced.as_ref() == Some(&selection.entry) {
            return;
        }
        self.announced = Some(selection.entry.clone());
        for pane in panes.iter_mut() {
            pane.follow_selection(&selection.entry, project);
        }
    }

    /// Keeps what lies outside the window in step with the project.
    fn publish(&mut self, context: &Context) {
        let StudioState { project, settings, files, .. } = &mut self.state;
        let document = project.document();
        if let Some(drafts) = &mut self.drafts {
            drafts.keep(if files.may_close { None } else { document.draft() });
        }
        settings.note_open(document.path());
        let title = status::window_title(project);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Studio {
    // Unlike `ui`, this runs while the window is hidden too.
    fn logic(&mut self, context: &Context, _frame: &mut eframe::Frame) {
        let state = &mut self.state;
        let had_errors = state.project.has_errors();
        state.project.poll();
        // What could not be done because of them no longer stands.
        if had_errors && !state.project.has_errors() {
            state.message = None;
        }
        state.themes.follow(context, &state.settings);
        state.files.guard_closing(&state.project, context);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let requests = self.draw(ui);
        let unsettled = requests.unsettled;
        let has_edits = !requests.edits.is_empty() || requests.library_edits.is_some();
        if has_edits || !requests.commands.is_empty() {
            context.request_repaint();
        }
        self.grant(requests, &context);
        self.advance_files(&context);
        self.announce_selection();
        self.publish(&context);
        self.is_settled = !unsettled && !self.state.project.is_compiling();
        self.follow_script(&context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.state.settings.save(storage);
        self.state.layout.save(storage);
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        for pane in self.state.panes.iter_mut() {
            pane.release_graphics();
        }
        // This waits until the last draft is written, or removed.
        self.drafts = None;
    }
}
