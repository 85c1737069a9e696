package main

import (
	"runtime"
	"runtime/debug"
)

// relaxCollector puts the first collection off until the heap has 96 MB, which most runs never
// reach. From then on the heap may double, as usual, so memory stays in step with the input.
func relaxCollector() {
	usual := debug.SetGCPercent(2400)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
