package terminal

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Simulation prints what another robots.txt would change.
func Simulation(p *tt.Printer, s *advise.Simulation) {
	v, group := view{p, s.Origins[0]}, "which no group addresses"
	if s.Group != "" {
		group = "which follows User-agent: " + s.Group
	}
	v.Paragraph(0, tt.Plain, fmt.Sprintf("%s on the %s of %s, for %s, %s.", s.File, tt.Count(s.URLs, "known URL"), strings.Join(s.Origins, " and "), s.Agent, group))
	v.Line()
	v.lossVerdict(s)
	for _, n := range s.Notes {
		v.Line()
		v.Paragraph(0, tt.Yellow, n.Message)
	}
	v.ruleEffects(s.Rules)
	Savings(p, s.Savings)
	simulated(v, "Indexable pages blocked", "", s.BlockedIndexable, v.blockedURL)
	simulated(v, "Indexable pages cut off", "still allowed, but links no longer lead there", s.CutOff, func(c advise.CutOffPage) []tt.Cell {
		return v.cutOffPage(c, s.SitemapsRead)
	})
	simulated(v, "Resources blocked", "indexable pages load them", s.BlockedResources, v.neededResource)
	simulated(v, "Sitemap URLs blocked", "take them out of the sitemap, or allow them", s.BlockedInSitemap, v.blockedURL)
	simulated(v, "Noindex hidden", "crawlers cannot see it on a blocked page, so the URL may be listed", s.BlockedNoindex, v.blockedURL)
	v.blockedByRule(s)
	var unknown string
	if s.AllowedUnrequested > 0 {
		unknown = "the crawl never requested " + tt.Number(s.AllowedUnrequested) + ", so what lies behind them is unknown"
	}
	simulated(v, "Newly allowed", unknown, s.Allowed, func(c advise.ChangedURL) []tt.Cell {
		return []tt.Cell{tt.Styled(tt.Dim, "was "+tt.Fit(c.OldRule, textWidth)), tt.Text(v.url(c.URL))}
	})
}

func (v view) lossVerdict(s *advise.Simulation) {
	style, text := tt.Green, "No indexable page is lost."
	switch {
	case s.LostPages > 0:
		style, text = tt.Red, fmt.Sprintf("%s of %s would be lost: %s blocked, %s cut off.", tt.Number(s.LostPages),
			tt.Count(s.IndexablePages, "indexable page"), tt.Number(s.BlockedIndexable.Total), tt.Number(s.CutOff.Total))
	case !s.Proven:
		style, text = tt.Yellow, "No indexable page that the crawl saw is lost."
	}
	v.Paragraph(0, style, text)
	if n := s.BlockedResources.Total; n > 0 {
		v.Paragraph(0, tt.Yellow, fmt.Sprintf("Indexable pages would lack %s.", tt.Count(n, "resource")))
	}
	text = fmt.Sprintf("%s newly blocked, %s newly allowed.", tt.Count(s.Blocked.Total, "URL"), tt.Number(s.Allowed.Total))
	if s.Hidden > 0 {
		text += fmt.Sprintf(" The output filter hides %s.", tt.Count(s.Hidden, "more change"))
	}
	v.Paragraph(0, tt.Plain, text)
}

