//! The sprite gallery.

mod detail;
mod preview;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, ComboBox, Context, FontId, Frame, Label, Layout, PopupCloseBehavior, Rect,
    ScrollArea, Sense, StrokeKind, TextEdit, Ui, Vec2, pos2, vec2,
};

use crate::base::words::{grouped, label};
use crate::compile::World;
use crate::spec::EntryRef;
use crate::sprite::{Group, Sprite, SpriteMode};
use crate::ui::commands::region::switch_sprites;
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, StudioState, Workspace};
use crate::ui::theme::{muted, placeholder, strong_font, theme};
pub(in crate::ui) use detail::{art_key, show_detail};
use preview::SpritePreview;

const HEADING_HEIGHT: f32 = 19.0;
/// The room under a picture for two lines of its name.
const NAME_HEIGHT: f32 = 25.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    MissingArt,
    WithArt,
    Only(Group),
}

impl Filter {
    fn name(self) -> String {
        label(match self {
            Self::All => "all",
            Self::MissingArt => "missing art",
            Self::WithArt => "with art",
            Self::Only(group) => group.name(),
        })
    }

    fn admits(self, sprite: &Sprite) -> bool {
        match self {
            Self::All => true,
            Self::MissingArt => sprite.art.is_none(),
            Self::WithArt => sprite.art.is_some(),
            Self::Only(group) => sprite.group == group,
        }
    }
}

#[derive(Default)]
pub(super) struct Gallery {
    search: String,
    filter: Filter,
    preview: SpritePreview,
    /// The name of the sprite that the inspector shows, while `sprites` is selected.
    chosen: Option<String>,
}

pub(in crate::ui) fn switch_side_by_side(state: &StudioState) -> Command {
    Command::on_pane("Sprites side by side", |gallery: &mut Gallery| {
        gallery.preview.compares ^= true
    })
    .on_if(state.panes.get().is_some_and(|gallery: &Gallery| gallery.preview.compares))
}

fn sprites_section() -> EntryRef {
    EntryRef::section("sprites")
}

/// The sprite that is selected, if one is.
pub(in crate::ui) fn chosen_sprite(state: &StudioState) -> Option<&Sprite> {
    if state.selection.entry != sprites_section() {
        return None;
    }
    let name = state.panes.get::<Gallery>()?.chosen.as_ref()?;
    let sprites = &state.project.world.as_ref()?.sprites.sprites;
    sprites.iter().find(|sprite| name.starts_with(sprite.group.name()) && sprite.name() == *name)
}

impl Pane for Gallery {
    fn info(&self) -> PaneInfo {
        PaneInfo {
            roomy_width: 300.0,
            ..PaneInfo::new(PaneId("Sprites"), "Sprites", Place::Below(0.8))
        }
    }

    fn forget_region(&mut self, _context: &Context) {
        self.preview = SpritePreview::default();
        self.chosen = None;
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        switch_side_by_side(workspace.state)
            .on_if(self.preview.compares)
            .button_as("A/B", ui, workspace);
        ui.spacing_mut().item_spacing.x = 1.0;
        for (mode, name) in
            [(SpriteMode::Procedural, "Procedural"), (SpriteMode::Authored, "Authored")]
        {
            let is_current = workspace.state.project.sprite_mode() == mode;
            let button =
                ui.selectable_label(is_current, name).on_hover_text("B switches, everywhere");
            if button.clicked() && !is_current {
                workspace.ask(switch_sprites(workspace.state));
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(world) = workspace.world_or_placeholder(ui) else { return };
        Frame::new().inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| self.bar(ui, world));
            let typed = self.search.trim().to_lowercase().replace(' ', "_");
            // An id that the region does not have is previewed in every group.
            let mut previews = Vec::new();
            if !typed.is_empty() && world.sprites.find(&typed).is_none() {
                previews.extend(Group::ALL.map(|group| Sprite::unlisted(group, &typed)));
            }
            let mut sections = Vec::new();
            for group in Group::ALL {
                sections.push((group.name().to_uppercase(), self.matching(world, group, &typed)));
            }
            sections.push((format!("WHAT {typed} WOULD GET"), previews.iter().collect()));
            sections.retain(|(_, sprites)| !sprites.is_empty());
            if sections.is_empty() {
                let why = if world.sprites.sprites.is_empty() {
                    "Add a pattern, name a catalog under Sprites, or type any id."
                } else {
                    "Nothing matches."
                };
                return placeholder(ui, why);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (title, sprites) in &sections {
                    self.section(ui, title, sprites, world, workspace);
                }
            });
        });
    }
}

