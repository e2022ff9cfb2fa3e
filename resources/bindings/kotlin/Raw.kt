// Written by resources/bindings/generate from landwright.h, which documents each item.

package landwright

import com.sun.jna.Callback
import com.sun.jna.Library
import com.sun.jna.Pointer
import com.sun.jna.Structure
import com.sun.jna.ptr.PointerByReference

enum class Status {
    OK,
    NULL_POINTER,
    OUT_OF_RANGE,
    OUTSIDE,
    BAD_SOURCE,
    INTERNAL,
    NOT_FOUND,
    CANCELLED
}

data class Info(
    val columns: Int,
    val rows: Int,
    val cell: Double,
    val chunkSize: Int,
    val chunkColumns: Int,
    val chunkRows: Int,
    val coarsestLevel: Int,
    val featureCount: Long
)

data class Vector(
    val x: Float,
    val y: Float,
    val z: Float
)

data class Board(
    val tileWidth: Double,
    val columns: Int,
    val rows: Int,
    val isHex: Boolean
)

data class Tile(
    val biome: String,
    val x: Double,
    val y: Double,
    val z: Double,
    val column: Int,
    val row: Int,
    val cost: Int,
    val riverSides: Int,
    val routeSides: Int,
    val isPassable: Boolean
)

data class Chunk(
    val column: Int,
    val row: Int,
    val level: Int
)

data class Diagnostic(
    val severity: String,
    val file: String,
    val message: String,
    val hint: String,
    val line: Int,
    val column: Int
)

data class Feature(
    val pattern: String,
    val featureType: String,
    val snapshot: String,
    val x: Double,
    val y: Double,
    val z: Double,
    val yaw: Double,
    val scale: Double,
    val index: Int
)

data class Ground(
    val biome: String,
    val material: String,
    val normal: Vector,
    val height: Float,
    val waterDepth: Float,
    val cost: Int
)

data class TraitValue(
    val text: String,
    val number: Float
)

data class Place(
    val address: String,
    val id: String,
    val kind: String,
    val sprite: String,
    val parent: String,
    val properties: String,
    val index: Long,
    val x: Double,
    val y: Double,
    val z: Double,
    val yaw: Double,
    val scale: Double,
    val radius: Double,
    val width: Double,
    val depth: Double,
    val isAnchor: Boolean
)

data class Waypoint(
    val x: Double,
    val y: Double,
    val z: Double,
    val distance: Double
)

data class WorldInfo(
    val name: String,
    val fingerprint: String,
    val width: Double,
    val depth: Double,
    val passes: Boolean
)

data class Expectation(
    val text: String,
    val failure: String,
    val actual: Double,
    val passed: Boolean
)

data class Grade(
    val verdict: String,
    val score: Double
)

data class Axis(
    val name: String,
    val hint: String,
    val score: Double,
    val counts: Boolean
)

@Structure.FieldOrder("columns", "rows", "cell", "chunkSize", "chunkColumns", "chunkRows", "coarsestLevel", "featureCount")
internal open class LwInfo(at: Pointer? = null) : Structure(at) {
    @JvmField var columns: Int = 0

    @JvmField var rows: Int = 0

    @JvmField var cell: Double = 0.0

    @JvmField var chunkSize: Int = 0

    @JvmField var chunkColumns: Int = 0

    @JvmField var chunkRows: Int = 0

    @JvmField var coarsestLevel: Int = 0

    @JvmField var featureCount: Long = 0

    fun copied() = Info(columns, rows, cell, chunkSize, chunkColumns, chunkRows, coarsestLevel, featureCount)
}

@Structure.FieldOrder("x", "y", "z")
internal open class LwVector(at: Pointer? = null) : Structure(at) {
    @JvmField var x: Float = 0f

    @JvmField var y: Float = 0f

    @JvmField var z: Float = 0f

    fun copied() = Vector(x, y, z)
}

@Structure.FieldOrder("tileWidth", "columns", "rows", "isHex")
internal open class LwBoard(at: Pointer? = null) : Structure(at) {
    @JvmField var tileWidth: Double = 0.0

    @JvmField var columns: Int = 0

    @JvmField var rows: Int = 0

    @JvmField var isHex: Int = 0

    fun copied() = Board(tileWidth, columns, rows, isHex != 0)
}

@Structure.FieldOrder("biome", "x", "y", "z", "column", "row", "cost", "riverSides", "routeSides", "isPassable")
internal open class LwTile(at: Pointer? = null) : Structure(at) {
    @JvmField var biome: Pointer? = null