// ruleEffects leaves out what is most of a long file: the rules that were there before and change nothing, and new
// Allow lines that decide nothing, such as the advice writes for adverts.
func (v view) ruleEffects(rules []advise.RuleEffect) {
	var head []tt.Cell
	for _, title := range []string{"LINE", "DECIDES", "BLOCKS", "INDEXABLE", "CUTS OFF", "ALLOWS"} {
		head = append(head, tt.Cell{Text: title, Style: tt.Dim, Right: true})
	}
	rows, idle, spare := [][]tt.Cell{append(head, tt.Styled(tt.Dim, "RULE"))}, 0, 0
	loss := func(n int) tt.Cell {
		cell := tt.Figure(n)
		if n > 0 {
			cell.Style = tt.Red
		}
		return cell
	}
	for _, r := range rules {
		rule := tt.Fit(r.Rule, textWidth)
		switch {
		case r.Decides == 0:
			rule += "  (decides no known URL)"
		case !r.New && r.Blocked+r.Allowed == 0:
			rule += "  (as before)"
		}
		if !r.New && r.Blocked+r.Allowed == 0 && len(rules) > rulesInFull {
			idle++
			continue
		}
		if r.Decides == 0 && strings.HasPrefix(r.Rule, "Allow:") && len(rules) > rulesInFull {
			spare++
			continue
		}
		rows = append(rows, []tt.Cell{
			tt.Figure(r.Line), tt.Figure(r.Decides), tt.Figure(r.Blocked), loss(r.BlockedIndexable), loss(r.CutOff), tt.Figure(r.Allowed), tt.Text(rule),
		})
	}
	if len(rules) > 0 {
		v.Heading("Rules", "the URLs that each decides, and what changes by it")
	}
	if len(rows) > 1 {
		v.Table(2, rows)
	}
	if idle > 0 {
		v.Paragraph(2, tt.Dim, "Unchanged and with no new effect: "+tt.Count(idle, "rule")+"; --json lists all.")
	}
	if spare > 0 {
		v.Paragraph(2, tt.Dim, "New, and deciding no known URL: "+tt.Count(spare, "Allow line")+"; --json lists all.")
	}
}

// rulesInFull is the length of a table of rules that still fits a screen.
const rulesInFull = 25

func simulated[T any](v view, title, remark string, l excerpt.List[T], row func(T) []tt.Cell) {
	if l.Total == 0 {
		return
	}
	v.Heading(title, countAnd(tt.Number(l.Total), remark))
	rows := make([][]tt.Cell, len(l.Items))
	for i, item := range l.Items {
		rows[i] = row(item)
	}
	v.Table(2, rows)
	v.leftOut(l.Omitted(), "--limit 0")
}

func decidingLine(line int) tt.Cell { return tt.Styled(tt.Dim, fmt.Sprintf("line %d", line)) }

func (v view) blockedURL(c advise.ChangedURL) []tt.Cell {
	return []tt.Cell{decidingLine(c.Line), tt.Text(v.url(c.URL))}
}

func (v view) cutOffPage(c advise.CutOffPage, sitemapsRead bool) []tt.Cell {
	left := tt.Styled(tt.Red, "in no sitemap")
	switch {
	case c.InSitemap:
		left = tt.Text("in a sitemap")
	case c.Findable:
		left = tt.Text("only hinted at")
	case !sitemapsRead:
		left = tt.Text("sitemaps unread")
	}
	return []tt.Cell{decidingLine(c.Line), left, tt.Text(v.url(c.URL) + "  behind " + v.url(c.Via))}
}

func (v view) neededResource(r advise.NeededResource) []tt.Cell {
	on := v.url(r.Page)
	if r.Pages > 1 {
		on += " and " + tt.Count(r.Pages-1, "more page")
	}
	return []tt.Cell{decidingLine(r.Line), tt.Text(r.Type), tt.Text(v.url(r.URL) + "  on " + on)}
}

func (v view) blockedByRule(s *advise.Simulation) {
	rest := s.Blocked.Items
	for _, r := range s.Rules {
		n := 0
		for n < len(rest) && rest[n].Line == r.Line {
			n++
		}
		list := excerpt.List[advise.ChangedURL]{Total: r.Blocked, Items: rest[:n]}
		simulated(v, fmt.Sprintf("Newly blocked by line %d, %s", r.Line, tt.Fit(r.Rule, textWidth)), "", list, func(c advise.ChangedURL) []tt.Cell {
			if c.Indexable {
				return []tt.Cell{tt.Styled(tt.Red, v.url(c.URL)+"  (indexable)")}
			} else if !c.Requested {
				return []tt.Cell{tt.Text(v.url(c.URL) + "  (not requested)")}
			}
			return []tt.Cell{tt.Text(v.url(c.URL))}
		})
		rest = rest[n:]
	}
}
