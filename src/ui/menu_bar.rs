//! The menus. A command that is listed here is also in the palette, and its keys work.

use clap::ValueEnum;
use eframe::egui::{Key, MenuBar, Modifiers, Ui};

use super::commands::menu_parts::MenuPart::{self, Group, Submenu};
use super::commands::{
    appearance, drawing, entry, file, genome, layout, library, menu_parts, pattern, region,
    upgrade, visit,
};
use super::panels::outline;
use super::panes::{compare, gallery, maps, radar, sweep, view3d};
use super::state::{Command, Place, Prompt, StudioState, Workspace};
use crate::disk::Sample;

pub(super) const PALETTE: &str = "Find a command…";

type Menu = fn(&StudioState) -> Vec<MenuPart>;

const MENUS: [(&str, Menu); 7] = [
    ("File", file_menu),
    ("Edit", edit_menu),
    ("Draw", drawing::menu),
    ("Pattern", pattern::menu),
    ("Study", study_menu),
    ("View", view_menu),
    ("Samples", samples_menu),
];

fn file_menu(state: &StudioState) -> Vec<MenuPart> {
    let recent = state.settings.recent.iter().map(|path| file::open_recent(path));
    vec![
        Group(vec![file::new_region(), file::open(), file::open_typed()]),
        Submenu("Open recent", recent.collect()),
        Group(vec![file::save(), file::save_as()]),
        Group(vec![file::export(), file::export_again()]),
        Group(vec![upgrade::ask(state)]),
        Group(vec![file::quit()]),
    ]
}

fn edit_menu(state: &StudioState) -> Vec<MenuPart> {
    let palette = Command::new(PALETTE, |state, _| {
        state.prompt = Some(Prompt::Palette { query: String::new(), chosen: 0 });
    });
    let [edit_in_the_library, move_to_a_library] = library::menu(&state.selection.entry, state);
    vec![
        Group(vec![region::undo(state), region::redo(state)]),
        Group(entry::all(&state.selection.entry, state)),
        edit_in_the_library,
        move_to_a_library,
        Group(vec![genome::new_genome(), genome::earlier(state), genome::later(state)]),
        Group(vec![
            region::compile_again(),
            outline::search(),
            palette.shortcut(Modifiers::COMMAND, Key::P),
        ]),
    ]
}

fn panes_at(place: Place, state: &StudioState) -> Vec<Command> {
    let panes = state.panes.infos().filter(|pane| pane.place == place);
    panes.map(|pane| layout::switch_beside(pane, state)).collect()
}

fn study_menu(state: &StudioState) -> Vec<MenuPart> {
    vec![
        Group(panes_at(Place::Study, state)),
        Group(vec![sweep::start(), compare::pin_baseline(), compare::choose_baseline()]),
        Submenu("Evidence", radar::evidence_commands(state)),
    ]
}

fn view_menu(state: &StudioState) -> Vec<MenuPart> {
    let mut switches = panes_at(Place::Beside, state);
    switches.extend([
        appearance::switch_rules(state),
        view3d::switch_chunks(state),
        view3d::switch_markers(state),
        region::switch_sprites(state),
        gallery::switch_side_by_side(state),
        gallery::show_the_models(),
    ]);
    vec![
        Group(switches),
        Group([visit::stand(state), vec![maps::zoom_to_selection(state)]].concat()),
        Submenu("Viewpoints", view3d::viewpoints(state)),
        Submenu("3D camera", view3d::cameras(state)),
        Submenu("3D quality", view3d::qualities(state)),
        Group(layout::arrangements(state)),
        Group(vec![layout::maximise_pointed(), layout::reset()]),
        Submenu("Maximise", state.panes.infos().map(layout::maximise).collect()),
        Group(appearance::zooms()),
        Submenu("Theme", appearance::themes(state)),
        Submenu("Map palette", appearance::map_palettes(state)),
    ]
}

fn samples_menu(_state: &StudioState) -> Vec<MenuPart> {
    let samples = Sample::value_variants().iter().filter(|&&sample| sample != Sample::Blank);
    vec![Group(samples.copied().map(file::open_sample).collect()), Group(vec![file::welcome()])]
}

/// Every command of every menu that is possible now.
pub(super) fn possible_commands(state: &StudioState) -> Vec<Command> {
    let mut all = Vec::new();
    for (_, menu) in MENUS {
        for Group(commands) | Submenu(_, commands) in menu(state) {
            all.extend(commands.into_iter().filter(|command| command.is_possible));
        }
    }
    all
}

/// `trailing` fills the bar from the right.
pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    trailing: impl FnOnce(&mut Ui, &mut Workspace),
) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, parts) in MENUS {
            ui.menu_button(title, |ui| menu_parts::show(ui, &parts(workspace.state), workspace));
        }
        trailing(ui, workspace);
    });
}
