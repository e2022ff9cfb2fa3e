//! Anchors and instances, as every engine target lists them.

use std::cell::Cell;
use std::io;

use serde_json::{Map, Value, json};

use super::engine_terrain::height_of_the_grid;
use super::{EngineFolder, Job, Layout};
use crate::base::geometry::{Footprint, Point};
use crate::base::lattice::Lattice;
use crate::base::math::round_to;
use crate::bundle::model_of;
use crate::chunk::Heightfield;
use crate::compile::World;
use crate::placement::Instance;
use crate::spec::{Edition, Pattern, Word};

/// An anchor or an instance.
pub(super) struct Entity<'a> {
    pub name: String,
    /// An anchor's kind, or a pattern's type.
    pub type_name: &'a str,
    /// None for an anchor.
    pub instance: Option<(&'a Pattern, &'a Instance)>,
    /// From the export's first sample.
    pub shape: Footprint,
    pub height: f64,
    pub yaw: f64,
    pub scale: f64,
    pub properties: Map<String, Value>,
    /// The id of the instance or the anchor that it belongs to.
    pub parent: Option<String>,
}

/// How an engine names places and directions.
pub(super) struct Axes {
    /// An entity's position, and its turn about the vertical in degrees.
    pub placed: fn(&Layout, &Entity) -> ([f64; 3], f64),
    /// From east, up and south.
    pub direction: fn([f64; 3]) -> [f64; 3],
    /// Whether the ground is exported as triangles, and not as heights.
    pub is_triangulated: bool,
}

/// The ground as it is exported, so that what stands on it neither floats nor sinks.
pub(super) struct Footing<'a> {
    pub world: &'a World,
    pub layout: &'a Layout,
    lattice: Lattice,
    is_triangulated: bool,
    /// The column and the row of the first of some samples, and their heights. One entity reads the same few many times.
    last_read: Cell<Option<([usize; 2], [f32; BLOCK * BLOCK])>>,
}

/// Samples along each side of those, which are enough for a height and a normal.
const BLOCK: usize = 4;

impl Heightfield for Footing<'_> {
    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        let ground = &self.world.ground;
        let whole = &self.layout.whole;
        let Some(surface) = &ground.surface else {
            return height_of_the_grid(ground, whole.point(column, row));
        };
        let is_within = |first: usize, own: usize| (first..first + BLOCK).contains(&own);
        let held = self
            .last_read
            .get()
            .filter(|&([west, north], _)| is_within(west, column) && is_within(north, row));
        let ([west, north], heights) = held.unwrap_or_else(|| {
            let [west, north] = [column, row].map(|own| own.saturating_sub(1));
            let points =
                std::array::from_fn(|lane| whole.point(west + lane % BLOCK, north + lane / BLOCK));
            let block = ([west, north], surface.heights_of_a_few(points));
            self.last_read.set(Some(block));
            block
        });
        heights[(row - north) * BLOCK + column - west]
    }
}

impl<'a> Footing<'a> {
    pub fn of(Job { world, layout, .. }: Job<'a>, is_triangulated: bool) -> Self {
        let lattice = Lattice { shape: layout.covered().shape(), cell: layout.whole.spacing };
        // Edition 1's heights between the samples are as they were released.
        Self {
            world,
            layout,
            lattice,
            is_triangulated: is_triangulated && world.region().edition > Edition::First,
            last_read: Cell::new(None),
        }
    }

    fn ground_at(&self, offset: Point) -> f64 {
        let offset = self.lattice.confine(offset);
        if !self.is_triangulated {
            return self.height_at(offset).unwrap_or_default().into();
        }
        let cells = offset * (1.0 / self.lattice.cell);
        let [across, down] = [cells.x.fract(), cells.z.fract()];
        let corner = |east: isize, south: isize| {
            f64::from(self.at(cells.x as isize + east, cells.z as isize + south))
        };
        // A cell is cut from its north-east corner to its south-west one.
        let [near, east, south] = if across + down <= 1.0 {
            [corner(0, 0), across, down]
        } else {
            [corner(1, 1), 1.0 - down, 1.0 - across]
        };
        near + east * (corner(1, 0) - near) + south * (corner(0, 1) - near)
    }

    /// Where something is in the export, and its height. What floats, or lies at a bridge's deck, keeps its own.
    pub fn stand(&self, at: Point, own_height: f32) -> Option<(Point, f64)> {
        let ground = &self.world.ground;
        let offset = self.layout.offset_to(at, ground.lattice())?;
        let is_aloft = ground
            .surface
            .as_ref()
            .is_some_and(|surface| own_height > surface.height_at(at) + 0.05);
        let floats = ground.drainage().standing_level(at).is_some();
        Some((offset, if is_aloft || floats { own_height.into() } else { self.ground_at(offset) }))
    }

