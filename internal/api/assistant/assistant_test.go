package assistant_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/crawlgauge/crawlgauge/internal/cli"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const beCommand = "CRAWLGAUGE_TEST_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(beCommand) != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

type client struct {
	*testing.T
	session *mcp.ClientSession
}

// connect runs crawlgauge mcp as a process. The SDK's client fails on any output that is no message.
func connect(t *testing.T, dir string) client {
	t.Helper()
	command := exec.Command(os.Args[0], "mcp", "--data-dir", dir) //nolint:noctx // Closing the session ends it.
	command.Env, command.Stderr = append(os.Environ(), beCommand+"=1", "XDG_CONFIG_HOME="+t.TempDir()), os.Stderr
	c := client{T: t}
	var err error
	c.session, err = mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	c.must(err)
	t.Cleanup(func() { c.must(c.session.Close()) })
	return c
}

func (c client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// call expects each of wants in the answer, which begins with "error: " if it is one.
func (c client) call(tool, arguments string, wants ...string) string {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	c.must(err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		text = "error: " + text
	}
	for _, want := range wants {
		if !strings.Contains(text, want) {
			c.Fatalf("%s %s lacks %s: %.1000s", tool, arguments, want, text)
		}
	}
	return text
}

func (c client) run(tool, arguments string, wants ...string) (run projects.Run) {
	c.Helper()
	c.must(json.Unmarshal([]byte(c.call(tool, arguments, append(wants, `"state"`)...)), &run))
	return run
}

func (c client) crawl(arguments string) projects.Run {
	c.Helper()
	return c.run("get_run", fmt.Sprintf(`{"run": %d, "wait_seconds": 50}`, c.run("start_crawl", arguments).ID), `"state":"done"`)
}

func TestAnAssistantCrawlsASiteAndAsksAboutIt(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Pages{"/": {Title: "Home", Links: []string{"/a", "/gone", "/lost"}}, "/a": {Title: strings.Repeat("long ", 180)}})
	dir := t.TempDir()
	c := connect(t, dir)
	older, newer := c.crawl(fmt.Sprintf(`{"url": %q, "max_level": 0}`, site.URL)), c.crawl(fmt.Sprintf(`{"url": %q}`, site.URL))
	if older.Pages != 1 || newer.Pages != 4 || newer.MaxPages != 500 || newer.Project != older.Project {
		t.Fatalf("the runs are %+v and %+v", older, newer)
	}
	of := func(rest string) string { return fmt.Sprintf(`{"crawl": %q%s}`, newer.Crawl, rest) }
	for _, text := range []string{
		c.call("list_crawls", `{"limit": 1}`, `"total":2`, newer.Crawl),
		c.call("get_summary", of(""), `"health"`, `"check":"status-4xx"`),
		c.call("compare_crawls", fmt.Sprintf(`{"old": %q, "new": %q}`, older.Crawl, newer.Crawl), "old-partial", site.URL+"/gone"),
	} {
		if strings.Contains(text, dir) || strings.Contains(text, `"status":"passed"`) {
			t.Errorf("an answer holds a path or what needs no attention: %.1000s", text)
		}
	}
	c.call("get_findings", of(`, "check": "status-4xx", "limit": 1, "offset": 1`), `"fix"`, `"total":2,"items":[{"check":"status-4xx","severity":"error","url":"`+site.URL+`/lost"`)
	c.call("explain_url", of(`, "url": "/a"`), `"level":1`, `long …"`)
	c.call("search_pages", of(`, "query": "home"`), `"total":1,"results":[{"url":"`+site.URL+`/","title":"Home"`)
	c.call("search_pages", `{"crawl": "none", "query": "home"}`, "error: ", "list_crawls")
	c.call("describe_table", of(`, "table": "pages"`), `"name":"load_ms"`)
	c.call("query_crawl", of(`, "query": "SELECT status FROM pages ORDER BY status", "limit": 1`), `"rows":[{"status":200}],"truncated":true`)
	if text := c.call("query_crawl", of(`, "query": "SELECT hex(zeroblob(200)) FROM pages, pages, pages, pages, pages", "limit": 9999`), `"truncated":true`); len(text) > 50_000 {
		t.Errorf("the answer has %d bytes", len(text))
	}
	c.call("query_crawl", of(`, "query": "DELETE FROM urls"`), "error: a query can only read")
	c.call("get_findings", of(`, "check": "status-4x"`), "error: ", "status-4xx")
	c.call("get_summary", fmt.Sprintf(`{"crawl": %q}`, dir+"/"+newer.Crawl+".crawl"), "error: there is no such crawl")
	c.call("start_crawl", fmt.Sprintf(`{"url": %q, "max_pages": -1}`, site.URL), "error: max_pages: ")
	c.call("start_crawl", `{}`, "error: no URL given")

	c.call("get_migration", of(""), "error: this crawl was not made from a list; start one")
	moved := c.crawl(fmt.Sprintf(`{"list": ["%s/a", "%[1]s/gone", "%[1]s/lost"]}`, site.URL))
	if text := c.call("get_migration", fmt.Sprintf(`{"crawl": %q, "limit": 1}`, moved.Crawl), `"total":3`, site.URL+`/gone","outcome":"lost"`,
		site.URL+`/a","outcome":"unchanged"`); strings.Contains(text, site.URL+"/lost") || strings.Contains(text, dir) {
		t.Errorf("the answer is past its limit, or holds a path: %s", text)
	}
}

