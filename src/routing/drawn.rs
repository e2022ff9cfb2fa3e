//! Builds a road along a path that is drawn by hand.

use super::laid::Laid;
use super::network::{Network, OnRoad};
use super::profile::{Alignment, fit, runs, sections};
use super::worksite::{Barrier, Obstruction, Worksite};
use crate::base::geometry::Point;
use crate::base::limits::ROUTE_LENGTH;
use crate::base::shapes::Polyline;

pub(super) fn lay(site: &Worksite, laid: &mut Laid) {
    if let Err(found) = build(site, &mut laid.network) {
        laid.cut(None, "its path".to_owned(), found, site.brief);
    }
}

fn build(site: &Worksite, network: &mut Network) -> Result<(), Obstruction> {
    let route = &site.brief.route;
    let mut path = route.path.clone();
    path.dedup();
    if let Some(&at) = path.iter().find(|&&at| !site.is_on_the_map(at)) {
        return Err(Obstruction { barrier: Barrier::Edge, at });
    }
    if Polyline::new(path.clone()).length() > ROUTE_LENGTH {
        return Err(Obstruction { barrier: Barrier::Distance, at: path[0] });
    }
    // An end that is drawn by a road meets it.
    let met: [Option<OnRoad>; 2] = [0, path.len() - 1].map(|end| {
        let on = site.road_at(path[end], network)?;
        path[end] = path[end] + site.map.offset(path[end], network.point(on).at);
        Some(on)
    });
    let curves = Polyline::new(path).curves(site.gauge.spacing);
    let line = Polyline::new(curves.iter().flat_map(Polyline::points).copied().collect());
    let points = Vec::from_iter(line.even_places(site.gauge.spacing).into_iter().map(|(at, _)| at));
    let ends = met.map(|on| match on.map(|on| network.point(on).height) {
        Some(height) => (height, height),
        None => (f32::NEG_INFINITY, f32::INFINITY),
    });
    let may_span = spans(&points, site);
    let road = fit(&Alignment { points, may_span, ends }, site, network)?;
    let nodes = [(met[0], 0), (met[1], road.points.len() - 1)].map(|(on, end)| match on {
        Some(on) => network.junction_on(on),
        None => network.junction(road.points[end].at, road.points[end].height),
    });
    network.add(road, &route.id, nodes);
    Ok(())
}

/// The points that are in the water, and as many on each bank as the longest bridge leaves room for.
fn spans(points: &[Point], site: &Worksite) -> Vec<bool> {
    let is_wet = Vec::from_iter(sections(points, site).iter().map(|section| section.is_wet));
    let most = (site.gauge.max_span / site.gauge.spacing) as usize;
    let mut may_span = vec![false; points.len()];
    for run in runs(&is_wet).into_iter().filter(|_| most > 0) {
        let spare = most.saturating_sub(run.clone().count() + 1) / 2;
        may_span[run.start().saturating_sub(spare)..=(run.end() + spare).min(points.len() - 1)]
            .fill(true);
    }
    // A road neither starts nor ends on a bridge.
    may_span[0] = false;
    may_span[points.len() - 1] = false;
    may_span
}
