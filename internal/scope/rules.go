package scope

import (
	"path"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Verdict says why a URL is not requested. The zero value admits it.
type Verdict struct {
	Reason page.Reason
	// Detail names the deciding setting, such as "--exclude /cart".
	Detail string
}

type rule func(*Scope, weburl.URL) Verdict

// first returns the verdict of the first rule that refuses a URL.
func (s *Scope) first(u weburl.URL, rules ...rule) Verdict {
	for _, r := range rules {
		if v := r(s, u); v.Reason != "" {
			return v
		}
	}
	return Verdict{}
}

// Page judges a URL that is wanted as a page. Only an exclusion refuses the entry page.
func (s *Scope) Page(u weburl.URL) Verdict {
	if s.isEntrance(u) {
		return s.first(u, (*Scope).excluded, (*Scope).excludedParam)
	}
	return s.first(u, (*Scope).excluded, (*Scope).excludedParam, (*Scope).included, (*Scope).underStart,
		(*Scope).action, (*Scope).shape)
}

// Resource judges an image, script or style. --include and --under-start choose pages, and a chosen page
// needs its resources wherever they lie.
func (s *Scope) Resource(u weburl.URL) Verdict {
	if s.Zone(u) == External {
		return s.External(u)
	}
	return s.first(u, (*Scope).excluded, (*Scope).excludedParam, (*Scope).checksResource, (*Scope).action)
}

// External judges a link to another site.
func (s *Scope) External(u weburl.URL) Verdict {
	if !s.setup.CheckExternal {
		return Verdict{page.NotChecked, "no --check-external"}
	}
	return s.first(u, (*Scope).excluded, (*Scope).excludedParam, (*Scope).action)
}

// Needed judges what the scripts of a rendered page ask for, from whatever host.
func (s *Scope) Needed(u weburl.URL) Verdict {
	return s.first(u, (*Scope).excluded, (*Scope).excludedParam, (*Scope).action)
}

// Sitemap judges a sitemap that the site names. Another site is contacted only if a setting names its host.
func (s *Scope) Sitemap(u weburl.URL) Verdict {
	named := slices.ContainsFunc(s.setup.Sitemaps, func(given setup.Sitemap) bool { return given.URL.Host() == u.Host() })
	if s.Zone(u) == External && !named {
		return Verdict{page.NotChecked, "it is on another host; --resource-host " + u.Host() + " reads it, as does naming it with --sitemap"}
	}
	return s.first(u, (*Scope).excluded, (*Scope).excludedParam)
}

// Analyzes judges the links of the page at u: they are followed unless --no-analyze matches it.
func (s *Scope) Analyzes(u weburl.URL) Verdict {
	if p, found := weburl.MatchAny(s.setup.NoAnalyze, u); found {
		return Verdict{page.NotAnalyzed, "--no-analyze " + p.String()}
	}
	return Verdict{}
}

// isEntrance disregards the scheme and www, which the first redirects of most sites change one at a time.
func (s *Scope) isEntrance(u weburl.URL) bool {
	target := u.Target()
	return slices.ContainsFunc(s.entrance, func(e weburl.URL) bool { return e.Target() == target && sameHost(e, u) })
}

func (s *Scope) excluded(u weburl.URL) Verdict {
	if p, found := weburl.MatchAny(s.setup.Exclude, u); found {
		return Verdict{page.ExcludedURL, "--exclude " + p.String()}
	}
	return Verdict{}
}

func (s *Scope) excludedParam(u weburl.URL) Verdict {
	if p, found := u.HasParam(s.setup.ExcludeParams); found {
		return Verdict{page.ExcludedParam, "--exclude-param " + p.String()}
	}
	return Verdict{}
}

func (s *Scope) included(u weburl.URL) Verdict {
	patterns := s.setup.Include
	if _, found := weburl.MatchAny(patterns, u); found || len(patterns) == 0 {
		return Verdict{}
	}
	return Verdict{page.ExcludedURL, "matches no --include (" + some(patterns) + ")"}
}

func (s *Scope) underStart(u weburl.URL) Verdict {
	if !s.setup.UnderStart {
		return Verdict{}
	}
	rest, below := strings.CutPrefix(u.Path(), s.directory)
	if below && (rest == "" || rest[0] == '/' || rest[0] == ';') && sameHost(u, s.entry) {
		return Verdict{}
	}
	return Verdict{page.OutsideStart, "--under-start " + s.directory + "/"}
}

// directoryOf returns a URL's directory without the last slash. A last segment without a dot is a directory.
func directoryOf(u weburl.URL) string {
	parent, last := path.Split(u.Path())
	if last, _, _ = strings.Cut(last, ";"); strings.Contains(last, ".") {
		last = ""
	}
	return strings.TrimSuffix(parent+last, "/")
}

// checksResource lets the code that --scan reads through --no-resources.
func (s *Scope) checksResource(u weburl.URL) Verdict {
	if !s.setup.NoResources {
		return Verdict{}
	}
	scan, ending := s.setup.Scan, strings.ToLower(path.Ext(u.Path()))
	if scan.JS && (ending == ".js" || ending == ".mjs") || scan.CSS && ending == ".css" || scan.JSON && ending == ".json" {
		return Verdict{}
	}
	return Verdict{page.NotChecked, "--no-resources"}
}

func (s *Scope) action(u weburl.URL) Verdict {
	if s.setup.Ignore.Actions || !isAction(u, s.setup.HasCredentials()) {
		return Verdict{}
	}
	return Verdict{page.IsAction, "it changes a cart, list or login; --ignore actions requests it"}
}

func (s *Scope) shape(u weburl.URL) Verdict {
	v, _ := s.Trap(u)
	return v
}
