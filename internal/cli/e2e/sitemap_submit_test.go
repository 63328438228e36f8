package e2e

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/indexnow"
)

const engineOrigin = "http://engine.test"

// toSubmit lists what a dry run would send.
func (w *world) toSubmit(args ...string) (s indexnow.Submission, changes []string) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"sitemap", "submit", "--dry-run", "--json"}, args...)...), &s)
	for _, u := range s.URLs.Items {
		changes = append(changes, string(u.Change)+" "+short(u.URL))
	}
	return s, changes
}

func TestSubmitTakesWhatChangedAndNothingThatWasMissed(t *testing.T) {
	kept := []string{"/same", "/edited", "/deleted", "/moved", "/hidden", "/down", "/restyled"}
	home := func(links ...string) page {
		return page{Body: "<main>Welcome to the shop.</main><nav><a href=" + strings.Join(append(links, kept...), "></a><a href=") + "></a></nav>"}
	}
	w := newWorld(t, pages{
		"/": home("/dropped"), "/same": {}, "/edited": {Body: "Red hats."}, "/deleted": {}, "/moved": {}, "/hidden": {}, "/dropped": {},
		"/down": {Links: []string{"/behind"}}, "/behind": {}, "/restyled": {Body: "<main>Caps.</main><footer>2025</footer>"},
	})
	old := w.keep("old", shop)
	w.edit(pages{
		"/": home("/fresh"), "/fresh": {}, "/edited": {Body: "Blue hats."}, "/deleted": {Status: 410}, "/moved": {Redirect: "/same"},
		"/hidden": {Head: `<meta name=robots content=noindex>`}, "/down": {Status: 500}, "/restyled": {Body: "<main>Caps.</main><footer>2026</footer>"},
	})
	whole, partial := w.keep("new", shop, "--previous", old), w.keep("partial", shop, "--max-pages", "1")
	w.forget()

	s, changes := w.toSubmit(whole)
	w.wantSet("changes", changes, "new /fresh", "changed /edited", "deleted /deleted", "redirected /moved", "deindexed /hidden", "unlinked /dropped")
	want(w, "unchanged and not reached", [2]int{s.Unchanged, s.NotReached}, [2]int{3, 2})
	s, changes = w.toSubmit(partial, "--since", old)
	w.wantSet("changes of a partial crawl", changes)
	want(w, "not reached", s.NotReached, 9)
	_, changes = w.toSubmit(whole, "--since", "none", "--hide", "/re")
	w.wantSet("all pages", changes, "new /", "new /same", "new /edited", "new /fresh")
	_, changes = w.toSubmit(whole, "--base-url", "https://www.example.com", "--hide", "re:/(edited|deleted|moved|hidden)")
	w.wantSet("public addresses", changes, "new https://www.example.com/fresh", "unlinked https://www.example.com/dropped")
	w.wantText(w.exits(1, "sitemap", "submit", old, "--since", whole, "--dry-run").stderr, "swap the two")
	w.wantText(w.exits(0, "sitemap", "submit", whole, "--dry-run").stdout, "Would send 0 of 6 URLs", "cannot reach this host")
	w.wantText(w.exits(0, "sitemap", "submit", whole, "--dry-run", "--base-url", "https://www.example.com").stdout, "Would send 6 URLs")
	want(w, "requests", len(w.sites[shop].Requests()), 0)
}

func TestSubmitLeadsFromNoKeyToAReceipt(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/a"), "/a": titled("A")})
	var received atomic.Value
	w.serve(engineOrigin, pages{"/indexnow": {Handler: func(rw http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		received.Store(string(body))
		rw.WriteHeader(http.StatusAccepted)
	}}})
	w.crawl(shop)
	submit := func(code int, args ...string) result {
		return w.exits(code, append([]string{"sitemap", "submit", "latest", "--endpoint", engineOrigin}, args...)...)
	}
	w.wantText(submit(1).stdout, "Sent 0 of 2 URLs", "Publish it at http://shop.test/", "--key-dir")
	w.wantText(submit(2, "--key", "short").stderr, "8 to 128")

	root := filepath.Dir(w.write("www/security.txt", "Contact: none"))
	submit(0, "--key-dir", root, "--dry-run")
	written, _ := filepath.Glob(filepath.Join(root, "*.txt"))
	want(w, "files after a dry run", len(written), 1)
	w.wantText(submit(1, "--key-dir", root).stdout, "answers 404. Publish")
	want(w, "requests without a key file", len(w.sites[engineOrigin].Requests()), 0)

	written, _ = filepath.Glob(filepath.Join(root, "*.txt"))
	key, err := os.ReadFile(written[0])
	w.must(err)
	w.edit(pages{"/" + filepath.Base(written[0]): {Raw: string(key)}})
	w.wantText(submit(0, "--key-dir", root).stdout, "Sent 2 URLs", "verified", "status 202")
	want(w, "request", received.Load(), any(strings.ReplaceAll(
		`{"host":"shop.test","key":"KEY","keyLocation":"http://shop.test/KEY.txt","urlList":["http://shop.test/","http://shop.test/a"]}`, "KEY", string(key))))
	w.env["CRAWLGAUGE_INDEXNOW_KEY"] = string(key)
	w.wantText(submit(0).stdout, "Sent 2 URLs")
	w.wantText(submit(0, "--since", "latest").stdout, "Nothing to send", "2 unchanged")
	want(w, "requests", len(w.sites[engineOrigin].Requests()), 2)
}
