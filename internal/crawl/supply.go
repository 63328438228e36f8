package crawl

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/render"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// maxMissed is how many missed requests are stored for one page.
const maxMissed = 50

// mutation matches a GraphQL document that holds an operation which changes something.
var mutation = regexp.MustCompile(`(?m)(^|\})[\s,]*mutation\b[\s\w]*[({@]`)

// supplier answers the requests of one rendered page by the crawl's rules. It is safe for concurrent use.
type supplier struct {
	*Crawler
	// own says that the page is the site's. No other page may use the site's credentials.
	own bool
	// jar holds the cookies of the page's redirect chain, or is nil.
	jar http.CookieJar

	mu sync.Mutex
	// denied says why a request got no answer, by the URL that the browser gave.
	denied map[string]scope.Verdict
}

func (s *supplier) fetch(ctx context.Context, r render.Request) (*render.Response, error) {
	u, err := weburl.Parse(r.URL)
	if err != nil {
		return nil, render.Unneeded
	}
	u = s.scope.MapHost(u)
	if verdict, err := s.permits(ctx, u, r); err != nil {
		return nil, err
	} else if verdict.Reason != "" {
		s.deny(r.URL, verdict)
		return nil, render.Refusal(verdict.Reason)
	}
	result, err := s.client.Do(ctx, fetch.Request{
		URL: u, Own: s.own && s.scope.Own(u), Jar: s.jar, Once: r.Method == http.MethodPost,
		Browser: &fetch.BrowserRequest{Method: r.Method, Header: r.Header, Body: r.Body, Sent: r.Sent},
	})
	if err != nil {
		return nil, err
	}
	defer result.Release()
	if result.Failure == "" && result.Flags.Has(page.Truncated) {
		result.Failure = page.ProtocolFailed // Half a script is none.
	}
	if result.Failure != "" {
		s.deny(r.URL, scope.Verdict{Reason: result.Failure, Detail: result.Detail})
		return nil, errors.New(result.Detail)
	}
	if r.Kind == render.Script || r.Kind == render.Style {
		s.renderer.remember(u, result.Response)
	}
	return &render.Response{Status: result.Status, Header: result.BrowserHeader(), Body: bytes.Clone(result.Body)}, nil
}

// permits asks the rules that need no request first, so that a host that they refuse is never contacted.
func (s *supplier) permits(ctx context.Context, u weburl.URL, r render.Request) (scope.Verdict, error) {
	if verdict := s.scope.Needed(u); verdict.Reason != "" {
		return verdict, nil
	}
	if !onlyReads(r) {
		return scope.Verdict{Reason: page.IsAction, Detail: "this " + r.Method + " request may change something"}, nil
	}
	policy, err := s.robots.load(ctx, u, nil)
	if err != nil {
		return scope.Verdict{}, err
	}
	if policy.Unreachable() {
		return scope.Verdict{Reason: policy.File.Failure, Detail: policy.File.Detail}, nil
	}
	return policy.Verdict(u), nil
}

// onlyReads reports whether a request asks for data. Searches and GraphQL do so by a POST of JSON, under
// whatever content type; forms do not send JSON.
func onlyReads(r render.Request) bool {
	switch {
	case r.Method == http.MethodGet, r.Method == http.MethodHead, r.Method == http.MethodOptions:
		return true
	case r.Method != http.MethodPost || r.Kind != render.Data:
		return false
	case strings.HasPrefix(r.Header.Get("Content-Type"), "application/graphql") && !json.Valid(r.Body):
		return !mutation.Match(r.Body)
	}
	type operation struct{ Query string }
	batch, body := make([]operation, 1), bytes.TrimSpace(r.Body)
	// JSON of another shape is no GraphQL, and leaves the queries empty.
	if bytes.HasPrefix(body, []byte("[")) {
		_ = json.Unmarshal(body, &batch)
	} else {
		_ = json.Unmarshal(body, &batch[0])
	}
	return json.Valid(body) && !slices.ContainsFunc(batch, func(o operation) bool { return mutation.MatchString(o.Query) })
}

func (s *supplier) deny(url string, verdict scope.Verdict) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.denied[url] = verdict
}

// missed lists what the page went without, once it is rendered.
func (s *supplier) missed(resources []render.Resource) []page.Missed {
	var missed []page.Missed
	for _, r := range resources {
		u, err := weburl.Parse(r.URL)
		if err != nil || r.Refused == render.Unneeded || r.Refused == render.Tracker ||
			r.Status > 0 && r.Status < http.StatusBadRequest {
			continue
		}
		m := page.Missed{URL: s.scope.MapHost(u), Type: string(r.Kind), Status: r.Status}
		switch verdict, denied := s.denied[r.URL]; {
		case r.Status > 0:
		case denied:
			m.Reason, m.Detail = verdict.Reason, verdict.Detail
		case r.Refused == render.TooMany:
			m.Reason, m.Detail = page.RenderFailed, "the page makes too many requests"
		case r.Refused != "" || r.Failure != "":
			m.Reason, m.Detail = page.RenderFailed, string(r.Refused)+r.Failure
		default:
			m.Reason, m.Detail = page.TimedOut, "no answer had come when the page was read; a longer --render-timeout waits for it"
		}
		if missed = append(missed, m); len(missed) == maxMissed {
			break
		}
	}
	return missed
}
