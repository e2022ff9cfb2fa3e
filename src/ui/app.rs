//! The application: lays out the window, and carries out what its panes ask for.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, CentralPanel, Frame, Margin, Panel, Ui, ViewportCommand};
use image::RgbaImage;

use super::commands::{self, Command};
use super::dock::Dock;
use super::files::{FileFlow, Leaving, Purpose};
use super::status::{self, Message};
use super::theme::THEME;
use super::workspace::{Requests, Selection, Shared, Workspace};
use super::{Ending, Launch, inspector, outline, problems, readout};
use crate::disk::{DiskError, Origin, Sample, write_atomically};
use crate::project::{Document, Project, Wake};
use crate::raster::encode_png;
use crate::spec::Edit;
use crate::sprite::SpriteMode;

const LAST_REGION: &str = "last_region";
/// Layout takes a few frames to come to rest after the last picture arrives.
const FRAMES_TO_SETTLE: u32 = 4;

pub(super) struct Studio {
    pub(super) project: Project,
    pub(super) shared: Shared,
    dock: Dock,
    files: FileFlow,
    message: Option<Message>,
    /// The pointer has been down since the last edit, so the next is part of the same drag.
    dragging: bool,
    title: String,
    screenshot: Option<PathBuf>,
    settled_frames: u32,
    ending: Ending,
}

fn waker(context: &egui::Context) -> Wake {
    let context = context.clone();
    Arc::new(move || context.request_repaint())
}

/// A region opens on its first free-standing pattern, since patterns are what designers tune most.
fn first_selection(project: &Project) -> Selection {
    let first = project.tree.as_ref().and_then(|tree| tree.get("features")?.items().first()?.id());
    Selection::of(first.map_or("terrain".to_owned(), |id| format!("features.{id}")))
}

impl Studio {
    pub fn new(
        creation: &eframe::CreationContext,
        launch: Launch,
        ending: Ending,
    ) -> Result<Self, DiskError> {
        THEME.apply(&creation.egui_ctx);
        let open = |origin| Project::open(origin, launch.sprites, &waker(&creation.egui_ctx));
        let last = creation.storage.and_then(|storage| storage.get_string(LAST_REGION));
        let project = match launch.origin.clone() {
            Some(origin) => open(origin)?,
            None => last
                .and_then(|path| open(Origin::File(path.into())).ok())
                .map_or_else(|| open(Origin::Sample(Sample::default())), Ok)?,
        };
        let mut studio = Self {
            shared: Shared { selection: first_selection(&project), ..Shared::default() },
            dock: Dock::new(creation),
            files: FileFlow::default(),
            message: None,
            dragging: false,
            title: String::new(),
            screenshot: launch.screenshot,
            settled_frames: 0,
            project,
            ending,
        };
        studio.edit(&launch.edits);
        Ok(studio)
    }

    fn edit(&mut self, edits: &[Edit]) {
        self.message = self.project.edit(edits, self.dragging).err().map(Message::failure);
    }

    fn perform(&mut self, command: Command, context: &egui::Context) {
        let project = &mut self.project;
        match command {
            Command::Open => self.files.choose(Purpose::Open, project, context),
            Command::OpenTyped => self.files.type_path(Purpose::Open, project),
            Command::OpenSample(sample) => self.files.leave(Leaving::For(Origin::Sample(sample))),
            Command::Save => self.files.save(project, context),
            Command::SaveAs => self.files.choose(Purpose::Save, project, context),
            Command::ExportFolder => self.files.choose(Purpose::ExportFolder, project, context),
            Command::ExportZip => self.files.choose(Purpose::ExportZip, project, context),
            Command::Quit => self.files.leave(Leaving::Quit),
            Command::Undo => project.change(Document::undo),
            Command::Redo => project.change(Document::redo),
            Command::NewGenome => {
                let current = project.world.as_ref().map(|world| world.region().genome());
                let next =
                    current.map(|genome| genome.at(context.cumulative_frame_nr()).to_string());
                self.edit(&Vec::from_iter(next.map(|genome| Edit::set("meta.genome", genome))));
            }
            Command::SwitchSprites if project.sprite_mode() == SpriteMode::Authored => {
                project.set_sprite_mode(SpriteMode::Procedural)
            }
            Command::SwitchSprites => project.set_sprite_mode(SpriteMode::Authored),
            Command::Feature(command) => {
                let mut requests = Requests::default();
                command.perform(
                    &mut Workspace { project, shared: &mut self.shared, requests: &mut requests },
                    context,
                );
                self.edit(&requests.edits);
            }
            Command::ShowAllPatterns => self.shared.visibility = Default::default(),
            Command::SwitchTint => self.shared.untinted ^= true,
            Command::ResetLayout => self.dock.reset_layout(),
        }
    }

