-- Prints what world.rs prints.

local lw = require("landwright").load()

local function milli(value)
  return math.floor(value * 1000)
end

local function say(...)
  print(table.concat({ ... }, " "))
end

local function fails(status, call, ...)
  local worked, failure = pcall(call, ...)
  assert(not worked and failure.status == status, tostring(failure))
  return failure
end

local region = lw.sample("skirmish")
region:set_genome(7)
region:add_file("more.yml", assert(io.open("more.yml", "rb")):read("*a"))
region:set("include", "[more.yml]")
region:set("features.food.use", "haunted")
region:set("routes", "[{id: lane, connect: [start]}]")
local stages = {}
local world = region:compile(0, function(stage)
  stages[stage] = true
end)
say(world:info().fingerprint)
local passed = 0
for _, tested in ipairs(world:expectations()) do
  passed = passed + (tested.passed and 1 or 0)
end
say(world:info().name, passed, #world:find())

local start, other = unpack(world:find("start"))
local x, y, z = start.x, start.y, start.z
say(start.address, milli(y), milli(world:height(x, z)))
local mill = world:find("food")[1]
say(mill.parent, mill.properties)
local ground = world:ground(x, z)
say(ground.biome, ground.material, ground.cost, milli(ground.normal.z))
local mood = world:trait("mood", mill.x, mill.z)
say(milli(world:field("slope", x, z)), mood.text, milli(world:heights(x, z, 2, 3, 2)[5]))
local road = world:way_by_road(x, z, other.x, other.z, 99)
local walk = world:way_overland(x, z, other.x, other.z, 25)
say(#world:near(x, z, 500), milli(road[#road].distance), milli(walk[#walk].distance))
say(world:board().rows, #world:tiles(), world:tile_at(x, z).column)
local sum = 0
for byte in world:sprite("units/scout", 16):gmatch(".") do
  sum = sum + byte:byte()
end
say(sum, world:grade().verdict, world:axes()[2].name)

local terrain = world:terrain(2)
terrain:set_view(300, 2 ^ 24)
local _, load = terrain:move_viewer(x, y, z)
local mesh = terrain:mesh(load[1])
say(#load, mesh.index_count, milli(mesh.positions[4]), #world:places_in_chunk(terrain, load[1]))

say(milli(lw.region_from_heights({ 1, 2, 3, 4, 5, 6 }, 3, 2, 10):compile():info().width))
local bad = fails(lw.status.BAD_SOURCE, region.compile, lw.region_from_text("meta: {name: bad}\nterain: {}"))
say(bad.diagnostics[1].line, bad.diagnostics[1].message)

assert(world:height(-1, 0) == nil and stages.terrain)
fails(lw.status.BAD_SOURCE, lw.open_region, "gone.yml")
fails(lw.status.CANCELLED, region.compile, region, 1, function()
  return false
end)
fails(99, region.compile, region, 1, function()
  error({ status = 99 })
end)
fails(lw.status.NULL_POINTER, lw.region_from_text, nil)
fails(lw.status.OUT_OF_RANGE, region.set_genome, region, 0.37)
world:close()
fails(lw.status.NULL_POINTER, world.info, world)

local slope = lw.terrain_from_function(function(east)
  return 0.75 * east
end, 101, 101, 1)
slope:set_resolution(51)
slope:set_chunk_size(10)
assert(milli(slope:normal(3, 3).y) == 800 and slope:info().chunk_columns == 5)
-- It is asked often enough that LuaJIT would compile the loop.
for _ = 1, 500 do
  assert(slope:height(4, 4) == 3)
end
slope:close()
assert(lw.terrain_from_heights({ 0, 10, 20, 70 }, 2, 2, 4):height(1, 2) == 17.5)
local feature = lw.terrain_from_bundle("bundle"):feature(1)
assert(feature.snapshot:find(feature.pattern, 1, true) and lw.version():find("^%d"))
fails(lw.status.BAD_SOURCE, lw.terrain_from_image, "gone.png", 1, 0, 1)
