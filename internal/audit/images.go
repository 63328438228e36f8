package audit

import (
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func imageChecks() []Check {
	return []Check{
		{
			ID: "image-alt-missing", Severity: Warning, Title: "Image has no alt text", Touches: TouchesSources, AcrossPages: true,
			Why:   "Alt text is what blind visitors hear in place of the picture, and how image search learns what it shows.",
			Fix:   `Add an alt attribute that says what the picture shows. For one that only decorates, write alt="".`,
			logic: onImageMark(page.NoAlt, page.Invisible|page.Decorative|page.Labelled, "no alt attribute"),
		},
		{
			ID: "image-heavy", Severity: Notice, Title: "Image file is large", Touches: TouchesSources,
			Why:        "Large pictures are the commonest reason for a slow page, above all on a phone. Of a picture that comes in several sizes, only the one for a phone is weighed.",
			Fix:        "Scale the picture to the size at which it is shown, and save it as WebP or AVIF.",
			Thresholds: []Threshold{{"image-heavy", 100, "kB"}},
			logic:      judgeImageWeights,
		},
		{
			ID: "image-no-size", Severity: Notice, Title: "Image has no width and height", Touches: TouchesSources, AcrossPages: true,
			Why:   "Unless CSS keeps room for it, the page jumps when the picture arrives, and people tap the wrong thing.",
			Fix:   "Give the <img> width and height attributes. CSS can still scale it, with height: auto.",
			logic: onImageMark(page.NoSize, page.Invisible, "no width or no height attribute"),
		},
	}
}

func onImageMark(mark, excuses page.Marks, evidence string) func(*run) {
	return func(r *run) {
		r.gatherLinks(saying(evidence), func(d *document, faults faultyLinks) (judged bool) {
			for i := range d.links {
				if l := &d.links[i]; l.Marks.Has(page.ImgElement) {
					if judged = true; l.Marks&(mark|excuses) == mark && !isBeacon(r.rows[l.Target]) {
						faults.add(d, l)
					}
				}
			}
			return judged
		})
	}
}

// isBeacon reports whether an image or frame is one of the invisible ones that count visitors without scripts.
func isBeacon(row *urlRow) bool {
	path := strings.TrimSuffix(row.URL.Path(), "/")
	switch path[strings.LastIndexByte(path, '/')+1:] {
	case "matomo.php", "piwik.php", "noscript.gif":
		return true
	case "tr", "ns.html", "collect", "pixel", "pixel.gif", "adsct", "p", "v3", "0":
		return row.URL.Query() != "" && row.Kind == page.KindExternal
	}
	return containsAnyOf(row.URL.Hostname(), "mc.yandex.", "pixel.wp.com", ".doubleclick.net", ".googleadservices.com", ".statcounter.com", ".vgwort.de")
}

func judgeImageWeights(r *run) {
	limit, seen := 1000*r.threshold("image-heavy"), make([]bool, len(r.rows))
	file := func(row *urlRow) *urlRow {
		if row.Final != 0 {
			return r.rows[row.Final]
		}
		return row
	}
	size := func(row *urlRow) string { return termtext.Bytes(file(row).Bytes) }
	r.gatherLinks(size, func(d *document, faults faultyLinks) (judged bool) {
		for i := range d.links {
			l := &d.links[i]
			if l.Type != page.LinkImage || l.Marks.Has(page.Spare) {
				continue
			}
			switch row := r.rows[l.Target]; {
			case file(row).Status == http.StatusOK && file(row).Bytes >= 0:
				if judged = true; float64(file(row).Bytes) > limit && !page.IsHTML(file(row).ContentType) {
					faults.add(d, l)
				}
			case seen[l.Target] || isBeacon(row):
			case !requested(file(row)):
				r.unchecked(row, "the image was not requested")
			case file(row).Status == http.StatusOK:
				r.unchecked(row, "the server did not state the image's size")
			}
			seen[l.Target] = true
		}
		return judged
	})
}
