package tools

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// botsView is what the three screens of bot load have in common.
type botsView struct {
	site
	Logs          *projects.Logs
	Tabs          []ui.Link
	Files, Format field
}

func newBotsView(r *http.Request, logs *projects.Logs, tab string, e *entered) botsView {
	e.prefix = "logs"
	v := botsView{
		site: site{Paths: ui.PathsOf(r)}, Logs: logs,
		Files: e.fill(field{Name: "logs", File: true, Label: "Access logs",
			Help: "Plain, gzip or zstd, from nginx, Apache, Caddy, IIS, CloudFront and others. A week or more gives the best advice."}),
		Format: e.fill(field{Name: "log-format", Label: "Log format (optional)", Example: cmp.Or(logs.LogFormat, "Detected by itself"),
			Help: "Only for a format that is not detected: the log_format line of nginx, or the LogFormat line of Apache."}),
	}
	if len(logs.Files) > 0 {
		v.Tabs = each([]choice{{"", "Load"}, {"/advice", "Advice"}, {"/logs", "Logs"}}, func(c choice) ui.Link {
			return ui.Link{Text: c.Text, Href: v.To("/bots" + c.Value), Current: c.Value == tab}
		})
	}
	return v
}

// Requests writes a count of requests.
func (botsView) Requests(n int64) string { return termtext.Count(int(n), "request") }

func (s screens) showBots(w http.ResponseWriter, r *http.Request, p ui.Page) error {
	p.Title, p.Lead = "Bot load", "What bots cost the server, and the rules that cut it without losing a page."
	return s.showInCrawl(w, r, p, false)
}

func (s screens) bots(r *http.Request) (*projects.Bots, error) {
	id := r.PathValue("crawl")
	logs, err := s.Logs(id)
	if err != nil {
		return nil, err
	}
	return ui.Await(s.App, r, fmt.Sprint("bots ", logs.LogFormat, logs.Files), func(ctx context.Context) (*projects.Bots, error) { return s.Bots(ctx, id) })
}
