package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

func robotsEffects() []effect {
	groups := open(pages{
		"/":           linking("/not-for-all", "/not-for-google"),
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /not-for-all", "", "User-agent: Googlebot", "Disallow: /not-for-google"),
	})
	agents := func(w *world) []string { return append(w.requested(), w.sent("User-Agent")...) }
	const ours = shop + " Mozilla/5.0 (compatible; crawlgauge/1.0)"
	return slices.Concat(ignoreEffects(), scanEffects(), []effect{{
		given: list("user-agent", "Googlebot/2.1"), shop: groups, observe: agents,
		without: list("/", "/not-for-google", ours),
		with:    list("/", "/not-for-all", shop+" Googlebot/2.1"),
	}, {
		given: list("robots-agent", "googlebot"), shop: groups, observe: agents,
		without: list("/", "/not-for-google", ours),
		with:    list("/", "/not-for-all", ours),
	}, {
		given:   list("robots-file", "{dir}/robots.txt"),
		shop:    open(pages{"/": linking("/a", "/cart"), "/robots.txt": robotsTxt("User-agent: *", "Disallow: /")}),
		prepare: func(w *world) { w.write("robots.txt", "User-agent: *\nDisallow: /cart\n") },
		observe: func(w *world) []string {
			return append(w.requested(), fmt.Sprint("robots.txt ", w.sites[shop].Count("/robots.txt")))
		},
		without: list("robots.txt 1"),
		with:    list("/", "/a", "robots.txt 0"),
	}})
}

// signals is a shop with one of each signal, so that a switch that lifted another's would show.
func signals() pages {
	return open(pages{
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /disallowed"),
		"/": {
			Body:  `<a href="/rel-nofollow" rel="nofollow">Sponsor</a>`,
			Links: list("/disallowed", "/says-nofollow", "/noindex", "/copy", "/refresh", "/logout"),
		},
		"/says-nofollow": {Head: nofollow, Links: list("/meta-nofollow")},
		"/noindex":       {Title: "Hidden", Head: noindex},
		"/copy":          {Title: "Copy", Head: canonical("/original")},
		"/refresh":       {Head: `<meta http-equiv="refresh" content="0; url=/refreshed">`},
	})
}

func ignoreEffects() []effect {
	// The titles that the summary judges show which pages count as content.
	observe := func(w *world) []string {
		observed := append(w.requested(), w.rows("pages", "url,level", "--where", "url LIKE '%/refreshed' OR url LIKE '%-nofollow' AND level > 1")...)
		for _, row := range w.rows("redirects", "url") {
			observed = append(observed, "redirect "+row)
		}
		s := w.summary()
		return append(observed, fmt.Sprint("titled ", s.Titles.Unique))
	}
	obeyed := list("/", "/says-nofollow", "/noindex", "/copy", "/original", "/refresh", "/refreshed", "/refreshed 1", "redirect /refresh", "titled 0")
	lifted := func(signal string, gone []string, added ...string) effect {
		kept := slices.DeleteFunc(slices.Clone(obeyed), func(s string) bool { return slices.Contains(gone, s) })
		return effect{given: list("ignore", signal), shop: signals(), observe: observe, without: obeyed, with: append(kept, added...)}
	}
	delayed := func(seconds string) pages {
		return open(pages{"/": linking("/a"), "/robots.txt": robotsTxt("User-agent: *", "Crawl-delay: "+seconds)})
	}
	return []effect{
		lifted("robots", nil, "/disallowed"),
		lifted("meta-nofollow", nil, "/meta-nofollow", "/meta-nofollow 2"),
		lifted("rel-nofollow", nil, "/rel-nofollow"),
		lifted("noindex", list("titled 0"), "titled 1"),
		lifted("canonical", list("/original", "titled 0"), "titled 1"),
		lifted("meta-refresh", list("/refreshed 1", "redirect /refresh"), "/refreshed 2"),
		lifted("actions", nil, "/logout"),
		lifted("robots,rel-nofollow", nil, "/disallowed", "/rel-nofollow"),
		// Were this delay kept, --max-time would end the crawl before its second page.
		{given: list("ignore", "crawl-delay"), args: list("--max-time", "10s"), shop: delayed("20"), with: list("/", "/a")},
		{given: list("ignore", "robots"), shop: delayed("0.1"), observe: spacedBy(100 * time.Millisecond), with: list("/", "/a", "spaced")},
	}
}

// withCode is a shop with a link in each kind of code. Every guess is a 404.
func withCode() pages {
	return pages{
		"/": {
			Head: `<script src="/app.js"></script><link rel="stylesheet" href="/app.css">
				<script>location.href = "/from-inline";</script>
				<script type="application/json">{"url": "/from-json"}</script>
				<style>h1 { background: url(/from-style.png) }</style>`,
			Body: `<button onclick="location.href='/from-onclick'">Go</button><p onmouseover="window.open('/from-handler')">Look</p>`,
		},
		"/app.js":  {ContentType: "text/javascript", Raw: `window.location.assign("/from-file");`},
		"/app.css": {Header: http.Header{"Content-Type": {"text/css"}}, Raw: `body { background: url("/from-sheet.png") }`},
	}
}

func scanEffects() []effect {
	// A failed HEAD is confirmed by a GET, so a missing image is asked for twice.
	once := func(w *world) []string { return slices.Compact(w.requested()) }
	plain := list("/", "/app.js", "/app.css")
	scan := func(kind string, found ...string) effect {
		return effect{given: list("scan", kind), shop: withCode(), observe: once, without: plain, with: append(found, plain...)}
	}
	return []effect{
		scan("js", "/from-inline", "/from-onclick", "/from-handler", "/from-file"),
		scan("json", "/from-json"),
		scan("css", "/from-style.png", "/from-sheet.png"),
	}
}
