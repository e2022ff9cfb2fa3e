package landwright

// #include "landwright.h"
import "C"

import (
	"runtime"
	"runtime/cgo"
	"unsafe"
)

// Region is the description of a kind of world.
type Region struct{ handle *C.LwRegion }

func newRegion(create func(**C.LwRegion) cStatus) (*Region, error) {
	return one(func(handle *C.LwRegion) *Region { return &Region{handle} }, create)
}

func OpenRegion(path string) (*Region, error) {
	return newRegion(func(made **C.LwRegion) cStatus { return C.lw_region_open(text(path), made) })
}

func Sample(name string) (*Region, error) {
	return newRegion(func(made **C.LwRegion) cStatus { return C.lw_region_sample(text(name), made) })
}

func RegionFromText(yaml string) (*Region, error) {
	return newRegion(func(made **C.LwRegion) cStatus { return C.lw_region_from_text(text(yaml), made) })
}

func RegionFromHeights(heights []float32, columns, rows uint32, cell float64) (*Region, error) {
	if err := checkFills(heights, columns, rows); err != nil {
		return nil, err
	}
	return newRegion(func(made **C.LwRegion) cStatus {
		return C.lw_region_from_heights(first[C.float](heights), C.uint32_t(columns), C.uint32_t(rows), C.double(cell), made)
	})
}

func (region *Region) Close() {
	C.lw_region_free(region.handle)
	region.handle = nil
}

func (region *Region) AddFile(path string, contents []byte) error {
	return check(func() cStatus {
		return C.lw_region_add_file(region.handle, text(path), first[C.uint8_t](contents), C.size_t(len(contents)))
	})
}

func (region *Region) Set(key, value string) error {
	return check(func() cStatus { return C.lw_region_set(region.handle, text(key), text(value)) })
}

func (region *Region) SetGenome(genome uint64) error {
	return check(func() cStatus { return C.lw_region_set_genome(region.handle, C.uint64_t(genome)) })
}

// Compile makes the world. If progress is not nil, it hears each stage's name and cancels by returning false.
func (region *Region) Compile(threads uint32, progress func(stage string) bool) (*World, error) {
	// The diagnostics are kept for the thread that compiled.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	to := &listener{progress: progress}
	user := cgo.NewHandle(to)
	defer user.Delete()
	var made *C.LwWorld
	err := check(func() cStatus {
		return C.lw_world_compile(region.handle, C.uint32_t(threads), progressCallback, unsafe.Pointer(&user), &made)
	})
	if to.panicked != nil {
		panic(to.panicked)
	}
	// With room and a count to write to, this cannot fail.
	diagnostics, _ := list(copyDiagnostic, func(items *C.LwDiagnostic, room C.size_t, count *C.size_t) cStatus {
		return C.lw_last_diagnostics(items, room, count)
	})
	if failure, failed := err.(*Error); failed {
		failure.Diagnostics = diagnostics
		return nil, failure
	}
	return &World{made, diagnostics}, nil
}
