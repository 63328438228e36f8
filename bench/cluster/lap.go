package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const (
	pages   = 200
	latency = 150 * time.Millisecond
)

// slowSite is a tree in which a page has ten children.
func slowSite() sitetest.Pages {
	site := sitetest.Pages{}
	for i := range pages {
		p := sitetest.Page{Title: fmt.Sprint("Page ", i), Links: []string{"/"}, Delay: latency}
		for child := 10*i + 1; child <= 10*i+10 && child < pages; child++ {
			p.Links = append(p.Links, fmt.Sprint("/", child))
		}
		site["/"+strings.TrimPrefix(fmt.Sprint(i), "0")] = p
	}
	return site
}

// lap returns the time from queueing the crawls until all are done, on a new cluster whose machines are ready.
func lap(outer *scope, binary, admin string, workers int) (took time.Duration) {
	outer.must(within(outer.Context(), func(s *scope) {
		cluster := []string{"--database", servertest.NewDatabase(s, admin), "--storage", s.TempDir()}
		api := start(s, binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, cluster...)) + "/api/v1"
		for range workers {
			start(s, binary, append([]string{"worker", "--crawls", "1"}, cluster...))
		}
		var sites [crawls]*sitetest.Site
		for i := range sites {
			sites[i] = sitetest.Serve(s, slowSite())
		}
		var runs [crawls]projects.Run
		began := time.Now()
		for i, site := range sites {
			runs[i] = ask(s, http.MethodPost, api+"/runs", fmt.Sprintf(`{"settings": {"url": %q}}`, site.URL))
		}
		for i, r := range runs {
			runs[i] = ask(s, http.MethodGet, fmt.Sprintf("%s/runs/%d?wait_seconds=300", api, r.ID), "")
		}
		took = time.Since(began)
		for i, r := range runs {
			checkComplete(s, r, sites[i])
		}
	}))
	return took
}

func checkComplete(s *scope, r projects.Run, site *sitetest.Site) {
	if r.State != projects.Done || r.Ending != "complete" || r.Pages != pages {
		s.Fatalf("run %d has not crawled all %d pages: %+v", r.ID, pages, r)
	}
	for path := range slowSite() {
		if n := site.Count(path); n != 1 {
			s.Fatalf("run %d requested %s %d times", r.ID, path, n)
		}
	}
}

// start runs a machine with a home of its own until the scope ends. It returns once that is ready, with its origin if it has one.
func start(s *scope, binary string, args []string) string {
	home := s.TempDir()
	cmd := exec.CommandContext(s.Context(), binary, append(args, "--data-dir", home, "--json", "--quiet")...)
	cmd.Env, cmd.Stderr = []string{"HOME=" + home, "TMPDIR=" + home}, os.Stderr
	out, err := cmd.StdoutPipe()
	s.must(err)
	s.must(cmd.Start())
	s.Cleanup(func() { _ = cmd.Wait() }) // It has been killed.
	var ready struct {
		URL string `json:"url"`
	}
	if err := json.NewDecoder(out).Decode(&ready); err != nil {
		s.Fatalf("crawlgauge %s did not start: %v", args[0], err)
	}
	return strings.TrimSuffix(ready.URL, "/")
}

func ask(s *scope, method, url, body string) (r projects.Run) {
	request, err := http.NewRequestWithContext(s.Context(), method, url, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if s.must(err); response.StatusCode >= http.StatusMultipleChoices {
		s.Fatalf("%s %s: %s", method, url, answer)
	}
	s.must(json.Unmarshal(answer, &r))
	return r
}
