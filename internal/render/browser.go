package render

import (
	"context"
	"errors"
	"time"
)

// Options are the settings of a browser. A zero value means the default.
type Options struct {
	// Path is the program, as Find returned it.
	Path string
	// Tabs is how many pages are rendered at once.
	Tabs int
	// UserAgent is what scripts see. One that says "Mobile" gets a phone's screen.
	UserAgent string
	// Language is an Accept-Language value, for navigator.languages.
	Language string
	// Timeout is how long a page may take to settle.
	Timeout time.Duration
	// MaxHTML bounds Result.HTML, in bytes.
	MaxHTML int
}

// Browser is a Chromium process with a bounded number of tabs. It is safe for concurrent use.
type Browser struct{}

// Start starts the browser. ctx bounds only the start: the browser runs until Close.
func Start(ctx context.Context, o Options) (*Browser, error) {
	return nil, errors.ErrUnsupported
}

// Render waits for a free tab and renders p. A page that hangs or crashes is a Result. An error comes only
// when ctx ends, the browser is closed or it cannot be started again. No call of p.Fetch outlasts Render.
func (b *Browser) Render(ctx context.Context, p Page) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// Close ends the browser's processes and removes its files.
func (b *Browser) Close() {}
