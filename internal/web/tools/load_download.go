package tools

import (
	"cmp"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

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
	if err != nil {
		return err
	}
	return s.Download(w, r, func(begin ui.Begin) error {
		_, err := htmlreport.WriteLogs(begin("bot-load.html"), load, ui.ReportOptions(r))
		return err
	})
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
	if err != nil {
		return err
	}
	return s.Download(w, r, func(begin ui.Begin) error {
		_, err := format.LogTable(r.Context(), begin(table.Name+format.Extensions[0]), load, table)
		return err
	})
}
