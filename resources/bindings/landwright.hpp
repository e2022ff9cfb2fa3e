// Landwright's worlds and terrain chunks for C++17. landwright.h documents each call and each struct.
// A call that fails throws landwright::Error.

#ifndef LANDWRIGHT_HPP
#define LANDWRIGHT_HPP

#include <cmath>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "landwright.h"
#include "landwright_records.hpp"

namespace landwright {

struct Error : std::runtime_error {
    LwStatus status;
    Error(LwStatus code, const char *message) : std::runtime_error(message), status(code) {}
};

namespace detail {

inline void check(LwStatus status) {
    if (status != LW_STATUS_OK) throw Error(status, lw_last_error());
}

inline void check_fills(const std::vector<float> &heights, uint32_t columns, uint32_t rows) {
    if (heights.size() != uint64_t{columns} * rows) throw Error(LW_STATUS_OUT_OF_RANGE, "the heights do not fill the grid");
}

template <class Raw> using Copy = decltype(copied(std::declval<Raw>()));

template <class Raw, class Call, class... Arguments> Copy<Raw> one(Call call, Arguments... arguments) {
    Raw found{};
    check(call(arguments..., &found));
    return copied(found);
}

template <class Raw, class Call, class... Arguments> std::optional<Copy<Raw>> unless_outside(Call call, Arguments... arguments) {
    Raw found{};
    const LwStatus status = call(arguments..., &found);
    if (status == LW_STATUS_OUTSIDE) return std::nullopt;
    check(status);
    return copied(found);
}

template <class Raw, class Call, class... Arguments> std::vector<Copy<Raw>> list(Call call, Arguments... arguments) {
    // A list is asked for again if it is longer than this.
    constexpr size_t first_room = 256;
    std::vector<Raw> items(first_room);
    items.resize(one<size_t>(call, arguments..., items.data(), items.size()));
    if (items.size() > first_room) one<size_t>(call, arguments..., items.data(), items.size());
    std::vector<Copy<Raw>> copies;
    for (const Raw &item : items) copies.push_back(copied(item));
    return copies;
}

struct Free {
    void operator()(LwRegion *region) const { lw_region_free(region); }
    void operator()(LwWorld *world) const { lw_world_free(world); }
    void operator()(LwTerrain *terrain) const { lw_terrain_free(terrain); }
};

} // namespace detail

inline std::string version() { return lw_version(); }

// Those of this thread's latest compile, whether or not it made a world.
inline std::vector<Diagnostic> last_diagnostics() { return detail::list<LwDiagnostic>(lw_last_diagnostics); }

struct Changes {
    std::vector<Chunk> unload, load;
};

struct Mesh {
    std::vector<float> positions, normals;
    std::vector<uint32_t> indices;
};

class Terrain {
  public:
    using HeightFunction = std::function<float(double, double)>;

    static Terrain from_heights(const std::vector<float> &heights, uint32_t columns, uint32_t rows, double cell) {
        detail::check_fills(heights, columns, rows);
        return Terrain(detail::one<LwTerrain *>(lw_terrain_from_heights, heights.data(), columns, rows, cell));
    }

    static Terrain from_image(const std::string &path, double cell, float black, float white) {
        return Terrain(detail::one<LwTerrain *>(lw_terrain_from_image, path.c_str(), cell, black, white));
    }

    static Terrain from_function(HeightFunction height, uint32_t columns, uint32_t rows, double cell) {
        // An exception cannot cross into the library, which reports the NaN instead.
        const LwHeightFunction call = [](void *user, double x, double z) -> float {
            try {
                return (*static_cast<HeightFunction *>(user))(x, z);
            } catch (...) {
                return NAN;
            }
        };
        auto kept = std::make_unique<HeightFunction>(std::move(height));
        Terrain terrain(detail::one<LwTerrain *>(lw_terrain_from_function, call, kept.get(), columns, rows, cell));
        terrain.function = std::move(kept);
        return terrain;
    }

