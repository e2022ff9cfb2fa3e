//! Places one pattern: presence, count, pins, and then sites in their fixed order.

use std::collections::BTreeMap;

use super::Scene;
use super::filter_samples::{Keeping, filter_samples};
use super::instance::{Instance, InstanceBuilder};
use super::nearby::Nearby;
use super::rules::{Rule, Spot, rules_of};
use super::shape_index::ShapeIndex;
use super::sites::{Sites, weights};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::geometry::{Footprint, Point};
use crate::base::grid::Grid;
use crate::base::limits::{INSTANCES, PROBLEMS};
use crate::base::words::grouped;
use crate::spec::{Pattern, Pin};

/// What a pattern got, and why.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placed {
    /// By index.
    pub instances: Vec<Instance>,
    /// Why chance placed nothing, if it had no turn.
    pub absence: Option<String>,
    /// How many samples are left after each rule.
    pub funnel: Vec<(usize, String)>,
    /// How many fewer there are than the stated least.
    pub shortfall: usize,
    pub remarks: Vec<Diagnostic>,
}

impl Placed {
    /// Whether there are too many instances to show each with its sprite.
    pub fn is_crowd(&self) -> bool {
        self.instances.len() > 150
    }

    /// Whether there is none, or fewer than the least that was asked for.
    pub fn is_wanting(&self) -> bool {
        self.instances.is_empty() || self.shortfall > 0
    }

    pub fn instance(&self, index: usize) -> Option<&Instance> {
        self.instances
            .binary_search_by_key(&index, |one| one.index)
            .ok()
            .map(|position| &self.instances[position])
    }

    /// "263,169 samples → 141,002 land → 412 with slope ≤ 4"
    pub fn funnel_text(&self) -> String {
        self.funnel
            .iter()
            .map(|(left, label)| format!("{} {label}", grouped(*left)))
            .collect::<Vec<_>>()
            .join(" → ")
    }
}

/// A dropped or pinned position claims the site within this many metres of it.
const SAME_SITE: f64 = 0.5;

pub(crate) fn place(pattern: &Pattern, scene: Scene, cancel: &Cancel) -> Result<Placed, Cancelled> {
    if !pattern.enabled {
        return Ok(Placed { absence: Some("it is disabled".to_owned()), ..Placed::default() });
    }
    let genome = genome_of(pattern, scene);
    let rules = rules_of(pattern, scene);
    let (candidates, funnel) = filter_samples(&rules, scene.ground.lattice(), Keeping::Cells);
    cancel.check()?;
    let mut placer = Placer::new(pattern, scene, &rules, genome);
    let mut placed =
        Placed { absence: absence(pattern, scene, genome), funnel, ..Placed::default() };
    if !pattern.pins.is_empty() {
        let parents = placer.parents().unwrap_or_default();
        let shapes = parents.iter().map(|parent| parent.footprint).collect();
        let index = ShapeIndex::new(scene.ground.lattice(), shapes);
        for (position, pin) in pattern.pins.iter().enumerate() {
            let parent = index.nearest(pin.from.unwrap_or(pin.at)).map(|number| &parents[number]);
            placed.instances.push(placer.pin(pin, parent, position, &mut placed.remarks));
        }
    }
    placed.remarks.truncate(PROBLEMS);
    if placed.absence.is_none() {
        let weights = weights(pattern, scene, genome, &candidates);
        let groups = placer.groups(&weights, &placed);
        let asked = placer.count_by_density(&placed);
        let asked = asked.unwrap_or_else(|| groups.iter().map(|group| group.wanted).sum());
        let (chosen, shortfall) = placer.choose(groups, cancel)?;
        if asked > INSTANCES && chosen.len() + pattern.pins.len() >= INSTANCES {
            placed.remarks.push(cut_to_the_limit(pattern, asked));
        }
        placed.shortfall = shortfall;
        let mut pinned: Vec<usize> = pattern.pins.iter().map(|pin| pin.index).collect();
        pinned.sort_unstable();
        let free = (0..).filter(|index| pinned.binary_search(index).is_err());
        placed.instances.extend(
            chosen
                .into_iter()
                .zip(free)
                .filter_map(|(instance, index)| Some(Instance { index, ..instance? })),
        );
        if shortfall > 0
            || placed.instances.is_empty() && pattern.density.is_some_and(|density| density > 0.0)
        {
            placed.remarks.push(placer.blame(&placed, shortfall));
        }
    }
    placed.instances.sort_by_key(|instance| instance.index);
    Ok(placed)
}

