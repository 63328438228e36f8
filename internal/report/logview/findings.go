package logview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (b builder) findings() (sentences []string) {
	if b.AllBots.Requests == 0 {
		return nil
	}
	var costliest, breakers []string
	for _, bot := range b.costliest(3) {
		costliest = append(costliest, fmt.Sprintf("%s (%s)", termtext.Fit(b.botName(bot.Name, bot.Identity), 32), b.ofBots(bot.Cost)))
	}
	sentences = append(sentences, "Their load is led by "+listed(costliest)+".")
	if c := b.WithParameters.Bots; c.Requests > 0 && b.weight(c) == 0 {
		sentences = append(sentences, "URLs with parameters take 0% of it.")
	} else if c.Requests > 0 && len(b.Parameters.Items) > 0 {
		var names []string
		for _, row := range withBots(b.Parameters.Items) {
			if len(names) < 3 {
				names = append(names, termtext.Fit(row.Name, 24))
			}
		}
		sentences = append(sentences, fmt.Sprintf("URLs with parameters take %s of it, above all %s.", b.ofBots(c), listed(names)))
	}
	if b.Crawl != nil && slices.ContainsFunc(b.Crawl.Notes, func(n botload.JoinNote) bool { return n.Code == botload.PoorMatch }) {
		sentences = append(sentences, "The crawl may be of another site, so doubt the figures that rest on it.")
	} else if b.Crawl != nil && b.Crawl.NonIndexable.Requests > 0 {
		sentences = append(sentences, fmt.Sprintf("Pages that search engines will not list take %s, and indexable pages %s.",
			b.ofBots(b.Crawl.NonIndexable), b.ofBots(b.Crawl.Indexable)))
	}
	if b.Conduct != nil {
		for _, d := range b.Conduct.Disallow {
			if d.Standing == botload.Breaks {
				breakers = append(breakers, b.botName(d.Name, d.Identity))
			}
		}
	}
	if len(breakers) > 0 {
		sentences = append(sentences, "The Disallow rules of robots.txt are broken by "+listed(breakers)+".")
	}
	return sentences
}

// AllNotes returns what to know in reading a result, for output that has no sections.
func AllNotes(r *botload.Result) []string {
	notes := slices.Clone(r.Notes)
	if r.Crawl != nil {
		notes = append(notes, messages(r.Crawl.Notes)...)
	}
	return notes
}

func messages(notes []botload.JoinNote) (texts []string) {
	for _, n := range notes {
		texts = append(texts, n.Message)
	}
	return texts
}

// listed joins a few names as a sentence does.
func listed(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprint(len(names)-most+1, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
