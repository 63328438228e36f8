package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAdviseOnTheSampleShop(t *testing.T) {
	w := newWorld(t, nil)
	w.exits(0, "demo")
	command := func(flags ...string) []string { return append([]string{"robots", "advise", "latest"}, flags...) }
	log, file, dir := w.write("access.log", string(demosite.Log(time.Now()))), w.dir+"/new.txt", w.dir+"/server/bots"

	text := w.exits(0, command("--logs", log)...).stdout
	rest := text
	for _, part := range []string{"of the bots' requests", "is lost", "\nRules", "saves ", "+Disallow: /*?", "lines as above", "\nBetter tools", "\nFor nginx", "<If ", "\nNext"} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order:\n%s", part, text)
		}
	}

	var advice advise.Written
	w.decode(w.exits(0, command("--logs", log, "-o", file, "--snippets", dir, "--json")...), &advice)
	want(w, "the file", w.contents(file), advice.After)
	want(w, "the snippets", len(advice.Snippets.Nginx)+len(advice.Snippets.Apache), 3)
	for _, part := range append(advice.Snippets.Nginx, advice.Snippets.Apache...) {
		want(w, part.File, w.contents(filepath.Join(dir, part.File)), part.Text)
	}
	var hiding advise.Written
	w.decode(w.exits(0, command("--logs", log, "--hide", "/*?", "--json")...), &hiding)
	want(w, "the file under --hide", hiding.After, advice.After)
	want(w, "hidden changes without and with it", [2]bool{advice.Replay.Hidden > 0, hiding.Replay.Hidden > 0}, [2]bool{false, true})
	w.exits(0, "robots", "check", file, "--fail-on", "warning")
	want(w, "advice on the advised file", w.exits(0, command("--logs", log, "--from", file, "--diff")...).stdout, "")

	const own = "\xEF\xBB\xBF# Ours\r\nUser-agent: *\r\nDisallow: /private\r\n"
	kept := strings.Trim(advice.Rules[0].Subject, "?=")
	edited := w.exits(0, command("--from", w.write("own.txt", own), "--keep", kept, "-o", "-")...).stdout
	if !strings.HasPrefix(edited, own) || !strings.Contains(edited, "\r\nDisallow: /*?") || strings.Contains(edited, "?"+kept+"=") {
		t.Errorf("from a local file, keeping %s:\n%q", kept, edited)
	}
	w.wantText(w.exits(1, command("--logs", log, "--snippets", file)...).stderr, "give --snippets another folder")
}

func TestAdviseNamesWhatAWithheldRuleWouldLose(t *testing.T) {
	site := pages{"/": {}}
	for i := range 40 {
		list, product := fmt.Sprintf("/?p=%d", i+2), fmt.Sprintf("/product-%d", i)
		site["/"] = sitetest.Page{Links: append(site["/"].Links, list)}
		site[list], site[product] = sitetest.Page{Head: `<link rel="canonical" href="/">`, Links: []string{product}}, sitetest.Page{}
	}
	w := newWorld(t, site)
	w.crawl(shop)
	w.wantText(w.exits(0, "robots", "advise", "latest").stdout, "Withheld", "/product-0 behind /?p=2", "and 37 more")
	w.wantText(w.exits(0, "robots", "advise", "latest", "--hide", "/product-").stdout, "Withheld")
}

func TestAdviseWithNothingToAddAndWrongUsage(t *testing.T) {
	w := newWorld(t, home())
	w.crawl(shop)
	w.forget()
	r := w.exits(0, "robots", "advise", "latest", "--snippets", w.dir+"/server")
	w.wantText(r.stdout, "No Disallow rule to add", "--logs access.log")
	w.wantText(r.stderr, "No snippets were written")
	w.wantText(w.exits(2, "robots", "advise", "latest", "--json", "-o", "-").stderr, "only one of")
	w.wantText(w.exits(2, "robots", "advise", "latest", "--from", "-", "--logs", "-").stderr, "standard input")
	w.wantText(w.exits(2, "robots", "advise", "latest", "--host", "other.test").stderr, "shop.test")
	w.wantRequested()
}
