//! Stands models on the ground for a pattern's instances, and bridges on the roads.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::bridges::{Deck, fitted_bridge};
use super::builder::build;
use super::crops;
use super::kind::{Kind, Look, VARIATIONS};
use super::mesh::Model;
use crate::base::genome::Genome;
use crate::base::geometry::{Outline, Point};
use crate::placement::Instance;
use crate::spec::{CommonLine, Followed, Pattern, Region};
use crate::terrain::Ground;

/// A rock whose shape is wider than this many metres is a field of rocks.
const LARGEST_ROCK: f64 = 16.0;
/// The most models that fill one shape, and all the shapes of one pattern.
const MOST_IN_A_SHAPE: usize = 1500;
const MOST_IN_A_PATTERN: usize = 200_000;
/// Each field has a mesh of its own, so a pattern of more than this many shows none.
const MOST_FIELDS: usize = 1000;
/// Degrees between one model of a group and the next, which spreads them evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;

/// A model where it stands.
#[derive(Clone)]
pub(crate) struct Thing {
    pub model: Arc<Model>,
    pub at: Point,
    pub height: f32,
    /// East and south: the way that the model's +Z points.
    pub forward: [f32; 2],
    /// Along the model's own axes.
    pub scale: [f32; 3],
    /// From 0 to 1, by its id. It is drawn a little lighter or darker for it.
    pub luck: f32,
    /// It lies over the ground as a field does, and casts no shadow.
    pub is_draped: bool,
}

impl Thing {
    pub fn new(model: &Arc<Model>, at: Point, height: f32, forward: Point) -> Self {
        let forward = [forward.x as f32, forward.z as f32];
        Self {
            model: model.clone(),
            at,
            height,
            forward,
            scale: [1.0; 3],
            luck: 0.5,
            is_draped: false,
        }
    }

    /// East, up and south from its foot to a point of its model.
    pub fn offset_of(&self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = point * Vec3::from(self.scale);
        let [east, south] = self.forward;
        vec3(south * x + east * z, y, south * z - east * x)
    }

    /// Metres from its foot to its top.
    pub fn top(&self) -> f32 {
        self.model.bounds[1].y * self.scale[1]
    }

    pub fn radius(&self) -> f32 {
        self.model.radius() * self.scale[0].max(self.scale[2])
    }
}

/// How one pattern's instances are shown.
pub(crate) struct Staging<'a> {
    ground: &'a Ground,
    authored: Option<&'a Arc<Model>>,
    look: Look,
    genome: Genome,
    most_in_a_shape: usize,
    has_a_pad: bool,
}

impl<'a> Staging<'a> {
    /// `count` is the number of its instances.
    pub fn new(
        pattern: &Pattern,
        count: usize,
        authored: Option<&'a Arc<Model>>,
        region: &Region,
        ground: &'a Ground,
    ) -> Self {
        let has_streets =
            region.routes.iter().flat_map(|route| &route.per).any(|name| pattern.answers_to(name));
        let is_its_child =
            |other: &&Pattern| other.per.as_ref().is_some_and(|per| pattern.answers_to(&per.of));
        let has_children = |kind| {
            region
                .patterns
                .iter()
                .filter(is_its_child)
                .any(|child| Look::of(child) == Look::One(kind))
        };
        let look = match Look::of(pattern) {
            // A place that has its own houses needs no stand-ins, and a road has its own bridges.
            Look::Several(kind) if kind == Kind::House && has_streets || has_children(kind) => {
                Look::Ground
            }
            Look::One(Kind::Bridge) if follows_bridges(pattern, region) => Look::Ground,
            Look::One(Kind::Rock) if pattern.shape_width() > LARGEST_ROCK => {
                Look::Several(Kind::Rock)
            }
            Look::Crops if count > MOST_FIELDS => Look::Ground,
            look => look,
        };
        Self {
            has_a_pad: pattern.pad_margin().is_some(),
            ground,
            authored,
            look,
            genome: Genome::from_name(&pattern.type_name).derive(pattern.seed()),
            most_in_a_shape: (MOST_IN_A_PATTERN / count.max(1)).clamp(1, MOST_IN_A_SHAPE),
        }
    }