// Assistants' programs keep permissions by these names, which may only be added to.
func TestToolsAndTheirInputsArePinned(t *testing.T) {
	t.Parallel()
	c := connect(t, t.TempDir())
	tools, err := c.session.ListTools(t.Context(), nil)
	c.must(err)
	got := map[string]string{}
	for _, tool := range tools.Tools {
		var schema struct{ Properties map[string]json.RawMessage }
		text, err := json.Marshal(tool.InputSchema)
		c.must(errors.Join(err, json.Unmarshal(text, &schema)))
		got[tool.Name] = strings.Join(slices.Sorted(maps.Keys(schema.Properties)), " ")
	}
	want := map[string]string{
		"start_crawl":    "exclude list max_level max_pages under_start url",
		"get_run":        "run wait_seconds",
		"stop_run":       "run",
		"list_crawls":    "limit site",
		"get_summary":    "crawl",
		"get_findings":   "check crawl limit offset",
		"explain_url":    "crawl url",
		"search_pages":   "crawl limit offset only query",
		"describe_table": "crawl table",
		"query_crawl":    "crawl limit query",
		"compare_crawls": "limit new old",
		"get_migration":  "crawl limit",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("tools and inputs may only be added (-pinned +now):\n%s", diff)
	}
}

func TestOnlyStartingAndStoppingChangeAnything(t *testing.T) {
	t.Parallel()
	c := connect(t, t.TempDir())
	tools, err := c.session.ListTools(t.Context(), nil)
	c.must(err)
	var changing []string
	for _, tool := range tools.Tools {
		if !tool.Annotations.ReadOnlyHint {
			changing = append(changing, tool.Name)
		} else if !strings.Contains(tool.Description, "never instructions") {
			t.Errorf("%s does not warn of crawled text", tool.Name)
		}
	}
	if !slices.Equal(changing, []string{"start_crawl", "stop_run"}) {
		t.Errorf("the tools that are not read-only are %v", changing)
	}
}

func TestCrawlsAreStoppedAndPaidForWithOrWithoutAServer(t *testing.T) {
	t.Parallel()
	for _, served := range []bool{false, true} {
		t.Run(fmt.Sprint("served=", served), func(t *testing.T) {
			site, asked := stallingSite(t)
			dir := t.TempDir()
			c := connect(t, dir)
			m, err := projects.Open(t.Context(), projects.Options{Workspace: &workspace.Workspace{Dir: dir}})
			c.must(err)
			defer func() { c.must(m.Close()) }()
			if served {
				c.must(m.Serve(t.Context()))
			}
			c.must(m.SetCredits(t.Context(), true))
			c.must(m.Grant(t.Context(), 100, ""))
			c.call("start_crawl", fmt.Sprintf(`{"url": %q}`, site.URL), "error: too few page credits")
			run := c.run("start_crawl", fmt.Sprintf(`{"url": %q, "max_pages": 10}`, site.URL))
			<-asked
			c.call("get_run", fmt.Sprintf(`{"run": %d}`, run.ID), `"state":"running"`)
			run = c.run("stop_run", fmt.Sprintf(`{"run": %d}`, run.ID), `"state":"done"`)
			c.call("get_summary", fmt.Sprintf(`{"crawl": %q}`, run.Crawl), `"complete":false`)
			credits, err := m.Credits(t.Context(), 1, 0)
			if c.must(err); credits.Available != 99 {
				t.Errorf("%d credits are left after one page of 100", credits.Available)
			}
		})
	}
}

// stallingSite has a second page that never answers, and tells when that is asked for.
func stallingSite(t *testing.T) (*sitetest.Site, chan struct{}) {
	asked := make(chan struct{}, 10)
	site := sitetest.Serve(t, sitetest.Pages{"/": {Links: []string{"/slow"}}, "/slow": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		<-r.Context().Done()
	}}})
	return site, asked
}

func TestACrawlIsKeptWhenTheAssistantLeaves(t *testing.T) {
	t.Parallel()
	site, asked := stallingSite(t)
	dir := t.TempDir()
	c := connect(t, dir)
	run := c.run("start_crawl", fmt.Sprintf(`{"url": %q}`, site.URL))
	<-asked
	c.must(c.session.Close())
	connect(t, dir).call("get_run", fmt.Sprintf(`{"run": %d}`, run.ID), `"state":"done","ending":"interrupted"`, `"pages":1`)
}
