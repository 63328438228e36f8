package crawl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Among this many URLs some share their 32 bits of hash.
func TestURLIndexTellsAllURLsApart(t *testing.T) {
	const count = 300_000
	urls := []weburl.URL{""}
	index := newURLIndex(func(id page.ID) weburl.URL { return urls[id] })
	wanted := []weburl.URL{weburl.URL("https://a.test/" + strings.Repeat("x", 2*chunkBytes))}
	for n := range count {
		wanted = append(wanted, weburl.URL(fmt.Sprint("https://a.test/", n)))
	}
	for i, u := range wanted {
		if id, quick := index.find(u), index.findAll(nil, wanted[i:i+1])[0]; id != 0 || quick != 0 {
			t.Fatalf("the new URL %s was found as %d and %d", u, id, quick)
		}
		urls = append(urls, index.keep(u))
		index.add(page.ID(i + 1))
	}
	left := 0
	for i, quick := range index.findAll(nil, wanted) {
		if id := index.find(wanted[i]); id != page.ID(i+1) || quick != 0 && quick != id {
			t.Fatalf("URL %d was found as %d and %d", i+1, id, quick)
		}
		if quick == 0 {
			left++
		}
	}
	if left > count/1000 {
		t.Errorf("findAll left %d URLs to find", left)
	}
}
