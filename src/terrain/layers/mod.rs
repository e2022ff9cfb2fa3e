//! The kinds of layer, and drawing a stack of them on any lattice.

mod along_paths;
mod by_hand;
mod copying;
mod drawing;
mod kind;
mod landforms;
mod mask;
mod reshape;
mod shores;
mod whole_map;

use serde::de::DeserializeOwned;

use super::symmetry::{Sectors, WIDE_SEAM};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::spec::Edition;
use crate::spec::{Blend, Layer, Mask, Symmetry};
use drawing::Canvas;
pub(super) use drawing::Drawing;
pub(crate) use kind::LayerExtent;
pub(super) use kind::LayerKind;
pub(crate) use mask::MaskInputs;
pub(super) use whole_map::Imported;

/// None for a `heightmap`, which is [`Imported`] from its file. Each kind's keys are in `spec/keys/layer.rs`.
pub(super) fn kind_of(layer: &Layer) -> Option<Box<dyn LayerKind>> {
    fn read<T: LayerKind + DeserializeOwned + 'static>(layer: &Layer) -> Box<dyn LayerKind> {
        Box::new(layer.kind_keys::<T>())
    }
    Some(match layer.kind.as_str() {
        "noise" => read::<whole_map::Noise>(layer),
        "island" => read::<shores::Island>(layer),
        "coast" => read::<shores::Coast>(layer),
        "continents" => read::<shores::Continents>(layer),
        "ridge" => read::<along_paths::Ridge>(layer),
        "valley" => read::<along_paths::Valley>(layer),
        "peak" => read::<landforms::Peak>(layer),
        "volcano" => read::<landforms::Volcano>(layer),
        "basin" => read::<landforms::Basin>(layer),
        "plateau" => read::<landforms::Plateau>(layer),
        "terrace" => read::<reshape::Terrace>(layer),
        "remap" => read::<reshape::Remap>(layer),
        "level" => read::<by_hand::Level>(layer),
        "sculpt" => read::<by_hand::Sculpt>(layer),
        _ => return None,
    })
}

pub(crate) fn layer_extent(layer: &Layer, map: Lattice) -> LayerExtent {
    kind_of(layer).map_or(LayerExtent::WholeMap, |kind| kind.extent(map))
}

/// The key that says how far a layer raises the ground, and its value.
pub(crate) fn layer_rise(layer: &Layer) -> Option<(&'static str, f32)> {
    kind_of(layer)?.rise()
}

/// A layer with all that it needs to be drawn.
pub(super) struct StackedLayer {
    pub keys: Layer,
    pub kind: Box<dyn LayerKind>,
    pub mask_inputs: MaskInputs,
    /// How much of it survives erosion.
    pub keep: f32,
}

/// The enabled layers, in order.
pub(super) struct LayerStack {
    /// The world's own lattice.
    pub map: Lattice,
    pub genome: Genome,
    pub edition: Edition,
    pub layers: Vec<StackedLayer>,
    pub symmetry: Option<Symmetry>,
}

impl LayerStack {
    pub fn draw(&self, lattice: Lattice, cancel: &Cancel) -> Result<Drawing, Cancelled> {
        let mut drawing = self.draw_on(Drawing::level(lattice), cancel)?;
        if let Some(sectors) = Sectors::of(self.symmetry, lattice) {
            sectors.copy_drawing(&mut drawing, WIDE_SEAM);
        }
        Ok(drawing)
    }

    pub fn draw_on(&self, mut drawing: Drawing, cancel: &Cancel) -> Result<Drawing, Cancelled> {
        let lattice = drawing.lattice;
        for StackedLayer { keys, kind, mask_inputs, keep } in &self.layers {
            cancel.check()?;
            let genome = self.genome.derive("layer").derive(keys.seed());
            let canvas = Canvas {
                lattice,
                map: self.map,
                edition: self.edition,
                genome,
                blend: keys.blend,
                is_confined: keys.is_finish,
            };
            let mask = keys.mask.as_ref();
            let mut weights =
                mask.map(|mask| mask::weights(mask, canvas, &drawing.height, mask_inputs));
            if canvas.is_confined
                && let Some(mut inside) = kind.extent(self.map).confinement(lattice)
            {
                if let Some(weights) = &weights {
                    inside.update(|sample, inside| inside * weights[sample]);
                }
                weights = Some(inside);
            }
            let levelled_before = drawing.levelled.take();
            let stroke = kind.stroke(canvas, &mut drawing);
            if let Some((levelled, weights)) = drawing.levelled.as_mut().zip(weights.as_ref()) {
                levelled.update(|sample, share| share * weights[sample]);
            }
            if let Some(before) = levelled_before {
                drawing::raise(&mut drawing.levelled, before);
            }
            if *keep > 0.0 {
                drawing.keep(*keep, &stroke, keys.blend, weights.as_ref());
            }
            drawing.apply(&stroke, keys.blend, weights.as_ref());
        }
        drawing.inland = None;
        Ok(drawing)
    }

    /// Where a mask that is no layer's applies to the finished drawing. `name` seeds its noise.
    pub fn weights(
        &self,
        mask: &Mask,
        name: &str,
        inputs: &MaskInputs,
        drawing: &Drawing,
    ) -> Grid<f32> {
        let canvas = Canvas {
            lattice: drawing.lattice,
            map: self.map,
            edition: self.edition,
            genome: self.genome.derive(name),
            blend: Blend::Add,
            is_confined: false,
        };
        mask::weights(mask, canvas, &drawing.height, inputs)
    }
}
