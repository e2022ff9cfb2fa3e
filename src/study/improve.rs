//! Small changes that raise the weakest axis. Each has been compiled and graded, not guessed.

use std::sync::Arc;

use serde_json::{Value, json};

use super::remedy::summary;
use super::test_expectations;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::math::{round_down, round_up};
use crate::compile::World;
use crate::grade::advice::{Lack, rises, tallest};
use crate::grade::{AxisGrade, Verdict};
use crate::spec::{Axis, Edit, Form};
use crate::yaml::Change;

/// A rise of less than this is not worth a designer's click.
const LEAST_GAIN: f64 = 0.03;

#[derive(Clone)]
pub(crate) struct Improvement {
    pub edits: Vec<Edit>,
    pub summary: String,
    pub axis: Axis,
    /// The world that it gives.
    pub world: Arc<World>,
}

/// Those that raise the weakest axis, lower no other's verdict and fail no expectation that now holds.
/// The best first.
pub(crate) fn improvements(world: &World, cancel: &Cancel) -> Result<Vec<Improvement>, Cancelled> {
    let Some(&AxisGrade { id: axis, lack: Some(lack), score, .. }) = world.grade.weakest() else {
        return Ok(Vec::new());
    };
    let (mut found, expected) = (Vec::new(), test_expectations(world));
    for edits in (Candidates { world }).for_lack(lack).into_iter().filter(|edits| !edits.is_empty())
    {
        let Some(varied) = world.varied(&edits, cancel)? else { continue };
        // Stating a budget brings a skipped axis in, which may not come in crummy.
        let holds = |(before, after): (&AxisGrade, &AxisGrade)| match before.counts() {
            true => after.counts() && Verdict::of(after.score) >= Verdict::of(before.score),
            false => !after.counts() || Verdict::of(after.score) > Verdict::Crummy,
        };
        let keeps_expectations = expected
            .iter()
            .zip(test_expectations(&varied))
            .all(|(before, after)| after.passed || !before.passed);
        if varied.grade.axes[axis as usize].score >= score + LEAST_GAIN
            && world.grade.axes.iter().zip(&varied.grade.axes).all(holds)
            && keeps_expectations
        {
            found.push(Improvement {
                summary: summary(world, &edits, "terrain."),
                edits,
                axis,
                world: varied,
            });
        }
    }
    let merit = |one: &Improvement| {
        one.world.grade.weakest().map_or(0.0, |axis| axis.score) + one.world.grade.score
    };
    found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    Ok(found)
}

#[derive(Clone, Copy)]
struct Candidates<'a> {
    world: &'a World,
}

