//! Moves a region to edition 2, either with new ground or with the world that it has now.

use std::io;
use std::sync::Arc;

use serde_json::{Value, json};

use super::instance_edits;
use crate::base::files::{Bytes, FileSource};
use crate::compile::{Request, World};
use crate::spec::{Edit, Edition, Geometry, Interval, Pattern, Word};
use crate::yaml::{Change, EditError};

/// What the kept ground's layer and file are called, unless that is taken.
const KEPT: &str = "kept_ground";

pub(crate) struct Upgrade {
    pub edits: Vec<Edit>,
    /// A heightmap to write beside the region: its name and its bytes.
    pub ground: Option<(String, Bytes)>,
}

impl Upgrade {
    /// The layers are eroded anew.
    pub fn afresh() -> Self {
        Self { edits: vec![Edit::set("edition", u32::from(Edition::Second))], ground: None }
    }

    /// Stores the ground as a heightmap, and pins every instance that is not scatter.
    pub fn keeping(world: &World) -> Self {
        let heights = world.ground.relief().height.unwrapped();
        let bytes: Bytes =
            heights.values().iter().flat_map(|height| height.to_le_bytes()).collect();
        let file = free_file_name(&*world.request.files, &bytes);
        let mut edits = Self::afresh().edits;
        edits.extend(grid_edits(world));
        edits.extend(layer_edits(world, &file));
        edits.push(Edit::set("terrain.sea", "all"));
        edits.push(Edit::set("water.rivers.meander", 0));
        for (pattern, placed) in world.patterns().filter(|(pattern, _)| pattern.density.is_none()) {
            edits.extend(instance_edits::pin(&world.definition.tree, pattern, &placed.instances));
            // Edition 2 would draw other counts for these, or fill what was left empty.
            let (least, most) = pattern.count_range();
            let has_uneven_families = pattern.per.is_some() && least < most;
            if placed.is_unfilled || !pattern.drop.is_empty() || has_uneven_families {
                edits.push(Edit::set(&format!("{}.presence", pattern.key()), 0));
            }
        }
        edits.extend(world.region().patterns.iter().flat_map(|pattern| type_edits(world, pattern)));
        Self { edits, ground: Some((file, bytes)) }
    }

    /// Whether the heights, the water and the instances that are not scatter are the same in both.
    pub fn has_kept(before: &World, after: &World) -> bool {
        let places = |world: &World| {
            let counted = world.patterns().filter(|(pattern, _)| pattern.density.is_none());
            let instances = counted.flat_map(|(_, placed)| &placed.instances);
            Vec::from_iter(
                instances
                    .map(|instance| (instance.index, instance.footprint.outline, instance.at())),
            )
        };
        before.ground.relief().height == after.ground.relief().height
            && before.ground.drainage().cover == after.ground.drainage().cover
            && places(before) == places(after)
    }

    /// What it will change, in sentences.
    pub fn consequences(keeps: bool, world: &World) -> Vec<&'static str> {
        let mut all = Vec::new();
        if keeps {
            all.push("The ground is stored beside the region as a heightmap. Erosion and the layers that drew it are switched off.");
            all.push("Every instance that is not scatter is pinned. The heights, the water and those ids stay exactly.");
        } else if world.region().terrain.erosion.is_some() {
            all.push("The layers are eroded anew, so valleys, rivers and coasts change, and features move with them.");
            all.push("Plateaus and terraces keep their drawn shape, and a hollow that is closed to the sea becomes a lake.");
            let mut layers = world.region().terrain.layers.iter();
            if layers.any(|layer| layer.enabled && layer.kind == "terrace" && layer.mask.is_none())
            {
                all.push("A terrace with no mask keeps the whole map from eroding. Give it `keep: 0` to have valleys again.");
            }
        } else {
            all.push("The heights stay. Unless the first layer is a heightmap, a hollow that is closed to the sea becomes a lake.");
        }
        if !keeps {
            all.push("Instances that are not pinned get new sites, and a type with no `where` takes its preset's rules.");
        }
        all.push("Rivers get beds, and the ground gets detail and materials between its samples.");
        all
    }

    /// The upgraded region, whose heightmap need not have been written yet.
    pub fn request(&self, before: &Request) -> Result<Request, EditError> {
        let mut request = before.edited(&self.edits)?;
        if let Some((name, bytes)) = self.ground.clone() {
            request.files = Arc::new(WithFile { others: request.files, name, bytes });
        }
        Ok(request)
    }
}

