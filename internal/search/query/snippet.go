package query

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// Ellipsis stands where a snippet is cut out of a sentence.
const Ellipsis = "…"

// blockSize is how many bytes are sifted at a time. The search ends with the first block that has the whole query
// within a snippet's width: what comes early on a page says most about it.
const blockSize = 2048

// Snippet returns the stretch of a page's text that shows most of the query, on one line, and its marks. It has at most
// width code points of the text, besides ellipses and the dots between blocks. Without a match it is the text's start.
func (h *Highlighter) Snippet(text string, language words.Language, width int) (string, []Mark) {
	h.use(language)
	width = max(width, 1)
	var best window
	for start := 0; start < len(text) && best.clauses < h.clauses; {
		next := cutAfter(text, start+blockSize)
		// Blocks overlap, so that a window may lie across their border.
		block := text[start:cutAfter(text, forward(text, next, width))]
		if start == 0 || h.mayHave(block) > best.clauses {
			if found := bestWindow(block, h.hits(block), width); found.beats(best) {
				best = found
				best.start += start
				best.end += start
			}
		}
		start = next
	}
	snippet := cut(text, best.start, best.end, width)
	return snippet, h.Marks(snippet, language)
}

// mayHave returns how many clauses a text has at most.
func (h *Highlighter) mayHave(text string) int {
	h.sieve.load(text)
	var clauses uint64
	possible := false
	for i, s := range h.slots {
		possible = (possible || s.place == 0) && h.sieve.has(s)
		if possible && h.lasts>>i&1 != 0 {
			clauses |= 1 << s.clause
		}
	}
	return bits.OnesCount64(clauses)
}

// window runs from the start of one hit to the end of the same or a later one.
type window struct {
	start, end int
	clauses    int // how many different ones it has
	whole      int // how many of these are more than a part of a word
}

func (w window) beats(other window) bool {
	return w.clauses > other.clauses || w.clauses == other.clauses && w.whole > other.whole
}

func bestWindow(text string, hits []hit, width int) (best window) {
	for i, first := range hits {
		limit := max(forward(text, first.start, width), first.end)
		end := first.end
		var clauses, whole uint64
		for _, hit := range hits[i:] {
			if hit.start >= limit {
				break
			}
			if hit.end > limit {
				continue
			}
			if clauses>>hit.clause&1 == 0 || hit.whole && whole>>hit.clause&1 == 0 {
				end = max(end, hit.end)
			}
			clauses |= 1 << hit.clause
			if hit.whole {
				whole |= 1 << hit.clause
			}
		}
		if w := (window{first.start, end, bits.OnesCount64(clauses), bits.OnesCount64(whole)}); w.beats(best) {
			best = w
		}
	}
	return best
}

// cut returns a stretch with the text around it: from the start of its sentence if there is room, else from a few
// words before.
func cut(text string, start, end, width int) string {
	room := max(0, width-utf8.RuneCountInString(text[start:end]))
	from, sentence := sentenceStart(text, backward(text, start, room*2/3), start)
	if forward(text, 0, width) == len(text) {
		from, sentence = 0, true
	} else if !sentence {
		from = min(cutAfter(text, backward(text, start, room/3+1)), start)
	}
	to := forward(text, from, width)
	to = max(cutBefore(text, from, to), min(end, to))
	snippet := oneLine(strings.ToValidUTF8(text[from:to], "\uFFFD"))
	if !sentence {
		snippet = Ellipsis + snippet
	}
	if last, _ := utf8.DecodeLastRuneInString(snippet); to < len(text) && !strings.ContainsRune(".!?。！？…", last) {
		snippet += Ellipsis
	}
	return snippet
}

// oneLine joins a text's blocks, with a dot after one that ends without punctuation, as headings and prices do.
func oneLine(text string) string {
	var line strings.Builder
	gap := ""
	for block := range strings.Lines(text) {
		if block = strings.Join(strings.FieldsFunc(block, blank), " "); block == "" {
			continue
		}
		line.WriteString(gap + block)
		gap = " · "
		if last, _ := utf8.DecodeLastRuneInString(block); strings.ContainsRune(".!?:;,。！？…", last) {
			gap = " "
		}
	}
	return line.String()
}

func blank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// sentenceStart returns the last start of a sentence or a line between two offsets.
func sentenceStart(text string, from, to int) (int, bool) {
	start := -1
	for _, stop := range [...]string{"\n", ". ", "! ", "? ", "。", "！", "？"} {
		if i := strings.LastIndex(text[from:to], stop); i >= 0 {
			start = max(start, from+i+len(stop))
		}
	}
	return max(start, 0), start >= 0 || from == 0
}

// reach is how many bytes are searched for a space to cut at, before any place between letters will do.
const reach = 40

// cutAfter returns the first place to cut at from an offset on.
func cutAfter(text string, at int) int {
	if at >= len(text) {
		return len(text)
	}
	if i := strings.IndexAny(text[at:min(at+reach, len(text))], " \n"); i >= 0 {
		return at + i
	}
	for limit := at + reach; at < len(text) && (!utf8.RuneStart(text[at]) || at < limit && insideWord(text, at)); {
		at++
	}
	return at
}

// cutBefore returns the last place to cut at that is after one offset and not after another, or else the latter.
func cutBefore(text string, from, to int) int {
	if to == len(text) {
		return to
	}
	from = max(from+1, to-reach)
	if i := strings.LastIndexAny(text[from:to+1], " \n"); i >= 0 {
		return from + i
	}
	for at := to; at >= from; at-- {
		if utf8.RuneStart(text[at]) && !insideWord(text, at) {
			return at
		}
	}
	return to
}

// insideWord reports whether a cut would part the letters of a spaced word, or a letter from its mark.
func insideWord(text string, at int) bool {
	_, size := utf8.DecodeRuneInString(text[at:])
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	if unicode.IsMark(before) {
		before = 'x'
	}
	pair := string(before) + text[at:at+size]
	for word := range words.Split(pair) {
		if word.Start > 0 || word.End < len(pair) {
			return false
		}
	}
	return firstWord(pair) != ""
}

// forward returns the offset so many code points on, or the text's length.
func forward(text string, at, count int) int {
	for i := range text[at:] {
		if count--; count < 0 {
			return at + i
		}
	}
	return len(text)
}

// backward returns the offset so many code points back, or 0.
func backward(text string, at, count int) int {
	for ; count > 0 && at > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return at
}
