package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// Difference is a setting in which two crawls differ, and that can change what a crawl finds.
type Difference struct {
	Setting string `json:"setting"`
	// Old and New are empty for a setting that was not given. Those of a secret or a file are only "given".
	Old string `json:"old"`
	New string `json:"new"`
	// Reach says that it decides which URLs are requested or judged, so that the figures do not compare.
	Reach bool `json:"affects_reach"`
}

// matters says how a setting bears on a comparison. One that it does not know is taken to affect the reach.
func matters(name string) (atAll, reach bool) {
	switch name {
	case setup.URLSetting, "map-host", // the site is compared by its entry page
		"max-pages", "max-level", "max-time", // a limit that was hit makes the crawl partial
		"max-parallel", "max-rate", "insecure", "allow-private", "name", "previous", "conditional", "extract", "keep-html", "render-tabs",
		"hide", "group", "group-by", "threshold", "mute": // these belong to the view
		return false, false
	case "user-agent", "user", "header", "cookie", "keep-cookies", "proxy", "worker-label", "resolve", "timeout", "render-timeout", "max-body":
		return true, false
	default: // such as "sitemap" and "no-sitemaps", which decide whether pages without links are found
		return true, true
	}
}

// Differences lists the settings that differ and matter.
func (p *Pair) Differences() ([]Difference, error) {
	older, oldErr := setup.FromStored(p.old.Info.Settings)
	newer, newErr := setup.FromStored(p.new.Info.Settings)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	differences := []Difference{}
	for _, s := range setup.Settings() {
		atAll, reach := matters(s.Name)
		then, now := stated(s, older), stated(s, newer)
		switch s.Name {
		case "start":
			then, now = p.old.Setup.Start.Target(), p.new.Setup.Start.Target()
			atAll = p.old.Info.Entry.Target() != p.new.Info.Entry.Target() && len(p.old.Setup.List)+len(p.new.Setup.List) == 0
		case "user": // Staging has a password that production lacks.
			atAll = p.old.Info.Entry.Host() == p.new.Info.Entry.Host()
		case "list":
			then, now = p.old.listed(), p.new.listed()
		}
		if !atAll || then == now {
			continue
		}
		if s.Secret || s.File {
			then, now = given(then), given(now)
		}
		differences = append(differences, Difference{s.Name, then, now, reach})
	}
	return differences, nil
}

// stated returns the same for values that mean the same: their order and a default spelt out do not count.
func stated(s setup.Setting, v setup.Values) string {
	values := v.Get(s.Name)
	if len(values) == 0 && slices.Contains(v.MissingSecrets(), s.Name) {
		return "given"
	}
	text := strings.Join(slices.Compact(slices.Sorted(slices.Values(values))), ", ")
	if text == s.Default || s.Kind == setup.Switch && text == "false" {
		return ""
	}
	return text
}

func (s *side) listed() string {
	keys := make([]string, len(s.Setup.List))
	for i, u := range s.Setup.List {
		keys[i] = s.hosts.fold(u)
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}

func given(text string) string {
	if text == "" {
		return ""
	}
	return "given"
}
