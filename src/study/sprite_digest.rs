//! The sprites of a world as a bundle has them, for comparing.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use image::RgbaImage;
use serde::Serialize;
use serde_json::{Value, json};

use crate::bundle::{self, Stored, hash};
use crate::compile::World;
use crate::raster::decode_picture;
use crate::sprite::Atlas;

const PATTERNS: &str = "patterns";
const MODELS: &str = "models";

pub(crate) struct SpriteDigest {
    /// The hash of each picture, by its group and its id.
    pictures: BTreeMap<(String, String), String>,
    /// The sprite that each pattern shows. The first release's bundles do not say.
    shown: BTreeMap<String, String>,
    /// The kind of each pattern's model, and the hash of its file.
    models: BTreeMap<String, [Value; 2]>,
}

#[derive(Serialize)]
pub(crate) struct SpriteChange {
    /// A group of sprites, or `patterns` or `models` for a pattern that shows another sprite or model.
    pub group: String,
    pub id: String,
    /// `added`, `removed` or `changed`.
    pub change: &'static str,
}

impl SpriteChange {
    pub fn words(&self) -> String {
        match self.group.as_str() {
            PATTERNS => format!("{} shows another sprite", self.id),
            MODELS => format!("{} shows another model", self.id),
            group => format!("{group}/{} {}", self.id.escape_debug(), self.change),
        }
    }
}

fn pictures(sheet: &RgbaImage, index: &Value) -> Option<BTreeMap<(String, String), String>> {
    let entry = |sprite: &Value| {
        let mut shown = visible_pixels(Atlas::cut_out(sheet, sprite)?);
        for corner in sprite["frames"].as_array().into_iter().flatten().skip(1) {
            let frame = json!({
                "x": corner[0], "y": corner[1], "width": sprite["width"], "height": sprite["height"],
            });
            shown.extend(visible_pixels(Atlas::cut_out(sheet, &frame)?));
        }
        // A pivot in the middle is not written.
        for axis in 0..2 {
            shown.extend(sprite["pivot"][axis].as_f64().unwrap_or(0.5).to_le_bytes());
        }
        let name = (sprite["group"].as_str()?.to_owned(), sprite["id"].as_str()?.to_owned());
        Some((name, hash(&shown)))
    };
    index["sprites"].as_array()?.iter().map(entry).collect()
}

/// The colour of a clear pixel is only there for texture filters.
fn visible_pixels(picture: RgbaImage) -> Vec<u8> {
    picture.pixels().flat_map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }).collect()
}

fn model(listed: &Value) -> [Value; 2] {
    ["kind", "sha256"].map(|key| listed[key].clone())
}

impl SpriteDigest {
    pub fn of(world: &World) -> io::Result<Self> {
        let atlas = bundle::atlas(world)?;
        let patterns = world.region().patterns.iter();
        let with_models = patterns.clone().filter(|_| world.ground.surface.is_some());
        Ok(Self {
            models: with_models
                .map(|one| (one.id.clone(), model(&bundle::model_of(one, world))))
                .collect(),
            pictures: pictures(&atlas.sheet, &atlas.index).unwrap_or_default(),
            shown: patterns
                .map(|pattern| (pattern.id.clone(), pattern.sprite().to_owned()))
                .collect(),
        })
    }

    pub fn read(bundle: &Stored) -> io::Result<Self> {
        let sheet = decode_picture(&bundle.read("sprites/atlas.png")?, |_, _| Ok(()));
        let index = bundle.json("sprites/atlas.json")?;
        let pictures = sheet.ok().and_then(|sheet| pictures(&sheet.into_rgba8(), &index));
        let patterns = bundle.manifest.patterns.iter();
        Ok(Self {
            models: patterns
                .clone()
                .filter_map(|one| Some((one.id.clone(), model(one.model.as_ref()?))))
                .collect(),
            pictures: pictures
                .ok_or_else(|| io::Error::other("its atlas of sprites is damaged"))?,
            shown: patterns.filter_map(|one| Some((one.id.clone(), one.sprite.clone()?))).collect(),
        })
    }

    pub(super) fn changes_to(&self, second: &Self) -> Vec<SpriteChange> {
        let mut changes = Vec::new();
        let names: BTreeSet<_> = self.pictures.keys().chain(second.pictures.keys()).collect();
        for name in names {
            let change = match (self.pictures.get(name), second.pictures.get(name)) {
                (None, _) => "added",
                (_, None) => "removed",
                (before, after) if before != after => "changed",
                _ => continue,
            };
            changes.push(SpriteChange { group: name.0.clone(), id: name.1.clone(), change });
        }
        let sprites = differing(&self.shown, &second.shown).map(|id| (PATTERNS, id));
        let models = differing(&self.models, &second.models).map(|id| (MODELS, id));
        for (group, id) in sprites.chain(models) {
            changes.push(SpriteChange {
                group: group.to_owned(),
                id: id.clone(),
                change: "changed",
            });
        }
        changes
    }
}

/// The keys that both have, with other values.
fn differing<'a, T: PartialEq>(
    first: &'a BTreeMap<String, T>,
    second: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    first
        .iter()
        .filter(|(id, own)| second.get(*id).is_some_and(|other| other != *own))
        .map(|(id, _)| id)
}
