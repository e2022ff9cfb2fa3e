//! The smallest changes that let a route reach the places that it is cut off from. Each has been tried.

use serde_json::json;

use super::remedy::{Remedy, best_of, climb};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::math::{round_down, round_up};
use crate::compile::World;
use crate::placement::Loosening;
use crate::routing::Barrier;
use crate::spec::{Edit, Route};
use crate::yaml::Change;

/// What a limit is multiplied by, on each rung.
const FACTORS: [f64; 3] = [1.5, 2.25, 4.0];
/// The most that each key takes.
const STEEPEST: f64 = 45.0;
const DEEPEST: f64 = 30.0;
const LONGEST: f64 = 2000.0;

/// The best first. None if the route at this position lacks nothing, or if nothing tried helps.
pub(crate) fn route_remedies(
    world: &World,
    position: usize,
    cancel: &Cancel,
) -> Result<Vec<Remedy>, Cancelled> {
    let route = &world.region().routes[position];
    let mut barriers = Vec::from_iter(world.laid(position).cut_off.iter().map(|one| one.barrier));
    barriers.sort_unstable();
    barriers.dedup();
    let mut ladders = Vec::from_iter(barriers.iter().flat_map(|&barrier| ladders(route, barrier)));
    if !barriers.is_empty() && !route.path.is_empty() {
        let edits = vec![
            set(route, "via", json!(route.path)),
            Edit::new(&format!("{}.path", route.key()), Change::Remove),
        ];
        ladders.push(vec![Loosening { edits, size: 1.0 }]);
    }
    ladders.dedup();
    // Whatever joins a place may also cut another off, so what is counted is all that it reaches.
    let measure = |world: &World| {
        let laid = world.laid(position);
        let asked = laid.places + route.via.len() + route.path.len();
        let reached = if laid.roads().is_empty() && !route.path.is_empty() {
            0
        } else {
            asked - laid.cut_off.len()
        };
        (reached, laid.cut_off.is_empty())
    };
    let mut found = Vec::new();
    for ladder in ladders {
        found.extend(climb(world, &route.key(), measure, ladder, cancel)?);
    }
    for remedy in found.iter_mut().filter(|remedy| remedy.edits[0].key().ends_with(".via")) {
        remedy.summary =
            "via in place of path, so that it finds its own way between the points".to_owned();
    }
    Ok(best_of(found))
}

fn set(route: &Route, key: &str, value: impl Into<serde_json::Value>) -> Edit {
    Edit::set(&format!("{}.{key}", route.key()), value)
}

/// Lists of ever larger changes that may get past one barrier, each list of one kind.
fn ladders(route: &Route, barrier: Barrier) -> Vec<Vec<Loosening>> {
    let raised = |key: &str, value: f64, most: f64, factor: f64| {
        set(route, key, round_up(value * factor).min(most))
    };
    let steeper = |factor| raised("max_slope", route.max_slope.into(), STEEPEST, factor);
    let deeper = |factor| raised("max_cut", route.max_cut.into(), DEEPEST, factor);
    let longer =
        |factor: f64| raised("bridges.max_span", route.bridges.max_span, LONGEST, factor * factor);
    let ladder = |edits: &dyn Fn(f64) -> Vec<Edit>| {
        let rung = |factor: f64| Loosening {
            size: edits(factor).len() as f64 * (2.0 - 1.0 / factor),
            edits: edits(factor),
        };
        let mut rungs = FACTORS.map(rung).to_vec();
        rungs.dedup_by(|a, b| a.edits == b.edits);
        rungs
    };
    match barrier {
        Barrier::Water(_) if !route.bridges.enabled => {
            let on = || set(route, "bridges.enabled", true);
            vec![
                [
                    vec![Loosening { edits: vec![on()], size: 1.0 }],
                    ladder(&|factor| vec![on(), longer(factor)]),
                ]
                .concat(),
            ]
        }
        Barrier::Water(_) => vec![
            ladder(&|factor| vec![longer(factor)]),
            ladder(&|factor| vec![steeper(factor), deeper(factor)]),
        ],
        Barrier::Avoided(position) => {
            let key = format!("avoid.{position}");
            let within = route.avoid[position].within;
            let mut rungs = ladder(&|factor| {
                vec![set(route, &format!("{key}.within"), round_down(within / (factor * factor)))]
            });
            rungs.push(Loosening {
                edits: vec![Edit::new(&format!("{}.{key}", route.key()), Change::Remove)],
                size: 2.0,
            });
            vec![rungs]
        }
        Barrier::Steep | Barrier::Road | Barrier::Pad(_) | Barrier::Edge => vec![
            ladder(&|factor| vec![steeper(factor)]),
            ladder(&|factor| vec![deeper(factor)]),
            ladder(&|factor| vec![steeper(factor), deeper(factor)]),
        ],
        Barrier::Distance => Vec::new(),
    }
}
