// Package query reads what a visitor types into a search box, marks it in the pages found, and corrects its spelling.
package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// What lies beyond these limits is ignored, so that a pasted page is still a search, and a cheap one.
const (
	MaxLength = 300 // code points
	MaxWords  = 32
)

// Quotes are the characters that open and close a phrase wherever they stand.
const Quotes = "\"“”„‟«»‹›「」『』＂〝〞〟″"

// SingleQuotes are also apostrophes. They open a phrase only before a word, and only if another ends a later word.
const SingleQuotes = "'‘’‚"

// Minuses exclude the word or phrase that follows at once, when they stand at the start or after a space.
const Minuses = "-−－"

// Query is a search. A page matches if it has every clause of Include and none of Exclude. With no Include, nothing
// matches.
type Query struct {
	// Text is what was typed, cut to MaxLength, with spaces for control characters and invalid UTF-8.
	Text    string
	Include []Clause
	Exclude []Clause
}

// Clause is one or more words that must follow each other: a word, a phrase in quotes, or what was typed without a
// space, such as os.path.
type Clause struct {
	Words  []Word
	Quoted bool
	// Joined is a single word that satisfies the clause too: email for e-mail. It is nil for most.
	Joined *Word
}

// Word is a word of a query.
type Word struct {
	words.Word        // its place is in Query.Text
	Fold, Alt  string // see words.Fold and words.Alt
	// Prefix says that any word that starts so will do. Only a clause's last word can have it. A lone Unspaced letter
	// there always does, as it is indexed together with the letter after it.
	Prefix bool
}

// Parse reads any text as a query. With typing set, a last word that nothing follows is taken as a prefix, unless it
// is excluded.
func Parse(typed string, typing bool) Query {
	q := Query{Text: clean(typed)}
	room := MaxWords
	for at := 0; at < len(q.Text) && room > 0; {
		var c chunk
		c, at = nextChunk(q.Text, at)
		clause := c.clause(q.Text, room, typing)
		list := &q.Include
		if c.excluded {
			list = &q.Exclude
		}
		if len(clause.Words) > 0 && !slices.ContainsFunc(*list, clause.same) {
			*list = append(*list, clause)
			room -= len(clause.Words)
		}
	}
	return q
}

func clean(typed string) string {
	var text strings.Builder
	count := 0
	for _, r := range typed {
		if count++; count > MaxLength {
			break
		}
		if r == utf8.RuneError || unicode.IsControl(r) || unicode.IsSpace(r) {
			r = ' '
		}
		text.WriteRune(r)
	}
	return text.String()
}

func (c Clause) same(other Clause) bool {
	return slices.EqualFunc(c.Words, other.Words, func(a, b Word) bool {
		return a.Fold == b.Fold && a.Alt == b.Alt && a.Prefix == b.Prefix
	})
}

// chunk is the text of one clause.
type chunk struct {
	start, end       int
	quoted, excluded bool
}

// nextChunk reads the chunk at an offset, which may be empty, and returns where the next one starts.
func nextChunk(text string, at int) (chunk, int) {
	var c chunk
	r, size := utf8.DecodeRuneInString(text[at:])
	if r == ' ' {
		return c, at + 1
	}
	if strings.ContainsRune(Minuses, r) && (at == 0 || text[at-1] == ' ') {
		// Two minuses start an option, as in --verbose.
		if next, nextSize := utf8.DecodeRuneInString(text[at+size:]); !strings.ContainsRune(Minuses, next) {
			c.excluded, at, r, size = true, at+size, next, nextSize
		}
	}
	if strings.ContainsRune(Quotes, r) {
		c.start, c.end, c.quoted = at+size, indexAny(text, at+size, Quotes), true
		_, size = utf8.DecodeRuneInString(text[c.end:])
		return c, c.end + size
	}
	if strings.ContainsRune(SingleQuotes, r) {
		if end, next := closingSingle(text, at+size); end > 0 {
			c.start, c.end, c.quoted = at+size, end, true
			return c, next
		}
	}
	c.start, c.end = at, indexAny(text, at, " ,;、，。"+Quotes)
	r, size = utf8.DecodeRuneInString(text[c.end:])
	// A quote straight after a digit is the inch of 27" monitor.
	if strings.ContainsRune(Quotes, r) && text[c.end-1]-'0' >= 10 {
		return c, c.end
	}
	return c, c.end + size
}

// indexAny returns the offset of the first of the characters from an offset on, or the text's length.
func indexAny(text string, from int, chars string) int {
	if i := strings.IndexAny(text[from:], chars); i >= 0 {
		return from + i
	}
	return len(text)
}

func closingSingle(text string, from int) (end, next int) {
	for end = indexAny(text, from, SingleQuotes); end < len(text); end = indexAny(text, next, SingleQuotes) {
		_, size := utf8.DecodeRuneInString(text[end:])
		if next = end + size; next == len(text) || text[next] == ' ' {
			return end, next
		}
	}
	return 0, 0
}

func (c chunk) clause(text string, room int, typing bool) Clause {
	clause := Clause{Quoted: c.quoted}
	for word := range words.Split(text[c.start:c.end]) {
		if len(clause.Words) == room {
			break
		}
		clause.Words = append(clause.Words, c.word(word))
	}
	count := len(clause.Words)
	if count == 0 {
		return clause
	}
	// The page's run of letters may go on where the query's ends, so the last letter, alone, would not be found.
	paired := count > 1 && clause.Words[count-2].End > clause.Words[count-1].Start
	if paired && clause.Words[count-2].End == clause.Words[count-1].End {
		count--
		clause.Words = clause.Words[:count]
	}
	first, last := clause.Words[0], &clause.Words[count-1]
	last.Prefix = strings.HasPrefix(text[last.End:], "*") || typing && !c.excluded && last.End == len(text) ||
		last.Unspaced && !paired
	for joined := range words.Joined(text[c.start:c.end]) {
		if word := c.word(joined); word.Start == first.Start && word.End == last.End {
			word.Prefix = last.Prefix
			clause.Joined = &word
		}
	}
	return clause
}

func (c chunk) word(word words.Word) Word {
	word.Start += c.start
	word.End += c.start
	return Word{Word: word, Fold: words.Fold(word.Text), Alt: words.Alt(word.Text)}
}