/// Writes out what a pattern takes from its type, where edition 2 would supply something else.
fn type_edits(world: &World, pattern: &Pattern) -> Vec<Edit> {
    let key = |name: &str| format!("{}.{name}", pattern.key());
    let has = |name: &str| world.definition.tree.find(&key(name)).is_some();
    let mut edits = Vec::new();
    let gains_rules = Edition::Second.rules_of_type(&pattern.type_name).is_some();
    if gains_rules && has("type") && !has("use") && !has("where") {
        edits.push(Edit::set(&key("where"), json!({})));
    }
    let mut upgraded = pattern.clone();
    upgraded.edition = Edition::Second;
    if upgraded.geometry() != pattern.geometry() {
        edits.push(Edit::set(&key("geometry"), as_written(pattern.geometry())));
    }
    if let Some(facing) = pattern.facing().filter(|&facing| upgraded.facing() != Some(facing)) {
        edits.push(Edit::set(&key("facing"), facing.name()));
    }
    edits
}

fn as_written(geometry: Geometry) -> Value {
    let size = |range: Interval| match range.ends(0.0) {
        (min, max) if min == max => json!(min),
        (min, max) => json!({"min": min, "max": max}),
    };
    match geometry {
        Geometry::Point => json!({"point": {}}),
        Geometry::Circle { radius } => json!({"circle": {"radius": size(radius)}}),
        Geometry::Rectangle { width, height } => {
            json!({"rectangle": {"width": size(width), "height": size(height)}})
        }
    }
}

/// A name that no other file has. One that holds these very bytes will do.
fn free_file_name(files: &dyn FileSource, bytes: &Bytes) -> String {
    let is_free = |name: &String| match files.read(name, bytes.len()) {
        Ok(there) => there == *bytes,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    };
    let first = format!("{KEPT}.r32");
    let numbered = (2..1000).map(|number| format!("{KEPT}_{number}.r32"));
    [first.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(first)
}

/// Writes out what the grid and the budget have been derived from, which the new layer would change.
fn grid_edits(world: &World) -> Vec<Edit> {
    let terrain = &world.region().terrain;
    let relief = world.ground.relief();
    let map = relief.lattice;
    let mut edits = Vec::new();
    let width = terrain.size.first().copied().unwrap_or(map.width());
    let is_square = map.shape.cells_across() + 1 == map.shape.rows;
    if terrain.size.is_empty() && is_square {
        edits.push(Edit::set("terrain.size", width));
    } else if terrain.size.len() < 2 && !is_square {
        edits.push(Edit::set("terrain.size", json!([width, map.depth()])));
    }
    if terrain.resolution.is_none() {
        edits.push(Edit::set("terrain.resolution", map.shape.cells_across() + 1));
    }
    let is_derived_again = relief.budget.derived && relief.volcanic.is_none();
    let is_stated = terrain.elevation.is_some_and(|range| range.min.or(range.max).is_some());
    if !is_stated && !is_derived_again {
        edits.push(Edit::set(
            "terrain.elevation",
            json!({"min": relief.budget.min, "max": relief.budget.max}),
        ));
    }
    edits
}

fn layer_edits(world: &World, file: &str) -> Vec<Edit> {
    let terrain = &world.region().terrain;
    let mut edits = Vec::new();
    // A volcano stays on, since it alone makes the ground volcanic. The heightmap replaces its heights.
    for layer in terrain.layers.iter().filter(|layer| layer.enabled && layer.kind != "volcano") {
        edits.push(Edit::set(&format!("{}.enabled", layer.key()), false));
    }
    let layer: Value = json!({
        "id": world.definition.tree.unused_id(KEPT), "kind": "heightmap", "path": file,
        "columns": world.ground.lattice().shape.unwrapped().columns, "unit": "m", "blend": "replace", "reading": 2,
    });
    edits.push(Edit::new("terrain.layers", Change::Insert(usize::MAX, layer)));
    if terrain.erosion.is_some() {
        edits.push(Edit::set("terrain.erosion.strength", 0));
    }
    edits
}

/// Some files, and one more.
struct WithFile {
    others: Arc<dyn FileSource>,
    name: String,
    bytes: Bytes,
}

impl FileSource for WithFile {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        if path == self.name { Ok(self.bytes.clone()) } else { self.others.read(path, limit) }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.others.list(folder)
    }
}
