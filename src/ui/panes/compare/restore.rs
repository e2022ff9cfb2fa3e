//! Going back to the region as one of its bundles has it.

use std::path::Path;

use crate::base::files::FileSource;
use crate::base::limits::ASSET_BYTES;
use crate::bundle::Stored;
use crate::compile::Request;
use crate::disk::{DiskError, Origin, Sample, open_bundle};
use crate::sprite::SpriteMode;
use crate::ui::files::Leaving;
use crate::ui::message::Message;
use crate::ui::state::{Command, StudioState};

pub(super) fn restore(bundle: &Path) -> Command {
    let path = bundle.to_owned();
    Command::new("Restore", move |state, _| {
        if let Err(error) = take_text_or_open(&path, state) {
            state.message = Some(Message::failure(error));
        }
    })
    .followed_by(&format!(" {}", bundle.file_name().unwrap_or_default().display()))
}

/// Takes a bundle's text as one more step of the history or, if the files that it names are no longer the
/// same, opens the bundle itself.
fn take_text_or_open(path: &Path, state: &mut StudioState) -> Result<(), DiskError> {
    let bundle = open_bundle(path)?;
    let origin = Origin::Bundle(path.to_owned());
    let own = state.project.document().origin().request(origin.open()?.text, SpriteMode::Authored);
    if has_same_files(&bundle, &*own.files) {
        let text = Request { reading: bundle.manifest.reading, ..own }.standalone_text();
        state.project.change(|document| document.replace(text, false));
    } else {
        state.files.leave(Leaving::For(origin));
    }
    Ok(())
}

/// Whether each file of the bundle's source, but for the region's own, is the same in `files`.
fn has_same_files(bundle: &Stored, files: &dyn FileSource) -> bool {
    for stored in bundle.manifest.files.keys() {
        let Some(name) = stored.strip_prefix("source/") else { continue };
        if name == Sample::FILE {
            continue;
        }
        match (bundle.read(stored), files.read(name, ASSET_BYTES)) {
            (Ok(then), Ok(now)) if then == now => {}
            _ => return false,
        }
    }
    true
}
