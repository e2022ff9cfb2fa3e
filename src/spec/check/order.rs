//! The order in which patterns are placed: each after all that it refers to.

use crate::base::diagnostic::Diagnostic;
use crate::spec::model::Region;

/// Positions in the region's patterns, or an error that names a loop.
pub(super) fn placing_order(region: &Region) -> Result<Vec<usize>, Box<Diagnostic>> {
    let patterns = &region.patterns;
    let mut waiting: Vec<_> =
        patterns.iter().map(|pattern| region.prerequisites(pattern)).collect();
    let mut order = Vec::new();
    let mut placed = vec![false; patterns.len()];
    for start in 0..patterns.len() {
        let mut chain = vec![start];
        while let Some(&current) = chain.last() {
            match waiting[current].pop() {
                Some(next) if placed[next] => {}
                Some(next) if chain.contains(&next) => return Err(cycle(region, &chain, next)),
                Some(next) => chain.push(next),
                None => {
                    if !placed[current] {
                        placed[current] = true;
                        order.push(current);
                    }
                    chain.pop();
                }
            }
        }
    }
    Ok(order)
}

fn cycle(region: &Region, chain: &[usize], again: usize) -> Box<Diagnostic> {
    let members = chain.iter().skip_while(|&&member| member != again).chain([&again]);
    let ids: Vec<&str> = members.map(|&member| region.patterns[member].id.as_str()).collect();
    let hint = match ids.len() {
        2 => "use `spacing` or `cluster` to relate a pattern's own instances",
        _ => "one of them must be placed first; keep the rule on the other alone",
    };
    let message = format!("patterns refer to each other in a loop: {}", ids.join(" → "));
    Box::new(Diagnostic::error(message).with_hint(hint).about(region.patterns[again].key()))
}
