//! What is said of a pattern that did not get what it asked for.

use super::placed::Placed;
use super::rules::Rule;
use super::scene::{Domain, Scene};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::INSTANCES;
use crate::base::words::grouped;
use crate::spec::Pattern;

/// A rule that keeps less than this share of the ground is to blame, whatever the spacing did.
const NEXT_TO_NOTHING: f64 = 0.01;

/// Why chance has no turn at all, if it has none.
pub(super) fn absence(scene: &Scene) -> Option<String> {
    if let Some(Domain { id, site: Err(reason), .. }) = &scene.domain {
        return Some(format!("its anchor `{id}` is absent: {reason}"));
    }
    let presence = scene.pattern.presence;
    if scene.genome.derive("presence").unit() >= presence {
        return Some(format!("this genome fails its presence roll of {:.0}%", 100.0 * presence));
    }
    None
}

pub(super) fn cut_to_the_limit(pattern: &Pattern, asked: usize) -> Diagnostic {
    let (change, key) = match (&pattern.along, pattern.density) {
        (Some(_), _) => ("raise", "along.every"),
        (_, Some(_)) => ("lower", "density"),
        _ => ("lower", "instances"),
    };
    let message = format!(
        "`{}` asks for {} instances, and is cut to the limit of {}",
        pattern.id,
        grouped(asked),
        grouped(INSTANCES)
    );
    Diagnostic::warning(message)
        .with_hint(format!("{change} `{key}`, or share the ground between two patterns"))
        .about(format!("{}.{key}", pattern.key()))
}

/// Names the rule that left no room: one that leaves next to nothing, else the spacing if it turned
/// sites away, else the rule that takes the greatest share.
pub(super) fn blame(
    pattern: &Pattern,
    rules: &[Rule],
    placed: &Placed,
    was_crowded: bool,
) -> Diagnostic {
    let shortfall = placed.shortfall;
    let kept = |step: usize| placed.funnel[step + 1].0 as f64 / placed.funnel[step].0.max(1) as f64;
    let harshest = (0..rules.len())
        .min_by(|&a, &b| kept(a).total_cmp(&kept(b)))
        .map(|step| (kept(step), &rules[step]));
    let mostly_fits_parents = pattern.per.is_some() && placed.instances.len() > shortfall;
    let spacing_is_blameless = !was_crowded || mostly_fits_parents;
    let (key, cause) = match harshest {
        Some((0.0, rule)) => (rule.key.clone(), format!("no ground is left {}", rule.label)),
        Some((kept, rule)) if spacing_is_blameless || kept < NEXT_TO_NOTHING => {
            (rule.key.clone(), format!("too little ground is {}", rule.label))
        }
        _ if pattern.along.is_some() => {
            (format!("{}.along", pattern.key()), "its line has no more free slots".to_owned())
        }
        _ => (
            format!("{}.spacing", pattern.key()),
            format!("no more fit {:.0} m apart", pattern.spacing()),
        ),
    };
    let count = placed.instances.len();
    let message = format!(
        "`{}` placed {} of at least {}: {cause}",
        pattern.id,
        grouped(count),
        grouped(count + shortfall.max(1))
    );
    Diagnostic::warning(message).with_hint(placed.funnel_text()).about(key)
}
