//! Tries a pattern's sites in turn against its spacing, its pins and its rules.

use std::collections::BTreeMap;

use super::sites::Sites;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::limits::INSTANCES;
use crate::base::point_grid::PointGrid;
use crate::placement::instance::Instance;
use crate::placement::instance_builder::InstanceBuilder;
use crate::placement::pins::has_site;
use crate::placement::placed::Placed;
use crate::placement::rules::Rule;
use crate::placement::scene::Scene;
use crate::spec::Pattern;

/// No two points of one cell are this many cells apart.
const CELL_DIAGONAL: f64 = 1.5;

/// The instances of one parent or, without `per`, of the whole pattern.
pub(super) struct Group<'a> {
    parent: Option<&'a Instance>,
    sites: Sites<'a>,
    /// How many are left to chance, and how many of those the stated minimum needs.
    pub wanted: usize,
    needed: usize,
}

pub(super) struct Placer<'a> {
    pattern: &'a Pattern,
    scene: &'a Scene,
    rules: &'a [Rule],
    builder: InstanceBuilder<'a>,
    spacing: f64,
    taken: PointGrid,
    /// Sites that pins stand for.
    claimed: PointGrid,
    dropped: PointGrid,
    pub refused_for_spacing: usize,
}

impl<'a> Placer<'a> {
    pub fn new(scene: &'a Scene, rules: &'a [Rule]) -> Self {
        let pattern = &scene.pattern;
        let lattice = scene.ground.lattice();
        let spacing = pattern.spacing();
        let claimed = Vec::from_iter(pattern.pins.iter().map(|pin| pin.from.unwrap_or(pin.at)));
        let mut taken = PointGrid::new(lattice, spacing);
        for pin in &pattern.pins {
            taken.add(pin.at);
        }
        Self {
            pattern,
            scene,
            rules,
            builder: InstanceBuilder::new(scene),
            spacing,
            taken,
            claimed: PointGrid::of(lattice, &claimed),
            dropped: PointGrid::of(lattice, &pattern.drop),
            refused_for_spacing: 0,
        }
    }

    /// What `density` comes to over the ground that passes the rules.
    pub fn count_by_density(&self, so_far: &Placed) -> Option<usize> {
        let cell = self.scene.ground.lattice().cell;
        let samples = so_far.funnel.last().map_or(0, |(left, _)| *left);
        let square_kilometres = samples as f64 * cell * cell / 1e6;
        Some((self.pattern.density? * square_kilometres).round() as usize)
    }

    pub fn groups<'g>(
        &self,
        weights: &'g Grid<f32>,
        parents: Option<&'g [Instance]>,
        so_far: &Placed,
    ) -> Vec<Group<'g>>
    where
        'a: 'g,
    {
        let pattern = self.pattern;
        let lattice = self.scene.ground.lattice();
        let by_density = self.count_by_density(so_far).map(|count| count.min(INSTANCES));
        let mut pins_by_parent: BTreeMap<Option<usize>, usize> = BTreeMap::new();
        for pin in &so_far.instances {
            *pins_by_parent.entry(pin.parent).or_default() += 1;
        }
        let group = |parent: Option<&'g Instance>, genome: Genome, samples: Vec<usize>| {
            let (least, most) = by_density.map_or(pattern.count_range(), |count| (count, count));
            let count = least + genome.derive("count").pick(most - least + 1);
            let pinned = pins_by_parent.get(&parent.map(|parent| parent.index));
            let pinned = pinned.copied().unwrap_or(0);
            let sites = Sites::new(&samples, weights, lattice, genome.derive("sites"));
            Group {
                parent,
                sites,
                wanted: count.saturating_sub(pinned),
                needed: least.saturating_sub(pinned),
            }
        };
        let (Some(parents), Some(per)) = (parents, &pattern.per) else {
            let wanted = (0..lattice.shape.len()).filter(|&sample| weights[sample] > 0.0);
            return vec![group(None, self.scene.genome, wanted.collect())];
        };
        let around = |parent: &'g Instance| {
            let reach = parent.footprint.outline.outer_radius() + per.within + lattice.cell;
            let genome = self.scene.genome.at(parent.at().x.to_bits()).at(parent.at().z.to_bits());
            let samples =
                lattice.square(parent.at(), reach).filter(|&sample| weights[sample] > 0.0);
            group(Some(parent), genome, samples.collect())
        };
        parents.iter().map(around).collect()
    }

    /// The chosen instances, with none in the place of each dropped one, and how many fewer than the
    /// minimum they are.
    ///
    /// Parents take turns. One that has its count goes on choosing sites that are never used, so
    /// that what the others get does not depend on its count.
    pub fn choose(
        &mut self,
        mut groups: Vec<Group>,
        cancel: &Cancel,
    ) -> Result<(Vec<Option<Instance>>, usize), Cancelled> {
        let mut chosen: Vec<Vec<Option<Instance>>> = vec![Vec::new(); groups.len()];
        let mut active: Vec<usize> = (0..groups.len()).collect();
        let mut round = 0;
        let mut total = 0;
        while total < INSTANCES && active.iter().any(|&group| round < groups[group].wanted) {
            cancel.check()?;
            // In place, so that a round allocates nothing. A group that has run out of sites leaves.
            active.retain(|&group| {
                let Some(instance) = self.next_in(&mut groups[group]) else { return false };
                if round < groups[group].wanted {
                    let is_dropped = has_site(&self.dropped, instance.at());
                    chosen[group].push(if is_dropped { None } else { Some(instance) });
                    total += 1;
                }
                true
            });
            round += 1;
        }
        let shortfall = groups
            .iter()
            .zip(&chosen)
            .map(|(group, got)| group.needed.saturating_sub(got.len()))
            .sum();
        Ok((chosen.concat(), shortfall))
    }

    fn next_in(&mut self, group: &mut Group) -> Option<Instance> {
        let Self { pattern, scene, spacing, .. } = *self;
        let lattice = scene.ground.lattice();
        while let Some(spot) = group.sites.next() {
            // A pin's old site goes on repelling, so that moving one instance frees no other site.
            if has_site(&self.claimed, spot.at) {
                self.taken.add(spot.at);
                continue;
            }
            let crowded = |within: f64| within > 0.0 && self.taken.is_any_nearer(spot.at, within);
            if crowded(spacing) {
                if crowded(spacing - CELL_DIAGONAL * lattice.cell) {
                    group.sites.exhaust();
                }
                self.refused_for_spacing += 1;
                continue;
            }
            let by_parent = group.parent.zip(pattern.per.as_ref()).is_none_or(|(parent, per)| {
                parent.footprint.gap(lattice.offset(parent.at(), spot.at)) <= per.within
            });
            if by_parent && self.rules.iter().all(|rule| rule.holds(spot)) {
                let instance = self.builder.build(spot.at, spot.at, group.parent);
                if instance.is_clear_of(pattern.rules.clear_of(), &scene.ground) {
                    self.taken.add(spot.at);
                    return Some(instance);
                }
            }
        }
        None
    }
}
