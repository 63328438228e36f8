package search

import (
	"context"
	"database/sql"
	"sort"
	"strings"

	"github.com/klauspost/compress/s2"
)

// Document is an indexed page.
type Document struct {
	Number int
	// Title is the page's title, or else its h1 or its URL. Lang is the language that it was stemmed in.
	URL, Title, Description, Lang, Group string
	// Text is the main text, a line for each block.
	Text string
	// SnippetWidth is how many characters of the page a result may show, as its robots directives have it.
	SnippetWidth int
}

// Body returns the end of the text that snippets come from: all but a first line that repeats the title.
func (d Document) Body() string {
	if first, rest, more := strings.Cut(d.Text, "\n"); more && (strings.HasPrefix(d.Title, first) || strings.HasSuffix(d.Title, first)) {
		return rest
	}
	return d.Text
}

// Term is a folded word or a name with its postings, by rising document.
type Term struct {
	Key string
	// Shown is a word as the site spells it. It is empty for what is not to be offered to visitors.
	Shown    string
	Postings []Posting
}

// Stem lists the folded words of the site that have one stem, in the language of a page that they are on. For its
// key, see [StemKey] and [SpellingMark].
type Stem struct {
	Key   string
	Words []string
	// Compounds end in one of the words. They are found by these, and do not find them.
	Compounds []string
}

const selectDocuments = "SELECT number, url, title, description, lang, snippet, text FROM documents"

func (x *Index) scanDocument(rows *sql.Rows) (d Document, err error) {
	var block sql.RawBytes
	if err := rows.Scan(&d.Number, &d.URL, &d.Title, &d.Description, &d.Lang, &d.SnippetWidth, &block); err != nil {
		return d, err
	}
	text, err := s2.Decode(nil, block)
	d.Text = string(text)
	groups := x.info.Groups
	if at := sort.Search(len(groups), func(i int) bool { return groups[i].First+groups[i].Count > d.Number }); at < len(groups) && groups[at].First <= d.Number {
		d.Group = groups[at].Name
	}
	return d, err
}

// EachDocument calls visit with every document, by rising number.
func (x *Index) EachDocument(ctx context.Context, visit func(Document) error) error {
	return eachRow(ctx, x, selectDocuments+" ORDER BY number", x.scanDocument, visit)
}

// EachWord calls visit with every folded word, in byte order. The postings are valid during the call.
func (x *Index) EachWord(ctx context.Context, visit func(Term) error) error {
	return x.eachTerm(ctx, "SELECT key, shown, list FROM words CROSS JOIN postings ON id = postings ORDER BY key", visit)
}

// EachName calls visit with every name, in byte order. A name is a whole title, heading or link text of a few
// words: its folded words, joined by spaces. The postings are valid during the call.
func (x *Index) EachName(ctx context.Context, visit func(Term) error) error {
	return x.eachTerm(ctx, "SELECT key, '', list FROM names CROSS JOIN postings ON id = postings ORDER BY key", visit)
}

func (x *Index) eachTerm(ctx context.Context, query string, visit func(Term) error) error {
	var t Term
	return eachRow(ctx, x, query, func(rows *sql.Rows) (Term, error) {
		var list sql.RawBytes
		err := rows.Scan(&t.Key, &t.Shown, &list)
		if t.Postings = t.Postings[:0]; err == nil {
			err = eachPosting(list, x.info.Pages, func(p Posting) { t.Postings = append(t.Postings, p) })
		}
		return t, err
	}, visit)
}

// EachStem calls visit with every stem, in byte order.
func (x *Index) EachStem(ctx context.Context, visit func(Stem) error) error {
	return eachRow(ctx, x, "SELECT key, words, compounds FROM stems ORDER BY key", func(rows *sql.Rows) (s Stem, err error) {
		var list, compounds string
		err = rows.Scan(&s.Key, &list, &compounds)
		s.Words, s.Compounds = strings.Fields(list), strings.Fields(compounds)
		return s, err
	}, visit)
}

// eachRow returns an error of visit as it is, since that says nothing about the index.
func eachRow[T any](ctx context.Context, x *Index, query string, scan func(*sql.Rows) (T, error), visit func(T) error) error {
	var refusal error
	err := x.with(ctx, func(db *database) error {
		return db.each(ctx, query, func(rows *sql.Rows) error {
			value, err := scan(rows)
			if err != nil {
				return err
			}
			refusal = visit(value)
			return refusal
		})
	})
	if refusal != nil {
		return refusal
	}
	return x.explain(err)
}
