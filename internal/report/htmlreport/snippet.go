package htmlreport

import (
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/serp"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// previewsShown is the length of a list of previews.
const previewsShown = 6

// Snippet is a page as a search result would show it, for the template "snippet".
type Snippet struct {
	// Place is its URL as a trail. Href, unless empty, makes the title a link.
	Place, Href        string
	Title, Description Fitted
	URL                weburl.URL
}

// Fitted is a text in the room that a search result has for it. Pixels is the width of all of it.
type Fitted struct {
	Shown        string
	Pixels, Room int
}

// Cut reports whether the text does not fit.
func (f Fitted) Cut() bool { return f.Pixels > f.Room }

// Previewer makes snippets by the limits in pixels that a crawl is audited by.
type Previewer struct{ titleRoom, descriptionRoom int }

// NewPreviewer returns the previewer of a setup.
func NewPreviewer(s *setup.Setup) Previewer {
	return Previewer{int(audit.ThresholdOf(s, "title-long-px")), int(audit.ThresholdOf(s, "description-long-px"))}
}

// Snippet returns the search result of a page.
func (p Previewer) Snippet(u weburl.URL, title, description string) Snippet {
	_, place, _ := strings.Cut(u.Display(), "://")
	return Snippet{
		Place: clip(strings.ReplaceAll(strings.TrimSuffix(place, "/"), "/", " › "), nameLength), URL: u,
		Title: fit(title, p.titleRoom, serp.TitleWidth), Description: fit(description, p.descriptionRoom, serp.DescriptionWidth),
	}
}

// fit cuts a text that is too wide after its last whole word, or within a word if that would lose too much.
func fit(text string, room int, width func(string) int) Fitted {
	const ellipsis = " …"
	f := Fitted{Shown: clip(text, textLength), Pixels: width(text), Room: room}
	if !f.Cut() {
		return f
	}
	letters := []rune(f.Shown)
	n := sort.Search(len(letters), func(n int) bool { return width(string(letters[:n+1])+ellipsis) > room })
	kept := string(letters[:n])
	if at := strings.LastIndexByte(kept, ' '); at > len(kept)/2 && n < len(letters) && letters[n] != ' ' {
		kept = kept[:at]
	}
	f.Shown = strings.TrimSpace(kept) + ellipsis
	return f
}

// previews are the weightiest pages whose content counts: those whose texts are cut, and the others.
type previews struct{ Cut, Whole []Snippet }

func readPreviews(ctx context.Context, c *analyze.Crawl) (previews, error) {
	p := NewPreviewer(c.Setup)
	var cut, whole []*store.Row
	err := c.EachRow(ctx, func(r *store.Row) {
		if !c.IsContent(r) || !c.Lens.Shows(r.ID) {
			return
		}
		list := &whole
		if serp.TitleWidth(r.Title) > p.titleRoom || serp.DescriptionWidth(r.Description) > p.descriptionRoom {
			list = &cut
		}
		at, _ := slices.BinarySearchFunc(*list, r, weightierFirst)
		*list = slices.Insert(*list, at, r)[:min(len(*list)+1, previewsShown)]
	})
	snippets := func(rows []*store.Row) (all []Snippet) {
		for _, r := range rows {
			all = append(all, p.Snippet(r.URL, r.Title, r.Description))
		}
		return all
	}
	return previews{snippets(cut), snippets(whole)}, err
}

type previewList struct {
	Title, Remark string
	Snippets      []Snippet
}

func (b *builder) previewLists() (lists []previewList) {
	for _, l := range []previewList{
		{"Cut short in search results", "The most prominent pages whose title or description is too wide, by an estimate for a desktop.", b.extras.Previews.Cut},
		{"Shown whole", "The most prominent of the others. Every URL’s own page has its preview.", b.extras.Previews.Whole},
	} {
		l.Snippets = slices.Clone(l.Snippets)
		for i, s := range l.Snippets {
			l.Snippets[i].Href = b.to.ToURL(s.URL)
		}
		if len(l.Snippets) > 0 {
			lists = append(lists, l)
		}
	}
	return lists
}
