//go:build !windows

package cli

// prepareConsole has nothing to do where terminals obey escape sequences by themselves.
func prepareConsole() {}