    /// Whether its things are many and small, and can be thinned out from afar.
    pub fn is_a_crowd(&self, pattern: &Pattern) -> bool {
        let fills_its_shape =
            matches!(self.look, Look::Several(Kind::Broadleaf | Kind::Shrub | Kind::Rock));
        pattern.is_scatter() && self.look != Look::Crops
            || fills_its_shape && self.authored.is_none()
    }

    pub fn add_things(&self, instance: &Instance, things: &mut Vec<Thing>) {
        let chance = self.genome.at(instance.index as u64);
        let standing = |model: &Arc<Model>, scale: [f32; 3]| Thing {
            scale: scale.map(|factor| factor * instance.scale as f32),
            luck: chance.at(1).unit() as f32,
            ..Thing::new(model, instance.at(), instance.height, instance.footprint.forward)
        };
        match (self.authored, self.look) {
            (Some(model), _) => things.push(standing(model, [1.0; 3])),
            (_, Look::One(kind)) => {
                things.push(standing(
                    kind.model(chance.pick(VARIATIONS)),
                    fitting(kind, instance.footprint.outline),
                ));
            }
            (_, Look::Several(kind)) => self.fill(kind, instance, chance, things),
            (_, Look::Crops) => things.push(self.field(instance, chance)),
            (_, Look::Ground) => {}
        }
    }

    fn field(&self, instance: &Instance, chance: Genome) -> Thing {
        let [width, depth] = sides(instance.footprint.outline).unwrap_or([20.0; 2]);
        let forward = instance.footprint.forward;
        let ground = |x: f32, z: f32| {
            let at = instance.at() - forward.right() * f64::from(x) + forward * f64::from(z);
            self.ground.standing_height(at) - instance.height
        };
        let model = build(chance, |builder| crops::field(builder, width, depth, ground));
        Thing {
            is_draped: true,
            ..Thing::new(&Arc::new(model), instance.at(), instance.height, forward)
        }
    }

    fn fill(&self, kind: Kind, instance: &Instance, chance: Genome, things: &mut Vec<Thing>) {
        // The square metres that each takes, the most of them, and the steepest ground that one stands on.
        let (room, most, steepest) = match kind {
            Kind::House => (1100.0, 60, 16.0),
            Kind::Tent => (190.0, 14, 25.0),
            Kind::Boat => (2500.0, 9, 90.0),
            Kind::Broadleaf => (110.0, usize::MAX, 40.0),
            _ => (260.0, 300, 60.0),
        };
        let ground = self.ground;
        let map = ground.lattice();
        let radius = instance.footprint.outline.outer_radius();
        let count = ((std::f64::consts::PI * radius * radius / room) as usize)
            .clamp(1, most.min(self.most_in_a_shape));
        let before = things.len();
        for number in 0..count {
            let chance = chance.at(number as u64);
            let way = Point::toward(instance.yaw + GOLDEN_ANGLE * number as f64);
            let astray = Point::toward(360.0 * chance.at(2).unit())
                * (0.35 * radius / (count as f64).sqrt());
            let offset = way * (0.9 * radius * (number as f64 / count as f64).sqrt()) + astray;
            let at = map.wrapped(instance.at() + offset);
            let sample = map.nearest(at);
            let cover = ground.drainage().cover[sample];
            let is_clear = || {
                self.has_a_pad || !ground.earthworks().is_some_and(|works| works.is_within(at, 5.0))
            };
            let is_dry = || {
                !cover.is_standing()
                    && ground.surface.as_ref().is_none_or(|surface| !surface.is_in_a_channel(at))
            };
            let suits =
                if kind == Kind::Boat { cover.is_standing() } else { is_dry() && is_clear() };
            if !suits
                || !map.contains(at)
                || instance.footprint.gap(offset) > 0.0
                || ground.relief().slope[sample] > steepest
            {
                continue;
            }
            let is_built = matches!(kind, Kind::House | Kind::Tent);
            let size = if is_built || kind == Kind::Boat {
                1.0
            } else {
                chance.at(3).between(0.7, 1.3) as f32
            };
            let size = if kind == Kind::Rock { 2.0 * size * size } else { size };
            let kind = if kind == Kind::Broadleaf { self.tree_at(sample) } else { kind };
            let forward = if is_built { way * -1.0 } else { astray.unit() };
            things.push(Thing {
                scale: [size; 3],
                luck: chance.at(1).unit() as f32,
                ..Thing::new(
                    kind.model(chance.pick(VARIATIONS)),
                    at,
                    ground.standing_height(at),
                    forward,
                )
            });
        }
        if things.len() == before || kind == Kind::Boat {
            let kind = if kind == Kind::Boat { Kind::House } else { kind };
            let model = kind.model(chance.pick(VARIATIONS));
            things.push(Thing::new(
                model,
                instance.at(),
                instance.height,
                instance.footprint.forward,
            ));
        }
    }

