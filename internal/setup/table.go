package setup

import "github.com/crawlgauge/crawlgauge/internal/weburl"

// table lists every setting once, bound to the builder that its values go to. Values are applied in this
// order, so a setting may rely on those above it. CONTRIBUTING.md says how to add one.
func table(b *builder) []Setting {
	var all []Setting
	for _, topic := range []struct {
		name     string
		settings []Setting
	}{
		{"What to crawl", siteSettings(b)},
		{"Limits", limitSettings(b)},
		{"Filters", filterSettings(b)},
		{"Robots and links", robotSettings(b)},
		{"JavaScript", renderSettings(b)},
		{"Access", accessSettings(b)},
		{"Pace", paceSettings(b)},
		{"Traps", trapSettings(&b.Traps)},
		{"Results", resultSettings(b)},
		{"Groups and audit", auditSettings(b)},
	} {
		for _, s := range topic.settings {
			s.Topic, s.Secret = topic.name, s.public != nil
			all = append(all, s)
		}
	}
	return all
}

func siteSettings(b *builder) []Setting {
	return []Setting{
		{Name: URLSetting, Label: "Project URL", Arg: "URL", Kind: Single, apply: b.setSite, urls: true,
			Help: "The site to crawl. Its host and that host's www twin are internal; a path in it does not limit the crawl."},
		{Name: "start", Label: "Entry page", Arg: "URL", Kind: Single, apply: b.setStart, urls: true,
			Help: "The entry page, as a URL or a path, when the site's URL is not the place to begin."},
		{Name: "under-start", Label: "Stay under the entry page", apply: set(&b.UnderStart, ParseSwitch),
			Help: "Request only pages in or below the entry page's directory, judged after its redirects. A last segment without a dot, such as /de, is a directory."},
		{Name: "subdomains", Label: "Include subdomains", apply: set(&b.Subdomains, ParseSwitch),
			Help: "Crawl the subdomains of the site, and of its sister domains, too."},
		{Name: "also-host", Label: "Sister domains", Arg: "HOST", Kind: List, apply: add(&b.AlsoHosts, parseHost), urls: true,
			Help: "Crawl this sister domain and its www twin as part of the site. They get the site's password, headers and cookies."},
		{Name: "resource-host", Label: "Resource hosts", Arg: "HOST", Kind: List, apply: add(&b.ResourceHosts, parseHost), urls: true,
			Help: "Check the images, scripts and styles that pages load from this host, such as a CDN, and read the sitemaps that the site keeps there."},
		{Name: "map-host", Label: "Host mappings", Arg: "A=B", Kind: List, apply: add(&b.MapHosts, parseHostMap), key: before("="), urls: true,
			Help: "Read links and canonicals to host A as if they named host B, to audit a staging site that names production."},
		{Name: "list", Label: "URL list", Arg: "FILE", Kind: List, File: true, apply: b.addListed, urls: true,
			Help: "Request just these URLs and their redirects: one a line, or the URL column of a CSV file."},
		{Name: "sitemap", Label: "Sitemaps", Arg: "URL", Kind: List, apply: b.addSitemap, urls: true,
			Help: "Read this sitemap or index, as a URL or a path, in place of those that robots.txt names or /sitemap.xml. It may be on another host."},
		{Name: "no-sitemaps", Label: "Skip sitemaps", apply: set(&b.NoSitemaps, ParseSwitch),
			Help: "Read no sitemap, and crawl only what links lead to."},
		{Name: "no-resources", Label: "Skip resources", apply: set(&b.NoResources, ParseSwitch),
			Help: "Do not check the site's images, scripts and styles."},
		{Name: "check-external", Label: "Check external links", apply: set(&b.CheckExternal, ParseSwitch),
			Help: "Request links to other sites to see whether they work. Without this no other site is contacted, except for the scripts and data that rendered pages load."},
	}
}

