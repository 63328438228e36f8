package e2e

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/cli"
)

// piped runs a command with a standard input.
func (w *world) piped(stdin string, args ...string) result {
	var stdout, stderr bytes.Buffer
	app := &cli.App{
		Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Getenv: w.getenv, Network: w.network,
		DataHome: filepath.Join(w.dir, "data"), ConfigHome: filepath.Join(w.dir, "config"),
	}
	w.forget()
	return result{app.Run(w.Context(), args), stdout.String(), stderr.String()}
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
