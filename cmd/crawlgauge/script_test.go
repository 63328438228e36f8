package main

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// TestScripts runs the command lines in testdata against a small shop at $SITE.
func TestScripts(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Pages{
		"/robots.txt": {Raw: "User-agent: *\nDisallow: /private"},
		"/": {
			Title: "Shop", Head: `<meta name=description content="All for the hills">`, Links: []string{"/boots", "/hats", "/old", "/private", "/odd"},
			Body: `<img src=/logo.png><footer><a href=/gone>Stockists</a> <a href=https://elsewhere.example/>Weather</a></footer>`,
		},
		"/boots":    {Title: "Kit", Links: []string{"/", "/boots/red"}},
		"/hats":     {Title: "Kit", Links: []string{"/"}},
		"/old":      {Redirect: "/boots"},
		"/logo.png": {ContentType: "image/png"},
		"/boots/red": {
			Header: http.Header{"X-Robots-Tag": {"noindex"}},
		},
		"/odd": {Title: "=cmd|' /C calc'!A0 \x1b[2J\u009b\u202e", Body: "<a href='/odd\x1b[2J'>@\x1b]0;x\x07</a>"},
	})
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SITE", site.URL)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("CRAWLGAUGE_DATA_DIR", env.WorkDir+"/data")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs crawlgauge and requires an exit code: exits CODE ARGUMENT...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := ts.Exec("crawlgauge", args[1:]...).(interface{ ExitCode() int }); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}
