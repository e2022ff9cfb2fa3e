//! The lines that a pattern can be placed `along`.

use serde::Serialize;

use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::grid::Grid;
use crate::base::shapes::{Polyline, contours};
use crate::routing::Laid;
use crate::spec::{CommonLine, Followed};
use crate::terrain::{Cover, Ground, River, Road, SHOULDER, WATER_BERTH};

#[derive(Serialize)]
pub(super) enum Lines {
    Route(Keyed<Laid>),
    /// Of all the roads.
    Bridges(Option<Keyed<Laid>>),
    /// The one that has this id, or else all.
    Rivers(Option<String>),
    Shore,
}

pub(super) struct Line {
    pub path: Polyline,
    /// Its instances are numbered from this, as far as they can be.
    pub number: usize,
    /// For each point, the metres to each side that are the line's own.
    pub half_widths: Vec<f64>,
}

impl Lines {
    pub fn find(name: &str, so_far: PlacedSoFar) -> Option<Self> {
        let region = so_far.region;
        Some(match region.line(name)? {
            Followed::Route(route) => Self::Route(Laid::by_roads(so_far.routes[route].as_ref()?)),
            Followed::Course(course) => Self::Rivers(Some(region.water.courses[course].id.clone())),
            Followed::Common(CommonLine::River) => Self::Rivers(None),
            Followed::Common(CommonLine::Shore) => Self::Shore,
            Followed::Common(CommonLine::Bridges) => {
                Self::Bridges(so_far.last_route().map(Laid::by_network))
            }
        })
    }

    pub fn lines(&self, ground: &Ground) -> Vec<Line> {
        match self {
            Self::Route(laid) => {
                laid.roads().iter().map(|road| of_road(road, road.line())).collect()
            }
            Self::Bridges(laid) => {
                let roads = laid.iter().flat_map(|laid| &laid.network.roads);
                let bridges = roads.flat_map(|road| {
                    road.bridges.iter().map(move |bridge| (road, &road.points[bridge.clone()]))
                });
                bridges
                    .map(|(road, points)| {
                        of_road(road, Polyline::new(points.iter().map(|point| point.at).collect()))
                    })
                    .collect()
            }
            Self::Rivers(id) => {
                let rivers = ground.drainage().rivers.iter();
                rivers.filter(|river| id.is_none() || river.id == *id).map(of_river).collect()
            }
            Self::Shore => shores(ground),
        }
    }
}

fn of_road(road: &Road, path: Polyline) -> Line {
    let half_widths = vec![road.width / 2.0 + SHOULDER; path.points().len()];
    Line { path, number: road.number, half_widths }
}

fn of_river(river: &River) -> Line {
    // Its banks wander by up to a fifth of its width.
    let half_widths =
        river.course.iter().map(|station| f64::from(0.7 * station.width + WATER_BERTH));
    Line { path: river.line(), number: 0, half_widths: half_widths.collect() }
}

/// Each has the sea on its right.
fn shores(ground: &Ground) -> Vec<Line> {
    let relief = ground.relief();
    let map = ground.lattice();
    let least = 1e-3 * map.cell as f32;
    let depths = Grid::from_index(map.shape, |sample| {
        let depth = relief.sea_level - relief.height[sample];
        if ground.drainage().cover[sample] == Cover::Sea {
            depth.max(least)
        } else {
            depth.min(-least)
        }
    });
    let line = |path: Polyline| {
        let path = path.with_corners_cut();
        Line { half_widths: vec![0.5 * map.cell; path.points().len()], path, number: 0 }
    };
    contours(&depths, map).into_iter().map(line).collect()
}
