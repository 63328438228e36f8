package tables

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

const (
	// maxRules bounds the patterns that every URL is tried against whenever the crawl is opened.
	maxRules = 500
	// problemsListed is how many wrong lines of a field are named.
	problemsListed = 5
)

// editor is the form for URL groups and the output filter.
type editor struct {
	Action                string
	Running               bool
	Rules, Template, Hide string
	// Problems holds what is wrong by setting, and under "" what kept it from being saved.
	Problems map[string][]string
}

func (e editor) wrong() bool { return len(e.Problems) > 0 }

// Templates lists the ways to group what no rule takes.
func (e editor) Templates() []choice {
	all := []choice{
		{Text: "One group, “other”"}, {Value: string(setup.ByFirstDirectory), Text: "By first directory"},
		{Value: string(setup.ByDirectories), Text: "By number of directories"}, {Value: string(setup.ByParameters), Text: "By parameter names"},
		{Value: string(setup.ByHost), Text: "By host"},
	}
	for i := range all {
		all[i].Chosen = all[i].Value == e.Template
	}
	return all
}

func (s screens) saveGroups(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("crawl")
	e := editor{Rules: r.PostFormValue("group"), Template: r.PostFormValue("group-by"), Hide: r.PostFormValue("hide"), Problems: map[string][]string{}}
	var values setup.Values
	err := errors.Join(values.Set("group", e.lines("group", e.Rules)...), values.Set("hide", e.lines("hide", e.Hide)...), values.Set("group-by", e.Template))
	if err == nil && !e.wrong() {
		s.app.Shelf.Forget(id)
		if err = s.app.Workspace.SaveLens(r.Context(), id, values); err == nil {
			return ui.GoTo(w, r, ui.Paths{CrawlID: id}.To("/groups"))
		}
	}
	switch _, ours := errors.AsType[*setup.Problem](err); {
	case errors.Is(err, store.ErrBusy):
		e.Problems[""] = []string{"the crawl is being written; save again when it has ended"}
	case errors.Is(err, store.ErrReadOnly), errors.Is(err, store.ErrFull):
		e.Problems[""] = []string{"the crawl's file cannot be written; check the permissions and free space of the data folder"}
	case ours:
		for _, problem := range setup.Problems(err) {
			e.Problems[problem.Setting] = append(e.Problems[problem.Setting], problem.Message)
		}
	case err != nil:
		return err
	}
	return s.app.WithCrawl(w, r, func(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error { return s.showGroups(w, r, c, e) })
}

// lines splits a field, and judges each line by itself so that a problem can name it.
func (e editor) lines(setting, text string) (lines []string) {
	for i, line := range strings.Split(text, "\n") {
		if line = textfile.Trim(line); line == "" {
			continue
		}
		if lines = append(lines, line); len(lines) > maxRules {
			e.Problems[setting] = []string{fmt.Sprintf("this takes up to %d lines; join some with a wildcard", maxRules)}
			return nil
		}
		var one setup.Values
		err := errors.Join(one.Set(setup.URLSetting, "https://example.com/"), one.Set(setting, line))
		if err == nil {
			_, err = setup.Build(one, nil)
		}
		for _, problem := range setup.Problems(err) {
			if problem.Setting == setting && len(e.Problems[setting]) < problemsListed {
				e.Problems[setting] = append(e.Problems[setting], fmt.Sprintf("line %d: %s", i+1, problem.Message))
			}
		}
	}
	return lines
}
