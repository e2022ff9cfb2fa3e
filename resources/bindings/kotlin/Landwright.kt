// Landwright's worlds and terrain chunks for Kotlin, through JNA on a 64-bit system. landwright.h documents each call.
// A call that fails throws a LandwrightException. Close each region, world and terrain when done with it.

package landwright

import com.sun.jna.Library
import com.sun.jna.Native
import com.sun.jna.Pointer
import com.sun.jna.Structure
import com.sun.jna.ptr.PointerByReference
import java.io.Closeable

/** `diagnostics` are those of a compile that failed. */
class LandwrightException(val status: Status, message: String, val diagnostics: List<Diagnostic> = emptyList()) :
    RuntimeException(message)

class Changes(val unload: List<Chunk>, val load: List<Chunk>)

class Mesh(val positions: FloatArray, val normals: FloatArray, val indices: IntArray)

// A list is asked for again if it is longer than this.
private const val FIRST_ROOM = 64

private val c: Raw by lazy { Native.load("landwright", Raw::class.java, mapOf(Library.OPTION_STRING_ENCODING to "UTF-8")) }

fun version(): String = c.lw_version()

// A newer library may have more of them.
private fun statusOf(number: Int): Status = Status.values().getOrElse(number) { Status.INTERNAL }

private fun check(status: Int) {
    if (status != Status.OK.ordinal) throw LandwrightException(statusOf(status), c.lw_last_error())
}

private fun isInside(status: Int): Boolean {
    if (status != Status.OUTSIDE.ordinal) check(status)
    return status == Status.OK.ordinal
}

private fun <T> one(room: T, call: (T) -> Int): T = room.also { check(call(it)) }

private fun <T> unlessOutside(room: T, call: (T) -> Int): T? = room.takeIf { isInside(call(it)) }

private fun created(call: (PointerByReference) -> Int): Pointer = one(PointerByReference(), call).value

private fun <T : Structure> list(make: (Pointer?) -> T, call: (T, Long, LongArray) -> Int): List<T> {
    var room = FIRST_ROOM
    while (true) {
        @Suppress("UNCHECKED_CAST")
        val items = make(null).toArray(room).asList() as List<T>
        val count = one(LongArray(1)) { call(items[0], room.toLong(), it) }[0].toInt()
        if (count <= room) return items.take(count)
        room = count
    }
}

private fun checkFills(heights: FloatArray, columns: Int, rows: Int) {
    if (heights.size.toLong() != columns.toLong() * rows) {
        throw LandwrightException(Status.OUT_OF_RANGE, "the heights do not fill the grid")
    }
}

private fun Chunk.raw(): LwChunk.Value {
    val raw = LwChunk.Value()
    raw.column = column
    raw.row = row
    raw.level = level
    return raw
}

/** The description of a kind of world. */
class Region private constructor(private var handle: Pointer?) : Closeable {
    companion object {
        fun open(path: String) = Region(created { c.lw_region_open(path, it) })

        fun sample(name: String) = Region(created { c.lw_region_sample(name, it) })

        fun fromText(text: String) = Region(created { c.lw_region_from_text(text, it) })

        fun fromHeights(heights: FloatArray, columns: Int, rows: Int, cell: Double): Region {
            checkFills(heights, columns, rows)
            return Region(created { c.lw_region_from_heights(heights, columns, rows, cell, it) })
        }
    }

    override fun close() {
        c.lw_region_free(handle)
        handle = null
    }

    fun addFile(path: String, contents: ByteArray) = check(c.lw_region_add_file(handle, path, contents, contents.size.toLong()))

    fun set(key: String, value: String) = check(c.lw_region_set(handle, key, value))

    fun setGenome(genome: Long) = check(c.lw_region_set_genome(handle, genome))

    /** `progress` hears each stage's name, and cancels by returning false or by throwing. */
    fun compile(threads: Int = 0, progress: (String) -> Boolean = { true }): World {
        val listener = Listener(progress)
        val made = PointerByReference()
        val status = c.lw_world_compile(handle, threads, listener, null, made)
        listener.thrown?.let { throw it }
        val diagnostics = list(::LwDiagnostic, c::lw_last_diagnostics).map { it.copied() }
        if (status != Status.OK.ordinal) throw LandwrightException(statusOf(status), c.lw_last_error(), diagnostics)
        return World(made.value, diagnostics)
    }
}

