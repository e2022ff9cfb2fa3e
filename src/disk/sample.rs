//! The sample regions, which are built into the program.

use std::io;
use std::path::Path;

use include_dir::{Dir, File, include_dir};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::{DiskError, write_atomically};
use crate::base::files::{Bytes, FileSource, file_name, is_absolute};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/resources/samples");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sample {
    /// A harbour coast with bogs, headlands, mudflats and villages
    #[default]
    Pictou,
    /// Landlocked mountains with lakes and passes
    Highlands,
    /// A volcanic island
    Caldera,
    /// A wrapped world, pole to pole
    Planet,
    /// A dry tableland with cliffs, benches and a river
    Canyon,
    /// An open-world zone: a town on a bay, a castle, villages, roads and a forest
    Vale,
    /// A four-player map type on hexes, which is fair under any genome
    Skirmish,
    /// A bare island with nothing on it
    Blank,
}

impl Sample {
    pub const FILE: &str = "region.yml";

    pub fn name(self) -> &'static str {
        match self {
            Self::Pictou => "pictou",
            Self::Highlands => "highlands",
            Self::Caldera => "caldera",
            Self::Planet => "planet",
            Self::Canyon => "canyon",
            Self::Vale => "vale",
            Self::Skirmish => "skirmish",
            Self::Blank => "blank",
        }
    }

    fn has_sprites(self) -> bool {
        self != Self::Blank
    }

    pub fn text(self) -> &'static str {
        let file = SAMPLES.get_file(format!("{}/{}", self.name(), Self::FILE));
        file.and_then(File::contents_utf8).expect("every sample has a region file")
    }

    /// Each file that goes with the region file, by its path in the sample's folder. The samples
    /// share one game's sprites.
    fn assets(self) -> impl Iterator<Item = (String, &'static [u8])> {
        let mut folders = Vec::new();
        if self.has_sprites()
            && let Some(sprites) = SAMPLES.get_dir("sprites")
        {
            folders.push(sprites);
        }
        let mut files = Vec::new();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files());
        }
        files
            .into_iter()
            .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()))
    }

    /// Writes the files that the region needs beside it. Any that is there already is left alone.
    pub fn copy_assets(self, folder: &Path) -> Result<(), DiskError> {
        for (path, bytes) in self.assets() {
            let target = folder.join(path);
            if target.symlink_metadata().is_err() {
                write_atomically(&target, bytes)?;
            }
        }
        Ok(())
    }
}

/// Until a sample is saved it has no folder, so the designer's own files go by their full paths.
impl FileSource for Sample {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        if is_absolute(path) {
            return Folder::default().read(path, limit);
        }
        if !self.has_sprites() || !path.starts_with("sprites/") {
            return Err(io::ErrorKind::NotFound.into());
        }
        let file = SAMPLES.get_file(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.contents().into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        if is_absolute(folder) {
            return Folder::default().list(folder);
        }
        if !self.has_sprites() || !folder.starts_with("sprites") {
            return Err(io::ErrorKind::NotFound.into());
        }
        let files = SAMPLES.get_dir(folder).ok_or(io::ErrorKind::NotFound)?.files();
        let mut names: Vec<String> =
            files.map(|file| file_name(&file.path().to_string_lossy()).to_owned()).collect();
        names.sort();
        Ok(names)
    }
}
