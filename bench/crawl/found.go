package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
)

// request is a line of nginx's access log.
type request struct {
	URI      string `json:"uri"`
	Status   int    `json:"status"`
	Type     string `json:"type"`
	Probe    string `json:"probe"`
	Protocol string `json:"protocol"`
	Encoding string `json:"encoding"`
}

// row is a line of `crawlgauge export FILE pages --format jsonl`.
type row struct {
	URL         string `json:"url"`
	State       string `json:"state"`
	Status      int    `json:"status"`
	ContentType string `json:"content_type"`
	Inlinks     int    `json:"inlinks"`
}

// found is what a crawler learnt of a site: the HTML pages and the broken link targets, as sets of keys.
type found struct{ pages, broken map[string]bool }

func readLog(path string) ([]request, error) {
	log, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	requests, err := decodeLines[request](log)
	return slices.DeleteFunc(requests, request.isProbe), err
}

// isProbe tells the requests with which crawlgauge tests the server from those for the site's pages.
func (r request) isProbe() bool {
	return r.Probe != "" || strings.HasPrefix(r.URI, "/crawlgauge-probe-")
}

func decodeLines[T any](text []byte) ([]T, error) {
	var values []T
	for line := range bytes.Lines(text) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			return nil, fmt.Errorf("reading %q: %w", line, err)
		}
		values = append(values, value)
	}
	return values, nil
}

// key names a URL by its decoded path and its query, since crawlers differ in port and in what they escape.
func key(address string) string {
	u, err := url.ParseRequestURI(address)
	if err != nil {
		return address
	}
	if u.RawQuery == "" {
		return u.Path
	}
	return u.Path + "?" + u.RawQuery
}

func isPage(status int, contentType string) bool {
	return status == http.StatusOK && strings.HasPrefix(contentType, "text/html")
}

// foundInLog reads a crawler's results from the server's side. Its broken targets are those of <a> links only if the
// crawler followed nothing else.
func foundInLog(requests []request) found {
	f := found{map[string]bool{}, map[string]bool{}}
	for _, r := range requests {
		if isPage(r.Status, r.Type) {
			f.pages[key(r.URI)] = true
		} else if r.Status >= http.StatusBadRequest {
			f.broken[key(r.URI)] = true
		}
	}
	return f
}

func foundInExport(rows []row) found {
	f := found{map[string]bool{}, map[string]bool{}}
	for _, r := range rows {
		if r.State == "fetched" && isPage(r.Status, r.ContentType) {
			f.pages[key(r.URL)] = true
		} else if r.Status >= http.StatusBadRequest && r.Inlinks > 0 {
			f.broken[key(r.URL)] = true
		}
	}
	return f
}

// repeated returns the URLs of the pages table that were requested more than once. A resource may be: a failed HEAD
// is confirmed with GET.
func repeated(requests []request, rows []row) []string {
	counts := map[string]int{}
	for _, r := range requests {
		counts[key(r.URI)]++
	}
	var keys []string
	for _, r := range rows {
		if counts[key(r.URL)] > 1 {
			keys = append(keys, key(r.URL))
		}
	}
	return keys
}

// missingFrom returns the keys of want that got lacks, sorted.
func missingFrom(got, want map[string]bool) []string {
	var keys []string
	for k := range want {
		if !got[k] {
			keys = append(keys, k)
		}
	}
	slices.Sort(keys)
	return keys
}
