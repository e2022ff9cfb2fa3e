-- Written by resources/bindings/generate from landwright.h, which documents each item.

local ffi = require("ffi")

ffi.cdef([[
typedef enum LwStatus {
  LW_STATUS_OK = 0,
  LW_STATUS_NULL_POINTER = 1,
  LW_STATUS_OUT_OF_RANGE = 2,
  LW_STATUS_OUTSIDE = 3,
  LW_STATUS_BAD_SOURCE = 4,
  LW_STATUS_INTERNAL = 5,
  LW_STATUS_NOT_FOUND = 6,
  LW_STATUS_CANCELLED = 7,
} LwStatus;
typedef struct LwRegion LwRegion;
typedef struct LwTerrain LwTerrain;
typedef struct LwWorld LwWorld;
typedef struct LwInfo {
  uint32_t columns;
  uint32_t rows;
  double cell;
  uint32_t chunk_size;
  uint32_t chunk_columns;
  uint32_t chunk_rows;
  uint32_t coarsest_level;
  uint64_t feature_count;
} LwInfo;
typedef struct LwVector {
  float x;
  float y;
  float z;
} LwVector;
typedef uint32_t LwBool;
typedef struct LwBoard {
  double tile_width;
  uint32_t columns;
  uint32_t rows;
  LwBool is_hex;
} LwBoard;
typedef struct LwTile {
  const char *biome;
  double x;
  double y;
  double z;
  uint32_t column;
  uint32_t row;
  uint32_t cost;
  uint32_t river_sides;
  uint32_t route_sides;
  LwBool is_passable;
} LwTile;
typedef struct LwChunk {
  uint32_t column;
  uint32_t row;
  uint32_t level;
} LwChunk;
typedef struct LwChanges {
  const struct LwChunk *unload;
  size_t unload_count;
  const struct LwChunk *load;
  size_t load_count;
} LwChanges;
typedef struct LwMeshSize {
  size_t vertices;
  size_t indices;
} LwMeshSize;
typedef LwBool (*LwProgressFunction)(void *user, const char *stage);
typedef struct LwDiagnostic {
  const char *severity;
  const char *file;
  const char *message;
  const char *hint;
  uint32_t line;
  uint32_t column;
} LwDiagnostic;
typedef float (*LwHeightFunction)(void *user, double x, double z);
typedef struct LwFeature {
  const char *pattern;
  const char *feature_type;
  const char *snapshot;
  double x;
  double y;
  double z;
  double yaw;
  double scale;
  uint32_t index;
} LwFeature;
typedef struct LwGround {
  const char *biome;
  const char *material;
  struct LwVector normal;
  float height;
  float water_depth;
  uint32_t cost;
} LwGround;
typedef struct LwTraitValue {
  const char *text;
  float number;
} LwTraitValue;
typedef struct LwPlace {
  const char *address;
  const char *id;
  const char *kind;
  const char *sprite;
  const char *parent;
  const char *properties;
  uint64_t index;
  double x;
  double y;
  double z;
  double yaw;
  double scale;
  double radius;
  double width;
  double depth;
  LwBool is_anchor;
} LwPlace;
typedef struct LwWaypoint {
  double x;
  double y;
  double z;
  double distance;
} LwWaypoint;
typedef struct LwWorldInfo {
  const char *name;
  const char *fingerprint;
  double width;
  double depth;
  LwBool passes;
} LwWorldInfo;
typedef struct LwExpectation {
  const char *text;
  const char *failure;
  double actual;
  LwBool passed;
} LwExpectation;
typedef struct LwGrade {
  const char *verdict;
  double score;
} LwGrade;
typedef struct LwAxis {
  const char *name;
  const char *hint;
  double score;
  LwBool counts;
} LwAxis;
enum LwStatus lw_terrain_info(const struct LwTerrain *terrain, struct LwInfo *info);
enum LwStatus lw_terrain_height(const struct LwTerrain *terrain, double x, double z, float *height);
enum LwStatus lw_terrain_normal(const struct LwTerrain *terrain,
                                double x,
                                double z,
                                struct LwVector *normal);
void lw_terrain_free(struct LwTerrain *terrain);
enum LwStatus lw_world_board(const struct LwWorld *world, struct LwBoard *board);
enum LwStatus lw_world_tiles(const struct LwWorld *world,
                             struct LwTile *items,
                             size_t room,
                             size_t *count);
enum LwStatus lw_world_tile_at(const struct LwWorld *world,
                               double x,
                               double z,
                               struct LwTile *tile);
enum LwStatus lw_terrain_set_chunk_size(struct LwTerrain *terrain,
                                        uint32_t cells);
enum LwStatus lw_terrain_set_resolution(struct LwTerrain *terrain,
                                        uint32_t columns);
enum LwStatus lw_terrain_set_view(struct LwTerrain *terrain,
                                  double distance,
                                  uint64_t bytes);
enum LwStatus lw_terrain_move_viewer(struct LwTerrain *terrain,
                                     double x,
                                     double y,
                                     double z,
                                     struct LwChanges *changes);
enum LwStatus lw_terrain_mesh_size(const struct LwTerrain *terrain,
                                   struct LwChunk chunk,
                                   struct LwMeshSize *size);
enum LwStatus lw_terrain_copy_mesh(const struct LwTerrain *terrain,
                                   struct LwChunk chunk,
                                   struct LwMeshSize room,
                                   float *positions,
                                   float *normals,
                                   uint32_t *indices);
enum LwStatus lw_world_compile(const struct LwRegion *region,
                               uint32_t threads,
                               LwProgressFunction progress,
                               void *user,
                               struct LwWorld **world);
enum LwStatus lw_last_diagnostics(struct LwDiagnostic *items,
                                  size_t room,
                                  size_t *count);
enum LwStatus lw_terrain_from_heights(const float *heights,
                                      uint32_t columns,
                                      uint32_t rows,
                                      double cell,
                                      struct LwTerrain **terrain);
enum LwStatus lw_terrain_from_image(const char *path,
                                    double cell,
                                    float black,
                                    float white,
                                    struct LwTerrain **terrain);
enum LwStatus lw_terrain_from_function(LwHeightFunction height,
                                       void *user,
                                       uint32_t columns,
                                       uint32_t rows,
                                       double cell,
                                       struct LwTerrain **terrain);
enum LwStatus lw_terrain_from_bundle(const char *path,
                                     struct LwTerrain **terrain);
enum LwStatus lw_terrain_from_world(const struct LwWorld *world,
                                    double spacing,
                                    struct LwTerrain **terrain);
enum LwStatus lw_terrain_feature(const struct LwTerrain *terrain,
                                 uint64_t number,
                                 struct LwFeature *feature);
enum LwStatus lw_terrain_feature_index(const struct LwTerrain *terrain,
                                       uint64_t number,
                                       uint64_t *index);
enum LwStatus lw_world_height(const struct LwWorld *world,
                              double x,
                              double z,
                              float *height);
enum LwStatus lw_world_heights(const struct LwWorld *world,
                               double west,
                               double north,
                               double spacing,
                               uint32_t columns,
                               uint32_t rows,
                               float *heights,
                               size_t room);
enum LwStatus lw_world_ground(const struct LwWorld *world,
                              double x,
                              double z,
                              struct LwGround *ground);
enum LwStatus lw_world_field(const struct LwWorld *world,
                             const char *name,
                             double x,
                             double z,
                             float *value);
enum LwStatus lw_world_trait(const struct LwWorld *world,
                             const char *name,
                             double x,
                             double z,
                             struct LwTraitValue *value);
enum LwStatus lw_world_find(const struct LwWorld *world,
                            const char *name,
                            struct LwPlace *items,
                            size_t room,
                            size_t *count);
enum LwStatus lw_world_near(const struct LwWorld *world,
                            double x,
                            double z,
                            double radius,
                            struct LwPlace *items,
                            size_t room,
                            size_t *count);
enum LwStatus lw_world_places_in_chunk(const struct LwWorld *world,
                                       const struct LwTerrain *terrain,
                                       struct LwChunk chunk,
                                       struct LwPlace *items,
                                       size_t room,
                                       size_t *count);
enum LwStatus lw_region_open(const char *path, struct LwRegion **region);
enum LwStatus lw_region_sample(const char *name, struct LwRegion **region);
enum LwStatus lw_region_from_text(const char *text, struct LwRegion **region);
enum LwStatus lw_region_from_heights(const float *heights,
                                     uint32_t columns,
                                     uint32_t rows,
                                     double cell,
                                     struct LwRegion **region);
enum LwStatus lw_region_add_file(struct LwRegion *region,
                                 const char *path,
                                 const uint8_t *bytes,
                                 size_t length);
enum LwStatus lw_region_set(struct LwRegion *region,
                            const char *key,
                            const char *value);
enum LwStatus lw_region_set_genome(struct LwRegion *region, uint64_t genome);
void lw_region_free(struct LwRegion *region);
const char *lw_last_error(void);
const char *lw_version(void);
enum LwStatus lw_world_way_by_road(const struct LwWorld *world,
                                   double from_x,
                                   double from_z,
                                   double to_x,
                                   double to_z,
                                   double reach,
                                   struct LwWaypoint *items,
                                   size_t room,
                                   size_t *count);
enum LwStatus lw_world_way_overland(const struct LwWorld *world,
                                    double from_x,
                                    double from_z,
                                    double to_x,
                                    double to_z,
                                    double max_slope,
                                    struct LwWaypoint *items,
                                    size_t room,
                                    size_t *count);
enum LwStatus lw_world_info(const struct LwWorld *world, struct LwWorldInfo *info);
enum LwStatus lw_world_expectations(const struct LwWorld *world,
                                    struct LwExpectation *items,
                                    size_t room,
                                    size_t *count);
enum LwStatus lw_world_grade(const struct LwWorld *world,
                             struct LwGrade *grade);
enum LwStatus lw_world_axes(const struct LwWorld *world,
                            struct LwAxis *items,
                            size_t room,
                            size_t *count);
enum LwStatus lw_world_sprite(const struct LwWorld *world,
                              const char *id,
                              uint32_t size,
                              uint8_t *pixels,
                              size_t room);
void lw_world_free(struct LwWorld *world);
]])

