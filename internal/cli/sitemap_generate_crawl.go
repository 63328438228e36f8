package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// crawlForSitemap crawls as the crawl command does, but for its summary, and returns the crawl's file.
func (a *App) crawlForSitemap(ctx context.Context, site string, l layers, output string) (string, error) {
	if err := l.typed.Set(setup.URLSetting, site); err != nil {
		return "", err
	}
	job := workspace.Job{Values: l.merged(), Proxies: l.proxies, Output: output}
	s, err := a.workspace().Build(job.Values, job.Proxies)
	if err == nil && s.Previous == "latest" {
		job.Values, err = a.ownPrevious(ctx, job.Values, s.Site.Host())
	}
	if err != nil {
		return "", err
	}
	if err := a.supplyPassword(ctx, &job.Values); err != nil {
		return "", err
	}
	result, err := a.watchJob(ctx, job, a.workspace().Crawl)
	if err != nil {
		return "", err
	}
	if result.Ending == store.Interrupted {
		return "", exitWith(exitSignaled, "stopped with the crawl saved and no sitemap written; to go on: crawlgauge resume %s", termtext.Word(result.Path))
	}
	if ctx.Err() != nil {
		return "", exitWith(exitSignaled, "stopped with the crawl saved and no sitemap written; to write it: crawlgauge sitemap generate %s", termtext.Word(result.Path))
	}
	return result.Path, a.reading(ctx, result.Path, nil, func(c *workspace.Crawl) error { return checkEnding(ctx, c, result.Path) })
}

// ownPrevious drops --previous latest while a site has no crawl that ran to its end. So one command serves the first
// run of a scheduled job and all later ones, whatever else is crawled in between.
func (a *App) ownPrevious(ctx context.Context, values setup.Values, host string) (setup.Values, error) {
	if id, err := a.workspace().LatestEnded(ctx, host, true); id != "" || err != nil {
		return values, err
	}
	a.notice("There is no earlier crawl of %s, so this one starts the series.", host)
	return values.Without("previous", "conditional"), nil
}

// applyToStored takes the crawl settings that still mean something once a crawl is done, and refuses the others.
func applyToStored(o *mapgen.Options, l layers) error {
	for _, s := range setup.Settings() {
		if len(l.typed.Get(s.Name)) > 0 && !slices.Contains(append(workspace.ViewSettings(), "ignore", "previous"), s.Name) {
			return exitWith(exitUsage, "--%s shapes a crawl, and this one is done; leave it out, or give a URL to crawl again", s.Name)
		}
	}
	for _, signal := range l.typed.Get("ignore") {
		switch strings.ToLower(signal) {
		case "noindex":
			o.IgnoreNoindex = true
		case "canonical":
			o.IgnoreCanonical = true
		default:
			return exitWith(exitUsage, "--ignore: a stored crawl takes noindex and canonical, not %q; for the others give a URL to crawl again", signal)
		}
	}
	if previous := l.typed.Get("previous"); len(previous) > 0 {
		o.Previous = previous[0]
	}
	return nil
}
