package tools

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

const (
	// changesShown is the length of each list of URLs beside the editor.
	changesShown = 10
	rulesShown   = 200
)

type editorView struct {
	robotsForm
	Effect effectView
}

// effectView is what the edited file would do. Simulation or Judged is nil when Problems say why.
type effectView struct {
	site
	Problems   []string
	Simulation *advise.Simulation
	Notes      []string
	// Rules change something, the gravest first. Idle are new and change nothing.
	Rules, Idle []advise.RuleEffect
	// Tested says that the user named URLs to test.
	Tested bool
	Lists  []changeList
	Judged *judgedView
}

type changeList struct {
	Title, Remark, Tone string
	Total               int
	Items               []change
}

type change struct {
	URL ui.Link
	// Line decides it, or is 0. Detail and then Other say how.
	Line   int
	Detail string
	Other  ui.Link
}

func (s screens) startEditor(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("crawl")
	text, err := ui.Await(s.App, r, "robots.txt", func(ctx context.Context) (string, error) { return s.CrawlRobots(ctx, id) })
	if err != nil {
		return err
	}
	if r.URL.Query().Get("from") == "advice" {
		b, err := s.bots(r)
		if err != nil {
			return err
		}
		text = b.Advice.After
	}
	return s.showEditor(w, r, &entered{values: url.Values{"text": {cmp.Or(editable(text), "User-agent: *\nDisallow:\n")}}})
}

func (s screens) showEdited(w http.ResponseWriter, r *http.Request) error {
	return s.showEditor(w, r, &entered{values: r.PostForm})
}

func (s screens) showEditor(w http.ResponseWriter, r *http.Request, e *entered) error {
	effect, err := s.effect(r, e)
	if err != nil {
		return err
	}
	status := e.status()
	e.problems = nil // The effect shows them, and is replaced when they are mended.
	return s.showInCrawl(w, r, ui.Page{
		Title: "robots.txt", Lead: "Try rules on the crawl before you publish them. The site is not changed, and nothing is requested.",
		Template: "editor", View: editorView{newRobotsForm(e), effect}, Status: status,
	}, false)
}

func (s screens) showEffect(w http.ResponseWriter, r *http.Request) error {
	effect, err := s.effect(r, &entered{values: r.PostForm})
	if err != nil {
		return err
	}
	return s.Part(w, "effect", effect)
}

func (s screens) downloadEdited(w http.ResponseWriter, r *http.Request) error {
	return s.DownloadText(w, r, "robots.txt", editable(r.PostFormValue("text")))
}

func (s screens) effect(r *http.Request, e *entered) (effectView, error) {
	v, text, agent := effectView{site: site{Paths: ui.PathsOf(r)}}, editable(e.values.Get("text")), cmp.Or(e.values.Get("agent"), "Googlebot")
	id := v.CrawlID
	simulation, err := ui.Await(s.App, r, "simulate "+agent+"\n"+text, func(ctx context.Context) (*advise.Simulation, error) {
		return s.SimulateRobots(ctx, id, text, agent, changesShown)
	})
	if err == nil {
		v.describe(simulation)
	} else if err := e.take(err); err != nil {
		return v, err
	}
	targets := e.urls("targets")
	judged, err := s.JudgeRobots(r.Context(), projects.RobotsRequest{Text: text, Agent: agent, Targets: targets})
	if err == nil {
		v.Judged, v.Tested = newJudgedView(judged), len(targets) > 0
		v.Judged.Warnings = slices.DeleteFunc(v.Judged.Warnings, func(w string) bool { return slices.Contains(v.Notes, w) })
	}
	err = e.take(err)
	v.Problems = slices.Sorted(maps.Values(e.problems))
	return v, err
}

func (v *effectView) describe(s *advise.Simulation) {
	v.Simulation, v.Origin, v.Notes = s, s.Origins[0], rewordNotes(s.Notes)
	for _, rule := range s.Rules {
		if rule.Blocked+rule.Allowed+rule.CutOff > 0 {
			v.Rules = append(v.Rules, rule)
		} else if rule.New {
			v.Idle = append(v.Idle, rule)
		}
	}
	slices.SortStableFunc(v.Rules, func(a, b advise.RuleEffect) int {
		return cmp.Or(b.BlockedIndexable+b.CutOff-a.BlockedIndexable-a.CutOff, b.Blocked+b.Allowed-a.Blocked-a.Allowed)
	})
	blocked := func(c advise.ChangedURL) change { return change{URL: v.Link(c.URL), Line: c.Line} }
	v.Lists = slices.DeleteFunc([]changeList{
		listed("Indexable pages blocked", "", "bad", s.BlockedIndexable, blocked),
		listed("Indexable pages cut off", "They stay allowed, but links no longer lead there.", "bad", s.CutOff, func(c advise.CutOffPage) change {
			return change{v.Link(c.URL), c.Line, "behind", v.Link(c.Via)}
		}),
		listed("Resources blocked", "Indexable pages load them.", "fair", s.BlockedResources, func(n advise.NeededResource) change {
			return change{v.Link(n.URL), n.Line, n.Type + " on", v.Link(n.Page)}
		}),
		listed("Sitemap URLs blocked", "Take them out of the sitemap, or allow them.", "fair", s.BlockedInSitemap, blocked),
		listed("Noindex hidden", "Crawlers cannot see it on a blocked page, so the URL may still be listed.", "fair", s.BlockedNoindex, blocked),
		listed("Newly blocked", "", "quiet", s.Blocked, blocked),
		listed("Newly allowed", "", "quiet", s.Allowed, func(c advise.ChangedURL) change {
			return change{URL: v.Link(c.URL), Line: c.Line, Detail: "was " + c.OldRule}
		}),
	}, func(l changeList) bool { return l.Total == 0 })
}

func listed[T any](title, remark, tone string, l excerpt.List[T], row func(T) change) changeList {
	return changeList{title, remark, tone, l.Total, each(l.Items[:min(len(l.Items), rulesShown)], row)}
}