func limitSettings(b *builder) []Setting {
	return []Setting{
		{Name: "max-pages", Label: "Page limit", Arg: "N", Kind: Single, Default: none, Resumable: true, apply: set(&b.MaxPages, orNone(0, between(1, maxCount))),
			Help: "Stop after requesting this many pages, those nearest the entry page first. Resources, robots.txt and sitemaps do not count."},
		{Name: "max-level", Label: "Level limit", Arg: "N", Kind: Single, Default: none, Resumable: true, apply: set(&b.MaxLevel, orNone(NoLevelLimit, between(0, maxCount))),
			Help: "Request only pages at most this many clicks from the entry page, which is level 0."},
		{Name: "max-time", Label: "Time limit", Arg: "DURATION", Kind: Single, Default: none, Resumable: true, apply: set(&b.MaxTime, orNone(0, parseDuration)),
			Help: "Stop after this long, such as 90s, 30m or 2h. The crawl can be resumed."},
		{Name: "timeout", Label: "Request timeout", Arg: "DURATION", Kind: Single, Default: "30s", Resumable: true, apply: set(&b.Timeout, parseDuration),
			Help: "Give up on a request when the whole exchange takes longer than this."},
		{Name: "max-body", Label: "Response size limit", Arg: "SIZE", Kind: Single, Default: "16MB", apply: set(&b.MaxBodyBytes, parseSize),
			Help: "Read at most this much of one response, after decompression, and flag it as truncated. 1MB is 1024KB."},
	}
}

func filterSettings(b *builder) []Setting {
	return []Setting{
		{Name: "exclude", Label: "Exclude URLs", Arg: "PATTERN", Kind: List, apply: add(&b.Exclude, parsePattern), urls: true,
			Help: "Never request URLs that match, such as /cart, /*.pdf$, blog.example.com or re:EXPRESSION."},
		{Name: "include", Label: "Include only", Arg: "PATTERN", Kind: List, apply: add(&b.Include, parsePattern), urls: true,
			Help: "Request only pages that match one of these, besides the entry page. An excluded URL stays excluded."},
		{Name: "strip-param", Label: "Remove parameters", Arg: "NAME", Kind: List, apply: add(&b.StripParams, weburl.ParseParamPattern),
			Help: "Remove this parameter from URLs and crawl what remains. Case is ignored and * stands for anything, as in utm_*."},
		{Name: "exclude-param", Label: "Exclude parameters", Arg: "NAME", Kind: List, apply: add(&b.ExcludeParams, weburl.ParseParamPattern),
			Help: "Never request a URL that has this parameter. Case is ignored and * stands for anything."},
		{Name: "no-analyze", Label: "Follow no links from", Arg: "PATTERN", Kind: List, Resumable: true, apply: add(&b.NoAnalyze, parsePattern), urls: true,
			Help: "Analysis filter: request pages that match, but follow none of their links."},
		{Name: "hide", Label: "Hide from results", Arg: "PATTERN", Kind: List, Choices: []string{"noindex", "robots"}, Open: true, Resumable: true, apply: b.Hide.add, urls: true,
			Help: "Output filter: crawl through pages that match, but leave them out of the results. The words noindex and robots hide noindex and disallowed pages."},
	}
}

func robotSettings(b *builder) []Setting {
	return []Setting{
		{Name: "user-agent", Label: "User agent", Arg: "AGENT", Kind: Single, Default: ownToken, Choices: presetNames(), Open: true, apply: b.setAgent,
			Help: "Who the crawler says it is: a preset, or a whole User-Agent string."},
		{Name: "robots-agent", Label: "Token in robots.txt", Arg: "TOKEN", Kind: Single, apply: set(&b.RobotsAgents, parseRobotsAgent),
			Help: "Obey the robots.txt group of this token, in place of the one that follows from the user agent."},
		{Name: "robots-file", Label: "Custom robots.txt", Arg: "FILE", Kind: Single, File: true, apply: set(&b.RobotsFile, parseRobotsFile),
			Help: "Obey this robots.txt in place of the site's, to try new rules or to crawl staging by production's."},
		{Name: "ignore", Label: "Ignore", Arg: "LIST", Kind: List, Commas: true, Choices: optionNames(b.Ignore.options()), apply: choose(b.Ignore.options()),
			Help: "Signals not to obey. With actions, links that add to a cart, log out or delete are requested too."},
		{Name: "scan", Label: "Scan code for links", Arg: "LIST", Kind: List, Commas: true, Choices: optionNames(b.Scan.options()), apply: choose(b.Scan.options()),
			Help: "Also look for links in this kind of code. Such guesses are never reported as broken links."},
	}
}

