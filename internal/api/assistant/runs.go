package assistant

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

const (
	defaultPages = 500
	// maxWaitSeconds is below the minute after which many clients give up on a call.
	maxWaitSeconds = 50
)

type startInput struct {
	URL        string   `json:"url,omitempty" jsonschema:"The site, or the page to begin at. It is needed unless there is a list."`
	List       []string `json:"list,omitempty" jsonschema:"Crawl just these URLs and their redirects, such as a moved site's old ones for get_migration."`
	MaxPages   int      `json:"max_pages,omitempty" jsonschema:"Stop after this many pages, those nearest the entry page first. The default is 500."`
	MaxLevel   *int     `json:"max_level,omitempty" jsonschema:"Go at most this many clicks deep; the entry page is level 0."`
	UnderStart bool     `json:"under_start,omitempty" jsonschema:"Crawl only in and below the URL's directory."`
	Exclude    []string `json:"exclude,omitempty" jsonschema:"Never request URLs that match these robots.txt-style patterns, such as /cart or /*.pdf$."`
}

func (in startInput) values() (v setup.Values, err error) {
	err = errors.Join(v.Set(setup.URLSetting, in.URL), v.Set("list", in.List...), v.Set("exclude", in.Exclude...),
		v.Set("max-pages", strconv.Itoa(cmp.Or(in.MaxPages, defaultPages))))
	if in.MaxLevel != nil {
		err = errors.Join(err, v.Set("max-level", strconv.Itoa(*in.MaxLevel)))
	}
	if in.UnderStart {
		err = errors.Join(err, v.Set("under-start", "true"))
	}
	return v, err
}

type runInput struct {
	Run         int64 `json:"run" jsonschema:"The id that start_crawl returned."`
	WaitSeconds int   `json:"wait_seconds,omitempty" jsonschema:"Wait up to this long, at most 50, for the run to end."`
}

type stopInput struct {
	Run int64 `json:"run" jsonschema:"The id that start_crawl returned."`
}

func (s *server) runTools() {
	add(s, &mcp.Tool{
		Name: "start_crawl", Title: "Start a crawl",
		Description: "Start crawling a website, obeying its robots.txt. It returns a run at once; call get_run with wait_seconds until its state " +
			"is done. The saved settings of the site's project apply, and so do page credits if they are on. Crawl only sites that the user asked for.",
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(true)},
	}, func(ctx context.Context, in startInput) (*projects.Run, error) {
		changes, err := in.values()
		if err != nil {
			return nil, err
		}
		return brief(s.crawls.Start(ctx, projects.Request{Changes: changes}))
	})
	add(s, reading("get_run", "Follow a crawl", "Get a run's state and progress, or wait for it. Once the state is done, its field crawl is the id "+
		"that the other tools take, and ending says whether the whole site was reached. If it is failed, message says why."),
		func(ctx context.Context, in runInput) (*projects.Run, error) {
			return brief(s.crawls.Wait(ctx, in.Run, time.Duration(min(in.WaitSeconds, maxWaitSeconds))*time.Second))
		})
	add(s, &mcp.Tool{
		Name: "stop_run", Title: "Stop a crawl", Description: "Stop a run early. What it has crawled is kept and analysed.",
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true, OpenWorldHint: new(false)},
	}, func(ctx context.Context, in stopInput) (*projects.Run, error) {
		if _, err := s.m.Stop(ctx, in.Run); err != nil {
			return nil, err
		}
		return brief(s.crawls.Wait(ctx, in.Run, maxWaitSeconds*time.Second))
	})
}

// brief leaves out the samples, which are for a chart.
func brief(run *projects.Run, err error) (*projects.Run, error) {
	if err != nil || run.Progress == nil {
		return run, err
	}
	shown, progress := *run, *run.Progress
	shown.Progress, progress.Samples = &progress, []projects.Sample{}
	return &shown, nil
}
