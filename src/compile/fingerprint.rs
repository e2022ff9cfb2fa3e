//! One hash of a compiled world, which does not depend on how its file is written.
//!
//! Every byte that is hashed is spelled out here, so that no change to a type can change a fingerprint.
//! Fields are raw samples, and everything else is compact JSON.

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::World;
use crate::base::geometry::{Outline, Point};
use crate::base::grid::Shape;
use crate::base::lattice::Lattice;
use crate::base::words::hex;
use crate::placement::Instance;
use crate::spec::{Edition, Scale, Trait, Word};
use crate::terrain::{Cover, Ground};

/// A value whose JSON `serde_json` alone spells, as the test below pins it. None of this program's types is one.
trait Plain: serde::Serialize {
    fn json(&self) -> String {
        serde_json::to_string(self).expect("numbers and text are plain data")
    }
}

impl Plain for f32 {}
impl Plain for f64 {}
impl Plain for usize {}
impl Plain for str {}
impl Plain for String {}
impl Plain for Value {}
impl<T: Plain> Plain for Option<T> {}
impl<T: Plain> Plain for [T] {}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn grid_json(ground: &Ground) -> String {
    let Lattice { shape: Shape { columns, rows, wrap, .. }, cell, .. } = ground.lattice();
    let shape = format!(r#"{{"columns":{columns},"rows":{rows},"wrap":{wrap}}}"#);
    let lattice = format!(r#"{{"shape":{shape},"cell":{}}}"#, cell.json());
    let biomes = list(ground.biomes.table.types.iter().map(|biome| biome.id.json()));
    list([lattice, ground.relief().sea_level.json(), biomes])
}

fn trait_json(name: &str, declared: &Trait) -> String {
    let scale = match &declared.scale {
        Scale::Levels { names, ordered } => {
            format!(r#"{{"Levels":{{"names":{},"ordered":{ordered}}}}}"#, names.json())
        }
        Scale::Tags(names) => format!(r#"{{"Tags":{}}}"#, names.json()),
        Scale::Range { min, max } => {
            format!(r#"{{"Range":{{"min":{},"max":{}}}}}"#, min.json(), max.json())
        }
    };
    let default = declared.default.json();
    list([name.json(), format!(r#"{{"scale":{scale},"default":{default}}}"#)])
}

fn point_json(point: Point) -> String {
    [point.x, point.z].json()
}

fn instance_json(instance: &Instance) -> String {
    let outline = match instance.footprint.outline {
        Outline::Point => "point".json(),
        Outline::Circle { radius } => format!(r#"{{"circle":{{"radius":{}}}}}"#, radius.json()),
        Outline::Rectangle { width, height } => {
            format!(r#"{{"rectangle":{{"width":{},"height":{}}}}}"#, width.json(), height.json())
        }
    };
    list([
        instance.index.json(),
        point_json(instance.at()),
        instance.yaw.json(),
        instance.scale.json(),
        outline,
        instance.parent.json(),
    ])
}

fn cover_code(cover: Cover) -> u8 {
    match cover {
        Cover::Land => 0,
        Cover::Sea => 1,
        Cover::Lake => 2,
        Cover::River => 3,
    }
}

/// The signals that are hashed. They are listed here so that a new signal changes no fingerprint.
const HASHED_SIGNALS: [&str; 9] = [
    "height",
    "slope",
    "elev_pct",
    "water_dist",
    "temperature",
    "volcanic",
    "growth",
    "catchment",
    "cost",
];

/// Those that edition 2 adds.
const SECOND_SIGNALS: [&str; 6] = ["warmth", "rain", "curvature", "sun", "sediment", "rock"];

fn add_samples(hasher: &mut Sha256, rows: usize, values_of_row: impl Fn(usize) -> Vec<f32>) {
    for row in 0..rows {
        // Adding zero turns -0 into 0, since processors differ on which is the greater.
        let bytes =
            Vec::from_iter(values_of_row(row).iter().map(|value| (value + 0.0).to_le_bytes()));
        hasher.update(bytes.as_flattened());
    }
}

impl World {
    /// The SHA-256 of the grid, the fields, the anchors, the instances and, from edition 2, the rivers,
    /// the roads, the pads, the board and the properties that vary.
    pub fn fingerprint(&self) -> String {
        let mut hasher = Sha256::new();
        hasher.update(grid_json(&self.ground));
        self.add_fields(&mut hasher);
        self.add_things(&mut hasher);
        if self.region().edition > Edition::First {
            self.add_second_edition(&mut hasher);
        }
        hex(&hasher.finalize())
    }

    fn add_fields(&self, hasher: &mut Sha256) {
        let ground = &self.ground;
        let drainage = ground.drainage();
        let rows = ground.lattice().shape.rows;
        for name in HASHED_SIGNALS {
            let field = self.fields.signal(name);
            add_samples(hasher, rows, |row| field.row(row));
        }
        add_samples(hasher, rows, |row| drainage.water_level.row(row).to_vec());
        hasher.update(drainage.flow.values());
        hasher.update(drainage.cover.map(cover_code).values());
        hasher.update(ground.biomes.index.values());
        for (declared, field) in self.fields.traits() {
            hasher.update(trait_json(&field.name, declared));
            add_samples(hasher, rows, |row| field.row(row));
        }
    }

    fn add_second_edition(&self, hasher: &mut Sha256) {
        for name in SECOND_SIGNALS {
            let field = self.fields.signal(name);
            add_samples(hasher, field.shape().rows, |row| field.row(row));
        }
        let mut own = Vec::from_iter(self.fields.customs());
        own.sort_by_key(|field| &field.name);
        for field in own {
            hasher.update(field.name.json());
            add_samples(hasher, field.shape().rows, |row| field.row(row));
        }
        for river in &self.ground.drainage().rivers {
            hasher.update(river.id.json());
            hasher.update(river.course.len().json());
            for station in &river.course {
                let place = [station.at.x, station.at.z].map(|metres| (metres + 0.0).to_le_bytes());
                let sizes = [station.level, station.width, station.depth];
                hasher.update(place.as_flattened());
                hasher.update(sizes.map(|metres| (metres + 0.0).to_le_bytes()).as_flattened());
            }
        }
        self.add_works(hasher);
        if let Some(board) = self.region().board {
            hasher.update(list([
                board.kind.name().json(),
                board.columns.json(),
                board.max_slope.json(),
            ]));
        }
        let mut varying = Vec::from_iter(self.patterns().filter(|(pattern, _)| pattern.varies()));
        varying.sort_by_key(|(pattern, _)| &pattern.id);
        for (pattern, placed) in varying {
            let properties = self.properties(pattern);
            for instance in &placed.instances {
                let mut own = Value::Object(properties.of(instance.index));
                own.sort_all_objects();
                hasher.update(own.json());
            }
        }
    }

    fn add_works(&self, hasher: &mut Sha256) {
        let Some(works) = self.ground.earthworks() else { return };
        let routes = self.network().map_or(&[][..], |network| &network.routes);
        for (road, route) in works.roads.iter().zip(routes) {
            let bridges = Vec::from_iter(
                road.bridges.iter().flat_map(|bridge| [*bridge.start(), *bridge.end()]),
            );
            hasher.update(list([
                route.json(),
                road.width.json(),
                road.max_cut.json(),
                road.points.len().json(),
                bridges.json(),
            ]));
            for point in &road.points {
                let place = [point.at.x, point.at.z, point.height.into()];
                hasher.update(place.map(|metres| (metres + 0.0).to_le_bytes()).as_flattened());
            }
        }
        for pad in &works.pads {
            let size = pad.shape.outline.outer_radius();
            hasher.update(list([
                pad.pattern.json(),
                pad.index.json(),
                size.json(),
                (pad.height + 0.0).json(),
            ]));
        }
    }

    fn add_things(&self, hasher: &mut Sha256) {
        let mut sites = Vec::from_iter(self.sites());
        sites.sort_by_key(|(anchor, _)| &anchor.id);
        hasher.update(list(sites.into_iter().map(|(anchor, site)| {
            let kind = anchor.kind().name();
            list([anchor.id.json(), kind.json(), point_json(site.at), site.radius.json()])
        })));

        let mut patterns: Vec<_> =
            self.patterns().filter(|(_, placed)| !placed.instances.is_empty()).collect();
        patterns.sort_by_key(|(pattern, _)| &pattern.id);
        for (pattern, placed) in patterns {
            hasher.update(list([
                pattern.id.json(),
                pattern.type_name.json(),
                pattern.anchor.json(),
            ]));
            for instance in &placed.instances {
                hasher.update(instance_json(instance));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelled_as_they_were() {
        assert_eq!([1e18, 1e-7, 1.0, -0.25].json(), "[1e+18,1e-7,1.0,-0.25]");
        assert_eq!([0.1_f32, 3e20].json(), "[0.1,3e+20]");
    }
}
