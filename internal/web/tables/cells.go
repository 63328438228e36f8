package tables

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// cellWidth is how many characters of a text are shown. A URL's page and the exports have the rest.
const cellWidth = 240

// cell is a value as the template "value" shows it.
type cell struct {
	Text, Href, Class string
	Tags              []tag
}

type tag struct{ Text, Tone string }

func shorten(c *ui.Crawl, u weburl.URL) string {
	return ui.ShortURL(u, c.Info.Entry.Origin(), cellWidth)
}

func urlCell(c *ui.Crawl, u weburl.URL) cell {
	if u == "" {
		return cell{}
	}
	return cell{Text: shorten(c, u), Href: c.ToURL(u), Class: "tb-url"}
}

func tagCell(words ...string) (c cell) {
	for _, word := range words {
		c.Tags = append(c.Tags, tag{word, toneOf(word)})
	}
	return c
}

// toneOf colours a status, a state, a severity, a flag or a word for indexability.
func toneOf(word string) string {
	status, _ := strconv.Atoi(word)
	switch {
	case status >= 400, slices.Contains([]string{"error", "failed", "missing"}, word):
		return "bad"
	case status >= 300, slices.Contains([]string{"warning", "redirect", "duplicate", "truncated"}, word):
		return "fair"
	case status >= 200, slices.Contains([]string{"indexable", "unique"}, word):
		return "good"
	default:
		return "quiet"
	}
}

func isURL(column string) bool {
	return slices.Contains([]string{"url", "target", "redirect_to", "final_url", "first_url", "found_on", "canonical", "example", "sitemap", "parent"}, column)
}

func isTag(column string) bool {
	return strings.HasSuffix(column, "status") || strings.HasSuffix(column, "state") || strings.HasSuffix(column, "answer") ||
		column == "severity" || column == "indexability"
}

func isNumber(c store.Column) bool {
	return (c.Type == store.Integer || c.Type == store.Real) && !isTag(c.Name)
}

func cellOf(c *ui.Crawl, table string, column store.Column, value any) cell {
	text := export.Plain(column.Type, value)
	switch name := column.Name; {
	case value == nil:
		return cell{}
	case column.Type == store.List:
		items := export.Items(value)
		if name == "flags" || name == "problems" || name == "findings" {
			return tagCell(items...)
		}
		return cell{Text: termtext.Fit(strings.Join(items, ", "), cellWidth), Class: "tb-text"}
	case column.Type == store.Boolean:
		return cell{Text: yesOrNo(value != int64(0))}
	case isTag(name):
		return tagCell(text)
	case isNumber(column):
		return numberCell(value)
	case table == "sitemaps" && isURL(name), name == "sitemap":
		return cell{Text: shorten(c, weburl.URL(text)), Href: address(c.Paths, store.From("sitemap_urls").With("sitemap", store.Eq, text)), Class: "tb-url"}
	case isURL(name), table == "links" && name == "source":
		return urlCell(c, weburl.URL(text))
	case name == "check":
		return cell{Text: text, Href: c.To("/findings/" + text)}
	case len(text) > 24 || strings.Contains(text, " "):
		return cell{Text: termtext.Fit(text, cellWidth), Class: "tb-text"}
	default:
		return cell{Text: text}
	}
}

func numberCell(value any) cell {
	if whole, ok := value.(int64); ok {
		return cell{Text: humanize.Comma(whole), Class: "n"}
	}
	fraction, _ := value.(float64)
	return cell{Text: humanize.FormatFloat("#,###.#", math.Round(fraction*10)/10), Class: "n"}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
