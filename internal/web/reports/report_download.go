package reports

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// download answers with the report as a file, which brings its own content security policy.
func (s screens) download(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	o := ui.ReportOptions(r)
	o.Previous = previousOf(c.Held)
	return s.app.Download(w, r, func(begin ui.Begin) error {
		_, err := htmlreport.Write(r.Context(), begin(c.ReportStem()+".html"), c.Crawl.Crawl, o)
		return err
	})
}
