package tables

import (
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// trailLength is how many of the branches above the one shown are named.
const trailLength = 8

type structureView struct {
	Ways, Trail []ui.Link
	Clicks      bool
	// Picture is nil without pages.
	Picture *icicle
	Legend  []tag
	List    string
	Parts   []partRow
	// More counts the parts that are not listed.
	More int
}

type partRow struct {
	Name, Href, List string
	Pages            int
	Mix              []int
}

// legend names and colours the kinds of pages.
func legend() []tag {
	return []tag{{"Indexable", "good"}, {"Not indexable", "tb-neutral"}, {"Redirect", "fair"}, {"Error", "bad"}, {"Not checked", "quiet"}}
}

// String names the kinds that are there.
func (m mix) String() string {
	var words []string
	for kind, n := range m {
		if n > 0 {
			words = append(words, strings.ToLower(legend()[kind].Text)+" "+termtext.Number(int(n)))
		}
	}
	return strings.Join(words, ", ")
}

func (m mix) counts() (counts []int) {
	for _, n := range m {
		counts = append(counts, int(n))
	}
	return counts
}

// namer gives the branches of one tree their names and addresses.
type namer struct {
	crawl  *ui.Crawl
	clicks bool
}

// name returns a directory's path from its parent on, unless it is to be whole.
func (n namer) name(b *branch, whole bool) string {
	if b.node == 0 {
		return "All pages"
	}
	name := shorten(n.crawl, weburl.URL(b.key()))
	if whole || b.parent == nil || b.parent.node == 0 {
		return name
	}
	above := shorten(n.crawl, weburl.URL(b.parent.key()))
	if n.clicks {
		// The end of a path tells pages apart, and a box has room for little.
		if parts := strings.Split(strings.TrimSuffix(name, "/"), "/"); len(name) > 30 && len(parts) > 3 {
			return "…/" + name[len(strings.Join(parts[:len(parts)-2], "/"))+1:]
		}
		return name
	}
	return strings.TrimPrefix(name, above)
}

// href leads into a branch, or to the page of one that has no parts.
func (n namer) href(b *branch) string {
	switch {
	case b.isLeaf():
		return n.crawl.ToURL(weburl.URL(b.key()))
	case n.clicks:
		return n.crawl.To("/structure", "by", "clicks", "at", b.key())
	default:
		return n.crawl.To("/structure", "at", b.key())
	}
}

// list leads to the pages in a directory, or to those first found on a page.
func (n namer) list(b *branch) string {
	pages := store.From("pages")
	switch {
	case b.node == 0:
	case b.isLeaf():
		return n.href(b)
	case n.clicks:
		pages = pages.With("found_on", store.Eq, b.key()).With("level", store.Set, "")
	default:
		pages = pages.With("url", store.Starts, b.key())
	}
	return address(n.crawl.Paths, pages)
}

func (s screens) structure(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	n := namer{c, r.URL.Query().Get("by") == "clicks"}
	lead := "Each directory is as high as the pages in it. Choose one to go deeper."
	if n.clicks {
		lead = "Each page is as high as the pages whose shortest click path leads through it. Choose one to go deeper."
	}
	t, err := growTree(r.Context(), c.File, c.Lens, n.clicks)
	if err != nil {
		return err
	}
	top, err := t.find(r.Context(), r.URL.Query().Get("at"))
	if err != nil {
		return err
	} else if top == nil {
		return ui.Refuse(http.StatusNotFound, "the structure of this crawl has no such part; choose Structure in the menu to start from the top")
	}
	parts := top.parts()
	v := structureView{Clicks: n.clicks, Legend: legend(), List: n.list(top), More: top.partsInAll - len(parts), Ways: []ui.Link{
		{Text: "Directories", Href: c.To("/structure"), Current: !n.clicks}, {Text: "Click paths", Href: c.To("/structure", "by", "clicks"), Current: n.clicks},
	}}
	if top.all.total() > 0 {
		v.Picture = newIcicle(n, top)
	}
	for b := top; b != nil && top.parent != nil && len(v.Trail) < trailLength; b = b.parent {
		v.Trail = append(v.Trail, ui.Link{Text: n.name(b, false), Href: n.href(b), Current: b == top})
	}
	slices.Reverse(v.Trail)
	for _, part := range parts {
		v.Parts = append(v.Parts, partRow{n.name(part, n.clicks), n.href(part), n.list(part), part.all.total(), part.all.counts()})
	}
	if t.err != nil {
		return t.err
	}
	p := c.Page("Structure", "structure-screen", v)
	p.Lead = lead
	return s.Show(w, r, p)
}
