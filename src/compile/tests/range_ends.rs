//! Every number of a region in edition 2, at each end of its range.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::fuzz::{EDITION_2, assert_sound};
use super::*;
use crate::spec::keys::{Key, Kind, REGION};
use crate::yaml::{self, Node};

/// The upper ends of these take minutes and gigabytes, so only the benchmarks go near them.
const TOO_LARGE: [&str; 4] = ["resolution", "instances", "density", "attempts"];

/// Adds the two ends of each number that is at this key, or that may be written under it.
fn add_ends(kind: &Kind, key: &str, node: Option<&Node>, ends: &mut Vec<(String, Value)>) {
    let mut add_keys = |keys: &[Key]| {
        for child in keys {
            let key = if key.is_empty() {
                child.name.to_owned()
            } else {
                format!("{key}.{}", child.name)
            };
            add_ends(&child.kind, &key, node.and_then(|node| node.find(child.name)), ends);
        }
    };
    match kind {
        Kind::Record { keys, .. } | Kind::OneOf(keys) => add_keys(keys),
        Kind::Tagged { common, kinds } => {
            add_keys(common);
            let name = node.and_then(|node| node.find("kind")?.text());
            if let Some(own) = kinds.iter().find(|own| Some(own.name) == name) {
                add_ends(&own.kind, key, node, ends);
            }
        }
        Kind::Number(number) => {
            let (least, most) = number.limits;
            let is_too_large = key.split('.').any(|step| TOO_LARGE.contains(&step));
            ends.push((key.to_owned(), json!(least)));
            ends.extend((!is_too_large).then(|| (key.to_owned(), json!(most))));
        }
        Kind::Pair(number) if node.is_some() => {
            ends.extend(
                <[f64; 2]>::from(number.limits).map(|end| (key.to_owned(), json!([end, end]))),
            );
        }
        Kind::List { item, .. } => {
            for (position, node) in node.iter().flat_map(|node| node.items()).enumerate() {
                add_ends(item, &format!("{key}.{position}"), Some(node), ends);
            }
        }
        _ => {}
    }
}

#[test]
fn each_end_of_each_range_gives_an_error_or_a_sound_world() {
    let world = Compiler::default().world(EDITION_2);
    assert!(world.network().is_some() && world.placed.iter().all(|one| !one.instances.is_empty()));
    let mut ends = Vec::new();
    add_ends(&REGION, "", Some(&yaml::parse("", EDITION_2).unwrap()), &mut ends);
    let makes_a_world = |(key, value): &(String, Value)| {
        let varied = world.varied(&[Edit::set(key, value.clone())], &Cancel::default()).unwrap();
        varied.inspect(|world| assert_sound(world)).is_ok()
    };
    let tried = |end| catch_unwind(AssertUnwindSafe(|| makes_a_world(end))).map_err(|_| end);
    let results: Vec<_> = ends.par_iter().map(tried).collect();
    let panics = Vec::from_iter(results.iter().filter_map(|result| result.err()));
    assert!(panics.is_empty(), "{panics:?}");
    let worlds = results.iter().filter(|result| **result == Ok(true)).count();
    assert!(worlds > 500, "only {worlds} of {} were compiled", ends.len());
}
