package mapgen

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitemap/write"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// publisher turns entries into what is written.
type publisher struct {
	*survey
	priorities *[high + 1][1001]uint8
	// applied holds the rules that decided for some page.
	applied map[*Rule]bool
}

// publish drafts every host's files before it replaces any.
func (s *survey) publish(ctx context.Context, hosts []*host) error {
	var ranks ranking
	for i := range s.entries {
		if e := &s.entries[i]; e.kind != Start && e.score >= 0 {
			_, band := e.kind.habits()
			ranks[band][e.score]++
		}
	}
	p := &publisher{survey: s, priorities: ranks.priorities(), applied: map[*Rule]bool{}}
	var drafts []*write.Draft
	defer func() {
		for _, d := range slices.Backward(drafts) {
			d.Discard()
		}
	}()
	for _, h := range hosts {
		if s.DryRun {
			for i := range h.entries {
				p.entry(&h.entries[i])
			}
			continue
		}
		d, err := write.Begin(h.Dir, write.Options{Format: s.Format, Base: h.Base, Gzip: s.Gzip, Timestamps: s.Timestamps})
		if err != nil {
			return err
		}
		drafts = append(drafts, d)
		if err := p.fill(ctx, d, h); err != nil {
			return err
		}
	}
	for _, h := range hosts {
		s.result.Sitemaps = append(s.result.Sitemaps, h.HostSitemap)
	}
	p.warnOfIdleRules("changefreq", s.Changefreqs)
	p.warnOfIdleRules("priority", s.Priorities)
	return write.Commit(drafts...)
}

func (p *publisher) fill(ctx context.Context, d *write.Draft, h *host) error {
	for i := range h.entries {
		if err := cmp.Or(d.Add(p.entry(&h.entries[i])), ctx.Err()); err != nil {
			return err
		}
	}
	set, err := d.Finish()
	if err != nil {
		return err
	}
	h.RobotsLines = append(h.RobotsLines, set.RobotsLines...)
	for _, f := range set.Files {
		h.Files = append(h.Files, GeneratedFile{filepath.Join(h.Dir, f.Name), f.URLs, f.Bytes})
	}
	return nil
}

// entry returns what is written for a page, and adds it to the result.
func (p *publisher) entry(e *entry) write.Entry {
	seen, r := p.history.find(historyKey(p.crawl, e.crawled)), p.result
	out := write.Entry{
		URL: e.public, Title: e.title, Description: e.description, Images: p.images(e), Alternates: p.alternates(e),
		Section: p.crawl.Lens.Group(e.id),
	}
	if p.PerGroup {
		out.Group = out.Section
	}
	// Without groups, pages stand under their first directory. A lone /about/ makes no heading.
	if out.Section == "" && p.Format == write.HTML && strings.Contains(strings.Trim(e.public.Path(), "/"), "/") {
		out.Section, _, _ = strings.Cut(strings.SplitN(e.public.Display(), "/", 4)[3], "/")
	}
	if seen.Lastmod != 0 {
		out.Modified, out.DayOnly = seen.Lastmod.time(), seen.Lastmod.dayOnly()
	}
	r.Lastmod.add(seen.Source)
	r.Images, r.Alternates = r.Images+len(out.Images), r.Alternates+len(out.Alternates)
	var h hints
	if !p.NoHints {
		h = p.hints(e, seen)
		priority, _ := strconv.ParseFloat(h.priority, 64) // It was written from a number.
		out.ChangeFreq, out.Priority = h.changefreq, &priority
	}
	if len(r.Pages.Items) < p.Listed {
		r.Pages.Items = append(r.Pages.Items, SitemapPage{
			URL: e.public, Kind: e.kind, Evidence: strings.Join(append([]string{cmp.Or(e.why, "no sign of a kind")}, h.reasons...), "; "),
			Changefreq: h.changefreq, Priority: h.priority, Lastmod: seen.Lastmod.format(p.Timestamps), LastmodSource: seen.Source.String(),
		})
	}
	return out
}

// hints are a page's changefreq and priority, with whatever overruled its kind.
type hints struct {
	changefreq, priority string
	reasons              []string
}

func (p *publisher) hints(e *entry, seen *sighting) hints {
	observed := seen.observed(e.frequency)
	h := hints{changefreq: Frequencies()[observed], priority: "0.5"}
	switch _, band := e.kind.habits(); {
	case e.kind == Start:
		h.priority = "1.0"
	case e.score >= 0 || band != middle:
		h.priority = "0." + strconv.Itoa(int(p.priorities[band][max(e.score, 0)]))
	}
	if at := firstRule(p.Changefreqs, e.crawled, e.public); at >= 0 {
		rule := &p.Changefreqs[at]
		p.applied[rule], h.changefreq, h.reasons = true, rule.Value, append(h.reasons, "--changefreq "+rule.Pattern.String())
	} else if observed != e.frequency {
		h.reasons = append(h.reasons, fmt.Sprintf("%s in %d crawls", termtext.Count(int(seen.Changes), "change"), int(seen.Looks)+1))
	}
	if at := firstRule(p.Priorities, e.crawled, e.public); at >= 0 {
		rule := &p.Priorities[at]
		p.applied[rule], h.priority, h.reasons = true, rule.Value, append(h.reasons, "--priority "+rule.Pattern.String())
	}
	return h
}

func (p *publisher) warnOfIdleRules(setting string, rules []Rule) {
	for i := range rules {
		if !p.applied[&rules[i]] {
			p.result.warn("--%s %s decides for no page: none matches, or an earlier rule does.", setting, rules[i].Pattern)
		}
	}
}
