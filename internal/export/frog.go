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
	scope *scope.Scope
	links *store.Links
	// labels is indexed by ID, and ids leads there.
	labels []store.Label
	ids    map[weburl.URL]page.ID

	rows    *store.Rows
	convert func(row []any) ([]any, error)
	err     error
}

func frogTable(ctx context.Context, c *analyze.Crawl, reader *store.Reader, q store.Query) (_ *table, err error) {
	// The rows end with ctx. Handing it to each look-up would start a goroutine for each.
	f := &frog{ctx: context.WithoutCancel(ctx), file: c.File, scope: c.Scope, ids: map[weburl.URL]page.ID{}}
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
		f.labels = append(f.labels, make([]store.Label, int(l.ID)+1-len(f.labels))...)
		f.labels[l.ID], f.ids[l.URL] = l, l.ID
	})
	if err != nil {
		return nil, err
	}
	f.rows, err = reader.Select(ctx, q)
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

// label returns what is known of a URL in a row.
func (f *frog) label(url any) store.Label {
	return f.labels[f.ids[weburl.URL(plain(store.Text, url))]]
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
