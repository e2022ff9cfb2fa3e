//! What edition 1 supplies where a file is silent. Its worlds are released, so none of this may change.

/// The patterns that `use` can name.
pub(super) const PRESETS: &str = include_str!("../../../resources/tables/edition1/presets.yml");
/// The shape, facing and marker that each `type` supplies.
pub(super) const FEATURE_TYPES: &str =
    include_str!("../../../resources/tables/edition1/feature_types.yml");
/// The terrain of a `net.plantange/v1` file that has none.
pub(super) const PROFILE: &str = include_str!("../../../resources/tables/edition1/profile.yml");

/// `terrain.size`, `terrain.resolution` and `terrain.elevation`, where no heightmap gives them.
pub(super) const WIDTH: f64 = 12_000.0;
pub(super) const RESOLUTION: usize = 513;
pub(super) const ELEVATION: (f64, f64) = (-120.0, 700.0);
