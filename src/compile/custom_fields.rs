//! Makes the region's own fields, each when something first reads it. Each is a stage of its own.

use std::collections::BTreeMap;

use super::stages::Stages;
use crate::base::cancel::Cancelled;
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::limits::VIEWPOINTS;
use crate::base::words::grouped;
use crate::placement::{self, Landmarks, Outlook, Placed, PlacedSoFar, Walk, Whereabouts};
use crate::raster::Raster;
use crate::routing::Laid;
use crate::spec::{Anchor, CustomField, FieldSource, Landmark, Region, Stage};
use crate::terrain::{
    BiomeMap, Drainage, Field, Fields, Ground, Relief, drawn_values, expression_values,
};

/// The decoded image of each field that has one, by its id.
pub(super) type FieldImages = BTreeMap<String, Keyed<Raster>>;

/// What has been made so far. The region's checks see to it that no field needs more.
#[derive(Clone, Copy, Default)]
pub(super) struct Available<'a> {
    pub signals: Option<&'a Fields>,
    pub water: Option<(&'a Keyed<Relief>, &'a Keyed<Drainage>)>,
    pub biomes: Option<&'a Keyed<BiomeMap>>,
    pub placed: &'a [Keyed<Placed>],
    pub routes: &'a [Option<Keyed<Laid>>],
}

impl<'a> Available<'a> {
    pub fn among(so_far: PlacedSoFar<'a>) -> Self {
        Self { placed: so_far.placed, routes: so_far.routes, ..Self::on(so_far.ground) }
    }

    pub fn on(ground: &'a Ground) -> Self {
        let Ground { relief, drainage, biomes, fields, .. } = ground;
        Self {
            signals: Some(fields),
            water: Some((relief, drainage)),
            biomes: Some(biomes),
            ..Self::default()
        }
    }
}

#[derive(Clone)]
pub(super) struct CustomFields<'a> {
    region: &'a Region,
    images: &'a FieldImages,
    map: Lattice,
    made: BTreeMap<&'a str, Keyed<Field>>,
    pub errors: Vec<Diagnostic>,
}

/// The distinct samples that suit an anchor, best first.
pub(super) fn candidate_sites(
    anchor: &Anchor,
    (relief, drainage): (&Keyed<Relief>, &Keyed<Drainage>),
    stages: &mut Stages,
) -> Result<Keyed<Vec<usize>>, Cancelled> {
    stages.run("anchors", 0, (anchor.kind(), relief, drainage), |(kind, relief, drainage), _| {
        Ok(placement::candidate_sites(kind, relief, drainage))
    })
}

impl<'a> CustomFields<'a> {
    pub fn new(region: &'a Region, images: &'a FieldImages, map: Lattice) -> Self {
        Self { region, images, map, made: BTreeMap::new(), errors: Vec::new() }
    }

    /// Those of these names that are the region's own fields.
    pub fn named(
        &mut self,
        names: impl IntoIterator<Item: AsRef<str>>,
        available: Available,
        stages: &mut Stages,
    ) -> Result<Vec<Keyed<Field>>, Cancelled> {
        let mut fields = Vec::new();
        for keys in names.into_iter().filter_map(|name| self.region.field(name.as_ref())) {
            if !self.made.contains_key(&*keys.id) {
                let field = self.make(keys, available, stages)?;
                self.made.insert(&keys.id, field);
            }
            fields.push(self.made[&*keys.id].clone());
        }
        Ok(fields)
    }

    /// All that can be made once a stage has run, in the order of the file.
    pub fn up_to(
        &mut self,
        stage: Stage,
        available: Available,
        stages: &mut Stages,
    ) -> Result<Vec<Keyed<Field>>, Cancelled> {
        let ready = self.region.fields.iter().filter(|keys| keys.stage <= stage);
        self.named(ready.map(|keys| &keys.id), available, stages)
    }

