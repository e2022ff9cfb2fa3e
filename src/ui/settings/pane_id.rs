//! The name by which a pane is known in the stored layout.

use std::fmt;

use serde::de::{DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// It is stored as a bare word, as an enum's variant would be. Designers' settings hold it, so a pane's id
/// never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) struct PaneId(pub &'static str);

impl Serialize for PaneId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Pane", 0, self.0)
    }
}

impl<'de> Deserialize<'de> for PaneId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Pane", &[], BareWord)
    }
}

struct BareWord;

impl<'de> Visitor<'de> for BareWord {
    type Value = PaneId;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a pane")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, stored: A) -> Result<PaneId, A::Error> {
        let (id, contents) = stored.variant_seed(self)?;
        contents.unit_variant()?;
        Ok(id)
    }

    fn visit_str<E>(self, name: &str) -> Result<PaneId, E> {
        // A few words are read, once, as the studio starts.
        Ok(PaneId(name.to_owned().leak()))
    }
}

impl<'de> DeserializeSeed<'de> for BareWord {
    type Value = PaneId;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<PaneId, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}
