//! Small changes that raise the weakest axis. Each has been compiled and graded, not guessed.

use std::sync::Arc;

use super::improve_candidates::Candidates;
use super::remedy::summary;
use crate::base::cancel::{Cancel, Cancelled};
use crate::compile::World;
use crate::grade::{AxisGrade, Verdict};
use crate::spec::{Axis, Edit};

/// A rise of less than this is not worth a designer's click.
const LEAST_GAIN: f64 = 0.03;

#[derive(Clone)]
pub(crate) struct Improvement {
    pub edits: Vec<Edit>,
    pub summary: String,
    pub axis: Axis,
    /// The world that it gives.
    pub world: Arc<World>,
}

/// Those that raise the weakest axis, lower no other's verdict and fail no expectation that now holds.
/// The best first.
pub(crate) fn improvements(world: &World, cancel: &Cancel) -> Result<Vec<Improvement>, Cancelled> {
    let Some(&AxisGrade { id: axis, lack: Some(lack), score, .. }) = world.grade().weakest() else {
        return Ok(Vec::new());
    };
    let mut found = Vec::new();
    let expected = &world.expectations;
    let mut candidates = (Candidates { world }).for_lack(lack);
    candidates.dedup();
    for edits in candidates.into_iter().filter(|edits| !edits.is_empty()) {
        let Ok(varied) = world.varied(&edits, cancel)? else { continue };
        let keeps_expectations = expected
            .iter()
            .zip(&varied.expectations)
            .all(|(before, after)| after.passed || !before.passed);
        let gains_enough = varied.grade().axes[axis as usize].score >= score + LEAST_GAIN;
        let mut axes = world.grade().axes.iter().zip(&varied.grade().axes);
        let keeps_verdicts = axes.all(|(before, after)| keeps_verdict(before, after));
        if gains_enough && keeps_verdicts && keeps_expectations {
            found.push(Improvement {
                summary: summary(world, &edits, "terrain."),
                edits,
                axis,
                world: varied,
            });
        }
    }
    let merit = |one: &Improvement| {
        one.world.grade().weakest().map_or(0.0, |axis| axis.score) + one.world.grade().score
    };
    found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    Ok(found)
}

fn keeps_verdict(before: &AxisGrade, after: &AxisGrade) -> bool {
    if before.counts() {
        after.counts() && Verdict::of(after.score) >= Verdict::of(before.score)
    } else {
        // Stating a budget brings a skipped axis in, which may not come in crummy.
        !after.counts() || Verdict::of(after.score) > Verdict::Crummy
    }
}
