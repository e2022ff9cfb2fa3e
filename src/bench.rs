//! What `cargo bench` times. This is no part of the library's interface, and may change in any release.

use crate::base::cancel::Cancel;
use crate::compile::{Compiler, Watchers};
use crate::disk::{Origin, Sample};
use crate::sprite::SpriteMode;
pub use crate::terrain::{Maze, NoiseField};
#[cfg(feature = "gui")]
pub use crate::ui::{DrawTimes, HeadlessStudio, Lap, time_drawing};

/// Compiles a text in the place of the `pictou` sample's, with nothing cached.
pub fn compile(text: &str) {
    let request = Origin::Sample(Sample::Pictou).request(text.to_owned(), SpriteMode::Authored);
    let watchers = Watchers { cancel: &Cancel::default(), progress: &mut (), previews: None };
    assert!(
        Compiler::default()
            .compile(&request, watchers)
            .is_ok_and(|outcome| outcome.world.is_some())
    );
}
