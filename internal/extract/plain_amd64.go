package extract

// copyPlain is copyPlainWords with SSE2, which every x86-64 has. It takes sixteen bytes at a time.
//
//go:noescape
func copyPlain(dst, src []byte, afterSpace bool) (read, written int)
