//! Which things one picture draws, and in how much detail.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::lens::Sight;
use super::population::{Member, Population, Square};
use crate::base::geometry::Point;
use crate::model::{Mesh, Model, Thing};
use crate::ui::mark::Mark;

/// A crowd that is less than this many points tall is thinned out, and what is left is widened to cover as much.
const LEAST_SPECK: f32 = 3.0;
/// The most by which that widens one.
const WIDEST_SPECK: f32 = 4.0;
/// Anything else is left out when it is less than this many points across.
const LEAST_THING: f32 = 0.5;

/// The instances of one mesh. Places are offsets from the sight's origin.
pub(super) struct Batch {
    pub model: Arc<Model>,
    pub is_fine: bool,
    /// The foot, and the luck.
    pub stands: Vec<[f32; 4]>,
    /// The way forward, and 1 if it is selected.
    pub turns: Vec<[f32; 3]>,
    pub scales: Vec<[f32; 3]>,
}

#[derive(Default)]
pub(super) struct Batches {
    pub all: Vec<Batch>,
    positions: FxHashMap<(*const Model, bool), usize>,
    pub triangles: usize,
    /// Three of each for one triangle that faces the eye: the foot and the height, and the colour and the radius.
    pub speck_stands: Vec<[f32; 4]>,
    pub speck_looks: Vec<[f32; 4]>,
}

impl Batch {
    pub fn mesh(&self) -> &Mesh {
        if self.is_fine { &self.model.fine } else { &self.model.simple }
    }
}

fn foot(thing: &Thing, origin: Point, last: f32) -> [f32; 4] {
    [(thing.at.x - origin.x) as f32, thing.height, (thing.at.z - origin.z) as f32, last]
}

impl Batches {
    pub fn add(&mut self, thing: &Thing, is_fine: bool, is_selected: bool, origin: Point) {
        let position =
            *self.positions.entry((Arc::as_ptr(&thing.model), is_fine)).or_insert_with(|| {
                self.all.push(Batch {
                    model: thing.model.clone(),
                    is_fine,
                    stands: Vec::new(),
                    turns: Vec::new(),
                    scales: Vec::new(),
                });
                self.all.len() - 1
            });
        let batch = &mut self.all[position];
        batch.stands.push(foot(thing, origin, thing.luck));
        batch.turns.push([thing.forward[0], thing.forward[1], f32::from(is_selected)]);
        batch.scales.push(thing.scale);
        self.triangles += batch.mesh().triangle_count();
    }

    fn add_speck(&mut self, thing: &Thing, widening: f32, origin: Point) {
        let [red, green, blue] = thing
            .model
            .color
            .0
            .map(|channel| f32::from(channel) / 255.0 * (0.9 + 0.2 * thing.luck));
        self.speck_stands.extend([foot(thing, origin, thing.top() * widening.sqrt()); 3]);
        self.speck_looks.extend([[red, green, blue, thing.radius() * widening]; 3]);
    }

    /// The nearest are served first.
    pub fn in_sight(
        population: &Population,
        sight: &Sight,
        budget: Budget,
        selected: Option<Mark>,
    ) -> Self {
        let seen = population
            .squares
            .iter()
            .filter(|square| sight.may_see(square.corners, square.heights));
        let mut seen = Vec::from_iter(
            seen.map(|square| (square, sight.distance_to(square.corners, |_| square.heights[1]))),
        );
        seen.sort_by(|a, b| a.1.total_cmp(&b.1));
        let points =
            |metres: f32, distance: f64| metres / ((distance + 1.0) * sight.point_angle) as f32;
        let kept = |&(square, distance): &(&Square, f64)| {
            let share = points(square.crowd_height, distance) / LEAST_SPECK;
            (share * share).clamp(1.0 / (WIDEST_SPECK * WIDEST_SPECK), 1.0)
        };
        let wanted: f32 = seen.iter().map(|one| kept(one) * one.0.crowd.len() as f32).sum();
        let afforded = (budget.specks as f32 / wanted).min(1.0);

        let mut batches = Self::default();
        let origin = sight.origin();
        for one @ &(square, distance) in &seen {
            let is_far = points(square.crowd_height, distance) < budget.simple_from
                || batches.triangles > budget.triangles;
            let share = if is_far { kept(one) * afforded } else { 1.0 };
            let crowd = &square.crowd
                [..((share * square.crowd.len() as f32).ceil() as usize).min(square.crowd.len())];
            let widening =
                (square.crowd.len() as f32 / crowd.len() as f32).sqrt().min(WIDEST_SPECK);
            if is_far {
                for Member { thing, .. } in crowd {
                    batches.add_speck(thing, widening, origin);
                }
            }
            let near_crowd = crowd.iter().filter(|_| !is_far).map(|member| (member, true));
            for (Member { thing, mark }, is_of_a_crowd) in
                square.others.iter().map(|member| (member, false)).chain(near_crowd)
            {
                let metres = thing.top().max(thing.radius());
                let offset = sight.position(thing.at, thing.height.into()) - sight.eye;
                let size = points(metres, offset.length());
                if size < LEAST_THING || !sight.may_see_ball(offset, 2.0 * f64::from(metres)) {
                    continue;
                }
                if is_of_a_crowd && size < budget.simple_from
                    || batches.triangles > 2 * budget.triangles
                {
                    batches.add_speck(thing, 1.0, origin);
                    continue;
                }
                // A field's breadth says little about how much of its rows shows.
                let detail = if thing.is_draped { 0.25 * size } else { size };
                let is_fine =
                    detail >= budget.fine_from && batches.triangles < budget.triangles / 4 * 3;
                batches.add(thing, is_fine, mark.is_some() && *mark == selected, origin);
            }
        }
        batches
    }

    /// Those within some metres of a place, which are to cast shadows.
    pub fn around(
        population: &Population,
        centre: DVec3,
        reach: f64,
        sight: &Sight,
        budget: Budget,
    ) -> Self {
        let centre = Point::new(centre.x, centre.z);
        let gap = |square: &Square| {
            let [from, to] = square.corners;
            (Point::new(centre.x.clamp(from.x, to.x), centre.z.clamp(from.z, to.z)) - centre)
                .length()
        };
        let mut near =
            Vec::from_iter(population.squares.iter().filter(|square| gap(square) < reach));
        near.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let mut batches = Self::default();
        for Member { thing, .. } in near.into_iter().flat_map(Square::members) {
            if batches.triangles < budget.triangles
                && !thing.is_draped
                && (thing.at - centre).length() < reach + f64::from(thing.radius())
            {
                let distance = sight.position(thing.at, thing.height.into()).distance(sight.eye);
                let size =
                    f64::from(thing.top().max(thing.radius())) / (distance * sight.point_angle);
                let is_fine =
                    size >= f64::from(budget.fine_from) && batches.triangles < budget.triangles / 2;
                batches.add(thing, is_fine, false, sight.origin());
            }
        }
        batches
    }
}
