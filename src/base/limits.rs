//! Hard limits, set above what designers bring. Input beyond one is refused before it is allocated.

/// Samples along one side of a world.
pub(crate) const RESOLUTION: usize = 8193;
/// A world's depth beside its width.
pub(crate) const ASPECT: f64 = 256.0;
/// Samples in a world or in an imported raster.
pub(crate) const SAMPLES: usize = RESOLUTION * RESOLUTION;
/// Samples that are decoded so that `crop` can take a part of them: 16385 on a side.
pub(crate) const SAMPLES_TO_CROP: usize = (2 * RESOLUTION - 1) * (2 * RESOLUTION - 1);
/// Tiles of one heightmap.
pub(crate) const TILES: usize = 4096;
/// Bytes in all the tiles of one heightmap.
pub(crate) const TILE_BYTES: u64 = 4 << 30;
/// Bytes in a region, library or catalog file.
pub(crate) const TEXT_BYTES: usize = 16 << 20;
/// Bytes in any other file that a region names.
pub(crate) const ASSET_BYTES: usize = 1 << 30;
/// Bytes in all the files of a zipped bundle, once unpacked.
pub(crate) const UNPACKED_BYTES: u64 = 16 << 30;
/// Nodes in a YAML file once its aliases are expanded.
pub(crate) const YAML_NODES: usize = 1_000_000;
/// Levels of nesting in a YAML file once its aliases are expanded.
pub(crate) const YAML_DEPTH: usize = 64;
/// Library files that one region includes, directly or not.
pub(crate) const INCLUDES: usize = 64;
pub(crate) const LAYERS: usize = 64;
pub(crate) const OCTAVES: usize = 16;
pub(crate) const BIOMES: usize = 255;
/// Materials besides the biomes' soils, and rules for them.
pub(crate) const MATERIALS: usize = 64;
/// Samples along one side of an exported surface, and in all of it.
pub(crate) const EXPORT_SIDE: usize = 65_537;
pub(crate) const EXPORT_SAMPLES: usize = 1 << 30;
pub(crate) const PATTERNS: usize = 2000;
/// Instances of one pattern.
pub(crate) const INSTANCES: usize = 1_000_000;
/// Instances of all patterns together.
pub(crate) const ALL_INSTANCES: usize = 2_000_000;
/// How many times over one pattern's shapes, or the surroundings of its parents, cover the map.
pub(crate) const COVERAGE: f64 = 256.0;
pub(crate) const TRAITS: usize = 64;
/// Levels or tags of one trait.
pub(crate) const TRAIT_VALUES: usize = 16;
pub(crate) const CATALOG_ENTRIES: usize = 50_000;
/// Pixels along one side of an authored sprite.
pub(crate) const SPRITE_SIDE: u32 = 4096;
pub(crate) const SPRITE_FRAMES: usize = 256;
/// In one file.
pub(crate) const SHEETS: usize = 256;
/// The pixels of all the art that is kept, which is as many as the largest atlas has.
pub(crate) const ART_PIXELS: u64 = 1 << 28;
/// Problems of one sort that are listed. More help nobody.
pub(crate) const PROBLEMS: usize = 100;
/// The highest index of an instance. Any program can hold it exactly, even in a 64-bit float.
pub(crate) const INDEX: usize = (1 << 53) - 1;
pub(crate) const FIELDS: usize = 64;
pub(crate) const COURSES: usize = 64;
/// Strokes of one layer or one field.
pub(crate) const STROKES: usize = 10_000;
/// Points of one stroke, area or course.
pub(crate) const POINTS: usize = 1000;
/// How many times over the steps of one layer's or one field's strokes cover the map.
pub(crate) const STROKE_COVERAGE: f64 = 4096.0;
/// Characters in an expression, and brackets inside each other there.
pub(crate) const EXPRESSION_LENGTH: usize = 1000;
pub(crate) const EXPRESSION_DEPTH: usize = 32;
/// Instances that one field looks out from.
pub(crate) const VIEWPOINTS: usize = 1024;
pub(crate) const ROUTES: usize = 64;
/// Places that one route joins, or gives streets to.
pub(crate) const PLACES: usize = 1000;
/// Metres of one route, measured in straight lines between its places.
pub(crate) const ROUTE_LENGTH: f64 = 2_000_000.0;
/// Instances that `arrange` or `balance` chooses together, for each parent.
pub(crate) const CHOSEN_TOGETHER: usize = 1000;
/// Instances that one pattern is balanced between.
pub(crate) const BALANCED_BETWEEN: usize = 64;
pub(crate) const ATTEMPTS: usize = 1000;
/// Values that one key of `vary` picks from.
pub(crate) const PICKS: usize = 100_000;
/// Tiles across a board, and in all of it.
pub(crate) const BOARD_COLUMNS: usize = 512;
pub(crate) const BOARD_TILES: usize = 1 << 19;
/// Of one authored model: the bytes of each file, its files, its nodes, its triangles, and a texture's pixels across.
pub(crate) const MODEL_BYTES: usize = 256 << 20;
pub(crate) const MODEL_FILES: usize = 256;
pub(crate) const MODEL_NODES: usize = 100_000;
pub(crate) const MODEL_TRIANGLES: usize = 500_000;
pub(crate) const MODEL_TEXTURE_SIDE: u32 = 8192;
pub(crate) const VIEWS: usize = 256;
/// Metres from the origin, along each axis, of a position that a game asks about.
pub(crate) const FARTHEST: f64 = 1e15;
/// Threads for one compile, so that a mistyped number does not exhaust the system.
pub(crate) const THREADS: usize = 256;
/// Samples along a side of a terrain that is not held in memory.
pub(crate) const STREAMED_SIDE: u32 = (1 << 20) + 1;
