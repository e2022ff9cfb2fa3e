//! Keeps the two ends of a range in order.

use serde_json::Value;

use crate::spec::Edit;
use crate::yaml::{Change, Node};

/// Setting one end of a range past the other takes that end along.
pub(super) fn other_end(path: &[String], value: &Value, tree: &Node) -> Option<Edit> {
    let (end, range) = path.split_last()?;
    let parent = tree.find(&range.join("."))?;
    let (other, sign) = match end.as_str() {
        "min" => ("max", 1.0),
        "max" => ("min", -1.0),
        _ => return None,
    };
    // A range that is written as one number has that for both ends.
    let held = parent.get(other).unwrap_or(parent).to_value().as_f64()?;
    let is_passed = sign * (value.as_f64()? - held) > 0.0;
    is_passed.then(|| Edit {
        path: [range, &[other.to_owned()]].concat(),
        change: Change::Set(value.clone()),
    })
}
