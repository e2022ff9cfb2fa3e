//! The order in which patterns, fields and routes are made: each after all that it refers to.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Diagnostic;
use crate::spec::model::{Dependency, Region};

/// Every pattern, field and route, or an error that names a loop.
///
/// Routes keep the order of the file as far as they can. All else comes as early as it can, so that a
/// route finds what does not depend on it already in place.
pub(super) fn making_order(region: &Region) -> Result<Vec<Dependency>, Box<Diagnostic>> {
    let patterns = (0..region.patterns.len()).map(Dependency::Pattern);
    let fields = (0..region.fields.len()).map(Dependency::Field);
    let routes = (0..region.routes.len()).map(Dependency::Route);
    let mut order = after_their_needs(region, routes.chain(patterns).chain(fields).collect())?;
    // For each part, how many routes there are once it is made.
    let mut waves: BTreeMap<Dependency, usize> = BTreeMap::new();
    let mut routes = 0;
    for &part in &order {
        let latest = region.needs(part).iter().map(|need| waves[need]).max().unwrap_or(0);
        routes += usize::from(part.route().is_some());
        waves.insert(part, if part.route().is_some() { routes } else { latest });
    }
    order.sort_by_key(|part| waves[part]);
    Ok(order)
}

/// For each pattern, those that take their ground or their tiles before it does. The seed that sorts first
/// goes first, unless it has to wait for the other.
pub(super) fn rivals(region: &Region) -> Vec<Vec<usize>> {
    let patterns = &region.patterns;
    let mut rivals = vec![Vec::new(); patterns.len()];
    let competes =
        |position: &usize| patterns[*position].snaps() || patterns[*position].exclusive.is_some();
    let mut waiting = Vec::from_iter((0..patterns.len()).filter(competes).map(|position| {
        let mut needed = all_needs(region, Dependency::Pattern(position));
        needed.retain(competes);
        (position, needed)
    }));
    waiting.sort_by_key(|&(position, _)| (patterns[position].seed(), &patterns[position].id));
    let mut earlier: Vec<usize> = Vec::new();
    // Those that are left form a loop, which is reported with the order.
    while let Some(ready) = waiting.iter().position(|(_, needed)| needed.is_empty()) {
        let (position, _) = waiting.remove(ready);
        let own = &patterns[position];
        let is_a_rival = |&other: &usize| {
            own.excludes(&patterns[other]) || own.snaps() && patterns[other].snaps()
        };
        rivals[position] = earlier.iter().copied().filter(is_a_rival).collect();
        earlier.push(position);
        for (_, needed) in &mut waiting {
            needed.remove(&position);
        }
    }
    rivals
}

/// Every pattern that something reads, however indirectly.
fn all_needs(region: &Region, part: Dependency) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    let mut pending = region.needs(part);
    while let Some(next) = pending.pop() {
        if found.insert(next) {
            pending.extend(region.needs(next));
        }
    }
    found.into_iter().filter_map(Dependency::pattern).collect()
}

fn after_their_needs(
    region: &Region,
    all: Vec<Dependency>,
) -> Result<Vec<Dependency>, Box<Diagnostic>> {
    // What is made has left this.
    let mut waiting = BTreeMap::from_iter(all.iter().map(|&part| (part, region.needs(part))));
    let mut order = Vec::new();
    for start in all {
        let mut chain = vec![start];
        while let Some(&current) = chain.last() {
            match waiting.get_mut(&current).and_then(Vec::pop) {
                Some(next) if !waiting.contains_key(&next) => {}
                Some(next) if chain.contains(&next) => return Err(cycle(region, &chain, next)),
                Some(next) => chain.push(next),
                None => {
                    if waiting.remove(&current).is_some() {
                        order.push(current);
                    }
                    chain.pop();
                }
            }
        }
    }
    Ok(order)
}

fn cycle(region: &Region, chain: &[Dependency], again: Dependency) -> Box<Diagnostic> {
    let entry = |part: Dependency| match part {
        Dependency::Pattern(position) => region.patterns[position].entry(),
        Dependency::Field(position) => region.fields[position].entry(),
        Dependency::Route(position) => region.routes[position].entry(),
    };
    let members = Vec::from_iter(chain.iter().copied().skip_while(|&member| member != again));
    let patterns = members.iter().filter_map(|member| member.pattern()).count();
    let has_a_route = members.iter().any(|member| member.route().is_some());
    let hint = match patterns {
        _ if has_a_route => {
            "a route comes after what it joins or avoids, so those cannot refer to it"
        }
        0 => "one of them must be made first, from signals or other fields",
        1 => "use `spacing` or `cluster` to relate a pattern's own instances",
        _ => "one of them must be placed first; keep the rule on the other alone",
    };
    let what = match patterns {
        _ if has_a_route => "a route and what it names",
        0 => "fields",
        all if all == members.len() => "patterns",
        _ => "patterns and fields",
    };
    let ids = Vec::from_iter(members.into_iter().chain([again]).map(|member| entry(member).id));
    let message = format!("{what} refer to each other in a loop: {}", ids.join(" → "));
    Box::new(Diagnostic::error(message).with_hint(hint).about(entry(again).to_string()))
}
