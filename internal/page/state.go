package page

// Kind says which table a URL belongs to.
type Kind string

// The kinds. A URL that is both linked and embedded is a page.
const (
	KindPage     Kind = "page"
	KindResource Kind = "resource"
	KindExternal Kind = "external"
)

// State says what the crawl did with a URL.
type State string

// The states.
const (
	Fetched State = "fetched" // it answered, with any status
	Skipped State = "skipped" // a rule kept it from being requested
	Failed  State = "failed"  // it was requested and gave no usable answer
	Pending State = "pending" // the crawl stopped before its turn
)

// Reason says why a URL was skipped or why it failed.
type Reason string

// Why a URL was skipped.
const (
	ByRobots      Reason = "robots"
	ByNofollow    Reason = "nofollow"
	ExcludedURL   Reason = "excluded-url"
	ExcludedParam Reason = "excluded-param"
	OutsideStart  Reason = "outside-start"
	BeyondLevel   Reason = "max-level"
	InTrap        Reason = "trap"
	IsAction      Reason = "action"
	NotAnalyzed   Reason = "not-analyzed" // only pages under --no-analyze link to it
	NotListed     Reason = "not-listed"   // --list does not name it
	NotChecked    Reason = "not-checked"  // an external URL without --check-external, a resource with --no-resources
	OnlyCanonical Reason = "canonical"    // only canonicals name it, under --ignore canonical
)

// Why a request failed.
const (
	Blocked        Reason = "blocked" // a firewall's challenge page stood in for it
	DNSFailed      Reason = "dns"
	ConnectFailed  Reason = "connect"
	TLSFailed      Reason = "tls"
	TimedOut       Reason = "timeout"
	ProtocolFailed Reason = "protocol"
	Reset          Reason = "reset" // the connection was closed before the answer or its body
	ProxyFailed    Reason = "proxy"
	PrivateAddress Reason = "private-address"
	RenderFailed   Reason = "render" // it answered, and then its tab hung or crashed
)

// Flags are yes-or-no facts about a URL. The bits are stored in crawl files: only append.
type Flags uint32

// The flags.
const (
	Noindex        Flags = 1 << iota // the robots directives say noindex
	Nofollow                         // the robots directives say nofollow
	Canonicalized                    // its canonical is another URL
	MetaRefresh                      // it refreshes to another URL
	InSitemap                        // a sitemap lists it
	Unanalyzed                       // --no-analyze: its links were not followed
	NotModified                      // --conditional: it answered 304 and keeps its earlier facts
	Truncated                        // a limit or a broken connection cut it short
	Disallowed                       // robots.txt disallows it
	NeedsCookie                      // it redirects until a cookie is set
	Guessed                          // only --scan found it, so it may not be a URL at all
	Rendered                         // its facts and links were read in a browser
	ScriptRedirect                   // a script sends the browser to another URL
)

// FlagNames returns the name of each flag, by bit.
func FlagNames() []string {
	return []string{"noindex", "nofollow", "canonicalized", "meta-refresh", "in-sitemap", "not-analyzed",
		"not-modified", "truncated", "disallowed", "needs-cookie", "guessed", "rendered", "js-redirect"}
}

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Names lists the flags that are set. It is never nil.
func (f Flags) Names() []string {
	names := []string{}
	for bit, name := range FlagNames() {
		if f.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}
