package render

import (
	"cmp"
	"context"
	_ "embed"
	"net/http"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"golang.org/x/net/http/httpguts"
)

// maxBody keeps a message, in base64, below the 100 MB at which Chromium drops its pipe.
const maxBody = 64 << 20

// answer completes a paused request, or fails it if r is nil.
func (t tab) answer(ctx context.Context, id fetch.RequestID, r *Response) {
	if r != nil {
		err := do(ctx, t.session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: id, ResponseCode: int64(r.Status), ResponsePhrase: cmp.Or(http.StatusText(r.Status), "Unknown"),
			ResponseHeaders: headerEntries(r.Header), Body: r.Body[:min(len(r.Body), maxBody)],
		})
		if err == nil {
			return
		}
	}
	t.refuse(ctx, id, network.ErrorReasonBlockedByClient)
}

func (t tab) refuse(ctx context.Context, id fetch.RequestID, why network.ErrorReason) {
	_ = do(ctx, t.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: why}) // The page may have withdrawn it.
}

func headerEntries(h http.Header) []*fetch.HeaderEntry {
	// Chromium wants at least one header. This one says nothing that a page acts on.
	entries := []*fetch.HeaderEntry{{Name: "Connection", Value: "close"}}
	for name, values := range h {
		switch http.CanonicalHeaderKey(name) {
		case "Connection", "Content-Encoding", "Content-Length", "Transfer-Encoding":
			continue
		}
		for _, value := range values {
			if httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value) {
				entries = append(entries, &fetch.HeaderEntry{Name: name, Value: value})
			}
		}
	}
	return entries
}

// blankImage stands in for every image. A failure would set off the handlers that swap or remove broken ones.
func blankImage() *Response {
	const pixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff!\xf9\x04\x01\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
	return &Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"image/gif"}, "Access-Control-Allow-Origin": {"*"}}, Body: []byte(pixel)}
}

//go:embed standins.js
var standInsScript string

// answerTracker answers in a tracker's place.
func (t tab) answerTracker(ctx context.Context, id fetch.RequestID, r Request) {
	if r.Kind == Script {
		evaluate[bool](ctx, t, 0, standInsScript)
	}
	t.answer(ctx, id, trackerAnswer(r))
}

// trackerAnswer fails a tracker's script, as the blockers do that sites are used to. A report seems to
// arrive, so that it is not sent again and no error of our making is put down to the page.
func trackerAnswer(r Request) *Response {
	if r.Kind != Data {
		return nil
	}
	return &Response{Status: http.StatusOK, Body: []byte("{}"), Header: http.Header{
		"Content-Type":                     {"application/json"},
		"Access-Control-Allow-Origin":      {cmp.Or(r.Header.Get("Origin"), "*")},
		"Access-Control-Allow-Credentials": {"true"},
		"Access-Control-Allow-Headers":     {r.Header.Get("Access-Control-Request-Headers")},
	}}
}
