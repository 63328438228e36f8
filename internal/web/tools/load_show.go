package tools

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/report/logview"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// loadRows is the length of a table on the screen. The downloads have the rest.
const loadRows = 15

type loadView struct {
	botsView
	Body   template.HTML
	Tables []choice
}

func (s screens) showLoad(w http.ResponseWriter, r *http.Request) error {
	b, err := s.bots(r)
	if err != nil {
		return err
	} else if b.Load == nil {
		return s.showAdvice(w, r)
	}
	v := loadView{botsView: newBotsView(r, b.Logs, "", &entered{})}
	for _, name := range export.LogTableNames() {
		v.Tables = append(v.Tables, choice{name, strings.NewReplacer("_", " ", "urls", "URLs", "googlebot", "Googlebot").Replace(name)})
	}
	if v.Body, err = htmlreport.LogBody(forScreen(logview.New(b.Load, loadRows))); err != nil {
		return err
	}
	return s.showBots(w, r, ui.Page{Template: "load", View: v, Actions: []ui.Link{
		{Text: "Cut this load", Href: v.To("/bots/advice")}, {Text: "Download report", Href: v.To("/bots/report.html")},
	}})
}

// forScreen takes the shell's commands out of a view.
func forScreen(v *logview.View) *logview.View {
	v.Findings, v.Notes = rewordAll(v.Findings), rewordAll(v.Notes)
	for i := range v.Sections {
		s := &v.Sections[i]
		s.Lead, s.Notes = reword(s.Lead), rewordAll(s.Notes)
		s.Tables = each(s.Tables, func(t logview.Table) logview.Table {
			if t.Export != "" && t.Total > len(t.Rows) {
				t.Remark = strings.TrimPrefix(fmt.Sprintf("%s; %d of %s", t.Remark, len(t.Rows), termtext.Count(t.Total, "row")), "; ")
			}
			t.Export = ""
			return t
		})
	}
	return v
}

func (s screens) load(r *http.Request) (*botload.Result, error) {
	b, err := s.bots(r)
	if err != nil {
		return nil, err
	} else if b.Load == nil {
		return nil, ui.Refuse(http.StatusNotFound, "this crawl has no logs; upload some under Bot load")
	}
	return b.Load, nil
}

func (s screens) downloadReport(w http.ResponseWriter, r *http.Request) error {
	load, err := s.load(r)
	if err == nil {
		_, err = htmlreport.WriteLogs(attach(w, "bot-load.html"), load, htmlreport.Options{})
	}
	return err
}

func (s screens) downloadTable(w http.ResponseWriter, r *http.Request) error {
	table, unknown := export.FindLogTable(r.URL.Query().Get("table"))
	format, err := export.Choose(cmp.Or(r.URL.Query().Get("format"), "csv"), "")
	if err = cmp.Or(unknown, err); err != nil {
		return ui.Refuse(http.StatusNotFound, "%w", err)
	} else if len(format.Extensions) == 0 {
		return ui.Refuse(http.StatusNotFound, "logs have no table in that format; choose csv or xlsx")
	}
	load, err := s.load(r)
	if err == nil && table.Omitted(load) > 0 {
		load, err = s.WholeBotLoad(r.Context(), r.PathValue("crawl"))
	}
	if err == nil {
		_, err = format.LogTable(r.Context(), attach(w, table.Name+format.Extensions[0]), load, table)
	}
	return err
}

func (s screens) bots(r *http.Request) (*projects.Bots, error) {
	id := r.PathValue("crawl")
	logs, err := s.Logs(id)
	if err != nil {
		return nil, err
	}
	return ui.Await(s.App, r, fmt.Sprint("bots ", logs.LogFormat, logs.Files), func(ctx context.Context) (*projects.Bots, error) { return s.Bots(ctx, id) })
}
