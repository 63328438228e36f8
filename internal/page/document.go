// Package page defines the facts a crawl collects: responses, documents, links, flags and reasons.
package page

import "github.com/crawlgauge/crawlgauge/internal/weburl"

// Document is everything read from one response's headers and body. It shares no memory with the body.
type Document struct {
	Facts
	// Targets holds each URL that Links refers to, once.
	Targets []weburl.URL
	// Links are in document order, after those from response headers.
	Links []Link
	// Text is the main text in UTF-8: no navigation, scripts or styles, a line per block.
	Text []byte
	// Words counts the words in Text. In scripts written without spaces each character is one.
	Words int
	// IDs holds what a fragment can point to (id attributes and <a name>), each followed by a line break.
	IDs []byte
	// Truncated says that a limit on links or facts was reached, so that some were left out.
	Truncated bool
}

// Facts are what a page says about itself. They are stored as JSON in crawl files: only add fields.
type Facts struct {
	Titles       []Placed    `json:"titles,omitempty"`
	Descriptions []Placed    `json:"descriptions,omitempty"`
	Headings     []Heading   `json:"headings,omitempty"`
	Lang         string      `json:"lang,omitempty"`
	Canonicals   []Reference `json:"canonicals,omitempty"`
	Alternates   []Reference `json:"alternates,omitempty"`
	Directives   []Directive `json:"directives,omitempty"`
	Refresh      *Refresh    `json:"refresh,omitempty"`
	Forms        []Form      `json:"forms,omitempty"`
	// JSONLD holds the source of each application/ld+json script, valid or not.
	JSONLD    []string   `json:"json_ld,omitempty"`
	OpenGraph []Property `json:"open_graph,omitempty"`
	Viewport  string     `json:"viewport,omitempty"`
	// Modified is the page's own statement of its last change (article:modified_time and the like), as written.
	Modified string `json:"modified,omitempty"`
	// HeadEndedBy names the element (or "text") that closed the head before </head> or <body> did.
	HeadEndedBy string `json:"head_ended_by,omitempty"`
	// HeadLost names the metadata elements written between that point and </head>, such as "link rel=canonical".
	HeadLost []string `json:"head_lost,omitempty"`
	// Charset is the encoding the page was read in, by its WHATWG name in lower case.
	Charset string `json:"charset,omitempty"`
	// CharsetDeclared says that a byte order mark, the Content-Type header or the page itself named it.
	CharsetDeclared bool `json:"charset_declared,omitempty"`
	// Malformed lists the <a> elements whose href no browser can resolve.
	Malformed []BadLink `json:"malformed,omitempty"`
	// Scripts counts the script elements that a browser would run.
	Scripts int `json:"scripts,omitempty"`
	// UpgradesRequests says that its Content-Security-Policy has browsers use https for its http resources and forms.
	UpgradesRequests bool `json:"upgrades_requests,omitempty"`
	// Extracted holds the matches of each --extract that had any.
	Extracted map[string][]string `json:"extracted,omitempty"`
	// Rendering is nil unless the page was loaded in a browser.
	Rendering *Rendering `json:"rendering,omitempty"`
}

// Place says where a piece of metadata was found.
type Place string

// The places. The head ends where a browser's parser ends it, which can be before </head>.
const (
	Head   Place = "head"
	Body   Place = "body"
	Header Place = "header"
)

// Placed is a title or description, with its white space collapsed.
type Placed struct {
	Text  string `json:"text"`
	Place Place  `json:"place"`
}

// Heading is an h1 to h6 element. An image in it contributes its alt text when it has no other text.
type Heading struct {
	Level int    `json:"level"`
	Text  string `json:"text"`
}

// Reference is a canonical or an hreflang alternate.
type Reference struct {
	// URL is empty when Raw is not a usable http or https URL.
	URL      weburl.URL `json:"url,omitempty"`
	Raw      string     `json:"raw"`
	Place    Place      `json:"place"`
	Relative bool       `json:"relative,omitempty"`
	// Lang is an alternate's hreflang value, as written.
	Lang string `json:"lang,omitempty"`
	// Qualified marks a canonical that carries hreflang, lang, media or type, which Google ignores.
	Qualified bool `json:"qualified,omitempty"`
}

// Directive is one robots meta element, or the part of an X-Robots-Tag header addressed to one agent.
type Directive struct {
	// Agent is the robot addressed, in lower case; empty for all of them.
	Agent string `json:"agent,omitempty"`
	// Rules are in lower case, such as "noindex" or "max-snippet:20". The date of "unavailable_after:" is as written.
	Rules []string `json:"rules"`
	Place Place    `json:"place"`
}

// Refresh is the first valid meta refresh or Refresh header.
type Refresh struct {
	Seconds int `json:"seconds"`
	// URL is empty when the page only reloads itself.
	URL   weburl.URL `json:"url,omitempty"`
	Place Place      `json:"place"`
}

// Form is a form element. Method is "get", "post" or "dialog". Action is the page's own URL when the form names
// none, and empty when it is not http or https.
type Form struct {
	Action   weburl.URL `json:"action,omitempty"`
	Method   string     `json:"method"`
	Password bool       `json:"password,omitempty"`
}

// Property is an Open Graph property, such as og:title.
type Property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// BadLink is a link that cannot be resolved.
type BadLink struct {
	Href     string   `json:"href"`
	Anchor   string   `json:"anchor,omitempty"`
	Position Position `json:"position"`
}