local status = {
  OK = 0,
  NULL_POINTER = 1,
  OUT_OF_RANGE = 2,
  OUTSIDE = 3,
  BAD_SOURCE = 4,
  INTERNAL = 5,
  NOT_FOUND = 6,
  CANCELLED = 7,
}

-- For each struct, the function that copies one into a table.
local copy = {}

function copy.LwInfo(raw)
  return {
    columns = tonumber(raw.columns),
    rows = tonumber(raw.rows),
    cell = tonumber(raw.cell),
    chunk_size = tonumber(raw.chunk_size),
    chunk_columns = tonumber(raw.chunk_columns),
    chunk_rows = tonumber(raw.chunk_rows),
    coarsest_level = tonumber(raw.coarsest_level),
    feature_count = tonumber(raw.feature_count),
  }
end

function copy.LwVector(raw)
  return {
    x = tonumber(raw.x),
    y = tonumber(raw.y),
    z = tonumber(raw.z),
  }
end

function copy.LwBoard(raw)
  return {
    tile_width = tonumber(raw.tile_width),
    columns = tonumber(raw.columns),
    rows = tonumber(raw.rows),
    is_hex = raw.is_hex ~= 0,
  }
end

function copy.LwTile(raw)
  return {
    biome = raw.biome ~= nil and ffi.string(raw.biome) or nil,
    x = tonumber(raw.x),
    y = tonumber(raw.y),
    z = tonumber(raw.z),
    column = tonumber(raw.column),
    row = tonumber(raw.row),
    cost = tonumber(raw.cost),
    river_sides = tonumber(raw.river_sides),
    route_sides = tonumber(raw.route_sides),
    is_passable = raw.is_passable ~= 0,
  }