    static Terrain from_bundle(const std::string &path) {
        return Terrain(detail::one<LwTerrain *>(lw_terrain_from_bundle, path.c_str()));
    }

    Info info() const { return detail::one<LwInfo>(lw_terrain_info, get()); }
    std::optional<float> height(double x, double z) const { return detail::unless_outside<float>(lw_terrain_height, get(), x, z); }
    std::optional<Vector> normal(double x, double z) const { return detail::unless_outside<LwVector>(lw_terrain_normal, get(), x, z); }
    Feature feature(uint64_t number) const { return detail::one<LwFeature>(lw_terrain_feature, get(), number); }
    uint64_t feature_index(uint64_t number) const { return detail::one<uint64_t>(lw_terrain_feature_index, get(), number); }

    void set_chunk_size(uint32_t cells) { detail::check(lw_terrain_set_chunk_size(get(), cells)); }
    void set_resolution(uint32_t columns) { detail::check(lw_terrain_set_resolution(get(), columns)); }
    void set_view(double distance, uint64_t bytes = 128 << 20) { detail::check(lw_terrain_set_view(get(), distance, bytes)); }

    Changes move_viewer(double x, double y, double z) {
        const auto lent = detail::one<LwChanges>(lw_terrain_move_viewer, get(), x, y, z);
        return {{lent.unload, lent.unload + lent.unload_count}, {lent.load, lent.load + lent.load_count}};
    }

    Mesh mesh(Chunk chunk) const {
        const auto size = detail::one<LwMeshSize>(lw_terrain_mesh_size, get(), chunk);
        Mesh made{std::vector<float>(3 * size.vertices), std::vector<float>(3 * size.vertices), std::vector<uint32_t>(size.indices)};
        detail::check(lw_terrain_copy_mesh(get(), chunk, size, made.positions.data(), made.normals.data(), made.indices.data()));
        return made;
    }

  private:
    friend class World;
    explicit Terrain(LwTerrain *made) : handle(made) {}
    LwTerrain *get() const { return handle.get(); }

    std::unique_ptr<HeightFunction> function;
    std::unique_ptr<LwTerrain, detail::Free> handle;
};

// A question about a position off the map gives nothing.
class World {
  public:
    WorldInfo info() const { return detail::one<LwWorldInfo>(lw_world_info, get()); }
    std::vector<Expectation> expectations() const { return detail::list<LwExpectation>(lw_world_expectations, get()); }

    std::optional<float> height(double x, double z) const { return detail::unless_outside<float>(lw_world_height, get(), x, z); }
    std::optional<Ground> ground(double x, double z) const { return detail::unless_outside<LwGround>(lw_world_ground, get(), x, z); }

    std::vector<float> heights(double west, double north, double spacing, uint32_t columns, uint32_t rows) const {
        std::vector<float> found(size_t{columns} * rows);
        detail::check(lw_world_heights(get(), west, north, spacing, columns, rows, found.data(), found.size()));
        return found;
    }

    std::optional<float> field(const std::string &name, double x, double z) const {
        return detail::unless_outside<float>(lw_world_field, get(), name.c_str(), x, z);
    }

    std::optional<TraitValue> trait(const std::string &name, double x, double z) const {
        return detail::unless_outside<LwTraitValue>(lw_world_trait, get(), name.c_str(), x, z);
    }

    std::vector<Place> find(const std::string &name = "") const { return detail::list<LwPlace>(lw_world_find, get(), name.c_str()); }

    // It is not called `near`, which is a macro in windows.h.
    std::vector<Place> places_near(double x, double z, double radius) const {
        return detail::list<LwPlace>(lw_world_near, get(), x, z, radius);
    }

    std::vector<Waypoint> way_by_road(double from_x, double from_z, double to_x, double to_z, double reach) const {
        return detail::list<LwWaypoint>(lw_world_way_by_road, get(), from_x, from_z, to_x, to_z, reach);
    }

