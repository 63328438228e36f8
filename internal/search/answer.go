package search

import "github.com/crawlgauge/crawlgauge/internal/search/query"

// The bounds of a request.
const (
	DefaultLimit = 10
	MaxLimit     = 100
	// MaxCompletions is how many completions an answer has at most.
	MaxCompletions = 5
)

// Request is one search.
type Request struct {
	// Text is what the visitor typed. Any text is a search.
	Text string
	// Group limits the results to one URL group. A name that no group has finds nothing.
	Group string
	// Limit is DefaultLimit when it is not positive, and at most MaxLimit.
	Limit, Offset int
	// Prefix says that the last word may be unfinished.
	Prefix bool
}

// Answer is what a search found. Its lists are never nil.
type Answer struct {
	// Total counts the matching pages in the chosen group.
	Total   int      `json:"total"`
	Results []Result `json:"results"`
	// Suggestion is the whole query, spelled so that it finds more. It is empty when there is none.
	Suggestion string `json:"suggestion"`
	// Completions are whole queries with the last word finished, for a request with Prefix.
	Completions []string `json:"completions"`
	// Groups counts the matching pages of every group that has some, whichever was chosen, by name.
	Groups []GroupCount `json:"groups"`
}

// Result is a page that matches. Its texts are plain text, never HTML.
type Result struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
	// TitleMarks and SnippetMarks are the matching stretches, in order.
	TitleMarks   []Mark `json:"title_marks"`
	SnippetMarks []Mark `json:"snippet_marks"`
	// Group is empty without groups.
	Group string `json:"group"`
}

// Mark is a stretch of a text in UTF-16 code units, as JavaScript's slice takes them.
type Mark = query.Mark

// GroupCount says how many pages of a URL group match.
type GroupCount struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}
