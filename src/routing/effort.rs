//! How hard the steering of a road tries.

/// The search starts with the first, takes the next each time that it is stuck, and eases off
/// again once it is past that place.
pub(super) struct Effort {
    /// How many heads go on in each sector.
    pub width: usize,
    /// A head is dropped once it is this much dearer than the best, on ground that costs 1.
    pub hopeless: f32,
    /// How much more what is left counts than what is spent.
    pub greed: f32,
    /// How much a head's debt counts. At 1, a road would lie in as deep a cut as it may.
    pub thrift: f32,
    /// Moves with no gain after which it is stuck, and moves by which it goes back to begin.
    pub patience: usize,
    pub retreat: usize,
    /// The sine of the most that a bridge may be off square.
    pub skew: f64,
    /// Whether it looks at the ground only at the end of a move over open country.
    pub is_hasty: bool,
}

#[rustfmt::skip]
pub(super) const EFFORTS: [Effort; 4] = [
    Effort { width: 1, hopeless: 150.0, greed: 1.1, thrift: 2.3, patience: 10, retreat: 0, skew: 0.26, is_hasty: true },
    Effort { width: 3, hopeless: 350.0, greed: 1.1, thrift: 2.0, patience: 20, retreat: 12, skew: 0.26, is_hasty: true },
    Effort { width: 10, hopeless: 1000.0, greed: 1.5, thrift: 1.4, patience: 40, retreat: 30, skew: 0.34, is_hasty: false },
    Effort { width: 30, hopeless: 4000.0, greed: 2.5, thrift: 1.0, patience: 70, retreat: 70, skew: 0.42, is_hasty: false },
];
