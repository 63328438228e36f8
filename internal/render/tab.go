package render

import (
	"context"
	_ "embed"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"golang.org/x/sync/errgroup"
)

//go:embed watch.js
var watchScript string

// Googlebot does not scroll: it makes its window very tall, so that lazy content comes into view.
const (
	phoneWidth   = 412
	desktopWidth = 1024
	windowHeight = 10000
)

// closePatience is how long the browser may take to close a tab before it counts as stuck.
const closePatience = 10 * time.Second

// tab is a window with cookies and storage of its own, which serves one page.
type tab struct {
	session
	frame cdp.FrameID
}

// visit renders p in a new tab. An error means that the browser could not provide one.
func (b *Browser) visit(ctx context.Context, proc *process, p Page) (*Result, error) {
	opening, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// Not to be cut short: a context that was made must be disposed of.
	making, made := context.WithTimeout(b.life, patience)
	defer made()
	own, err := call(making, proc.session, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	if err != nil {
		return nil, err
	}
	defer func() {
		closing, cancel := context.WithTimeout(b.life, closePatience)
		defer cancel()
		if do(closing, proc.session, target.DisposeBrowserContext, target.DisposeBrowserContextParams(own)) != nil {
			proc.stop()
		}
	}()
	t, err := openTab(opening, proc.session, own.BrowserContextID)
	if err != nil {
		return nil, err
	}
	if err := t.prepare(opening, b.options); err != nil {
		return nil, err
	}
	return newLoad(t, p, b.options, b.cache).run(ctx), nil
}

func openTab(ctx context.Context, root session, own cdp.BrowserContextID) (tab, error) {
	if err := do(ctx, root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: own}); err != nil {
		return tab{}, err
	}
	made, err := call(ctx, root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: own})
	if err != nil {
		return tab{}, err
	}
	attached, err := call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: made.TargetID, Flatten: new(true)})
	// A tab's main frame has the tab's id.
	return tab{session{root.conn, string(attached.SessionID)}, cdp.FrameID(made.TargetID)}, err
}

// qualities matches the weights of an Accept-Language value, which Chromium adds by itself.
var qualities = regexp.MustCompile(`;[^,]*|\s`)

func (t tab) prepare(ctx context.Context, o Options) error {
	screen := emulation.SetDeviceMetricsOverrideParams{Width: desktopWidth, Height: windowHeight, DeviceScaleFactor: 1, DontSetVisibleSize: new(true)}
	if strings.Contains(o.UserAgent, "Mobile") {
		screen.Width, screen.Mobile = phoneWidth, true
	}
	s := t.session
	var all errgroup.Group
	all.Go(func() error { return do(ctx, s, fetch.Enable, fetch.EnableParams{}) })
	all.Go(func() error { return do(ctx, s, page.Enable, page.EnableParams{}) })
	all.Go(func() error { return do(ctx, s, runtime.Enable, cdp.Empty{}) })
	all.Go(func() error {
		return do(ctx, s, cdp.Command[cdp.Empty, cdp.Empty]{Method: "Performance.enable"}, cdp.Empty{})
	})
	all.Go(func() error { return do(ctx, s, emulation.SetDeviceMetricsOverride, screen) })
	all.Go(func() error {
		return do(ctx, s, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: screen.Mobile})
	})
	all.Go(func() error {
		return do(ctx, s, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: o.UserAgent, AcceptLanguage: qualities.ReplaceAllString(o.Language, "")})
	})
	all.Go(func() error {
		return do(ctx, s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchScript})
	})
	return all.Wait()
}

// evaluation is the result of an expression of type T.
type evaluation[T any] struct {
	Result struct {
		Value *T `json:"value"`
	} `json:"result"`
}

// evaluate returns an expression's value, or nil if it has none. World 0 is the page's own.
func evaluate[T any](ctx context.Context, t tab, world runtime.ExecutionContextID, expression string) *T {
	command := cdp.Command[runtime.EvaluateParams, evaluation[T]]{Method: runtime.CommandEvaluate}
	got, err := call(ctx, t.session, command, runtime.EvaluateParams{Expression: expression, ContextID: world, ReturnByValue: new(true), AwaitPromise: new(true)})
	if err != nil {
		return nil
	}
	return got.Result.Value
}
