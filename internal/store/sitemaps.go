package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// SitemapSource says how a crawl came to know of a sitemap.
type SitemapSource string

// The sources.
const (
	FromSetting SitemapSource = "setting" // --sitemap
	FromRobots  SitemapSource = "robots"
	FromGuess   SitemapSource = "guess" // /sitemap.xml, since robots.txt names none
	FromIndex   SitemapSource = "index"
)

// SitemapState says what a crawl did with a sitemap.
type SitemapState string

// The states.
const (
	SitemapRead    SitemapState = "read"    // to its end, whatever its flaws
	SitemapPartial SitemapState = "partial" // until a limit, or a flaw that hides the rest
	SitemapAbsent  SitemapState = "absent"  // the guess found no sitemap
	SitemapRepeat  SitemapState = "repeat"  // redirects make it the same file as another row
	SitemapSkipped SitemapState = "skipped" // a rule kept it from being requested
	SitemapFailed  SitemapState = "failed"  // an error status, or no whole answer
	SitemapPending SitemapState = "pending" // the crawl stopped before its turn
)

// Sitemap is one sitemap or index file that a crawl knows of.
type Sitemap struct {
	// ID counts from 1, in the order in which the files became known.
	ID     int
	URL    weburl.URL
	Source SitemapSource
	// Parent is the index that names it, or 0. Line is where that index or robots.txt does.
	Parent, Line int
	State        SitemapState
	// Reason says why it was skipped or got no answer; one on another site has page.NotChecked. Detail
	// says why it was not read whole.
	Reason page.Reason
	Detail string
	Status int
	// Final is where its redirects led, or "" without any.
	Final weburl.URL
	// Format is the reader's name for it, and "" unless it was read.
	Format string
	Index  bool
	// Bytes is its size after decompression.
	Bytes int64
	// Entries counts the pages it lists, or an index's sitemaps.
	Entries  int
	Problems []SitemapProblem
}

// SitemapProblem is a rule of the protocol that a file breaks Count times, first on Line.
type SitemapProblem struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Line     int    `json:"line"`
	Count    int    `json:"count"`
	Message  string `json:"message"`
	Fix      string `json:"fix"`
}

// Whole reports whether the crawl knows all that the file lists.
func (s *Sitemap) Whole() bool {
	return s.State == SitemapRead || s.State == SitemapAbsent || s.State == SitemapRepeat
}

// Sitemaps are all the files of a crawl, by rising ID. There are none under --no-sitemaps, or when the
// crawl stopped before it was through with the links.
type Sitemaps []Sitemap

// Retryable reports whether a sitemap failed, which resuming tries again.
func (all Sitemaps) Retryable() bool {
	return slices.ContainsFunc(all, func(s Sitemap) bool { return s.State == SitemapFailed })
}

// Whole reports whether the crawl looked for sitemaps and read all of them to their end, so that a URL
// without the in-sitemap flag is in none. It is also true of a site that has none.
func (all Sitemaps) Whole() bool {
	return len(all) > 0 && !slices.ContainsFunc(all, func(s Sitemap) bool { return !s.Whole() })
}

func saveSitemaps(ctx context.Context, tx *transaction, b *Batch) error {
	return replace(ctx, tx, "sitemap_files", slices.Values(b.Sitemaps), func(s Sitemap, row *cells) {
		problems, _ := json.Marshal(append([]SitemapProblem{}, s.Problems...)) // Strings and numbers cannot fail.
		row.int(int64(s.ID)).text(string(s.URL)).text(string(s.Source)).int(int64(s.Parent)).int(int64(s.Line))
		row.text(string(s.State)).text(string(s.Reason)).text(s.Detail).int(int64(s.Status)).text(string(s.Final))
		row.text(s.Format).bool(s.Index).int(s.Bytes).int(int64(s.Entries)).text(string(problems))
	})
}

// Sitemaps returns the sitemap files. That with an ID is at index ID-1.
func (f *File) Sitemaps(ctx context.Context) (Sitemaps, error) {
	var all Sitemaps
	const query = `SELECT id, url, source, parent, line, state, reason, detail, status, final, format, is_index, bytes, entries, problems
		FROM sitemap_files ORDER BY id`
	err := f.each(ctx, query, func(rows *sql.Rows) error {
		var s Sitemap
		var problems []byte
		err := rows.Scan(&s.ID, &s.URL, &s.Source, &s.Parent, &s.Line, &s.State, &s.Reason, &s.Detail, &s.Status, &s.Final, &s.Format, &s.Index, &s.Bytes, &s.Entries, &problems)
		if err != nil {
			return err
		}
		if s.ID != len(all)+1 || s.Parent < 0 || s.Parent >= s.ID || json.Unmarshal(problems, &s.Problems) != nil {
			return errPacking
		}
		all = append(all, s)
		return nil
	})
	return all, err
}
