//! Patterns that do not refer to each other do not see each other, so their shapes may collide.

use std::collections::BTreeSet;

use super::Scene;
use super::nearby::Nearby;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Outline;

/// One notice for each pair of unrelated patterns that share ground, with the rule that parts them.
pub(crate) fn overlaps(scene: Scene) -> Vec<Diagnostic> {
    let (region, lattice) = (scene.region, scene.ground.lattice());
    let all = scene
        .placed
        .iter()
        .enumerate()
        .filter(|(owner, _)| region.patterns[*owner].density.is_none());
    let shapes = all.flat_map(|(owner, placed)| {
        placed.instances.iter().map(move |instance| (owner, instance.footprint))
    });
    let (owners, shapes): (Vec<_>, Vec<_>) =
        shapes.filter(|(_, shape)| shape.outline != Outline::Point).unzip();
    let nearby = Nearby::of(lattice, &shapes, 0.0);
    let mut pairs = BTreeSet::new();
    for (&later, own) in owners.iter().zip(&shapes) {
        let around = nearby.around(own.centre, own.outline.outer_radius());
        let hits = around.filter(|&(number, other, offset)| {
            owners[number] < later && other.overlaps(own, offset)
        });
        pairs.extend(hits.map(|(number, ..)| (later, owners[number])));
    }
    let refers =
        |from: usize, to: usize| region.prerequisites(&region.patterns[from]).contains(&to);
    let notice = |(later, earlier): (usize, usize)| {
        let (pattern, other) = (&region.patterns[later], &region.patterns[earlier].id);
        let reach = super::instance::outline(pattern.geometry(), 1.0).outer_radius().ceil();
        Diagnostic::notice(format!("`{}` overlaps `{other}`", pattern.id))
            .with_hint(format!(
                "to part them, add `avoid: [{{of: {other}, within: {reach}}}]` to its `where`"
            ))
            .about(pattern.key())
    };
    pairs.into_iter().filter(|&(a, b)| !refers(a, b) && !refers(b, a)).map(notice).collect()
}
