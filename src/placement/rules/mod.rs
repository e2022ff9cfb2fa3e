//! The rules of a pattern's `where`, each able to name itself.

use super::Scene;
use super::influence::trait_field;
use super::nearby::Nearby;
use super::reach::reachable;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::spec::{Landmark, Pattern, Surface, Within, Word};
use crate::terrain::Cover;

/// A place to test: a point, and the sample at which its signals are read.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub sample: usize,
    pub at: Point,
    /// Metres by which distances may be missed, to ask about a sample's whole cell at once.
    pub slack: f64,
}

pub(super) struct Rule<'a> {
    /// What the samples that pass are: "in biome", "near river".
    pub label: String,
    /// The key to blame, below the pattern's own.
    pub key: String,
    pub holds: Box<dyn Fn(Spot) -> bool + Sync + 'a>,
}

fn rule<'a>(
    label: impl Into<String>,
    key: impl Into<String>,
    holds: impl Fn(Spot) -> bool + Sync + 'a,
) -> Rule<'a> {
    Rule { label: label.into(), key: key.into(), holds: Box::new(holds) }
}

/// In the order of the funnel, which is also from the cheapest to the dearest.
pub(super) fn rules_of<'a>(pattern: &'a Pattern, scene: Scene<'a>) -> Vec<Rule<'a>> {
    let (keys, ground) = (&pattern.rules, scene.ground);
    let mut rules = vec![surface(&keys.surface, scene)];
    rules.extend(domain(pattern, scene));
    if let Some(names) = &keys.biomes {
        let allowed: Vec<bool> =
            scene.region.biomes.types.iter().map(|biome| names.contains(&biome.id)).collect();
        rules.push(rule("in biome", "where.biomes", move |spot| {
            allowed[usize::from(ground.biomes.index[spot.sample])]
        }));
    }
    for (&signal, interval) in &keys.signals {
        let (name, (low, high)) = (signal.name(), interval.inclusive());
        let holds = move |spot: Spot| (low..=high).contains(&ground.signal(signal, spot.sample));
        rules.push(rule(format!("with {name} {interval}"), format!("where.{name}"), holds));
    }
    if let Some(mask) = scene.mask {
        rules.push(rule("inside the mask", "where.mask", move |spot| mask[spot.sample] > 0.0));
    }
    rules.extend(keys.traits.keys().filter_map(|name| trait_rule(name, pattern, scene)));
    rules.extend(dry(pattern, scene));
    rules.extend(pattern.per.iter().map(|per| distance(per, true, "per".into(), pattern, scene)));
    for (list, entries) in [("near", &keys.near), ("avoid", &keys.avoid)] {
        let each = |(position, entry)| {
            distance(entry, list == "near", format!("where.{list}.{position}"), pattern, scene)
        };
        rules.extend(entries.iter().enumerate().map(each));
    }
    if let Some(reach) = &keys.reach {
        let reached = reachable(reach, pattern, scene);
        rules.push(rule(format!("reachable from {}", reach.from), "where.reach", move |spot| {
            reached[spot.sample]
        }));
    }
    rules
}

fn surface<'a>(allowed: &'a [Surface], scene: Scene<'a>) -> Rule<'a> {
    let drainage = scene.ground.drainage();
    let [land, shore, sea, lake, river] =
        std::array::from_fn(|index| allowed.contains(&Surface::ALL[index]));
    let names: Vec<_> = allowed.iter().map(|surface| surface.name()).collect();
    rule(names.join(" or "), "where.surface", move |spot| match drainage.cover[spot.sample] {
        Cover::Land => land || (shore && drainage.is_shore(spot.sample)),
        Cover::Sea => sea,
        Cover::Lake => lake,
        Cover::River => river,
    })
}

fn domain<'a>(pattern: &Pattern, scene: Scene<'a>) -> Option<Rule<'a>> {
    let name = pattern.anchor.as_ref()?;
    let (site, lattice) =
        (scene.anchors[scene.region.anchor_index(name)?].as_ref().ok(), scene.ground.lattice());
    let inside = move |spot: Spot| {
        site.is_some_and(|site| lattice.distance(site.at, spot.at) <= site.radius + spot.slack)
    };
    Some(rule(format!("in the domain of {name}"), "id", inside))
}

fn trait_rule<'a>(name: &str, pattern: &Pattern, scene: Scene<'a>) -> Option<Rule<'a>> {
    let scale = &scene.region.traits.get(name)?.scale;
    let test = scale.test(&pattern.rules.traits[name]).ok()?;
    let field: Grid<f32> = trait_field(name, &scene.region.writers(name, Some(pattern)), scene);
    Some(rule(format!("with the right {name}"), format!("where.traits.{name}"), move |spot| {
        scale.passes(&test, field[spot.sample])
    }))
}

/// Rules out the samples where not even the pattern's smallest shape would stay dry. Whether an
/// instance's own shape does is known only once it has a size and a yaw.
fn dry<'a>(pattern: &Pattern, scene: Scene<'a>) -> Option<Rule<'a>> {
    let (lattice, drainage) = (scene.ground.lattice(), scene.ground.drainage());
    let least = super::instance::outline(pattern.geometry(), 0.0).inner_radius();
    let waters: Vec<_> = pattern
        .rules
        .clear_of()
        .iter()
        .filter(|_| least > 0.0)
        .map(|&water| drainage.cells_to(water))
        .collect();
    let key = "geometry";
    (!waters.is_empty()).then(|| {
        rule("with dry room for the shape", key, move |spot| {
            let off_centre = lattice.distance(lattice.point_of(spot.sample), spot.at);
            waters.iter().all(|cells| {
                f64::from(cells[spot.sample]) * lattice.cell + off_centre + spot.slack > least
            })
        })
    })
}

fn distance<'a>(
    keys: &Within,
    near: bool,
    key: String,
    pattern: &Pattern,
    scene: Scene<'a>,
) -> Rule<'a> {
    let label = format!("{} {}", if near { "near" } else { "clear of" }, keys.of);
    let (within, lattice) = (keys.within, scene.ground.lattice());
    match scene.region.landmark(&keys.of, pattern) {
        Some(Landmark::Water(water)) => {
            let cells = scene.ground.drainage().cells_to(water);
            rule(label, key, move |spot| {
                (f64::from(cells[spot.sample]) * lattice.cell <= within) == near
            })
        }
        landmark => {
            let shapes = landmark.map(|landmark| scene.footprints(&landmark)).unwrap_or_default();
            let nearby = Nearby::of(lattice, &shapes, within);
            rule(label, key, move |spot| {
                let limit = if near { within + spot.slack } else { within - spot.slack };
                nearby.any(spot.at, limit.max(0.0), |shape, offset| shape.gap(offset) <= limit)
                    == near
            })
        }
    }
}
