package extract

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	origin             = "https://shop.test"
	pageURL weburl.URL = origin + "/shop/shoes/red"
)

var scanAll = Options{JS: true, JSON: true, CSS: true}

// read reads a UTF-8 page. headers are names and values in turn.
func read(body string, headers ...string) *page.Document {
	return readAs(Options{}, "text/html", body, append([]string{"Content-Type", "text/html; charset=utf-8"}, headers...)...)
}

func readAs(o Options, mediaType, body string, headers ...string) *page.Document {
	header := http.Header{}
	for i := 0; i < len(headers); i += 2 {
		header.Add(headers[i], headers[i+1])
	}
	return New(o).Read(pageURL, mediaType, header, []byte(body))
}

// links lists "type target", with the page's origin left out.
func links(doc *page.Document) []string {
	return each(doc, func(l page.Link) string {
		return fmt.Sprint(l.Type, " ", strings.TrimPrefix(string(doc.Targets[l.Target]), origin))
	})
}

func each[T any](doc *page.Document, field func(page.Link) T) []T {
	var values []T
	for _, l := range doc.Links {
		values = append(values, field(l))
	}
	return values
}

func same[T any](t *testing.T, input string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%.300q (-want +got):\n%s", input, diff)
	}
}
