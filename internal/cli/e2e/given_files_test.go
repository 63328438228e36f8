package e2e

import (
	"strings"
	"testing"
)

// piped runs a command with a standard input.
func (w *world) piped(stdin string, args ...string) result {
	w.stdin = stdin
	defer func() { w.stdin = "" }()
	w.forget()
	return w.run(args...)
}

func TestListsComeFromStandardInput(t *testing.T) {
	w := newWorld(t, home("/café", "/a", "/b"))
	// PowerShell pipes text as UTF-16, or with a byte order mark.
	for _, encoding := range list("UTF-8", "BOM", "UTF-16LE") {
		want(w, encoding, w.piped(savings(shop + "/café\n/a\n")[encoding], "crawl", "--list", "-").code, 0)
		w.wantRequested("/caf%C3%A9", "/a")
	}
	want(w, "exit code", w.piped("/a\r\n/b", "crawl", shop, "--exclude", "@-").code, 0)
	w.wantRequested("/", "/caf%C3%A9")

	w.wantText(w.piped("", "crawl", "--list", "-").stderr, "standard input: no URL found")
	twice := w.piped(shop+"/a\n", "crawl", "--list", "-", "--robots-file", "-")
	want(w, "exit code", twice.code, 2)
	w.wantText(twice.stderr, "--list already reads standard input")
	w.wantRequested()
}

func TestEveryFlagThatRepeatsReadsAFile(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home")})
	w.crawl(shop)
	columns := w.write("columns.txt", "\ufefftitle\r\nlevel\r\n")
	want(w, "columns", w.exits(0, "export", "latest", "pages", "--columns", "@"+columns+",status").stdout, "title,level,status\nHome,0,200\n")
	w.exits(0, "project", "add", shop)
	w.wantText(w.piped("ann@shop.test\nbo@shop.test\n", "schedule", "add", "shop.test", "--email", "@-").stdout, "ann@shop.test bo@shop.test")
	w.wantText(w.exits(2, "compare", "latest", "latest", "--map-host", "@"+w.write("hosts.txt", "a.test=b.test\nc.test\n")).stderr, `"c.test" is not A=B`)
	w.wantText(w.exits(2, "robots", "advise", "latest", "--keep", "@"+w.dir+"/absent.txt").stderr, "--keep", "absent.txt")
}

func TestAGivenRobotsFileThatCrawlersWouldMisreadIsNamed(t *testing.T) {
	const misencoded = "robots.txt is not saved as UTF-8"
	w := newWorld(t, home())
	log := w.write("access.log", smallLog())
	for encoding, saved := range savings("User-agent: *\nDisallow: /café\n") {
		path, warned := w.write("robots.txt", saved), encoding != "UTF-8" && encoding != "BOM"
		want(w, "crawl warns of "+encoding, strings.Contains(w.crawl(shop, "--robots-file", path).stderr, misencoded), warned)
		want(w, "logs warns of "+encoding, strings.Contains(w.exits(0, "logs", log, "--robots-file", path).stderr, misencoded), warned)
	}

	w.write("robots.txt", "User-agent: *\nDsiallow: /a\n")
	config := w.write("crawl.toml", "robots-file = 'robots.txt'\n")
	w.wantText(w.crawl(shop, "--config", config).stderr, "ignore or misread 1 line")
	want(w, "summary's warnings", w.exits(0, "summary", "latest", "--config", config).stderr, "")
}

func TestTheWrongFileDoesNotPassForARobotsFileThatAllowsAll(t *testing.T) {
	w := newWorld(t, home())
	w.wantText(w.exits(2, "crawl", shop, "--robots-file", w.write("urls.txt", shop+"/a\n")).stderr, "urls.txt is no robots.txt")
	w.wantRequested()
	w.wantText(w.crawl(shop, "--robots-file", w.write("robots.txt", "\r\n")).stderr, "robots.txt is empty, which allows everything")
}
