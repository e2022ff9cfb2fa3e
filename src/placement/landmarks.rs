//! What the names in a rule or a field stand for, and where those things are.

use std::collections::BTreeMap;

use serde::Serialize;

use super::placed::Placed;
use crate::base::content::Keyed;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::{MapShape, Polyline};
use crate::routing::Laid;
use crate::spec::{Landmark, Pattern, Region, Water};
use crate::terrain::Drainage;

#[derive(Serialize)]
enum Found {
    Water(Water),
    Anchor(Option<Point>),
    /// The line of a drawn river, unless it is disabled.
    Line(Option<Vec<Point>>),
    Route(Option<Keyed<Laid>>),
    Patterns(Vec<Keyed<Placed>>),
}

/// Where things are, as far as that is known yet.
#[derive(Clone, Copy)]
pub(crate) struct Whereabouts<'a> {
    pub region: &'a Region,
    pub drainage: Option<&'a Drainage>,
    /// Gives the place of the anchor at a position of the region's list.
    pub anchor: &'a dyn Fn(usize) -> Option<Point>,
    pub placed: &'a [Keyed<Placed>],
    pub routes: &'a [Option<Keyed<Laid>>],
}

#[derive(Default, Serialize)]
pub(crate) struct Landmarks(BTreeMap<String, Found>);

impl Landmarks {
    /// A name that stands for no landmark is left out.
    pub fn find<'a>(
        names: impl IntoIterator<Item = &'a String>,
        asker: Option<&Pattern>,
        Whereabouts { region, drainage, anchor, placed, routes }: Whereabouts,
    ) -> Self {
        let mut all = BTreeMap::new();
        for name in names {
            let found = match region.landmark(name, asker) {
                Some(Landmark::Water(water)) => Found::Water(water),
                Some(Landmark::Anchor(position)) => Found::Anchor(anchor(position)),
                Some(Landmark::Course(_)) => {
                    let mut rivers = drainage.iter().flat_map(|drainage| &drainage.rivers);
                    let river = rivers.find(|river| river.id.as_ref() == Some(name));
                    Found::Line(river.map(|river| river.line().points().to_vec()))
                }
                Some(Landmark::Route(route)) => {
                    Found::Route(routes[route].as_ref().map(Laid::by_roads))
                }
                Some(Landmark::Patterns(patterns)) => Found::Patterns(
                    patterns.iter().map(|&other| Placed::by_instances(&placed[other])).collect(),
                ),
                None => continue,
            };
            all.insert(name.clone(), found);
        }
        Self(all)
    }

    /// One name, for a bare place.
    pub(super) fn of_place(name: &str, at: Point) -> Self {
        Self(BTreeMap::from([(name.to_owned(), Found::Anchor(Some(at)))]))
    }

    /// The water that a name stands for, unless it stands for something else.
    pub(super) fn water(&self, name: &str) -> Option<Water> {
        match self.0.get(name)? {
            Found::Water(water) => Some(*water),
            _ => None,
        }
    }

    /// The shapes that a name stands for, unless it is a water. An anchor is its point.
    pub(super) fn shapes(&self, name: &str) -> Option<Vec<MapShape>> {
        Some(match self.0.get(name)? {
            Found::Water(_) => return None,
            Found::Anchor(at) => Vec::from_iter(at.map(|at| Footprint::point(at).into())),
            Found::Line(points) => {
                Vec::from_iter(points.clone().map(|points| Polyline::new(points).into()))
            }
            Found::Route(laid) => laid
                .iter()
                .flat_map(|laid| laid.roads())
                .map(|road| road.line().simplified(0.05).into())
                .collect(),
            Found::Patterns(patterns) => {
                let instances = patterns.iter().flat_map(|placed| &placed.instances);
                instances.map(|instance| instance.footprint.into()).collect()
            }
        })
    }
}
