package advise

import (
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Simulation is what another robots.txt would change. Lists are in URL order unless they say otherwise.
type Simulation struct {
	File string `json:"file"`
	// Agent is the crawler that was judged, and Group the User-agent whose rules it follows: empty for none.
	Agent string `json:"agent"`
	Group string `json:"group"`
	// Origins serve the file. The first is the one asked about.
	Origins []string `json:"origins"`
	// Proven is false when the crawl does not show all that the rules may touch. Notes then say why.
	Proven bool `json:"proven"`
	// SitemapsRead says that the crawl read all sitemaps, so that a page not known to be in one is in none.
	SitemapsRead bool `json:"sitemaps_read"`
	// URLs counts what the crawl knows on those origins. IndexablePages counts, on all, those allowed until now.
	URLs           int `json:"urls"`
	IndexablePages int `json:"indexable_pages"`
	// LostPages is the sum of BlockedIndexable and CutOff.
	LostPages int `json:"lost_pages"`
	// Hidden counts the changes that the output filter leaves out of all else.
	Hidden int          `json:"hidden"`
	Rules  []RuleEffect `json:"rules"`
	// Blocked is ordered by line, and a limit holds for each line.
	Blocked          excerpt.List[ChangedURL] `json:"blocked"`
	BlockedIndexable excerpt.List[ChangedURL] `json:"blocked_indexable"`
	BlockedInSitemap excerpt.List[ChangedURL] `json:"blocked_in_sitemap"`
	// BlockedNoindex are pages whose noindex a crawler would no longer see.
	BlockedNoindex excerpt.List[ChangedURL] `json:"blocked_noindex"`
	// BlockedResources has scripts and styles first.
	BlockedResources excerpt.List[NeededResource] `json:"blocked_resources"`
	CutOff           excerpt.List[CutOffPage]     `json:"cut_off"`
	Allowed          excerpt.List[ChangedURL]     `json:"allowed"`
	// AllowedUnrequested counts the newly allowed URLs that the crawl never requested.
	AllowedUnrequested int              `json:"allowed_unrequested"`
	Notes              []SimulationNote `json:"notes"`
	// Savings is null without logs.
	Savings *Savings `json:"savings"`

	// undecided says why finding no loss means nothing; it is empty when it does.
	undecided string
}

// RuleEffect is what one Allow or Disallow line of the crawler's group does.
type RuleEffect struct {
	Line int    `json:"line"`
	Rule string `json:"rule"`
	// New says that the crawler had no such rule until now.
	New bool `json:"new"`
	// Decides counts the URLs for which it is the deciding line, changed or not, and hidden ones too.
	Decides          int `json:"decides"`
	Blocked          int `json:"blocked"`
	BlockedIndexable int `json:"blocked_indexable"`
	CutOff           int `json:"cut_off"`
	Allowed          int `json:"allowed"`
}

// ChangedURL is a URL that is newly blocked or newly allowed.
type ChangedURL struct {
	URL weburl.URL `json:"url"`
	// Line and Rule decide it now. They are 0 and empty when no rule matches.
	Line int    `json:"line"`
	Rule string `json:"rule"`
	// OldRule decided it until now.
	OldRule string `json:"old_rule"`
	// Requested is false for a URL of which the crawl knows only the name. Indexable leaves robots.txt aside.
	Requested bool `json:"requested"`
	Indexable bool `json:"indexable"`
}

// NeededResource is a newly blocked resource of indexable pages that stay allowed.
type NeededResource struct {
	URL  weburl.URL `json:"url"`
	Line int        `json:"line"`
	Rule string     `json:"rule"`
	// Type is that of the link that loads it.
	Type string `json:"type"`
	// Pages counts those pages, and Page is one of them.
	Pages int        `json:"pages"`
	Page  weburl.URL `json:"page"`
}

// CutOffPage is an indexable page that stays allowed, but that links no longer lead to.
type CutOffPage struct {
	URL weburl.URL `json:"url"`
	// Via is the last blocked URL on its former path, and Line and Rule block that.
	Via       weburl.URL `json:"via"`
	Line      int        `json:"line"`
	Rule      string     `json:"rule"`
	InSitemap bool       `json:"in_sitemap"`
	// Findable says that a sitemap, a rel=next or scanned code still leads there, perhaps over other pages.
	Findable bool `json:"findable"`
}

// SimulationNote is something to know in reading the result.
type SimulationNote struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
