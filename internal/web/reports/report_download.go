package reports

import (
	"bytes"
	"mime"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// download answers with the report as a file, which brings its own content security policy.
func download(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	var file bytes.Buffer
	if _, err := htmlreport.Write(r.Context(), &file, c.Crawl.Crawl, htmlreport.Options{Previous: previousOf(c.Held)}); err != nil {
		return err
	}
	name := c.ReportStem() + ".html"
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = file.WriteTo(w) // It fails only when the browser has gone.
	return nil
}