    std::vector<Waypoint> way_overland(double from_x, double from_z, double to_x, double to_z, double max_slope) const {
        return detail::list<LwWaypoint>(lw_world_way_overland, get(), from_x, from_z, to_x, to_z, max_slope);
    }

    Board board() const { return detail::one<LwBoard>(lw_world_board, get()); }
    std::vector<Tile> tiles() const { return detail::list<LwTile>(lw_world_tiles, get()); }
    std::optional<Tile> tile_at(double x, double z) const { return detail::unless_outside<LwTile>(lw_world_tile_at, get(), x, z); }

    Terrain terrain(double spacing) const { return Terrain(detail::one<LwTerrain *>(lw_terrain_from_world, get(), spacing)); }

    std::vector<Place> places_in_chunk(const Terrain &of, Chunk chunk) const {
        return detail::list<LwPlace>(lw_world_places_in_chunk, get(), of.get(), chunk);
    }

    // Rows of RGBA bytes, from the top.
    std::vector<uint8_t> sprite(const std::string &id, uint32_t size = 64) const {
        std::vector<uint8_t> pixels(size_t{4} * size * size);
        detail::check(lw_world_sprite(get(), id.c_str(), size, pixels.data(), pixels.size()));
        return pixels;
    }

    Grade grade() const { return detail::one<LwGrade>(lw_world_grade, get()); }
    std::vector<Axis> axes() const { return detail::list<LwAxis>(lw_world_axes, get()); }

  private:
    friend class Region;
    explicit World(LwWorld *made) : handle(made) {}
    const LwWorld *get() const { return handle.get(); }

    std::unique_ptr<LwWorld, detail::Free> handle;
};

class Region {
  public:
    using Progress = std::function<bool(const char *stage)>;

    static Region open(const std::string &path) { return Region(detail::one<LwRegion *>(lw_region_open, path.c_str())); }
    static Region sample(const std::string &name) { return Region(detail::one<LwRegion *>(lw_region_sample, name.c_str())); }
    static Region from_text(const std::string &text) { return Region(detail::one<LwRegion *>(lw_region_from_text, text.c_str())); }

    static Region from_heights(const std::vector<float> &heights, uint32_t columns, uint32_t rows, double cell) {
        detail::check_fills(heights, columns, rows);
        return Region(detail::one<LwRegion *>(lw_region_from_heights, heights.data(), columns, rows, cell));
    }

    void add_file(const std::string &path, const void *bytes, size_t length) {
        detail::check(lw_region_add_file(handle.get(), path.c_str(), static_cast<const uint8_t *>(bytes), length));
    }

    void set(const std::string &key, const std::string &value) { detail::check(lw_region_set(handle.get(), key.c_str(), value.c_str())); }
    void set_genome(uint64_t genome) { detail::check(lw_region_set_genome(handle.get(), genome)); }

    // `progress` hears each stage's name, and cancels by returning false or by throwing.
    World compile(uint32_t threads = 0, const Progress &progress = {}) const {
        struct Listener {
            const Progress &hear;
            std::exception_ptr thrown;
        } listener{progress, nullptr};
        const LwProgressFunction call = [](void *user, const char *stage) -> LwBool {
            auto &to = *static_cast<Listener *>(user);
            try {
                return !to.hear || to.hear(stage);
            } catch (...) {
                to.thrown = std::current_exception();
                return false;
            }
        };
        LwWorld *world = nullptr;
        const LwStatus status = lw_world_compile(handle.get(), threads, call, &listener, &world);
        if (listener.thrown) std::rethrow_exception(listener.thrown);
        detail::check(status);
        return World(world);
    }

  private:
    explicit Region(LwRegion *made) : handle(made) {}

    std::unique_ptr<LwRegion, detail::Free> handle;
};

} // namespace landwright

#endif
