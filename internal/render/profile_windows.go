package render

import "io/fs"

// isOurs is always true, as each user has a temporary folder of their own.
func isOurs(fs.FileInfo) bool { return true }
