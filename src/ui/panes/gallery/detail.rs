//! The selected sprite, in the inspector.

use eframe::egui::{Rect, Sense, Ui, Vec2, pos2, vec2};

use super::{Gallery, chosen_sprite};
use crate::compile::World;
use crate::spec::Edit;
use crate::sprite::{Sprite, SpriteMode};
use crate::ui::commands::file;
use crate::ui::files::Purpose;
use crate::ui::state::Workspace;
use crate::ui::theme::{caption, muted};
use crate::yaml::Change;

const GAME_SIZES: [f32; 5] = [16.0, 24.0, 32.0, 48.0, 72.0];

/// The key at which a sprite's own art is named.
pub(in crate::ui) fn art_key(sprite: &Sprite) -> String {
    format!("sprites.art.{}", sprite.name())
}

/// Where its picture comes from.
pub(super) fn provenance(sprite: &Sprite, world: &World) -> String {
    match (&sprite.art, &world.region().sprites.authored) {
        _ if world.request.sprites == SpriteMode::Procedural => {
            "Procedural: all authored art is switched off".to_owned()
        }
        (Some((path, _)), _) if sprite.declines_art => {
            format!("Procedural by choice, in the place of {path}")
        }
        (Some((path, _)), _) => format!("Authored: {path}"),
        (None, Some(folder)) => {
            format!("Procedural, until there is a {folder}/{}.png", sprite.name())
        }
        (None, None) => "Procedural: it has no art".to_owned(),
    }
}

pub(in crate::ui) fn show_detail(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let Some(sprite) = chosen_sprite(state) else { return };
    let (Some(world), Some(Gallery { preview, .. })) = (&state.project.world, state.panes.get())
    else {
        return;
    };
    ui.strong(sprite.name());
    ui.label(muted(provenance(sprite, world)).small());
    for (title, source) in [
        ("Authored".to_owned(), SpriteMode::Authored),
        (format!("Procedural: {}", sprite.description()), SpriteMode::Procedural),
    ] {
        ui.label(caption(&title));
        let strip = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover()).0;
        ui.painter().rect_filled(strip, 5, preview.backdrop(world));
        let mut left = strip.left() + 10.0;
        for size in GAME_SIZES {
            let rect =
                Rect::from_min_size(pos2(left, strip.bottom() - 4.0 - size), Vec2::splat(size));
            preview.paint(ui.painter(), &state.icons, world, sprite, source, rect);
            left = rect.right() + 10.0;
        }
    }
    ui.horizontal(|ui| {
        if ui.button("Choose art…").on_hover_text("Or drop an image on the window").clicked() {
            workspace.ask(file::choose("Choose art…", Purpose::Asset(art_key(sprite), None)));
        }
        let mut declines = sprite.declines_art;
        if ui.checkbox(&mut declines, "Always procedural").changed() {
            workspace.requests.edits.push(switch_always_procedural(sprite, world));
        }
    });
    ui.separator();
}

/// Takes a sprite off the list of those that are always procedural, or puts it on.
fn switch_always_procedural(sprite: &Sprite, world: &World) -> Edit {
    let listed = &world.region().sprites.procedural;
    match listed.iter().position(|name| *name == sprite.name() || *name == sprite.id) {
        Some(position) => Edit::new(&format!("sprites.procedural.{position}"), Change::Remove),
        None => Edit::new("sprites.procedural", Change::Insert(usize::MAX, sprite.name().into())),
    }
}
