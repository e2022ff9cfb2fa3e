//! The selected sprite, in the inspector.

use eframe::egui::{DragValue, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use serde_json::json;

use super::preview::SpritePreview;
use super::{Gallery, chosen_sprite};
use crate::base::limits::SPRITE_FRAMES;
use crate::base::math::round_to;
use crate::base::words::label;
use crate::compile::World;
use crate::spec::{Edit, Version, Word};
use crate::sprite::{Art, Sprite, SpriteMode};
use crate::ui::commands::file;
use crate::ui::files::{Asset, Purpose};
use crate::ui::state::{TransactionStep, Workspace};
use crate::ui::theme::{caption, muted, theme};
use crate::yaml::Change;

const GAME_SIZES: [f32; 5] = [16.0, 24.0, 32.0, 48.0, 72.0];

/// The key at which a sprite's own art is named.
pub(in crate::ui) fn art_key(sprite: &Sprite) -> String {
    format!("sprites.art.{}", sprite.name())
}

/// Where its picture comes from.
pub(super) fn provenance(sprite: &Sprite, world: &World) -> String {
    let version = sprite.version();
    match (sprite.art_of(version), &sprite.art, &world.region().sprites.authored) {
        _ if world.request.sprites == SpriteMode::Procedural => {
            "Procedural: all authored art is switched off".to_owned()
        }
        (Some(Art { path, size: (width, height), strip_frames, .. }), ..) => {
            let frames = strip_frames
                .filter(|&frames| frames > 1)
                .map(|frames| format!("{frames} frames of "));
            format!(
                "{}: {path}, {}{width} × {height} pixels",
                label(version.name()),
                frames.unwrap_or_default()
            )
        }
        (None, Some(art), _) => format!("Procedural by choice, in the place of {}", art.path),
        (None, None, Some(folder)) => {
            format!("Procedural, until there is a {folder}/{}.png", sprite.name())
        }
        (None, None, None) => "Procedural: it has no art".to_owned(),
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
    for &version in Version::ALL.iter().filter(|&&version| sprite.has(version)) {
        show_version(ui, sprite, version, preview, world, workspace);
    }
    show_pivot_and_frames(ui, sprite, workspace);
    ui.horizontal(|ui| {
        if ui.button("Choose art…").on_hover_text("Or drop an image on the window").clicked() {
            workspace.ask(file::choose("Choose art…", Purpose::Asset(Asset::at(art_key(sprite)))));
        }
        let mut declines = sprite.winner == Some(Version::Procedural);
        if ui.checkbox(&mut declines, "Always procedural").changed() {
            workspace.requests.edits.extend(unmarked(sprite, world));
            if declines {
                let listed = Change::Insert(usize::MAX, sprite.name().into());
                workspace.requests.edits.push(Edit::new("sprites.procedural", listed));
            }
        }
    });
    ui.separator();
}

/// One version at the sizes that a game would show it.
fn show_version(
    ui: &mut Ui,
    sprite: &Sprite,
    version: Version,
    preview: &SpritePreview,
    world: &World,
    workspace: &mut Workspace,
) {
    let title = match version {
        Version::Procedural => format!("Procedural: {}", sprite.description()),
        other => other.name().to_owned(),
    };
    let is_used = sprite.version() == version;
    let choice =
        ui.radio(is_used, caption(&title)).on_hover_text("Marks this as the winner in the file");
    if choice.accessible_name(format!("Use the {} version", version.name())).clicked() {
        workspace.requests.edits.extend(choose_winner(sprite, version, world));
    }
    let strip = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover()).0;
    ui.painter().rect_filled(strip, 5, preview.backdrop(world));
    let mut rect = Rect::from_min_size(strip.left_bottom(), Vec2::ZERO);
    for size in GAME_SIZES {
        rect = Rect::from_min_size(
            pos2(rect.right() + 10.0, strip.bottom() - 4.0 - size),
            Vec2::splat(size),
        );
        preview.paint(ui.painter(), &workspace.state.icons, world, sprite, version, rect);
    }
    if is_used {
        let pivot = rect.lerp_inside(sprite.pivot().map(|share| share as f32));
        ui.painter().circle(pivot, 2.5, theme().warning, Stroke::new(1.0, theme().backdrop));
    }
}

fn show_pivot_and_frames(ui: &mut Ui, sprite: &Sprite, workspace: &mut Workspace) {
    let mut edits = Vec::new();
    ui.horizontal(|ui| {
        ui.label(muted("Pivot"))
            .on_hover_text("Shares of the width and the height, from the top left");
        let mut pivot = sprite.native_pivot();
        for (share, axis) in pivot.iter_mut().zip(["x", "y"]) {
            let value =
                DragValue::new(share).range(0.0..=1.0).speed(0.005).update_while_editing(false);
            ui.add(value).accessible_name(format!("Pivot {axis}"));
        }
        if pivot != sprite.native_pivot() {
            let pivot = json!(pivot.map(|share| round_to(share, 3)));
            edits.push(Edit::set(&format!("sprites.pivots.{}", sprite.name()), pivot));
        }
        let Some(mut frames) = sprite.art_of(sprite.version()).and_then(|art| art.strip_frames)
        else {
            return;
        };
        ui.label(muted("Frames")).on_hover_text("How many stand side by side in its art");
        let value = DragValue::new(&mut frames)
            .range(1..=SPRITE_FRAMES)
            .speed(0.0)
            .update_while_editing(false);
        if ui.add(value).accessible_name("Frames in its art").changed() {
            edits.push(Edit::set(&format!("sprites.frames.{}", sprite.name()), frames));
        }
    });
    if !edits.is_empty() {
        workspace.requests.transaction = Some(TransactionStep::Join);
        workspace.requests.edits.extend(edits);
    }
}

pub(super) fn choose_winner(sprite: &Sprite, version: Version, world: &World) -> Vec<Edit> {
    let mut edits = Vec::from_iter(off_the_procedural_list(sprite, world));
    edits.push(Edit::set(&winner_key(sprite), version.name()));
    edits
}

fn winner_key(sprite: &Sprite) -> String {
    format!("sprites.winners.{}", sprite.name())
}

/// Takes out whatever says which of a sprite's versions is used.
fn unmarked(sprite: &Sprite, world: &World) -> Vec<Edit> {
    let mut edits = Vec::from_iter(off_the_procedural_list(sprite, world));
    if world.region().sprites.winners.contains_key(&sprite.name()) {
        edits.push(Edit::new(&winner_key(sprite), Change::Remove));
    }
    edits
}

fn off_the_procedural_list(sprite: &Sprite, world: &World) -> Option<Edit> {
    let listed = &world.region().sprites.procedural;
    let position = listed.iter().position(|name| *name == sprite.name() || *name == sprite.id)?;
    Some(Edit::new(&format!("sprites.procedural.{position}"), Change::Remove))
}
