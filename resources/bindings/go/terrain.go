package landwright

// #include <stdlib.h>
// #include "landwright.h"
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// Terrain is a heightfield cut into chunks, with one viewer. Use each from one goroutine at a time.
type Terrain struct {
	handle *C.LwTerrain
	// The height function, if it has one. It is in C's memory, since the library keeps its address.
	function *cgo.Handle
}

// Changes is what a move of the viewer changes.
type Changes struct{ Unload, Load []Chunk }

// Mesh has three floats for each position and each normal, and three indices for each triangle.
type Mesh struct {
	Positions, Normals []float32
	Indices            []uint32
}

func (chunk Chunk) raw() C.LwChunk {
	return C.LwChunk{column: C.uint32_t(chunk.Column), row: C.uint32_t(chunk.Row), level: C.uint32_t(chunk.Level)}
}

func newTerrain(create func(**C.LwTerrain) cStatus) (*Terrain, error) {
	return one(func(handle *C.LwTerrain) *Terrain { return &Terrain{handle: handle} }, create)
}

func TerrainFromHeights(heights []float32, columns, rows uint32, cell float64) (*Terrain, error) {
	if err := checkFills(heights, columns, rows); err != nil {
		return nil, err
	}
	return newTerrain(func(made **C.LwTerrain) cStatus {
		return C.lw_terrain_from_heights(first[C.float](heights), C.uint32_t(columns), C.uint32_t(rows), C.double(cell), made)
	})
}

func TerrainFromImage(path string, cell float64, black, white float32) (*Terrain, error) {
	return newTerrain(func(made **C.LwTerrain) cStatus {
		return C.lw_terrain_from_image(text(path), C.double(cell), C.float(black), C.float(white), made)
	})
}

func TerrainFromBundle(path string) (*Terrain, error) {
	return newTerrain(func(made **C.LwTerrain) cStatus { return C.lw_terrain_from_bundle(text(path), made) })
}

func TerrainFromFunction(height func(x, z float64) float32, columns, rows uint32, cell float64) (*Terrain, error) {
	user := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(user) = cgo.NewHandle(height)
	var made *C.LwTerrain
	err := check(func() cStatus {
		return C.lw_terrain_from_function(heightCallback, user, C.uint32_t(columns), C.uint32_t(rows), C.double(cell), &made)
	})
	terrain := &Terrain{made, (*cgo.Handle)(user)}
	if err != nil {
		terrain.Close()
		return nil, err
	}
	return terrain, nil
}

func (terrain *Terrain) Close() {
	C.lw_terrain_free(terrain.handle)
	if terrain.function != nil {
		terrain.function.Delete()
		C.free(unsafe.Pointer(terrain.function))
	}
	*terrain = Terrain{}
}

func (terrain *Terrain) Info() (Info, error) {
	return one(copyInfo, func(found *C.LwInfo) cStatus { return C.lw_terrain_info(terrain.handle, found) })
}

func (terrain *Terrain) Height(x, z float64) (float32, error) {
	return one(copyFloat, func(found *C.float) cStatus {
		return C.lw_terrain_height(terrain.handle, C.double(x), C.double(z), found)
	})
}

func (terrain *Terrain) Normal(x, z float64) (Vector, error) {
	return one(copyVector, func(found *C.LwVector) cStatus {
		return C.lw_terrain_normal(terrain.handle, C.double(x), C.double(z), found)
	})
}

func (terrain *Terrain) SetChunkSize(cells uint32) error {
	return check(func() cStatus { return C.lw_terrain_set_chunk_size(terrain.handle, C.uint32_t(cells)) })
}

func (terrain *Terrain) SetResolution(columns uint32) error {
	return check(func() cStatus { return C.lw_terrain_set_resolution(terrain.handle, C.uint32_t(columns)) })
}

func (terrain *Terrain) SetView(distance float64, bytes uint64) error {
	return check(func() cStatus { return C.lw_terrain_set_view(terrain.handle, C.double(distance), C.uint64_t(bytes)) })
}

func (terrain *Terrain) MoveViewer(x, y, z float64) (Changes, error) {
	copyChanges := func(lent C.LwChanges) Changes {
		return Changes{
			Unload: copyAll(copyChunk, unsafe.Slice(lent.unload, lent.unload_count)),
			Load:   copyAll(copyChunk, unsafe.Slice(lent.load, lent.load_count)),
		}
	}
	return one(copyChanges, func(found *C.LwChanges) cStatus {
		return C.lw_terrain_move_viewer(terrain.handle, C.double(x), C.double(y), C.double(z), found)
	})
}

func (terrain *Terrain) Mesh(chunk Chunk) (Mesh, error) {
	var size C.LwMeshSize
	if err := check(func() cStatus { return C.lw_terrain_mesh_size(terrain.handle, chunk.raw(), &size) }); err != nil {
		return Mesh{}, err
	}
	mesh := Mesh{make([]float32, 3*size.vertices), make([]float32, 3*size.vertices), make([]uint32, size.indices)}
	return mesh, check(func() cStatus {
		return C.lw_terrain_copy_mesh(terrain.handle, chunk.raw(), size,
			first[C.float](mesh.Positions), first[C.float](mesh.Normals), first[C.uint32_t](mesh.Indices))
	})
}

func (terrain *Terrain) Feature(number uint64) (Feature, error) {
	return one(copyFeature, func(found *C.LwFeature) cStatus {
		return C.lw_terrain_feature(terrain.handle, C.uint64_t(number), found)
	})
}

// FeatureIndex is a feature's Index in full.
func (terrain *Terrain) FeatureIndex(number uint64) (uint64, error) {
	return one(func(raw C.uint64_t) uint64 { return uint64(raw) }, func(found *C.uint64_t) cStatus {
		return C.lw_terrain_feature_index(terrain.handle, C.uint64_t(number), found)
	})
}
