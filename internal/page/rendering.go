package page

import "github.com/crawlgauge/crawlgauge/internal/weburl"

// Rendering is what loading a page in a browser showed. The page's other facts are those of the rendered page.
type Rendering struct {
	// Millis is how long the page took to settle. It is no part of the response's times.
	Millis int `json:"millis"`
	// Unsettled says that the page was still busy at the time-out, and was read as it stood.
	Unsettled bool `json:"unsettled,omitempty"`
	Raw       Raw  `json:"raw"`
	// Errors are the first exceptions that no script caught.
	Errors []ScriptError `json:"errors,omitempty"`
	// Missed are the first scripts, stylesheets and data that the page asked for and did not get. Images,
	// media, fonts and trackers, which are never loaded, are not among them.
	Missed []Missed `json:"missed,omitempty"`
}

// Raw is what the HTML said before scripts ran. A pointer is nil where scripts changed nothing, and leads
// to an empty value where the HTML had none.
type Raw struct {
	Title       *string     `json:"title,omitempty"`
	Description *string     `json:"description,omitempty"`
	H1          *string     `json:"h1,omitempty"`
	Canonical   *weburl.URL `json:"canonical,omitempty"`
	// Directives holds all of them, headers included, if any rule differs.
	Directives *[]Directive `json:"directives,omitempty"`
	// Words counts the main text, changed or not.
	Words int `json:"words"`
}

// ScriptError is an exception that no script caught.
type ScriptError struct {
	Message string `json:"message"`
	// Source is the address of the script, or of the page for an inline one. It and Line may be empty.
	Source string `json:"source,omitempty"`
	Line   int    `json:"line,omitempty"`
}

// Missed is a request of a rendered page that was refused or failed.
type Missed struct {
	URL weburl.URL `json:"url"`
	// Type is "script", "style", "data" or "frame".
	Type string `json:"type"`
	// Reason is the rule that refused it, such as ByRobots, or why it failed. Without one, Status is 400 or above.
	Reason Reason `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"`
	Status int    `json:"status,omitempty"`
}
