package htmlreport

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

type cell struct {
	Lines   []line
	Numeric bool
	// Sort is the number to sort by, where the text does not tell.
	Sort string
}

// line is text, a link or both, after a short tag such as a status.
type line struct {
	Tag        string
	Tone       chart.Tone
	Text, Href string
	Minor      bool
}

// Class returns the cell's classes: n for a figure, and z for one that the eye may pass over.
func (c cell) Class() string {
	switch {
	case !c.Numeric:
		return ""
	case c.Lines[0].Text == "0", c.Lines[0].Text == "–":
		return "n z"
	default:
		return "n"
	}
}

func lines(all ...line) cell { return cell{Lines: all} }

func text(words string) cell { return lines(line{Text: clip(words, textLength)}) }

func minor(words string) line { return line{Text: clip(words, textLength), Minor: true} }

// some lists the first items of total, and says how many more there are.
func some[T any](items []T, total int, show func(T) line) cell {
	var c cell
	for _, item := range items[:min(len(items), cellLines)] {
		c.Lines = append(c.Lines, show(item))
	}
	if more := total - len(c.Lines); more > 0 {
		c.Lines = append(c.Lines, minor("and "+termtext.Number(more)+" more"))
	}
	return c
}

func figure(shown string) cell { return cell{Lines: []line{{Text: shown}}, Numeric: true} }

func unknown() cell { return figure("–") }

// number shows a count. A negative one stands for none.
func number(n int) cell {
	if n < 0 {
		return unknown()
	}
	return figure(termtext.Number(n))
}

func decimal(value *float64) cell {
	if value == nil || *value < 0 {
		return unknown()
	}
	return figure(fmt.Sprintf("%.1f", *value))
}

func duration(ms float64) cell {
	c := figure(termtext.Millis(ms))
	c.Sort = strconv.FormatFloat(ms, 'f', -1, 64)
	return c
}

// link shows a URL, the site's own by their path. It is the one place that makes crawled text clickable.
func (b *builder) link(u weburl.URL) line {
	if !strings.HasPrefix(string(u), "http://") && !strings.HasPrefix(string(u), "https://") {
		return line{Text: clip(string(u), urlLength)}
	}
	shown := u.Display()
	if u.Origin() == b.origin {
		shown = strings.TrimPrefix(shown, strings.TrimSuffix(weburl.URL(b.origin+"/").Display(), "/"))
	}
	l := line{Text: clip(shown, urlLength)}
	if b.to != nil {
		l.Href = b.to.ToURL(u)
	} else if escapedBytes(string(u)) <= linkBytes && !b.actions[xxh3.HashString(string(u))] {
		l.Href = string(u)
	}
	return l
}

func (b *builder) url(u weburl.URL) cell { return lines(b.link(u)) }

// answered shows a URL after its status.
func (b *builder) answered(answer string, u weburl.URL) line {
	l := b.link(u)
	l.Tag, l.Tone = answer, answerTone(answer)
	return l
}
