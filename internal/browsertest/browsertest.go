// Package browsertest drives a tab of real Chromium, for tests only.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Tab is a page in Chromium, with all that it complained of or asked for.
type Tab struct {
	// Context is for calling chromedp directly.
	Context context.Context

	home  string
	mu    sync.Mutex
	noise []string
}

// Need returns the name of Chromium's program. Without one the test is skipped, except in CI.
func Need(t *testing.T) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 && os.Getenv("CI") == "true" {
		t.Fatal("Chromium is not installed")
	} else if at < 0 {
		t.Skip("Chromium is not installed")
	}
	return names[at]
}

// Open starts Chromium for the length of a test that needs it. The pages under test have addresses that start
// with home, such as "file:" or a server's origin.
func Open(t *testing.T, home string) *Tab {
	t.Helper()
	program := Need(t)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &Tab{Context: ctx, home: home}
	if err := chromedp.Listen(ctx, b.note); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *Tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, b.home) && !strings.HasPrefix(e.Request.URL, "data:") {
			b.noise = append(b.noise, "request for "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		// Chromium logs any status from 400, but 422 is how a form comes back with its errors.
		if !strings.Contains(e.Entry.Text, "responded with a status of 422") {
			b.noise = append(b.noise, e.Entry.Text+" "+e.Entry.URL)
		}
	case *runtime.EventExceptionThrown:
		b.noise = append(b.noise, e.ExceptionDetails.Text+" in "+e.ExceptionDetails.URL)
	case *runtime.EventConsoleAPICalled, *page.EventJavascriptDialogOpening:
		b.noise = append(b.noise, fmt.Sprintf("%T", e))
	}
}

// Heard returns the console messages, exceptions, policy violations, dialogs and requests away from home so
// far, one a line.
func (b *Tab) Heard() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Join(b.noise, "\n")
}

// ExpectQuiet fails the test if anything was heard.
func (b *Tab) ExpectQuiet(t *testing.T) {
	t.Helper()
	if noise := b.Heard(); noise != "" {
		t.Errorf("the browser was not quiet:\n%s", noise)
	}
}