func renderSettings(b *builder) []Setting {
	// A tab takes a process and some 100 MB.
	const maxTabs = 32
	return []Setting{
		{Name: "render", Label: "Render JavaScript", apply: set(&b.Render, ParseSwitch),
			Help: "Load each page in Chromium and read it once its scripts have run. This is much slower, and loads the scripts and data that pages need from other hosts too."},
		{Name: "render-timeout", Label: "Rendering timeout", Arg: "DURATION", Kind: Single, Default: "15s", Resumable: true, apply: set(&b.RenderTimeout, parseDuration),
			Help: "Read a rendered page as it stands when it has not settled after this long. Waiting for the pace does not count."},
		{Name: "render-tabs", Label: "Browser tabs", Arg: "N", Kind: Single, Default: "4", Resumable: true, apply: set(&b.RenderTabs, between(1, maxTabs)),
			Help: "The most pages to render at a time."},
	}
}

func accessSettings(b *builder) []Setting {
	return []Setting{
		{Name: "user", Label: "Site login", Arg: "NAME:PASSWORD", Kind: Single, Resumable: true, apply: b.setUser, public: before(":"),
			Help: "Log in to the site by Basic or Digest authentication. With only a name, the password comes from CRAWLGAUGE_PASSWORD or a prompt."},
		{Name: "header", Label: "Request headers", Arg: "NAME:VALUE", Kind: List, Resumable: true, apply: b.addHeader, public: publicHeader, key: before(":"),
			Help: "Send this request header, only to the crawled site."},
		{Name: "cookie", Label: "Cookies", Arg: "NAME=VALUE", Kind: List, Resumable: true, apply: b.addCookies, public: func(string) string { return "" },
			Help: "Send this cookie, only to the crawled site. One value may hold several, with semicolons between."},
		{Name: "keep-cookies", Label: "Keep cookies", apply: set(&b.KeepCookies, ParseSwitch),
			Help: "Keep the cookies that the site sets for the whole crawl. Otherwise they last one redirect chain, as for Googlebot."},
		{Name: "proxy", Label: "Proxy", Arg: "URL|NAME", Kind: Single, Default: proxyFromEnvironment, Resumable: true, apply: b.setProxy, public: publicProxy,
			Help: "Connect through this HTTP, HTTPS or SOCKS5 proxy, or one named under [proxies] in the config file. With env, HTTPS_PROXY, HTTP_PROXY and NO_PROXY decide."},
		{Name: "worker-label", Label: "Worker label", Arg: "LABEL", Kind: Single, Resumable: true, apply: set(&b.WorkerLabel, parseWorkerLabel),
			Help: "In a cluster, wait for a worker that carries this label, such as a country. One machine on its own runs every crawl itself."},
		{Name: "resolve", Label: "Fixed addresses", Arg: "HOST:PORT:ADDRESS", Kind: List, Resumable: true, apply: b.addResolve,
			Help: "Connect to this IP address for that host and port, as curl does, to crawl a server before DNS points to it."},
		{Name: "insecure", Label: "Accept any certificate", Resumable: true, apply: set(&b.Insecure, ParseSwitch),
			Help: "Accept any TLS certificate, such as a staging site's self-signed one."},
		{Name: "allow-private", Label: "Allow private addresses", apply: set(&b.AllowPrivate, ParseSwitch),
			Help: "Let a public site lead the crawl to loopback, private and link-local addresses. A site that is itself private needs no switch."},
	}
}

func paceSettings(b *builder) []Setting {
	return []Setting{
		{Name: "max-parallel", Label: "Parallel requests", Arg: "N", Kind: Single, Default: "16", Resumable: true, apply: set(&b.MaxParallel, between(1, maxParallel)),
			Help: "The most requests to one host at a time. The pace adapts to the site below this ceiling."},
		{Name: "max-rate", Label: "Requests a second", Arg: "N", Kind: Single, Default: "25", Resumable: true, apply: set(&b.MaxRate, orNone(0, parseRate)),
			Help: "The most requests a second to one host; 0 is no cap. The default does not apply to a site on loopback."},
	}
}

