package store

import (
	"errors"

	"golang.org/x/sys/windows"
)

// NoRoom reports whether a write failed for a full disk, a quota or a limit on the size of files.
func NoRoom(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) ||
		errors.Is(err, windows.ERROR_DISK_QUOTA_EXCEEDED) || errors.Is(err, windows.ERROR_FILE_TOO_LARGE)
}
