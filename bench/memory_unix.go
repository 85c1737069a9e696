//go:build unix

package main

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

func peakMemory(state *os.ProcessState) (int64, error) {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0, errors.New("the system reported no resource usage")
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(usage.Maxrss), nil //nolint:unconvert // it is an int32 on 32-bit systems
}