func trapSettings(t *TrapLimits) []Setting {
	limit := func(name, label, standard string, field *int, help string) Setting {
		return Setting{Name: name, Label: label, Arg: "N", Kind: Single, Default: standard, Resumable: true,
			apply: set(field, orNone(0, between(0, maxCount))), Help: help + " 0 is off."}
	}
	return []Setting{
		limit("trap-directories", "Directories in a path", "20", &t.Directories, "Skip pages with more directories in their path than this."),
		limit("trap-repeats", "Repeats in a URL", "3", &t.Repeats, "Skip pages in whose URL one segment, or one parameter with the same value, stands more often than this."),
		limit("trap-length", "Length of a URL", "2048", &t.Length, "Skip pages whose URL has more characters than this."),
		limit("trap-copies", "Copies of a page", "6", &t.Copies, "The most URLs to request that differ only in a session id, a cache buster or the order of their directories."),
		limit("trap-dates", "Dates of a calendar", "400", &t.Dates, "The most dates to request of one calendar. Dated articles and blog archives do not count."),
		limit("trap-variants", "Filter combinations", "1000", &t.Variants, "The most combinations of filters to request of one page."),
		limit("trap-series", "Pages of a series", "10000", &t.Series, "The most page numbers, or values of any other parameter that is no id, to request of one page."),
	}
}

func resultSettings(b *builder) []Setting {
	return []Setting{
		{Name: "name", Label: "Crawl name", Arg: "NAME", Kind: Single, Resumable: true, apply: set(&b.Name, parseText),
			Help: "The crawl's name. Without one it is named by its host and date."},
		{Name: "previous", Label: "Compare with", Arg: "CRAWL", Kind: Single, apply: set(&b.Previous, parseText),
			Help: "Show trends since this earlier crawl of the same site: a file, an id, latest:HOST, or latest, which is this site's newest if it has one."},
		{Name: "conditional", Label: "Fetch only what changed", apply: set(&b.Conditional, ParseSwitch),
			Help: "Ask only for what changed since the previous crawl. A page that answers 304 keeps its earlier status, facts and links."},
		{Name: "extract", Label: "Custom columns", Arg: "NAME=KIND:EXPRESSION", Kind: List, apply: b.addExtraction, key: before("="),
			Help: "Add a column to pages, filled by css:SELECTOR (its text, or an attribute with a closing @name), xpath:PATH or re:EXPRESSION (its first group)."},
		{Name: "keep-html", Label: "Store whole pages", apply: set(&b.KeepHTML, ParseSwitch),
			Help: "Store each page's whole HTML, which makes the crawl file much larger."},
	}
}

func auditSettings(b *builder) []Setting {
	return []Setting{
		{Name: "group", Label: "URL groups", Arg: "NAME=PATTERN", Kind: List, Resumable: true, apply: add(&b.Groups, parseGroup), urls: true,
			Help: "Put the pages that match in this URL group. The first match decides, and a name may repeat."},
		{Name: "group-by", Label: "Group the rest by", Arg: "TEMPLATE", Kind: Single, Choices: Templates(), Resumable: true, apply: set(&b.GroupBy, parseTemplate),
			Help: "Group the pages that no named group takes by their number of directories, first directory, parameter names or host."},
		{Name: "threshold", Label: "Thresholds", Arg: "NAME=NUMBER", Kind: List, Resumable: true, apply: b.addThreshold, key: before("="),
			Help: "Change a threshold of the audit, such as title-long=70. crawlgauge checks lists them."},
		{Name: "mute", Label: "Muted checks", Arg: "CHECK[=PATTERN]", Kind: List, Resumable: true, apply: add(&b.Mutes, parseMute), urls: true,
			Help: "Leave out a check's findings, wholly or for the URLs that match. In the check's id, * stands for anything."},
	}
}
