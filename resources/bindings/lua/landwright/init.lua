-- Landwright's worlds and terrain chunks for LuaJIT. landwright.h documents each call.
-- A call that fails raises a table with a `status` and a `message`. A question about a position off the map gives
-- nil. Lists are tables that count from 1, and arrays of numbers are C arrays that count from 0.

local ffi = require("ffi")
local raw = require("landwright.raw")

-- A list is asked for again if it is longer than this.
local FIRST_ROOM = 256

local landwright = { status = raw.status }
local C

local Error = {
  __tostring = function(failure)
    return failure.message
  end,
}

local function fail(status, message, diagnostics)
  error(setmetatable({ status = status, message = message, diagnostics = diagnostics or {} }, Error))
end

local function check(status)
  if status ~= raw.status.OK then
    fail(tonumber(status), ffi.string(C.lw_last_error()))
  end
end

-- Calls `call` with the given arguments, none of which is dropped for being nil, and then with `more`.
local function call_with(call, more, ...)
  local count = select("#", ...)
  local all = { ... }
  for position, one in ipairs(more) do
    all[count + position] = one
  end
  return call(unpack(all, 1, count + #more))
end
-- C may call back into Lua only from code that is not compiled.
jit.off(call_with)

local function read(kind, call, ...)
  local found = ffi.new(kind .. "[1]")
  return call_with(call, { found }, ...), found
end

local function one(kind, call, ...)
  local status, found = read(kind, call, ...)
  check(status)
  return (raw.copy[kind] or tonumber)(found[0])
end

local function unless_outside(kind, call, ...)
  local status, found = read(kind, call, ...)
  if status == raw.status.OUTSIDE then
    return nil
  end
  check(status)
  return (raw.copy[kind] or tonumber)(found[0])
end

local function copied(kind, items, count)
  local all = {}
  for position = 1, tonumber(count) do
    all[position] = raw.copy[kind](items[position - 1])
  end
  return all
end

local function list(kind, call, ...)
  local count = ffi.new("size_t[1]", FIRST_ROOM)
  local room, items
  repeat
    room = count[0]
    items = ffi.new(kind .. "[?]", room)
    check(call_with(call, { items, room, count }, ...))
  until count[0] <= room
  return copied(kind, items, count[0])
end

local function floats(heights, columns, rows)
  if #heights ~= columns * rows then
    fail(raw.status.OUT_OF_RANGE, "the heights do not fill the grid")
  end
  return ffi.new("float[?]", #heights, heights)
end

-- A class whose objects own a handle, which is freed by `close` or when they are collected.
local function class(kind, free)
  local Class = {}
  Class.__index = Class

  function Class.create(call, ...)
    local status, made = read(kind .. "*", call, ...)
    check(status)
    return setmetatable({ handle = ffi.gc(made[0], C[free]) }, Class)
  end

  function Class:close()
    if self.handle then
      C[free](ffi.gc(self.handle, nil))
    end
    if self.callback then
      self.callback:free()
    end
    self.handle = nil
    self.callback = nil
  end

  return Class
end

local Region = class("LwRegion", "lw_region_free")
local World = class("LwWorld", "lw_world_free")
local Terrain = class("LwTerrain", "lw_terrain_free")

-- Call this first. With no path, the library is found as the system finds any other.
function landwright.load(path)
  C = ffi.load(path or "landwright")
  return landwright
end

function landwright.version()
  return ffi.string(C.lw_version())
end

function landwright.open_region(path)
  return Region.create(C.lw_region_open, path)
end

function landwright.sample(name)
  return Region.create(C.lw_region_sample, name)
end

function landwright.region_from_text(text)
  return Region.create(C.lw_region_from_text, text)
end

function landwright.region_from_heights(heights, columns, rows, cell)
  return Region.create(C.lw_region_from_heights, floats(heights, columns, rows), columns, rows, cell)
end

function landwright.terrain_from_heights(heights, columns, rows, cell)
  return Terrain.create(C.lw_terrain_from_heights, floats(heights, columns, rows), columns, rows, cell)
end

function landwright.terrain_from_image(path, cell, black, white)
  return Terrain.create(C.lw_terrain_from_image, path, cell, black, white)
end

function landwright.terrain_from_bundle(path)
  return Terrain.create(C.lw_terrain_from_bundle, path)
end

-- Close such a terrain when done with it, since LuaJIT has room for only so many callbacks.
function landwright.terrain_from_function(height, columns, rows, cell)
  -- An error cannot cross into the library, which reports the NaN instead.
  local callback = ffi.cast("LwHeightFunction", function(_, x, z)
    local worked, found = pcall(height, x, z)
    return worked and tonumber(found) or 0 / 0
  end)
  local worked, made = pcall(Terrain.create, C.lw_terrain_from_function, callback, nil, columns, rows, cell)
  if not worked then
    callback:free()
    error(made)
  end
  made.callback = callback
  return made
end

function Region:add_file(path, contents)
  check(C.lw_region_add_file(self.handle, path, contents, #contents))
end

function Region:set(key, value)
  check(C.lw_region_set(self.handle, key, value == nil and "" or tostring(value)))
end

function Region:set_genome(genome)
  if type(genome) == "number" and not (genome >= 0 and genome < 2 ^ 64 and genome % 1 == 0) then
    fail(raw.status.OUT_OF_RANGE, "`genome` is " .. genome .. ", and must be a whole number that is not negative")
  end
  check(C.lw_region_set_genome(self.handle, genome))
end

-- `progress` hears each stage's name, and cancels by returning false or by raising an error.
function Region:compile(threads, progress)
  local raised
  local callback = progress and ffi.cast("LwProgressFunction", function(_, stage)
    local worked, answer = pcall(progress, ffi.string(stage))
    if not worked then
      raised = answer
    end
    return worked and answer ~= false
  end)
  local worked, made = pcall(World.create, C.lw_world_compile, self.handle, threads or 0, callback, nil)
  if callback then
    callback:free()
  end
  if type(made) == "table" then
    made.diagnostics = list("LwDiagnostic", C.lw_last_diagnostics)
  end
  if not worked then
    error(raised or made, 0)
  end
  return made
end

function World:info()
  return one("LwWorldInfo", C.lw_world_info, self.handle)
end

function World:expectations()
  return list("LwExpectation", C.lw_world_expectations, self.handle)
end

function World:height(x, z)
  return unless_outside("float", C.lw_world_height, self.handle, x, z)
end

function World:heights(west, north, spacing, columns, rows)
  local found = ffi.new("float[?]", columns * rows)
  check(C.lw_world_heights(self.handle, west, north, spacing, columns, rows, found, columns * rows))
  return found
end

function World:ground(x, z)
  return unless_outside("LwGround", C.lw_world_ground, self.handle, x, z)
end

function World:field(name, x, z)
  return unless_outside("float", C.lw_world_field, self.handle, name, x, z)
end

function World:trait(name, x, z)
  return unless_outside("LwTraitValue", C.lw_world_trait, self.handle, name, x, z)
end

function World:find(name)
  return list("LwPlace", C.lw_world_find, self.handle, name or "")
end

function World:near(x, z, radius)
  return list("LwPlace", C.lw_world_near, self.handle, x, z, radius)
end

function World:way_by_road(from_x, from_z, to_x, to_z, reach)
  return list("LwWaypoint", C.lw_world_way_by_road, self.handle, from_x, from_z, to_x, to_z, reach)
end

function World:way_overland(from_x, from_z, to_x, to_z, max_slope)
  return list("LwWaypoint", C.lw_world_way_overland, self.handle, from_x, from_z, to_x, to_z, max_slope)
end

function World:board()
  return one("LwBoard", C.lw_world_board, self.handle)
end

function World:tiles()
  return list("LwTile", C.lw_world_tiles, self.handle)
end

function World:tile_at(x, z)
  return unless_outside("LwTile", C.lw_world_tile_at, self.handle, x, z)
end

function World:terrain(spacing)
  return Terrain.create(C.lw_terrain_from_world, self.handle, spacing)
end

function World:places_in_chunk(terrain, chunk)
  return list("LwPlace", C.lw_world_places_in_chunk, self.handle, terrain.handle, chunk)
end

-- A string of RGBA bytes, in rows from the top.
function World:sprite(id, size)
  size = size or 64
  local length = 4 * size * size
  local pixels = ffi.new("uint8_t[?]", length)
  check(C.lw_world_sprite(self.handle, id, size, pixels, length))
  return ffi.string(pixels, length)
end

function World:grade()
  return one("LwGrade", C.lw_world_grade, self.handle)
end

function World:axes()
  return list("LwAxis", C.lw_world_axes, self.handle)
end

function Terrain:info()
  return one("LwInfo", C.lw_terrain_info, self.handle)
end

function Terrain:height(x, z)
  return unless_outside("float", C.lw_terrain_height, self.handle, x, z)
end

function Terrain:normal(x, z)
  return unless_outside("LwVector", C.lw_terrain_normal, self.handle, x, z)
end

function Terrain:set_chunk_size(cells)
  check(C.lw_terrain_set_chunk_size(self.handle, cells))
end

function Terrain:set_resolution(columns)
  check(C.lw_terrain_set_resolution(self.handle, columns))
end

function Terrain:set_view(distance, bytes)
  check(C.lw_terrain_set_view(self.handle, distance, bytes or 128 * 2 ^ 20))
end

-- The chunks to drop, and then those to build.
function Terrain:move_viewer(x, y, z)
  local status, found = read("LwChanges", C.lw_terrain_move_viewer, self.handle, x, y, z)
  check(status)
  local lent = found[0]
  return copied("LwChunk", lent.unload, lent.unload_count), copied("LwChunk", lent.load, lent.load_count)
end

function Terrain:mesh(chunk)
  local status, size = read("LwMeshSize", C.lw_terrain_mesh_size, self.handle, chunk)
  check(status)
  local mesh = { vertex_count = tonumber(size[0].vertices), index_count = tonumber(size[0].indices) }
  mesh.positions = ffi.new("float[?]", 3 * mesh.vertex_count)
  mesh.normals = ffi.new("float[?]", 3 * mesh.vertex_count)
  mesh.indices = ffi.new("uint32_t[?]", mesh.index_count)
  local arrays = { mesh.positions, mesh.normals, mesh.indices }
  check(call_with(C.lw_terrain_copy_mesh, arrays, self.handle, chunk, size[0]))
  return mesh
end

-- Features are numbered from 0. Its `index` is in full.
function Terrain:feature(number)
  local feature = one("LwFeature", C.lw_terrain_feature, self.handle, number)
  feature.index = one("uint64_t", C.lw_terrain_feature_index, self.handle, number)
  return feature
end

return landwright
