//! Gives a line its heights and its bridges, against the surface itself. Every limit of a road is tested here.

use std::ops::RangeInclusive;

use super::network::Network;
use super::worksite::{BRIDGE_COST, Barrier, Obstruction, Worksite};
use crate::base::geometry::Point;
use crate::base::math::lerp;
use crate::base::point_grid::PointGrid;
use crate::terrain::{Road, RoadPoint, Sounding, WATER_BERTH};

/// Metres by which a road lies above the water beside it, and a deck above the water under it.
pub(super) const OVER_THE_WATER: f32 = 0.3;
pub(super) const UNDER_A_DECK: f32 = 0.9;
/// The share of its depth of cut that a road may take at its points. The ground between them is rougher.
const CUT_SHARE: f32 = 0.93;
/// An approach that would stand higher than this many metres is part of its bridge.
const HIGHEST_ABUTMENT: f32 = 3.0;
/// Metres over which the ground's bumps are evened out, and over which changes of grade are rounded.
const EVENING: f64 = 11.0;
const ROUNDING: f64 = 7.0;
/// Metres by which a road may miss the height of one that it meets.
const MEETING: f32 = 0.04;

/// A line in plan, whose points are about evenly spaced.
pub(super) struct Alignment {
    pub points: Vec<Point>,
    /// For each point, whether it may be on a bridge.
    pub may_span: Vec<bool>,
    /// The lowest and the highest that its first point may be, and its last.
    pub ends: [(f32, f32); 2],
}

/// The ground across a road at one of its points.
pub(super) struct Section {
    middle: f32,
    lowest: f32,
    highest: f32,
    /// Whether any of it is near enough to the water to want a bridge, and so near that it needs one.
    pub is_wet: bool,
    is_awash: bool,
    water_level: f32,
}

pub(super) fn sections(points: &[Point], site: &Worksite) -> Vec<Section> {
    let last = points.len() - 1;
    let mut places = Vec::with_capacity(3 * points.len());
    for (number, &at) in points.iter().enumerate() {
        let across =
            (points[last.min(number + 1)] - points[number.saturating_sub(1)]).unit().right();

        places.extend(
            [0.0, -site.gauge.half_width, site.gauge.half_width].map(|metres| at + across * metres),
        );
    }
    let section = |across: &[Sounding; 3]| {
        let heights = across.iter().map(|one| one.height);
        Section {
            middle: across[0].height,
            lowest: heights.clone().fold(f32::INFINITY, f32::min),
            highest: heights.fold(f32::NEG_INFINITY, f32::max),
            is_wet: across.iter().any(|one| one.dry < WATER_BERTH),
            is_awash: across[0].dry < WATER_BERTH
                || across.iter().any(|one| one.dry < 0.5 * WATER_BERTH),
            water_level: across
                .iter()
                .fold(f32::NEG_INFINITY, |level, one| level.max(one.water_level)),
        }
    };
    site.brief.surface.soundings(&places).as_chunks().0.iter().map(section).collect()
}

/// The runs of a list in which all are true.
pub(super) fn runs(flags: &[bool]) -> Vec<RangeInclusive<usize>> {
    let mut first = 0;
    let mut runs = Vec::new();
    for run in flags.chunk_by(|a, b| a == b) {
        if run[0] {
            runs.push(first..=first + run.len() - 1);
        }
        first += run.len();
    }
    runs
}