end

function copy.LwChunk(raw)
  return {
    column = tonumber(raw.column),
    row = tonumber(raw.row),
    level = tonumber(raw.level),
  }
end

function copy.LwDiagnostic(raw)
  return {
    severity = raw.severity ~= nil and ffi.string(raw.severity) or nil,
    file = raw.file ~= nil and ffi.string(raw.file) or nil,
    message = raw.message ~= nil and ffi.string(raw.message) or nil,
    hint = raw.hint ~= nil and ffi.string(raw.hint) or nil,
    line = tonumber(raw.line),
    column = tonumber(raw.column),
  }
end

function copy.LwFeature(raw)
  return {
    pattern = raw.pattern ~= nil and ffi.string(raw.pattern) or nil,
    feature_type = raw.feature_type ~= nil and ffi.string(raw.feature_type) or nil,
    snapshot = raw.snapshot ~= nil and ffi.string(raw.snapshot) or nil,
    x = tonumber(raw.x),
    y = tonumber(raw.y),
    z = tonumber(raw.z),
    yaw = tonumber(raw.yaw),
    scale = tonumber(raw.scale),
    index = tonumber(raw.index),
  }
end

function copy.LwGround(raw)
  return {
    biome = raw.biome ~= nil and ffi.string(raw.biome) or nil,
    material = raw.material ~= nil and ffi.string(raw.material) or nil,
    normal = copy.LwVector(raw.normal),
    height = tonumber(raw.height),
    water_depth = tonumber(raw.water_depth),
    cost = tonumber(raw.cost),
  }