    @JvmField var x: Double = 0.0

    @JvmField var y: Double = 0.0

    @JvmField var z: Double = 0.0

    @JvmField var column: Int = 0

    @JvmField var row: Int = 0

    @JvmField var cost: Int = 0

    @JvmField var riverSides: Int = 0

    @JvmField var routeSides: Int = 0

    @JvmField var isPassable: Int = 0

    fun copied() = Tile(biome?.getString(0, "UTF-8").orEmpty(), x, y, z, column, row, cost, riverSides, routeSides, isPassable != 0)
}

@Structure.FieldOrder("column", "row", "level")
internal open class LwChunk(at: Pointer? = null) : Structure(at) {
    @JvmField var column: Int = 0

    @JvmField var row: Int = 0

    @JvmField var level: Int = 0

    fun copied() = Chunk(column, row, level)

    class Value :
        LwChunk(),
        Structure.ByValue
}

@Structure.FieldOrder("unload", "unloadCount", "load", "loadCount")
internal open class LwChanges(at: Pointer? = null) : Structure(at) {
    @JvmField var unload: Pointer? = null

    @JvmField var unloadCount: Long = 0

    @JvmField var load: Pointer? = null

    @JvmField var loadCount: Long = 0
}

@Structure.FieldOrder("vertices", "indices")
internal open class LwMeshSize(at: Pointer? = null) : Structure(at) {
    @JvmField var vertices: Long = 0

    @JvmField var indices: Long = 0

    class Value :
        LwMeshSize(),
        Structure.ByValue
}

@Structure.FieldOrder("severity", "file", "message", "hint", "line", "column")
internal open class LwDiagnostic(at: Pointer? = null) : Structure(at) {
    @JvmField var severity: Pointer? = null

    @JvmField var file: Pointer? = null

    @JvmField var message: Pointer? = null

    @JvmField var hint: Pointer? = null

    @JvmField var line: Int = 0

    @JvmField var column: Int = 0

    fun copied() = Diagnostic(severity?.getString(0, "UTF-8").orEmpty(), file?.getString(0, "UTF-8").orEmpty(), message?.getString(0, "UTF-8").orEmpty(), hint?.getString(0, "UTF-8").orEmpty(), line, column)
}

@Structure.FieldOrder("pattern", "featureType", "snapshot", "x", "y", "z", "yaw", "scale", "index")
internal open class LwFeature(at: Pointer? = null) : Structure(at) {
    @JvmField var pattern: Pointer? = null

    @JvmField var featureType: Pointer? = null

    @JvmField var snapshot: Pointer? = null

    @JvmField var x: Double = 0.0

    @JvmField var y: Double = 0.0

    @JvmField var z: Double = 0.0

    @JvmField var yaw: Double = 0.0

    @JvmField var scale: Double = 0.0

    @JvmField var index: Int = 0

    fun copied() = Feature(pattern?.getString(0, "UTF-8").orEmpty(), featureType?.getString(0, "UTF-8").orEmpty(), snapshot?.getString(0, "UTF-8").orEmpty(), x, y, z, yaw, scale, index)
}

@Structure.FieldOrder("biome", "material", "normal", "height", "waterDepth", "cost")
internal open class LwGround(at: Pointer? = null) : Structure(at) {
    @JvmField var biome: Pointer? = null

    @JvmField var material: Pointer? = null

    @JvmField var normal: LwVector = LwVector()

    @JvmField var height: Float = 0f

    @JvmField var waterDepth: Float = 0f

    @JvmField var cost: Int = 0

    fun copied() = Ground(biome?.getString(0, "UTF-8").orEmpty(), material?.getString(0, "UTF-8").orEmpty(), normal.copied(), height, waterDepth, cost)
}

@Structure.FieldOrder("text", "number")
internal open class LwTraitValue(at: Pointer? = null) : Structure(at) {
    @JvmField var text: Pointer? = null

    @JvmField var number: Float = 0f

    fun copied() = TraitValue(text?.getString(0, "UTF-8").orEmpty(), number)
}

@Structure.FieldOrder("address", "id", "kind", "sprite", "parent", "properties", "index", "x", "y", "z", "yaw", "scale", "radius", "width", "depth", "isAnchor")
internal open class LwPlace(at: Pointer? = null) : Structure(at) {
    @JvmField var address: Pointer? = null

