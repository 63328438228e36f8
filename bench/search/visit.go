package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"
)

// visitor searches a folder of static files in Chromium, each time as if for the first time.
type visitor struct {
	tab    context.Context
	server *httptest.Server
	// ask is a JavaScript function from a query to a promise of the first result's URL, or "".
	ask  string
	sent atomic.Int64
}

// counter counts the bodies that are sent. Nothing compresses them on the way.
type counter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counter) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}

// visitAll prints what first queries download, and how many find their page first. It returns the most bytes that a
// name took, and that share.
func (b *bench) visitAll(ctx context.Context, label, folder, ask string, cases []testCase) (worst int64, share float64, err error) {
	v := &visitor{ask: ask}
	files := http.FileServer(http.Dir(folder))
	v.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(counter{w, &v.sent}, r)
	}))
	defer v.server.Close()
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	defer stop()
	tab, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if v.tab = tab; chromedp.Do(tab, chromedp.Navigate("about:blank")) != nil {
		return 0, 0, fmt.Errorf("cannot start Chromium for the %s: install it", label)
	}

	var sizes []int64
	var first int
	var worstName string
	sample := evenly(cases, b.sample)
	for _, c := range sample {
		url, size, err := v.search(c.query)
		if err != nil {
			return 0, 0, err
		}
		if sizes = append(sizes, size); size > worst {
			worst, worstName = size, c.query
		}
		if c.foundBy(url) {
			first++
		}
	}
	slices.Sort(sizes)
	share = float64(first) / float64(len(sample))
	b.figure(label+", first place", "%.1f%% (%d of %d names, taken evenly from %d)", 100*share, first, len(sample), len(cases))
	b.figure(label+", first query", "median %d kB, worst %d kB (%s)", sizes[len(sizes)/2]/1000, worst/1000, worstName)
	var others string
	for _, query := range []string{"the", "string", "s", "read a file", `"of the"`, "java.util.List", "exeption"} {
		_, size, err := v.search(query)
		if err != nil {
			return 0, 0, err
		}
		others += fmt.Sprintf("%s: %d, ", query, size/1000)
	}
	b.figure(label+", other queries", "%skB", others[:len(others)-2]+" ")
	return worst, share, nil
}

// search loads the folder's page and searches. It returns the first result and the bytes of all that was loaded.
func (v *visitor) search(query string) (string, int64, error) {
	ctx, cancel := context.WithTimeout(v.tab, time.Minute)
	defer cancel()
	v.sent.Store(0)
	if err := chromedp.Do(ctx, chromedp.Navigate(v.server.URL+"/")); err != nil {
		return "", 0, err
	}
	literal, _ := json.Marshal(query) // A string has a JSON form.
	url, err := chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf("(%s)(%s)", v.ask, literal), chromedp.EvalAwaitPromise))
	if err != nil {
		return "", 0, fmt.Errorf("searching for %s: %w", query, err)
	}
	return url, v.sent.Load(), nil
}

// evenly returns so many cases at equal steps, or all for a count of 0.
func evenly(cases []testCase, count int) (sample []testCase) {
	if count <= 0 || count >= len(cases) {
		return cases
	}
	for i := range count {
		sample = append(sample, cases[i*len(cases)/count])
	}
	return sample
}
