package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

type logUpload struct {
	CrawlPath
	Name      string `query:"name" default:"access.log" doc:"What to call the file."`
	LogFormat string `query:"log_format" doc:"The nginx or Apache format, if it is not detected."`
	Upload
}

type logPath struct {
	CrawlPath
	Log string `path:"log" doc:"The log's id."`
}

func (s *server) logRoutes() {
	handle(s, "GET /crawls/{crawl}/logs", "listLogs", 0, "List the access logs that are stored with a crawl.",
		func(_ context.Context, in *CrawlPath) (*projects.Logs, error) { return s.m.Logs(in.Crawl) })
	handle(s, "POST /crawls/{crawl}/logs", "uploadLog", http.StatusCreated, "Store the access log that is the body. It may be compressed.",
		func(ctx context.Context, in *logUpload) (*projects.Logs, error) {
			body, err := in.open(projects.MaxLogBytes)
			if err != nil {
				return nil, err
			}
			logs, err := s.m.StoreLog(ctx, in.Crawl, in.Name, in.LogFormat, body)
			if problem, ok := errors.AsType[*setup.Problem](err); ok && problem.Setting != "log-format" {
				return nil, invalid("body", errors.New(problem.Message))
			}
			return logs, located("query", err)
		})
	handleEmpty(s, "DELETE /crawls/{crawl}/logs/{log}", "deleteLog", "Delete a stored log.",
		func(_ context.Context, in *logPath) error { return s.m.DeleteLog(in.Crawl, in.Log) })
	handle(s, "GET /crawls/{crawl}/bots", "getBotLoad", 0, "Show what bots cost the site, by the stored logs.",
		func(ctx context.Context, in *CrawlPath) (*botload.Result, error) {
			bots, err := s.m.Bots(ctx, in.Crawl)
			if err != nil {
				return nil, err
			} else if bots.Load == nil {
				return nil, newProblem(http.StatusConflict, "the crawl has no access log; upload one first")
			}
			return bots.Load, nil
		})
}
