package landwright

// #include "landwright.h"
// extern float landwrightHeight(void *user, double x, double z);
// extern LwBool landwrightProgress(void *user, char *stage);
import "C"

import (
	"math"
	"runtime/cgo"
	"unsafe"
)

var (
	heightCallback   = C.LwHeightFunction(C.landwrightHeight)
	progressCallback = C.LwProgressFunction(C.landwrightProgress)
)

// A panic cannot cross into the library, which reports the NaN instead.
//
//export landwrightHeight
func landwrightHeight(user unsafe.Pointer, x, z C.double) (height C.float) {
	defer func() {
		if recover() != nil {
			height = C.float(math.NaN())
		}
	}()
	function := (*cgo.Handle)(user).Value().(func(x, z float64) float32)
	return C.float(function(float64(x), float64(z)))
}

type listener struct {
	progress func(stage string) bool
	panicked any
}

//export landwrightProgress
func landwrightProgress(user unsafe.Pointer, stage *C.char) C.LwBool {
	to := (*cgo.Handle)(user).Value().(*listener)
	defer func() { to.panicked = recover() }()
	if to.progress == nil || to.progress(C.GoString(stage)) {
		return 1
	}
	return 0
}
