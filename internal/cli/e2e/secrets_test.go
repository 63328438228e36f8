package e2e

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	password = "pw-7f3a91"
	token    = "token-c04be2"
	session  = "session-55d1e8"
)

func secretFlags() []string {
	return list("--user", "preview:"+password, "--header", "X-Preview: "+token, "--cookie", "id="+session)
}

func basic(login string) string { return base64.StdEncoding.EncodeToString([]byte(login)) }

// wantSecretsSentTo checks that these origins, and no other, got each of the three.
func (w *world) wantSecretsSentTo(origins ...string) {
	w.Helper()
	for header, value := range map[string]string{"Authorization": "Basic " + basic("preview:"+password), "X-Preview": token, "Cookie": "id=" + session} {
		var lines []string
		for _, origin := range origins {
			lines = append(lines, origin+" "+value)
		}
		w.wantSet(header, w.sent(header), lines...)
	}
}

// wantNowhere searches all that was printed, each byte of the data folder, and the latest crawl's response
// headers, which the file holds compressed.
func (w *world) wantNowhere(secrets ...string) {
	w.Helper()
	for _, table := range list("pages", "resources", "external", "links", "redirects") {
		w.exits(0, "export", "latest", table)
	}
	w.exits(0, "list", "--json")
	places := map[string]string{}
	data := os.DirFS(filepath.Join(w.dir, "data", "crawlgauge"))
	names, err := fs.Glob(data, "*")
	w.must(err)
	for _, name := range names {
		contents, err := fs.ReadFile(data, name)
		w.must(err)
		places[name] = string(contents)
	}
	file := w.open()
	urls, err := file.URLs(w.Context())
	w.must(err)
	for _, url := range urls[1:] {
		id, err := file.Find(w.Context(), url)
		w.must(err)
		details, err := file.Details(w.Context(), id)
		w.must(err)
		places["the stored headers"] += fmt.Sprint(details.Header)
	}
	if len(names) == 0 || !strings.Contains(places["the stored headers"], "Content-Type") {
		w.Fatalf("nothing to search: files %q, headers %q", names, places["the stored headers"])
	}
	places["the output"] = w.printed.String()
	for place, contents := range places {
		for _, secret := range secrets {
			if strings.Contains(contents, secret) {
				w.Errorf("%s is in %s", secret, place)
			}
		}
	}
}

func TestSecretsGoOnlyToTheSite(t *testing.T) {
	w := newWorld(t, pages{
		"/":           guarded(password, "/away", "/assets", "http://blog.shop.test/", "http://sister.test/", "http://other.test/", "http://shop.test:8080/"),
		"/away":       {Redirect: "http://other.test/landing"},
		"/assets":     {Body: `<img src="http://cdn.test/a.png">`},
		"/robots.txt": {Redirect: "http://other.test/shop-robots.txt"},
	})
	for _, origin := range list("http://blog.shop.test", "http://sister.test", "http://other.test", "http://shop.test:8080", "http://cdn.test") {
		// Each asks for the password, which only the site's own hosts may be told.
		w.serve(origin, pages{"*": guarded(password)})
	}
	w.crawl(append(secretFlags(), shop, "--subdomains", "--also-host", "sister.test", "--resource-host", "cdn.test", "--check-external")...)
	w.wantText(strings.Join(w.requested(), " "),
		"http://other.test/landing", "http://other.test/shop-robots.txt", "http://shop.test:8080/", "http://cdn.test/a.png")
	w.wantSecretsSentTo(shop, "http://blog.shop.test", "http://sister.test")
	w.wantNowhere(password, basic("preview:"+password), token, session)
}

func TestSecretsForHTTPSNeverGoOverHTTP(t *testing.T) {
	w := newWorld(t, pages{"*": guarded(password)})
	w.serve("https://shop.test", pages{"/": guarded(password, shop+"/plain", "/down"), "/down": {Redirect: shop + "/landing"}})
	w.crawl(append(secretFlags(), "https://shop.test")...)
	w.wantRowsWhere("pages", "url,status", "url LIKE 'http:%'", "/plain 401", "/landing 401")
	w.wantSecretsSentTo("https://shop.test")
}

func TestOnlyTheFirstHostOfAListGetsSecrets(t *testing.T) {
	w := newWorld(t, pages{"/a": guarded(password)})
	w.serve("http://other.test", pages{"/b": guarded(password)})
	urls := w.write("urls.txt", shop+"/a\nhttp://other.test/b\n")
	w.crawl(append(secretFlags(), "--list", urls)...)
	w.wantRows("pages", "url,status", "/a 200", "http://other.test/b 401")
	w.wantSecretsSentTo(shop)
	w.crawl(append(secretFlags(), "--list", urls, "http://other.test")...)
	w.wantSecretsSentTo("http://other.test")
}