    fn open(&mut self, origin: Origin, context: &egui::Context) {
        match Project::open(origin, self.project.sprite_mode(), &waker(context)) {
            Ok(project) => {
                self.shared = Shared { selection: first_selection(&project), ..Shared::default() };
                (self.project, self.message) = (project, None);
                self.dock.reset_views();
            }
            Err(error) => self.message = Some(Message::failure(error)),
        }
    }

    fn panels(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let workspace =
            &mut Workspace { project: &self.project, shared: &mut self.shared, requests };
        workspace.requests.commands.extend(Command::pressed(ui.ctx(), workspace));
        let chosen = workspace.chosen();
        workspace.requests.unsettled |= workspace.shared.inquest.follow(ui.ctx(), chosen);
        let padded = |x, y| Frame::new().fill(THEME.panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus")
            .frame(padded(6, 4))
            .show(ui, |ui| commands::menu_bar(ui, workspace, status::heading));
        Panel::bottom("status")
            .frame(padded(10, 3))
            .show(ui, |ui| status::bar(ui, workspace, self.message.as_ref()));
        Panel::left("side").frame(padded(0, 0)).default_size(312.0).size_range(280.0..=560.0).show(
            ui,
            |ui| {
                let outline = Panel::top("outline")
                    .frame(padded(10, 8))
                    .resizable(true)
                    .default_size(0.42 * ui.available_height());
                outline.show(ui, |ui| outline::show(ui, workspace));
                CentralPanel::default()
                    .frame(padded(10, 8))
                    .show(ui, |ui| inspector::show(ui, workspace));
            },
        );
        Panel::bottom("problems")
            .frame(padded(0, 0))
            .resizable(true)
            .default_size(88.0)
            .min_size(60.0)
            .show(ui, |ui| {
                Panel::right("readout")
                    .frame(padded(10, 6))
                    .resizable(false)
                    .exact_size(470.0)
                    .show(ui, |ui| readout::show(ui, workspace));
                CentralPanel::default()
                    .frame(padded(10, 6))
                    .show(ui, |ui| problems::show(ui, workspace));
            });
        CentralPanel::default()
            .frame(Frame::new().fill(THEME.border))
            .show(ui, |ui| self.dock.show(ui, workspace));
    }

    fn take_screenshot_once_settled(&mut self, context: &egui::Context, unsettled: bool) {
        self.settled_frames =
            if unsettled || self.project.is_compiling() { 0 } else { self.settled_frames + 1 };
        if self.screenshot.is_some() && self.settled_frames > 0 {
            context.request_repaint();
        }
        let Some(path) = self.screenshot.take_if(|_| self.settled_frames >= FRAMES_TO_SETTLE)
        else {
            return;
        };
        self.files.allow_closing();
        let (window, ending) = (context.clone(), self.ending.clone());
        context.request_screenshot(move |captured| {
            let [width, height] = captured.size.map(|side| side as u32);
            let picture = RgbaImage::from_fn(width, height, |x, y| {
                image::Rgba(captured[(x as usize, y as usize)].to_array())
            });
            if let Err(error) =
                write_atomically(&path, &encode_png(image::DynamicImage::from(picture).into_rgb8()))
            {
                ending.get_or_init(|| error.into());
            }
            window.send_viewport_cmd(ViewportCommand::Close);
        });
    }
}

impl eframe::App for Studio {
    // Unlike `ui`, this runs while the window is hidden too.
    fn logic(&mut self, context: &egui::Context, _frame: &mut eframe::Frame) {
        self.project.poll();
        self.files.guard_closing(&self.project, context);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let (mut requests, selection) = (Requests::default(), self.shared.selection.clone());
        self.panels(ui, &mut requests);

        if !requests.edits.is_empty() {
            self.edit(&requests.edits);
            self.dragging = true;
            context.request_repaint();
        }
        if self.shared.selection != selection || !requests.commands.is_empty() {
            context.request_repaint();
        }
        self.dragging &= context.input(|input| input.pointer.any_down());
        requests.commands.iter().for_each(|&command| self.perform(command, &context));
        if let Some(dropped) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.files.leave(Leaving::For(Origin::at(&dropped)));
        }
        if let Some(origin) = self.files.advance(&mut self.project, &context) {
            self.open(origin, &context);
            context.request_repaint();
        }
        self.message = self.files.take_message().or(self.message.take());

        let title = status::window_title(&self.project);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.take_screenshot_once_settled(&context, requests.unsettled);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let path = self.project.document().path().map(|path| path.to_string_lossy().into_owned());
        storage.set_string(LAST_REGION, path.unwrap_or_default());
        self.dock.save(storage);
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.dock.release_graphics();
    }
}
