//! The gallery's rows of tiles.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, FontId, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::models::ModelTile;
use super::{Gallery, detail, sprites_section};
use crate::base::words::grouped;
use crate::compile::World;
use crate::sprite::{Sprite, SpriteMode};
use crate::ui::state::Workspace;
use crate::ui::theme::{strong_font, theme};

const HEADING_HEIGHT: f32 = 19.0;
/// The room under a picture for two lines of its name.
const NAME_HEIGHT: f32 = 25.0;

impl Gallery {
    /// Takes the room for some tiles, and gives the position and the place of each that is in sight.
    pub(super) fn section(&self, ui: &mut Ui, title: &str, count: usize) -> Vec<(usize, Rect)> {
        let size = f32::from(self.preview.size);
        let pictures = if self.preview.compares { 2.0 } else { 1.0 };
        let least_width = (pictures * (size + 4.0) + 7.0).max(58.0);
        let across = ((ui.available_width() / least_width) as usize).max(1);
        let pitch = vec2((ui.available_width() / across as f32).floor(), size + 10.0 + NAME_HEIGHT);
        let height = HEADING_HEIGHT + pitch.y * count.div_ceil(across) as f32;
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let heading = format!("{title}  {}", grouped(count));
        ui.painter().text(
            area.min + vec2(2.0, 3.0),
            Align2::LEFT_TOP,
            heading,
            strong_font(10.0),
            theme().muted,
        );
        if !ui.is_rect_visible(area) {
            return Vec::new();
        }
        let row_at = |y: f32| ((y - area.top() - HEADING_HEIGHT) / pitch.y) as usize;
        let first = row_at(ui.clip_rect().top()) * across;
        let end = (row_at(ui.clip_rect().bottom()) + 1) * across;
        let place = |number: usize| {
            let corner = vec2(
                (number % across) as f32 * pitch.x,
                HEADING_HEIGHT + (number / across) as f32 * pitch.y,
            );
            (number, Rect::from_min_size(area.min + corner, pitch).shrink(1.5))
        };
        (first..end.min(count)).map(place).collect()
    }

    /// Where a tile's pictures go, and which each is.
    fn pictures(&self, tile: Rect, in_use: SpriteMode) -> Vec<(SpriteMode, Rect)> {
        let size = f32::from(self.preview.size);
        let at = |side: f32| {
            Rect::from_center_size(
                tile.center() + vec2(side * (size + 4.0), -NAME_HEIGHT / 2.0),
                Vec2::splat(size),
            )
        };
        if self.preview.compares {
            vec![(SpriteMode::Authored, at(-0.5)), (SpriteMode::Procedural, at(0.5))]
        } else {
            vec![(in_use, at(0.0))]
        }
    }

    /// Draws all of a tile but its pictures.
    fn frame(
        &self,
        ui: &Ui,
        rect: Rect,
        name: &str,
        caption: String,
        is_chosen: bool,
        world: &World,
    ) -> Response {
        let painter = ui.painter();
        let response =
            ui.interact(rect, ui.make_persistent_id(name), Sense::click()).accessible_name(name);
        let stage = rect.with_max_y(rect.bottom() - NAME_HEIGHT);
        painter.rect_filled(stage, 5, self.preview.backdrop(world));
        let mut words =
            LayoutJob::simple(caption, FontId::proportional(9.5), theme().text, rect.width());
        words.wrap.max_rows = 2;
        words.halign = Align::Center;
        painter.galley(
            pos2(rect.center().x, stage.bottom() + 1.0),
            painter.layout_job(words),
            theme().text,
        );
        if is_chosen || response.hovered() {
            let color = if is_chosen { theme().accent } else { theme().muted };
            painter.rect_stroke(stage, 5, (1.5, color), StrokeKind::Inside);
        }
        response
    }

    pub(super) fn tile(
        &mut self,
        ui: &Ui,
        rect: Rect,
        sprite: &Sprite,
        world: &World,
        workspace: &mut Workspace,
    ) {
        let name = sprite.name();
        let is_listed = world.sprites.sprites.element_offset(sprite).is_some();
        let caption = if is_listed { sprite.id.replace('_', " ") } else { sprite.description() };
        let is_chosen = workspace.state.selection.entry == sprites_section()
            && self.chosen.as_ref() == Some(&name);
        let response = self.frame(ui, rect, &name, caption, is_chosen, world);
        for (source, picture) in self.pictures(rect, sprite.source()) {
            self.preview.paint(
                ui.painter(),
                &workspace.state.icons,
                world,
                sprite,
                source,
                picture,
            );
        }
        let response = response.on_hover_ui(|ui| {
            ui.label(format!("{name}\n{}", detail::provenance(sprite, world)));
        });
        if response.clicked() && is_listed {
            workspace.select(sprites_section());
            self.chosen = Some(name);
        }
    }

    pub(super) fn model_tile(
        &mut self,
        ui: &Ui,
        rect: Rect,
        tile: &ModelTile,
        world: &World,
        workspace: &mut Workspace,
    ) {
        let is_chosen = tile.entry.as_ref() == Some(&workspace.state.selection.entry);
        let response = self.frame(ui, rect, &tile.name, tile.caption.clone(), is_chosen, world);
        let in_use = if tile.uses_its_art { SpriteMode::Authored } else { SpriteMode::Procedural };
        for (source, picture) in self.pictures(rect, in_use) {
            match if source == SpriteMode::Authored { &tile.authored } else { &tile.procedural } {
                Some(model) => self.model_pictures.paint(ui.painter(), model, picture),
                None => super::preview::paint_empty_frame(ui.painter(), picture),
            }
        }
        let response = response.on_hover_text(format!("{}\n{}", tile.name, tile.provenance));
        if let Some(entry) = tile.entry.clone().filter(|_| response.clicked()) {
            workspace.select(entry);
        }
    }
}
