package render

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

const (
	maxErrors = 10
	// maxText bounds a message, and maxURL an address, in bytes.
	maxText = 300
	maxURL  = 8 << 10
)

// hear takes a tab's event. It must not wait for the browser, whose answers come the same way.
func (l *load) hear(ctx context.Context, method string, params []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return
	}
	switch method {
	case "Fetch.requestPaused":
		var p paused
		if json.Unmarshal(params, &p) == nil {
			l.route(ctx, &p)
		}
	case "Page.frameRequestedNavigation":
		var e struct {
			FrameID cdp.FrameID `json:"frameId"`
			Reason  string      `json:"reason"`
		}
		if json.Unmarshal(params, &e) == nil && e.FrameID == l.tab.frame {
			l.refresh = e.Reason == "metaTagRefresh" || e.Reason == "httpHeaderRefresh"
		}
	case "Page.javascriptDialogOpening":
		l.tasks.Go(func() {
			_ = do(ctx, l.tab.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) // If it stays open, the page hangs.
		})
	case "Runtime.exceptionThrown":
		l.noteError(params)
	case "Runtime.exceptionRevoked":
		l.revokeError(params)
	case "Inspector.targetCrashed":
		l.fail(Crashed)
	}
}

func (l *load) noteError(params []byte) {
	var e struct {
		Details struct {
			ID        int    `json:"exceptionId"`
			Text      string `json:"text"`
			URL       string `json:"url"`
			Line      int    `json:"lineNumber"`
			Exception struct {
				Description string `json:"description"`
				Value       any    `json:"value"`
			} `json:"exception"`
		} `json:"exceptionDetails"`
	}
	if len(l.result.Errors) == maxErrors || json.Unmarshal(params, &e) != nil {
		return
	}
	d := e.Details
	thrown, _ := d.Exception.Value.(string)
	// The lines after the first are the stack.
	text, _, _ := strings.Cut(cmp.Or(d.Exception.Description, thrown, d.Text), "\n")
	found := ScriptError{Message: cut(text, maxText), URL: cut(d.URL, maxURL), Line: d.Line + 1}
	if !slices.Contains(l.result.Errors, found) {
		l.result.Errors, l.errorIDs = append(l.result.Errors, found), append(l.errorIDs, d.ID)
	}
}

// revokeError forgets a rejected promise that got its handler late.
func (l *load) revokeError(params []byte) {
	var e struct {
		ID int `json:"exceptionId"`
	}
	if json.Unmarshal(params, &e) != nil {
		return
	}
	if i := slices.Index(l.errorIDs, e.ID); i >= 0 {
		l.result.Errors, l.errorIDs = slices.Delete(l.result.Errors, i, i+1), slices.Delete(l.errorIDs, i, i+1)
	}
}
