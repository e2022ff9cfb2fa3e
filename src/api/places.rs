//! Anchors and instances, listed and searched as one kind of thing.

use super::{Error, World};
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::limits::FARTHEST;
use crate::base::shapes::ShapeIndex;
use crate::bundle;
use crate::chunk::{ChunkId, Tiling};
use crate::placement::{Instance, Site};
use crate::spec::{Anchor, Pattern, Word};

/// An anchor, or one instance of a pattern.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The id of the anchor, or of the instance's pattern.
    pub id: &'a str,
    /// An instance's number within its pattern, which stays under edits. An anchor has none.
    pub index: Option<u64>,
    /// A pattern's `type`, such as `feature.settlement.town`, or an anchor's `kind`.
    pub kind: &'a str,
    /// It is on the surface, or afloat on the sea or a lake.
    pub position: [f64; 3],
    /// Degrees clockwise from north.
    pub yaw: f64,
    /// What its model is scaled by.
    pub scale: f64,
    /// The metres from its centre to the farthest part of its shape.
    pub radius: f64,
    /// The `width` and `height` of its rectangle, or the diameter of its circle for both.
    pub size: [f64; 2],
    /// The id to hand to [`World::sprite`].
    pub sprite: &'a str,
    world: &'a World,
    instance: Option<(&'a Pattern, &'a Instance)>,
}

impl<'a> Place<'a> {
    fn of_anchor(world: &'a World, anchor: &'a Anchor, site: &Site) -> Self {
        Self {
            id: &anchor.id,
            index: None,
            kind: anchor.kind().name(),
            position: [site.at.x, site.height.into(), site.at.z],
            yaw: 0.0,
            scale: 1.0,
            radius: site.radius,
            size: [2.0 * site.radius; 2],
            sprite: anchor.kind().name(),
            world,
            instance: None,
        }
    }

    fn of_instance(world: &'a World, pattern: &'a Pattern, instance: &'a Instance) -> Self {
        let outline = instance.footprint.outline;
        Self {
            id: &pattern.id,
            index: Some(instance.index as u64),
            kind: &pattern.type_name,
            position: [instance.at().x, instance.height.into(), instance.at().z],
            yaw: instance.yaw,
            scale: instance.scale,
            radius: outline.outer_radius(),
            size: match outline {
                Outline::Rectangle { width, height } => [width, height],
                _ => [2.0 * outline.outer_radius(); 2],
            },
            sprite: pattern.sprite(),
            world,
            instance: Some((pattern, instance)),
        }
    }

    fn centre(&self) -> Point {
        Point::new(self.position[0], self.position[2])
    }

    /// `region::<name>/features/<pattern>/<index>/`, or `region::<name>/anchors/<id>/`.
    pub fn address(&self) -> String {
        match self.instance {
            Some((pattern, instance)) => bundle::address(self.world.compiled(), pattern, instance),
            None => format!("region::{}/anchors/{}/", self.world.name(), self.id),
        }
    }

    /// The instance that this one was placed `per`.
    pub fn parent(&self) -> Option<Self> {
        let (pattern, instance) = self.instance?;
        let (parent, index) = self.world.compiled().parent_of(pattern, instance)?;
        self.world.instance(&parent.id, index)
    }

    /// Its `properties`, with what `vary` drew for it, as a JSON object.
    pub fn properties(&self) -> String {
        let properties = self.instance.map(|(pattern, instance)| {
            self.world.compiled().properties(pattern).of(instance.index)
        });
        serde_json::Value::from(properties.unwrap_or_default()).to_string()
    }
}

impl std::fmt::Debug for Place<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} at {:?}", self.address(), self.position)
    }
}

