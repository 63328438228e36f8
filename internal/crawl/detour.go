package crawl

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// A detour is a run of temporary redirects to one path. That is how a site answers when a session has
// expired or a firewall wants a puzzle solved, so the run is accepted only once it has proved harmless.

// leastDetour is the shortest run worth a request to find out, when a wave ends with it.
const leastDetour = 3

func isDetour(o *outcome) bool { return o.use == page.AsPage && isTemporary(&o.record.Response) }

func isTemporary(r *page.Response) bool {
	return r.Location != "" && (r.Status == http.StatusFound || r.Status == http.StatusSeeOther || r.Status == http.StatusTemporaryRedirect)
}

// destination returns where a redirect leads, without the query that says where it came from.
func destination(r *page.Response) string { return r.Location.Origin() + r.Location.Path() }

// detours reports whether an outcome is held back as part of a detour.
func (r *run) detours(w *watched, o *outcome) bool {
	if w == nil || o.use != page.AsPage {
		return false
	}
	if len(w.detour) > 0 && !w.examining && ends(&w.detour[0].record.Response, o) {
		r.acceptDetour(w)
	}
	if !isDetour(o) || w.good[0] == "" {
		return false
	}
	if w.detour = append(w.detour, o); len(w.detour) >= w.examineAt {
		r.examine(w, o)
	}
	return true
}

// ends reports whether an outcome ends a detour: it leads elsewhere, or is a page requested after that began.
func ends(first *page.Response, o *outcome) bool {
	if isDetour(o) {
		return destination(&o.record.Response) != destination(first)
	}
	return o.record.At.After(first.At.Add(first.Load))
}

func (r *run) acceptDetour(w *watched) {
	for _, o := range w.detour {
		r.accept(w, o)
	}
	w.detour = nil
}

// endDetours settles the detours that no other answer is left to end.
func (r *run) endDetours() {
	for _, w := range r.watched {
		if len(w.detour) >= leastDetour {
			r.examine(w, w.detour[0])
		} else if !w.examining {
			r.acceptDetour(w)
		}
	}
}
