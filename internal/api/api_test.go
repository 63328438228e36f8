package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// shop is a crawled site. The crawl older saw less of it, and newer is compared with that.
type shop struct {
	client
	site                  *sitetest.Site
	project, older, newer string
}

const sitemapXML = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{origin}/a</loc></url></urlset>`

func TestEveryOperationAnswersAsDescribed(t *testing.T) {
	s := shop{client: start(t), site: sitetest.Serve(t, sitetest.Pages{
		"/":            {Title: "Home", Links: []string{"/a", "/b", "/gone", "/moved"}},
		"/a":           {Title: "<b>A</b>", Links: []string{"/deep"}},
		"/b":           {},
		"/deep":        {Title: "Deep"},
		"/moved":       {Redirect: "/a"},
		"/robots.txt":  {Raw: "User-agent: *\nDisallow: /cart\n"},
		"/sitemap.xml": {Raw: sitemapXML, ContentType: "application/xml"},
	})}
	s.project = s.call("POST /projects", fmt.Sprintf(`{"name": "Shop", "settings": {"url": %q, "user": "ann:%s", "cookie": ["id=%[2]s"]}}`, s.site.URL, secret), 201, "name=Shop").at("id")
	s.older = s.crawl(fmt.Sprintf(`{"project": %q, "settings": {"exclude": ["/b"]}}`, s.project))
	s.newer = s.crawl(fmt.Sprintf(`{"settings": {"url": %q, "previous": "latest", "max_pages": null}}`, s.site.URL))
	for _, part := range []struct {
		name string
		run  func(shop)
	}{
		{"reports equal the commands", reports}, {"tables", tables}, {"sql", queries}, {"no path is taken", paths}, {"errors", refusals},
		{"tools", tools}, {"search", searches}, {"migration", migration}, {"runs", runs}, {"schedules", schedules},
		{"credits", credits}, {"changes", changes}, {"settings come back as sent", roundTrip},
	} {
		t.Run(part.name, func(t *testing.T) {
			own := s
			own.T = t
			part.run(own)
		})
	}
	for _, methods := range s.doc.Paths {
		for _, op := range methods {
			if !s.succeeded[op.ID] && !t.Failed() {
				t.Errorf("no test has had an answer from %s", op.ID)
			}
		}
	}
}

func reports(s shop) {
	get := func(path string, wants ...string) answer {
		return s.call("GET /crawls/"+s.newer+path, "", 200, wants...)
	}
	s.equals(s.call("GET /crawls", "", 200, "crawls.#=2"), "list")
	s.equals(get("/summary", "comparison.old.id="+s.older), "summary", s.newer)
	s.equals(get("/summary?full=true&previous=none&hide=/a&hide=/b", "comparison=<nil>"), "summary", s.newer, "--full", "--previous=none", "--hide=/a", "--hide=/b")
	s.equals(get("/audit"), "audit", s.newer)
	s.equals(get("/audit?fail_on=error&mute=title-*&baseline="+s.older), "audit", s.newer, "--fail-on=error", "--mute=title-*", "--baseline", s.older)
	s.equals(get("/audit?check=status-4xx", "findings.#=1"), "audit", s.newer, "--check=status-4xx")
	s.equals(get("/explain?url=/deep", "level=2"), "explain", s.newer, "/deep")
	s.equals(get("/compare"), "compare", s.older, s.newer)
	s.equals(s.call("GET /checks", "", 200), "checks")
	s.equals(s.call("GET /checks/title-long", "", 200), "checks", "title-long")
	s.equals(s.call("GET /projects", "", 200, "total=1"), "project", "list")
	get("", "project="+s.project, "previous="+s.older)
	get("/settings", "values.user=ann", "values.max_pages=<nil>")
	if page := get("/report.html?title=Spring").text; page != s.command("report", s.newer, "--title=Spring", "-o", "-") {
		s.Error("the report differs from the command's")
	}
}

func migration(s shop) {
	s.call("GET /crawls/"+s.newer+"/migration", "", 409, "detail=this crawl was not made from a list; start one with the old URLs as its list")
	listed := s.crawl(fmt.Sprintf(`{"settings": {"list": ["%s/moved", "%[1]s/gone", "%[1]s/lost", "%[1]s/b"]}}`, s.site.URL))
	route := "GET /crawls/" + listed + "/migration"
	s.equals(s.call(route, "", 200, "urls.items.#=4", "urls.items.0.outcome=lost", "urls.items.2.final_url="+s.site.URL+"/a", "gate=<nil>"), "migration", listed)
	s.equals(s.call(route+"?fail_on=error&limit=1&hide=/b", "", 200, "urls.total=3", "urls.items.#=2", "gate.failing=2"),
		"migration", listed, "--fail-on=error", "--limit=1", "--hide=/b")
	s.call(route+"?fail_on=all", "", 422, "errors.0.location=query.fail_on")
	s.call("DELETE /crawls/"+listed, "", 204)
}

func tables(s shop) {
	route := "GET /crawls/" + s.newer + "/tables"
	s.call(route, "", 200, "tables.0.name=pages", "tables.0.columns.0.name=url")
	s.call(route+"/pages?filter=status:eq:200&filter=level:ge:1&sort=-url&columns=url,title&limit=1&offset=2", "", 200,
		"total=3", "items.#=1", "items.0.title=<b>A</b>", "columns=[url title]")
	s.call(route+"/pages?hide=/a&hide=/b", "", 200, "total=4")
	s.call(route+"/pages?only=shoes", "", 422, "errors.0.location=query.only")
	for _, format := range []string{"csv", "jsonl", "screaming-frog"} {
		if got := s.call(route+"/pages/export?format="+format, "", 200).text; got != s.command("export", s.newer, "pages", "--format", format) {
			s.Errorf("the %s export differs from the command's:\n%s", format, got)
		}
	}
	s.call(route+"/pages/export?format=xlsx", "", 200)
	s.call(route+"/pages/export?columns=colour", "", 422, "errors.0.location=query.columns")
	s.call(route+"/pages/export?format=pdf", "", 422, "errors.0.location=query.format")
	s.call(route+"/pages?filter=colour:eq:red&sort=size", "", 422, "errors.0.location=query.filter", "errors.1.location=query.sort")
	s.call(route+"/pages?filter=status", "", 422, "errors.0.location=query.filter")
	s.call(route+"/pages/export?format=screaming-frog&columns=url", "", 422, "errors.0.location=query.format")
	s.call(route+"/users", "", 404)
}

func searches(s shop) {
	route := "GET /crawls/" + s.newer + "/search"
	s.equals(s.call(route+"?q=deep", "", 200, "results.0.title=Deep"), "search", "query", s.newer, "deep")
	s.equals(s.call(route+"?q=hom&prefix=true&limit=1", "", 200, "total=1"), "search", "query", s.newer, "hom", "--prefix", "--limit=1")
	s.call(route+"?q=deep&only=shoes", "", 422, "errors.0.location=query.only")
	s.call(route, "", 422, "errors.0.location=query.q")
	s.call("GET /crawls/none/search?q=deep", "", 404)
	if zipped := s.call(route+"/download?base_url=https://example.com/", "", 200).text; !strings.Contains(zipped, "search/search.js") {
		s.Error("the zip lacks the script")
	}
	s.call(route+"/download?base_url=ftp://example.com/", "", 422, "errors.0.location=query.base_url")
}

func queries(s shop) {
	route, query := "POST /crawls/"+s.newer+"/sql", "SELECT url, flags, status FROM pages ORDER BY url"
	s.equals(s.call(route, fmt.Sprintf(`{"query": %q, "limit": 6}`, query), 200, "truncated=false", "rows.#=6"), "sql", s.newer, query)
	s.call(route, fmt.Sprintf(`{"query": %q, "limit": 5}`, query), 200, "truncated=true", "rows.#=5")
	s.call(route, `{"query": "SELECT url FROM pages LIMIT 0"}`, 200, "truncated=false", "rows=[]", "columns=[url]")
	const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	s.call(route, `{"query": "`+endless+`SELECT i FROM n"}`, 200, "truncated=true", "rows.#=1000", "rows.999.i=1000")
	s.call(route, `{"query": "`+endless+`SELECT max(i) FROM n", "timeout_seconds": 1}`, 422, "errors.0.location=body.query")
	other := s.dir + "/" + s.older + ".crawl"
	for _, refused := range []string{
		"ATTACH '" + other + "' AS o", "SELECT 1; ATTACH '" + other + "' AS o", "VACUUM INTO '" + s.TempDir() + "/copy'",
		"SELECT readfile('" + other + "')", "SELECT load_extension('" + other + "')", "SELECT * FROM fsdir('" + s.dir + "/')",
		"SELECT file FROM Pragma_Database_List", "WITH x AS (SELECT 1) DELETE FROM urls",
		"SELECT length(zeroblob(900000000))",
	} {
		s.call(route, fmt.Sprintf(`{"query": %q}`, refused), 422, "errors.0.location=body.query")
	}
}

func refusals(s shop) {
	start := func(settings string, wants ...string) {
		s.call("POST /runs", fmt.Sprintf(`{"project": %q, "settings": {%s}}`, s.project, settings), 422, wants...)
	}
	start(`"max_pages": 0, "exclude": ["re:("]`, "errors.0.location=body.settings.max_pages", "errors.1.location=body.settings.exclude")
	start(`"max_pages": "many"`, "errors.0.location=body.settings.max_pages")
	start(`"max_page": 5, "user": "ann:`+secret+`"`, "errors.0.location=body.settings.max_page")
	start(`"cookie": "id=`+secret+`"`, "errors.0.location=body.settings.cookie")
	s.call("POST /runs", `{"settings": {"user": "ann:`+secret, 400)
	s.call("POST /runs", `{}`, 422, "errors.0.location=body.settings.url")
	s.call("POST /runs", `{"settings": {"url": "http://127.0.0.1:9/", "max_pages": 0}}`, 422)
	s.call("GET /projects", "", 200, "total=1")
	s.call("POST /runs", `{"project": "nobody"}`, 404)
	s.call("GET /crawls/"+s.newer+"/summary?threshold=nonsense=1", "", 422, "errors.0.location=query.threshold")
	s.call("GET /crawls/"+s.newer+"/summary?ful=true", "", 422, "errors.0.location=query.ful")
	s.call("GET /crawls/"+s.newer+"/explain", "", 422, "errors.0.location=query.url")
	s.call("GET /crawls/"+s.older+"/compare", "", 422, "errors.0.location=query.old")
	for _, missing := range []string{"/nothing", "/docs", "/runs/999", "/checks/nonsense", "/projects/nobody", "/schedules/999"} {
		s.call("GET "+missing, "", 404)
	}
	s.call("PUT /runs", "", 405, "detail=this route takes only GET, POST")
	if response, _ := s.send("POST /runs", "text/plain", "{}"); response.StatusCode != http.StatusUnsupportedMediaType {
		s.Errorf("a body of plain text: status %d", response.StatusCode)
	}
}

func tools(s shop) {
	crawl := "/crawls/" + s.newer
	for query, explained := range map[string]string{"limit=2": "0", "explain=true&limit=2": "2", "explain=true&limit=0": "4"} {
		s.call("GET "+crawl+"/sitemap?"+query, "", 200, "urls=4", "pages.items.#="+explained)
	}
	s.call("GET "+crawl+"/sitemap?format=pdf", "", 422, "errors.0.location=query.format")
	file := s.call("GET "+crawl+"/sitemap/download", "", 200).text
	s.call("POST /sitemap/check-file?published_at="+url.QueryEscape(s.site.URL+"/sitemap.xml"), file, 200, "valid=true", "urls=4")
	s.equals(s.call("POST /sitemap/check", fmt.Sprintf(`{"url": %q}`, s.site.URL), 200, "urls=1"), "sitemap", "check", s.site.URL)
	s.call("POST /robots/check", fmt.Sprintf(`{"url": %q, "targets": ["/cart"]}`, s.site.URL), 200, "test.results.0.allowed=false")
	s.call("POST /robots/check", `{"url": "ftp://x"}`, 422, "errors.0.location=body.url")
	s.call("GET "+crawl+"/robots", "", 200, "text=User-agent: *\nDisallow: /cart\n")
	s.call("POST "+crawl+"/robots/simulate", `{"text": "User-agent: *\nDisallow: /a"}`, 200, "lost_pages=2")

	s.call("GET "+crawl+"/bots", "", 409)
	s.call("POST "+crawl+"/logs", "this is no log\n", 422, "errors.0.location=body")
	line := `203.0.113.9 - - [01/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 512 "-" "Mozilla/5.0 (compatible; Googlebot/2.1)"` + "\n"
	log := s.call("POST "+crawl+"/logs?name=march.log", strings.Repeat(line, 20), 201, "files.0.name=march.log").at("files.0.id")
	s.call("GET "+crawl+"/bots", "", 200, "requests=20")
	s.call("GET "+crawl+"/robots/advice", "", 200)
	s.call("DELETE "+crawl+"/logs/"+log, "", 204)
	s.call("DELETE "+crawl+"/logs/"+log, "", 404)
	s.call("GET "+crawl+"/logs", "", 200, "files=[]")
}