fn cut_to_the_limit(pattern: &Pattern, asked: usize) -> Diagnostic {
    let key = if pattern.density.is_some() { "density" } else { "instances" };
    let message = format!(
        "`{}` asks for {} instances, and is cut to the limit of {}",
        pattern.id,
        grouped(asked),
        grouped(INSTANCES)
    );
    Diagnostic::warning(message)
        .with_hint(format!("lower `{key}`, or share the ground between two patterns"))
        .about(format!("{}.{key}", pattern.key()))
}

pub(super) fn genome_of(pattern: &Pattern, scene: Scene) -> Genome {
    scene.region.genome().derive("pattern").derive(pattern.seed())
}

fn absence(pattern: &Pattern, scene: Scene, genome: Genome) -> Option<String> {
    let anchor =
        pattern.anchor.as_ref().and_then(|name| Some((name, scene.region.anchor_index(name)?)));
    if let Some((name, Err(reason))) = anchor.map(|(name, index)| (name, &scene.anchors[index])) {
        return Some(format!("its anchor `{name}` is absent: {reason}"));
    }
    let failed = genome.derive("presence").unit() >= pattern.presence;
    failed
        .then(|| format!("this genome fails its presence roll of {:.0}%", 100.0 * pattern.presence))
}

/// The instances of one parent or, without `per`, of the whole pattern.
struct Group<'a> {
    parent: Option<&'a Instance>,
    sites: Sites<'a>,
    /// How many are left to chance, and how many of those the stated minimum needs.
    wanted: usize,
    needed: usize,
}

struct Placer<'a> {
    pattern: &'a Pattern,
    scene: Scene<'a>,
    rules: &'a [Rule],
    genome: Genome,
    builder: InstanceBuilder<'a>,
    spacing: f64,
    taken: Nearby,
    /// Sites that pins stand for.
    claimed: Nearby,
    dropped: Nearby,
    refused_for_spacing: usize,
}

impl<'a> Placer<'a> {
    fn new(pattern: &'a Pattern, scene: Scene<'a>, rules: &'a [Rule], genome: Genome) -> Self {
        let lattice = scene.ground.lattice();
        let spacing = pattern.spacing();
        let marks = |points: Vec<Point>| {
            let shapes: Vec<_> = points.into_iter().map(Footprint::point).collect();
            Nearby::of(lattice, &shapes, lattice.longer_side() / (shapes.len() as f64 + 1.0).sqrt())
        };
        let claimed = marks(pattern.pins.iter().map(|pin| pin.from.unwrap_or(pin.at)).collect());
        let taken = Nearby::new(lattice, spacing);
        let dropped = marks(pattern.drop.clone());
        Self {
            pattern,
            scene,
            rules,
            genome,
            builder: InstanceBuilder::new(pattern, scene, genome),
            spacing,
            taken,
            claimed,
            dropped,
            refused_for_spacing: 0,
        }
    }