private class Listener(private val progress: (String) -> Boolean) : LwProgressFunction {
    var thrown: Throwable? = null

    override fun invoke(user: Pointer?, stage: Pointer?): Int {
        val answer = runCatching { progress(stage?.getString(0, "UTF-8").orEmpty()) }
        thrown = answer.exceptionOrNull()
        return if (answer.getOrDefault(false)) 1 else 0
    }
}

/** A compiled region. A question about a position off the map gives null. */
class World internal constructor(private var handle: Pointer?, val diagnostics: List<Diagnostic>) : Closeable {
    override fun close() {
        c.lw_world_free(handle)
        handle = null
    }

    fun info(): WorldInfo = one(LwWorldInfo()) { c.lw_world_info(handle, it) }.copied()

    fun expectations(): List<Expectation> =
        list(::LwExpectation) { items, room, count -> c.lw_world_expectations(handle, items, room, count) }.map { it.copied() }

    fun height(x: Double, z: Double): Float? = unlessOutside(FloatArray(1)) { c.lw_world_height(handle, x, z, it) }?.get(0)

    fun heights(west: Double, north: Double, spacing: Double, columns: Int, rows: Int): FloatArray =
        one(FloatArray(columns * rows)) { c.lw_world_heights(handle, west, north, spacing, columns, rows, it, it.size.toLong()) }

    fun ground(x: Double, z: Double): Ground? = unlessOutside(LwGround()) { c.lw_world_ground(handle, x, z, it) }?.copied()

    fun field(name: String, x: Double, z: Double): Float? =
        unlessOutside(FloatArray(1)) { c.lw_world_field(handle, name, x, z, it) }?.get(0)

    fun trait(name: String, x: Double, z: Double): TraitValue? =
        unlessOutside(LwTraitValue()) { c.lw_world_trait(handle, name, x, z, it) }?.copied()

    fun find(name: String = ""): List<Place> = places { items, room, count -> c.lw_world_find(handle, name, items, room, count) }

    fun near(x: Double, z: Double, radius: Double): List<Place> =
        places { items, room, count -> c.lw_world_near(handle, x, z, radius, items, room, count) }

    fun wayByRoad(fromX: Double, fromZ: Double, toX: Double, toZ: Double, reach: Double): List<Waypoint> =
        way { items, room, count -> c.lw_world_way_by_road(handle, fromX, fromZ, toX, toZ, reach, items, room, count) }

    fun wayOverland(fromX: Double, fromZ: Double, toX: Double, toZ: Double, maxSlope: Double): List<Waypoint> =
        way { items, room, count -> c.lw_world_way_overland(handle, fromX, fromZ, toX, toZ, maxSlope, items, room, count) }

    fun board(): Board = one(LwBoard()) { c.lw_world_board(handle, it) }.copied()

    fun tiles(): List<Tile> = list(::LwTile) { items, room, count -> c.lw_world_tiles(handle, items, room, count) }.map { it.copied() }

    fun tileAt(x: Double, z: Double): Tile? = unlessOutside(LwTile()) { c.lw_world_tile_at(handle, x, z, it) }?.copied()

    fun terrain(spacing: Double): Terrain = Terrain(created { c.lw_terrain_from_world(handle, spacing, it) })

    fun placesInChunk(terrain: Terrain, chunk: Chunk): List<Place> =
        places { items, room, count -> c.lw_world_places_in_chunk(handle, terrain.handle, chunk.raw(), items, room, count) }

    /** Rows of RGBA bytes, from the top. */
    fun sprite(id: String, size: Int = 64): ByteArray =
        one(ByteArray(4 * size * size)) { c.lw_world_sprite(handle, id, size, it, it.size.toLong()) }

    fun grade(): Grade = one(LwGrade()) { c.lw_world_grade(handle, it) }.copied()