    fn make(
        &mut self,
        keys: &CustomField,
        available: Available,
        stages: &mut Stages,
    ) -> Result<Keyed<Field>, Cancelled> {
        let map = self.map;
        let bytes = 4 * map.shape.len();
        let own = (keys, keys.stage);
        let landmarks = self.landmarks(keys, available, stages)?;
        let water = || available.water.expect("a field that reads the water is made after it");
        match keys.source() {
            Some(FieldSource::Distance(name)) => {
                let drainage = available
                    .water
                    .filter(|_| keys.stage > Stage::Import)
                    .map(|(_, drainage)| drainage);
                stages.run(
                    "fields",
                    bytes,
                    (own, name, &landmarks, drainage, map),
                    |(own, name, landmarks, drainage, map), _| {
                        let drainage = drainage.map(|drainage| &**drainage);
                        Ok(field(own, placement::distances(name, landmarks, drainage, map)))
                    },
                )
            }
            Some(FieldSource::Walk(walk)) => {
                let (relief, drainage) = water();
                let biomes = available.biomes.filter(|_| keys.stage >= Stage::Biomes);
                let walk = Walk { keys: walk, landmarks: &landmarks, relief, drainage, biomes };
                stages.run("fields", bytes, (own, walk), |(own, walk), _| {
                    Ok(field(own, walk.metres()))
                })
            }
            Some(FieldSource::Visible(sight)) => {
                let (relief, drainage) = water();
                let mut eyes = Outlook::eyes_of(&sight.from, &landmarks, drainage);
                if eyes.len() > VIEWPOINTS {
                    self.errors.push(too_many_eyes(keys, eyes.len()));
                    eyes.clear();
                }
                let outlook =
                    Outlook { relief, drainage, eyes, eye: sight.eye, target: sight.target };
                if let Some(old) = stages.stand_in("fields", (own, &outlook), |old| old.field(keys))
                {
                    return Ok(old);
                }
                stages.run("fields", bytes, (own, outlook), |(own, outlook), cancel| {
                    Ok(field(own, outlook.seen(cancel)?))
                })
            }
            Some(FieldSource::Expr(_)) => {
                let names = keys.names_read();
                let mut read = self.named(&names, available, stages)?;
                read.extend(
                    names.iter().filter_map(|name| available.signals?.find_signal(name)).cloned(),
                );
                stages.run(
                    "fields",
                    bytes,
                    (own, Fields::default().with(&read), map),
                    |(own, read, map), _| {
                        let expression =
                            own.0.expression.as_ref().expect("an `expr` has been checked");
                        let values = expression_values(
                            expression,
                            |name, row| Some(read.find_named(name)?.row(row)),
                            map,
                        );
                        Ok(field(own, values))
                    },
                )
            }
            _ => {
                let inputs = (own, self.images.get(&keys.id), self.region.terrain_genome(), map);
                stages.run("fields", bytes, inputs, |(own, image, genome, map), cancel| {
                    let image = image.map(|raster| &raster.values);
                    Ok(field(own, drawn_values(own.0, image, genome, map, cancel)?))
                })
            }
        }
    }

    fn landmarks(
        &self,
        keys: &CustomField,
        available: Available,
        stages: &mut Stages,
    ) -> Result<Landmarks, Cancelled> {
        let region = self.region;
        let mut anchors: BTreeMap<usize, Point> = BTreeMap::new();
        for name in keys.landmark_names() {
            let Some(Landmark::Anchor(position)) = region.landmark(name, None) else { continue };
            let anchor = &region.anchors[position];
            let candidates = match available.water {
                Some(water) => candidate_sites(anchor, water, stages)?,
                None => Keyed::default(),
            };
            anchors.extend(
                placement::place_of(anchor, &candidates, self.map).map(|at| (position, at)),
            );
        }
        let whereabouts = Whereabouts {
            region,
            drainage: available.water.map(|(_, drainage)| &**drainage),
            anchor: &|position| anchors.get(&position).copied(),
            placed: available.placed,
            routes: available.routes,
        };
        Ok(Landmarks::find(keys.landmark_names(), None, whereabouts))
    }
}

fn field((keys, stage): (&CustomField, Stage), values: Grid<f32>) -> Field {
    Field::custom(keys, stage, values)
}

fn too_many_eyes(keys: &CustomField, count: usize) -> Diagnostic {
    let message = format!(
        "`{}` would look out from {} places, and the most is {}",
        keys.id,
        grouped(count),
        grouped(VIEWPOINTS)
    );
    Diagnostic::error(message)
        .with_hint("name a pattern with fewer instances")
        .about(format!("{}.visible", keys.key()))
}