pub(super) fn fit(
    line: &Alignment,
    site: &Worksite,
    network: &Network,
) -> Result<Road, Obstruction> {
    let route = &site.brief.route;
    let points = &line.points;
    let sections = sections(points, site);
    let rises = Vec::from_iter(
        points
            .windows(2)
            .map(|ends| 0.999 * site.gauge.grade * (ends[1] - ends[0]).length() as f32),
    );
    let mut bounds = Vec::with_capacity(points.len());
    for (number, section) in sections.iter().enumerate() {
        let found = bounds_at(number, section, line, site, network);
        bounds.push(found.map_err(|barrier| Obstruction { barrier, at: points[number] })?);
    }
    for (end, (lowest, highest)) in [0, points.len() - 1].into_iter().zip(line.ends) {
        bounds[end] = (bounds[end].0.max(lowest), bounds[end].1.min(highest));
    }
    tighten(&mut bounds, &rises)
        .map_err(|number| Obstruction { barrier: Barrier::Steep, at: points[number] })?;
    let heights = heights(wanted_heights(line, &sections, site), &bounds, &rises, site);
    if let Some(at) = knot(points, &heights, site) {
        return Err(Obstruction { barrier: Barrier::Steep, at });
    }
    let bridges = bridges(line, &sections, &heights, site)?;
    let point = |number: usize| {
        let is_bridged = bridges.iter().any(|bridge| bridge.contains(&number));
        RoadPoint {
            at: points[number],
            height: heights[number],
            ground: sections[number].middle,
            cost: if is_bridged { BRIDGE_COST } else { site.build_cost(points[number]) },
        }
    };
    Ok(Road {
        number: 0,
        width: route.width,
        max_slope: route.max_slope,
        max_cut: route.max_cut,
        points: (0..points.len()).map(point).collect(),
        bridges,
    })
}

/// The first place at which a road comes back onto its own bed at another height.
fn knot(points: &[Point], heights: &[f32], site: &Worksite) -> Option<Point> {
    /// Metres of height that two passes over one place may differ by.
    const STEP: f32 = 0.25;
    let reach = site.gauge.core + site.gauge.half_width;
    let neighbours = (2.0 * reach / site.gauge.spacing).ceil() as usize;
    let mut passed = PointGrid::new(site.map, reach);
    for (number, &at) in points.iter().enumerate() {
        let clashes = |earlier: usize| {
            earlier + neighbours < number && (heights[earlier] - heights[number]).abs() > STEP
        };
        if passed.is_any_near(site.map.wrapped(at), reach, clashes) {
            return Some(at);
        }
        passed.add(site.map.wrapped(at));
    }
    None
}

/// The lowest and the highest that a road may be at one point.
fn bounds_at(
    number: usize,
    section: &Section,
    line: &Alignment,
    site: &Worksite,
    network: &Network,
) -> Result<(f32, f32), Barrier> {
    let at = line.points[number];
    if !site.is_on_the_map(at) {
        return Err(Barrier::Edge);
    }
    if section.is_awash && !line.may_span[number] {
        return Err(site.water_near(at));
    }
    if let Some(height) = site.pad_height(at, 0.0)? {
        return Ok((height, height));
    }
    if let Some((on, _)) = network.nearest(at, 0.5) {
        let height = network.point(on).height;
        return Ok((height - MEETING, height + MEETING));
    }
    let depth = CUT_SHARE * site.brief.route.max_cut;
    let over_the_water =
        section.water_level + if section.is_wet { UNDER_A_DECK } else { OVER_THE_WATER };
    let highest = if line.may_span[number] { f32::INFINITY } else { section.lowest + depth };
    Ok(((section.highest - depth).max(over_the_water), highest))
}

/// Leaves only the heights from which the rest can be reached within the grade, or gives a point that has none.
fn tighten(bounds: &mut [(f32, f32)], rises: &[f32]) -> Result<(), usize> {
    let forward = (0..rises.len()).map(|step| (step, step + 1, rises[step]));
    let backward = (0..rises.len()).rev().map(|step| (step + 1, step, rises[step]));
    for (from, to, rise) in forward.chain(backward) {
        bounds[to] =
            (bounds[to].0.max(bounds[from].0 - rise), bounds[to].1.min(bounds[from].1 + rise));
        if bounds[to].0 > bounds[to].1 + 0.01 {
            return Err(to);
        }
    }
    Ok(())
}

