package scope

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Describe says in one line what the crawl requests.
func (s *Scope) Describe() string {
	set := s.setup
	parts := []string{s.describeSite()}
	say := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	maps := make([]string, len(set.MapHosts))
	for i, m := range set.MapHosts {
		maps[i] = m.From + " as " + m.To
	}
	say(set.UnderStart, "only under %s%s/", s.entry.Host(), s.directory)
	say(len(set.Include) > 0, "only %s", some(set.Include))
	say(len(set.Exclude) > 0, "not %s", some(set.Exclude))
	say(len(set.ExcludeParams) > 0, "no URLs with %s", some(set.ExcludeParams))
	say(len(set.StripParams) > 0, "removing %s from URLs", some(set.StripParams))
	say(len(set.NoAnalyze) > 0, "following no links on %s", some(set.NoAnalyze))
	say(len(maps) > 0, "reading %s", some(maps))
	say(set.MaxLevel != setup.NoLevelLimit, "up to level %d", set.MaxLevel)
	say(set.MaxPages > 0, "at most %s", termtext.Count(set.MaxPages, "page"))
	say(set.NoResources, "no resources")
	say(len(set.ResourceHosts) > 0, "resources on %s too", some(set.ResourceHosts))
	say(set.CheckExternal, "checking links to other sites")
	return strings.Join(parts, "; ")
}

func (s *Scope) describeSite() string {
	if list := s.setup.List; len(list) > 0 {
		hosts := map[string]bool{}
		for _, u := range list {
			hosts[u.Host()] = true
		}
		where := list[0].Host()
		if len(hosts) > 1 {
			where = termtext.Count(len(hosts), "host")
		}
		return termtext.Count(len(list), "listed URL") + " on " + where + ", with any redirects"
	}
	hosts := []string{s.setup.Site.Host()}
	if twin, ok := s.setup.Site.Twin(); ok {
		hosts = append(hosts, twin.Host())
	}
	site := some(append(hosts, s.setup.AlsoHosts...))
	if s.setup.Subdomains {
		site += " with subdomains"
	}
	return site
}

// some lists the first few values and counts the rest, so that a long file of them still fits a line.
func some[T any](values []T) string {
	const shown = 4
	var names []string
	for _, value := range values[:min(len(values), shown)] {
		names = append(names, fmt.Sprint(value))
	}
	if len(values) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(values)-shown)
	}
	return strings.Join(names, ", ")
}