    fun axes(): List<Axis> = list(::LwAxis) { items, room, count -> c.lw_world_axes(handle, items, room, count) }.map { it.copied() }

    private fun places(call: (LwPlace, Long, LongArray) -> Int) = list(::LwPlace, call).map { it.copied() }

    private fun way(call: (LwWaypoint, Long, LongArray) -> Int) = list(::LwWaypoint, call).map { it.copied() }
}

// An exception cannot cross into the library, which reports the NaN instead.
private class HeightFunction(private val height: (Double, Double) -> Float) : LwHeightFunction {
    override fun invoke(user: Pointer?, x: Double, z: Double): Float = runCatching { height(x, z) }.getOrDefault(Float.NaN)
}

/** A heightfield cut into chunks, with one viewer. */
class Terrain internal constructor(internal var handle: Pointer?) : Closeable {
    // Kept from the collector, for as long as the library may call it.
    private var function: LwHeightFunction? = null

    companion object {
        fun fromHeights(heights: FloatArray, columns: Int, rows: Int, cell: Double): Terrain {
            checkFills(heights, columns, rows)
            return Terrain(created { c.lw_terrain_from_heights(heights, columns, rows, cell, it) })
        }

        fun fromImage(path: String, cell: Double, black: Float, white: Float) =
            Terrain(created { c.lw_terrain_from_image(path, cell, black, white, it) })

        fun fromBundle(path: String) = Terrain(created { c.lw_terrain_from_bundle(path, it) })

        fun fromFunction(columns: Int, rows: Int, cell: Double, height: (x: Double, z: Double) -> Float): Terrain {
            val function = HeightFunction(height)
            val terrain = Terrain(created { c.lw_terrain_from_function(function, null, columns, rows, cell, it) })
            terrain.function = function
            return terrain
        }
    }

    override fun close() {
        c.lw_terrain_free(handle)
        handle = null
    }

    fun info(): Info = one(LwInfo()) { c.lw_terrain_info(handle, it) }.copied()

    fun height(x: Double, z: Double): Float? = unlessOutside(FloatArray(1)) { c.lw_terrain_height(handle, x, z, it) }?.get(0)

    fun normal(x: Double, z: Double): Vector? = unlessOutside(LwVector()) { c.lw_terrain_normal(handle, x, z, it) }?.copied()

    fun setChunkSize(cells: Int) = check(c.lw_terrain_set_chunk_size(handle, cells))

    fun setResolution(columns: Int) = check(c.lw_terrain_set_resolution(handle, columns))

    fun setView(distance: Double, bytes: Long = 128L shl 20) = check(c.lw_terrain_set_view(handle, distance, bytes))

    fun moveViewer(x: Double, y: Double, z: Double): Changes {
        val lent = one(LwChanges()) { c.lw_terrain_move_viewer(handle, x, y, z, it) }
        return Changes(chunksAt(lent.unload, lent.unloadCount), chunksAt(lent.load, lent.loadCount))
    }

    private fun chunksAt(first: Pointer?, count: Long): List<Chunk> {
        val size = LwChunk().size()
        return (0 until count).map {
            val raw = LwChunk(first?.share(it * size))
            raw.read()
            raw.copied()
        }
    }

    fun mesh(chunk: Chunk): Mesh {
        val size = one(LwMeshSize()) { c.lw_terrain_mesh_size(handle, chunk.raw(), it) }
        val room = LwMeshSize.Value()
        room.vertices = size.vertices
        room.indices = size.indices
        val floats = 3 * size.vertices.toInt()
        val mesh = Mesh(FloatArray(floats), FloatArray(floats), IntArray(size.indices.toInt()))
        check(c.lw_terrain_copy_mesh(handle, chunk.raw(), room, mesh.positions, mesh.normals, mesh.indices))
        return mesh
    }

    fun feature(number: Long): Feature = one(LwFeature()) { c.lw_terrain_feature(handle, number, it) }.copied()

    /** A feature's `index` in full. */
    fun featureIndex(number: Long): Long = one(LongArray(1)) { c.lw_terrain_feature_index(handle, number, it) }[0]
}
