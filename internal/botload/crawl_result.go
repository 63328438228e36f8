package botload

import (
	"time"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
)

// CrawlJoin is what a log and a crawl of the same site show together. All costs are those of bots.
type CrawlJoin struct {
	// Origin is that of the crawl's entry page. URLs there are given as path and query, others in full.
	Origin    string    `json:"origin"`
	CrawledAt time.Time `json:"crawled_at"`
	// Partial says that the crawl left parts of the site out, so that Unknown also holds ordinary pages.
	Partial bool `json:"partial"`
	// Indexable, NonIndexable, Resources, Unjudged, Unknown and OtherHosts add up to the cost of all bots.
	Indexable    Cost `json:"indexable"`
	NonIndexable Cost `json:"non_indexable"`
	// Resources are images, scripts, styles, robots.txt and sitemaps.
	Resources Cost `json:"resources"`
	// Unjudged are pages that the crawl found but did not read.
	Unjudged Cost `json:"unjudged"`
	// Unknown are URLs that the crawl does not have.
	Unknown    Cost `json:"unknown"`
	OtherHosts Cost `json:"other_hosts"`
	// Reasons divides NonIndexable, and UnknownKinds divides Unknown. The most requested come first.
	Reasons      []Share `json:"reasons"`
	UnknownKinds []Share `json:"unknown_kinds"`
	// OnlyBots lists the most requested of the unknown URLs that no person requested. A total over 20,000 is
	// approximate, and the cost of each may then be too low.
	OnlyBots       excerpt.List[UnknownURL] `json:"bot_only_urls"`
	IndexablePages int                      `json:"indexable_pages"`
	// Unvisited are the indexable pages that no bot requested, and UnvisitedByGoogle those that Googlebot did
	// not. Fakes do not count. The pages nearest the entry page come first.
	Unvisited         excerpt.List[UnvisitedPage] `json:"unvisited"`
	UnvisitedByGoogle excerpt.List[UnvisitedPage] `json:"unvisited_by_googlebot"`
	Levels            []LevelVisits               `json:"levels"`
	// Estimate is null unless some seconds were estimated from the crawl.
	Estimate *Estimate `json:"estimate"`
	// Notes are what to know in reading this.
	Notes []JoinNote `json:"notes"`
}

// Share is the cost of one sort of URL.
type Share struct {
	// Code is for scripts, and Label for people.
	Code  string `json:"code"`
	Label string `json:"label"`
	Cost
	Example string `json:"example"`
}

// UnknownURL is a URL that the crawl does not have.
type UnknownURL struct {
	URL string `json:"url"`
	// Kind is a code of UnknownKinds.
	Kind string `json:"kind"`
	// Status is that of its last request in the log.
	Status int `json:"status"`
	Cost
}

// UnvisitedPage is an indexable page. Its level is null when no click path leads there.
type UnvisitedPage struct {
	URL       string `json:"url"`
	Level     *int   `json:"level"`
	InSitemap bool   `json:"in_sitemap"`
}

// LevelVisits is how bots treat the indexable pages of one level. The last, with a null level, has no click path.
type LevelVisits struct {
	Level           *int `json:"level"`
	Pages           int  `json:"pages"`
	Visited         int  `json:"visited"`
	VisitedByGoogle int  `json:"visited_by_googlebot"`
	Cost
}

// Estimate counts the requests, people's too, whose seconds come from the crawl's response times.
type Estimate struct {
	Requests int64 `json:"requests"`
	// Own took the time of the same URL, Like that of similar pages, and Static, the static files and refusals, none.
	Own    int64 `json:"from_same_url"`
	Like   int64 `json:"from_similar_urls"`
	Static int64 `json:"static"`
	// LatencySeconds was taken off each time, as the network's part.
	LatencySeconds float64 `json:"latency_seconds"`
}

// JoinNote is something to know in reading a result. Message is whole sentences.
type JoinNote struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// PoorMatch is the code of the note that the log may be another site's than the crawl.
const PoorMatch = "poor-match"
