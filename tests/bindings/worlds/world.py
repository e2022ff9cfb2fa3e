"""Prints what world.rs prints, with the package that pip installed."""

import copy
import math
import signal
import unittest
from pathlib import Path

import landwright as lw
import numpy


def milli(value):
    return math.floor(float(value) * 1000)


def fails(status, call, *arguments):
    with unittest.TestCase().assertRaises(lw.LandwrightError) as caught:
        call(*arguments)
    assert caught.exception.status == status
    return caught.exception


library = lw.Library()
region = library.sample("skirmish")
region.set_genome(7)
region.add_file("more.yml", Path("more.yml").read_bytes())
region.set("include", "[more.yml]")
region.set("features.food.use", "haunted")
region.set("routes", "[{id: lane, connect: [start]}]")
stages = []
world = region.compile(progress=stages.append)
print(world.info().fingerprint)
print(world.info().name, sum(one.passed for one in world.expectations()), len(world.find()))

start, other, *_ = world.find("start")
x, y, z = start.x, start.y, start.z
print(start.address, milli(y), milli(world.height(x, z)))
mill = world.find("food")[0]
print(mill.parent, mill.properties)
ground = world.ground(x, z)
print(ground.biome, ground.material, ground.cost, milli(ground.normal.z))
mood = world.trait("mood", mill.x, mill.z)
print(milli(world.field("slope", x, z)), mood.text, milli(world.heights(x, z, 2, 3, 2)[1, 2]))
road = world.way_by_road((x, z), (other.x, other.z), 99)
walk = world.way_overland((x, z), (other.x, other.z), 25)
print(len(world.near(x, z, 500)), milli(road[-1].distance), milli(walk[-1].distance))
print(world.board().rows, len(world.tiles()), world.tile_at(x, z).column)
print(world.sprite("units/scout", 16).sum(), world.grade().verdict, world.axes()[1].name)

terrain = world.terrain(2)
terrain.set_view(300, 1 << 24)
_, load = terrain.move_viewer(x, y, z)
positions, _, triangles = terrain.mesh(load[0]).arrays()
print(len(load), triangles.size, milli(positions[1, 1]), len(world.places_in_chunk(terrain, load[0])))

print(milli(library.region_from_heights([[1, 2, 3], [4, 5, 6]], 10).compile().info().width))
bad = fails(lw.BAD_SOURCE, library.region_from_text("meta: {name: bad}\nterain: {}").compile)
print(bad.diagnostics[0].line, bad.diagnostics[0].message)

assert world.height(-1, 0) is None and "terrain" in stages
fails(lw.BAD_SOURCE, library.open_region, "gone.yml")
fails(lw.CANCELLED, region.compile, 1, lambda _: False)
unittest.TestCase().assertRaises(ZeroDivisionError, region.compile, 1, lambda _: 1 / 0)
# A job in the background starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
unittest.TestCase().assertRaises(KeyboardInterrupt, region.compile, 1, lambda _: signal.raise_signal(signal.SIGINT))
fails(lw.CANCELLED, region.compile, 1, lambda _: numpy.False_)

# A file may be any buffer, and a copy of a region frees nothing that the first still uses.
with library.region_from_heights(numpy.zeros((9, 9)), 10) as flat:
    flat.add_file("heights.r32", numpy.full((9, 9), 50, numpy.float32))
    flat.set("terrain.detail", 0)
    copy.copy(flat).close()
    assert flat.compile().height(40, 40) == 50

# A world that is closed during a call lasts until the call ends.
heights = library.c.lw_world_heights
library.c.lw_world_heights = lambda *arguments: (world.close(), heights(*arguments))
assert world.heights(x, z, 1, 1, 1)[0, 0] == numpy.float32(y)
fails(lw.NULL_POINTER, world.info)
