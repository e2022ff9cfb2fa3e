//! One hash of a compiled world, which does not depend on how its file is written or ordered.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::World;
use crate::base::words::hex;
use crate::spec::Signal::{
    Catchment, Cost, ElevPct, Growth, Height, Slope, Temperature, Volcanic, WaterDist,
};

struct Hasher(Sha256);

impl Hasher {
    fn data(&mut self, data: &impl Serialize) {
        self.0.update(serde_json::to_vec(data).expect("a world is plain data"));
    }

    fn field(&mut self, samples: usize, value: impl Fn(usize) -> f32) {
        for start in (0..samples).step_by(4096) {
            // Adding zero turns -0 into 0, since processors differ on which is the greater.
            let block =
                (start..samples.min(start + 4096)).map(|index| (value(index) + 0.0).to_le_bytes());
            self.0.update(block.collect::<Vec<_>>().as_flattened());
        }
    }
}

impl World {
    /// The SHA-256 of the grid, the fields, the anchors and the instances.
    pub fn fingerprint(&self) -> String {
        let (ground, drainage) = (&self.ground, self.ground.drainage());
        let (mut hasher, samples) = (Hasher(Sha256::new()), ground.lattice().shape.len());
        let biomes: Vec<_> = ground.biomes.table.types.iter().map(|biome| &biome.id).collect();
        hasher.data(&(ground.lattice(), ground.relief().sea_level, biomes));
        // Listed rather than taken from `Signal::ALL`, so that a new signal changes no fingerprint.
        for signal in
            [Height, Slope, ElevPct, WaterDist, Temperature, Volcanic, Growth, Catchment, Cost]
        {
            hasher.field(samples, |index| ground.signal(signal, index));
        }
        hasher.field(samples, |index| drainage.water_level[index]);
        hasher.0.update(drainage.flow.values());
        hasher.0.update(drainage.cover.map(|cover| cover as u8).values());
        hasher.0.update(ground.biomes.index.values());
        for (name, field) in &self.traits {
            hasher.data(&(name, &self.region().traits[name]));
            hasher.field(samples, |index| field[index]);
        }

        let mut sites: Vec<_> = self
            .sites()
            .map(|(anchor, site)| (&anchor.id, anchor.kind(), site.at, site.radius))
            .collect();
        sites.sort_by_key(|site| site.0);
        hasher.data(&sites);
        let mut patterns: Vec<_> =
            self.patterns().filter(|(_, placed)| !placed.instances.is_empty()).collect();
        patterns.sort_by_key(|(pattern, _)| &pattern.id);
        for (pattern, placed) in patterns {
            hasher.data(&(&pattern.id, &pattern.type_name, &pattern.anchor));
            for one in &placed.instances {
                hasher.data(&(
                    one.index,
                    one.at(),
                    one.yaw,
                    one.scale,
                    one.footprint.outline,
                    one.parent,
                ));
            }
        }
        hex(&hasher.0.finalize())
    }
}
