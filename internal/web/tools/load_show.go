package tools

import (
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/export"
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
	file := v.To("/bots/report.html")
	return s.showBots(w, r, ui.Page{Template: "load", View: v, Report: file, Actions: []ui.Link{
		{Text: "Cut this load", Href: v.To("/bots/advice")}, {Text: "Download the report", Href: file},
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
