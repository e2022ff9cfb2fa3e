//! Walkable ground as a small graph, on which hundreds of ways to share it out can be tried.
//!
//! A node is a connected part of one square block of samples, so a cliff that is one sample wide still parts two.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{ranked, ranked_index};

/// Blocks along the map's longer side.
const BLOCKS: usize = 64;

pub(in crate::placement) struct CoarseWalks {
    /// One more than the position of a sample's node, or 0 where it cannot be walked.
    nodes_by_sample: Grid<u32>,
    nodes: Vec<Node>,
}

struct Node {
    centre: Point,
    samples: usize,
    /// Each with the metres to it.
    neighbours: Vec<(usize, f32)>,
    /// The first node of all that it is connected with.
    piece: usize,
}

impl CoarseWalks {
    pub fn new(open: &Grid<bool>, map: Lattice) -> Self {
        let mut graph = Self { nodes_by_sample: Grid::filled(map.shape, 0), nodes: Vec::new() };
        for sample in 0..map.shape.len() {
            if open[sample] && graph.node_at(sample).is_none() {
                graph.add_node(sample, open, map);
            }
        }
        graph.link(map);
        graph.find_pieces();
        graph
    }

    fn add_node(&mut self, first: usize, open: &Grid<bool>, map: Lattice) {
        let side = map.cells().div_ceil(BLOCKS);
        let block = |sample: usize| {
            <[usize; 2]>::from(map.shape.column_row(sample)).map(|steps| steps / side)
        };
        let mark = self.nodes.len() as u32 + 1;
        let mut node = Node {
            centre: Point::default(),
            samples: 0,
            neighbours: Vec::new(),
            piece: usize::MAX,
        };
        let mut front = vec![first];
        self.nodes_by_sample[first] = mark;
        while let Some(sample) = front.pop() {
            node.centre = node.centre + map.point_of(sample);
            node.samples += 1;
            for near in map.shape.around_index(sample).into_iter().step_by(2) {
                if open[near] && self.nodes_by_sample[near] == 0 && block(near) == block(first) {
                    self.nodes_by_sample[near] = mark;
                    front.push(near);
                }
            }
        }
        node.centre = node.centre * (1.0 / node.samples as f64);
        self.nodes.push(node);
    }

    fn link(&mut self, map: Lattice) {
        let mut links = BTreeSet::new();
        for sample in 0..map.shape.len() {
            let Some(node) = self.node_at(sample) else { continue };
            let around = map.shape.around_index(sample).map(|near| self.node_at(near));
            for (direction, other) in around.into_iter().enumerate() {
                // As on the grid, a diagonal step needs an open sample beside it.
                let is_squeezed = direction % 2 == 1
                    && around[direction - 1].or(around[(direction + 1) % 8]).is_none();
                if let Some(other) = other.filter(|&other| other != node && !is_squeezed) {
                    links.insert((node, other));
                }
            }
        }
        for (node, other) in links {
            let metres = map.distance(self.nodes[node].centre, self.nodes[other].centre) as f32;
            self.nodes[node].neighbours.push((other, metres));
        }
    }

    fn find_pieces(&mut self) {
        for first in 0..self.nodes.len() {
            let mut front = vec![first];
            while let Some(node) = front.pop() {
                if self.nodes[node].piece == usize::MAX {
                    self.nodes[node].piece = first;
                    front.extend(self.nodes[node].neighbours.iter().map(|&(other, _)| other));
                }
            }
        }
    }

    fn node_at(&self, sample: usize) -> Option<usize> {
        (self.nodes_by_sample[sample] as usize).checked_sub(1)
    }

    /// It is the same for all the samples that can be walked between.
    pub fn piece_at(&self, sample: usize) -> Option<usize> {
        Some(self.nodes[self.node_at(sample)?].piece)
    }

    /// For each of some samples, how many others are nearest to it by walking.
    pub fn territories(&self, starts: &[usize]) -> Vec<usize> {
        let mut best = vec![(f32::INFINITY, 0); self.nodes.len()];
        let mut front = BinaryHeap::new();
        for (owner, &sample) in starts.iter().enumerate() {
            if let Some(node) = self.node_at(sample) {
                best[node] = (0.0, owner);
                front.push(Reverse(ranked(0.0, node)));
            }
        }
        let mut is_done = vec![false; self.nodes.len()];
        let mut territories = vec![0; starts.len()];
        while let Some(Reverse(next)) = front.pop() {
            let node = ranked_index(next);
            if std::mem::replace(&mut is_done[node], true) {
                continue;
            }
            let (walked, owner) = best[node];
            territories[owner] += self.nodes[node].samples;
            for &(other, metres) in &self.nodes[node].neighbours {
                if walked + metres < best[other].0 {
                    best[other] = (walked + metres, owner);
                    front.push(Reverse(ranked(walked + metres, other)));
                }
            }
        }
        territories
    }
}
