//! `scene.json` and `models/`: all that an importer builds, in one form for every engine.
//!
//! Places are metres east, up and south of the export's first sample. Lists of numbers are flat, since Unity's
//! reader takes no list of lists.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::{EngineFolder, Entity, Footing, maps};
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::bundle::lakes::lakes;
use crate::bundle::{graph, model_of};
use crate::model::{Kind, Model, Staging, Thing, VARIATIONS, glb, lines, waters};
use crate::paint::natural;

/// Instances of one model.
#[derive(Serialize)]
struct Stands {
    model: String,
    /// Seven numbers for each: its place, its yaw, and its scale along the model's X, Y and Z.
    stands: Vec<f64>,
}

#[derive(Default, Serialize)]
struct Place {
    id: String,
    /// The name of an asset of the project's own, and the path of an authored glTF. Either wins over `things`.
    prefab: String,
    model: String,
    /// Its place, its yaw and its scale, as in `stands`.
    stand: Vec<f64>,
    /// Its type, its parent and its properties, as JSON.
    data: String,
    things: Vec<Stands>,
}

struct Scene<'a> {
    footing: &'a Footing<'a>,
    /// By their files' paths.
    models: BTreeMap<String, Arc<Model>>,
    /// The paths of the procedural models, by their addresses.
    procedural: BTreeMap<*const Model, String>,
    /// The roads' bridges that no instance has taken as its own.
    bridges: Vec<Thing>,
    places: Vec<Place>,
    scatter: BTreeMap<String, Place>,
}

fn numbers(at: Point, height: f64, yaw: f64, scale: [f64; 3]) -> [f64; 7] {
    [at.x, height, at.z, yaw, scale[0], scale[1], scale[2]].map(|number| round_to(number, 3))
}

/// A file's name for a model that is made for one place.
fn own_file(id: &str) -> String {
    let name: String = id
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .take(60)
        .collect();
    format!("models/{name}_{}.glb", &crate::bundle::hash(id.as_bytes())[..6])
}

