package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

const (
	maxQueryTime = 20 * time.Millisecond
	// commonWords is how many of the site's commonest words are searched for.
	commonWords = 100
)

// workload is one kind of query.
type workload struct {
	label    string
	requests []search.Request
}

// timeQueries asks each query once, for ten results with their snippets. Every kind must keep the limit.
func (b *bench) timeQueries(ctx context.Context, s site, index *search.Index, cases []testCase) error {
	common, err := commonest(ctx, index)
	if err != nil {
		return err
	}
	for _, w := range workloads(cases, common) {
		times := make([]time.Duration, len(w.requests))
		for i, request := range w.requests {
			began := time.Now()
			if _, err := index.Search(ctx, request); err != nil {
				return err
			}
			times[i] = time.Since(began)
		}
		slices.Sort(times)
		at := func(percent int) float64 { return times[(len(times)*percent+99)/100-1].Seconds() * 1000 }
		b.figure(w.label, "median %.1f ms, 95th percentile %.1f ms, slowest %.1f ms (%d queries)", at(50), at(95), at(100), len(times))
		b.require(at(95) < maxQueryTime.Seconds()*1000, s, "%s take %.1f ms at the 95th percentile, not under %v", w.label, at(95), maxQueryTime)
	}
	return nil
}

func workloads(cases []testCase, common []string) []workload {
	var names, prefixes, misspelt, words, pairs, phrases []search.Request
	typed := map[string]bool{}
	for _, c := range cases {
		names = append(names, search.Request{Text: c.query})
		for length := 1; length <= min(4, len(c.query)); length++ {
			if start := c.query[:length]; !typed[start] {
				typed[start], prefixes = true, append(prefixes, search.Request{Text: start, Prefix: true})
			}
		}
		if q, middle := c.query, len(c.query)/2; len(q) >= 5 {
			misspelt = append(misspelt, search.Request{Text: q[:middle] + q[middle+1:middle+2] + q[middle:middle+1] + q[middle+2:]})
		}
	}
	for i, word := range common {
		pair := word + " " + common[(i+1)%len(common)]
		words = append(words, search.Request{Text: word})
		pairs = append(pairs, search.Request{Text: pair})
		phrases = append(phrases, search.Request{Text: `"` + pair + `"`})
	}
	return []workload{
		{"names", names},
		{"their first 1 to 4 letters", prefixes},
		{"names with swapped letters", misspelt},
		{"the commonest words", words},
		{"pairs of those", pairs},
		{"those pairs as phrases", phrases},
	}
}

// commonest returns the words that are on the most pages.
func commonest(ctx context.Context, index *search.Index) ([]string, error) {
	var words []string
	pages := map[string]int{}
	err := index.EachWord(ctx, func(t search.Term) error {
		words, pages[t.Key] = append(words, t.Key), len(t.Postings)
		return nil
	})
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(pages[b], pages[a]) })
	return words[:min(len(words), commonWords)], err
}