    @JvmField var id: Pointer? = null

    @JvmField var kind: Pointer? = null

    @JvmField var sprite: Pointer? = null

    @JvmField var parent: Pointer? = null

    @JvmField var properties: Pointer? = null

    @JvmField var index: Long = 0

    @JvmField var x: Double = 0.0

    @JvmField var y: Double = 0.0

    @JvmField var z: Double = 0.0

    @JvmField var yaw: Double = 0.0

    @JvmField var scale: Double = 0.0

    @JvmField var radius: Double = 0.0

    @JvmField var width: Double = 0.0

    @JvmField var depth: Double = 0.0

    @JvmField var isAnchor: Int = 0

    fun copied() = Place(address?.getString(0, "UTF-8").orEmpty(), id?.getString(0, "UTF-8").orEmpty(), kind?.getString(0, "UTF-8").orEmpty(), sprite?.getString(0, "UTF-8").orEmpty(), parent?.getString(0, "UTF-8").orEmpty(), properties?.getString(0, "UTF-8").orEmpty(), index, x, y, z, yaw, scale, radius, width, depth, isAnchor != 0)
}

@Structure.FieldOrder("x", "y", "z", "distance")
internal open class LwWaypoint(at: Pointer? = null) : Structure(at) {
    @JvmField var x: Double = 0.0

    @JvmField var y: Double = 0.0

    @JvmField var z: Double = 0.0

    @JvmField var distance: Double = 0.0

    fun copied() = Waypoint(x, y, z, distance)
}

@Structure.FieldOrder("name", "fingerprint", "width", "depth", "passes")
internal open class LwWorldInfo(at: Pointer? = null) : Structure(at) {
    @JvmField var name: Pointer? = null

    @JvmField var fingerprint: Pointer? = null

    @JvmField var width: Double = 0.0

    @JvmField var depth: Double = 0.0

    @JvmField var passes: Int = 0

    fun copied() = WorldInfo(name?.getString(0, "UTF-8").orEmpty(), fingerprint?.getString(0, "UTF-8").orEmpty(), width, depth, passes != 0)
}

@Structure.FieldOrder("text", "failure", "actual", "passed")
internal open class LwExpectation(at: Pointer? = null) : Structure(at) {
    @JvmField var text: Pointer? = null

    @JvmField var failure: Pointer? = null

    @JvmField var actual: Double = 0.0

    @JvmField var passed: Int = 0

    fun copied() = Expectation(text?.getString(0, "UTF-8").orEmpty(), failure?.getString(0, "UTF-8").orEmpty(), actual, passed != 0)
}

@Structure.FieldOrder("verdict", "score")
internal open class LwGrade(at: Pointer? = null) : Structure(at) {
    @JvmField var verdict: Pointer? = null

    @JvmField var score: Double = 0.0

    fun copied() = Grade(verdict?.getString(0, "UTF-8").orEmpty(), score)
}

@Structure.FieldOrder("name", "hint", "score", "counts")
internal open class LwAxis(at: Pointer? = null) : Structure(at) {
    @JvmField var name: Pointer? = null

    @JvmField var hint: Pointer? = null

    @JvmField var score: Double = 0.0

    @JvmField var counts: Int = 0

    fun copied() = Axis(name?.getString(0, "UTF-8").orEmpty(), hint?.getString(0, "UTF-8").orEmpty(), score, counts != 0)
}

internal interface LwProgressFunction : Callback {
    fun invoke(user: Pointer?, stage: Pointer?): Int
}

internal interface LwHeightFunction : Callback {
    fun invoke(user: Pointer?, x: Double, z: Double): Float
}

@Suppress("FunctionName")
internal interface Raw : Library {
    fun lw_terrain_info(terrain: Pointer?, info: LwInfo): Int

    fun lw_terrain_height(terrain: Pointer?, x: Double, z: Double, height: FloatArray): Int

    fun lw_terrain_normal(terrain: Pointer?, x: Double, z: Double, normal: LwVector): Int

    fun lw_terrain_free(terrain: Pointer?)

    fun lw_world_board(world: Pointer?, board: LwBoard): Int

    fun lw_world_tiles(world: Pointer?, items: LwTile, room: Long, count: LongArray): Int

    fun lw_world_tile_at(world: Pointer?, x: Double, z: Double, tile: LwTile): Int

    fun lw_terrain_set_chunk_size(terrain: Pointer?, cells: Int): Int

