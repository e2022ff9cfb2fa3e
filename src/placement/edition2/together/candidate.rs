//! The sites that are chosen among, each with its copies in the other sectors.

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::INSTANCES;
use crate::base::point_grid::PointGrid;
use crate::base::shapes::ShapeIndex;
use crate::placement::edition2::judge::Judge;
use crate::placement::edition2::site_stream::SiteStream;
use crate::placement::instance::Instance;

/// The sites that are tried for each candidate that is wanted, and besides those.
const TRIES_EACH: usize = 12;
const MORE_TRIES: usize = 20_000;
/// Metres by which a copy keeps from its original, whatever the spacing.
const LEAST_APART: f64 = 1.0;

#[derive(Clone)]
pub(super) struct Candidate {
    /// An instance, and then its copies. They have no indices yet.
    pub members: Vec<Instance>,
    pub family: usize,
}

impl Candidate {
    /// From a place to the nearest of its members.
    pub fn gap_to(&self, at: Point, map: Lattice) -> f64 {
        self.members.iter().map(|one| map.distance(one.at(), at)).fold(f64::INFINITY, f64::min)
    }

    pub fn gap(&self, other: &Self, map: Lattice) -> f64 {
        other.members.iter().map(|one| self.gap_to(one.at(), map)).fold(f64::INFINITY, f64::min)
    }

    /// From the instance to the nearest of its own copies.
    pub fn own_gap(&self, map: Lattice) -> f64 {
        let original = self.members[0].at();
        self.members[1..]
            .iter()
            .map(|copy| map.distance(original, copy.at()))
            .fold(f64::INFINITY, f64::min)
    }
}

/// The children of one parent and of its copies, or with no `per` the whole pattern.
#[derive(Default)]
pub(super) struct Family<'a> {
    pub number: usize,
    /// One for each sector, or none.
    pub parents: Vec<&'a Instance>,
    pub pins: Vec<Instance>,
    /// How many candidates are to be chosen, and how many the stated least needs.
    pub wanted: usize,
    pub least: usize,
}

pub(super) struct Drawer<'a> {
    pub judge: &'a Judge<'a>,
    pub pins: &'a [Instance],
    pub cancel: &'a Cancel,
    parents: Option<&'a [Instance]>,
    stream: Option<SiteStream>,
    taken: PointGrid,
}

