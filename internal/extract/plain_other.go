//go:build !amd64

package extract

func copyPlain(dst, src []byte, afterSpace bool) (read, written int) {
	return copyPlainWords(dst, src, afterSpace)
}