end

function copy.LwTraitValue(raw)
  return {
    text = raw.text ~= nil and ffi.string(raw.text) or nil,
    number = tonumber(raw.number),
  }
end

function copy.LwPlace(raw)
  return {
    address = raw.address ~= nil and ffi.string(raw.address) or nil,
    id = raw.id ~= nil and ffi.string(raw.id) or nil,
    kind = raw.kind ~= nil and ffi.string(raw.kind) or nil,
    sprite = raw.sprite ~= nil and ffi.string(raw.sprite) or nil,
    parent = raw.parent ~= nil and ffi.string(raw.parent) or nil,
    properties = raw.properties ~= nil and ffi.string(raw.properties) or nil,
    index = tonumber(raw.index),
    x = tonumber(raw.x),
    y = tonumber(raw.y),
    z = tonumber(raw.z),
    yaw = tonumber(raw.yaw),
    scale = tonumber(raw.scale),
    radius = tonumber(raw.radius),
    width = tonumber(raw.width),
    depth = tonumber(raw.depth),
    is_anchor = raw.is_anchor ~= 0,
  }
end

function copy.LwWaypoint(raw)
  return {
    x = tonumber(raw.x),
    y = tonumber(raw.y),
    z = tonumber(raw.z),
    distance = tonumber(raw.distance),
  }
end

function copy.LwWorldInfo(raw)
  return {
    name = raw.name ~= nil and ffi.string(raw.name) or nil,
    fingerprint = raw.fingerprint ~= nil and ffi.string(raw.fingerprint) or nil,
    width = tonumber(raw.width),
    depth = tonumber(raw.depth),
    passes = raw.passes ~= 0,
  }
end

function copy.LwExpectation(raw)
  return {
    text = raw.text ~= nil and ffi.string(raw.text) or nil,
    failure = raw.failure ~= nil and ffi.string(raw.failure) or nil,
    actual = tonumber(raw.actual),
    passed = raw.passed ~= 0,
  }
end

function copy.LwGrade(raw)
  return {
    verdict = raw.verdict ~= nil and ffi.string(raw.verdict) or nil,
    score = tonumber(raw.score),
  }
end

function copy.LwAxis(raw)
  return {
    name = raw.name ~= nil and ffi.string(raw.name) or nil,
    hint = raw.hint ~= nil and ffi.string(raw.hint) or nil,
    score = tonumber(raw.score),
    counts = raw.counts ~= 0,
  }
end

return { status = status, copy = copy }
