package demosite

import (
	"strings"

	"golang.org/x/net/html"
)

// document is what the tests read from a page's HTML.
type document struct {
	isPage, noindex              bool
	lang, title, description     string
	h1, jsonLD                   []string
	headingLevels                []int
	canonicals, links, resources []string
	alternates                   map[string]string
	meta                         map[string]string
	words                        []string // of the main element
	altMissing, sizeMissing      bool
	emptyAnchor, relative        bool
}

func readDocument(root *html.Node, origin string) document {
	d := document{isPage: true, alternates: map[string]string{}, meta: map[string]string{}}
	for n := range root.Descendants() {
		if n.Type == html.ElementNode {
			d.read(n, origin)
		}
	}
	d.description, d.noindex = d.meta["description"], strings.Contains(d.meta["robots"], "noindex")
	return d
}

func (d *document) read(n *html.Node, origin string) {
	attr := map[string]string{}
	for _, a := range n.Attr {
		attr[a.Key] = a.Val
	}
	switch n.Data {
	case "html":
		d.lang = attr["lang"]
	case "title":
		d.title = text(n)
	case "meta":
		d.meta[attr["name"]+attr["property"]] = attr["content"]
	case "script":
		d.jsonLD = append(d.jsonLD, text(n))
	case "main":
		d.words = strings.Fields(text(n))
	case "h1", "h2", "h3", "h4", "h5", "h6":
		d.headingLevels = append(d.headingLevels, int(n.Data[1]-'0'))
		if n.Data == "h1" {
			d.h1 = append(d.h1, text(n))
		}
	case "a":
		d.links = append(d.links, attr["href"])
		d.emptyAnchor = d.emptyAnchor || text(n) == ""
	case "img":
		_, hasAlt := attr["alt"]
		d.resources = append(d.resources, attr["src"])
		d.altMissing = d.altMissing || !hasAlt
		d.sizeMissing = d.sizeMissing || attr["width"] == "" || attr["height"] == ""
	case "link":
		path, absolute := strings.CutPrefix(attr["href"], origin)
		switch attr["rel"] {
		case "stylesheet", "icon":
			d.resources = append(d.resources, path)
			return
		case "canonical":
			d.canonicals = append(d.canonicals, path)
		case "alternate":
			d.alternates[attr["hreflang"]] = path
		}
		d.relative = d.relative || !absolute
	}
}

func text(n *html.Node) string {
	var parts []string
	for child := range n.Descendants() {
		if child.Type == html.TextNode {
			parts = append(parts, child.Data)
		}
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}
