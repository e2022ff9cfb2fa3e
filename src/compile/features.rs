//! The stages that put things on the ground. Each pattern is a stage of its own.

use super::custom_fields::{Available, CustomFields, candidate_sites};
use super::ground::{BareGround, dressed};
use super::run::{Halt, Run};
use super::works::Pads;
use crate::base::cancel::Cancelled;
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Shape;
use crate::placement::{
    self, Influence, Located, Occupancy, Placed, PlacedSoFar, Properties, PropertyKeys, Repainter,
    Scene,
};
use crate::routing::Laid;
use crate::spec::{Pattern, Stage};
use crate::terrain::{BiomeMap, Field, Fields, Ground, Quantity};

pub(super) struct Features {
    /// With what the patterns have done to it.
    pub ground: Ground,
    pub anchors: Vec<Located>,
    /// As the rules saw them, and as they stand once all is built.
    pub placed: Vec<Keyed<Placed>>,
    pub settled: Vec<Keyed<Placed>>,
    pub routes: Vec<Option<Keyed<Laid>>>,
    pub properties: Vec<Keyed<Properties>>,
    /// The ground's, with the patterns' masks and the traits.
    pub fields: Fields,
}

impl Run<'_> {
    pub(super) fn features(
        &mut self,
        bare: &BareGround,
        customs: &mut CustomFields,
    ) -> Result<Features, Halt> {
        let BareGround { ground, usual, .. } = bare;
        let region = self.region;
        let shape = ground.lattice().shape;
        if let Some(error) = placement::too_many_tiles(region, ground.lattice()) {
            return Err(self.fail(error));
        }
        let anchors = self.anchors(ground)?;
        let mut placed = vec![Keyed::<Placed>::default(); region.patterns.len()];
        let mut routes = vec![None; region.routes.len()];
        let mut pads = Pads::default();
        let mut fields = Vec::new();
        for &part in &region.placing_order {
            let so_far = PlacedSoFar {
                region,
                ground,
                usual,
                anchors: &anchors,
                placed: &placed,
                routes: &routes,
            };
            if let Some(position) = part.route() {
                routes[position] = Some(self.route(position, &mut pads, so_far)?);
                continue;
            }
            let Some(index) = part.pattern() else { continue };
            let pattern = &region.patterns[index];
            let mask = self.mask_field(pattern, shape)?;
            fields.extend(mask.clone());
            if let Some(error) = placement::excess(pattern, so_far) {
                return Err(self.fail(error));
            }
            let bytes = match pattern.density {
                Some(_) => 16 * shape.len(),
                None => 128 * pattern.count_range().1,
            };
            let read =
                customs.named(pattern.field_names(), Available::among(so_far), &mut self.stages)?;
            let scene = Scene::new(pattern, mask, &Fields::default().with(&read), so_far);
            placed[index] =
                match self.stages.stand_in("features", &scene, |old| old.scatter(pattern)) {
                    Some(old) => old,
                    None => self.stages.run("features", bytes, &scene, placement::place)?,
                };
            self.diagnostics.extend_from_slice(&placed[index].remarks);
            if !pattern.is_scatter() {
                pads.add(pattern, &placed[index]);
            }
        }

        let all = PlacedSoFar {
            region,
            ground,
            usual,
            anchors: &anchors,
            placed: &placed,
            routes: &routes,
        };
        let (built, settled) = self.settle(pads, all)?;
        let standing = PlacedSoFar { placed: &settled, ..all };
        let occupancy = Occupancy::new(standing);
        let overlaps = self.stages.run_unannounced("overlaps", &occupancy, Occupancy::overlaps)?;
        self.diagnostics.extend_from_slice(&overlaps);
        self.diagnostics.extend(placement::too_many_snapshots(all));
        for name in region.traits.keys() {
            let influence = Influence::new(name, None, standing);
            let field =
                self.stages.run("influence", 4 * shape.len(), influence, |influence, _| {
                    Ok(influence.field())
                })?;
            fields.push(field);
        }

        let own = customs.up_to(Stage::Features, Available::among(all), &mut self.stages)?;
        if let Some(error) = customs.errors.pop() {
            return Err(self.fail(error));
        }
        let biomes = self.repainted_biomes(standing)?;
        let ground = dressed(&built, biomes, &own, region, &mut self.stages)?;
        let mut anchors = anchors;
        for site in anchors.iter_mut().flatten() {
            if ground.earthworks().is_some_and(|works| works.may_reach(site.at, 0.0)) {
                site.height = ground.standing_height(site.at);
            }
        }
        Ok(Features {
            properties: self.properties(&placed)?,
            fields: ground.fields.with(&fields),
            ground,
            anchors,
            placed,
            settled,
            routes,
        })
    }

    fn properties(
        &mut self,
        placed: &[Keyed<Placed>],
    ) -> Result<Vec<Keyed<Properties>>, Cancelled> {
        let mut all = Vec::new();
        for (pattern, placed) in self.region.patterns.iter().zip(placed) {
            let keys = PropertyKeys::new(pattern, placed, self.region);
            let properties = self
                .stages
                .run_unannounced("properties", keys, |keys, _| Ok(Properties::new(keys)))?;
            self.diagnostics.extend_from_slice(&properties.remarks);
            all.push(properties);
        }
        Ok(all)
    }

    fn repainted_biomes(&mut self, all: PlacedSoFar) -> Result<Keyed<BiomeMap>, Cancelled> {
        let Ground { relief, biomes, .. } = all.ground;
        let repainters = Repainter::all(all);
        if repainters.is_empty() {
            return Ok(biomes.clone());
        }
        let bytes = 3 * relief.lattice.shape.len();
        self.stages.run(
            "biomes",
            bytes,
            (biomes, relief, repainters),
            |(biomes, relief, repainters), _| {
                let repaintings = repainters.iter().map(|one| one.repainting(relief.lattice));
                Ok(biomes.repainted(repaintings.collect(), relief))
            },
        )
    }

    fn anchors(&mut self, ground: &Ground) -> Result<Vec<Located>, Halt> {
        let mut all = Vec::new();
        for anchor in &self.region.anchors {
            let candidates =
                candidate_sites(anchor, (&ground.relief, &ground.drainage), &mut self.stages)?;
            let located = placement::locate(anchor, &candidates, ground);
            if let Err(reason) = &located
                && anchor.enabled
            {
                let warning = Diagnostic::warning(format!("`{}` is absent: {reason}", anchor.id));
                self.diagnostics.push(warning.about(anchor.key()));
            }
            all.push(located);
        }
        Ok(all)
    }

    /// The image of a pattern's `where.mask`, stretched over the grid.
    fn mask_field(
        &mut self,
        pattern: &Pattern,
        shape: Shape,
    ) -> Result<Option<Keyed<Field>>, Halt> {
        let Some(image) = self.pattern_mask(pattern)? else { return Ok(None) };
        let field = self.stages.run(
            "import",
            4 * shape.len(),
            (&pattern.id, image, shape),
            |(id, image, shape), _| {
                Ok(Field::new(id, Quantity::Mask, image.values.stretched(shape).into()))
            },
        )?;
        Ok(Some(field))
    }
}
