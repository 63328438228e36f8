package cli

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const (
	loginWarning = "This crawl was made with a login. Whoever can use the search can read its pages' text; leave private ones out with --hide."
	// quietIndexing is how long an index may take to build before that is mentioned.
	quietIndexing = 300 * time.Millisecond
)

func (a *App) searchCommand() *cobra.Command {
	return commandGroup("search", "Search a crawl's text, and give the site a search box",
		"  crawlgauge search query latest red shoes\n  crawlgauge search export latest --dir public/search\n  crawlgauge search serve latest:example.com",
		a.searchQueryCommand(), a.searchExportCommand(), a.searchServeCommand())
}

// indexing calls use with the search index of a crawl, and shows the progress if that has to be built.
func (a *App) indexing(ctx context.Context, c *workspace.Crawl, use func(*search.Index) error) error {
	d := a.display()
	defer d.status()
	return a.workspace().UseIndex(ctx, c, d.pages("Indexing"), func(x *search.Index) error {
		d.status()
		return use(x)
	})
}

// pages shows how far some work on a crawl's pages is. A log gets one line, and quick work none.
func (d *display) pages(doing string) search.Progress {
	var once sync.Once
	next := time.Now().Add(quietIndexing)
	return func(done, total int) {
		if total == 0 || time.Now().Before(next) {
			return
		}
		next = time.Now().Add(quietIndexing / 3)
		if d.status(fmt.Sprintf("%s %s of %s…", doing, termtext.Number(done), termtext.Count(total, "page"))); !d.live {
			once.Do(func() { d.notice(doing + " " + termtext.Count(total, "page") + "…") })
		}
	}
}
