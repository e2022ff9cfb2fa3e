//! The 3D pane's controls, and its commands in the menus.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, ComboBox, Key, PopupCloseBehavior, Slider, Ui};
use serde_json::json;

use super::camera::Mode;
use super::{Move, View3d};
use crate::paint::MapLayer;
use crate::spec::{Edit, Signal};
use crate::ui::message::Message;
use crate::ui::settings::Quality;
use crate::ui::state::{Command, StudioState, Workspace};
use crate::ui::theme::caption;
use crate::yaml::Change;

const MODES: [(&str, Mode); 4] =
    [("Orbit", Mode::Orbit), ("Fly", Mode::Fly), ("Walk", Mode::Walk), ("Globe", Mode::Globe)];

/// The points that a camera's button takes. With less room they are a menu.
const MODE_WIDTH: f32 = 42.0;

/// What the ground can be coloured by.
pub(super) fn layers() -> Vec<(&'static str, MapLayer)> {
    let mut layers = vec![
        ("Natural", MapLayer::Materials),
        ("Biomes", MapLayer::Biomes),
        ("Height", MapLayer::Relief),
    ];
    layers.extend(Signal::named("cost").and_then(MapLayer::of_signal));
    layers.push(("Pattern", MapLayer::Plain));
    layers
}

fn wraps(state: &StudioState) -> bool {
    state.project.ground().is_some_and(|ground| ground.lattice().shape.wrap)
}

pub(in crate::ui) fn switch_chunks(state: &StudioState) -> Command {
    Command::on_pane("Chunk overlay", |view: &mut View3d| view.shows_chunks ^= true)
        .key(Key::C)
        .on_if(state.panes.get().is_some_and(View3d::shows_chunks))
}

pub(in crate::ui) fn switch_markers(state: &StudioState) -> Command {
    Command::on_pane("Markers in 3D", |view: &mut View3d| view.shows_markers ^= true)
        .led_by("Show or hide: ")
        .key(Key::M)
        .on_if(state.panes.get().is_some_and(|view: &View3d| view.shows_markers))
}

pub(in crate::ui) fn cameras(state: &StudioState) -> Vec<Command> {
    let one = |(name, mode): (&str, Mode)| {
        Command::on_pane(name, move |view: &mut View3d| view.pending = Some(Move::Mode(mode)))
            .led_by("3D camera: ")
            .possible_if(mode != Mode::Globe || wraps(state))
    };
    MODES.map(one).into()
}

pub(in crate::ui) fn qualities(state: &StudioState) -> Vec<Command> {
    let choices = [
        ("Automatic", None),
        ("Low", Some(Quality::Low)),
        ("Medium", Some(Quality::Medium)),
        ("High", Some(Quality::High)),
    ];
    let one = |(name, quality): (&str, Option<Quality>)| {
        Command::new(name, move |state, _| state.settings.quality = quality)
            .led_by("3D quality: ")
            .on_if(state.settings.quality == quality)
    };
    choices.map(one).into()
}

/// One for each of the region's viewpoints, and one that adds another.
pub(in crate::ui) fn viewpoints(state: &StudioState) -> Vec<Command> {
    let saved = state.project.world.iter().flat_map(|world| &world.region().viewpoints).cloned();
    let go = saved.map(|viewpoint| {
        Command::on_pane(viewpoint.id.clone(), move |view: &mut View3d| {
            view.pending = Some(Move::Viewpoint(viewpoint.clone()))
        })
        .led_by("Viewpoint: ")
    });
    go.chain([Command::new("Save this viewpoint", |state, _| save_viewpoint(state))
        .possible_if(state.has_edition_2())])
        .collect()
}

fn save_viewpoint(state: &mut StudioState) {
    let Some(mut viewpoint) = state.panes.get().and_then(View3d::viewpoint) else {
        state.message = Some(Message::failure("A viewpoint is saved from Orbit, Fly or Walk."));
        return;
    };
    let saved = state.project.world.iter().flat_map(|world| &world.region().viewpoints);
    let mut ids = (1..).map(|number| format!("view_{number}"));
    viewpoint.id = ids.find(|id| saved.clone().all(|other| other.id != *id)).unwrap_or_default();
    state.edit(&[Edit::new("viewpoints", Change::Insert(usize::MAX, json!(viewpoint)))]);
    let id = viewpoint.id;
    state.message.get_or_insert(Message::success(format!(
        "Saved as {id}, which you can rename under `viewpoints` in the YAML"
    )));
}

impl View3d {
    /// From right to left.
    pub(super) fn show_controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let layers = layers();
        let combo = ComboBox::from_id_salt("3d layer").width(84.0);
        combo
            .show_index(ui, &mut self.layer, layers.len(), |index| layers[index].0)
            .accessible_name("3D layer");
        let menu = MenuButton::new("Scene")
            .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
        menu.ui(ui, |ui| self.scene_menu(ui, workspace));
        ui.spacing_mut().item_spacing.x = 1.0;
        let modes =
            MODES.into_iter().filter(|&(_, mode)| mode != Mode::Globe || wraps(workspace.state));
        let modes = Vec::from_iter(modes);
        let current = self.rig.mode;
        let mut offer = |ui: &mut Ui, &(name, mode): &(&str, Mode)| {
            if ui.add(Button::selectable(current == mode, name)).clicked() {
                self.pending = Some(Move::Mode(mode));
            }
        };
        if ui.available_width() > MODE_WIDTH * modes.len() as f32 {
            modes.iter().rev().for_each(|mode| offer(ui, mode));
        } else if let Some((name, _)) = modes.iter().find(|(_, mode)| *mode == current) {
            ui.menu_button(*name, |ui| modes.iter().for_each(|mode| offer(ui, mode)));
        }
        if self.rig != self.home
            && ui.available_width() > 130.0
            && ui.button("Reset").accessible_name("Reset the 3D view").clicked()
        {
            self.rig = self.home;
        }
    }

    fn scene_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let state = workspace.state;
        ui.set_width(200.0);
        ui.label(caption("Time of day"));
        let clock = |hour: f64, _| format!("{}:{:02}", hour as u8, (60.0 * hour.fract()).round());
        ui.add(Slider::new(&mut self.hour, 5.0..=19.0).step_by(0.25).custom_formatter(clock))
            .accessible_name("Time of day");
        ui.label(caption("Heights, except on a walk"));
        ui.add(Slider::new(&mut self.rig.exaggeration, 0.5..=5.0).step_by(0.1).prefix("×"))
            .accessible_name("Vertical exaggeration");
        switch_markers(state).on_if(self.shows_markers).menu_item(ui, workspace);
        switch_chunks(state).on_if(self.shows_chunks).menu_item(ui, workspace);
        ui.label(caption(&format!("Quality (automatic is {:?})", self.usual_quality)));
        ui.horizontal(|ui| {
            for quality in qualities(state) {
                quality.button(ui, workspace);
            }
        });
        ui.label(caption("Viewpoints"));
        for command in viewpoints(state) {
            command.menu_item(ui, workspace);
        }
        if matches!(self.pending, Some(Move::Viewpoint(_))) {
            ui.close();
        }
    }
}
