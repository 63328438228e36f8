package robots

// Severity is how much a problem matters. The words are those of the audit.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // search engines lose a line or the whole file, or are locked out
	Warning Severity = "warning" // probably not what was meant
	Notice  Severity = "notice"
)

// Rank is 0 for the gravest.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 0
	case Warning:
		return 1
	default:
		return 2
	}
}

// Code names a kind of problem. Scripts rely on the values.
type Code string

// The problems of a whole file.
const (
	CodeHTML       Code = "html-page"
	CodeUTF16      Code = "utf-16"
	CodeNotText    Code = "not-text"
	CodeTooLarge   Code = "too-large"
	CodeBlocksAll  Code = "blocks-all"
	CodeBlocksHome Code = "blocks-home"
	CodeNoSitemap  Code = "no-sitemap"
	CodeIncomplete Code = "not-all-compared"
)

// The problems of how a line is written.
const (
	CodeBOMInside      Code = "bom-inside"
	CodeInvisible      Code = "invisible-character"
	CodeNotUTF8        Code = "not-utf-8"
	CodeLineCut        Code = "line-cut"
	CodeTypo           Code = "typo"
	CodeMissingColon   Code = "missing-colon"
	CodeInvalidLine    Code = "invalid-line"
	CodeUnsupportedKey Code = "unsupported-key"
	CodeUnknownKey     Code = "unknown-key"
	CodeOutsideGroup   Code = "outside-group"
	CodeInvalidAgent   Code = "invalid-agent"
	CodeNeverMatches   Code = "never-matches"
	CodeWildcard       Code = "misused-wildcard"
	CodeHashInPattern  Code = "hash-in-pattern"
	CodeSitemapURL     Code = "sitemap-not-absolute"
	CodeDelayInvalid   Code = "crawl-delay-invalid"
)

// The problems of what lines mean together.
const (
	CodeShadowed       Code = "shadowed"
	CodeDuplicate      Code = "duplicate-rule"
	CodeGroupsJoined   Code = "groups-joined"
	CodeDropsStar      Code = "drops-star-rules"
	CodeBlocksAssets   Code = "blocks-scripts-styles"
	CodeDelayExcessive Code = "crawl-delay-excessive"
)

// Problem is one fault of a file, with its repeats. Its texts are safe to print.
type Problem struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Line is where it first occurs, and Text that line, shortened. Line 0 is the whole file.
	Line int    `json:"line"`
	Text string `json:"text"`
	// Message is about that line, and Fix about every repeat. Both are whole sentences.
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// Count says how often it occurs, and Lines where, up to maxLines of them.
	Count int   `json:"count"`
	Lines []int `json:"lines"`
}

const maxLines = 100

// Repeat counts one more occurrence.
func (p *Problem) Repeat(line int) {
	p.Count++
	if line > 0 && len(p.Lines) < maxLines {
		p.Lines = append(p.Lines, line)
	}
}

// Syntax reports whether a line, or the whole file, is not read as it was written.
func (c Code) Syntax() bool {
	switch c {
	case CodeHTML, CodeUTF16, CodeNotText, CodeBOMInside, CodeInvisible, CodeLineCut, CodeTypo, CodeMissingColon, CodeInvalidLine,
		CodeUnsupportedKey, CodeUnknownKey, CodeOutsideGroup, CodeInvalidAgent, CodeNeverMatches, CodeWildcard,
		CodeNotUTF8, CodeHashInPattern, CodeSitemapURL, CodeDelayInvalid:
		return true
	default:
		return false
	}
}
