//! Keeps the pane in scenery and meshes, all made off the UI thread.

use eframe::egui::Context;

use super::scenery::{Scenery, Setting};
use crate::base::content::{ContentKey, Keyed};
use crate::chunk::{Reach, Stream, Tiling, Viewer, Window};

use crate::spec::Chunks;

use crate::ui::background_job::Background;

/// Bytes of mesh to make before showing what there is so far.
const BATCH: usize = 12 << 20;

#[derive(Clone, PartialEq)]
struct Order {
    scenery: Keyed<Scenery>,
    /// Empty; it stands for its tiling and its reach.
    window: Window,
    viewer: Viewer,
    /// Counts the batches, so that an unfinished order is placed again.
    round: u64,
}

/// The meshes that have been made for an order so far.
#[derive(Clone)]
struct Delivery {
    stream: Keyed<Stream>,
    is_complete: bool,
}

#[derive(Default)]
pub(super) struct MeshLoader {
    scenery: Background<Setting, Keyed<Scenery>>,
    stream: Background<Order, Delivery>,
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
        self.scenery.remember_for(&setting.ground);
        self.stream.remember_for(&setting.ground);
        let is_painting = self.scenery.update(context, setting, |setting, before| {
            Scenery::new(setting, before.as_ref().map(|(_, scenery)| &**scenery))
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
        let round = match self.stream.ready() {
            Some((last, delivery)) if delivery.is_complete => last.round,
            Some((last, _)) => last.round + 1,
            None => 0,
        };
        let order = Order { viewer: viewer(&scenery), scenery, window, round };
        let is_meshing = self.stream.update(context, order, fill);
        let is_unfinished = self.stream.ready().is_some_and(|(_, delivery)| !delivery.is_complete);
        if is_unfinished && !is_meshing {
            context.request_repaint();
        }
        is_painting || is_meshing || is_unfinished
    }

    /// The scenery and its meshes change together, so old terrain stays until the new is whole.
    pub fn ready(&self) -> Option<(&Keyed<Scenery>, &Keyed<Stream>)> {
        self.stream.ready().map(|(order, delivery)| (&order.scenery, &delivery.stream))
    }
}

/// Makes the next batch of an order's meshes or, for new ground, all of them at once.
fn fill(order: &Order, before: Option<(Order, Delivery)>) -> Delivery {
    let geometry = &order.scenery.geometry;
    let (mut stream, batch) = match before {
        Some((last, Delivery { stream, .. }))
            if last.scenery.geometry == *geometry && last.window == order.window =>
        {
            (Stream::clone(&stream), BATCH)
        }
        _ => (Stream::new(order.window.clone()), usize::MAX),
    };
    let is_complete = stream.advance(&geometry.surface, order.viewer, batch);
    let levels =
        Vec::from_iter(stream.meshes.iter().map(|(id, (level, _))| (id.column, id.row, level)));
    let key = ContentKey::of(&(geometry, stream.window.tiling.size, levels));
    Delivery { stream: Keyed::new(key, stream), is_complete }
}
