package render

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// maxRequests bounds what one page may ask for. An application served as unbundled modules needs some
	// hundreds.
	maxRequests = 500
	// maxResources leaves room for those refused.
	maxResources = maxRequests + 100
)

// paused is a request that the browser holds until we answer it.
type paused struct {
	ID      fetch.RequestID `json:"requestId"`
	Frame   cdp.FrameID     `json:"frameId"`
	Type    string          `json:"resourceType"`
	Request struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
		Body    []struct {
			Bytes []byte `json:"bytes"`
		} `json:"postDataEntries"`
	} `json:"request"`
}

func (p *paused) request(kind Kind) Request {
	r := Request{URL: p.Request.URL, Method: p.Request.Method, Header: http.Header{}, Kind: kind}
	for name, value := range p.Request.Headers {
		r.Header.Set(name, value)
	}
	for _, part := range p.Request.Body {
		r.Body = append(r.Body, part.Bytes...)
	}
	return r
}

// kind returns "" for what cannot change the document, such as a font or a prefetch, and for a stream.
func (p *paused) kind() Kind {
	accept := p.Request.Headers["Accept"]
	if p.Request.Headers["Sec-Purpose"] != "" || accept == "text/event-stream" {
		return ""
	}
	switch p.Type {
	case "Script":
		return Script
	case "Stylesheet":
		return Style
	case "Document":
		return Frame
	case "XHR", "Fetch", "Preflight", "Ping":
		return Data
	case "Other":
		// The script of a worker comes so, and also icons.
		if accept == "*/*" {
			return Script
		}
	}
	return ""
}

// route decides who answers a request. The caller holds mu.
func (l *load) route(ctx context.Context, p *paused) {
	kind := p.kind()
	r := p.request(kind)
	u, err := weburl.Parse(p.Request.URL)
	reply := func(r *Response) { l.tasks.Go(func() { l.tab.answer(ctx, p.ID, r) }) }
	switch {
	case kind == Frame && p.Frame == l.tab.frame:
		l.routeNavigation(ctx, p)
	case p.Type == "Image":
		reply(blankImage())
	case err != nil || kind == "" || len(u) > maxURL:
		reply(nil)
	case p.Type == "Ping" || isTracker(u, l.home(), r.Body):
		l.note(Resource{URL: p.Request.URL, Kind: kind, Refused: Tracker})
		l.tasks.Go(func() { l.tab.answerTracker(ctx, p.ID, r) })
	case kind == Frame && u.Origin() != l.home().Origin():
		// The page cannot read such a frame, and an embedded player or map would count a visit.
		reply(&Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}})
	case l.traffic.count >= maxRequests:
		l.note(Resource{URL: p.Request.URL, Kind: kind, Refused: TooMany})
		reply(nil)
	default:
		f := l.traffic.begin(r)
		// A poll is not waited for, so it is not missed if the page is read before its answer.
		if !f.polling {
			l.note(Resource{URL: r.URL, Kind: kind})
		}
		l.tasks.Go(func() { l.forward(ctx, p.ID, r, f) })
	}
}

func (l *load) home() weburl.URL {
	u, _ := weburl.Parse(l.page.URL) // Render has checked it.
	return u
}

// routeNavigation hands over the page, and keeps the tab from going anywhere else.
func (l *load) routeNavigation(ctx context.Context, p *paused) {
	switch {
	case !l.served:
		l.served = true
		own := l.page.Response
		own.Header = own.Header.Clone()
		for _, name := range []string{"Refresh", "Location", "Content-Disposition"} {
			own.Header.Del(name)
		}
		l.tasks.Go(func() { l.tab.answer(ctx, p.ID, &own) })
	case l.refresh || p.Request.Method != http.MethodGet:
		// Any other error would put an error page in the document's place.
		l.tasks.Go(func() { l.tab.refuse(ctx, p.ID, network.ErrorReasonAborted) })
	case l.result.Redirect == "" && l.result.Failure == "":
		l.result.Redirect = p.Request.URL
		l.finish()
	}
}

// forward has the caller answer a request.
func (l *load) forward(ctx context.Context, id fetch.RequestID, r Request, f *flight) {
	r.Sent = func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if f.sent.IsZero() {
			f.sent = time.Now()
		}
	}
	response, err := l.cache.get(ctx, r, l.page.Fetch)
	r.Sent()
	outcome := Resource{URL: r.URL, Kind: r.Kind}
	if err != nil {
		response = nil
		if !errors.As(err, &outcome.Refused) {
			outcome.Failure = cut(strings.TrimSpace(err.Error()), maxText)
		}
	} else {
		outcome.Status = response.Status
	}
	l.mu.Lock()
	l.note(outcome)
	l.mu.Unlock()
	l.tab.answer(ctx, id, response)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.traffic.end(f, time.Now())
}

// note records a resource, without replacing an outcome by the lack of one. The caller holds mu.
func (l *load) note(r Resource) {
	_, known := l.resources[r.URL]
	answered := r.Status != 0 || r.Failure != "" || r.Refused != "" && r.Refused != TooMany
	if known && answered || !known && len(l.resources) < maxResources {
		l.resources[r.URL] = r
	}
}
