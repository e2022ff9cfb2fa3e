// Uses the library as an engine would. It is built both as C and as C++, and run where `bundle` is.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "landwright.h"

#define CHECK(holds) \
    do { if (!(holds)) { fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #holds, lw_last_error()); exit(1); } } while (0)
#define GIVES(status, call) CHECK((call) == LW_STATUS_##status)

static float slope(void *calls, double x, double z) {
    ++*(int *)calls;
    return z > 900.0 ? NAN : (float)(0.75 * x);
}

static void from_an_array(void) {
    const float heights[] = {0, 10, 20, 70};
    LwTerrain *terrain;
    LwChunk chunk = {0, 0, 0}, beyond = {1, 0, 0}, too_coarse = {0, 0, 99};
    LwMeshSize size;
    float height, positions[24];
    uint32_t indices[30];

    GIVES(NULL_POINTER, lw_terrain_from_heights(NULL, 2, 2, 4, &terrain));
    CHECK(terrain == NULL && strstr(lw_last_error(), "heights"));
    GIVES(NULL_POINTER, lw_terrain_from_heights(heights, 2, 2, 4, NULL));
    GIVES(OUT_OF_RANGE, lw_terrain_from_heights(heights, 1, 4, 4, &terrain));
    GIVES(OUT_OF_RANGE, lw_terrain_from_heights(heights, 1000000, 1000000, 4, &terrain));
    GIVES(OUT_OF_RANGE, lw_terrain_from_heights(heights, 2, 2, NAN, &terrain));
    GIVES(OK, lw_terrain_from_heights(heights, 2, 2, 4, &terrain));

    GIVES(OK, lw_terrain_height(terrain, 1, 2, &height));
    CHECK(height == 17.5f);
    GIVES(OUTSIDE, lw_terrain_height(terrain, 4.5, 2, &height));
    GIVES(NULL_POINTER, lw_terrain_height(terrain, 1, 2, NULL));
    GIVES(OUT_OF_RANGE, lw_terrain_mesh_size(terrain, beyond, &size));
    GIVES(OUT_OF_RANGE, lw_terrain_mesh_size(terrain, too_coarse, &size));
    GIVES(OK, lw_terrain_mesh_size(terrain, chunk, &size));
    CHECK(size.vertices == 8 && size.indices == 30);
    GIVES(OK, lw_terrain_copy_mesh(terrain, chunk, size, positions, NULL, indices));
    CHECK(positions[9] == 4 && positions[10] == 70 && positions[11] == 4);
    GIVES(NULL_POINTER, lw_terrain_copy_mesh(terrain, chunk, size, NULL, NULL, indices));
    size.indices--;
    GIVES(OUT_OF_RANGE, lw_terrain_copy_mesh(terrain, chunk, size, positions, NULL, indices));
    lw_terrain_free(terrain);
}

static void from_a_function(void) {
    LwTerrain *terrain;
    LwChanges changes;
    LwVector normal;
    LwInfo info;
    int calls = 0;

    GIVES(NULL_POINTER, lw_terrain_from_function(NULL, NULL, 1001, 1001, 1, &terrain));
    GIVES(OK, lw_terrain_from_function(slope, &calls, 1001, 1001, 1, &terrain));
    CHECK(calls == 0);
    GIVES(OK, lw_terrain_normal(terrain, 3.5, 7, &normal));
    CHECK(normal.x == -0.6f && normal.y == 0.8f && normal.z == 0);
    GIVES(BAD_SOURCE, lw_terrain_normal(terrain, 3.5, 950, &normal));

    GIVES(OUT_OF_RANGE, lw_terrain_set_chunk_size(terrain, 0));
    GIVES(OUT_OF_RANGE, lw_terrain_set_resolution(terrain, 1));
    GIVES(OUT_OF_RANGE, lw_terrain_set_view(terrain, -1, 1 << 20));
    GIVES(OUT_OF_RANGE, lw_terrain_move_viewer(terrain, INFINITY, 0, 0, &changes));
    GIVES(OK, lw_terrain_set_chunk_size(terrain, 100));
    GIVES(OK, lw_terrain_set_view(terrain, 30, 1 << 24));
    GIVES(OK, lw_terrain_move_viewer(terrain, 110, 85, 50, &changes));
    CHECK(changes.unload_count == 0 && changes.load_count == 2 && changes.load[0].column == 1);
    GIVES(OK, lw_terrain_move_viewer(terrain, 150, 115, 50, &changes));
    CHECK(changes.load_count == 0 && changes.unload_count == 1 && changes.unload[0].column == 0);
    GIVES(OK, lw_terrain_set_resolution(terrain, 101));
    GIVES(OK, lw_terrain_move_viewer(terrain, 150, 115, 50, &changes));
    CHECK(changes.unload_count == 1 && changes.load_count == 1);
    GIVES(OK, lw_terrain_info(terrain, &info));
    CHECK(info.rows == 101 && info.cell == 10 && info.chunk_columns == 1 && info.feature_count == 0);
    lw_terrain_free(terrain);
}

static void from_files(void) {
    LwTerrain *terrain;
    LwFeature feature;
    LwInfo info;
    float height;

    GIVES(NULL_POINTER, lw_terrain_from_image(NULL, 1, 0, 1, &terrain));
    GIVES(BAD_SOURCE, lw_terrain_from_image("bundle/manifest.json", 1, 0, 1, &terrain));
    GIVES(NULL_POINTER, lw_terrain_from_bundle(NULL, &terrain));
    GIVES(BAD_SOURCE, lw_terrain_from_bundle("bundle/fields", &terrain));
    GIVES(OK, lw_terrain_from_bundle("bundle", &terrain));
    GIVES(OK, lw_terrain_info(terrain, &info));
    CHECK(info.feature_count > 100);
    for (uint64_t number = 0; number < info.feature_count; number++) {
        GIVES(OK, lw_terrain_feature(terrain, number, &feature));
        GIVES(OK, lw_terrain_height(terrain, feature.x, feature.z, &height));
        CHECK(fabs(height - feature.y) < 0.01 && (feature.snapshot == NULL) == !strcmp(feature.pattern, "old_pines"));
    }
    GIVES(OUT_OF_RANGE, lw_terrain_feature(terrain, info.feature_count, &feature));
    lw_terrain_free(terrain);
}

static void with_no_terrain(void) {
    LwChunk chunk = {0, 0, 0};
    LwMeshSize size = {0, 0};
    LwChanges changes;
    LwFeature feature;
    LwVector normal;
    LwInfo info;
    uint32_t index;

    GIVES(NULL_POINTER, lw_terrain_info(NULL, &info));
    GIVES(NULL_POINTER, lw_terrain_height(NULL, 0, 0, &normal.y));
    GIVES(NULL_POINTER, lw_terrain_normal(NULL, 0, 0, &normal));
    GIVES(NULL_POINTER, lw_terrain_set_chunk_size(NULL, 64));
    GIVES(NULL_POINTER, lw_terrain_set_resolution(NULL, 65));
    GIVES(NULL_POINTER, lw_terrain_set_view(NULL, 1, 1 << 20));
    GIVES(NULL_POINTER, lw_terrain_move_viewer(NULL, 0, 0, 0, &changes));
    GIVES(NULL_POINTER, lw_terrain_mesh_size(NULL, chunk, &size));
    GIVES(NULL_POINTER, lw_terrain_copy_mesh(NULL, chunk, size, &normal.x, NULL, &index));
    GIVES(NULL_POINTER, lw_terrain_feature(NULL, 0, &feature));
    lw_terrain_free(NULL);
}

int main(void) {
    CHECK(strchr(lw_version(), '.') && *lw_last_error() == 0);
    from_an_array();
    from_a_function();
    from_files();
    with_no_terrain();
    return 0;
}
