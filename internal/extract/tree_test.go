package extract

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	dom "golang.org/x/net/html"

	"github.com/crawlgauge/crawlgauge/internal/extract/realpages"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// outline is what a full parser's tree and a Document can both say.
type outline struct{ Titles, Headings, Links []string }

func squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

func outlineOf(doc *page.Document, describe func(l page.Link) string) (o outline) {
	for _, title := range doc.Titles {
		o.Titles = append(o.Titles, string(title.Place)+squeeze(title.Text))
	}
	for _, h := range doc.Headings {
		o.Headings = append(o.Headings, squeeze(h.Text))
	}
	for _, l := range doc.Links {
		if l.Type == page.LinkA {
			o.Links = append(o.Links, string(doc.Targets[l.Target])+" "+describe(l))
		}
	}
	return o
}

func parsedOutline(t *testing.T, body []byte, describe func(a *dom.Node) string) (o outline) {
	root, err := dom.ParseWithOptions(bytes.NewReader(body), dom.ParseOptionEnableScripting(false))
	if err != nil {
		t.Fatal(err)
	}
	base := weburl.NewBase(pageURL, nil)
	for n := range root.Descendants() {
		if n.Type != dom.ElementNode || within(n, "template") {
			continue
		}
		switch href, has := attribute(n, "href"); {
		case n.Data == "title" && n.Namespace == "" && within(n, "head"):
			o.Titles = append(o.Titles, "head"+textOf(n))
		case n.Data == "title" && n.Namespace == "":
			o.Titles = append(o.Titles, "body"+textOf(n))
		case len(n.Data) == 2 && n.Data[0] == 'h' && n.Data != "hr":
			o.Headings = append(o.Headings, headingOf(n))
		case (n.Data == "a" || n.Data == "area") && has && n.Namespace != "math":
			if target, _, err := base.Resolve(href); err == nil {
				o.Links = append(o.Links, string(target)+" "+describe(n))
			}
		}
	}
	return o
}

func within(n *dom.Node, name string) bool {
	return slices.ContainsFunc(slices.Collect(n.Ancestors()), func(a *dom.Node) bool { return a.Data == name && a.Namespace == "" })
}

func attribute(n *dom.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// headingOf leaves out the permalink with which Sphinx ends a heading.
func headingOf(n *dom.Node) string {
	if last := n.LastChild; last != nil && last.Data == "a" && textOf(last) == "¶" {
		return strings.TrimSuffix(textOf(n), "¶")
	}
	return textOf(n)
}

func textOf(n *dom.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == dom.TextNode {
			text.WriteString(d.Data)
		}
	}
	return squeeze(text.String())
}

func TestAgreesWithParserOnRealPages(t *testing.T) {
	for _, site := range []string{realpages.Java, realpages.Python} {
		for _, p := range realpages.Sample(t, site, 15) {
			got := outlineOf(read(string(p.Body)), func(l page.Link) string {
				return strings.Repeat(squeeze(l.Anchor), bit(!l.Marks.Has(page.ImageAnchor)))
			})
			if want := parsedOutline(t, p.Body, textOf); !reflect.DeepEqual(got, want) {
				same(t, p.Path, got, want)
			}
		}
	}
}

// The markup leaves out what makes a parser move or copy nodes: open formatting elements and tables without cells.
func TestAgreesWithParserOnMisnestedMarkup(t *testing.T) {
	pieces := strings.Fields(`<nav> <nav> </nav> <div> </div> <p> </p> <ul> </ul> <li> </li> <dd> <dt> </dd> <span> </span> <x-y> </x-y>
		<button> </button> <h1> </h1> <h2> <table><tr><td> <td> <tr><td> </table> <object> </object> <svg> </svg> <g> </g> <math> </math>
		<head> </head> <body> <br> <title></title> <area/href=/> <area/href=/> <area/href=/>`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		body := "<!DOCTYPE html>"
		for range 1 + random.IntN(14) {
			body += pieces[random.IntN(len(pieces))]
		}
		body = strings.ReplaceAll(body, "<area/href=/>", "<img><area href=/>") // the image ends any SVG
		got := outlineOf(read(body), func(l page.Link) string { return l.Position.String() })
		want := parsedOutline(t, []byte(body), func(a *dom.Node) string {
			if within(a, "nav") {
				return "nav"
			}
			return "main"
		})
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gives %q, want %q", body, got, want)
		}
	}
}
