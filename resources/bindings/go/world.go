package landwright

// #include "landwright.h"
import "C"

// World is a compiled region. Any number of goroutines may use one at once.
type World struct {
	handle *C.LwWorld
	// The warnings and notices of its compile.
	Diagnostics []Diagnostic
}

func (world *World) Close() {
	C.lw_world_free(world.handle)
	world.handle = nil
}

func (world *World) Info() (WorldInfo, error) {
	return one(copyWorldInfo, func(found *C.LwWorldInfo) cStatus { return C.lw_world_info(world.handle, found) })
}

func (world *World) Expectations() ([]Expectation, error) {
	return list(copyExpectation, func(items *C.LwExpectation, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_expectations(world.handle, items, room, count)
	})
}

func (world *World) Height(x, z float64) (float32, error) {
	return one(copyFloat, func(found *C.float) cStatus {
		return C.lw_world_height(world.handle, C.double(x), C.double(z), found)
	})
}

func (world *World) Heights(west, north, spacing float64, columns, rows uint32) ([]float32, error) {
	found := make([]float32, uint64(columns)*uint64(rows))
	return found, check(func() cStatus {
		return C.lw_world_heights(world.handle, C.double(west), C.double(north), C.double(spacing),
			C.uint32_t(columns), C.uint32_t(rows), first[C.float](found), C.size_t(len(found)))
	})
}

func (world *World) Ground(x, z float64) (Ground, error) {
	return one(copyGround, func(found *C.LwGround) cStatus {
		return C.lw_world_ground(world.handle, C.double(x), C.double(z), found)
	})
}

func (world *World) Field(name string, x, z float64) (float32, error) {
	return one(copyFloat, func(found *C.float) cStatus {
		return C.lw_world_field(world.handle, text(name), C.double(x), C.double(z), found)
	})
}

func (world *World) Trait(name string, x, z float64) (TraitValue, error) {
	return one(copyTraitValue, func(found *C.LwTraitValue) cStatus {
		return C.lw_world_trait(world.handle, text(name), C.double(x), C.double(z), found)
	})
}

// Find lists all the places if name is empty.
func (world *World) Find(name string) ([]Place, error) {
	return list(copyPlace, func(items *C.LwPlace, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_find(world.handle, text(name), items, room, count)
	})
}

func (world *World) Near(x, z, radius float64) ([]Place, error) {
	return list(copyPlace, func(items *C.LwPlace, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_near(world.handle, C.double(x), C.double(z), C.double(radius), items, room, count)
	})
}

func (world *World) WayByRoad(fromX, fromZ, toX, toZ, reach float64) ([]Waypoint, error) {
	return list(copyWaypoint, func(items *C.LwWaypoint, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_way_by_road(world.handle, C.double(fromX), C.double(fromZ), C.double(toX), C.double(toZ),
			C.double(reach), items, room, count)
	})
}

func (world *World) WayOverland(fromX, fromZ, toX, toZ, maxSlope float64) ([]Waypoint, error) {
	return list(copyWaypoint, func(items *C.LwWaypoint, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_way_overland(world.handle, C.double(fromX), C.double(fromZ), C.double(toX), C.double(toZ),
			C.double(maxSlope), items, room, count)
	})
}

func (world *World) Board() (Board, error) {
	return one(copyBoard, func(found *C.LwBoard) cStatus { return C.lw_world_board(world.handle, found) })
}

func (world *World) Tiles() ([]Tile, error) {
	return list(copyTile, func(items *C.LwTile, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_tiles(world.handle, items, room, count)
	})
}

func (world *World) TileAt(x, z float64) (Tile, error) {
	return one(copyTile, func(found *C.LwTile) cStatus {
		return C.lw_world_tile_at(world.handle, C.double(x), C.double(z), found)
	})
}

func (world *World) Terrain(spacing float64) (*Terrain, error) {
	return newTerrain(func(made **C.LwTerrain) cStatus {
		return C.lw_terrain_from_world(world.handle, C.double(spacing), made)
	})
}

func (world *World) PlacesInChunk(terrain *Terrain, chunk Chunk) ([]Place, error) {
	return list(copyPlace, func(items *C.LwPlace, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_places_in_chunk(world.handle, terrain.handle, chunk.raw(), items, room, count)
	})
}

// Sprite gives rows of RGBA bytes, from the top.
func (world *World) Sprite(id string, size uint16) ([]byte, error) {
	pixels := make([]byte, 4*int(size)*int(size))
	return pixels, check(func() cStatus {
		return C.lw_world_sprite(world.handle, text(id), C.uint32_t(size), first[C.uint8_t](pixels), C.size_t(len(pixels)))
	})
}

func (world *World) Grade() (Grade, error) {
	return one(copyGrade, func(found *C.LwGrade) cStatus { return C.lw_world_grade(world.handle, found) })
}

func (world *World) Axes() ([]Axis, error) {
	return list(copyAxis, func(items *C.LwAxis, room C.size_t, count *C.size_t) cStatus {
		return C.lw_world_axes(world.handle, items, room, count)
	})
}
