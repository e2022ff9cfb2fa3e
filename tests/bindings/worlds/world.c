// Prints what world.rs prints.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "landwright.h"

#define CHECK(holds) \
    do { if (!(holds)) { fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #holds, lw_last_error()); exit(1); } } while (0)
#define GIVES(status, call) CHECK((call) == LW_STATUS_##status)
#define OK(call) GIVES(OK, call)

static long milli(double value) { return (long)floor(value * 1000); }

static LwBool cancel(void *calls, const char *stage) {
    *(int *)calls += stage[0] != 0;
    return 0;
}

static LwRegion *load(void) {
    uint8_t more[4096];
    LwRegion *region;
    FILE *file = fopen("more.yml", "rb");
    CHECK(file);
    OK(lw_region_sample("skirmish", &region));
    OK(lw_region_set_genome(region, 7));
    OK(lw_region_add_file(region, "more.yml", more, fread(more, 1, sizeof more, file)));
    OK(lw_region_set(region, "include", "[more.yml]"));
    OK(lw_region_set(region, "features.food.use", "haunted"));
    OK(lw_region_set(region, "routes", "[{id: lane, connect: [start]}]"));
    fclose(file);
    return region;
}

static void print_chunks(const LwWorld *world, LwPlace start) {
    static float positions[3 * 5000];
    static uint32_t indices[30000];
    LwTerrain *terrain;
    LwChanges changes;
    LwMeshSize size, room = {5000, 30000};
    size_t places;
    OK(lw_terrain_from_world(world, 2, &terrain));
    OK(lw_terrain_set_view(terrain, 300, 1 << 24));
    OK(lw_terrain_move_viewer(terrain, start.x, start.y, start.z, &changes));
    OK(lw_terrain_mesh_size(terrain, changes.load[0], &size));
    OK(lw_terrain_copy_mesh(terrain, changes.load[0], room, positions, NULL, indices));
    OK(lw_world_places_in_chunk(world, terrain, changes.load[0], NULL, 0, &places));
    printf("%zu %zu %ld %zu\n", changes.load_count, size.indices, milli(positions[4]), places);
    GIVES(NULL_POINTER, lw_world_places_in_chunk(world, NULL, changes.load[0], NULL, 0, &places));
    lw_terrain_free(terrain);
}

static void print_world(const LwWorld *world) {
    static LwWaypoint road[9000], walk[9000];
    LwWorldInfo info;
    LwExpectation tested[20];
    LwPlace starts[2], mill;
    LwGround ground;
    LwTraitValue mood;
    LwBoard board;
    LwTile tile;
    LwGrade grade;
    LwAxis axes[2];
    float height, slope, heights[6];
    uint8_t pixels[4 * 16 * 16];
    size_t count, road_count, walk_count, passed = 0, sum = 0;

    OK(lw_world_info(world, &info));
    OK(lw_world_expectations(world, tested, 20, &count));
    for (size_t n = 0; n < count; n++) passed += tested[n].passed;
    OK(lw_world_find(world, "", NULL, 0, &count));
    printf("%s\n%s %zu %zu\n", info.fingerprint, info.name, passed, count);

    OK(lw_world_find(world, "start", starts, 2, &count));
    CHECK(count == 4);
    const double x = starts[0].x, z = starts[0].z;
    OK(lw_world_height(world, x, z, &height));
    printf("%s %ld %ld\n", starts[0].address, milli(starts[0].y), milli(height));
    OK(lw_world_find(world, "food", &mill, 1, &count));
    printf("%s %s\n", mill.parent, mill.properties);
    OK(lw_world_ground(world, x, z, &ground));
    printf("%s %s %u %ld\n", ground.biome, ground.material, ground.cost, milli(ground.normal.z));
    OK(lw_world_field(world, "slope", x, z, &slope));
    OK(lw_world_trait(world, "mood", mill.x, mill.z, &mood));
    OK(lw_world_heights(world, x, z, 2, 3, 2, heights, 6));
    printf("%ld %s %ld\n", milli(slope), mood.text, milli(heights[5]));
    OK(lw_world_near(world, x, z, 500, NULL, 0, &count));
    OK(lw_world_way_by_road(world, x, z, starts[1].x, starts[1].z, 99, road, 9000, &road_count));
    OK(lw_world_way_overland(world, x, z, starts[1].x, starts[1].z, 25, walk, 9000, &walk_count));
    printf("%zu %ld %ld\n", count, milli(road[road_count - 1].distance), milli(walk[walk_count - 1].distance));
    OK(lw_world_board(world, &board));
    OK(lw_world_tiles(world, NULL, 0, &count));
    OK(lw_world_tile_at(world, x, z, &tile));
    printf("%u %zu %u\n", board.rows, count, tile.column);
    OK(lw_world_sprite(world, "units/scout", 16, pixels, sizeof pixels));
    for (size_t n = 0; n < sizeof pixels; n++) sum += pixels[n];
    OK(lw_world_grade(world, &grade));
    OK(lw_world_axes(world, axes, 2, &count));
    printf("%zu %s %s\n", sum, grade.verdict, axes[1].name);
    print_chunks(world, starts[0]);

    GIVES(OUTSIDE, lw_world_height(world, -1, 0, &height));
    GIVES(NOT_FOUND, lw_world_find(world, "nothing", starts, 2, &count));
    GIVES(OUT_OF_RANGE, lw_world_heights(world, x, z, 2, 3, 2, heights, 5));
    GIVES(OUT_OF_RANGE, lw_world_sprite(world, "units/scout", 17, pixels, sizeof pixels));
    GIVES(NULL_POINTER, lw_world_height(NULL, x, z, &height));
    GIVES(NULL_POINTER, lw_world_height(world, x, z, NULL));
    GIVES(NULL_POINTER, lw_world_find(world, NULL, starts, 2, &count));
    GIVES(NULL_POINTER, lw_world_find(world, "start", NULL, 2, &count));
    GIVES(NULL_POINTER, lw_world_find(world, "start", starts, 2, NULL));
}

int main(void) {
    const float heights[] = {1, 2, 3, 4, 5, 6};
    LwRegion *region = load();
    LwWorld *world;
    LwWorldInfo info;
    LwDiagnostic diagnostic;
    size_t count;
    int calls = 0;

    GIVES(CANCELLED, lw_world_compile(region, 1, cancel, &calls, &world));
    CHECK(calls == 1 && world == NULL);
    OK(lw_world_compile(region, 0, NULL, NULL, &world));
    lw_region_free(region);
    print_world(world);
    lw_world_free(world);

    OK(lw_region_from_heights(heights, 3, 2, 10, &region));
    OK(lw_world_compile(region, 0, NULL, NULL, &world));
    OK(lw_world_info(world, &info));
    printf("%ld\n", milli(info.width));
    lw_world_free(world);
    lw_region_free(region);

    OK(lw_region_from_text("meta: {name: bad}\nterain: {}", &region));
    GIVES(BAD_SOURCE, lw_world_compile(region, 0, NULL, NULL, &world));
    OK(lw_last_diagnostics(&diagnostic, 1, &count));
    printf("%u %s\n", diagnostic.line, diagnostic.message);
    lw_region_free(region);

    GIVES(BAD_SOURCE, lw_region_open("gone.yml", &region));
    GIVES(NULL_POINTER, lw_region_from_text(NULL, &region));
    GIVES(NULL_POINTER, lw_world_compile(NULL, 0, NULL, NULL, &world));
    lw_region_free(NULL);
    lw_world_free(NULL);
    return 0;
}
