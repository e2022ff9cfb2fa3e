//! Chooses what lies over a map: a field, a change in height, an axis's evidence, or where a pattern may go.

use std::sync::Arc;

use eframe::egui::Context;

use crate::base::content::Keyed;
use crate::compile::World;
use crate::grade::Evidence;
use crate::paint::{Overlay, Palette};
use crate::placement::Territories;
use crate::spec::{Axis, EntryKind, EntryRef};
use crate::terrain::{Field, Quantity};
use crate::ui::background_job::Background;
use crate::ui::panes::{compare, fairness, radar};
use crate::ui::state::Workspace;
use crate::ui::widgets::overlay_texture::OverlayTexture;

/// What lies over a map, and how it is explained.
pub(super) enum MapOverlay {
    /// It takes the layer's place, and its key takes the legend's.
    Instead(OverlayTexture),
    /// It lies over the layer, and a badge with this caption says what it is.
    Over(Option<OverlayTexture>, String),
}

#[derive(Default)]
pub(super) struct Overlays {
    of_territories: Background<(Keyed<Territories>, Arc<Palette>), OverlayTexture>,
    of_field: Background<(Keyed<Field>, Arc<Palette>), Option<OverlayTexture>>,
    of_evidence: Background<(Arc<World>, Axis, Arc<Palette>), Option<OverlayTexture>>,
}

impl Overlays {
    /// A trait, or one of the region's own fields.
    pub fn of_field(
        &mut self,
        entry: &EntryRef,
        context: &Context,
        workspace: &mut Workspace,
    ) -> Option<OverlayTexture> {
        let fields = &workspace.state.project.world.as_ref()?.fields;
        let field = if entry.kind == EntryKind::Trait {
            fields.traits().map(|(_, field)| field).find(|field| field.name == entry.id)?
        } else {
            fields.customs().find(|field| field.name == entry.id)?
        };
        let textures = context.clone();
        let key = (field.clone(), workspace.state.themes.palette.clone());
        workspace.requests.unsettled |=
            self.of_field.update(context, key, move |(field, palette), _| {
                let overlay = match &field.quantity {
                    Quantity::Trait(declared) => Overlay::of_trait(field, declared, palette),
                    Quantity::Custom(custom) => {
                        Overlay::of_values(&field.to_grid(), *custom, palette)
                    }
                    Quantity::Signal(_) | Quantity::Mask => return None,
                };
                Some(OverlayTexture::new(&textures, overlay))
            });
        let ((shown, _), texture) = self.of_field.ready()?;
        texture.clone().filter(|_| shown.name == entry.id)
    }

    pub fn for_heightmap(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
    ) -> Option<MapOverlay> {
        let state = workspace.state;
        if state.project.preview.is_some() {
            return None;
        }
        if let Some(change) = compare::on_the_maps(state).and_then(|one| one.height_change()) {
            return Some(MapOverlay::Instead(change.clone()));
        }
        if let Some(axis) = radar::chosen_axis(state) {
            return self.for_evidence(axis, context, workspace);
        }
        if let Some(comparison) = fairness::territories(state) {
            let textures = context.clone();
            let key = (comparison.territories.clone()?, state.themes.palette.clone());
            workspace.requests.unsettled |=
                self.of_territories.update(context, key, move |(territories, palette), _| {
                    OverlayTexture::new(
                        &textures,
                        Overlay::of_territories(&territories.owners, palette),
                    )
                });
            let texture = self.of_territories.ready().map(|(_, texture)| texture.clone());
            return Some(MapOverlay::Over(
                texture,
                format!("The territory of each {}", comparison.of),
            ));
        }
        if !state.settings.shows_rules {
            return None;
        }
        let texture = state.diagnosis.findings()?.texture.clone();
        let pattern = state.chosen()?.pattern;
        let caption = match &pattern.along {
            Some(along) => format!("Where {} may go, if beside {}", pattern.id, along.of),
            None => format!("Where {} may go", pattern.id),
        };
        Some(MapOverlay::Over(Some(texture), caption))
    }

    fn for_evidence(
        &mut self,
        axis: Axis,
        context: &Context,
        workspace: &mut Workspace,
    ) -> Option<MapOverlay> {
        let world = workspace.state.project.world.as_ref()?;
        let textures = context.clone();
        let key = (world.clone(), axis, workspace.state.themes.palette.clone());
        workspace.requests.unsettled |=
            self.of_evidence.update(context, key, move |(world, axis, palette), _| {
                let Evidence { area, biome, .. } = &*world.grade().axes[*axis as usize].evidence;
                let of_biome = biome.map(|biome| world.ground.biomes.index.map(|own| own == biome));
                let area = area.as_ref().or(of_biome.as_ref())?;
                Some(OverlayTexture::new(&textures, Overlay::of_area(area, palette)))
            });
        let caption = world.grade().axes[axis as usize].evidence.caption;
        if caption.is_empty() {
            return None;
        }
        let (_, texture) = self.of_evidence.ready()?;
        Some(MapOverlay::Over(texture.clone(), caption.to_owned()))
    }
}
