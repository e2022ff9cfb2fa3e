//! The gallery's 3D models: each pattern's own, or every procedural one.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, Painter, Rect, TextureHandle};

use crate::compile::World;
use crate::model::{Kind, Model, ModelSet, VARIATIONS, picture};
use crate::spec::EntryRef;
use crate::ui::widgets::icons::WHOLE;
use crate::ui::widgets::thumbnail::texture;

const MOST_TEXTURES: usize = 500;

pub(super) struct ModelTile {
    pub name: String,
    pub caption: String,
    /// Where it comes from.
    pub provenance: String,
    pub procedural: Option<Arc<Model>>,
    pub authored: Option<Arc<Model>>,
    pub uses_its_art: bool,
    /// The pattern that a click selects.
    pub entry: Option<EntryRef>,
}

/// One for each pattern that has a model.
pub(super) fn of_the_patterns(world: &World) -> Vec<ModelTile> {
    let mut tiles = Vec::new();
    for pattern in &world.region().patterns {
        let authored = world.models.authored.get(&pattern.id);
        let provenance = match (authored, Kind::of(pattern)) {
            (Some(art), _) if art.is_declined => {
                format!("Procedural by choice, in the place of {}", art.path)
            }
            (Some(art), _) => format!("Authored: {}", art.path),
            (None, Some(kind)) => {
                format!("Procedural: {}. Set its `model` to use a glTF file.", kind.name())
            }
            (None, None) => continue,
        };
        tiles.push(ModelTile {
            name: ModelSet::name_of(pattern),
            caption: pattern.id.replace('_', " "),
            provenance,
            procedural: Kind::of(pattern).map(|kind| kind.model(0).clone()),
            authored: authored.map(|art| art.model.clone()),
            uses_its_art: world.models.in_use(pattern).is_some(),
            entry: Some(pattern.entry()),
        });
    }
    tiles
}

pub(super) fn every_procedural_one() -> Vec<ModelTile> {
    let tile = |kind: Kind, variation: usize| ModelTile {
        name: format!("{}_{variation}.glb", kind.name()),
        caption: format!("{} {variation}", kind.name()),
        provenance: "Procedural. `landwright models` writes it as glTF.".to_owned(),
        procedural: Some(kind.model(variation).clone()),
        authored: None,
        uses_its_art: false,
        entry: None,
    };
    Kind::all()
        .flat_map(|kind| (0..VARIATIONS).map(move |variation| tile(kind, variation)))
        .collect()
}

/// By a model's address and the pixels across its picture. Holding the model keeps its address its own.
#[derive(Default)]
pub(super) struct ModelPictures(HashMap<(usize, u32), (Arc<Model>, TextureHandle)>);

impl ModelPictures {
    pub fn paint(&mut self, painter: &Painter, model: &Arc<Model>, rect: Rect) {
        if self.0.len() > MOST_TEXTURES {
            self.0.clear();
        }
        let size = (rect.width() * painter.pixels_per_point()).round().max(1.0) as u32;
        let draw = || (model.clone(), texture(painter.ctx(), &picture(model, size)));
        let (_, drawn) = self.0.entry((Arc::as_ptr(model) as usize, size)).or_insert_with(draw);
        painter.image(drawn.id(), rect, WHOLE, Color32::WHITE);
    }
}
