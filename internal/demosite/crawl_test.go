package demosite

import (
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"
)

// reply is what a visitor can learn from one URL. The tests read the shop only through HTTP and the HTML parser, and
// share no code with the crawler, so that the shop can serve as a known answer for it.
type reply struct {
	status   int
	location string
	header   http.Header
	body     string
	delay    time.Duration
	level    int // clicks from the home page, or -1
	document
}

// visit is a complete crawl. Its URLs are paths with queries.
type visit struct {
	t          *testing.T
	server     *httptest.Server
	replies    map[string]*reply
	inlinks    map[string]map[string]bool
	sitemap    []string
	disallowed []string
	skipped    map[string]bool // blocked, action and outside links
}

type writerKey struct{}

// serve starts an edition whose pages state their delay in a header instead of waiting.
func serve(t *testing.T, e edition) *visit {
	t.Helper()
	shop := newServer(newShop(e), func(ctx context.Context, d time.Duration) {
		ctx.Value(writerKey{}).(http.ResponseWriter).Header().Set("X-Delay", d.String())
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		shop.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), writerKey{}, w)))
	}))
	t.Cleanup(server.Close)
	return &visit{
		t: t, server: server,
		replies: map[string]*reply{}, inlinks: map[string]map[string]bool{}, skipped: map[string]bool{},
	}
}

// get requests a URL once, with header given as names and values in turn.
func (v *visit) get(path string, header ...string) *reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.server.URL+path, nil)
	if err != nil {
		v.t.Fatal(err)
	}
	request.Header.Set("Accept-Encoding", "identity") // TestDelivery covers compression
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := v.server.Client().Transport.RoundTrip(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	r := &reply{status: response.StatusCode, header: response.Header, body: string(body), level: -1}
	r.location = r.header.Get("Location")
	r.delay, _ = time.ParseDuration(r.header.Get("X-Delay")) // absent is none
	if r.status == http.StatusOK && strings.HasPrefix(r.header.Get("Content-Type"), "text/html") {
		root, err := html.Parse(strings.NewReader(r.body))
		if err != nil {
			v.t.Fatal(err)
		}
		r.document = readDocument(root, v.server.URL)
	}
	return r
}

func (v *visit) fetch(path string) *reply {
	if v.replies[path] == nil {
		v.replies[path] = v.get(path)
	}
	return v.replies[path]
}

// crawl visits an edition breadth first, then whatever only the sitemap, canonicals, hreflang and resources name.
func crawl(t *testing.T, e edition) *visit {
	t.Helper()
	v := serve(t, e)
	v.readRobotsAndSitemap()
	v.fetch("/").level = 0
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		if len(v.replies) > 5000 {
			t.Fatal("the shop does not end")
		}
		queue = append(queue, v.followLinks(queue[0])...)
	}
	for _, path := range v.sitemap {
		v.fetch(path)
	}
	var named []string
	for _, r := range v.replies {
		named = append(named, r.resources...)
		named = append(named, r.canonicals...)
		for _, path := range r.alternates {
			named = append(named, path)
		}
	}
	for _, path := range named {
		v.fetch(path)
	}
	return v
}

// followLinks requests what a page links, and returns the pages that are new.
func (v *visit) followLinks(source string) (found []string) {
	from := v.replies[source]
	for _, target := range from.links {
		if !strings.HasPrefix(target, "/") || v.blocked(target) || isAction(target) {
			v.skipped[target] = true
			continue
		}
		if v.inlinks[target] == nil {
			v.inlinks[target] = map[string]bool{}
		}
		if target != source {
			v.inlinks[target][source] = true
		}
		for ; target != "" && v.replies[target] == nil; target = v.replies[target].location {
			v.fetch(target).level = from.level + 1
			found = append(found, target)
		}
	}
	return found
}

func (v *visit) readRobotsAndSitemap() {
	var set struct {
		URLs []string `xml:"url>loc"`
	}
	for line := range strings.Lines(v.get("/robots.txt").body) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "Disallow":
			v.disallowed = append(v.disallowed, value)
		case "Sitemap":
			if err := xml.Unmarshal([]byte(v.get(strings.TrimPrefix(value, v.server.URL)).body), &set); err != nil {
				v.t.Fatal(err)
			}
		}
	}
	for _, url := range set.URLs {
		v.sitemap = append(v.sitemap, strings.TrimPrefix(url, v.server.URL))
	}
}

func (v *visit) blocked(path string) bool {
	return slices.ContainsFunc(v.disallowed, func(folder string) bool { return strings.HasPrefix(path, folder) })
}

func isAction(path string) bool {
	return strings.Contains(path, "?add-to-cart=") || strings.HasPrefix(path, "/wishlist/add/")
}

// indexable returns the pages that content checks apply to.
func (v *visit) indexable() map[string]*reply {
	pages := map[string]*reply{}
	for path, r := range v.replies {
		if r.isPage && !r.noindex && (len(r.canonicals) == 0 || r.canonicals[0] == path) {
			pages[path] = r
		}
	}
	return pages
}
