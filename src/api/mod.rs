//! The library that games call. Every public item is a promise, so none shows a type of the compiler's
//! own or of another crate.

mod added_files;
mod board;
mod chunks;
mod error;
mod grade;
mod ground;
mod places;
mod region;
mod sprites;
mod ways;
mod world;

pub use board::{Board, Tile};
pub use chunks::{Changes, Chunk, Chunks, Mesh};
pub(crate) use chunks::{SampledSurface, checked_reach};
pub use error::{Diagnostic, Error, Severity};
pub use grade::{Axis, Grade};
pub use ground::Field;
pub(crate) use ground::checked_coordinate;
pub use places::Place;
pub use region::Region;
pub use ways::Way;
pub use world::{Expectation, World};
