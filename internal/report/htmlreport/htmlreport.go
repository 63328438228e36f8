// Package htmlreport writes a crawl's audit, or the bots' load in a log, as one HTML file that needs no
// network, to send or to print. The web app's report screens are made of the same parts.
package htmlreport

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

var (
	//go:embed templates
	templates embed.FS
	//go:embed assets/page.css
	pageCSS string
	//go:embed assets/tables.css
	tablesCSS string
	//go:embed assets/logs.css
	logsCSS string
	//go:embed assets/document.css
	documentCSS string
	//go:embed assets/print.css
	printCSS string
	//go:embed assets/report.js
	script string
)

// SharedCSS returns the look that the web app has in common with the reports.
func SharedCSS() string { return pageCSS + tablesCSS + chart.CSS() + logsCSS }

// Options say what a report has besides the crawl.
type Options struct {
	// Title replaces the site's host as the heading. Author is who prepared the report.
	Title, Author string
	// Previous, unless nil, is an earlier crawl to show trends against.
	Previous *analyze.Crawl
}

// frame is what every report has around its contents.
type frame struct {
	Policy string
	Style  template.CSS
	Script template.JS
}

// document is all that the templates show.
type document struct {
	frame
	Cover      cover
	Overview   overview
	Priorities []*check
	Changes    *changes
	Topics     []topic
	Coverage   coverage
	Structure  []part
	Pages      *table
	// Shortened lists the tables that leave rows out.
	Shortened []*table
}

// builder turns what is known of a crawl into a document, or into a screen of the web app.
type builder struct {
	Reading
	// to is nil for a file, which has nowhere to lead to.
	to     Addresses
	tables []*table
}

// Write writes the report of a crawl, as its lens shows it, and returns its size.
func Write(ctx context.Context, w io.Writer, c *analyze.Crawl, o Options) (int64, error) {
	d, err := build(ctx, c, o)
	if err != nil {
		return 0, err
	}
	d.frame = newFrame()
	return render(w, "report.html", d)
}

func newFrame() frame {
	// A browser hashes them without carriage returns, which a checkout on Windows may have added.
	style, code := strings.ReplaceAll(SharedCSS()+documentCSS+printCSS, "\r", ""), strings.ReplaceAll(script, "\r", "")
	// Only these two texts may act, so markup that slipped through would still load and run nothing.
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; form-action 'none'",
		hashSource(style), hashSource(code))
	return frame{policy, template.CSS(style), template.JS(code)}
}

func render(w io.Writer, name string, document any) (int64, error) {
	t, err := parseTemplates()
	if err != nil {
		return 0, err
	}
	var out bytes.Buffer
	if err := t.ExecuteTemplate(&out, name, document); err != nil {
		return 0, err
	}
	return out.WriteTo(w)
}

func parseTemplates() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{"number": termtext.Number, "count": termtext.Count}).ParseFS(templates, "templates/*.html")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func build(ctx context.Context, c *analyze.Crawl, o Options) (*document, error) {
	b, d := &builder{}, &document{}
	var pages []*store.Row
	err := b.read(ctx, c, o.Previous, lengths{lists: listRows, findings: findingRows, changes: changeRows}, func() (err error) {
		pages, b.actions, err = readPages(ctx, c)
		return err
	})
	if err != nil {
		return nil, err
	}
	if o.Previous != nil {
		d.Changes = b.changes()
	}
	d.Cover, d.Overview, d.Coverage = b.cover(o), b.overview(), b.coverage()
	d.Priorities, d.Topics = b.findings(findingRows)
	d.Structure, d.Pages = b.structure(), b.pages(pages)
	for _, t := range b.tables {
		if t.Cut() {
			d.Shortened = append(d.Shortened, t)
		}
	}
	return d, nil
}