/// One pass of a blur, which leaves the ends as they are.
fn blur(heights: &mut [f32]) {
    let mut before = heights[0];
    for number in 1..heights.len() - 1 {
        let own = heights[number];
        heights[number] = 0.25 * (before + heights[number + 1]) + 0.5 * own;
        before = own;
    }
}

/// How many passes blur a line over some metres.
fn passes(metres: f64, site: &Worksite) -> usize {
    let points = metres / site.gauge.spacing;
    (2.0 * points * points) as usize
}

/// The ground without its bumps, and straight from bank to bank where it may be bridged.
fn wanted_heights(line: &Alignment, sections: &[Section], site: &Worksite) -> Vec<f32> {
    let mut wanted = Vec::from_iter(sections.iter().map(|section| section.middle));
    for run in runs(&line.may_span) {
        let first = run.start().saturating_sub(1);
        let last = (run.end() + 1).min(wanted.len() - 1);
        for number in first + 1..last {
            let level =
                lerp(wanted[first], wanted[last], (number - first) as f32 / (last - first) as f32);
            let is_sunken = sections[number].is_wet || wanted[number] < level - HIGHEST_ABUTMENT;
            // Only a drawn path may span ground that is as high as its bridge.
            if is_sunken || site.brief.route.path.is_empty() {
                wanted[number] = level;
            }
        }
    }
    for _ in 0..passes(EVENING, site) {
        blur(&mut wanted);
    }
    wanted
}

/// Half-way between the profile that only cuts and the one that only fills, so that the two about balance.
fn heights(wanted: Vec<f32>, bounds: &[(f32, f32)], rises: &[f32], site: &Worksite) -> Vec<f32> {
    let mut cutting = wanted.clone();
    let mut filling = wanted;
    let forward = (0..rises.len()).map(|step| (step, step + 1, rises[step]));
    let backward = (0..rises.len()).rev().map(|step| (step + 1, step, rises[step]));
    for (from, to, rise) in forward.clone().chain(backward) {
        cutting[to] = cutting[to].min(cutting[from] + rise);
        filling[to] = filling[to].max(filling[from] - rise);
    }
    let confined = |height: f32, number: usize| height.max(bounds[number].0).min(bounds[number].1);
    let mut heights = Vec::from_iter(
        (0..bounds.len()).map(|number| confined(cutting[number].midpoint(filling[number]), number)),
    );
    for _ in 0..passes(ROUNDING, site) {
        blur(&mut heights);
        for (number, height) in heights.iter_mut().enumerate() {
            *height = confined(*height, number);
        }
    }
    for (from, to, rise) in forward {
        heights[to] = confined(heights[to].clamp(heights[from] - rise, heights[from] + rise), to);
    }
    heights
}

/// Each reaches from the last dry point before its water, or before its approach grows too high, to the first after.
fn bridges(
    line: &Alignment,
    sections: &[Section],
    heights: &[f32],
    site: &Worksite,
) -> Result<Vec<RangeInclusive<usize>>, Obstruction> {
    let depth = CUT_SHARE * site.brief.route.max_cut;
    let last = heights.len() - 1;
    let is_aloft = |number: usize| {
        let section = &sections[number];
        let is_high =
            heights[number] > (section.middle + HIGHEST_ABUTMENT).min(section.lowest + depth);
        line.may_span[number] && (section.is_wet || is_high)
    };
    let mut bridges: Vec<RangeInclusive<usize>> = Vec::new();
    for run in runs(&Vec::from_iter((0..=last).map(is_aloft))) {
        let mut first = run.start().saturating_sub(1);
        // Two with hardly any road between them are one.
        if let Some(before) = bridges.pop_if(|before| *before.end() + 1 >= first) {
            first = *before.start();
        }
        bridges.push(first..=last.min(run.end() + 1));
    }
    for bridge in &bridges {
        let points = &line.points[bridge.clone()];
        let length: f64 = points.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
        if length > site.gauge.max_span {
            let at = points[points.len() / 2];
            return Err(Obstruction { barrier: site.water_near(at), at });
        }
    }
    Ok(bridges)
}
