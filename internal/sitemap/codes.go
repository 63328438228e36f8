package sitemap

// Code names a kind of problem. Scripts rely on the values.
type Code string

// The codes. Refused is a file past a limit of reading. Unavailable is for callers: a file that could not be had.
const (
	TooManyURLs       Code = "too-many-urls"
	TooLarge          Code = "too-large"
	Refused           Code = "refused"
	Unavailable       Code = "unavailable"
	NotSitemap        Code = "not-a-sitemap"
	HTMLPage          Code = "html-page"
	Empty             Code = "empty"
	CutOff            Code = "cut-off"
	PackedTwice       Code = "gzip-twice"
	Encoding          Code = "encoding"
	LeadingText       Code = "text-before-xml"
	Malformed         Code = "malformed-xml"
	Unescaped         Code = "unescaped-ampersand"
	WrongNamespace    Code = "namespace"
	UnknownElement    Code = "unknown-element"
	RepeatedElement   Code = "element-repeated"
	Order             Code = "element-order"
	LocMissing        Code = "loc-missing"
	LocInvalid        Code = "loc-invalid"
	LocRelative       Code = "loc-relative"
	LocLength         Code = "loc-length"
	LocUnescaped      Code = "loc-unescaped"
	LocUnencoded      Code = "loc-unencoded"
	LocEscapedTwice   Code = "loc-escaped-twice"
	LocFragment       Code = "loc-fragment"
	LocRepeated       Code = "loc-repeated"
	OtherOrigin       Code = "other-origin"
	CrossSite         Code = "cross-site"
	OutsideDirectory  Code = "outside-directory"
	LastmodInvalid    Code = "lastmod-invalid"
	LastmodForm       Code = "lastmod-form"
	LastmodFuture     Code = "lastmod-future"
	ChangefreqInvalid Code = "changefreq-invalid"
	PriorityInvalid   Code = "priority-invalid"
	NestedIndex       Code = "index-nested"
	IndexEndless      Code = "index-endless"
	IndexLoop         Code = "index-loop"
	ImageInvalid      Code = "image-invalid"
	HreflangInvalid   Code = "hreflang-invalid"
	HreflangConflict  Code = "hreflang-conflict"
	HreflangNoSelf    Code = "hreflang-no-self"
	TooManyNews       Code = "too-many-news"
	EncodingDeclared  Code = "encoding-declared"
	HreflangCode      Code = "hreflang-code"
	FeedDate          Code = "feed-date"
)

// OverLimit reports whether the problem is the file's size, which splitting it mends.
func (c Code) OverLimit() bool { return c == TooManyURLs || c == TooLarge || c == TooManyNews }

type rule struct {
	severity Severity
	fix      string
}

var rules = map[Code]rule{
	EncodingDeclared:  {Warning, "Declare UTF-8, and save the file so."},
	HreflangCode:      {Warning, "Write a language, a language and a country as in en-GB, or x-default; Google ignores other values."},
	FeedDate:          {Warning, "Write Sun, 01 Mar 2026 10:00:00 +0100 in RSS, and 2026-03-01T10:00:00+01:00 in Atom."},
	TooManyURLs:       {Error, "Split it into files of at most 50,000 entries, and list those in an index."},
	TooLarge:          {Error, "Split it into files of at most 50 MB before compression, and list those in an index."},
	Refused:           {Error, "Generate the file again, with plain URLs and no entity definitions."},
	Unavailable:       {Error, "Publish the file at that address, or stop naming it."},
	NotSitemap:        {Error, "Publish a <urlset>, a <sitemapindex>, a feed or a list of URLs at this address."},
	HTMLPage:          {Error, "Publish the sitemap at this address, and see that no error page or login answers in its place."},
	Empty:             {Error, "List at least one URL, or remove the file and whatever names it."},
	CutOff:            {Error, "Generate or upload the file again; look for a time or memory limit in what writes it."},
	PackedTwice:       {Error, "Compress the file once."},
	Encoding:          {Error, "Save the file as UTF-8, and declare it so."},
	LeadingText:       {Error, "Remove all that comes before the XML; a plugin or theme often prints it."},
	Malformed:         {Error, "Mend the XML, best by writing it with an XML library."},
	Unescaped:         {Error, "Write & as &amp;, and other characters as themselves."},
	WrongNamespace:    {Error, "Declare the namespace exactly as given, on the root element."},
	UnknownElement:    {Error, "Remove it, correct its spelling, or give it the namespace of its extension."},
	RepeatedElement:   {Error, "Keep one of each in an entry, and give each URL an entry of its own."},
	Order:             {Error, "Write loc, lastmod, changefreq, priority, then extensions; the schema demands that order."},
	LocMissing:        {Error, "Give the entry its URL in <loc> (in a feed, <link>), or remove it."},
	LocInvalid:        {Error, "Write one full URL, starting with https:// or http://."},
	LocRelative:       {Error, "Write the full URL, with scheme and host."},
	LocLength:         {Error, "Use a URL of 12 to 2,047 characters."},
	LocUnescaped:      {Error, "Percent-encode the character, as in %20 for a space and %25 for a percent sign."},
	LocUnencoded:      {Warning, "Percent-encode the URL as UTF-8, and write its host in Punycode."},
	LocEscapedTwice:   {Warning, "Escape & once."},
	LocFragment:       {Warning, "Leave out the # and what follows; search engines drop it."},
	LocRepeated:       {Warning, "List each URL once."},
	OtherOrigin:       {Error, "List URLs with the sitemap's own scheme, host and port, or name the sitemap in the robots.txt of their site."},
	CrossSite:         {Error, "List only URLs of the sitemap's own site. If the robots.txt of their site names this sitemap, say so with --named-by."},
	OutsideDirectory:  {Error, "Move the sitemap to the root of the site, or name it or its index in robots.txt."},
	LastmodInvalid:    {Error, "Write a date as 2026-03-01, or a time as 2026-03-01T10:00:00+01:00."},
	LastmodForm:       {Error, "Write 2026-03-01 or 2026-03-01T10:00:00+01:00, which the protocol and its schema both accept."},
	LastmodFuture:     {Warning, "Give the time when the page last changed, or leave it out."},
	ChangefreqInvalid: {Error, "Write always, hourly, daily, weekly, monthly, yearly or never, in lower case."},
	PriorityInvalid:   {Error, "Write a number from 0.0 to 1.0 with a point, such as 0.5."},
	NestedIndex:       {Error, "List its sitemaps in the outer index, or name this index in robots.txt; Google follows no index within an index."},
	IndexEndless:      {Error, "List all sitemaps in one index, and no index within it."},
	IndexLoop:         {Error, "Let an index list only sitemaps of pages."},
	ImageInvalid:      {Error, "Give each <image:image> one <image:loc> with a full URL, and a page at most 1,000 images."},
	HreflangInvalid:   {Error, "Write <xhtml:link rel=\"alternate\" hreflang=\"en-GB\" href=\"…\"/> with a full URL."},
	HreflangConflict:  {Error, "Give each language one URL."},
	HreflangNoSelf:    {Warning, "List the page itself among its language versions."},
	TooManyNews:       {Error, "Keep at most 1,000 articles in a news sitemap."},
}