    fn tree_at(&self, sample: usize) -> Kind {
        let biomes = &self.ground.biomes;
        match biomes.table.types[usize::from(biomes.index[sample])].id.as_str() {
            "boreal_forest" | "tundra" | "alpine" => Kind::Conifer,
            "tropical_wet" | "desert" => Kind::Palm,
            _ => Kind::Broadleaf,
        }
    }
}

fn follows_bridges(pattern: &Pattern, region: &Region) -> bool {
    let line = pattern.along.as_ref().and_then(|along| region.line(&along.of));
    line == Some(Followed::Common(CommonLine::Bridges))
}

/// The width and the depth that a model on this shape has.
fn sides(outline: Outline) -> Option<[f32; 2]> {
    match outline {
        Outline::Point => None,
        Outline::Circle { radius } => Some([1.6 * radius as f32; 2]),
        Outline::Rectangle { width, height } => Some([width as f32, height as f32]),
    }
}

fn fitting(kind: Kind, outline: Outline) -> [f32; 3] {
    let Some([plan_width, plan_depth]) = kind.plan() else { return [1.0; 3] };
    let [width, depth] = sides(outline).unwrap_or([plan_width, plan_depth]);
    let [x, z] = [width / plan_width, depth / plan_depth];
    match kind {
        Kind::Rock => [x, x.min(z), z],
        Kind::Block => [x, (0.4 * x.min(z)).clamp(2.0, 6.0), z],
        // A house keeps its doors and its storeys near their true size, however large its plot.
        Kind::House => [x.min(1.6), x.min(z).clamp(0.85, 1.3).min(2.0 * x.min(z)), z.min(1.6)],
        Kind::Castle => [x, (x * z).sqrt().min(1.5), z],
        _ => [x, 1.0, z],
    }
}

/// A bridge for each place where a road has one, unless `has_art` says that a pattern's own model stands there.
pub(crate) fn road_bridges(
    region: &Region,
    ground: &Ground,
    has_art: impl Fn(&Pattern) -> bool,
) -> Vec<Thing> {
    let mut things = Vec::new();
    if region
        .patterns
        .iter()
        .any(|pattern| pattern.enabled && follows_bridges(pattern, region) && has_art(pattern))
    {
        return things;
    }
    for road in ground.earthworks().iter().flat_map(|works| &works.roads) {
        for points in road.bridges.iter().map(|bridge| &road.points[bridge.clone()]) {
            let middle = points[points.len() / 2];
            let offsets = points.iter().map(|point| {
                let offset = point.at - middle.at;
                vec3(offset.x as f32, point.height - middle.height, offset.z as f32)
            });
            let clearance =
                points.iter().map(|point| point.height - point.ground).fold(0.0, f32::max);
            let deck =
                Deck { points: &Vec::from_iter(offsets), width: road.width as f32, clearance };
            let model = build(Genome::from_name(&region.meta.name), |builder| {
                fitted_bridge(builder, &deck)
            });
            let at = ground.lattice().wrapped(middle.at);
            things.push(Thing::new(&Arc::new(model), at, middle.height, Point::new(0.0, 1.0)));
        }
    }
    things
}
