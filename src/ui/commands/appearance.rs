//! The zoom, the theme, the map palette, and what the maps show of the selection.

use eframe::egui::{Key, Modifiers, gui_zoom};

use crate::base::words::label;
use crate::ui::message::Message;
use crate::ui::settings::Settings;
use crate::ui::state::{Command, StudioState};

pub(in crate::ui) fn switch_rules(state: &StudioState) -> Command {
    Command::new("The selected pattern's rules", |state, _| state.settings.shows_rules ^= true)
        .led_by("Show or hide: ")
        .key(Key::T)
        .on_if(state.settings.shows_rules)
}

pub(in crate::ui) fn zooms() -> Vec<Command> {
    vec![
        Command::new("Zoom in", |_, context| gui_zoom::zoom_in(context))
            .shortcut(Modifiers::COMMAND, Key::Equals)
            .shortcut(Modifiers::COMMAND, Key::Plus),
        Command::new("Zoom out", |_, context| gui_zoom::zoom_out(context))
            .shortcut(Modifiers::COMMAND, Key::Minus),
        Command::new("Reset the zoom", |_, context| context.set_zoom_factor(1.0))
            .shortcut(Modifiers::COMMAND, Key::Num0),
    ]
}

/// The setting that holds the name of the theme, or of the map palette.
type Setting = fn(&mut Settings) -> &mut String;

pub(in crate::ui) fn themes(state: &StudioState) -> Vec<Command> {
    let setting: Setting = |settings| &mut settings.theme;
    let one = |name: &String| {
        choose(name, setting).led_by("Theme: ").on_if(state.settings.theme == *name)
    };
    let mut commands = Vec::from_iter(state.themes.names(false).map(one));
    commands.push(start_own("Start a theme of my own", setting));
    commands
}

pub(in crate::ui) fn map_palettes(state: &StudioState) -> Vec<Command> {
    let setting: Setting = |settings| &mut settings.palette;
    let one = |name: &String| {
        choose(name, setting).led_by("Map palette: ").on_if(state.settings.palette == *name)
    };
    let mut commands = Vec::from_iter(state.themes.names(true).map(one));
    commands.push(start_own("Start a map palette of my own", setting));
    commands
}

fn choose(name: &str, setting: Setting) -> Command {
    let name = name.to_owned();
    Command::new(label(&name), move |state, _| setting(&mut state.settings).clone_from(&name))
}

/// Copies what is chosen into a file of the designer's own, and chooses that.
fn start_own(label: &str, setting: Setting) -> Command {
    Command::new(label, move |state, _| {
        let chosen = setting(&mut state.settings);
        state.message = Some(match state.themes.copy(chosen) {
            Ok((name, path)) => {
                *chosen = name;
                Message::success(format!("Edit {} in any editor", path.display()))
            }
            Err(error) => Message::failure(error),
        });
    })
}
