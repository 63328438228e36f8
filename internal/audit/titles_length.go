package audit

import (
	"unicode"

	"golang.org/x/text/width"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// shownLength counts the characters that take room, so not accents and other combining marks.
func shownLength(text string) int {
	n := 0
	for _, r := range text {
		if r <= unicode.MaxASCII || !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			n++
		}
	}
	return n
}

// saidLength counts characters by what they say: a Chinese, Japanese or Korean one as much as two letters.
func saidLength(text string) int {
	n := 0
	for _, r := range text {
		if n++; r > unicode.MaxLatin1 {
			if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
				n++
			}
		}
	}
	return n
}

// onContentText is onContentRow for the pages that have a text, such as a title.
func onContentText(text textField, judge func(*run, *urlRow, string)) func(*run) {
	return func(r *run) {
		r.atEnd(func() {
			for _, row := range r.rows[1:] {
				if !row.content {
					continue
				}
				if own := r.textOf(row, text); own != "" {
					r.judge()
					judge(r, row, own)
				}
			}
		})
	}
}

// onLongText makes the logic of a check with thresholds in characters and in pixels.
func onLongText(text textField, pixels func(string) int) func(*run) {
	return func(r *run) {
		maxLength, maxPixels := r.threshold(r.check.ID), r.threshold(r.check.ID+pixelSuffix)
		onContentText(text, func(r *run, row *urlRow, text string) {
			if n, px := shownLength(text), pixels(text); float64(n) > maxLength || float64(px) > maxPixels {
				r.report(row, "%s, %s px: %s", termtext.Count(n, "character"), termtext.Number(px), quote(text))
			}
		})(r)
	}
}

func onShortText(text textField) func(*run) {
	return onContentText(text, func(r *run, row *urlRow, text string) {
		if float64(saidLength(text)) < r.threshold(r.check.ID) {
			r.reportLack(row, "%s: %s", termtext.Count(shownLength(text), "character"), quote(text))
		}
	})
}
