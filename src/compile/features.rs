//! The stages that put things on the ground. Each pattern is a stage of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Halt, Key, Run};
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::placement::{self, Located, Placed, Scene};
use crate::raster::RawLayout;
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
        water_key: Key,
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
        ground_key: Key,
        anchors: &[Located],
    ) -> Result<Features, Halt> {
        let (region, shape) = (self.region, ground.lattice().shape);
        let shared = ground_key.and(&(region.genome(), &region.anchors, &region.traits));
        let mut placed = Vec::from_iter(region.patterns.iter().map(|_| Arc::<Placed>::default()));
        let mut keys = vec![Key::default(); region.patterns.len()];
        let mut masks = vec![None; region.patterns.len()];
        for &index in &region.placing_order {
            let pattern = &region.patterns[index];
            let path = pattern.rules.mask.as_ref().filter(|_| pattern.enabled);
            let mask = path
                .map(|path| {
                    self.raster(path, RawLayout::default(), format!("{}.where.mask", pattern.key()))
                })
                .transpose()?;
            let upstream: Vec<Key> =
                region.prerequisites(pattern).into_iter().map(|other| keys[other]).collect();
            keys[index] = shared.and(&(pattern, upstream, mask.as_ref().map(|(_, key)| key)));
            if let Some((raster, key)) = mask {
                masks[index] =
                    Some(self.stage("import", key.and(&shape), 4 * shape.len(), |_| {
                        Ok(raster.values.stretched(shape))
                    })?);
            }
            let bytes = if pattern.density.is_some() {
                16 * shape.len()
            } else {
                128 * pattern.count_range().1
            };
            placed[index] = self.stage("features", keys[index], bytes, |watchers| {
                let scene =
                    Scene { region, ground, anchors, placed: &placed, mask: masks[index].as_ref() };
                Ok(placement::place(pattern, scene, watchers.cancel)?)
            })?;
            self.diagnostics.extend_from_slice(&placed[index].remarks);
        }

        let scene = Scene { region, ground, anchors, placed: &placed, mask: None };
        self.diagnostics.extend(placement::overlaps(scene));
        let mut traits = BTreeMap::new();
        for name in region.traits.keys() {
            let writers = region.writers(name, None);
            let key = writers.iter().fold(shared.and(name), |key, &writer| key.and(&keys[writer]));
            let field = self.stage("influence", key, 4 * shape.len(), |_| {
                Ok(placement::trait_field(name, &writers, scene))
            })?;
            traits.insert(name.clone(), field);
        }
        Ok(Features { placed, masks, traits })
    }
}
