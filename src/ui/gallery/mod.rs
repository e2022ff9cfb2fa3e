//! The sprite gallery.

use eframe::egui::{
    Align2, FontId, Frame, Label, Rect, ScrollArea, Sense, TextEdit, Ui, pos2, text::LayoutJob,
    vec2,
};

use super::commands::Command;
use super::theme::{caption, muted, strong_font, theme};
use super::workspace::Workspace;
use crate::compile::World;
use crate::sprite::{Sprite, SpriteMode};

const PICTURE: f32 = 44.0;
const TILE: eframe::egui::Vec2 = vec2(60.0, 74.0);

#[derive(Default)]
pub(super) struct Gallery {
    search: String,
    /// The group that is shown, or all of them.
    group: Option<&'static str>,
}

impl Gallery {
    pub fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        for (mode, name) in
            [(SpriteMode::Procedural, "Procedural"), (SpriteMode::Authored, "Authored")]
        {
            let is_current = workspace.project.sprite_mode() == mode;
            if ui.selectable_label(is_current, name).clicked() && !is_current {
                workspace.requests.commands.push(Command::SwitchSprites);
            }
        }
        let width = ui.available_width().min(120.0);
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(width))
            .accessible_name("Search sprites");
    }

    pub fn show(&mut self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        Frame::new().inner_margin(6).show(ui, |ui| {
            self.filters(ui, world);
            let search = self.search.trim().to_lowercase().replace(' ', "_");
            let wanted = |sprite: &&Sprite| {
                sprite.id.contains(&search)
                    && self.group.is_none_or(|group| group == sprite.group.name())
            };
            let mut sprites: Vec<&Sprite> = world.sprites.sprites.iter().filter(wanted).collect();
            // The game's own sprites come before the map's markers.
            sprites.sort_by_key(|sprite| sprite.group == crate::sprite::Group::Markers);
            if sprites.is_empty() {
                let why = if world.sprites.sprites.is_empty() {
                    "Add a pattern, or name a catalog under Sprites."
                } else {
                    "Nothing matches."
                };
                ui.centered_and_justified(|ui| ui.label(muted(why)));
                return;
            }
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            let across = ((ui.available_width() / TILE.x) as usize).max(1);
            let width = (ui.available_width() / across as f32).floor();
            let rows: Vec<_> = sprites.chunks(across).collect();
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                TILE.y,
                rows.len(),
                |ui, visible| {
                    for row in &rows[visible] {
                        ui.horizontal(|ui| {
                            row.iter().for_each(|sprite| tile(ui, sprite, width, world, workspace))
                        });
                    }
                },
            );
        });
    }

    fn filters(&mut self, ui: &mut Ui, world: &World) {
        let all = &world.sprites.sprites;
        let mut groups: Vec<&str> = all.iter().map(|sprite| sprite.group.name()).collect();
        groups.dedup();
        self.group = self.group.filter(|group| groups.contains(group));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for group in [None].into_iter().chain(groups.into_iter().map(Some)) {
                ui.selectable_value(
                    &mut self.group,
                    group,
                    caption(group.unwrap_or("all")).color(theme().text).font(strong_font(9.5)),
                );
            }
            ui.add_space(8.0);
            let authored = all.iter().filter(|sprite| sprite.art.is_some()).count();
            ui.add(
                Label::new(muted(format!("{authored} of {} authored", all.len())).small())
                    .truncate(),
            );
        });
    }
}

fn tile(ui: &mut Ui, sprite: &Sprite, width: f32, world: &World, workspace: &mut Workspace) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE.y), Sense::hover());
    let painter = ui.painter();
    painter.rect_filled(
        rect.shrink(1.5),
        5,
        if response.hovered() { theme().control_hovered } else { theme().control },
    );
    let picture = Rect::from_min_size(
        pos2(rect.center().x - PICTURE / 2.0, rect.top() + 4.0),
        vec2(PICTURE, PICTURE),
    );
    workspace.shared.icons.paint(painter, &world.sprites, sprite, picture);
    let mut name = LayoutJob::simple(
        sprite.id.replace('_', " "),
        FontId::proportional(9.0),
        theme().text,
        width - 4.0,
    );
    (name.wrap.max_rows, name.halign) = (2, Align2::CENTER_TOP.x());
    painter.galley(
        picture.center_bottom() + vec2(0.0, 1.0),
        painter.layout_job(name),
        theme().text,
    );
    let source = sprite
        .art
        .as_ref()
        .map_or("Procedural".to_owned(), |(path, _)| format!("Authored: {path}"));
    response.accessible_name(&sprite.id).on_hover_text(format!(
        "{}/{}\n{source}",
        sprite.group.name(),
        sprite.id
    ));
}
