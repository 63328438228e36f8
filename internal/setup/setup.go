// Package setup turns what a user asks for into one validated value. Each setting's name and help text
// stand once, and feed the flags, the TOML file and the docs.
package setup

import (
	"net/http"
	"net/url"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// NoLevelLimit is the MaxLevel of a crawl that may go any number of clicks deep.
const NoLevelLimit = -1

// Setup is a crawl's validated settings with the defaults filled in. Nothing changes it once it is built.
type Setup struct {
	// Name is empty when the crawl is to be named by its host and date.
	Name string
	// Site is the project URL. In list mode without one it is the first URL of the list.
	Site weburl.URL
	// SchemeGuessed says that the URL came without a scheme, so that https is only a first try.
	SchemeGuessed bool
	// Start is the entry page, before its redirects. In list mode it is the first URL of the list.
	Start weburl.URL
	// List holds the URLs of list mode, each once.
	List []weburl.URL

	UnderStart    bool
	Subdomains    bool
	AlsoHosts     []string
	ResourceHosts []string
	MapHosts      []HostMap

	// Sitemaps stand in for those that the site names.
	Sitemaps   []Sitemap
	NoSitemaps bool

	// MaxPages and MaxTime are 0 for no limit.
	MaxPages int
	MaxLevel int
	MaxTime  time.Duration
	Traps    TrapLimits

	// UserAgent is the whole header, with any preset expanded.
	UserAgent string
	// RobotsAgents are the robots.txt tokens to look for, in lower case, most specific first.
	RobotsAgents []string
	// RobotsFile is nil when the site's own robots.txt applies.
	RobotsFile []byte

	// Proxy is nil when the environment decides.
	Proxy          *url.URL
	User, Password string
	Headers        http.Header
	Cookies        []*http.Cookie
	KeepCookies    bool
	// Resolve maps "host:port" to the "address:port" to connect to.
	Resolve      map[string]string
	Insecure     bool
	AllowPrivate bool
	// WorkerLabel is what a worker must carry to take the crawl, or "".
	WorkerLabel string
	// Timeout bounds one whole exchange.
	Timeout time.Duration
	// MaxBodyBytes bounds one body after decompression.
	MaxBodyBytes int64

	StripParams   []weburl.ParamPattern
	ExcludeParams []weburl.ParamPattern
	Exclude       []weburl.Pattern
	Include       []weburl.Pattern
	NoAnalyze     []weburl.Pattern
	Hide          Hide
	Ignore        Ignore
	Scan          Scan

	NoResources   bool
	CheckExternal bool
	KeepHTML      bool

	// Render loads pages in a browser. Which program that is belongs to the machine, and is no setting:
	// settings come from web forms and crawl files too.
	Render        bool
	RenderTimeout time.Duration
	RenderTabs    int

	MaxParallel int
	// MaxRate is in requests a second, 0 for no cap. MaxRateGiven is false when it is the default,
	// which does not apply to a site on loopback.
	MaxRate      float64
	MaxRateGiven bool

	// Previous names the crawl that Conditional asks against.
	Previous    string
	Conditional bool

	// Groups are tried in order. GroupBy names the rest, and is empty without a template.
	Groups      []Group
	GroupBy     Template
	Extractions []Extraction
	// Thresholds and Mutes are for the audit, which judges their names.
	Thresholds map[string]float64
	Mutes      []Mute
}

// Sitemap is the address of a sitemap that the user gave.
type Sitemap struct {
	URL weburl.URL
	// SchemeGuessed says that it came without a scheme, so that on the site it has the entry page's.
	SchemeGuessed bool
}

// Hide is the output filter: URLs that are crawled but left out of tables.
type Hide struct {
	Patterns []weburl.Pattern
	Noindex  bool
	Robots   bool
}

// Ignore lists the signals that a crawl does not obey.
type Ignore struct {
	Robots, CrawlDelay        bool
	MetaNofollow, RelNofollow bool
	Noindex, Canonical        bool
	MetaRefresh, Actions      bool
}

// Scan lists the kinds of code that are searched for links.
type Scan struct {
	JS, JSON, CSS bool
}

// TrapLimits end URL spaces that have no end of their own. A limit of 0 is off.
type TrapLimits struct {
	// Directories, Repeats and Length judge one URL by its shape.
	Directories, Repeats, Length int
	// Copies, Dates, Variants and Series bound how many URLs of one kind are requested.
	Copies, Dates, Variants, Series int
}
