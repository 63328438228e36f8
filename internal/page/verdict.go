package page

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Robots returns the Noindex and Nofollow flags that the directives give a robot known by these
// lower-case names. Restrictions add up, wherever they stand. No script can lift a noindex, since Google
// does not render a page that has one.
func (f *Facts) Robots(agents []string) Flags {
	var flags Flags
	if f.Rendering != nil && f.Rendering.Raw.Directives != nil {
		flags = (&Facts{Directives: *f.Rendering.Raw.Directives}).Robots(agents) & Noindex
	}
	for _, d := range f.Directives {
		if d.Agent != "" && !slices.Contains(agents, d.Agent) {
			continue
		}
		for _, rule := range d.Rules {
			switch rule {
			case "noindex":
				flags |= Noindex
			case "nofollow":
				flags |= Nofollow
			case "none":
				flags |= Noindex | Nofollow
			}
		}
	}
	return flags
}

// Canonical returns the canonical a search engine would accept, or "" when there is none. Those in the
// body, qualified or unusable ones do not count, and ones that disagree cancel each other.
func (f *Facts) Canonical() weburl.URL {
	var canonical weburl.URL
	for _, c := range f.Canonicals {
		if c.URL == "" || c.Place == Body || c.Qualified {
			continue
		}
		if canonical != "" && canonical != c.URL {
			return ""
		}
		canonical = c.URL
	}
	return canonical
}

// Title returns the title a browser shows, and whether the page has a title element at all.
func (f *Facts) Title() (string, bool) { return first(f.Titles) }

// Description returns the first meta description, and whether there is one.
func (f *Facts) Description() (string, bool) { return first(f.Descriptions) }

// Heading returns the first heading of a level, and whether there is one.
func (f *Facts) Heading(level int) (string, bool) {
	for _, h := range f.Headings {
		if h.Level == level {
			return h.Text, true
		}
	}
	return "", false
}

func first(texts []Placed) (string, bool) {
	if len(texts) == 0 {
		return "", false
	}
	return texts[0].Text, true
}