    /// East, up and south.
    fn normal(&self, offset: Point) -> [f64; 3] {
        let step = self.lattice.cell / 2.0;
        let fall =
            |way: Point| self.ground_at(offset - way * step) - self.ground_at(offset + way * step);
        glam::dvec3(fall(Point::new(1.0, 0.0)), 2.0 * step, fall(Point::new(0.0, 1.0)))
            .normalize()
            .to_array()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity<'a>> {
        Entity::all(self.world, |at, height| self.stand(at, height))
    }
}

impl<'a> Entity<'a> {
    /// `stand` is given a place and its height, and leaves out those that it gives nothing for.
    pub fn all(
        world: &'a World,
        stand: impl Fn(Point, f32) -> Option<(Point, f64)> + Copy,
    ) -> impl Iterator<Item = Self> {
        let region = &world.region().meta.name;
        let anchors = world.sites().filter_map(move |(anchor, site)| {
            let (at, height) = stand(site.at, site.height)?;
            Some(Entity {
                name: format!("{region}.{}", anchor.id),
                type_name: anchor.kind().name(),
                instance: None,
                shape: Footprint::point(at),
                height,
                yaw: 0.0,
                scale: 1.0,
                properties: Map::new(),
                parent: None,
            })
        });
        let instances = world
            .patterns()
            .flat_map(|(pattern, placed)| placed.instances.iter().map(move |one| (pattern, one)));
        anchors.chain(instances.filter_map(move |(pattern, one)| {
            let (centre, height) = stand(one.at(), one.height)?;
            let parent = world
                .parent_of(pattern, one)
                .map(|(parent, index)| format!("{}.{index}", parent.id));
            Some(Entity {
                name: format!("{region}.{}.{}", pattern.id, one.index),
                type_name: &pattern.type_name,
                instance: Some((pattern, one)),
                shape: Footprint { centre, ..one.footprint },
                height,
                yaw: one.yaw,
                scale: one.scale,
                properties: world.properties(pattern).of(one.index),
                parent: parent
                    .or(pattern.anchor.clone())
                    .map(|parent| format!("{region}.{parent}")),
            })
        }))
    }

    pub fn pattern(&self) -> Option<&'a Pattern> {
        self.instance.map(|(pattern, _)| pattern)
    }

    pub fn sprite(&self) -> &'a str {
        self.pattern().map_or(self.type_name, Pattern::sprite)
    }

    pub fn is_scatter(&self) -> bool {
        self.pattern().is_some_and(Pattern::is_scatter)
    }

    pub fn identity(&self) -> Value {
        match self.instance {
            None => json!({"id": self.name, "kind": "anchor", "type": self.type_name}),
            Some((pattern, instance)) => json!({
                "id": self.name,
                "kind": "feature",
                "type": self.type_name,
                "pattern_id": pattern.id,
                "instance_index": instance.index,
            }),
        }
    }
}

/// Writes `features.json` and, from edition 2, `scatter.json`, which then has the scatter.
pub(super) fn write_features(
    folder: &mut EngineFolder,
    footing: &Footing,
    axes: &Axes,
) -> io::Result<()> {
    let world = footing.world;
    let vector = |parts: [f64; 3]| {
        Value::from_iter(["x", "y", "z"].into_iter().zip(parts.map(|part| round_to(part, 4))))
    };
    let models = Map::from_iter(
        world
            .region()
            .patterns
            .iter()
            .map(|pattern| (pattern.id.clone(), model_of(pattern, world))),
    );
    let entry = |entity: Entity| {
        let (position, rotation) = (axes.placed)(footing.layout, &entity);
        let mut entry = entity.identity();
        entry["position"] = vector(position);
        // Adding zero turns -0.0 into 0.0.
        entry["rotation"] = json!(rotation + 0.0);
        entry["scale"] = json!(entity.scale);
        entry["normal"] = vector((axes.direction)(footing.normal(entity.shape.centre)));
        entry["footprint"] = json!(entity.shape.outline);
        entry["sprite"] = entity.sprite().into();
        entry["model"] =
            entity.pattern().map_or(Value::Null, |pattern| models[&pattern.id].clone());
        entry["parent"] = json!(entity.parent);
        entry["properties"] = entity.properties.into();
        entry
    };
    let is_apart = world.region().edition > Edition::First;
    write_list(
        folder,
        "features.json",
        footing.entities().filter(|entity| !(is_apart && entity.is_scatter())).map(entry),
    )?;
    if is_apart {
        write_list(
            folder,
            "scatter.json",
            footing.entities().filter(Entity::is_scatter).map(entry),
        )?;
    }
    Ok(())
}

/// With an item on each line.
pub(super) fn write_list(
    folder: &mut EngineFolder,
    name: &str,
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    folder.stream(name, |file| {
        writeln!(file, "[")?;
        for (number, item) in items.enumerate() {
            write!(file, "{}{item}", if number == 0 { "" } else { ",\n" })?;
        }
        writeln!(file, "\n]")
    })
}