func TestSecretsThatTheSiteSendsBackAreNotStored(t *testing.T) {
	w := newWorld(t, pages{
		"/":    {Header: http.Header{"Set-Cookie": {"id=renewed-9b27; Path=/"}, "X-Preview": {token}}, Body: `<a href="http://preview:` + password + `@shop.test/a">a</a>`, Links: list("/old")},
		"/old": {Redirect: "http://preview:" + password + "@shop.test/b"},
	})
	w.crawl(append(secretFlags(), shop, "--keep-cookies")...)
	w.wantRequested("/", "/old", "/a", "/b")
	w.wantNowhere(password, token, session, "renewed-9b27")
}

func TestALoginMayComeFromTheURLTheEnvironmentOrAConfig(t *testing.T) {
	for name, args := range map[string]func(*world) []string{
		"URL": func(*world) []string { return list("http://preview:" + password + "@shop.test/") },
		"list": func(w *world) []string {
			return list("--list", w.write("urls", "http://preview:"+password+"@shop.test/"))
		},
		"environment": func(w *world) []string {
			w.env["CRAWLGAUGE_PASSWORD"] = password
			return list(shop, "--user", "preview")
		},
		"config": func(w *world) []string {
			return list(shop, "--config", w.write("c.toml", "user = 'preview:"+password+"'"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, pages{"/": guarded(password)})
			w.crawl(args(w)...)
			w.wantRows("pages", "url,status", "/ 200")
			w.wantNowhere(password, basic("preview:"+password))
		})
	}
}

func TestErrorsQuoteNoSecret(t *testing.T) {
	w := newWorld(t, pages{"/": guarded("another")})
	for _, args := range [][]string{
		{shop, "--user", "preview:" + password},
		{"http://preview:" + password + "@nowhere.test/"},
		{"htp://preview:" + password + "@shop.test/"},
		{shop, "preview:" + password},
		{shop, "--usr=preview:" + password},
		{shop, "--header", "Bearer " + password},
		{shop, "--cookie", password},
		{shop, "--proxy", "ftp://name:" + password + "@proxy.test"},
		{shop, "--proxy", "http://name:" + password + "@proxy.test:3128"},
		{shop, "--config", w.write("c.toml", "user = preview:"+password)},
	} {
		if r := w.run(append([]string{"crawl"}, args...)...); r.code == 0 || r.stderr == "" || strings.Contains(r.stdout+r.stderr, password) {
			t.Errorf("%q: exit code %d\n%s%s", args, r.code, r.stdout, r.stderr)
		}
	}
}

func TestResumeAsksForEachSecretAgain(t *testing.T) {
	w := newWorld(t, pages{"/": guarded(password, "/a"), "/a": guarded(password)})
	w.crawl(append(secretFlags(), shop, "--max-pages", "1", "--header", "Accept-Language: de")...)
	w.forget()
	resume := list("resume", "latest", "--max-pages", "none")
	w.wantText(w.exits(2, resume...).stderr, "preview", "CRAWLGAUGE_PASSWORD")
	w.env["CRAWLGAUGE_PASSWORD"] = password
	w.wantText(w.exits(2, resume...).stderr, "--header")
	resume = append(resume, "--header", "X-Preview: "+token)
	w.wantText(w.exits(2, resume...).stderr, "--cookie")
	w.wantSet("agents of requests", w.sent("User-Agent"))

	w.exits(0, append(resume, "--cookie", "id="+session)...)
	w.wantRows("pages", "url,status", "/ 200", "/a 200")
	w.wantSecretsSentTo(shop)
	w.wantSet("the harmless header", w.sent("Accept-Language"), shop+" de")
	w.wantNowhere(password, basic("preview:"+password), token, session)
}

func TestResumeGoesOnWithoutASecretWhenToldTo(t *testing.T) {
	w := newWorld(t, home("/a"))
	w.crawl(shop, "--max-pages", "1", "--cookie", "id="+session)
	w.resume("--max-pages", "none", "--cookie", "none")
	w.wantRequested("/a")
	w.wantSet("cookies", w.sent("Cookie"))
}

func TestResumeWithAWrongPasswordSpoilsNoPage(t *testing.T) {
	w := newWorld(t, pages{"/": guarded(password, "/a", "/b"), "*": guarded(password)})
	w.crawl(shop, "--max-pages", "1", "--user", "preview:"+password)
	w.wantText(w.exits(1, "resume", "latest", "--max-pages", "none", "--user", "preview:mistyped").stderr, "--user")
	w.resume("--user", "preview:"+password, "--max-pages", "none")
	w.wantRows("pages", "url,status", "/ 200", "/a 200", "/b 200")
}
