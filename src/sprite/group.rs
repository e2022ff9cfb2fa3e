//! The groups that sprites are in, and the names that follow from them.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::base::file_names::escaped;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    Markers,
    Units,
    Buildings,
    Wonders,
    Cities,
    /// One of the game's own, such as `resources`.
    Own(Arc<str>),
}

/// An id as a file's name. Anything that could mean something in a path is written as `%` and hex digits.
pub(crate) fn file_stem(id: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    id.chars()
        .map(|letter| if is_plain(letter) { letter.to_string() } else { escaped(letter) })
        .collect()
}

impl Group {
    pub const BUILT_IN: [Self; 5] =
        [Self::Units, Self::Buildings, Self::Wonders, Self::Cities, Self::Markers];

    pub fn named(name: &str) -> Self {
        let built_in = Self::BUILT_IN.into_iter().find(|group| group.name() == name);
        built_in.unwrap_or_else(|| Self::Own(file_stem(name).into()))
    }

    /// `units/elf_scout`, which is how the region and the file system name a sprite.
    pub fn name_of(&self, id: &str) -> String {
        format!("{}/{}", self.name(), file_stem(id))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Markers => "markers",
            Self::Units => "units",
            Self::Buildings => "buildings",
            Self::Wonders => "wonders",
            Self::Cities => "cities",
            Self::Own(name) => name,
        }
    }
}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
