package ui

import (
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
)

// Begin names a download and returns where to write it.
type Begin = func(name string) io.Writer

// Download answers with the file that write begins. An error before its first byte is returned, to become a page.
// A later one breaks the connection, since nothing else tells a browser that the file is not whole.
func (a *App) Download(w http.ResponseWriter, r *http.Request, write func(Begin) error) error {
	out := &download{to: w}
	err := write(func(name string) io.Writer {
		w.Header().Set("Content-Type", mediaType(name))
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		return out
	})
	switch {
	case out.gone:
		return nil
	case err == nil || !out.begun:
		return err
	case r.Context().Err() == nil:
		a.Log(fmt.Errorf("%s %s: %w", r.Method, r.URL.Path, err))
	}
	panic(http.ErrAbortHandler)
}

// DownloadText is Download for a file that is at hand.
func (a *App) DownloadText(w http.ResponseWriter, r *http.Request, name, text string) error {
	return a.Download(w, r, func(begin Begin) error {
		_, err := io.WriteString(begin(name), text)
		return err
	})
}

// download notes whether anything has been written, and whether the browser has gone.
type download struct {
	to          io.Writer
	begun, gone bool
}

func (d *download) Write(p []byte) (int, error) {
	n, err := d.to.Write(p)
	d.begun, d.gone = true, d.gone || err != nil
	return n, err
}

// mediaType does not ask the system: Windows would give what its registry has, and a browser refuses a script of a wrong type.
func mediaType(name string) string {
	return cmp.Or(map[string]string{
		".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml", ".html": "text/html; charset=utf-8",
		".csv": "text/csv; charset=utf-8", ".jsonl": "application/x-ndjson", ".parquet": "application/vnd.apache.parquet", ".zip": "application/zip",
		".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	}[path.Ext(name)], "application/octet-stream")
}

// ReportOptions reads what the menu of Page.Report sends.
func ReportOptions(r *http.Request) htmlreport.Options {
	query := r.URL.Query()
	return htmlreport.Options{Title: strings.TrimSpace(query.Get("title")), Author: strings.TrimSpace(query.Get("author"))}
}
