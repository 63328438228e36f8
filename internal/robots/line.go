package robots

import "strings"

// MaxLineBytes is where Google's parser cuts a line: eight times a URL of 2,083 bytes, less one.
const MaxLineBytes = 2083*8 - 1

// space is ASCII white space. A no-break space is not among it, and spoils a line for Google too.
const space = " \t\v\f"

// Kind is what a line was taken for.
type Kind uint8

// The kinds of line.
const (
	BlankLine   Kind = iota // empty, or only a comment
	InvalidLine             // not a key and a value
	UnknownLine             // a key that has no effect here, such as Host or Noindex
	UserAgentLine
	AllowLine
	DisallowLine
	CrawlDelayLine
	SitemapLine
)

// Line is one line of a file. Its strings hold the file's own bytes, which may not be UTF-8.
type Line struct {
	// Number counts from 1.
	Number int
	// Text is the whole line without its ending.
	Text string
	// Key and Value are as written, without surrounding space or comment.
	Key, Value string
	Kind       Kind
	// Misspelt is set when the key was understood although it is not the standard one.
	Misspelt bool
	// NoColon is set when only space separates key and value.
	NoColon bool
	// Cut is set when the line is longer than MaxLineBytes, and only that much was read.
	Cut bool
}

func parseLine(number int, text string) Line {
	line := Line{Number: number, Text: text, Cut: len(text) > MaxLineBytes}
	text, _, _ = strings.Cut(text[:min(len(text), MaxLineBytes)], "#")
	if text = strings.Trim(text, space); text == "" {
		return line
	}
	key, value, ok := strings.Cut(text, ":")
	if !ok {
		key, value, ok = twoWords(text)
		line.NoColon = ok
	}
	if !ok || key == "" {
		line.Kind = InvalidLine
		return line
	}
	line.Key, line.Value = strings.Trim(key, space), strings.Trim(value, space)
	line.Kind, line.Misspelt = classify(line.Key)
	return line
}

// twoWords splits a line that lacks its colon. With more words it is likely to be prose.
func twoWords(text string) (key, value string, ok bool) {
	gap := strings.IndexAny(text, " \t")
	if gap < 0 {
		return "", "", false
	}
	value = strings.TrimLeft(text[gap:], " \t")
	return text[:gap], value, !strings.ContainsAny(value, " \t")
}

// classify matches keys by prefix and accepts the typos that Google accepts, which include none for Allow.
func classify(key string) (kind Kind, misspelt bool) {
	for _, known := range [...]struct {
		kind      Kind
		spellings []string // the standard one first
	}{
		{DisallowLine, []string{"disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"}},
		{AllowLine, []string{"allow"}},
		{UserAgentLine, []string{"user-agent", "useragent", "user agent"}},
		{SitemapLine, []string{"sitemap", "site-map"}},
		{CrawlDelayLine, []string{"crawl-delay", "crawldelay", "crawl delay"}},
	} {
		for i, spelling := range known.spellings {
			if len(key) >= len(spelling) && strings.EqualFold(key[:len(spelling)], spelling) {
				return known.kind, i > 0 || len(key) > len(spelling)
			}
		}
	}
	return UnknownLine, false
}
