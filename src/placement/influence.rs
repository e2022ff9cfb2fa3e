//! Trait fields: what patterns write over their shapes.

use super::Scene;
use crate::base::grid::Grid;
use crate::base::math::{lerp, smoothstep};
use crate::spec::Scale;

/// The field of one trait, as the patterns in `writers` leave it.
///
/// Influence has full weight over a shape and fades to nothing across `falloff`. Numbers and ordered
/// levels are pulled that share of the way from the default; tags and unordered levels hold where the
/// weight is at least a half. Where shapes overlap, tags add up, and otherwise the value farthest
/// from the default wins, and of two as far the higher. So the order of the file does not matter.
pub(crate) fn trait_field(name: &str, writers: &[usize], scene: Scene) -> Grid<f32> {
    let lattice = scene.ground.lattice();
    let declared = &scene.region.traits[name];
    let scale = &declared.scale;
    let default = declared.default;
    let mut field = Grid::filled(lattice.shape, default);
    for &writer in writers {
        let pattern = &scene.region.patterns[writer];
        let Ok(amount) = scale.encode(&pattern.influence[name]) else { continue };
        let mut write = |sample: usize, weight: f32| {
            let held = field[sample];
            let value = match scale {
                Scale::Range { .. } if weight < 1.0 => lerp(default, amount, weight),
                Scale::Levels { ordered: true, .. } => lerp(default, amount, weight).round(),
                _ if weight < 0.5 => return,
                Scale::Tags(_) => return field[sample] = (held as u32 | amount as u32) as f32,
                _ => amount,
            };
            if ((value - default).abs(), value) > ((held - default).abs(), held) {
                field[sample] = value;
            }
        };
        for instance in &scene.placed[writer].instances {
            let shape = instance.footprint;
            let falloff = pattern.falloff.unwrap_or(shape.outline.inner_radius().max(lattice.cell));
            write(instance.sample, 1.0);
            for sample in lattice.square(shape.centre, shape.outline.outer_radius() + falloff) {
                let gap = shape.gap(lattice.offset(shape.centre, lattice.point_of(sample)));
                write(sample, smoothstep(falloff.max(1e-6) as f32, 0.0, gap as f32));
            }
        }
    }
    field
}