impl World {
    /// The anchors that the land offers, and then each pattern's instances, in the order of the file.
    pub fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.anchors().chain(self.instances(|_| true))
    }

    fn anchors(&self) -> impl Iterator<Item = Place<'_>> {
        self.compiled().sites().map(move |(anchor, site)| Place::of_anchor(self, anchor, site))
    }

    fn instances(&self, is_wanted: impl Fn(&Pattern) -> bool) -> impl Iterator<Item = Place<'_>> {
        let wanted = self.compiled().patterns().filter(move |(pattern, _)| is_wanted(pattern));
        wanted.flat_map(move |(pattern, placed)| {
            placed.instances.iter().map(move |one| Place::of_instance(self, pattern, one))
        })
    }

    fn instance(&self, pattern: &str, index: usize) -> Option<Place<'_>> {
        let (pattern, placed) = self.compiled().patterns().find(|(one, _)| one.id == pattern)?;
        Some(Place::of_instance(self, pattern, placed.instance(index)?))
    }

    /// The places that a name stands for. It is the id of an anchor or a pattern, a type or a namespace of types
    /// such as `feature.resource`, an address or the start of one, or the `id` that a bundle gives a place.
    ///
    /// A name that the region lacks is an error. One that it has may still have no place in this world.
    pub fn find(&self, name: &str) -> Result<Vec<Place<'_>>, Error> {
        if let Some(path) = name.strip_prefix("region::") {
            return self.at_address(path);
        }
        let region = self.compiled().region();
        if !region.patterns.iter().any(|pattern| pattern.answers_to(name)) {
            if let Some(path) = self.address_of_id(name) {
                return self.at_address(&path);
            }
            let anchors = region.anchors.iter().map(|anchor| anchor.id.as_str());
            let patterns = region.patterns.iter().flat_map(|one| [&*one.id, &*one.type_name]);
            require("anchor, pattern or type", name, anchors.chain(patterns))?;
        }
        let anchors = self.anchors().filter(|anchor| anchor.id == name);
        Ok(anchors.chain(self.instances(|pattern| pattern.answers_to(name))).collect())
    }

    /// A bundle calls an anchor `<name>.<id>`, and an instance `<name>.<pattern>.<index>`.
    fn address_of_id(&self, id: &str) -> Option<String> {
        let name = self.name();
        let rest = id.strip_prefix(name)?.strip_prefix('.')?;
        Some(match rest.split_once('.') {
            Some((pattern, index)) => format!("{name}/features/{pattern}/{index}"),
            None => format!("{name}/anchors/{rest}"),
        })
    }

    fn at_address(&self, path: &str) -> Result<Vec<Place<'_>>, Error> {
        let region = self.compiled().region();
        let anchors = region.anchors.iter().map(|anchor| anchor.id.as_str());
        let patterns = region.patterns.iter().map(|pattern| pattern.id.as_str());
        let steps = Vec::from_iter(path.trim_end_matches('/').split('/'));
        require("region", steps[0], [self.name()].into_iter())?;
        Ok(match steps[1..] {
            [] => self.places().collect(),
            ["anchors"] => self.anchors().collect(),
            ["anchors", id] => {
                require("anchor", id, anchors)?;
                self.anchors().filter(|anchor| anchor.id == id).collect()
            }
            ["features"] => self.instances(|_| true).collect(),
            ["features", id] => {
                require("pattern", id, patterns)?;
                self.instances(|pattern| pattern.id == id).collect()
            }
            ["features", id, index] if let Ok(index) = index.parse::<usize>() => {
                require("pattern", id, patterns)?;
                Vec::from_iter(self.instance(id, index))
            }
            _ => {
                let form = format!("region::{}/features/<pattern>/<index>/", self.name());
                return Err(Error::NotFound(format!("`region::{path}` is not of the form {form}")));
            }
        })
    }

    /// The places whose centres are within `radius` metres on the map, the nearest first.
    pub fn near(&self, x: f64, z: f64, radius: f64) -> Vec<Place<'_>> {
        if !(x.abs() <= FARTHEST && z.abs() <= FARTHEST && radius >= 0.0) {
            return Vec::new();
        }
        let point = Point::new(x, z);
        let away = |place: &Place| self.map().distance(point, place.centre());
        let mut found = self.in_square(point, radius.min(FARTHEST));
        found.retain(|place| away(place) <= radius);
        found.sort_by(|a, b| away(a).total_cmp(&away(b)));
        found
    }

    pub(crate) fn places_in_chunk(&self, tiling: Tiling, id: ChunkId) -> Vec<Place<'_>> {
        let side = tiling.size as f64 * tiling.lattice.cell;
        let centre = Point::new(id.column as f64 + 0.5, id.row as f64 + 0.5) * side;
        // The last row of samples may stop half a cell short of the map's edge.
        let mut found = self.in_square(centre, side / 2.0 + tiling.lattice.cell);
        found.retain(|place| tiling.chunk_at(place.centre()) == id);
        found
    }

    /// At least those whose centres are in the square that reaches this far from a point, in their order.
    fn in_square(&self, point: Point, reach: f64) -> Vec<Place<'_>> {
        let centres = self.0.centres.get_or_make(|| {
            let forward = Point::toward(0.0);
            let centre = |place: Place| Footprint {
                centre: place.centre(),
                forward,
                outline: Outline::Point,
            };
            ShapeIndex::new(self.map(), self.places().map(centre))
        });
        let mut numbers = Vec::new();
        centres.for_each_near(point, reach, |number| numbers.push(number));
        numbers.sort_unstable();
        numbers.dedup();

        let anchors = Vec::from_iter(self.anchors());
        let mut numbers = numbers.into_iter().peekable();
        let mut found = Vec::new();
        while let Some(number) = numbers.next_if(|&number| number < anchors.len()) {
            found.push(anchors[number]);
        }
        let mut first = anchors.len();
        for (pattern, placed) in self.compiled().patterns() {
            let end = first + placed.instances.len();
            while let Some(number) = numbers.next_if(|&number| number < end) {
                found.push(Place::of_instance(self, pattern, &placed.instances[number - first]));
            }
            first = end;
        }
        found
    }
}

fn require<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Error> {
    if known.clone().any(|one| one == name) {
        Ok(())
    } else {
        Err(Error::unknown(what, name, known))
    }
}
