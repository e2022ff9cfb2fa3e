//! Keeps the pane in scenery and meshes, all made off the UI thread.

use std::sync::Arc;

use eframe::egui::Context;

use super::scenery::Scenery;
use crate::chunk::{Reach, Stream, Tiling, Viewer, Window};
use crate::paint::{Layer, Palette};
use crate::spec::Chunks;
use crate::terrain::Ground;
use crate::ui::background::Background;

/// Bytes of mesh to make before showing what there is so far.
const BATCH: usize = 12 << 20;

/// All that a scenery depends on. The number is the stretch of its heights.
pub(super) type Setting = (Ground, Layer, f32, Arc<Palette>);

#[derive(Clone, PartialEq)]
struct Order {
    scenery: Arc<Scenery>,
    /// Empty; it stands for its tiling and its reach.
    window: Window,
    viewer: Viewer,
    /// Counts the batches, so that an unfinished order is placed again.
    round: u64,
}

#[derive(Default)]
pub(super) struct MeshLoader {
    scenery: Background<Setting, Arc<Scenery>>,
    /// With whether the stream is complete.
    stream: Background<Order, (Arc<Stream>, bool)>,
}

impl MeshLoader {
    /// Says whether more is to come.
    pub fn follow(
        &mut self,
        context: &Context,
        setting: Setting,
        chunks: Option<Chunks>,
        viewer: impl FnOnce(&Scenery) -> Viewer,
    ) -> bool {
        self.scenery.remember_for(&setting.0);
        self.stream.remember_for(&setting.0);
        let is_painting =
            self.scenery.update(context, setting, |(ground, layer, stretch, palette), before| {
                let kept = before.filter(|((last, _, stretched, _), _)| {
                    Layer::Plain.is_alike(last, ground) && stretched == stretch
                });
                Arc::new(Scenery::new(
                    ground,
                    *layer,
                    *stretch,
                    palette,
                    kept.map(|(_, scenery)| scenery.form.clone()),
                ))
            });
        let Some((_, scenery)) = self.scenery.ready().cloned() else { return is_painting };
        let reach = chunks.map(|keys| Reach {
            view_distance: keys.view_distance.unwrap_or(f64::INFINITY),
            bytes: keys.memory << 20,
        });
        let window = Window::new(
            Tiling { lattice: scenery.lattice, size: chunks.map_or(64, |keys| keys.size) },
            reach.unwrap_or_default(),
        );
        let round = self
            .stream
            .ready()
            .map_or(0, |(last, (_, is_complete))| last.round + u64::from(!is_complete));
        let is_meshing = self.stream.update(
            context,
            Order { viewer: viewer(&scenery), scenery, window, round },
            fill,
        );
        let is_unfinished = self.stream.ready().is_some_and(|(_, (_, is_complete))| !is_complete);
        if is_unfinished && !is_meshing {
            context.request_repaint();
        }
        is_painting || is_meshing || is_unfinished
    }

    /// The scenery and its meshes change together, so old terrain stays until the new is whole.
    pub fn ready(&self) -> Option<(&Arc<Scenery>, &Arc<Stream>)> {
        self.stream.ready().map(|(order, (stream, _))| (&order.scenery, stream))
    }
}

fn fill(order: &Order, before: Option<(Order, (Arc<Stream>, bool))>) -> (Arc<Stream>, bool) {
    let kept = before
        .filter(|(last, _)| {
            Arc::ptr_eq(&last.scenery.form, &order.scenery.form) && last.window == order.window
        })
        .map(|(_, (stream, _))| stream);
    let batch = if kept.is_some() { BATCH } else { usize::MAX };
    let mut stream = kept.map_or_else(|| Stream::new(order.window.clone()), Arc::unwrap_or_clone);
    let is_complete = stream.advance(&order.scenery.surface, order.viewer, batch);
    (Arc::new(stream), is_complete)
}
