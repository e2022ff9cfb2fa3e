//! The result of laying one route, and what is said of one that could not be built.

use std::sync::Arc;

use super::brief::Brief;
use super::network::{Network, NodeId};
use super::worksite::{Barrier, Obstruction};
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::limits::PROBLEMS;
use crate::base::words::{counted, grouped};
use crate::spec::{Route, Water, Word};
use crate::terrain::{Road, RoadFigures, RoadPoint};

#[derive(Clone)]
pub(crate) struct Laid {
    /// Its own roads, after those of all the routes before it.
    pub network: Network,
    /// The position there of its first.
    first_road: usize,
    /// How many places it was asked to join, or to give streets to.
    pub places: usize,
    pub cut_off: Vec<CutOff>,
    /// Each name among its places that stands for nothing in this world.
    pub absent: Vec<String>,
    pub remarks: Vec<Diagnostic>,
    /// The key of its own roads.
    roads_key: ContentKey,
    /// That of all the roads so far.
    network_key: ContentKey,
}

/// A place that a route does not reach.
#[derive(Clone, Debug)]
pub(crate) struct CutOff {
    /// None for a `via` point or a drawn path.
    pub place: Option<NodeId>,
    /// "village 2", "`via` point 1"
    pub name: String,
    pub barrier: Barrier,
    /// Where that is in the way.
    pub at: Point,
    /// "by a river near [120, 800], which needs a bridge of over 80 m"
    pub reason: String,
}

impl Laid {
    pub(super) fn after(brief: &Brief) -> Self {
        let network = match &brief.earlier {
            Some(earlier) => earlier.network.clone(),
            None => Network::new(brief.relief.lattice),
        };
        let mut remarks = Vec::new();
        for name in brief.absent.iter().filter(|_| brief.route.enabled) {
            let message =
                format!("`{}` cannot go to `{name}`, since the world has none", brief.route.id);
            remarks.push(Diagnostic::warning(message).about(brief.route.key()));
        }
        Self {
            first_road: network.roads.len(),
            network,
            places: brief.places.len(),
            cut_off: Vec::new(),
            absent: brief.absent.clone(),
            remarks,
            roads_key: ContentKey::default(),
            network_key: brief
                .earlier
                .as_ref()
                .map(|earlier| earlier.network_key)
                .unwrap_or_default(),
        }
    }

    pub fn roads(&self) -> &[Arc<Road>] {
        &self.network.roads[self.first_road..]
    }

    pub fn figures(&self) -> RoadFigures {
        RoadFigures::of(self.roads().iter().map(|road| &**road))
    }

    /// The place that is most worth a look: where it is stopped, or else where it winds most.
    pub fn focus(&self) -> Option<Point> {
        /// How many points a winding stretch is judged over.
        const STRETCH: usize = 200;
        let stretches = self
            .roads()
            .iter()
            .flat_map(|road| road.points.windows(STRETCH.min(road.points.len())));
        let directness = |points: &&[RoadPoint]| {
            (points[points.len() - 1].at - points[0].at).length() / points.len() as f64
        };
        let winding = stretches.min_by(|a, b| directness(a).total_cmp(&directness(b)));
        self.cut_off
            .first()
            .map(|one| one.at)
            .or(winding.map(|points| self.network.map.confine(points[points.len() / 2].at)))
    }

    /// "4,210 m, 2 bridges, steepest 7.9°"
    pub fn in_words(&self) -> String {
        let RoadFigures { length, bridges, steepest, .. } = self.figures();
        let mut words = format!(
            "{} m, {}, steepest {steepest:.1}°",
            grouped(length.round() as usize),
            counted(bridges, "bridge")
        );
        if !self.cut_off.is_empty() {
            words += &format!(", {} cut off", grouped(self.cut_off.len()));
        }
        words
    }

    /// "It costs 6,300, cuts up to 3.1 m and fills up to 2.4 m."
    pub fn costs_in_words(&self) -> String {
        let RoadFigures { cost, deepest_cut, highest_fill, .. } = self.figures();
        format!(
            "It costs {}, cuts up to {deepest_cut:.1} m and fills up to {highest_fill:.1} m.",
            grouped(cost.round() as usize)
        )
    }

