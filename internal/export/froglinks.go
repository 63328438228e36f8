package export

import (
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func frogLinkHeaders() []string {
	return []string{"Type", "Source", "Destination", "Alt Text", "Anchor", "Status Code", "Status", "Follow", "Rel", "Link Position", "Link Origin"}
}

// frogLinkColumns are the columns of links that link reads, in its order.
func frogLinkColumns() []string {
	return []string{"source", "target", "type", "anchor", "rel", "follow", "position", "target_status", "rendered_only"}
}

// likeLinks stands for the links of one page that look the same in the links table.
type likeLinks struct {
	target                 weburl.URL
	kind, anchor, position string
}

// frogLinks adds what the links table does not say. Its rows come by source, so one source is held at a time.
type frogLinks struct {
	*frog
	source any
	// images counts the links whose anchor is an image's alt text, and headers those from response headers.
	images, headers map[likeLinks]int
	out             []any
}

func (f *frogLinks) link(row []any) ([]any, error) {
	if row[0] != f.source {
		if err := f.load(row[0]); err != nil {
			return nil, err
		}
	}
	text := func(column int) string { return Plain(store.Text, row[column]) }
	like := likeLinks{weburl.URL(text(1)), text(2), text(3), text(6)}
	var alt, anchor any
	switch {
	case like.kind == "image" || take(f.images, like):
		alt = row[3]
	case like.kind == "a":
		anchor = row[3]
	}
	origin := "HTML"
	switch {
	case Plain(store.Boolean, row[8]) == "true":
		origin = "Rendered HTML"
	case like.kind == "redirect" || take(f.headers, like):
		origin = "HTTP"
	case like.kind == "css":
		origin = "CSS"
	}
	answered, _ := row[7].(int64)
	code, status := row[7], any("OK")
	if answered != http.StatusOK {
		code, status = frogStatus(answered, f.unanswered[like.target])
	}
	f.out = append(f.out[:0], frogLinkType(like.kind, text(4), origin), row[0], row[1], alt, anchor, code, status,
		Plain(store.Boolean, row[5]), row[4], frogPosition(like.position), origin)
	return f.out, nil
}

func take(counts map[likeLinks]int, like likeLinks) bool {
	if counts[like] == 0 {
		return false
	}
	counts[like]--
	return true
}

func (f *frogLinks) load(source any) error {
	f.source, f.images, f.headers = source, map[likeLinks]int{}, map[likeLinks]int{}
	id, err := f.find(source)
	if err != nil {
		return err
	}
	links, err := f.links.From(f.ctx, id)
	if err != nil {
		return err
	}
	var details *store.Details
	for _, l := range links {
		like := func() likeLinks { return likeLinks{f.urls[l.Target], l.Type.String(), l.Anchor, l.Position.String()} }
		if l.Marks.Has(page.ImageAnchor) {
			f.images[like()]++
		}
		if l.Type != page.LinkCanonical && l.Type != page.LinkHreflang && l.Type != page.LinkRefresh {
			continue
		}
		if details == nil {
			if details, err = f.file.Details(f.ctx, id); err != nil {
				return err
			}
		}
		if f.inHeader(l, &details.Facts) {
			f.headers[like()] = 1
		}
	}
	return nil
}

func (f *frogLinks) inHeader(l page.Link, facts *page.Facts) bool {
	names := func(r page.Reference) bool {
		return r.Place == page.Header && r.URL == f.urls[l.Target] && (l.Type == page.LinkCanonical || r.Lang == l.Anchor)
	}
	switch l.Type {
	case page.LinkCanonical:
		return slices.ContainsFunc(facts.Canonicals, names)
	case page.LinkHreflang:
		return slices.ContainsFunc(facts.Alternates, names)
	default:
		return facts.Refresh != nil && facts.Refresh.Place == page.Header
	}
}

func frogLinkType(kind, rel, origin string) string {
	origin, rendered := strings.CutPrefix(origin, "Rendered ")
	switch kind {
	case "a":
		return "Hyperlink"
	case "redirect":
		if rendered {
			return "JavaScript Redirect"
		}
		return "HTTP Redirect"
	case "refresh":
		return "Meta Refresh Redirect"
	case "canonical":
		return origin + " Canonical"
	case "hreflang":
		return origin + " Hreflang"
	case "pagination":
		if slices.Contains(strings.Fields(rel), "next") {
			return "Rel Next"
		}
		return "Rel Prev"
	case "frame":
		return "Iframe"
	case "image":
		return "Image"
	case "script":
		return "JavaScript"
	case "style":
		return "CSS"
	default:
		return "Misc"
	}
}

func frogPosition(position string) string {
	switch position {
	case "head":
		return "Head"
	case "nav":
		return "Navigation"
	case "header":
		return "Header"
	case "aside":
		return "Aside"
	case "footer":
		return "Footer"
	default:
		return "Content"
	}
}