    fun lw_terrain_set_resolution(terrain: Pointer?, columns: Int): Int

    fun lw_terrain_set_view(terrain: Pointer?, distance: Double, bytes: Long): Int

    fun lw_terrain_move_viewer(terrain: Pointer?, x: Double, y: Double, z: Double, changes: LwChanges): Int

    fun lw_terrain_mesh_size(terrain: Pointer?, chunk: LwChunk.Value, size: LwMeshSize): Int

    fun lw_terrain_copy_mesh(terrain: Pointer?, chunk: LwChunk.Value, room: LwMeshSize.Value, positions: FloatArray, normals: FloatArray, indices: IntArray): Int

    fun lw_world_compile(region: Pointer?, threads: Int, progress: LwProgressFunction?, user: Pointer?, world: PointerByReference): Int

    fun lw_last_diagnostics(items: LwDiagnostic, room: Long, count: LongArray): Int

    fun lw_terrain_from_heights(heights: FloatArray, columns: Int, rows: Int, cell: Double, terrain: PointerByReference): Int

    fun lw_terrain_from_image(path: String, cell: Double, black: Float, white: Float, terrain: PointerByReference): Int

    fun lw_terrain_from_function(height: LwHeightFunction?, user: Pointer?, columns: Int, rows: Int, cell: Double, terrain: PointerByReference): Int

    fun lw_terrain_from_bundle(path: String, terrain: PointerByReference): Int

    fun lw_terrain_from_world(world: Pointer?, spacing: Double, terrain: PointerByReference): Int

    fun lw_terrain_feature(terrain: Pointer?, number: Long, feature: LwFeature): Int

    fun lw_terrain_feature_index(terrain: Pointer?, number: Long, index: LongArray): Int

    fun lw_world_height(world: Pointer?, x: Double, z: Double, height: FloatArray): Int

    fun lw_world_heights(world: Pointer?, west: Double, north: Double, spacing: Double, columns: Int, rows: Int, heights: FloatArray, room: Long): Int

    fun lw_world_ground(world: Pointer?, x: Double, z: Double, ground: LwGround): Int

    fun lw_world_field(world: Pointer?, name: String, x: Double, z: Double, value: FloatArray): Int

    fun lw_world_trait(world: Pointer?, name: String, x: Double, z: Double, value: LwTraitValue): Int

    fun lw_world_find(world: Pointer?, name: String, items: LwPlace, room: Long, count: LongArray): Int

    fun lw_world_near(world: Pointer?, x: Double, z: Double, radius: Double, items: LwPlace, room: Long, count: LongArray): Int

    fun lw_world_places_in_chunk(world: Pointer?, terrain: Pointer?, chunk: LwChunk.Value, items: LwPlace, room: Long, count: LongArray): Int

    fun lw_region_open(path: String, region: PointerByReference): Int

    fun lw_region_sample(name: String, region: PointerByReference): Int

    fun lw_region_from_text(text: String, region: PointerByReference): Int

    fun lw_region_from_heights(heights: FloatArray, columns: Int, rows: Int, cell: Double, region: PointerByReference): Int

    fun lw_region_add_file(region: Pointer?, path: String, bytes: ByteArray, length: Long): Int

    fun lw_region_set(region: Pointer?, key: String, value: String): Int

    fun lw_region_set_genome(region: Pointer?, genome: Long): Int

    fun lw_region_free(region: Pointer?)

    fun lw_last_error(): String

    fun lw_version(): String

    fun lw_world_way_by_road(world: Pointer?, fromX: Double, fromZ: Double, toX: Double, toZ: Double, reach: Double, items: LwWaypoint, room: Long, count: LongArray): Int

    fun lw_world_way_overland(world: Pointer?, fromX: Double, fromZ: Double, toX: Double, toZ: Double, maxSlope: Double, items: LwWaypoint, room: Long, count: LongArray): Int

    fun lw_world_info(world: Pointer?, info: LwWorldInfo): Int

    fun lw_world_expectations(world: Pointer?, items: LwExpectation, room: Long, count: LongArray): Int

    fun lw_world_grade(world: Pointer?, grade: LwGrade): Int

    fun lw_world_axes(world: Pointer?, items: LwAxis, room: Long, count: LongArray): Int

    fun lw_world_sprite(world: Pointer?, id: String, size: Int, pixels: ByteArray, room: Long): Int

    fun lw_world_free(world: Pointer?)
}