impl Scene<'_> {
    /// `at` and `height` are the thing's in the export.
    fn add_thing(&mut self, thing: &Thing, at: Point, height: f64, place: &mut Place) {
        let model = self
            .procedural
            .get(&Arc::as_ptr(&thing.model))
            .cloned()
            .unwrap_or_else(|| own_file(&place.id));
        self.models.insert(model.clone(), thing.model.clone());
        if place.things.iter().all(|stands| stands.model != model) {
            place.things.push(Stands { model: model.clone(), stands: Vec::new() });
        }
        let yaw = Point::new(thing.forward[0].into(), thing.forward[1].into()).yaw();
        for stands in place.things.iter_mut().filter(|stands| stands.model == model) {
            stands.stands.extend(numbers(at, height, yaw, thing.scale.map(f64::from)));
        }
    }

    fn add_entities(&mut self) {
        let footing = self.footing;
        let world = footing.world;
        let staging = |(pattern, placed): (&crate::spec::Pattern, &crate::placement::Placed)| {
            let staging =
                Staging::new(pattern, placed.instances.len(), None, world.region(), &world.ground);
            let file =
                model_of(pattern, world)["file"].as_str().map(|file| format!("../../{file}"));
            (pattern.id.clone(), (staging, file.unwrap_or_default()))
        };
        let stagings = BTreeMap::from_iter(world.patterns().map(staging));
        let mut things = Vec::new();
        for entity in footing.entities() {
            let shown =
                entity.instance.map(|(pattern, instance)| (&stagings[&pattern.id], instance));
            let crowd = entity
                .pattern()
                .filter(|pattern| pattern.is_scatter() && Kind::of(pattern).is_some());
            let crowd = crowd.map(|pattern| format!("{}.{}", world.region().meta.name, pattern.id));
            let earlier = crowd.as_ref().and_then(|id| self.scatter.remove(id));
            let mut place = earlier.unwrap_or_else(|| Place {
                id: crowd.clone().unwrap_or_else(|| entity.name.clone()),
                model: shown.map(|((_, file), _)| file.clone()).unwrap_or_default(),
                ..described(&entity)
            });
            if let Some(((staging, _), instance)) = shown {
                staging.add_things(instance, &mut things);
            }
            // A prefab or an authored model takes each stand of scatter, and is neither stretched nor repeated.
            let is_replaced =
                crowd.is_some() && !(place.model.is_empty() && place.prefab.is_empty());
            if let Some((_, instance)) = shown.filter(|_| is_replaced) {
                things.truncate(1);
                for thing in &mut things {
                    thing.at = instance.at();
                    thing.height = instance.height;
                    thing.scale = [instance.scale as f32; 3];
                    thing.forward =
                        [instance.footprint.forward.x as f32, instance.footprint.forward.z as f32];
                }
            }
            for thing in things.drain(..) {
                if let Some((at, height)) = footing.stand(thing.at, thing.height) {
                    self.add_thing(&thing, at, height, &mut place);
                }
            }
            if let Some((pattern, instance)) = entity.instance
                && Kind::of(pattern) == Some(Kind::Bridge)
            {
                self.take_bridge(instance.at(), &mut place);
            }
            match crowd {
                Some(id) => drop(self.scatter.insert(id, place)),
                None => self.places.push(place),
            }
        }
    }

    /// Makes a road's bridge the model of the instance that stands on it, so that a prefab takes its place.
    fn take_bridge(&mut self, at: Point, place: &mut Place) {
        /// Metres.
        const SAME_BRIDGE: f64 = 3.0;
        let found = self.bridges.iter().position(|one| (one.at - at).length() < SAME_BRIDGE);
        if let Some(bridge) = found.map(|position| self.bridges.remove(position)) {
            let at = self.offset_to(bridge.at);
            self.add_thing(&bridge, at, bridge.height.into(), place);
        }
    }

    /// From the export's first sample, which may be across the seam.
    fn offset_to(&self, at: Point) -> Point {
        let Footing { world, layout, .. } = *self.footing;
        layout.offset_to(at, world.ground.lattice()).unwrap_or(at - layout.whole.origin)
    }

    /// Something that is made for where it is, and keeps its own height.
    fn add_work(&mut self, name: &str, thing: &Thing) {
        let id = format!("{}.{name}", self.footing.world.region().meta.name);
        let at = self.offset_to(thing.at);
        let stand = numbers(at, thing.height.into(), 180.0, [1.0; 3]).into();
        let mut place = Place { id, stand, data: "{}".to_owned(), ..Place::default() };
        self.add_thing(thing, at, thing.height.into(), &mut place);
        self.places.push(place);
    }

    fn add_works(&mut self) {
        let Footing { world, layout, .. } = *self.footing;
        let whole = layout.covered();
        let corners = [whole.origin, whole.point(whole.columns.end - 1, whole.rows.end - 1)];
        for (name, thing) in
            waters(&world.ground, corners).into_iter().chain(lines(&world.ground, corners))
        {
            // No id of a region's own has a colon.
            self.add_work(&format!("ground:{name}"), &thing);
        }
        for bridge in std::mem::take(&mut self.bridges)
            .iter()
            .filter(|one| layout.offset_to(one.at, world.ground.lattice()).is_some())
        {
            self.add_work(&format!("bridge:{:.0}_{:.0}", bridge.at.x, bridge.at.z), bridge);
        }
    }
}

fn described(entity: &Entity) -> Place {
    let data =
        json!({"type": entity.type_name, "parent": entity.parent, "properties": entity.properties});
    Place {
        prefab: entity
            .properties
            .get("prefab")
            .and_then(Value::as_str)
            .unwrap_or_default()
            .to_owned(),
        stand: numbers(entity.shape.centre, entity.height, entity.yaw, [entity.scale; 3]).into(),
        data: data.to_string(),
        ..Place::default()
    }
}

