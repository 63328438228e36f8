package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// openPrevious gives a job the crawl that --previous names, and pins that setting to its file: "latest"
// would soon mean the new crawl itself. The result closes it. output is the job's file, "" for a new one in
// the data folder.
func (w *Workspace) openPrevious(ctx context.Context, job *Job, s *setup.Setup, output string) (func(), error) {
	if s.Previous == "" {
		return func() {}, nil
	}
	ref := s.Previous
	// Another site's crawl serves only for want of one's own, as when staging is held against production.
	if ref == "latest" {
		own, err := w.LatestEnded(ctx, s.Site.Host(), len(s.List) > 0)
		if err != nil {
			return nil, err
		}
		ref = cmp.Or(own, ref)
	}
	previous, err := w.Open(ctx, beside(output, ref), View{})
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), &setup.Problem{Setting: "previous", Message: err.Error()})
	}
	closeIt := func() { _ = previous.Close() }
	path, err := filepath.Abs(previous.Path)
	// An id still holds when the data folder has moved.
	if previous.ID != "" && (output == "" || w.id(output) != "") {
		path = previous.ID
	}
	if err == nil {
		err = job.Values.Set("previous", path)
	}
	if err == nil && s.Conditional {
		if err = checkReusable(previous, job.Values, s); err == nil {
			job.Previous, err = crawl.OpenPrevious(ctx, previous.File)
		}
	}
	if err != nil {
		closeIt()
		return nil, err
	}
	return closeIt, nil
}

// LatestEnded returns the id of the newest crawl of a host that ran to its end or to a limit, or "". A crawl of a list
// is as good as any other only forList.
func (w *Workspace) LatestEnded(ctx context.Context, host string, forList bool) (string, error) {
	crawls, err := w.CrawlsOf(ctx, host)
	if crawls = slices.DeleteFunc(crawls, func(c report.About) bool { return !ranToItsEnd(c) }); !forList {
		crawls = report.PreferSite(crawls)
	}
	if len(crawls) > 0 {
		return crawls[0].ID, nil
	}
	return "", err
}

func ranToItsEnd(c report.About) bool {
	return slices.Contains([]store.Ending{store.Complete, store.MaxPages, store.MaxLevel, store.MaxTime}, store.Ending(c.Ending))
}

// SetPrevious makes the crawl with an id the one that the crawl at path is compared with, or none for "".
func (w *Workspace) SetPrevious(ctx context.Context, path, id string) error {
	return w.changeSettings(ctx, path, func(values setup.Values) (setup.Values, error) {
		// Were it resumed, conditional requests would ask against another crawl than they began with.
		values = values.Without("conditional")
		err := values.Set("previous", id)
		return values, err
	})
}

// checkReusable refuses an earlier crawl whose stored facts are not what this one would have read.
func checkReusable(previous *Crawl, values setup.Values, s *setup.Setup) error {
	if len(s.List) == 0 && !previous.Scope.Own(s.Start) && previous.Setup.Site.Host() != s.Site.Host() {
		return &setup.Problem{Setting: "previous", Message: fmt.Sprintf(
			"that is a crawl of %s, not of this site; use latest:%s, or leave out --conditional", previous.Info.Entry.Host(), s.Site.Host())}
	}
	// The earlier crawl has kept no secret, so the two are compared without.
	values, err := setup.FromStored(values.Stored())
	if err != nil {
		return err
	}
	for _, name := range []string{"scan", "strip-param", "map-host", "keep-html", "extract", "user-agent", "header", "proxy"} {
		if now, then := values.Get(name), previous.Values.Get(name); !slices.Equal(slices.Sorted(slices.Values(now)), slices.Sorted(slices.Values(then))) {
			return &setup.Problem{Setting: "conditional", Message: fmt.Sprintf(
				"the previous crawl had another --%s, so its facts cannot stand in; give the same, or leave out --conditional", name)}
		}
	}
	return nil
}
