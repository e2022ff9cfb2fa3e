// Package landwright compiles regions into worlds, and cuts terrain into chunks. landwright.h documents each call.
// Close each Region, World and Terrain when done with it.
package landwright

// #cgo CFLAGS: -I${SRCDIR}/..
// #cgo LDFLAGS: -llandwright
// #include "landwright.h"
import "C"

import (
	"runtime"
	"unsafe"
)

// Cgo gives an enum as a plain number.
type cStatus = uint32

// A list is asked for again if it is longer than this.
const firstRoom = 256

// Error is what every call that fails returns. A position off the map gives StatusOutside.
type Error struct {
	Status  Status
	Message string
	// Those of a compile that failed.
	Diagnostics []Diagnostic
}

func (failure *Error) Error() string { return failure.Message }

// Version is the library's, such as "0.1.0".
func Version() string { return C.GoString(C.lw_version()) }

func check(call func() cStatus) error {
	// The library keeps its message for each thread, and a goroutine may change threads.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if status := Status(call()); status != StatusOk {
		return &Error{Status: status, Message: C.GoString(C.lw_last_error())}
	}
	return nil
}

func one[Raw, T any](convert func(Raw) T, call func(*Raw) cStatus) (found T, err error) {
	var raw Raw
	if err = check(func() cStatus { return call(&raw) }); err == nil {
		found = convert(raw)
	}
	return found, err
}

func list[Raw, T any](convert func(Raw) T, call func(*Raw, C.size_t, *C.size_t) cStatus) ([]T, error) {
	for count := C.size_t(firstRoom); ; {
		items := make([]Raw, count)
		if err := check(func() cStatus { return call(&items[0], count, &count) }); err != nil {
			return nil, err
		}
		if int(count) <= len(items) {
			return copyAll(convert, items[:count]), nil
		}
	}
}

func copyAll[Raw, T any](convert func(Raw) T, items []Raw) []T {
	all := make([]T, len(items))
	for position, item := range items {
		all[position] = convert(item)
	}
	return all
}

func copyFloat(raw C.float) float32 { return float32(raw) }

// first points C at the start of a slice whose items it knows as Raw.
func first[Raw, T any](items []T) *Raw {
	if len(items) == 0 {
		return nil
	}
	return (*Raw)(unsafe.Pointer(&items[0]))
}

func text(words string) *C.char { return first[C.char](append([]byte(words), 0)) }

func checkFills(heights []float32, columns, rows uint32) error {
	if uint64(len(heights)) != uint64(columns)*uint64(rows) {
		return &Error{Status: StatusOutOfRange, Message: "the heights do not fill the grid"}
	}
	return nil
}
