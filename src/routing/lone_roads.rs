//! The roads that links would get if there were no others, laid on spare threads before their turn comes.
//!
//! Each depends only on its two places, so it is the same whichever thread lays it, and whenever.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::network::Network;
use super::worksite::Obstruction;
use crate::terrain::Road;

pub(super) type LoneRoad = Result<Road, Obstruction>;

pub(super) struct LoneRoads {
    /// The places as they were before any link was laid.
    pub places: Network,
    links: Vec<Link>,
}

pub(super) struct Link {
    pub ends: [usize; 2],
    is_begun: AtomicBool,
    pub road: OnceLock<LoneRoad>,
}

impl LoneRoads {
    /// For the links that will be laid if none fails. `parts` has the lowest node that each node is joined to.
    pub fn new(pairs: &[[usize; 2]], mut parts: Vec<usize>, network: &Network) -> Self {
        let mut links = Vec::new();
        for &[from, to] in pairs {
            let (kept, merged) = (parts[from], parts[to]);
            if kept == merged {
                continue;
            }
            for part in parts.iter_mut().filter(|part| **part == merged) {
                *part = kept;
            }
            let ends = [from.min(to), from.max(to)];
            links.push(Link { ends, is_begun: AtomicBool::new(false), road: OnceLock::new() });
        }
        Self { places: network.without_roads(), links }
    }

    /// The last link that no thread has begun. The first is laid before anything could be ready for it.
    pub fn begin_another(&self) -> Option<&Link> {
        self.links.iter().skip(1).rev().find(|link| !link.is_begun.swap(true, Ordering::Relaxed))
    }

    /// None if it is not ready, or if a road has moved one of its places. It is not begun after this.
    pub fn claim(&self, ends: [usize; 2], network: &Network) -> Option<LoneRoad> {
        let link = self.links.iter().find(|link| link.ends == ends)?;
        link.is_begun.store(true, Ordering::Relaxed);
        let has_stayed = |node: usize| {
            let (now, then) = (&network.nodes[node], &self.places.nodes[node]);
            now.at == then.at && now.height == then.height
        };
        link.road.get().filter(|_| ends.into_iter().all(has_stayed)).cloned()
    }
}
