package crawl

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// firstStreak failing URLs in a row get a host examined, or half as many if they slow its pace. The number
	// doubles each time it proves healthy, up to maxStreak, so that a forbidden directory costs few requests.
	firstStreak, maxStreak = 8, 256
	// doubtfulStreak server errors in a row may be a moment's outage, though they get no retries.
	doubtfulStreak = 3
	// maxOutages is how often a URL may fail in an outage before it is taken for the cause.
	maxOutages = 2
)

// watch tells broken pages from a broken or closed site. An answer that could be either is held back until
// a later request to its host succeeds. If none does, it is never saved, so its URL stays pending.
type watch struct {
	watched map[string]*watched
}

// watched is an internal host.
type watched struct {
	host string
	// good holds the latest pages that answered 200, the entry page only for want of others: it is the one
	// that a cache keeps and a firewall lets through. worked is when the latest good page was requested.
	good   [2]weburl.URL
	worked time.Time

	// failing lists the URLs that have failed since then, from began on. examineAt is how many are too many.
	failing   []*outcome
	began     time.Time
	examineAt int
	examining bool
	held      []held
	detour    []*outcome

	// excused is a failure that has proved to be its URLs' own. futile counts toward that.
	excused fetch.Answer
	futile  int
	// takeBack ends waiting, and so calls back the jobs that wait for the pace.
	waiting  context.Context
	takeBack context.CancelFunc
}

type held struct {
	*outcome
	received time.Time
	// doubtful says that all its tries may have fallen in one outage.
	doubtful bool
}

// suspect reports whether a firewall or an outage would give this answer.
func suspect(status int, failure page.Reason) bool {
	return failure != "" && failure != page.PrivateAddress && failure != page.RenderFailed || refused(status, failure) ||
		status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func refused(status int, failure page.Reason) bool {
	return failure == page.Blocked ||
		slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusMethodNotAllowed, http.StatusNotAcceptable}, status)
}

// watching returns the watch on a URL's host, or nil for a host that is not the site's.
func (r *run) watching(u weburl.URL) *watched {
	w := r.watched[u.Host()]
	if w == nil && r.scope.Zone(u) == scope.Internal {
		w = &watched{host: u.Host(), examineAt: firstStreak}
		w.waiting, w.takeBack = context.WithCancel(r.ctx)
		r.watched[w.host] = w
	}
	return w
}

// witnesses returns the URLs that can show whether a host works. A list may have none but its home page.
func (r *run) witnesses(w *watched, failing weburl.URL) []weburl.URL {
	switch {
	case w.good[0] != "":
		return slices.DeleteFunc(slices.Clone(w.good[:]), func(u weburl.URL) bool { return u == "" })
	case len(r.setup.List) == 0:
		return []weburl.URL{r.info.Entry}
	default:
		return []weburl.URL{weburl.URL(failing.Origin() + "/")}
	}
}

// suspects reports whether an outcome may be the host's fault. On a host that has never worked it is simply
// the truth, unless that is a list's own site and refuses everything.
func (r *run) suspects(w *watched, o *outcome) bool {
	status, failure := o.record.Status, o.record.Failure
	switch {
	case w == nil || !suspect(status, failure) || r.outages[o.url] >= maxOutages:
		return false
	case w.good[0] != "":
		return true
	case len(r.setup.List) == 0:
		return w.host == r.info.Entry.Host()
	default:
		return w.host == r.setup.Site.Host() && w.worked.IsZero() && refused(status, failure)
	}
}

// observe follows a host by every try.
func (r *run) observe(w *watched, o *outcome) {
	if w == nil {
		return
	}
	failed := suspect(o.record.Status, o.record.Failure)
	r.weighRetry(w, o, failed)
	switch {
	case !failed && o.record.Failure != page.PrivateAddress && !isDetour(o):
		if o.use == page.AsPage && o.record.Status == http.StatusOK && !o.cookiesSent() && !o.record.Flags.Has(page.NeedsCookie|page.Truncated) {
			r.noteGood(w, o.url)
		}
		r.vouch(w, o.record.At, o.use)
	case r.suspects(w, o) && !slices.ContainsFunc(w.failing, func(f *outcome) bool { return f.url == o.url }):
		if w.failing = append(w.failing, o); len(w.failing) == 1 {
			w.began = time.Now()
		}
		if len(w.failing) >= w.examineAt || o.passing && len(w.failing) >= w.examineAt/2 {
			r.examine(w, o)
		}
	}
}

// cookiesSent reports whether the request came at the end of redirects that may have set cookies.
func (o *outcome) cookiesSent() bool { return o.cookies && len(o.trail) > 0 }

func (r *run) noteGood(w *watched, u weburl.URL) {
	if w != nil && (u != r.info.Entry || len(r.setup.List) > 0) {
		w.good = [2]weburl.URL{u, w.good[0]}
	}
}

// holds reports whether a URL's last outcome is held back.
func (r *run) holds(w *watched, o *outcome) bool {
	if !r.suspects(w, o) {
		return false
	}
	doubtful := o.passing && !o.confirmed && fetch.AnswerOf(&o.record.Response) != w.excused
	w.held = append(w.held, held{outcome: o, received: time.Now(), doubtful: doubtful})
	return true
}

// vouch saves the suspects that a good answer clears: those that came before its request was sent. An
// image says nothing about pages, which caches and firewalls treat differently.
func (r *run) vouch(w *watched, sent time.Time, use page.Use) {
	covers := func(o *outcome) bool { return use == page.AsPage || o.use != page.AsPage }
	if use == page.AsPage && sent.After(w.worked) {
		w.worked = sent
	}
	if w.examining {
		return
	}
	if sent.After(w.began) {
		w.failing = slices.DeleteFunc(w.failing, covers)
	}
	cleared, errors := 0, 0
	var doubted *outcome
	for ; cleared < len(w.held) && w.held[cleared].received.Before(sent) && covers(w.held[cleared].outcome); cleared++ {
		h := w.held[cleared]
		if h.record.Status == http.StatusInternalServerError && w.excused.Status != h.record.Status {
			errors++
		}
		if h.doubtful || errors == doubtfulStreak {
			doubted = h.outcome
		}
	}
	if doubted != nil {
		r.recheck(w, doubted, cleared)
		return
	}
	r.release(w, cleared)
}

// release saves the first suspects.
func (r *run) release(w *watched, n int) {
	for _, h := range w.held[:n] {
		r.save(h.record)
	}
	w.held = w.held[n:]
}

func (r *run) excuse(w *watched, u weburl.URL, answer fetch.Answer) {
	w.excused = answer
	r.client.Ease(u)
}
