package main

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// formsOf returns what the forms of a table lead to: the table sorted by each column either way, filtered by each,
// and searched. Its rows in the API are among them.
func formsOf(here *url.URL, root *html.Node) (links []*url.URL) {
	if !strings.Contains(here.Path, "/tables/") || !strings.HasPrefix(here.Path, "/crawls/") {
		return nil
	}
	add := func(path, name, value string) {
		links = append(links, &url.URL{Path: path, RawQuery: url.Values{name: {value}}.Encode()})
	}
	add("/api/v1"+here.Path, "limit", "1000")
	// Nearly every row has the first, some have the second, and none the third.
	for _, word := range []string{"e", "fo", "nowhere-at-all"} {
		add(here.Path, "search", word)
	}
	for n := range root.Descendants() {
		if n.Data != "option" || attribute(n.Parent, "name") != "column" {
			continue
		}
		column := attribute(n, "value")
		add(here.Path, "sort", column)
		add(here.Path, "sort", "-"+column)
		if add(here.Path, "filter", column+":set"); slices.Contains(strings.Fields(attribute(n, "data-ops")), "has") {
			add(here.Path, "filter", column+":has:fo")
		}
	}
	return links
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
