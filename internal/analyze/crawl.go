package analyze

import (
	"context"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// Crawl is an analysed crawl, open for reading by one goroutine.
type Crawl struct {
	// ID is empty for a crawl outside the data folder. Path is where it is stored: File may be a snapshot.
	ID, Path string
	// Running says that a process is still adding to it.
	Running bool
	File    *store.File
	Info    store.Info
	// Setup has no secrets. Its output filter, groups, thresholds and mutes are those being looked through.
	Setup    *setup.Setup
	Scope    *scope.Scope
	Policies *walk.Policies
	Lens     *store.Lens
	Links    *store.Links
	// URLs counts all its URLs, and so is the last ID.
	URLs int

	// rows holds all rows once they have been read, unless there are more than maxKeptRows.
	rows []*store.Row
	// joinPass stands in for a pass over the rows while Together runs.
	joinPass func(rowVisitor) error
}

// maxKeptRows bounds the memory spent on sparing the readers of one crawl a second query, to about 30 MB.
const maxKeptRows = 50_000

// EachRow calls visit with every URL, hidden ones too, by rising ID. The rows must not be changed.
func (c *Crawl) EachRow(ctx context.Context, visit func(*store.Row)) error {
	switch {
	case c.joinPass != nil:
		return c.joinPass(visit)
	case c.URLs > maxKeptRows:
		return c.File.EachRow(ctx, visit)
	case c.rows != nil:
		for _, row := range c.rows {
			visit(row)
		}
		return ctx.Err()
	}
	rows := make([]*store.Row, 0, c.URLs)
	err := c.File.EachRow(ctx, func(row *store.Row) {
		visit(row)
		rows = append(rows, row)
	})
	if err == nil {
		c.rows = rows
	}
	return err
}

// ScanRows is EachRow for a visitor that keeps no row, but at most its strings.
func (c *Crawl) ScanRows(ctx context.Context, visit func(*store.Row)) error {
	if c.URLs > maxKeptRows {
		return c.File.ScanRows(ctx, visit)
	}
	return c.EachRow(ctx, visit)
}

// EachBareFinding calls visit with all findings, but with no more of each than the lens needs to judge it.
func (c *Crawl) EachBareFinding(ctx context.Context, visit func(store.Finding) error) error {
	if c.Lens.Mutes != nil {
		return c.File.EachFinding(ctx, visit)
	}
	return c.File.EachBareFinding(ctx, visit)
}

// Open prepares to read an analysed file through the output filter, groups and mutes of a setup.
func Open(ctx context.Context, file *store.File, s *setup.Setup) (*Crawl, error) {
	return OpenBeside(ctx, file, s, nil)
}

// OpenBeside is Open for a crawl that a newer one is compared with, which may have its lens stored.
func OpenBeside(ctx context.Context, file *store.File, s *setup.Setup, newer *Crawl) (*Crawl, error) {
	info, err := file.Info(ctx)
	if err != nil {
		return nil, err
	}
	files, err := file.RobotsFiles(ctx)
	if err != nil {
		return nil, err
	}
	c := &Crawl{Path: file.Path(), File: file, Info: info, Setup: s, Scope: scope.New(s, info.Entry)}
	c.Policies = walk.NewPolicies(s, c.Scope, files)
	if c.Links, err = file.Links(ctx); err != nil {
		return nil, err
	}
	if c.URLs, err = file.CountURLs(ctx); err != nil {
		return nil, err
	}
	return c, c.makeLens(ctx, newer)
}

// Complete reports whether the crawl requested all that its setup admits.
func (c *Crawl) Complete() bool { return c.Info.Ending == store.Complete }

// IsContent reports whether a page's content counts: it is HTML and indexable, or only kept from that by
// a signal that the crawl ignores.
func (c *Crawl) IsContent(r *store.Row) bool {
	if r.Kind != page.KindPage || !r.HTML {
		return false
	}
	barred := r.Flags & (page.Noindex | page.Canonicalized | page.Disallowed)
	return r.Indexable || r.Status == http.StatusOK && r.Redirect == 0 && barred != 0 && barred&^waived(c.Setup) == 0
}

// waived returns the signals against indexing that a setup ignores.
func waived(s *setup.Setup) (flags page.Flags) {
	if s.Ignore.Noindex {
		flags |= page.Noindex
	}
	if s.Ignore.Canonical {
		flags |= page.Canonicalized
	}
	return flags
}

// Browse returns some rows of a query on a table, through the lens.
func (c *Crawl) Browse(ctx context.Context, q store.Query, offset, limit int) (*store.Slice, error) {
	return c.File.Browse(ctx, c.Lens, q, offset, limit)
}

// statusDenied is what LinkedIn answers to every robot.
const statusDenied = 999

// Unverified reports whether a URL turned the crawler away or defeated its browser, so that it may well work for people.
func Unverified(r *store.Row) bool {
	switch {
	case r.State == page.Failed:
		return r.Reason == page.Blocked || r.Reason == page.PrivateAddress || r.Reason == page.ProxyFailed || r.Reason == page.RenderFailed
	case r.Status == http.StatusTooManyRequests, r.Status == statusDenied:
		return true
	default:
		return r.Kind == page.KindExternal && (r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden)
	}
}

// Injected reports whether a URL is one that Cloudflare adds to pages, such as the link for a hidden e-mail
// address, which only its script can follow. The site's owner does not answer for those.
func Injected(r *store.Row) bool { return strings.HasPrefix(r.URL.Path(), "/cdn-cgi/") }

// Broken reports whether a link to a URL leads nowhere. What only --scan guessed may be no link at all.
func Broken(r *store.Row) bool {
	return (r.State == page.Failed || r.Status >= http.StatusBadRequest) && !Unverified(r) && !r.Flags.Has(page.Guessed) && !Injected(r)
}
