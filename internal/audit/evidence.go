package audit

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// quoteWidth keeps evidence to about a line.
const quoteWidth = 100

// quote shows a page's own words in evidence.
func quote(text string) string { return "“" + termtext.Fit(text, quoteWidth) + "”" }

// standing says how and where a link stands, as in `link “Shoes” in footer`.
func standing(l page.Link) string {
	text := l.Type.String()
	if l.Type == page.LinkA {
		text = "link"
	}
	if l.Anchor != "" {
		text += " " + quote(l.Anchor)
	}
	if l.Position != page.InHead {
		text += " in " + l.Position.String()
	}
	return text
}

// linkedFrom continues evidence with the link or the sitemap that led to a URL, if one did. It is for atEnd.
func (s *site) linkedFrom(row *urlRow) string {
	if row.onlyListed {
		return s.listedIn(row)
	}
	if row.Parent == 0 {
		return ""
	}
	text := fmt.Sprintf("; %s on %s", standing(s.keptLink(s.firstLinks[row.ID])), s.rows[row.Parent].URL)
	if row.Referrers > 1 {
		text += fmt.Sprintf(" and %s more", termtext.Number(int(row.Referrers)-1))
	}
	return text
}

// andOthers continues evidence with how many more there are, if any.
func andOthers(n int) string {
	if n < 1 {
		return ""
	}
	return " and " + termtext.Number(n) + " more"
}

func andSoManyPages(n int) string {
	if n <= 0 {
		return ""
	}
	return " and " + termtext.Count(n, "more page")
}

// rowTally counts some URLs, and keeps the one nearest to the entry page to stand for them.
type rowTally struct {
	first *urlRow
	count int
}

func (p *rowTally) add(row *urlRow) {
	if p.count++; p.first == nil || nearerEntry(row, p.first) {
		p.first = row
	}
}

// tallyRow adds a URL to the tally for a key.
func tallyRow[K comparable](tallies map[K]*rowTally, key K, row *urlRow) {
	if tallies[key] == nil {
		tallies[key] = &rowTally{}
	}
	tallies[key].add(row)
}

// nearerEntry orders URLs the same way in every crawl, which their IDs do not. Level -1 comes last.
func nearerEntry(a, b *urlRow) bool {
	if a.Level != b.Level {
		return uint32(a.Level) < uint32(b.Level)
	}
	return a.rank < b.rank
}