impl Gallery {
    /// The sprites of a group that pass the filter and have `typed` in their id.
    fn matching<'a>(&self, world: &'a World, group: Group, typed: &str) -> Vec<&'a Sprite> {
        let is_wanted = |sprite: &&Sprite| {
            sprite.group == group
                && self.filter.admits(sprite)
                && (typed.is_empty() || sprite.id.to_lowercase().contains(typed))
        };
        world.sprites.sprites.iter().filter(is_wanted).collect()
    }

    fn bar(&mut self, ui: &mut Ui, world: &World) {
        let filters = ComboBox::from_id_salt("sprite filter")
            .width(92.0)
            .height(400.0)
            .selected_text(self.filter.name())
            .show_ui(ui, |ui| {
                for filter in [Filter::All, Filter::MissingArt, Filter::WithArt]
                    .into_iter()
                    .chain(Group::ALL.map(Filter::Only))
                {
                    ui.selectable_value(&mut self.filter, filter, filter.name());
                }
            });
        filters.response.accessible_name("Filter sprites");
        let is_roomy = ui.available_width() > 290.0;
        let search = TextEdit::singleline(&mut self.search)
            .hint_text(if is_roomy { "Search, or any id" } else { "Search" })
            .desired_width((0.38 * ui.available_width()).min(200.0));
        ui.add(search).accessible_name("Search sprites");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = MenuButton::new("Show")
                .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
            menu.ui(ui, |ui| self.preview.choices(ui, world));
            ui.add(Label::new(muted(art_coverage(world, is_roomy)).small()).truncate());
        });
    }

    /// Takes the room for all its tiles, and draws those in sight.
    fn section(
        &mut self,
        ui: &mut Ui,
        title: &str,
        sprites: &[&Sprite],
        world: &World,
        workspace: &mut Workspace,
    ) {
        let size = f32::from(self.preview.size);
        let pictures = if self.preview.compares { 2.0 } else { 1.0 };
        let least_width = (pictures * (size + 4.0) + 7.0).max(58.0);
        let across = ((ui.available_width() / least_width) as usize).max(1);
        let pitch = vec2((ui.available_width() / across as f32).floor(), size + 10.0 + NAME_HEIGHT);
        let height = HEADING_HEIGHT + pitch.y * sprites.len().div_ceil(across) as f32;
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().text(
            area.min + vec2(2.0, 3.0),
            Align2::LEFT_TOP,
            format!("{title}  {}", grouped(sprites.len())),
            strong_font(10.0),
            theme().muted,
        );
        let row_at = |y: f32| ((y - area.top() - HEADING_HEIGHT) / pitch.y) as usize;
        let first = row_at(ui.clip_rect().top()) * across;
        let end = (row_at(ui.clip_rect().bottom()) + 1) * across;
        for (number, sprite) in sprites.iter().enumerate().take(end).skip(first) {
            let column = (number % across) as f32;
            let row = (number / across) as f32;
            let corner = area.min + vec2(column * pitch.x, HEADING_HEIGHT + row * pitch.y);
            self.tile(ui, Rect::from_min_size(corner, pitch).shrink(1.5), sprite, world, workspace);
        }
    }

    fn tile(
        &mut self,
        ui: &Ui,
        rect: Rect,
        sprite: &Sprite,
        world: &World,
        workspace: &mut Workspace,
    ) {
        let name = sprite.name();
        let painter = ui.painter();

        let response =
            ui.interact(rect, ui.make_persistent_id(&name), Sense::click()).accessible_name(&name);
        let stage = rect.with_max_y(rect.bottom() - NAME_HEIGHT);
        let size = f32::from(self.preview.size);
        painter.rect_filled(stage, 5, self.preview.backdrop(world));
        let sources = if self.preview.compares {
            vec![(SpriteMode::Authored, -0.5), (SpriteMode::Procedural, 0.5)]
        } else {
            vec![(sprite.source(), 0.0)]
        };
        for (source, side) in sources {
            let picture = Rect::from_center_size(
                stage.center() + vec2(side * (size + 4.0), 0.0),
                Vec2::splat(size),
            );
            self.preview.paint(painter, &workspace.state.icons, world, sprite, source, picture);
        }
        let is_listed = world.sprites.sprites.element_offset(sprite).is_some();
        let words = if is_listed { sprite.id.replace('_', " ") } else { sprite.description() };
        let mut words =
            LayoutJob::simple(words, FontId::proportional(9.5), theme().text, rect.width());
        words.wrap.max_rows = 2;
        words.halign = Align::Center;
        painter.galley(
            pos2(rect.center().x, stage.bottom() + 1.0),
            painter.layout_job(words),
            theme().text,
        );

        let is_chosen = workspace.state.selection.entry == sprites_section()
            && self.chosen.as_ref() == Some(&name);
        if is_chosen || response.hovered() {
            let color = if is_chosen { theme().accent } else { theme().muted };
            painter.rect_stroke(stage, 5, (1.5, color), StrokeKind::Inside);
        }
        let response = response.on_hover_ui(|ui| {
            ui.label(format!("{name}\n{}", detail::provenance(sprite, world)));
        });
        if response.clicked() && is_listed {
            workspace.select(sprites_section());
            self.chosen = Some(name);
        }
    }
}

/// How many of the sprites have authored art, in as many words as there is room for.
fn art_coverage(world: &World, is_roomy: bool) -> String {
    let sprites = &world.sprites.sprites;
    let all = grouped(sprites.len());
    match world.request.sprites {
        SpriteMode::Procedural if is_roomy => format!("all {all} procedural"),
        SpriteMode::Procedural => String::new(),
        SpriteMode::Authored => {
            let authored = grouped(sprites.iter().filter(|sprite| sprite.art.is_some()).count());
            if is_roomy {
                format!("{authored} of {all} authored")
            } else {
                format!("{authored}/{all}")
            }
        }
    }
}
