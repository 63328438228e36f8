package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// React streams a page in segments. It leaves <template id="B:n"> or <template id="P:n"> where one belongs, and
// sends <div hidden id="S:n"> at the end of the body for a script to move there. An app may prefix these ids.

// maxSlots bounds the places that are remembered. Later segments count as having none.
const maxSlots = 10_000

// streaming is what it takes to read each segment as part of the region where it belongs.
type streaming struct {
	slots   map[string]region
	hasMain bool
}

// streamID returns the letter of an id of React's, or 0, and the rest of it.
func streamID(id []byte) (letter byte, rest string) {
	colon := bytes.LastIndexByte(id, ':')
	if colon < 1 || colon == len(id)-1 || len(bytes.TrimLeft(id[colon+1:], "0123456789abcdef")) > 0 {
		return 0, ""
	}
	return id[colon-1], string(id[:colon-1]) + string(id[colon:])
}

// noteSlot reads a template.
func (e *Extractor) noteSlot() {
	if letter, key := streamID(e.scanner.Attr(hs.AttrID)); (letter == 'B' || letter == 'P') && len(e.slots) < maxSlots {
		if e.slots == nil {
			e.slots = map[string]region{}
		}
		e.slots[key] = e.region
	}
}

// segmentRegion returns the region in which a hidden element's content is shown, if it is a segment.
func (e *Extractor) segmentRegion() (shownIn region, isSegment bool) {
	letter, key := streamID(e.scanner.Attr(hs.AttrID))
	if letter != 'S' {
		return region{}, false
	}
	if slot, found := e.slots[key]; found {
		return slot, true
	}
	return region{mainPart, mainZone}, e.hasMain
}
