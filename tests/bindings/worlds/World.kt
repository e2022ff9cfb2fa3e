// Prints what world.rs prints.

import landwright.LandwrightException
import landwright.Region
import landwright.Status
import landwright.Terrain
import landwright.version
import java.io.File

fun milli(value: Number?) = Math.floor(value!!.toDouble() * 1000).toLong()

fun say(vararg words: Any?) = println(words.joinToString(" "))

fun fails(status: Status, call: () -> Any): LandwrightException {
    val failure = runCatching(call).exceptionOrNull() as LandwrightException
    check(failure.status == status)
    return failure
}

fun useTerrains() {
    Terrain.fromFunction(101, 101, 1.0) { x, _ -> (0.75 * x).toFloat() }.use { slope ->
        System.gc()
        slope.setResolution(51)
        slope.setChunkSize(10)
        check(slope.normal(3.0, 3.0)?.y == 0.8f && slope.info().chunkColumns == 5)
    }
    check(Terrain.fromHeights(floatArrayOf(0f, 10f, 20f, 70f), 2, 2, 4.0).height(1.0, 2.0) == 17.5f)
    val bundle = Terrain.fromBundle("bundle")
    check(bundle.featureIndex(1).toString() in bundle.feature(1).snapshot && version().isNotEmpty())
    fails(Status.BAD_SOURCE) { Terrain.fromImage("gone.png", 1.0, 0f, 1f) }
}

fun main() {
    val region = Region.sample("skirmish")
    region.setGenome(7)
    region.addFile("more.yml", File("more.yml").readBytes())
    region.set("include", "[more.yml]")
    region.set("features.food.use", "haunted")
    region.set("routes", "[{id: lane, connect: [start]}]")
    val world = region.compile()
    say(world.info().fingerprint)
    say(world.info().name, world.expectations().count { it.passed }, world.find().size)

    val (start, other) = world.find("start")
    val (x, y, z) = listOf(start.x, start.y, start.z)
    say(start.address, milli(y), milli(world.height(x, z)))
    val mill = world.find("food")[0]
    say(mill.parent, mill.properties)
    val ground = world.ground(x, z)!!
    say(ground.biome, ground.material, ground.cost, milli(ground.normal.z))
    say(milli(world.field("slope", x, z)), world.trait("mood", mill.x, mill.z)?.text, milli(world.heights(x, z, 2.0, 3, 2)[5]))
    val road = world.wayByRoad(x, z, other.x, other.z, 99.0)
    val walk = world.wayOverland(x, z, other.x, other.z, 25.0)
    say(world.near(x, z, 500.0).size, milli(road.last().distance), milli(walk.last().distance))
    say(world.board().rows, world.tiles().size, world.tileAt(x, z)?.column)
    say(world.sprite("units/scout", 16).sumBy { it.toInt() and 255 }, world.grade().verdict, world.axes()[1].name)

    val terrain = world.terrain(2.0)
    terrain.setView(300.0, 1L shl 24)
    val load = terrain.moveViewer(x, y, z).load
    val mesh = terrain.mesh(load[0])
    say(load.size, mesh.indices.size, milli(mesh.positions[4]), world.placesInChunk(terrain, load[0]).size)

    say(milli(Region.fromHeights(floatArrayOf(1f, 2f, 3f, 4f, 5f, 6f), 3, 2, 10.0).compile().info().width))
    val bad = fails(Status.BAD_SOURCE) { Region.fromText("meta: {name: bad}\nterain: {}").compile() }
    say(bad.diagnostics[0].line, bad.diagnostics[0].message)

    check(world.height(-1.0, 0.0) == null)
    fails(Status.BAD_SOURCE) { Region.open("gone.yml") }
    fails(Status.CANCELLED) { region.compile(1) { false } }
    fails(Status.INTERNAL) { region.compile(1) { throw LandwrightException(Status.INTERNAL, it) } }
    world.close()
    fails(Status.NULL_POINTER) { world.info() }
    useTerrains()
}
