//! Changes to a region that may supply what its weakest axis lacks. An empty one does not apply.

use serde_json::{Value, json};

use crate::base::math::{round_down, round_up};
use crate::compile::World;
use crate::grade::Verdict;
use crate::grade::advice::{Lack, rises, tallest};
use crate::spec::{Edit, Layer};
use crate::yaml::Change;

#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    pub world: &'a World,
}

/// In metres.
struct Heights {
    /// The foot and the top of the relief budget.
    floor: f64,
    top: f64,
    /// The lowest and the highest ground.
    lowest: f64,
    highest: f64,
}

impl Candidates<'_> {
    pub fn for_lack(self, lack: Lack) -> Vec<Vec<Edit>> {
        let width = self.world.ground.lattice().width();
        let strength = if self.world.region().terrain.erosion.is_some() { 0.9 } else { 0.6 };
        let eroded = vec![Edit::set("terrain.erosion.strength", strength)];
        let rough = |roughness: f64| self.set_on_noise_layers("roughness", |_| roughness);
        match lack {
            Lack::Land => self.more_land(),
            Lack::Relief | Lack::Peaks => self.more_relief(),
            Lack::Skyline => [self.more_relief(), vec![self.smaller()]].concat(),
            Lack::Valleys => vec![self.lower_budget(), self.valley(), self.stretched()],
            Lack::Detail => vec![
                eroded,
                rough(0.62),
                self.taller(1.5),
                self.hills(0.12, 12.0),
                self.hills(0.25, 8.0),
            ],
            Lack::Shapes => vec![
                eroded,
                rough(0.45),
                self.set_on_noise_layers("wavelength", |old| {
                    round_up((4.0 * old).max(width / 8.0))
                }),
            ],
            Lack::Irregularity => vec![eroded, self.hills(0.2, 8.0), self.hills(0.5, 5.0)],
            Lack::Biomes | Lack::Hues => self.biomes(),
        }
    }

    fn heights(self) -> Heights {
        let relief = self.world.ground.relief();
        let (floor, top) = relief.land_span();
        let (lowest, highest) = relief.extent;
        Heights {
            floor: floor.into(),
            top: top.into(),
            lowest: lowest.into(),
            highest: highest.into(),
        }
    }

    fn more_land(self) -> Vec<Vec<Edit>> {
        let Heights { lowest, highest, .. } = self.heights();
        let height = round_up(f64::from(self.world.ground.relief().sea_level) - lowest + 120.0);
        vec![
            self.add_layer("land", json!({"kind": "island", "height": height})),
            vec![Edit::set("terrain.sea_level", round_down((lowest + highest) / 2.0 - 1.0))],
        ]
    }

    fn more_relief(self) -> Vec<Vec<Edit>> {
        let Heights { floor, top, highest, .. } = self.heights();
        let unused = ((top - highest) / (top - floor)).max(0.3);
        // What would take the highest ground to nine tenths of the budget.
        let factor = 0.9 * (top - floor) / (highest - floor).max(1.0);
        let radius = round_up(self.world.ground.lattice().width() / 4.0);
        let height = round_up(0.9 * unused * (top - floor));
        let upper_budget = self.set_budget("max", round_up(highest));
        vec![
            self.taller(1.3),
            self.taller(factor.max(2.0)),
            self.all_taller(factor),
            self.hills(unused, 2.5),
            self.add_layer("mountain", json!({"kind": "peak", "radius": radius, "height": height})),
            // Ground that is all middling needs a high end and a low one at once.
            self.stretched(),
            [upper_budget.clone(), self.lower_budget()].concat(),
            upper_budget,
        ]
    }

    /// Spreads ground that has no sea over the whole budget.
    fn stretched(self) -> Vec<Edit> {
        let Heights { floor, top, lowest, highest } = self.heights();
        let margin = 0.01 * (top - floor);
        let curve =
            [[lowest.floor(), (floor + margin).ceil()], [highest.ceil(), (top - margin).floor()]];
        if lowest > floor {
            self.add_layer("stretch", json!({"kind": "remap", "curve": curve}))
        } else {
            Vec::new()
        }
    }

    fn lower_budget(self) -> Vec<Edit> {
        let Heights { floor, lowest, .. } = self.heights();
        if lowest > floor { self.set_budget("min", lowest.floor()) } else { Vec::new() }
    }

    fn valley(self) -> Vec<Edit> {
        let Heights { floor, top, .. } = self.heights();
        let height = round_up(floor + 0.03 * (top - floor));
        self.add_layer("valley", json!({"kind": "valley", "height": height, "blend": "min"}))
    }

    /// `share` of the budget high, and so many `across` the map.
    fn hills(self, share: f64, across: f64) -> Vec<Edit> {
        let Heights { floor, top, .. } = self.heights();
        let mut keys = json!({"kind": "noise", "style": "ridged"});
        keys["wavelength"] = round_up(self.world.ground.lattice().width() / across).into();
        keys["amplitude"] = round_up(share * (top - floor)).into();
        self.add_layer("hills", keys)
    }

    fn smaller(self) -> Vec<Edit> {
        let lattice = self.world.ground.lattice();
        vec![Edit::set(
            "terrain.size",
            json!([lattice.width(), lattice.depth()].map(|side| round_up(side / 4.0))),
        )]
    }

    fn add_layer(self, name: &str, keys: Value) -> Vec<Edit> {
        let id = ("id".to_owned(), self.world.definition.tree.unused_id(name).into());
        let entry = [id].into_iter().chain(keys.as_object().cloned().unwrap_or_default()).collect();
        vec![Edit::new("terrain.layers", Change::Insert(usize::MAX, entry))]
    }

    /// A heightmap's black and white follow a stated budget, so there the budget is left alone.
    fn set_budget(self, end: &str, to: f64) -> Vec<Edit> {
        let follows = |layer: &Layer| layer.heightmap().is_some_and(|keys| keys.range.is_none());
        if self.world.region().terrain.layers.iter().any(follows) {
            return Vec::new();
        }
        vec![Edit::set(&format!("terrain.elevation.{end}"), to)]
    }

    fn taller(self, factor: f64) -> Vec<Edit> {
        Vec::from_iter(tallest(self.world.region()).map(|(layer, key, rise)| {
            Edit::set(&format!("{}.{key}", layer.key()), round_down(factor * f64::from(rise)))
        }))
    }

    fn all_taller(self, factor: f64) -> Vec<Edit> {
        let all: Vec<_> = rises(self.world.region())
            .map(|(layer, key, rise)| {
                Edit::set(&format!("{}.{key}", layer.key()), round_down(factor * f64::from(rise)))
            })
            .collect();
        if all.len() > 1 { all } else { Vec::new() }
    }

    /// Sets a key of every noise layer, from its wavelength.
    fn set_on_noise_layers(self, key: &str, value: impl Fn(f64) -> f64) -> Vec<Edit> {
        let usual = self.world.ground.lattice().width() / 4.0;
        let mut edits = Vec::new();
        for layer in self.world.region().terrain.layers.iter().filter(|layer| layer.kind == "noise")
        {
            let wavelength = layer.get("wavelength").unwrap_or(usual);
            edits.push(Edit::set(&format!("{}.{key}", layer.key()), value(wavelength)));
        }
        edits
    }

    fn biomes(self) -> Vec<Vec<Edit>> {
        let heath = json!({"elev_pct": {"min": 0.6, "max": 0.8}, "growth": {"max": 0.55}});
        let scrub = json!({"elev_pct": {"min": 0.2, "max": 0.6}, "growth": {"max": 0.4}});
        vec![
            vec![Edit::set("biomes.preset", "regional")],
            vec![Edit::set("climate.latitude", json!({"north": 62, "south": 40}))],
            self.tundra_to_tropics(),
            self.remove_own_colors(),
            self.disable_first_rule(),
            self.add_biome("heath", "#a77f9c", heath),
            self.add_biome("scrub", "#b98a55", scrub),
        ]
    }

    /// This makes another region altogether, which is no way to polish a good one.
    fn tundra_to_tropics(self) -> Vec<Edit> {
        if self.world.grade().verdict >= Verdict::Good {
            return Vec::new();
        }
        vec![Edit::set("climate.latitude", json!({"north": 75, "south": 15}))]
    }

    fn remove_own_colors(self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for biome in &self.world.region().biomes.types {
            let key = format!("biomes.types.{}.color", biome.id);
            if self.is_in_own_file(&key) {
                edits.push(Edit::new(&key, Change::Remove));
            }
        }
        edits
    }

    fn disable_first_rule(self) -> Vec<Edit> {
        let rules = &self.world.region().biomes.rules;
        let Some(first) = rules.iter().find(|rule| rule.enabled) else { return Vec::new() };
        let key = format!("biomes.rules.{}", first.id);
        if !self.is_in_own_file(&key) {
            return Vec::new();
        }
        vec![Edit::set(&format!("{key}.enabled"), false)]
    }

    fn add_biome(self, name: &str, color: &str, when: Value) -> Vec<Edit> {
        let id = self.world.definition.tree.unused_id(name);
        let biome = json!({"id": id, "color": color});
        let rule = json!({"id": id, "when": when});
        vec![
            Edit::new("biomes.types", Change::Insert(usize::MAX, biome)),
            Edit::new("biomes.rules", Change::Insert(0, rule)),
        ]
    }

    fn is_in_own_file(self, key: &str) -> bool {
        let node = self.world.definition.tree.find(key);
        node.is_some_and(|node| node.span.source.path == self.world.request.file.path())
    }
}
