//! About how much an export will write, before it does.

use std::collections::BTreeSet;
use std::ops::Add;

use super::{ENGINES, Layout, Target, maps};
use crate::base::lattice::Lattice;
use crate::compile::World;
use crate::model::{Kind, VARIATIONS};

/// What a file of each kind takes, in bytes, as measured on the samples.
const SNAPSHOT: f64 = 1600.0;
const LISTED_FEATURE: f64 = 400.0;
const MODEL: f64 = 35_000.0;
const PICTURES: f64 = 5e6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    pub files: usize,
    pub bytes: f64,
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { files: self.files + other.files, bytes: self.bytes + other.bytes }
    }
}

fn models(world: &World) -> Estimate {
    let files =
        VARIATIONS * BTreeSet::from_iter(world.region().patterns.iter().filter_map(Kind::of)).len();
    Estimate { files, bytes: files as f64 * MODEL }
}

impl Estimate {
    /// A bundle with no target.
    pub fn of_a_bundle(world: &World, map: Lattice) -> Self {
        let listed = world.patterns().filter(|(pattern, _)| !pattern.exports_table());
        let snapshots: usize = listed.map(|(_, placed)| placed.instances.len()).sum();
        let fields = world.fields.signals().count()
            + world.fields.customs().count()
            + world.fields.traits().count();
        let sources: usize = world.files.values().map(|file| file.len()).sum();
        let bytes = 3.5 * (fields * map.shape.len()) as f64
            + SNAPSHOT * snapshots as f64
            + sources as f64
            + PICTURES;
        let rest = Self { files: 16 + fields + world.files.len() + snapshots, bytes };
        if world.ground.surface.is_some() { rest + models(world) } else { rest }
    }

    pub fn of_a_target(target: Target, layout: &Layout, world: &World) -> Self {
        let materials = maps::materials(world).len();
        let biomes = world.ground.biomes.present().len();
        let masks = 2 + world.fields.customs().count();
        // The files of one piece, the bytes of one sample, and whether it has models.
        let (files, bytes, has_models) = match ENGINES[target.engine].name {
            "unity" => (3 + masks + materials.div_ceil(4) + biomes.div_ceil(4), 5.5, true),
            "unreal" => (4 + masks + materials + biomes, 6.5, true),
            "godot" => (4 + masks, 13.0, true),
            "tiled" => (1, 2.5, false),
            "gltf" | "blender" => (3 + masks + materials, 61.0, true),
            name => (3 + masks + materials, 7.0, name == "raw"),
        };
        let features: usize = world.placed.iter().map(|placed| placed.instances.len()).sum();
        let [across, down] = layout.tile_counts();
        let bytes =
            bytes * layout.covered().shape().len() as f64 + LISTED_FEATURE * features as f64;
        let own = Self { files: 5 + files * across * down, bytes };
        if has_models { own + models(world) } else { own }
    }

    /// "about 120 files and 34 MB"
    pub fn in_words(self) -> String {
        let size = if self.bytes >= 1e9 {
            format!("{:.1} GB", self.bytes / 1e9)
        } else {
            format!("{:.0} MB", (self.bytes / 1e6).ceil())
        };
        format!("about {} files and {size}", crate::base::words::grouped(self.files))
    }
}
