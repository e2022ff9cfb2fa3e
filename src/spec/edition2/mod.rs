//! What edition 2 supplies where a file is silent, besides all that edition 1 does.

/// More patterns that `use` can name.
pub(super) const PRESETS: &str = include_str!("../../../resources/tables/edition2/presets.yml");
/// More shapes, facings and markers for a `type` to supply.
pub(super) const FEATURE_TYPES: &str =
    include_str!("../../../resources/tables/edition2/feature_types.yml");