impl<'a> Drawer<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        parents: Option<&'a [Instance]>,
        pins: &'a [Instance],
        cancel: &'a Cancel,
    ) -> Self {
        let mut taken = PointGrid::new(judge.map, judge.spacing);
        for pin in pins {
            taken.add(pin.at());
        }
        Self { judge, pins, cancel, parents, stream: None, taken }
    }

    /// How many members a candidate has.
    pub fn copies(&self) -> usize {
        self.judge.scene.symmetry.map_or(1, |symmetry| symmetry.sectors())
    }

    fn places(&self, at: Point) -> Vec<Point> {
        let map = self.judge.map;
        self.judge.scene.symmetry.map_or(vec![at], |symmetry| symmetry.copies(at, map).collect())
    }

    pub fn families(&self) -> Vec<Family<'a>> {
        let Some(parents) = self.parents else { return vec![self.family(0, Vec::new())] };
        let index = ShapeIndex::new(self.judge.map, parents.iter().map(|parent| parent.footprint));
        let mut has_a_family = vec![false; parents.len()];
        let mut families = Vec::new();
        for (position, parent) in parents.iter().enumerate() {
            if has_a_family[position] {
                continue;
            }
            let copies =
                self.places(parent.at()).into_iter().skip(1).filter_map(|at| index.nearest(at));
            let members =
                Vec::from_iter([position].into_iter().chain(copies.map(|(copy, _)| copy)));
            for &member in &members {
                has_a_family[member] = true;
            }
            families.push(
                self.family(
                    families.len(),
                    members.iter().map(|&member| &parents[member]).collect(),
                ),
            );
        }
        families
    }

    fn family(&self, number: usize, parents: Vec<&'a Instance>) -> Family<'a> {
        let scene = self.judge.scene;
        let parent = parents.first().map(|parent| parent.index);
        let pins = Vec::from_iter(self.pins.iter().copied().filter(|pin| pin.parent == parent));
        // With `per` the copies go to other parents, and without it they are part of the count.
        let share = if parent.is_some() { 1 } else { self.copies() };
        let (least, most) = scene.pattern.count_range();
        let most = most.min(INSTANCES / self.parents.map_or(1, <[_]>::len)) / share;
        let least = least.div_ceil(share).min(most);
        let genome = parent.map_or(scene.genome, |parent| scene.genome.at(parent as u64));
        let count = least + genome.derive("count").pick(most - least + 1);
        let pinned = pins.len() / share;
        Family {
            number,
            parents,
            wanted: count.saturating_sub(pinned),
            least: least.saturating_sub(pinned),
            pins,
        }
    }

    /// None unless the site and all its copies pass the rules, and have room.
    pub fn candidate(&self, at: Point, family: &Family) -> Option<Candidate> {
        let judge = self.judge;
        let mut members: Vec<Instance> = Vec::new();
        for (sector, at) in self.places(judge.site(at)?.at).into_iter().enumerate() {
            let site = judge.site(judge.map.wrapped(at))?;
            let mut instance = judge.instance(site, 0, family.parents.get(sector).copied())?;
            if let Some((original, symmetry)) = members.first().zip(judge.scene.symmetry) {
                instance.footprint.outline = original.footprint.outline;
                instance.scale = original.scale;
                instance =
                    instance.turned(symmetry.turned(original.footprint.forward, sector).yaw());
            }
            members.push(instance);
        }
        let candidate = Candidate { members, family: family.number };
        let fits = candidate.members[1..].iter().all(|copy| judge.fits(copy));
        let is_apart = candidate.own_gap(judge.map) >= judge.spacing.max(LEAST_APART);
        (fits && is_apart && self.has_room(&candidate)).then_some(candidate)
    }

    pub fn has_room(&self, candidate: &Candidate) -> bool {
        let spacing = self.judge.spacing;
        spacing == 0.0
            || candidate.members.iter().all(|one| !self.taken.is_any_nearer(one.at(), spacing))
    }

    /// Keeps later candidates away from this one.
    pub fn take(&mut self, candidate: &Candidate) {
        for one in &candidate.members {
            self.taken.add(one.at());
        }
    }

    /// The first candidates that have room, which are taken.
    pub fn take_first(&mut self, family: &Family) -> Result<Vec<Candidate>, Cancelled> {
        self.draw(family, family.wanted, true)
    }

    /// Up to `size` candidates for all the families together, the likeliest first. They may crowd each other.
    pub fn pool(&mut self, family: &Family, size: usize) -> Result<Vec<Candidate>, Cancelled> {
        let share = size / self.parents.map_or(1, <[_]>::len);
        self.draw(family, share.max(8 * family.wanted), false)
    }

    fn draw(
        &mut self,
        family: &Family,
        count: usize,
        takes: bool,
    ) -> Result<Vec<Candidate>, Cancelled> {
        let judge = self.judge;
        let mut stream = self.stream.take().unwrap_or_else(|| judge.site_stream(0.0));
        let parent = family.parents.first();
        stream.start(
            judge
                .scene
                .genome
                .derive("together")
                .at(parent.map_or(0, |parent| parent.index as u64)),
        );
        let within = judge.scene.pattern.per.as_ref().map_or(0.0, |per| per.within);
        let is_far = |centre: Point, radius: f64| {
            parent.is_some_and(|parent| {
                parent.footprint.gap(judge.map.offset(parent.at(), centre)) > within + radius
            })
        };
        let mut found = Vec::new();
        for _ in 0..TRIES_EACH * count + MORE_TRIES / (1 + family.number / 4) {
            self.cancel.check()?;
            let Some((at, _)) = stream.next(is_far).filter(|_| found.len() < count) else { break };
            if let Some(candidate) = self.candidate(at, family) {
                if takes {
                    self.take(&candidate);
                }
                found.push(candidate);
            }
        }
        self.stream = Some(stream);
        Ok(found)
    }
}
