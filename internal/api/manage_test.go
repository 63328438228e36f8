package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func paths(s shop) {
	file := filepath.Join(s.dir, s.older+".crawl")
	for _, ref := range []string{file, "../" + filepath.Base(s.dir) + "/" + s.older, "./" + s.older, s.older + ".crawl", "@" + file} {
		escaped := strings.ReplaceAll(url.PathEscape(ref), ".", "%2E")
		for _, route := range []string{"GET /crawls/%s", "GET /crawls/%s/summary", "GET /crawls/%s/tables/pages/export", "GET /crawls/%s/logs", "GET /crawls/%s/sitemap", "DELETE /crawls/%s"} {
			s.call(fmt.Sprintf(route, escaped), "", 404)
		}
		for path, field := range map[string]string{"summary": "previous", "report.html": "previous", "audit": "baseline", "compare": "old"} {
			s.call("GET /crawls/"+s.newer+"/"+path+"?"+field+"="+url.QueryEscape(ref), "", 422, "errors.0.location=query."+field)
		}
		s.call("PATCH /crawls/"+s.newer, fmt.Sprintf(`{"previous": %q}`, ref), 422, "errors.0.location=body.previous")
		s.call("POST /runs", fmt.Sprintf(`{"project": %q, "settings": {"previous": %q}}`, s.project, ref), 422, "errors.0.location=body.settings.previous")
	}
	s.call("DELETE /crawls/"+s.newer+"/logs/..%2F"+s.older+".crawl", "", 404)

	// A crawl from the shell may name a previous one outside the data folder.
	outside := filepath.Join(s.TempDir(), "outside.crawl")
	s.command("crawl", s.site.URL, "-o", outside)
	s.command("crawl", s.site.URL, "--previous", outside)
	fromShell := "/crawls/" + s.call("GET /crawls", "", 200).at("crawls.0.id")
	s.call("GET "+fromShell+"/summary", "", 200, "comparison=<nil>")
	for _, path := range []string{"", "/summary", "/settings", "/report.html", "/sitemap", "/robots/advice", "/compare?old=" + s.older} {
		if strings.Contains(s.call("GET "+fromShell+path, "", 200).text, "outside.crawl") {
			s.Errorf("%s names a file outside the data folder", path)
		}
	}
	s.call("DELETE "+fromShell, "", 204)

	// Were this file read, each of these settings would be valid, and would show its contents.
	named := filepath.Join(s.TempDir(), "settings.txt")
	for setting, contents := range map[string]string{"list": s.site.URL + "/marker", "exclude": "/marker", "robots_file": "User-agent: *\nDisallow: /marker"} {
		s.must(os.WriteFile(named, []byte(contents), 0o600))
		for _, value := range []string{named, "@" + named} {
			if value = fmt.Sprintf("%q", value); setting != "robots_file" {
				value = "[" + value + "]"
			}
			_, text := s.send("PUT /projects/"+s.project+"/settings", "application/json", fmt.Sprintf(`{"settings": {"url": %q, %q: %s}}`, s.site.URL, setting, value))
			if strings.Contains(text, "marker") || !strings.Contains(text, "settings.txt") && !strings.Contains(text, "body.settings."+setting) {
				s.Errorf("%s %s was not taken as text: %.400s", setting, value, text)
			}
		}
	}
	s.call("PUT /projects/"+s.project+"/settings", fmt.Sprintf(`{"settings": {"url": %q}}`, s.site.URL), 200)
}

// roundTrip has settings come back as they are sent, whichever way they were typed.
func roundTrip(s shop) {
	s.command("project", "set", s.project, "--max-pages=1_000", "--max-level=none", "--max-rate=30.5/s", "--no-resources", "--exclude=/x", "--timeout=9s")
	want := fmt.Sprintf(`{"exclude":["/x"],"max_level":null,"max_pages":1000,"max_rate":30.5,"no_resources":true,"timeout":"9s","url":%q,"user":"ann"}`, s.site.URL)
	project := "/projects/" + s.project
	for _, a := range []answer{s.call("GET "+project, "", 200), s.call("PUT "+project+"/settings", `{"settings": `+want+`}`, 200)} {
		if !strings.Contains(a.text, `"settings":{"values":`+want+`,"secrets":["cookie","user"]}`) {
			s.Errorf("got %.500s, want the settings %s and both secrets", a.text, want)
		}
	}
}

