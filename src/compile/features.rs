//! The stages that put things on the ground. Each pattern is a stage of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ContentKey, Halt, Run};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Footprint, Outline};
use crate::base::grid::Grid;
use crate::placement::{self, Instance, Located, Placed, Scene};
use crate::spec::{Pattern, Region};
use crate::terrain::Ground;

pub(super) struct Features {
    pub placed: Vec<Arc<Placed>>,
    pub masks: Vec<Option<Arc<Grid<f32>>>>,
    pub traits: BTreeMap<String, Arc<Grid<f32>>>,
}

impl Run<'_, '_> {
    pub(super) fn anchors(
        &mut self,
        ground: &Ground,
        water_key: ContentKey,
    ) -> Result<Vec<Located>, Halt> {
        let mut all = Vec::new();
        for anchor in &self.region.anchors {
            let kind = anchor.kind();
            let search = |_: &mut super::Watchers| {
                Ok(placement::candidate_sites(kind, ground.relief(), ground.drainage()))
            };
            let located = placement::locate(
                anchor,
                &self.stage("anchors", water_key.and(&kind), 0, search)?,
                ground,
            );
            if let (Err(reason), true) = (&located, anchor.enabled) {
                self.diagnostics.push(
                    Diagnostic::warning(format!("`{}` is absent: {reason}", anchor.id))
                        .about(anchor.key()),
                );
            }
            all.push(located);
        }
        Ok(all)
    }

    pub(super) fn features(
        &mut self,
        ground: &Ground,
        ground_key: ContentKey,
        anchors: &[Located],
    ) -> Result<Features, Halt> {
        let region = self.region;
        let shape = ground.lattice().shape;
        let shared = ground_key.and(&(region.genome(), &region.anchors));
        let mut placed = Vec::from_iter(region.patterns.iter().map(|_| Arc::<Placed>::default()));
        // Of where each pattern's instances lie, so that an edit which moves none of them goes no further.
        let mut outcomes = vec![ContentKey::default(); region.patterns.len()];
        let mut masks = vec![None; region.patterns.len()];
        for &index in &region.placing_order {
            let pattern = &region.patterns[index];
            let mask = self.pattern_mask(pattern)?;
            let upstream = region.prerequisites(pattern).into_iter().map(|other| {
                (&region.patterns[other].id, &region.patterns[other].type_name, outcomes[other])
            });
            let tested = pattern
                .rules
                .traits
                .keys()
                .map(|name| trait_key(region, name, Some(pattern), &outcomes));
            let key = shared.and(&(
                pattern.as_placed(),
                Vec::from_iter(upstream),
                Vec::from_iter(tested),
                mask.as_ref().map(|(_, key)| key),
            ));
            if let Some((raster, key)) = mask {
                masks[index] =
                    Some(self.stage("import", key.and(&shape), 4 * shape.len(), |_| {
                        Ok(raster.values.stretched(shape))
                    })?);
            }
            if let Some(error) = placement::excess(
                pattern,
                Scene { region, ground, anchors, placed: &placed, mask: None },
            ) {
                return Err(self.fail(error));
            }
            let bytes = if pattern.density.is_some() {
                16 * shape.len()
            } else {
                128 * pattern.count_range().1
            };
            let made = self.stage("features", key, bytes, |watchers| {
                let scene =
                    Scene { region, ground, anchors, placed: &placed, mask: masks[index].as_ref() };
                let placed = placement::place(pattern, scene, watchers.cancel)?;
                Ok((outcome(&placed), Arc::new(placed)))
            })?;
            outcomes[index] = made.0;
            placed[index] = made.1.clone();
            self.diagnostics.extend_from_slice(&placed[index].remarks);
        }

        let scene = Scene { region, ground, anchors, placed: &placed, mask: None };
        let roles = region.patterns.iter().map(Pattern::as_placed);
        let key = ContentKey::default().and(&(ground.lattice(), &outcomes, Vec::from_iter(roles)));
        let key =
            key.and(&Vec::from_iter(region.patterns.iter().map(|one| region.prerequisites(one))));
        // It has no name of its own among the timings, which scripts read.
        let overlaps = self.cache.get_or_make(key.and("overlaps"), 0, || {
            placement::overlaps(scene, self.watchers.cancel)
        })?;
        self.diagnostics.extend_from_slice(&overlaps);
        self.diagnostics.extend(placement::too_many_snapshots(scene));
        let mut traits = BTreeMap::new();
        for name in region.traits.keys() {
            let writers = region.writers(name, None);
            let key = trait_key(region, name, None, &outcomes).and(&ground.lattice());
            let field = self.stage("influence", key, 4 * shape.len(), |_| {
                Ok(placement::trait_field(name, &writers, scene))
            })?;
            traits.insert(name.clone(), field);
        }
        Ok(Features { placed, masks, traits })
    }
}

/// All that later patterns and trait fields read of the instances.
fn outcome(placed: &Placed) -> ContentKey {
    let numbers = |one: &Instance| {
        let Footprint { centre, outline, .. } = one.footprint;
        let (sort, width, height) = match outline {
            Outline::Point => (0.0, 0.0, 0.0),
            Outline::Circle { radius } => (1.0, radius, radius),
            Outline::Rectangle { width, height } => (2.0, width, height),
        };
        [one.index as f64, centre.x, centre.z, one.yaw, sort, width, height].map(f64::to_le_bytes)
    };
    ContentKey::of_bytes(Vec::from_iter(placed.instances.iter().flat_map(numbers)).as_flattened())
}

/// Of a trait's field, as the patterns other than `asker` write it.
fn trait_key(
    region: &Region,
    name: &str,
    asker: Option<&Pattern>,
    outcomes: &[ContentKey],
) -> ContentKey {
    let writing = |writer: usize| {
        (
            outcomes[writer],
            &region.patterns[writer].influence[name],
            region.patterns[writer].falloff,
        )
    };
    ContentKey::default().and(&(
        region.traits.get(name),
        Vec::from_iter(region.writers(name, asker).into_iter().map(writing)),
    ))
}
