package shop

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
)

// follow requests all that links lead to from the home page, and returns each answer by path.
func follow(t *testing.T, s *Shop) map[string]*httptest.ResponseRecorder {
	t.Helper()
	link := regexp.MustCompile(`<a href="([^"]*)"`)
	answers := map[string]*httptest.ResponseRecorder{}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if answers[path] != nil || path[0] != '/' {
			continue
		}
		answers[path] = httptest.NewRecorder()
		s.ServeHTTP(answers[path], httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if answers[path].Code != http.StatusOK {
			continue
		}
		links := link.FindAllStringSubmatch(answers[path].Body.String(), -1)
		if len(links) != LinksPerPage {
			t.Fatalf("%s has %d links", path, len(links))
		}
		for _, l := range links {
			queue = append(queue, l[1])
		}
	}
	return answers
}

func TestLinksLeadToThePagesOfTheCensus(t *testing.T) {
	s := New(1000, 0)
	answers, statuses := follow(t, s), map[int]int{}
	for _, answer := range answers {
		statuses[answer.Code]++
	}
	got := Census{OK: statuses[http.StatusOK], Moved: statuses[http.StatusMovedPermanently], Gone: statuses[http.StatusNotFound]}
	if got != s.Census() || len(answers) != 1000 || got.Moved == 0 || got.Gone == 0 {
		t.Errorf("links lead to %d pages, %+v; the census is %+v", len(answers), got, s.Census())
	}
	if deepest := answers[s.Deepest()]; deepest == nil || deepest.Code != http.StatusOK {
		t.Errorf("%s is no working page", s.Deepest())
	}
}

func TestAnEditionChangesAFewPages(t *testing.T) {
	before, changed := follow(t, New(500, 0)), 0
	for path, answer := range follow(t, New(500, 1)) {
		if answer.Body.String() != before[path].Body.String() {
			changed++
		}
	}
	if changed < 3 || changed > 25 {
		t.Errorf("%d of 500 pages changed, want about one in fifty", changed)
	}
}
