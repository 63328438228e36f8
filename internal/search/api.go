// Package search makes a search index of a stored crawl, and answers queries from it.
package search

import (
	"context"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
)

var errUnfinished = errors.New("search: not written yet")

// Progress is told how many of the pages have been indexed. It may be nil.
type Progress func(done, total int)

// Stamp identifies all that an index of a crawl depends on: the crawl, its lens and the index's version.
func Stamp(_ *analyze.Crawl) string { return "" }

// Build writes the index of a crawl, as seen through its lens. The file at path is replaced whole or not at all.
func Build(_ context.Context, _ *analyze.Crawl, _ string, _ Progress) error { return errUnfinished }

// Open opens an index for searching.
func Open(_ context.Context, _ string) (*Index, error) { return nil, errUnfinished }

// Ensure opens the index at path, after building it if it is missing, damaged or has another Stamp.
func Ensure(_ context.Context, _ *analyze.Crawl, _ string, _ Progress) (*Index, error) {
	return nil, errUnfinished
}

// Index is an open index. It is safe for concurrent use, and does not need the crawl.
type Index struct{ info Info }

// Info describes an index.
type Info struct {
	Stamp string
	// Name and Entry are those of the crawl, and Crawled is when it began.
	Name, Entry string
	Crawled     time.Time
	// Pages counts the documents. They are numbered from 0, by group and then by URL.
	Pages int
	// Languages are those whose stemmers were used, the commonest first.
	Languages []string
	// Groups are by name. There are none when the crawl has no URL groups.
	Groups []Group
}

// Group is a URL group, whose documents have the numbers from First to First+Count-1.
type Group struct {
	Name         string
	First, Count int
}

// Info describes the index. The lists must not be changed.
func (x *Index) Info() Info { return x.info }

// Close waits for the running queries and closes the file.
func (x *Index) Close() error { return nil }

// Search answers a request. It fails only when the context ends or the file is damaged.
func (x *Index) Search(_ context.Context, _ Request) (*Answer, error) { return nil, errUnfinished }

// Document is an indexed page.
type Document struct {
	Number                               int
	URL, Title, Description, Lang, Group string
	// Text is the main text, a line for each block.
	Text string
}

// Posting says how much a term speaks for a document. Weight holds all that does not depend on the query:
// BM25 over the fields, and the link score.
type Posting struct {
	Document uint32
	Weight   uint16
}

// Term is a word or a name with its postings, by rising document.
type Term struct {
	Key      string
	Postings []Posting
}

// Stem lists the words of the site that have one stem in one language.
type Stem struct {
	Lang, Stem string
	Words      []string
}

// EachDocument calls visit with every document, by rising number.
func (x *Index) EachDocument(_ context.Context, _ func(Document) error) error { return errUnfinished }

// EachWord calls visit with every folded word, in byte order. The postings are valid during the call.
func (x *Index) EachWord(_ context.Context, _ func(Term) error) error { return errUnfinished }

// EachName calls visit with every name, in byte order. A name is a whole title, heading or link text of a few
// words: its folded words, joined by spaces.
func (x *Index) EachName(_ context.Context, _ func(Term) error) error { return errUnfinished }

// EachStem calls visit with every stem, in byte order.
func (x *Index) EachStem(_ context.Context, _ func(Stem) error) error { return errUnfinished }
