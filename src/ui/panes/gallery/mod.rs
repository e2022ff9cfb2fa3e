//! The sprite gallery.

mod detail;
mod models;
mod preview;
mod tiles;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{
    Align, ComboBox, Context, Frame, Label, Layout, PopupCloseBehavior, ScrollArea, TextEdit, Ui,
    WidgetInfo,
};

use eframe::egui::accesskit::Role;

use crate::base::words::{grouped, label};
use crate::compile::World;
use crate::spec::{EntryRef, Word};
use crate::sprite::{Group, Sprite, SpriteMode};
use crate::ui::commands::file;
use crate::ui::commands::region::switch_sprites;
use crate::ui::files::{Asset, Purpose};
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, StudioState, Workspace};
use crate::ui::theme::{muted, placeholder};
pub(in crate::ui) use detail::{art_key, show_detail};
use models::{ModelPictures, ModelTile};
use preview::SpritePreview;

#[derive(Clone, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    MissingArt,
    WithArt,
    /// Those with art in the second folder, and no winner yet.
    Undecided,
    Only(Group),
    Models,
}

impl Filter {
    fn name(&self) -> String {
        label(match self {
            Self::All => "all",
            Self::MissingArt => "missing art",
            Self::WithArt => "with art",
            Self::Undecided => "undecided",
            Self::Only(group) => group.name(),
            Self::Models => "models",
        })
    }

    fn admits(&self, sprite: &Sprite) -> bool {
        match self {
            Self::All => true,
            Self::MissingArt => sprite.art.is_none(),
            Self::WithArt => sprite.art.is_some(),
            Self::Undecided => sprite.alternative.is_some() && sprite.winner.is_none(),
            Self::Only(group) => sprite.group == *group,
            Self::Models => false,
        }
    }

    fn admits_model(&self, tile: &ModelTile) -> bool {
        match self {
            Self::All | Self::Models => true,
            Self::MissingArt => tile.authored.is_none(),
            Self::WithArt => tile.authored.is_some(),
            Self::Only(_) | Self::Undecided => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Gallery {
    search: String,
    filter: Filter,
    preview: SpritePreview,
    model_pictures: ModelPictures,
    /// The name of the sprite that the inspector shows, while `sprites` is selected.
    chosen: Option<String>,
}

pub(in crate::ui) fn switch_side_by_side(state: &StudioState) -> Command {
    Command::on_pane("Sprites side by side", |gallery: &mut Gallery| {
        gallery.preview.compares ^= true
    })
    .on_if(state.panes.get().is_some_and(|gallery: &Gallery| gallery.preview.compares))
}

pub(in crate::ui) fn show_the_models() -> Command {
    Command::on_pane("Gallery: models", |gallery: &mut Gallery| gallery.filter = Filter::Models)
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
            ..PaneInfo::new(PaneId("Sprites"), "Sprites", Place::Below(0.84))
        }
    }

    fn forget_region(&mut self, _context: &Context) {
        self.preview = SpritePreview::default();
        self.filter = Filter::All;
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
                previews.extend(Group::BUILT_IN.map(|group| Sprite::unlisted(group, &typed)));
            }
            let mut sections = Vec::new();
            for group in world.sprites.groups() {
                sections.push((group.name().to_uppercase(), self.matching(world, &group, &typed)));
            }
            sections.push((format!("WHAT {typed} WOULD GET"), previews.iter().collect()));
            sections.retain(|(_, sprites)| !sprites.is_empty());
            let mut models = vec![("MODELS", models::of_the_patterns(world))];
            if self.filter == Filter::Models {
                models.push(("EVERY PROCEDURAL MODEL", models::every_procedural_one()));
            }
            for (_, tiles) in &mut models {
                tiles.retain(|tile| {
                    self.filter.admits_model(tile) && tile.name.to_lowercase().contains(&typed)
                });
            }
            models.retain(|(_, tiles)| !tiles.is_empty());
            if sections.is_empty() && models.is_empty() {
                let why = if world.sprites.sprites.is_empty() {
                    "Add a pattern, name a catalog under Sprites, or type any id."
                } else {
                    "Nothing matches."
                };
                return placeholder(ui, why);
            }
            if self.preview.compares {
                self.explain_the_comparison(ui, world, workspace);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (title, sprites) in &sections {
                    for (position, rect) in
                        self.section(ui, title, sprites.len(), self.preview.versions(world).len())
                    {
                        self.tile(ui, rect, sprites[position], world, workspace);
                    }
                }
                for (title, tiles) in &models {
                    for (position, rect) in self.section(
                        ui,
                        title,
                        tiles.len(),
                        self.preview.versions(world).len().min(2),
                    ) {
                        self.model_tile(ui, rect, &tiles[position], world, workspace);
                    }
                }
            });
        });
    }
}

impl Gallery {
    /// The sprites of a group that pass the filter and have `typed` in their id.
    fn matching<'a>(&self, world: &'a World, group: &Group, typed: &str) -> Vec<&'a Sprite> {
        let is_wanted = |sprite: &&Sprite| {
            sprite.group == *group
                && self.filter.admits(sprite)
                && (typed.is_empty() || sprite.id.to_lowercase().contains(typed))
        };
        world.sprites.sprites.iter().filter(is_wanted).collect()
    }

    fn explain_the_comparison(&self, ui: &mut Ui, world: &World, workspace: &mut Workspace) {
        ui.horizontal_wrapped(|ui| {
            let names = self.preview.versions(world).iter().map(|version| label(version.name()));
            let order = Vec::from_iter(names).join(" | ");
            ui.label(muted(format!("{order}. Click the one that wins.")).small());
            let purpose = Purpose::Asset(Asset::at("sprites.alternative".to_owned()));
            let help = "Compares a second folder of art with the first.";
            file::choose("Choose a second folder…", purpose).small_button(
                "Second folder…",
                help,
                ui,
                workspace,
            );
        });
    }

    fn bar(&mut self, ui: &mut Ui, world: &World) {
        let filters = ComboBox::from_id_salt("sprite filter")
            .width(92.0)
            .height(400.0)
            .selected_text(self.filter.name())
            .show_ui(ui, |ui| {
                let mut filters = vec![Filter::All, Filter::MissingArt, Filter::WithArt];
                if world.region().sprites.alternative.is_some() {
                    filters.push(Filter::Undecided);
                }
                filters.extend(world.sprites.groups().into_iter().map(Filter::Only));
                for filter in filters.into_iter().chain([Filter::Models]) {
                    let name = filter.name();
                    ui.selectable_value(&mut self.filter, filter, name);
                }
            });
        filters.response.accessible_name("Filter sprites");
        let is_roomy = ui.available_width() > 290.0;
        let search = TextEdit::singleline(&mut self.search)
            .hint_text(if is_roomy { "Search, or any id" } else { "Search" })
            .desired_width((0.38 * ui.available_width()).clamp(48.0, 200.0));
        ui.add(search).accessible_name("Search sprites");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = MenuButton::new("Show")
                .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
            menu.ui(ui, |ui| self.preview.choices(ui, world));
            if ui.available_width() < 30.0 {
                return;
            }
            let in_full = art_coverage(world, true);
            let coverage =
                ui.add(Label::new(muted(art_coverage(world, is_roomy)).small()).truncate());
            coverage
                .on_hover_text(&in_full)
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, &in_full));
        });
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
