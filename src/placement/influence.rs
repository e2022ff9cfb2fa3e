//! Trait fields: what patterns write over their shapes.

use serde::Serialize;

use super::placed::Placed;
use super::placed_so_far::PlacedSoFar;
use crate::base::content::Keyed;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::spec::{Pattern, Scale, Trait};
use crate::terrain::{Field, Quantity};

/// All that the field of one trait is made from.
#[derive(Serialize)]
pub(crate) struct Influence {
    pub(super) name: String,
    pub(super) declared: Trait,
    lattice: Lattice,
    writers: Vec<Writer>,
}

/// A pattern that writes to the trait.
#[derive(Serialize)]
struct Writer {
    amount: f32,
    falloff: Option<f64>,
    placed: Keyed<Placed>,
}

impl Influence {
    /// What the patterns other than `asker` write to a trait of the region.
    pub fn new(name: &str, asker: Option<&Pattern>, so_far: PlacedSoFar) -> Self {
        let declared = so_far.region.traits[name].clone();
        let mut writers = Vec::new();
        for index in so_far.region.writers(name, asker) {
            let pattern = &so_far.region.patterns[index];
            if let Ok(amount) = declared.scale.encode(&pattern.influence[name]) {
                let placed = Placed::by_instances(&so_far.placed[index]);
                writers.push(Writer { amount, falloff: pattern.falloff, placed });
            }
        }
        Self { name: name.to_owned(), declared, lattice: so_far.ground.lattice(), writers }
    }

    /// Influence has full weight over a shape, and fades to nothing across `falloff`.
    pub fn field(&self) -> Field {
        let lattice = self.lattice;
        let mut values = Grid::filled(lattice.shape, self.declared.default);
        for Writer { amount, falloff, placed } in &self.writers {
            for instance in &placed.instances {
                let shape = instance.footprint;
                let falloff = falloff.unwrap_or(shape.outline.inner_radius().max(lattice.cell));
                self.write(&mut values[instance.sample], *amount, 1.0);
                for sample in lattice.square(shape.centre, shape.outline.outer_radius() + falloff) {
                    let gap = shape.gap(lattice.offset(shape.centre, lattice.point_of(sample)));
                    let weight = smoothstep(falloff.max(1e-6) as f32, 0.0, gap as f32);
                    self.write(&mut values[sample], *amount, weight);
                }
            }
        }
        Field::new(&self.name, Quantity::Trait(self.declared.clone()), values.into())
    }

    /// Numbers and ordered levels are pulled from the default by the weight. Tags and unordered levels
    /// hold where the weight is at least a half.
    ///
    /// Where shapes overlap, tags add up. Otherwise the value farthest from the default wins, and of two
    /// as far the higher. So the order of the file does not matter.
    #[inline(always)]
    fn write(&self, held: &mut f32, amount: f32, weight: f32) {
        let default = self.declared.default;
        let value = match self.declared.scale {
            Scale::Range { .. } if weight < 1.0 => lerp(default, amount, weight),
            Scale::Levels { ordered: true, .. } => lerp(default, amount, weight).round(),
            _ if weight < 0.5 => return,
            Scale::Tags(_) => {
                *held = (*held as u32 | amount as u32) as f32;
                return;
            }
            _ => amount,
        };
        if ((value - default).abs(), value) > ((*held - default).abs(), *held) {
            *held = value;
        }
    }
}