impl Candidates<'_> {
    fn for_lack(self, lack: Lack) -> Vec<Vec<Edit>> {
        let (relief, region) = (self.world.ground.relief(), self.world.region());
        let ((floor, top), (lowest, highest)) = (relief.land_span(), relief.extent);
        let (span, unused, width) =
            (f64::from(top - floor), f64::from(top - highest), relief.lattice.width());
        // What would take the highest ground to nine tenths of the budget.
        let stretch = 0.9 * span / f64::from(highest - floor).max(1.0);
        let hills = |share: f64, across: f64| {
            self.layer("hills", json!({"kind": "noise", "style": "ridged", "wavelength": round_up(width / across), "amplitude": round_up(share * span)}))
        };
        let eroded = vec![Edit::set(
            "terrain.erosion.strength",
            if region.terrain.erosion.is_some() { 0.9 } else { 0.6 },
        )];
        let mountain = self.layer("mountain", json!({"kind": "peak", "radius": round_up(width / 4.0), "height": round_up(0.9 * unused.max(0.3 * span))}));
        let valley = self.layer("valley", json!({"kind": "valley", "height": round_up(f64::from(floor) + 0.03 * span), "blend": "min"}));
        let (lower_top, higher_floor) = (
            self.budget("max", round_up(highest.into())),
            self.budget("min", round_down(lowest.into())),
        );
        match lack {
            Lack::Land => vec![self.layer("land", json!({"kind": "island", "height": round_up(f64::from(relief.sea_level - lowest) + 120.0)})), vec![Edit::set("terrain.sea_level", round_down(f64::from(lowest + highest) / 2.0 - 1.0))]],
            Lack::Relief | Lack::Peaks | Lack::Skyline => vec![
                self.taller(1.3),
                self.taller(stretch.max(2.0)),
                self.all_taller(stretch),
                hills((unused / span).max(0.3), 2.5),
                // Ground that is all middling needs a high end and a low one at once.
[mountain.clone(), valley].concat(),
                [lower_top.clone(), higher_floor].concat(),
                mountain,
                lower_top,
                if lack == Lack::Skyline { vec![Edit::set("terrain.size", json!([width / 4.0, relief.lattice.depth() / 4.0].map(round_up)))] } else { Vec::new() },
            ],
            Lack::Valleys => vec![higher_floor, valley],
            Lack::Detail => vec![eroded, self.noise("roughness", |_| 0.62), self.taller(1.5), hills(0.12, 12.0), hills(0.25, 8.0)],
            Lack::Shapes => vec![eroded, self.noise("roughness", |_| 0.45), self.noise("wavelength", |wavelength| round_up((4.0 * wavelength).max(width / 8.0)))],
            Lack::Irregularity => vec![eroded, hills(0.2, 8.0), hills(0.5, 5.0)],
            Lack::Biomes | Lack::Hues => self.biomes(),
        }
    }

    fn layer(self, name: &str, keys: Value) -> Vec<Edit> {
        let id = ("id".to_owned(), self.world.definition.tree.unused_id(name).into());
        let entry = [id].into_iter().chain(keys.as_object().cloned().unwrap_or_default()).collect();
        vec![Edit::new("terrain.layers", Change::Insert(usize::MAX, entry))]
    }

    /// A heightmap's black and white follow a stated budget, so there the budget is left alone.
    fn budget(self, end: &str, to: f64) -> Vec<Edit> {
        let follows = |form: &Form| matches!(form, Form::Heightmap(keys) if keys.range.is_none());
        let is_free = !self.world.region().terrain.layers.iter().any(|layer| follows(&layer.form));
        Vec::from_iter(is_free.then(|| Edit::set(&format!("terrain.elevation.{end}"), to)))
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
    fn noise(self, key: &str, value: impl Fn(f64) -> f64) -> Vec<Edit> {
        let usual = self.world.ground.lattice().width() / 4.0;
        let edit = |layer: &crate::spec::Layer| match &layer.form {
            Form::Noise(noise) => Some(Edit::set(
                &format!("{}.{key}", layer.key()),
                value(noise.wavelength.unwrap_or(usual)),
            )),
            _ => None,
        };
        self.world.region().terrain.layers.iter().filter_map(edit).collect()
    }

    fn biomes(self) -> Vec<Vec<Edit>> {
        let (tree, table) = (&self.world.definition.tree, &self.world.region().biomes);
        let is_written = |key: &String| {
            tree.find(key).is_some_and(|node| node.span.source.path == self.world.request.name)
        };
        let removed = |keys: Vec<String>| {
            keys.iter()
                .filter(|key| is_written(key))
                .map(|key| Edit::new(key, Change::Remove))
                .collect::<Vec<_>>()
        };
        let added = |name: &str, color: &str, when: Value| {
            let id = tree.unused_id(name);
            vec![
                Edit::new(
                    "biomes.types",
                    Change::Insert(usize::MAX, json!({"id": id, "color": color})),
                ),
                Edit::new("biomes.rules", Change::Insert(0, json!({"id": id, "when": when}))),
            ]
        };
        let first = table
            .rules
            .iter()
            .find(|rule| rule.enabled)
            .map(|rule| format!("biomes.rules.{}", rule.id))
            .filter(is_written);
        vec![
            vec![Edit::set("biomes.preset", "regional")],
            vec![Edit::set("climate.latitude", json!({"north": 62, "south": 40}))],
            vec![Edit::set("climate.latitude", json!({"north": 75, "south": 15}))],
            removed(
                table
                    .types
                    .iter()
                    .map(|biome| format!("biomes.types.{}.color", biome.id))
                    .collect(),
            ),
            Vec::from_iter(first.map(|rule| Edit::set(&format!("{rule}.enabled"), false))),
            added(
                "heath",
                "#a77f9c",
                json!({"elev_pct": {"min": 0.6, "max": 0.8}, "growth": {"max": 0.55}}),
            ),
            added(
                "scrub",
                "#b98a55",
                json!({"elev_pct": {"min": 0.2, "max": 0.6}, "growth": {"max": 0.4}}),
            ),
        ]
    }
}
