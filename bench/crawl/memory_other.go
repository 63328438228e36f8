//go:build !linux

package main

import (
	"errors"
	"os"
)

func peakMemory(*os.ProcessState) (int64, error) {
	return 0, errors.New("the benchmark measures memory only on Linux")
}
