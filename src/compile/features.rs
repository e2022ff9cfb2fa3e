//! The stages that put things on the ground. Each pattern is a stage of its own.

use super::run::{Halt, Run};
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Shape;
use crate::placement::{self, Influence, Located, Occupancy, Placed, PlacedSoFar, Scene};
use crate::spec::Pattern;
use crate::terrain::{Field, Fields, Ground, Quantity};

pub(super) struct Features {
    pub anchors: Vec<Located>,
    pub placed: Vec<Keyed<Placed>>,
    /// The ground's, with the patterns' masks and the traits.
    pub fields: Fields,
}

impl Run<'_> {
    pub(super) fn features(&mut self, ground: &Ground) -> Result<Features, Halt> {
        let region = self.region;
        let shape = ground.lattice().shape;
        let anchors = self.anchors(ground)?;
        let mut placed = vec![Keyed::<Placed>::default(); region.patterns.len()];
        let mut fields = Vec::new();
        for &index in &region.placing_order {
            let pattern = &region.patterns[index];
            let so_far = PlacedSoFar { region, ground, anchors: &anchors, placed: &placed };
            let mask = self.mask_field(pattern, shape)?;
            fields.extend(mask.clone());
            if let Some(error) = placement::excess(pattern, so_far) {
                return Err(self.fail(error));
            }
            let bytes = match pattern.density {
                Some(_) => 16 * shape.len(),
                None => 128 * pattern.count_range().1,
            };
            let scene = Scene::new(pattern, mask, so_far);
            placed[index] = self.stages.run("features", bytes, &scene, placement::place)?;
            self.diagnostics.extend_from_slice(&placed[index].remarks);
        }

        let all = PlacedSoFar { region, ground, anchors: &anchors, placed: &placed };
        let occupancy = Occupancy::new(all);
        let overlaps = self.stages.run_unannounced("overlaps", &occupancy, Occupancy::overlaps)?;
        self.diagnostics.extend_from_slice(&overlaps);
        self.diagnostics.extend(placement::too_many_snapshots(all));
        for name in region.traits.keys() {
            let influence = Influence::new(name, None, all);
            let field =
                self.stages.run("influence", 4 * shape.len(), influence, |influence, _| {
                    Ok(influence.field())
                })?;
            fields.push(field);
        }
        Ok(Features { anchors, placed, fields: ground.fields.with(&fields) })
    }

    fn anchors(&mut self, ground: &Ground) -> Result<Vec<Located>, Halt> {
        let mut all = Vec::new();
        for anchor in &self.region.anchors {
            let candidates = self.stages.run(
                "anchors",
                0,
                (anchor.kind(), &ground.relief, &ground.drainage),
                |(kind, relief, drainage), _| {
                    Ok(placement::candidate_sites(kind, relief, drainage))
                },
            )?;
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