func runs(s shop) {
	asked, release := make(chan struct{}, 100), make(chan struct{})
	answer := sync.OnceFunc(func() { close(release) })
	defer answer()
	slow := sitetest.Serve(s.T, sitetest.Pages{"/": {Links: []string{"/slow"}}, "/slow": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		select {
		case <-release:
		case <-r.Context().Done():
		}
	}}})
	started := s.call("POST /runs", fmt.Sprintf(`{"settings": {"url": %q}}`, slow.URL), 202)
	run, project := "/runs/"+started.at("id"), started.at("project")
	<-asked
	crawl := s.call("GET "+run, "", 200, "state=running", "progress.phase=crawling").at("crawl")
	s.call("POST /runs", fmt.Sprintf(`{"project": %q}`, project), 409)
	s.call("DELETE /crawls/"+crawl, "", 409)
	s.call("GET /runs?open=true", "", 200, "total=1", "items.0.crawl="+crawl)
	s.call("GET /cluster/status", "", 200, "machines=[]", "runs.#=1", "runs.0.crawl="+crawl)
	s.call("POST "+run+"/pause", "", 202)
	s.call("GET "+run+"?wait_seconds=60", "", 200, "state=paused")
	s.call("POST "+run+"/resume", "", 202)
	<-asked
	s.call("POST "+run+"/stop", "", 202)
	s.call("GET "+run+"?wait_seconds=60", "", 200, "state=done")
	s.call("GET /crawls/"+crawl, "", 200, "complete=false")
	s.call("POST "+run+"/pause", "", 409)
	answer()
	resumed := s.call("POST /crawls/"+crawl+"/resume", "", 202)
	s.call("GET /runs/"+resumed.at("id")+"?wait_seconds=60", "", 200, "state=done", "pages=2")
	s.call("GET /cluster/status", "", 200, "runs=[]")
	s.call("DELETE /projects/"+project, "", 409)
	s.call("GET /crawls/"+crawl, "", 200)
	s.call("DELETE /projects/"+project+"?with_crawls=true", "", 204)
	s.call("GET /crawls/"+crawl, "", 404)
}

func schedules(s shop) {
	hook := sitetest.Serve(s.T, sitetest.Pages{"*": {}})
	plan := `{"repeat": "monthly", "first_run": "2130-01-31T03:00", "zone": %q, "keep_last": 3, "webhook": "` + hook.URL + "/" + secret + `"}`
	add := "POST /projects/" + s.project + "/schedules"
	s.call(add, fmt.Sprintf(plan, "Mars/Olympus"), 422, "errors.0.location=body.zone")
	s.call(add, `{"repeat": "daily", "first_run": "soon", "zone": "UTC"}`, 422, "errors.0.location=body.first_run")
	schedule := "/schedules/" + s.call(add, fmt.Sprintf(plan, "UTC"), 201, "next_runs.1=2130-02-28T03:00:00Z").at("id")
	s.call("PUT "+schedule, fmt.Sprintf(plan, "Europe/Berlin"), 200, "zone=Europe/Berlin")
	s.call("POST "+schedule+"/pause", "", 200, "paused=true")
	s.call("POST "+schedule+"/resume", "", 200, "paused=false")
	s.equals(s.call("GET /schedules", "", 200, "total=1"), "schedule", "list")
	s.call("POST "+schedule+"/test", "", 200, "deliveries.0.ok=true")
	run := s.call("POST "+schedule+"/run", "", 202, "manual=true").at("run")
	s.call("GET /runs/"+run+"?wait_seconds=60", "", 200, "state=done")
	s.call("GET "+schedule+"/history", "", 200, "runs.total=1")
	s.call("GET "+schedule, "", 200, "keep_last=3")
	s.call("DELETE "+schedule, "", 204)
}

func credits(s shop) {
	start := fmt.Sprintf(`{"project": %q, "settings": {"max_pages": 50}}`, s.project)
	s.call("PATCH /credits", `{"on": true}`, 200, "on=true")
	s.call("POST /runs", start, 402)
	s.call("POST /credits/grants", `{"pages": 0}`, 422, "errors.0.location=body.pages")
	s.call("POST /credits/grants", `{"pages": 100, "note": "March"}`, 201, "available=100")
	s.crawl(start)
	s.equals(s.call("GET /credits", "", 200, "charged=6", "available=94"), "credits", "show")
}

func changes(s shop) {
	s.call("PATCH /projects/"+s.project, `{"name": "Store"}`, 200)
	s.call("GET /projects/"+s.project, "", 200, "name=Store")
	s.call("GET /crawls/"+s.newer+"/summary", "", 200, "comparison.old.file="+s.older+".crawl")
	s.call("PATCH /crawls/"+s.newer, `{"previous": ""}`, 200, "previous=")
	s.call("GET /crawls/"+s.newer+"/summary", "", 200, "comparison=<nil>")
	s.call("PATCH /crawls/"+s.newer, fmt.Sprintf(`{"previous": %q}`, s.older), 200, "previous="+s.older)
	s.call("DELETE /crawls/"+s.older, "", 204)
	s.call("GET /crawls/"+s.newer+"/summary", "", 200, "comparison=<nil>")
}
