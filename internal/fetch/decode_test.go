package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func pack(c coding, text string) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch c {
	case gzipCoding:
		w = gzip.NewWriter(&packed)
	case zlibCoding:
		w = zlib.NewWriter(&packed)
	case flateCoding:
		w, _ = flate.NewWriter(&packed, flate.DefaultCompression)
	case brotliCoding:
		w = brotli.NewWriterLevel(&packed, 2)
	case zstdCoding:
		w, _ = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
	default:
		return text
	}
	write(w, text)
	_ = w.Close()
	return packed.String()
}

// prose returns a page that compresses about as real ones do.
func prose(words int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	b.WriteString("<!doctype html>")
	for range words {
		fmt.Fprintf(&b, "<p>word %d", random.IntN(5000))
	}
	return b.String()
}

func labels() map[coding]string {
	return map[coding]string{gzipCoding: "gzip", zlibCoding: "deflate", flateCoding: "deflate", brotliCoding: "br", zstdCoding: "zstd"}
}

// encodedFetcher returns a function that fetches a body with the given Content-Type and Content-Encoding.
func encodedFetcher(t *testing.T) func(contentType, label, body string) *Result {
	site := sitetest.Serve(t, nil)
	c := clientFor(t, site.URL)
	return func(contentType, label, body string) *Result {
		site.Set("/", sitetest.Page{Header: http.Header{"Content-Encoding": {label}}, Handler: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			write(w, body)
		}})
		return get(t, c, site.URL)
	}
}

func TestEveryCodingIsReadUnderEveryLabel(t *testing.T) {
	text, fetch := prose(2000), encodedFetcher(t)
	for c := range codingCount {
		packed := pack(c, text)
		for _, label := range []string{"gzip", "X-GZIP", "deflate", "br", "zstd"} {
			t.Run(fmt.Sprintf("%d as %s", c, label), func(t *testing.T) {
				r := fetch("text/html", label, packed)
				wantBody(t, r, text)
				if r.Bytes != int64(len(text)) || r.Transferred != int64(len(packed)) {
					t.Errorf("%d bytes from %d, want %d from %d", r.Bytes, r.Transferred, len(text), len(packed))
				}
				r.Release()
			})
		}
	}
}

func TestOddEncodings(t *testing.T) {
	text, fetch := prose(200), encodedFetcher(t)
	zipped := pack(gzipCoding, text)
	const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
	for _, tc := range []struct{ name, contentType, label, body, want string }{
		{"stacked", "text/html", "deflate, gzip,br", pack(brotliCoding, pack(gzipCoding, pack(zlibCoding, text))), text},
		{"labelled twice, packed once", "text/html", "gzip, gzip", zipped, text},
		{"labelled once, packed twice", "text/html", "gzip", pack(gzipCoding, zipped), text},
		{"no label", "text/html", "", zipped, text},
		{"no label and no type", "", "gzip", zipped, text},
		{"a charset as label", "text/html", "UTF-8", text, text},
		{"a comment after the stream", "text/html", "gzip", zipped + "<!-- cached -->", text},
		{"two members", "text/html", "gzip", zipped + zipped, text + text},
		{"empty", "text/html", "gzip", "", ""},
		{"a download stays packed", "application/gzip", "", zipped, zipped},
		{"an image with a false label", "image/png", "gzip", png, png},
	} {
		t.Run(tc.name, func(t *testing.T) { wantBody(t, fetch(tc.contentType, tc.label, tc.body), tc.want) })
	}
}

func TestBombsAreCutAtTheLimit(t *testing.T) {
	bomb, fetch := strings.Repeat("a", 8<<20), encodedFetcher(t)
	for c, label := range labels() {
		r := fetch("text/html", label+", gzip", pack(gzipCoding, pack(c, bomb)))
		wantCut(t, r, "the body is larger than the limit of 1 MB")
		if string(r.Body) != bomb[:1<<20] || cap(r.Body) > 2<<20 {
			t.Errorf("%s: %d bytes in a buffer of %d", label, len(r.Body), cap(r.Body))
		}
		// The decompressor that was stopped halfway serves the next body.
		wantBody(t, fetch("text/html", label, pack(c, "<p>next")), "<p>next")
	}
}

func TestDamagedStreamsKeepTheirStart(t *testing.T) {
	text, fetch := prose(50000), encodedFetcher(t)
	for c, label := range labels() {
		packed := pack(c, text)
		r := fetch("text/html", label, packed[:len(packed)*3/4])
		wantCut(t, r, "the compressed body is damaged")
		if len(r.Body) < len(text)/2 || !strings.HasPrefix(text, string(r.Body)) {
			t.Errorf("%s: kept %d of %d bytes", label, len(r.Body), len(text))
		}
		wantBody(t, fetch("text/html", label, packed), text)
	}
}

func TestUnreadableBodiesFail(t *testing.T) {
	fetch := encodedFetcher(t)
	wantFailure(t, fetch("text/html", "gzip", "\x1f\x8b\x08\xff\xff\xff"), page.ProtocolFailed, "the compressed body is damaged", 1)
	wantFailure(t, fetch("text/html", "gzip", "\x00"), page.ProtocolFailed, "the compressed body is damaged", 1)
	onion := "core"
	for range maxLayers + 1 {
		onion = pack(gzipCoding, onion)
	}
	wantFailure(t, fetch("text/html", "gzip", onion), page.ProtocolFailed, "the body is compressed too many times over", 1)
}

func FuzzDecode(f *testing.F) {
	for c := range codingCount {
		f.Add([]byte(pack(c, prose(20))), uint8(c))
	}
	d := &decoder{buffers: &buffers{}}
	f.Fuzz(func(t *testing.T, data []byte, label uint8) {
		const limit = 4096
		raw := d.buffers.get(0)
		raw.data = append(raw.data, data...)
		body, _ := d.decode(raw, []coding{1 + coding(label)%(codingCount-1)}, true, limit)
		if int64(len(body.data)) > max(packedLimit(limit)+1, int64(len(data))) {
			t.Errorf("%d bytes passed a limit of %d", len(body.data), limit)
		}
		body.release()
	})
}