    fn parents(&self) -> Option<&'a [Instance]> {
        let per = self.pattern.per.as_ref()?;
        Some(&self.scene.placed[self.scene.region.pattern_index(&per.of)?].instances)
    }

    fn pin(
        &mut self,
        pin: &Pin,
        parent: Option<&Instance>,
        position: usize,
        remarks: &mut Vec<Diagnostic>,
    ) -> Instance {
        let Self { pattern, scene, .. } = *self;
        let lattice = scene.ground.lattice();
        let site = pin.from.unwrap_or(pin.at);
        let instance = self.builder.build(pin.at, site, parent);
        let instance = Instance {
            index: pin.index,
            pinned: true,
            ..instance.turned(pin.yaw.unwrap_or(instance.yaw))
        };
        self.taken.add(Footprint::point(pin.at));

        let spot = Spot { sample: instance.sample, at: pin.at, slack: 0.0 };
        let broken =
            self.rules.iter().find(|rule| !rule.holds(spot)).map(|rule| rule.label.as_str());
        let broken = (!lattice.contains(pin.at)).then_some("on the map").or(broken);
        let wet = || {
            (!instance.is_clear_of(pattern.rules.clear_of(), scene.ground))
                .then_some("with dry room for the shape")
        };
        remarks.extend(broken.or_else(wet).map(|label| {
            Diagnostic::warning(format!(
                "`{}` instance {} is pinned against its rule: {label}",
                pattern.id, pin.index
            ))
            .with_hint("it stays there; move the pin or loosen the rule")
            .about(format!("{}.pins.{position}", pattern.key()))
        }));
        instance
    }

    /// What `density` comes to over the ground that passes the rules.
    fn count_by_density(&self, so_far: &Placed) -> Option<usize> {
        let cell = self.scene.ground.lattice().cell;
        let samples = so_far.funnel.last().map_or(0, |(left, _)| *left);
        let square_kilometres = samples as f64 * cell * cell / 1e6;
        Some((self.pattern.density? * square_kilometres).round() as usize)
    }

    fn groups<'g>(&self, weights: &'g Grid<f32>, so_far: &Placed) -> Vec<Group<'g>>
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
        let (Some(parents), Some(per)) = (self.parents(), &pattern.per) else {
            return vec![group(
                None,
                self.genome,
                weights
                    .values()
                    .iter()
                    .enumerate()
                    .filter(|(_, weight)| **weight > 0.0)
                    .map(|(sample, _)| sample)
                    .collect(),
            )];
        };
        let around = |parent: &'g Instance| {
            let reach = parent.footprint.outline.outer_radius() + per.within + lattice.cell;
            let genome = self.genome.at(parent.at().x.to_bits()).at(parent.at().z.to_bits());
            group(
                Some(parent),
                genome,
                lattice
                    .square(parent.at(), reach)
                    .filter(|&sample| weights[sample] > 0.0)
                    .collect(),
            )
        };
        parents.iter().map(around).collect()
    }

    /// The chosen instances, with none in the place of each dropped one, and how many fewer than the
    /// minimum they are.
    ///
    /// Parents take turns. One that has its count goes on choosing sites that are never used, so
    /// that what the others get does not depend on its count.
    fn choose(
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
            active.retain(|&group| {
                let Some(instance) = self.next_in(&mut groups[group]) else { return false };
                if round < groups[group].wanted {
                    chosen[group].push((!marks(&self.dropped, instance.at())).then_some(instance));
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
            if marks(&self.claimed, spot.at) {
                self.taken.add(Footprint::point(spot.at));
                continue;
            }
            let crowded = |within: f64| {
                within > 0.0
                    && self.taken.any(spot.at, within, |_, offset| offset.length() < within)
            };
            if crowded(spacing) {
                if crowded(spacing - 1.5 * lattice.cell) {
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
                if instance.is_clear_of(pattern.rules.clear_of(), scene.ground) {
                    self.taken.add(Footprint::point(spot.at));
                    return Some(instance);
                }
            }
        }
        None
    }

    /// Names the rule that left no room: one that leaves next to nothing, else the spacing if it turned
    /// sites away, else the rule that takes the greatest share.
    fn blame(&self, placed: &Placed, shortfall: usize) -> Diagnostic {
        let kept =
            |step: usize| placed.funnel[step + 1].0 as f64 / placed.funnel[step].0.max(1) as f64;
        let harshest = (0..self.rules.len())
            .min_by(|&a, &b| kept(a).total_cmp(&kept(b)))
            .map(|step| (kept(step), &self.rules[step]));
        let (key, cause) = match harshest {
            Some((0.0, rule)) => (rule.key.clone(), format!("no ground is left {}", rule.label)),
            Some((kept, rule))
                if self.refused_for_spacing == 0
                    || kept < 0.01
                    || self.pattern.per.is_some() && placed.instances.len() > shortfall =>
            {
                (rule.key.clone(), format!("too little ground is {}", rule.label))
            }
            _ => (
                format!("{}.spacing", self.pattern.key()),
                format!("no more fit {:.0} m apart", self.spacing),
            ),
        };
        let id = &self.pattern.id;
        let count = placed.instances.len();
        let message = format!(
            "`{id}` placed {} of at least {}: {cause}",
            grouped(count),
            grouped(count + shortfall.max(1))
        );
        Diagnostic::warning(message).with_hint(placed.funnel_text()).about(key)
    }
}

fn marks(points: &Nearby, site: Point) -> bool {
    points.any(site, SAME_SITE, |_, offset| offset.length() <= SAME_SITE)
}
