package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// urlPages is how many pages of single URLs are timed for each crawl. Of other screens, one of each kind is.
const urlPages = 10

// longestWork is how long a screen is waited for that says it is at work.
const longestWork = 5 * time.Minute

// screen is an address of the app with its times.
type screen struct {
	address       string
	status        int
	first, median time.Duration
	// worked is how long it said that it was at work.
	worked time.Duration
}

// walk times what the links from the start page lead to, as soon as it is found. It sends no form
// that changes anything.
func walk(ctx context.Context, origin string, runs int) ([]screen, error) {
	var screens []screen
	queue, seen, kinds, followed := []*url.URL{{Path: "/"}}, map[string]bool{"/": true}, map[string]int{}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		// The tools come last, because their work on a large crawl goes on for minutes.
		if at := slices.IndexFunc(queue, func(u *url.URL) bool { return !isTool(u.Path) }); at > 0 {
			queue[0], queue[at] = queue[at], queue[0]
		}
		here := queue[0]
		s, body, err := measure(ctx, origin, here.RequestURI(), runs)
		if err != nil {
			return nil, err
		}
		if body == nil {
			continue
		}
		// Every filtered table has links to sort it, so the views of a table have no end.
		if screens = append(screens, s); followed[here.Path] {
			continue
		}
		followed[here.Path] = true
		root, _ := html.Parse(bytes.NewReader(body)) // Only reading can fail.
		for _, link := range append(linksOf(root), formsOf(here, root)...) {
			next := here.ResolveReference(link)
			kind, room := kindOf(next)
			if next.Host == "" && next.Scheme == "" && !seen[next.RequestURI()] && kinds[kind] < room {
				seen[next.RequestURI()], queue = true, append(queue, next)
				kinds[kind]++
			}
		}
	}
	return screens, nil
}

// kindOf is the same for addresses that differ only in the values that they ask for. room is how many are timed.
func kindOf(u *url.URL) (kind string, room int) {
	if strings.HasSuffix(u.Path, "/url") {
		return u.Path, urlPages
	}
	var parts []string
	for name, values := range u.Query() {
		for _, value := range values {
			switch fields := strings.SplitN(value, ":", 3); name {
			case "filter":
				parts = append(parts, fields[:min(len(fields), 2)]...)
			case "sort", "list", "search":
				parts = append(parts, value)
			case "page":
				// The next page, or the last.
				parts = append(parts, name, fmt.Sprint(value == "2"))
			default:
				parts = append(parts, name)
			}
		}
	}
	slices.Sort(parts)
	return u.Path + "?" + strings.Join(parts, " "), 1
}

// measure returns no body for a download, which is no screen.
func measure(ctx context.Context, origin, address string, runs int) (s screen, _ []byte, _ error) {
	var times []time.Duration
	for {
		began := time.Now()
		status, body, err := get(ctx, origin+address)
		if body == nil || err != nil {
			return s, nil, err
		}
		times = append(times, time.Since(began))
		// Work that went on would slow the next screens down.
		for ; status == http.StatusAccepted && err == nil && !isTool(address) && time.Since(began) < longestWork; s.worked = time.Since(began) {
			time.Sleep(aim)
			status, body, err = get(ctx, origin+address)
		}
		if s.status = max(s.status, status); len(times) > runs || err != nil {
			slices.Sort(times[1:])
			s.address, s.first, s.median = address, times[0], times[len(times)/2]
			return s, body, err
		}
	}
}

func get(ctx context.Context, address string) (status int, body []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Disposition") != "" {
		return 0, nil, nil
	}
	if body, err = io.ReadAll(response.Body); err != nil {
		return 0, nil, fmt.Errorf("%s: %w", address, err)
	}
	return response.StatusCode, body, nil
}

func linksOf(root *html.Node) (links []*url.URL) {
	for n := range root.Descendants() {
		if n.Data != "a" || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "download" }) {
			continue
		}
		for _, a := range n.Attr {
			if link, err := url.Parse(a.Val); a.Key == "href" && err == nil {
				links = append(links, link)
			}
		}
	}
	return links
}
