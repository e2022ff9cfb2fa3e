//! All the things that stand in a world, sorted into squares so that a view need visit only some.

use glam::{DVec3, Vec3};
use image::RgbaImage;
use rayon::prelude::*;

use crate::base::content::{ContentKey, Keyed};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::compile::World;
use crate::model::Thing;
use crate::paint::to_picture;
use crate::ui::mark::Mark;
use crate::ui::state::Visibility;

/// Squares along the map's longer side.
const SQUARES: usize = 48;
/// Texels along the longer side of the picture of the crowns.
const CANOPY_CELLS: usize = 512;

pub(super) struct Member {
    pub thing: Thing,
    /// None for a road's own bridge.
    pub mark: Option<Mark>,
}

#[derive(Default)]
pub(super) struct Square {
    /// Those that may be thinned out, in no order on the ground, so that the first are an even sample.
    pub crowd: Vec<Member>,
    pub others: Vec<Member>,
    pub corners: [Point; 2],
    pub heights: [f64; 2],
    /// The mean height of its crowd, in metres.
    pub crowd_height: f32,
}

pub(super) struct Population {
    pub squares: Vec<Square>,
    /// How much of the ground the crowds cover, as red. It shades what the map of shadows does not reach.
    pub canopy: RgbaImage,
    /// For each pattern, the metres across the largest of its things, or 0 if it has none.
    pub sizes: Vec<f32>,
}

impl Population {
    pub fn new(
        world: &World,
        visibility: &Visibility,
        earlier: Option<&Keyed<Self>>,
    ) -> Keyed<Self> {
        let region = world.region();
        let key = ContentKey::of(&(
            &world.ground,
            &world.placed,
            &region.patterns,
            &region.routes,
            &world.models,
        ));
        let key = key.and(&(&visibility.hidden, &visibility.alone));
        if let Some(same) = earlier.filter(|earlier| Keyed::key_of(earlier) == key) {
            return same.clone();
        }
        let map = world.ground.lattice();
        let lattice = map.with_cells(SQUARES);
        let mut squares = Vec::from_iter((0..lattice.shape.len()).map(|_| Square::default()));
        for thing in world.bridges() {
            squares[lattice.nearest(thing.at)].others.push(Member { thing, mark: None });
        }
        let mut sizes = vec![0.0_f32; region.patterns.len()];
        let mut things = Vec::new();
        for (number, (pattern, placed)) in
            world.patterns().enumerate().filter(|(_, (pattern, _))| visibility.shows(&pattern.id))
        {
            let staging = world.staging(number);
            let is_a_crowd = staging.is_a_crowd(pattern);
            for (position, instance) in placed.instances.iter().enumerate() {
                staging.add_things(instance, &mut things);
                for thing in things.drain(..) {
                    sizes[number] = sizes[number].max(thing.top()).max(thing.radius());
                    let square = &mut squares[lattice.nearest(thing.at)];
                    let members = if is_a_crowd { &mut square.crowd } else { &mut square.others };
                    members.push(Member { thing, mark: Some(Mark::Instance(number, position)) });
                }
            }
        }
        squares.retain(|square| square.members().next().is_some());
        squares.par_iter_mut().for_each(Square::measure);
        Keyed::new(key, Self { canopy: canopy(&squares, map), squares, sizes })
    }

    /// What a ray meets first, and how many times `toward` along it.
    pub fn hit(&self, from: DVec3, toward: DVec3) -> Option<(Mark, f64)> {
        let is_met = |square: &&Square| {
            let [least, most] = [0, 1].map(|end| {
                DVec3::new(square.corners[end].x, square.heights[end], square.corners[end].z)
            });
            entry((least - from).as_vec3(), (most - from).as_vec3(), toward.as_vec3()).is_some()
        };
        let meeting = |member: &Member| {
            let thing = &member.thing;
            let [east, south] = thing.forward;
            let in_its_frame = |way: Vec3| {
                Vec3::new(south * way.x - east * way.z, way.y, east * way.x + south * way.z)
                    / Vec3::from(thing.scale)
            };
            let start = in_its_frame(
                (from - DVec3::new(thing.at.x, thing.height.into(), thing.at.z)).as_vec3(),
            );
            let way = in_its_frame(toward.as_vec3());
            let [least, most] = thing.model.bounds;
            entry(least - start, most - start, way)?;
            let distances = thing
                .model
                .simple
                .facets()
                .filter_map(|(corners, _)| crossing(corners, start, way));
            Some((member.mark?, f64::from(distances.reduce(f32::min)?)))
        };
        let members = self.squares.iter().filter(is_met).flat_map(Square::members);
        members.filter_map(meeting).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// How far along a ray from the origin it enters a box.
fn entry(least: Vec3, most: Vec3, way: Vec3) -> Option<f32> {
    let [a, b] = [least / way, most / way];
    let enters = a.min(b).max_element().max(0.0);
    (enters <= a.max(b).min_element()).then_some(enters)
}

/// How far along a ray it crosses a triangle.
fn crossing([a, b, c]: [Vec3; 3], start: Vec3, way: Vec3) -> Option<f32> {
    let [along, across, distance] =
        (glam::Mat3::from_cols(b - a, c - a, -way).inverse() * (start - a)).to_array();
    (along >= 0.0 && across >= 0.0 && along + across <= 1.0 && distance > 0.0).then_some(distance)
}

impl Square {
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.crowd.iter().chain(&self.others)
    }

    fn measure(&mut self) {
        self.crowd.sort_by_key(|member| (member.thing.luck * 1e7) as u32 % 4096);
        let mut least = DVec3::MAX;
        let mut most = DVec3::MIN;
        for Member { thing, .. } in self.members() {
            let foot = DVec3::new(thing.at.x, thing.height.into(), thing.at.z);
            let reach = 1.5 * f64::from(thing.radius());
            least = least.min(
                foot + DVec3::new(
                    -reach,
                    (thing.model.bounds[0].y * thing.scale[1]).into(),
                    -reach,
                ),
            );
            most = most.max(foot + DVec3::new(reach, thing.top().into(), reach));
        }
        self.corners = [least, most].map(|corner| Point::new(corner.x, corner.z));
        self.heights = [least.y, most.y];
        self.crowd_height = self.crowd.iter().map(|member| member.thing.top()).sum::<f32>()
            / self.crowd.len().max(1) as f32;
    }
}

fn canopy(squares: &[Square], map: Lattice) -> RgbaImage {
    let lattice = map.with_cells(CANOPY_CELLS);
    let mut cover = Grid::filled(lattice.shape, 0.0);
    for Member { thing, .. } in squares.iter().flat_map(|square| &square.crowd) {
        cover[lattice.nearest(thing.at)] += thing.radius() * (2.0 * thing.radius() + thing.top())
            / (lattice.cell * lattice.cell) as f32;
    }
    to_picture(cover.blurred(1.0).map(|cover| [(255.0 * cover / (cover + 0.5)) as u8, 0, 0, 255]))
}
