package public

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

type sourceFunc func(context.Context, search.Request) (*search.Answer, error)

func (f sourceFunc) Search(ctx context.Context, r search.Request) (*search.Answer, error) {
	return f(ctx, r)
}

// echo finds one page, whose title is the text and whose snippet is the whole request.
var echo = sourceFunc(func(_ context.Context, r search.Request) (*search.Answer, error) {
	whole, err := json.Marshal(r)
	found := search.Result{URL: "/found", Title: r.Text, Snippet: string(whole), TitleMarks: []search.Mark{}, SnippetMarks: []search.Mark{}}
	return &search.Answer{Total: 1, Results: []search.Result{found}, Completions: []string{}, Groups: []search.GroupCount{}}, err
})

func handler(t *testing.T, source Source, o Options) http.Handler {
	t.Helper()
	h, err := Handler(source, o)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func serve(t *testing.T, h http.Handler) string {
	t.Helper()
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

type reply struct {
	status  int
	header  http.Header
	body    string
	gzipped bool
}

// call takes headers as a name and a value in turn.
func call(t *testing.T, method, url string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply{response.StatusCode, response.Header, string(body), response.Uncompressed}
}

func TestParametersBecomeTheRequest(t *testing.T) {
	base := serve(t, handler(t, echo, Options{}))
	for query, want := range map[string]search.Request{
		"":                                {Limit: 10},
		"q=a;b+%22c%FF&limit=&other=1":    {Text: `a;b "c `, Limit: 10},
		"q=%C3%A4&group=Blog&prefix=1":    {Text: "ä", Group: "Blog", Limit: 10, Prefix: true},
		"q=a&limit=100&offset=1000":       {Text: "a", Limit: 100, Offset: 1000},
		"q=" + strings.Repeat("%61", 1e3): {Text: strings.Repeat("a", 1e3), Limit: 10},
	} {
		r := call(t, "GET", base+"/search?"+query)
		var answer search.Answer
		var got search.Request
		if json.Unmarshal([]byte(r.body), &answer) != nil || r.status != 200 || json.Unmarshal([]byte(answer.Results[0].Snippet), &got) != nil || got != want {
			t.Errorf("%s: got %+v, want %+v", query, r, want)
		}
		if r.header.Get("Content-Type") != "application/json" || r.header.Get("Cache-Control") != "public, max-age=60" {
			t.Errorf("%s: headers %v", query, r.header)
		}
	}
}

func TestAllElseIsRefusedWithAReason(t *testing.T) {
	base := serve(t, handler(t, nil, Options{}))
	for _, c := range []struct {
		method, path string
		status       int
		reason       string
	}{
		{"GET", "/search?limit=101", 400, "limit must be a whole number from 1 to 100"},
		{"GET", "/search?limit=0", 400, "limit must"},
		{"GET", "/search?offset=1001", 400, "from 0 to 1000"},
		{"GET", "/search?offset=-1", 400, "offset must"},
		{"GET", "/search?offset=99999999999999999999", 400, "offset must"},
		{"GET", "/search?prefix=maybe", 400, "true or false"},
		{"GET", "/search?q=100%", 400, "%25"},
		{"GET", "/search?q=" + strings.Repeat("a", 1001), 400, "1000 bytes"},
		{"GET", "/search?group=" + strings.Repeat("a", 9000), 400, "too long"},
		{"POST", "/search?q=a", 405, "Use GET"},
		{"DELETE", "/", 405, "Use GET"},
		{"GET", "/api/", 404, "/search?q="},
		{"GET", "/../search.js", 404, "Nothing"},
	} {
		r := call(t, c.method, base+c.path)
		if r.status != c.status || !strings.Contains(r.body, c.reason) || r.header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s %.40s: %+v", c.method, c.path, r)
		}
	}
}

func TestOnlyTheOwnerLearnsWhyASearchFailed(t *testing.T) {
	damaged, told := errors.New("/srv/shop.search is damaged"), make(chan error, 1)
	source := sourceFunc(func(context.Context, search.Request) (*search.Answer, error) { return nil, damaged })
	r := call(t, "GET", serve(t, handler(t, source, Options{Failed: func(err error) { told <- err }}))+"/search?q=a")
	if r.status != 503 || r.body != `{"error":"The search failed. Try again later."}`+"\n" || len(told) != 1 || !errors.Is(<-told, damaged) {
		t.Errorf("%+v", r)
	}
}

func TestTheScriptIsCompressedAndCached(t *testing.T) {
	script := serve(t, handler(t, echo, Options{})) + "/search.js"
	first := call(t, "GET", script)
	if !first.gzipped || !strings.Contains(first.body, "function connect") || first.header.Get("Cache-Control") != "public, max-age=3600" {
		t.Errorf("gzipped %v, %v", first.gzipped, first.header)
	}
	if again := call(t, "GET", script, "If-None-Match", first.header.Get("ETag")); again.status != 304 {
		t.Errorf("status %d", again.status)
	}
}

func TestOrigins(t *testing.T) {
	two := []string{"https://Shop.example:443/", "http://bücher.example:8080"}
	for _, c := range []struct {
		origins    []string
		from, want string
	}{
		{nil, "https://any.example", "*"},
		{[]string{"https://shop.example", "*"}, "https://any.example", "*"},
		{two, "https://shop.example", "https://shop.example"},
		{two, "http://xn--bcher-kva.example:8080", "http://xn--bcher-kva.example:8080"},
		{two, "http://shop.example", ""},
		{two, "https://shop.example.org", ""},
	} {
		h := call(t, "GET", serve(t, handler(t, echo, Options{Origins: c.origins}))+"/search", "Origin", c.from).header
		varies := strings.Contains(strings.Join(h.Values("Vary"), ","), "Origin")
		if h.Get("Access-Control-Allow-Origin") != c.want || varies != (c.want != "*") {
			t.Errorf("%v from %s: %v", c.origins, c.from, h)
		}
	}
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for _, origin := range []string{"", "shop.example", "https://shop.example/de", "https://*.shop.example", "ftp://shop.example"} {
		if _, err := Handler(echo, Options{Origins: []string{origin}}); err == nil || !strings.Contains(err.Error(), `"`+origin+`" is not an origin`) {
			t.Errorf("%q: %v", origin, err)
		}
	}
	if _, err := Handler(echo, Options{Rate: -1}); err == nil {
		t.Error("a negative rate was taken")
	}
	if _, err := ParseProxies([]string{"10.0.0.1", "nginx"}); err == nil || !strings.Contains(err.Error(), `"nginx"`) {
		t.Error(err)
	}
}

func TestSearchesAreBoundedInNumberAndTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := handler(t, sourceFunc(func(ctx context.Context, r search.Request) (*search.Answer, error) {
			if r.Text == "endless" {
				<-ctx.Done()
				return nil, ctx.Err()
			}
			return echo(ctx, r)
		}), Options{})
		expect := func(q string, status int, retryAfter string) {
			w := httptest.NewRecorder()
			h.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/search?q="+q, nil))
			if w.Code != status || w.Header().Get("Retry-After") != retryAfter {
				t.Errorf("%s: %d %v", q, w.Code, w.Header())
			}
		}
		var endless sync.WaitGroup
		for range turnsPerCore * runtime.GOMAXPROCS(0) {
			endless.Go(func() { expect("endless", 503, "") })
		}
		synctest.Wait()
		expect("a", 503, "1")
		endless.Wait()
		expect("a", 200, "")
	})
}
