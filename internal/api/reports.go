package api

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/api/ask"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Trends chooses the crawl to show trends against.
type Trends struct {
	Previous string `query:"previous" doc:"Show trends since the crawl with this id. Otherwise the crawl's own previous one applies; none turns that off."`
}

type summaryQuery struct {
	View
	Trends
	Full  bool `query:"full" doc:"Add all structure analyses."`
	Limit int  `query:"limit" default:"10" minimum:"1" maximum:"10000" doc:"The length of each list."`
}

type auditQuery struct {
	View
	Check    string `query:"check" doc:"Only the check with this id."`
	FailOn   string `query:"fail_on" enum:"error,warning,notice" doc:"Add a verdict, as gate, that fails on findings of this severity or a graver one."`
	Baseline string `query:"baseline" doc:"Mark as new the findings that the crawl with this id lacks, and judge only by those."`
	HostMaps
}

// HostMaps match two crawls on different hosts.
type HostMaps struct {
	MapHost []string `query:"map_host,explode" doc:"Take two hosts for one, as A=B."`
}

type explainQuery struct {
	View
	URL   string `query:"url" required:"true" doc:"A URL or a path, also one that the crawl never saw."`
	Limit int    `query:"limit" default:"10" minimum:"1" maximum:"10000" doc:"The most linking URLs to name."`
}

type compareQuery struct {
	View
	Old   string `query:"old" doc:"The id of the earlier crawl. Otherwise the crawl's own previous one applies."`
	Limit int    `query:"limit" minimum:"0" doc:"The length of each list; 0 is all."`
	HostMaps
}

type migrationQuery struct {
	View
	FailOn string `query:"fail_on" enum:"error,warning,notice" doc:"Add a verdict, as gate, that fails on outcomes of this severity or a graver one."`
	Limit  int    `query:"limit" minimum:"0" doc:"The most URLs of each outcome; 0 is all."`
}

type reportQuery struct {
	View
	Trends
	Title  string `query:"title" doc:"The heading, in place of the site's host."`
	Author string `query:"author" doc:"Who prepared the report."`
}

func (s *server) reportRoutes() {
	handle(s, "GET /crawls/{crawl}/summary", "getSummary", 0, "Summarise a crawl.", s.summary)
	handle(s, "GET /crawls/{crawl}/audit", "getAudit", 0, "Get the audit with all findings. The table findings has them a page at a time.", s.audit)
	handle(s, "GET /crawls/{crawl}/explain", "explainURL", 0, "Say why a URL is in a crawl, or missing from it.", s.explain)
	handle(s, "GET /crawls/{crawl}/compare", "compareCrawls", 0, "Show what changed since an earlier crawl.", s.compare)
	handle(s, "GET /crawls/{crawl}/migration", "getMigration", 0, "Say what became of each URL of a list crawl.", s.migration)
	handleFile(s, "GET /crawls/{crawl}/report.html", "getReport", "Download the audit as one HTML file.", []string{htmlType}, s.report)
}

func (s *server) summary(ctx context.Context, in *summaryQuery) (*report.Overview, error) {
	if !in.changesSettings() && in.Previous == "" && in.Limit == ask.Listed {
		overview, err := s.crawls.Summary(ctx, in.Crawl, in.Only, in.Full)
		return overview, located("query", err)
	}
	return read(ctx, s, in.View, func(c *workspace.Crawl) (*report.Overview, error) {
		return ask.WithPrevious(ctx, s.crawls, c, in.Previous, func(previous *analyze.Crawl) (*report.Overview, error) {
			return report.NewOverview(ctx, c.Crawl, report.OverviewOptions{Listed: in.Limit, Full: in.Full, Previous: previous})
		})
	})
}

func (s *server) audit(ctx context.Context, in *auditQuery) (*report.Audited, error) {
	return read(ctx, s, in.View, func(c *workspace.Crawl) (_ *report.Audited, err error) {
		o := report.AuditOptions{FailOn: audit.Severity(in.FailOn)}
		if o.Check, err = ask.CheckID(in.Check); err != nil {
			return nil, err
		}
		if o.MapHosts, err = setup.ParseHostMaps(in.MapHost); err != nil {
			return nil, err
		}
		return ask.Beside(ctx, s.crawls, c, "baseline", in.Baseline, func(baseline *analyze.Crawl) (*report.Audited, error) {
			o.Baseline = baseline
			return report.Audit(ctx, c.Crawl, o)
		})
	})
}

func (s *server) explain(ctx context.Context, in *explainQuery) (*report.Explanation, error) {
	return read(ctx, s, in.View, func(c *workspace.Crawl) (*report.Explanation, error) {
		return ask.Explain(ctx, c, in.URL, in.Limit)
	})
}

func (s *server) compare(ctx context.Context, in *compareQuery) (*report.Comparison, error) {
	return read(ctx, s, in.View, func(c *workspace.Crawl) (*report.Comparison, error) {
		hosts, err := setup.ParseHostMaps(in.MapHost)
		if err != nil {
			return nil, err
		}
		return s.crawls.Compare(ctx, c, in.Old, report.CompareOptions{MapHosts: hosts, Listed: in.Limit})
	})
}

func (s *server) migration(ctx context.Context, in *migrationQuery) (*report.Migration, error) {
	return read(ctx, s, in.View, func(c *workspace.Crawl) (*report.Migration, error) {
		return ask.Migration(ctx, c, in.Limit, audit.Severity(in.FailOn))
	})
}

func (s *server) report(ctx context.Context, in *reportQuery, begin beginFile) error {
	_, err := read(ctx, s, in.View, func(c *workspace.Crawl) (int64, error) {
		return ask.WithPrevious(ctx, s.crawls, c, in.Previous, func(previous *analyze.Crawl) (int64, error) {
			w := begin(c.ReportStem()+".html", htmlType)
			return htmlreport.Write(ctx, w, c.Crawl, htmlreport.Options{Title: in.Title, Author: in.Author, Previous: previous})
		})
	})
	return err
}
