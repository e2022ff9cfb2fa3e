//! One route's limits, and what stands in its way.

use super::brief::{AvoidedGround, Brief, Place};
use super::network::{Network, OnRoad};
use super::profile::UNDER_A_DECK;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

use crate::base::shapes::{MapShape, ShapeIndex};
use crate::spec::{Route, Water, Word};
use crate::terrain::{Cover, FAR_FROM_WATER, SHOULDER, WATER_BERTH};

/// What a metre of bridge costs, where one of road on flat grassland costs 1. It is the cost of open water.
pub(super) const BRIDGE_COST: f32 = 10.0;
/// What going through a building or a farmer's field multiplies the cost by.
const TRESPASS: f32 = 6.0;
/// The build cost stops growing at 18°. From this many degrees a road's goes on, and doubles in this many more.
const HARD_SLOPE: f32 = 26.0;
const HARDENING: f32 = 8.0;
/// A road that is climbing, and has room to choose, takes this share of its steepest grade.
const EASY_GRADE: f32 = 0.86;
/// What climbing at that grade adds to the cost of each metre.
pub(super) const CLIMBING: f32 = 0.5;
/// What the bends of a road that winds to gain height add to the cost of each extra metre.
const WINDING: f32 = 0.3;
/// Metres beyond a place's shape within which a road to it may end, if the place itself is in the water.
const LANDING_REACH: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Barrier {
    Steep,
    Water(Water),
    /// By its position in the route's `avoid`.
    Avoided(usize),
    Pad(usize),
    Road,
    Edge,
    Distance,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstruction {
    pub barrier: Barrier,
    pub at: Point,
}

/// The sizes that follow from a route's keys, in metres.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub half_width: f64,
    /// From its middle to the edge of its level ground.
    pub core: f64,
    /// The most that it rises for each metre, and what it takes by choice.
    pub grade: f32,
    pub easy_grade: f32,
    pub max_span: f64,
    /// That of its tightest bend.
    pub radius: f64,
    /// From one of its points to the next.
    pub spacing: f64,
}

impl Gauge {
    fn of(route: &Route) -> Self {
        let grade = libm::tanf(route.max_slope.to_radians());
        Self {
            half_width: route.width / 2.0,
            core: route.width / 2.0 + SHOULDER,
            grade,
            easy_grade: EASY_GRADE * grade,
            max_span: route.max_span(),
            radius: (1.4 * route.width + 1.0).max(4.0),
            spacing: (route.width / 2.0).clamp(2.0, 4.0),
        }
    }

    /// What it costs to go some metres and rise or fall by some, winding if it must. `unit` is the ground's cost.
    #[inline(always)]
    pub fn price(self, metres: f32, rise: f32, unit: f32) -> f32 {
        let climb = rise.abs() / self.easy_grade;
        if climb <= metres {
            metres * unit + CLIMBING * climb * climb / (metres + 1e-6)
        } else {
            climb * (unit + CLIMBING) + WINDING * unit * (climb - metres)
        }
    }

    /// What it costs to gain one metre of height by winding.
    #[inline(always)]
    pub fn price_of_height(self, unit: f32) -> f32 {
        self.price(0.0, 1.0, unit)
    }
}

pub(super) struct Worksite<'a> {
    pub brief: &'a Brief,
    pub map: Lattice,
    pub gauge: Gauge,
    /// For each thing that it avoids. That of a water is empty.
    avoided: Vec<ShapeIndex>,
    pads: ShapeIndex,
    /// For each pad, whether the route may run over it.
    open_pads: Vec<bool>,
    buildings: ShapeIndex,
}

impl<'a> Worksite<'a> {
    pub fn new(brief: &'a Brief) -> Self {
        let map = brief.relief.lattice;
        let gauge = Gauge::of(&brief.route);
        let avoided = brief.avoided.iter().map(|avoided| match &avoided.ground {
            AvoidedGround::Shapes(shapes) => ShapeIndex::new(map, shapes.iter().cloned()),
            AvoidedGround::Water(_) => ShapeIndex::new(map, Vec::<MapShape>::new()),
        });
        let pads = ShapeIndex::new(map, brief.pads.iter().map(|pad| pad.shape));
        let mut open_pads = vec![!brief.route.path.is_empty(); brief.pads.len()];
        for &at in brief.places.iter().map(|place| &place.shape.centre).chain(&brief.route.via) {
            let reach = 2.0 * gauge.core + 2.0;
            pads.for_each_near(at, reach, |pad| {
                let shape = &brief.pads[pad].shape;
                open_pads[pad] |= shape.gap(map.offset(shape.centre, at)) <= reach;
            });
        }
        let buildings = ShapeIndex::new(map, brief.buildings.iter().copied());
        Self { brief, map, gauge, avoided: avoided.collect(), pads, open_pads, buildings }
    }

    pub fn is_on_the_map(&self, at: Point) -> bool {
        self.map.contains(self.map.wrapped(at))
    }

    /// Whether the route may run along a road: one of its own, or one that is as wide and no steeper.
    pub fn may_share(&self, network: &Network, road: usize) -> bool {
        let route = &self.brief.route;
        let other = &network.roads[road];
        other.width >= route.width && other.max_slope <= route.max_slope
    }

    /// The build cost of a metre of road, where one on flat grassland costs 1.
    pub fn build_cost(&self, at: Point) -> f32 {
        let sample = self.map.nearest(at);
        let cost = f32::from(self.brief.biomes.cost[sample]) / 100.0;
        // What is in the water on the grid may be dry on the surface.
        if self.brief.drainage.cover[sample].is_standing() { cost.min(3.0) } else { cost }
    }

