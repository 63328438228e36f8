//go:build unix

package store

import (
	"errors"
	"syscall"
)

// NoRoom reports whether a write failed for a full disk, a quota or a limit on the size of files.
func NoRoom(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}
