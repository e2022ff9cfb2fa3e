//! The gallery's rows of tiles.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, FontId, Galley, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::models::ModelTile;
use super::{Gallery, detail, sprites_section};
use crate::base::words::grouped;
use crate::compile::World;
use crate::spec::{Version, Word};
use crate::sprite::Sprite;
use crate::ui::state::Workspace;
use crate::ui::theme::{strong_font, theme};

const HEADING_HEIGHT: f32 = 19.0;
/// The room under a picture for two lines of its name.
const NAME_HEIGHT: f32 = 25.0;

/// Two lines of a name. One that is too long loses its start, since ids that begin alike differ at their ends.
fn fitted_caption(painter: &Painter, caption: &str, width: f32) -> Arc<Galley> {
    let laid_out = |text: String| {
        let mut words = LayoutJob::simple(text, FontId::proportional(9.5), theme().text, width);
        words.wrap.max_rows = 2;
        words.halign = Align::Center;
        painter.layout_job(words)
    };
    let endings = caption
        .char_indices()
        .skip(1)
        .map(|(start, _)| format!("…{}", caption[start..].trim_start()));
    let mut spellings = [caption.to_owned()].into_iter().chain(endings).map(laid_out);
    spellings.find(|words| !words.elided).unwrap_or_else(|| laid_out(String::new()))
}

impl Gallery {
    /// Takes the room for some tiles of so many pictures, and gives the position and the place of each that is in sight.
    pub(super) fn section(
        &self,
        ui: &mut Ui,
        title: &str,
        count: usize,
        pictures: usize,
    ) -> Vec<(usize, Rect)> {
        let size = f32::from(self.preview.size);
        let least_width = (pictures as f32 * (size + 4.0) + 7.0).max(58.0);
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
    fn pictures(&self, tile: Rect, versions: &[Version], in_use: Version) -> Vec<(Version, Rect)> {
        let size = f32::from(self.preview.size);
        let versions = if self.preview.compares { versions } else { &[in_use] };
        let place = |(number, &version): (usize, &Version)| {
            let side = number as f32 - (versions.len() - 1) as f32 / 2.0;
            let middle = tile.center() + vec2(side * (size + 4.0), -NAME_HEIGHT / 2.0);
            (version, Rect::from_center_size(middle, Vec2::splat(size)))
        };
        versions.iter().enumerate().map(place).collect()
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
        let words = fitted_caption(painter, &caption, rect.width());
        painter.galley(pos2(rect.center().x, stage.bottom() + 1.0), words, theme().text);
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
        let versions = self.preview.versions(world);
        let has_a_choice = versions.iter().filter(|&&version| sprite.has(version)).count() > 1;
        for (version, picture) in self.pictures(rect, versions, sprite.version()) {
            self.preview.paint(
                ui.painter(),
                &workspace.state.icons,
                world,
                sprite,
                version,
                picture,
            );
            if !self.preview.compares || !has_a_choice || !sprite.has(version) {
                continue;
            }
            if version == sprite.version() {
                // A winner that is written in the file has the stronger frame.
                let stroke = if sprite.winner.is_some() {
                    (2.0, theme().good)
                } else {
                    (1.0, theme().muted)
                };
                ui.painter().rect_stroke(picture.expand(1.0), 4, stroke, StrokeKind::Middle);
            }
            let choice = ui.interact(picture, response.id.with(version), Sense::click());
            if choice.accessible_name(format!("{name}: {} wins", version.name())).clicked() {
                workspace.requests.edits.extend(detail::choose_winner(sprite, version, world));
                workspace.select(sprites_section());
                self.chosen = Some(name.clone());
            }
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
        let in_use = if tile.uses_its_art { Version::Authored } else { Version::Procedural };
        for (version, picture) in
            self.pictures(rect, &[Version::Authored, Version::Procedural], in_use)
        {
            match if version == Version::Authored { &tile.authored } else { &tile.procedural } {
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
