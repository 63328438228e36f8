package fetch

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

// coding is a compression format.
type coding uint8

const (
	plain coding = iota
	gzipCoding
	zlibCoding
	flateCoding
	brotliCoding
	zstdCoding
	codingCount
)

// maxLayers bounds stacked codings, each of which may cost a whole body's work.
const maxLayers = 4

var (
	errDamaged = errors.New("the compressed body is damaged")
	errLayers  = errors.New("the body is compressed too many times over")
)

// codingsOf lists the declared codings, outermost last. Unknown names, such as a charset, are ignored.
func codingsOf(h http.Header) []coding {
	var codings []coding
	for _, value := range slices.Concat(h["Content-Encoding"], h["Transfer-Encoding"]) {
		for name := range strings.SplitSeq(value, ",") {
			switch strings.ToLower(trimBlanks(name)) {
			case "gzip", "x-gzip":
				codings = append(codings, gzipCoding)
			case "deflate":
				codings = append(codings, flateCoding)
			case "br":
				codings = append(codings, brotliCoding)
			case "zstd":
				codings = append(codings, zstdCoding)
			}
		}
	}
	return codings
}

// magicOf recognises the formats whose first bytes are proof.
func magicOf(data []byte) coding {
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b\x08")):
		return gzipCoding
	case bytes.HasPrefix(data, []byte("\x28\xb5\x2f\xfd")):
		return zstdCoding
	default:
		return plain
	}
}

// packedLimit allows for data that compression makes a little larger.
func packedLimit(limit int64) int64 { return limit + limit/64 + 1024 }

// decode undoes the codings, trusting the bytes over their label. It takes over body, and returns more
// than limit bytes if there are more. With an error it returns what could be read.
//
// A text is unpacked even where no label asks for it. Any other file is left as it is: a .gz download
// is meant to be packed.
func (d *decoder) decode(body *buffer, codings []coding, text bool, limit int64) (*buffer, error) {
	var damage error
	for layer := 0; len(body.data) > 0; layer++ {
		label := plain
		if layer < len(codings) {
			label = codings[len(codings)-1-layer]
		} else if !text || magicOf(body.data) == plain {
			break
		}
		if layer == maxLayers {
			body.data = body.data[:0]
			return body, errLayers
		}
		inner, err := d.peel(body.data, label, packedLimit(limit))
		if inner != nil {
			body.release()
			body = inner
		}
		if err != nil {
			damage = errDamaged
		}
	}
	return body, damage
}

// peel undoes one layer. It returns nil if data is not compressed after all.
func (d *decoder) peel(data []byte, label coding, limit int64) (*buffer, error) {
	const usualRatio = 6 // for HTML; a buffer that proves too small is copied
	out := d.buffers.get(min(usualRatio*int64(len(data)), limit, leapFrom))
	unpack := func(c coding) error {
		out.data = out.data[:0]
		if err := d.unpack(out, c, data, limit); !errors.Is(err, io.EOF) {
			return err
		}
		return nil
	}
	if c := magicOf(data); c != plain {
		return out, unpack(c)
	}
	if label == flateCoding && hasZlibHeader(data) { // "deflate" means zlib, but servers send both.
		label = zlibCoding
	}
	if unpack(label) == nil {
		return out, nil
	}
	if http.DetectContentType(data) != "application/octet-stream" {
		out.release()
		return nil, nil
	}
	for _, c := range []coding{zlibCoding, brotliCoding, flateCoding} {
		if c != label && unpack(c) == nil && len(out.data) > 0 {
			return out, nil
		}
	}
	return out, unpack(label)
}

// hasZlibHeader checks the two bytes of RFC 1950 §2.2.
func hasZlibHeader(data []byte) bool {
	return len(data) >= 2 && data[0]&0x0f == 8 && data[0]>>4 <= 7 && (int(data[0])<<8|int(data[1]))%31 == 0
}
