package htmlreport

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// The limits keep a report under 5 MB, which any mail server accepts, whatever the crawl holds. A table ends
// at its limit of rows or of bytes, whichever comes first.
const (
	pageRows, pageBytes = 2000, 1_200_000
	// findingRows is for each check, and findingBytes for all of them together.
	findingRows, findingBytes = 200, 1_500_000
	// A notice, or a list of changes, is understood from fewer rows, and the report is printed too.
	noticeRows, changeRows = 25, 50
	// minorRows is enough to show what changed on pages that are not indexable, which mostly repeat one another.
	minorRows = 3
	// listRows and listBytes are for each of the other tables, of which there are up to 27.
	listRows, listBytes = 100, 70_000

	// cellLines bounds the URLs or texts in one cell.
	cellLines = 12
	// A URL that takes more than linkBytes is shown, shortened, but not linked.
	linkBytes = 1000
	// The longest texts, in characters.
	urlLength, textLength, nameLength = 160, 400, 80

	// markupBytes is what the tags around one piece of text take, on average at most.
	markupBytes = 45
)

// clip makes crawled text one inert line of up to limit characters. It counts characters and not width, which
// any number of combining marks adds nothing to.
func clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return termtext.Clean(text[:at]) + "…"
		}
	}
	return termtext.Clean(text)
}

// escapedBytes is no less than what text takes in an element or an attribute.
func escapedBytes(text string) int {
	size := len(text)
	for _, c := range []byte(text) {
		if strings.IndexByte("%&<>\"'+()|^`{}\\", c) >= 0 {
			size += len("&#34;") - 1
		}
	}
	return size
}