    /// The same as the search weighs it, which shuns crags.
    pub fn unit_cost(&self, at: Point) -> f32 {
        let hardness =
            (self.brief.relief.slope[self.map.nearest(at)] - HARD_SLOPE).max(0.0) / HARDENING;
        self.build_cost(at).max(0.1) + hardness * hardness
    }

    /// What the cost is multiplied by for what stands there.
    pub fn trespass(&self, at: Point) -> f32 {
        if self.buildings.is_any_within(at, self.gauge.core) { TRESPASS } else { 1.0 }
    }

    /// False if no pad, no building and nothing that it avoids is within some metres of the road's edge.
    pub fn is_busy(&self, at: Point, metres: f64) -> bool {
        let reach = metres + self.gauge.core;
        self.pads.is_any_within(at, reach)
            || self.buildings.is_any_within(at, reach)
            || self.avoided_at(at, reach + self.map.cell).is_some()
    }

    fn avoided_at(&self, at: Point, reach: f64) -> Option<usize> {
        self.brief.avoided.iter().zip(&self.avoided).position(|(avoided, shapes)| {
            match avoided.ground {
                AvoidedGround::Shapes(_) => shapes.is_any_within(at, avoided.within + reach),
                AvoidedGround::Water(water) => {
                    let cells = self.brief.drainage.cells_to(water)[self.map.nearest(at)];
                    f64::from(cells) * self.map.cell <= avoided.within + reach
                }
            }
        })
    }

    /// The height of the pad that a road here would touch, if it would. `margin` is metres to spare.
    pub fn pad_height(&self, at: Point, margin: f64) -> Result<Option<f32>, Barrier> {
        if let Some(position) = self.avoided_at(at, self.gauge.half_width + margin) {
            return Err(Barrier::Avoided(position));
        }
        let reach = self.gauge.core + SHOULDER + margin;
        let mut found = Ok(None);
        for number in self.pads.near_in_order(at, reach) {
            let pad = &self.brief.pads[number];
            if found.is_ok() && pad.shape.gap(self.map.offset(pad.shape.centre, at)) <= reach {
                found = if self.open_pads[number] {
                    Ok(Some(pad.height))
                } else {
                    Err(Barrier::Pad(number))
                };
            }
        }
        found
    }

    /// False if there is plainly none.
    pub fn has_water_within(&self, at: Point, metres: f64) -> bool {
        /// Metres by which a river's bends may swing from where the grid has it.
        const SWING: f64 = 60.0;
        let sample = self.map.nearest(at);
        Water::ALL.iter().any(|&water| {
            f64::from(self.brief.drainage.cells_to(water)[sample] - 1.0) * self.map.cell
                <= metres + SWING
        })
    }

    /// The water that is at or nearest to a place.
    pub fn water_near(&self, at: Point) -> Barrier {
        let cover = &self.brief.drainage.cover;
        let mut covers = self.map.square(at, self.map.cell).map(|sample| cover[sample]);
        Barrier::Water(match covers.find(|cover| cover.is_standing()) {
            Some(Cover::Sea) => Water::Sea,
            Some(_) => Water::Lake,
            None => Water::River,
        })
    }

    /// Where a road to a place ends, and the ground's height there: at its centre, or on the nearest dry ground.
    fn landing(&self, place: &Place) -> Result<(Point, f32), Obstruction> {
        let centre = place.shape.centre;
        if !self.is_on_the_map(centre) {
            return Err(Obstruction { barrier: Barrier::Edge, at: centre });
        }
        let needed = (WATER_BERTH + self.gauge.half_width as f32 + 2.0).min(FAR_FROM_WATER);
        let farthest = place.shape.outline.outer_radius() + LANDING_REACH.max(3.0 * self.map.cell);
        let mut radius = 0.0;
        while radius <= farthest {
            let spokes = if radius == 0.0 { 1 } else { 32 };
            let ring = (0..spokes)
                .map(|spoke| centre + Point::toward(360.0 * f64::from(spoke) / 32.0) * radius);
            let ring = Vec::from_iter(ring.filter(|&at| self.is_on_the_map(at)));
            let dry = ring
                .iter()
                .zip(self.brief.surface.soundings(&ring))
                .filter(|(_, found)| found.dry >= needed);
            let cheapest = dry.min_by(|a, b| self.unit_cost(*a.0).total_cmp(&self.unit_cost(*b.0)));
            if let Some((&at, found)) = cheapest {
                // It lies as high over the water beside it as its roads must.
                return Ok((at, found.height.max(found.water_level + UNDER_A_DECK)));
            }
            radius = 1.1 * radius + 3.0;
        }
        Err(Obstruction { barrier: self.water_near(centre), at: centre })
    }

    /// The node of a place, which is made if the network has none.
    pub fn node_of(&self, place: &Place, network: &mut Network) -> Result<usize, Obstruction> {
        if let Some(node) = network.find(&place.id) {
            return Ok(node);
        }
        let (at, height) = self.landing(place)?;
        let on_a_pad = self.pad_height(at, 0.0).map_err(|barrier| Obstruction { barrier, at })?;
        Ok(network.node(place.id.clone(), at, on_a_pad.unwrap_or(height)))
    }

    /// The place on a road that runs so near to a point that no other could end there.
    pub fn road_at(&self, at: Point, network: &Network) -> Option<OnRoad> {
        let (on, _) = network.nearest(at, self.gauge.core + 4.0)?;
        if network.roads[on.road].is_bridged(on.along as usize) { None } else { Some(on) }
    }

    /// Puts a node that no road has reached on the one that passes it, if one does.
    pub fn put_on_a_road(&self, node: usize, network: &mut Network) {
        if !network.nodes[node].is_reached
            && let Some(on) = self.road_at(network.nodes[node].at, network)
        {
            network.add_stop(on, node);
        }
    }
}
