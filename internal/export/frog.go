package export

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// screamingFrog names the format with the headers and words of that program's own exports.
const screamingFrog = "screaming-frog"

// frog turns the rows of a public table, which decides their choice and order, into Screaming Frog's.
type frog struct {
	ctx   context.Context
	file  *store.File
	links *store.Links
	// urls and internal are indexed by ID. unanswered holds the reasons that frogStatus has words for.
	urls       []weburl.URL
	internal   []bool
	unanswered map[weburl.URL]page.Reason

	rows    store.Stream
	convert func(row []any) ([]any, error)
	err     error
}

func frogTable(ctx context.Context, c *analyze.Crawl, reader *store.Reader, q store.Query) (_ *table, err error) {
	// The rows end with ctx. Handing it to each look-up would start a goroutine for each.
	f := &frog{ctx: context.WithoutCancel(ctx), file: c.File, unanswered: map[weburl.URL]page.Reason{}}
	t := &table{name: strings.ToLower(q.Table), source: f}
	var headers []string
	if t.name == "pages" {
		headers, q.Columns, f.convert = frogPageHeaders(), []string{"url"}, f.page
	} else {
		headers, q.Columns, f.convert = frogLinkHeaders(), frogLinkColumns(), (&frogLinks{frog: f}).link
	}
	for _, name := range headers {
		t.columns = append(t.columns, store.Column{Name: name})
	}
	if f.links, err = c.File.Links(ctx); err != nil {
		return nil, err
	}
	err = c.File.EachLabel(ctx, func(l store.Label) {
		missing := int(l.ID) + 1 - len(f.urls)
		f.urls, f.internal = append(f.urls, make([]weburl.URL, missing)...), append(f.internal, make([]bool, missing)...)
		f.urls[l.ID], f.internal[l.ID] = l.URL, c.Scope.Zone(l.URL) == scope.Internal
		if code, _ := frogStatus(0, l.Reason); code != nil {
			f.unanswered[l.URL] = l.Reason
		}
	})
	if err != nil {
		return nil, err
	}
	_, f.rows, err = reader.Stream(ctx, q)
	return t, err
}

func (f *frog) Next() (row []any) {
	if row = f.rows.Next(); row != nil && f.err == nil {
		row, f.err = f.convert(row)
	}
	if f.err != nil {
		return nil
	}
	return row
}

func (f *frog) Close() error { return cmp.Or(f.err, f.rows.Close()) }

// find returns the ID of a URL in a row.
func (f *frog) find(url any) (page.ID, error) {
	return f.file.Find(f.ctx, weburl.URL(Plain(store.Text, url)))
}

// frogStatus returns Status Code and Status. The code is 0 for no answer, and null for a URL that was left out.
func frogStatus(status int64, reason page.Reason) (code any, text string) {
	if status != 0 {
		return status, http.StatusText(int(status))
	}
	switch reason {
	case page.ByRobots:
		text = "Blocked by robots.txt"
	case page.DNSFailed:
		text = "DNS Lookup Failed"
	case page.TimedOut:
		text = "Connection Timeout"
	case page.ConnectFailed:
		text = "Connection Refused"
	case page.TLSFailed, page.ProtocolFailed, page.Reset, page.ProxyFailed, page.PrivateAddress, page.Blocked:
		text = "Connection Error"
	default:
		return nil, ""
	}
	return status, text
}