    /// The same result, keyed by its own roads alone, so that an edit which moves none goes no further.
    pub fn by_roads(laid: &Keyed<Self>) -> Keyed<Self> {
        Keyed::new(laid.roads_key, Keyed::shared(laid).clone())
    }

    /// The same, by all the roads so far.
    pub fn by_network(laid: &Keyed<Self>) -> Keyed<Self> {
        Keyed::new(laid.network_key, Keyed::shared(laid).clone())
    }

    pub(super) fn cut(
        &mut self,
        place: Option<NodeId>,
        name: String,
        found: Obstruction,
        brief: &Brief,
    ) {
        let Obstruction { barrier, at } = found;
        let at = brief.relief.lattice.confine(at);
        self.cut_off.push(CutOff { place, name, barrier, at, reason: reason(barrier, at, brief) });
    }

    pub(super) fn sealed(mut self, route: &Route) -> Self {
        for CutOff { name, barrier, reason, .. } in self.cut_off.iter().take(PROBLEMS) {
            let what = match (route.per.is_some(), route.path.is_empty()) {
                (true, _) => format!("`{}` has no room in {name}, which is hemmed in", route.id),
                (_, false) => {
                    format!("`{}` cannot be built as it is drawn, and is stopped", route.id)
                }
                _ => format!("`{}` cannot reach {name}, which is cut off", route.id),
            };
            let key = match barrier {
                Barrier::Steep => ".max_slope".to_owned(),
                Barrier::Water(_) => ".bridges".to_owned(),
                Barrier::Avoided(position) => format!(".avoid.{position}"),
                _ => String::new(),
            };
            let hint = format!(
                "select the route, or run `landwright explain` on `{}`, for changes that help",
                route.id
            );
            let warning = Diagnostic::warning(format!("{what} {reason}")).with_hint(hint);
            self.remarks.push(warning.about(route.key() + &key));
        }
        let mut bytes = Vec::new();
        for road in self.roads() {
            let ends = road.bridges.iter().flat_map(|bridge| [*bridge.start(), *bridge.end()]);
            let counts =
                [road.number, road.points.len(), road.bridges.len()].into_iter().chain(ends);
            let sizes = [road.width, road.max_cut.into()]
                .into_iter()
                .chain(counts.map(|count| count as f64));
            let points =
                road.points.iter().flat_map(|point| [point.at.x, point.at.z, point.height.into()]);
            bytes.extend(sizes.chain(points).flat_map(f64::to_le_bytes));
        }
        let roads_key = ContentKey::of_bytes(&bytes);
        Self { roads_key, network_key: self.network_key.and(&roads_key), ..self }
    }
}

fn reason(barrier: Barrier, at: Point, brief: &Brief) -> String {
    let route = &brief.route;
    let near = format!("near [{:.0}, {:.0}]", at.x, at.z);
    match barrier {
        Barrier::Steep => format!(
            "by ground {near} that is too steep for a grade of {}° with cuts of up to {} m",
            route.max_slope, route.max_cut
        ),
        Barrier::Water(water) => {
            let article = if water == Water::Sea { "the" } else { "a" };
            let why = match route.max_span() {
                0.0 => "and it may have no bridges".to_owned(),
                span => format!("which no bridge of up to {span} m crosses"),
            };
            format!("by {article} {} {near}, {why}", water.name())
        }
        Barrier::Avoided(position) => {
            let avoided = &route.avoid[position];
            format!("by `{}` {near}, which it avoids by {} m", avoided.of, avoided.within)
        }
        Barrier::Pad(pad) => {
            format!("by the pad of {} {} {near}", brief.pads[pad].pattern, brief.pads[pad].index)
        }
        Barrier::Road => format!("by a road {near}, which it cannot meet on the level"),
        Barrier::Edge => format!("by the edge of the map {near}"),
        Barrier::Distance => "by its distance, which is past the limit for one route".to_owned(),
    }
}