/// The roads, the rivers and the lakes' outlines that come into the export.
fn splines(Footing { world, layout, .. }: &Footing) -> Vec<Value> {
    let name = &world.region().meta.name;
    let map = world.ground.lattice();
    let mut splines = Vec::new();
    // Each point is east, up and south, and then the width there.
    let mut add = |kind: &str, id: String, points: Vec<[f64; 4]>| {
        // A line is moved as its first point in the export is, which may be across the seam.
        let shift = |&[x, _, z, _]: &[f64; 4]| {
            let at = Point::new(x, z);
            layout.offset_to(at, map).map(|offset| at - offset)
        };
        if let Some(Point { x: west, z: north }) = points.iter().find_map(shift) {
            let places = points.iter().flat_map(|&[x, y, z, _]| {
                [x - west, y, z - north].map(|metres| round_to(metres, 3))
            });
            let widths = points.iter().map(|point| round_to(point[3], 2));
            splines.push(json!({"id": format!("{name}.{kind}:{id}"), "kind": kind, "points": Value::from_iter(places), "widths": Value::from_iter(widths)}));
        }
    };
    for edge in graph(world)["edges"].as_array().into_iter().flatten() {
        let number = |value: &Value| value.as_f64().unwrap_or_default();
        let points = edge["points"].as_array().into_iter().flatten();
        let points =
            points.map(|point| [&point[0], &point[1], &point[2], &edge["width"]].map(number));
        add("road", edge["id"].as_str().unwrap_or_default().to_owned(), points.collect());
    }
    let by_place = |at: Point| format!("{:.0}_{:.0}", at.x, at.z);
    for river in &world.ground.drainage().rivers {
        let points =
            river.course.iter().map(|one| [one.at.x, one.level.into(), one.at.z, one.width.into()]);
        add(
            "river",
            river.id.clone().unwrap_or_else(|| by_place(river.course[0].at)),
            points.collect(),
        );
    }
    for lake in lakes(&world.ground) {
        add(
            "lake",
            by_place(lake.outline[0]),
            lake.outline.iter().map(|at| [at.x, lake.level, at.z, 0.0]).collect(),
        );
    }
    splines
}

/// `range` is that of the heightmap's numbers.
pub(super) fn write(
    footing: &Footing,
    [low, high]: [f64; 2],
    folder: &mut EngineFolder,
) -> io::Result<()> {
    let Footing { world, layout, .. } = *footing;
    let kinds =
        Kind::all().flat_map(|kind| (0..VARIATIONS).map(move |variation| (kind, variation)));
    let procedural = kinds.map(|(kind, variation)| {
        (Arc::as_ptr(kind.model(variation)), format!("models/{}_{variation}.glb", kind.name()))
    });
    let mut scene = Scene {
        footing,
        models: BTreeMap::new(),
        procedural: procedural.collect(),
        bridges: world.bridges(),
        places: Vec::new(),
        scatter: BTreeMap::new(),
    };
    scene.add_entities();
    scene.add_works();
    for (path, model) in &scene.models {
        folder.write(
            path,
            &glb(path.trim_start_matches("models/").trim_end_matches(".glb"), &model.fine),
        )?;
    }

    #[derive(Serialize)]
    struct Written<'a> {
        #[serde(flatten)]
        head: Value,
        places: &'a [Place],
        scatter: Vec<&'a Place>,
    }
    let covered = layout.covered();
    let pieces = layout.pieces().into_iter().map(|piece| {
        let window = &piece.window;
        json!({"ending": piece.ending, "column": window.columns.start, "row": window.rows.start, "columns": window.columns.len(), "rows": window.rows.len()})
    });
    let materials = maps::materials(world)
        .into_iter()
        .map(|(id, color)| json!({"id": id, "color": natural(color)}));
    let head = json!({
        "region": world.region().meta.name,
        "spacing": covered.spacing,
        "columns": covered.columns.len(),
        "rows": covered.rows.len(),
        "height_min": low,
        "height_max": high,
        "pieces": Value::from_iter(pieces),
        "materials": Value::from_iter(materials),
        "splines": splines(footing),
    });
    let written =
        Written { head, places: &scene.places, scatter: scene.scatter.values().collect() };
    folder.stream("scene.json", |file| {
        serde_json::to_writer(&mut *file, &written)?;
        writeln!(file)
    })
}
