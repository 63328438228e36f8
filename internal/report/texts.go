package report

import (
	"cmp"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Texts describes the titles or descriptions of the pages whose content counts.
type Texts struct {
	Unique int `json:"unique"`
	// Duplicate counts the pages that share theirs with another.
	Duplicate int `json:"duplicate"`
	Missing   int `json:"missing"`
	// MostRepeated lists the texts that most pages share.
	MostRepeated []Repeat `json:"most_repeated"`
}

// Repeat is a text on several pages.
type Repeat struct {
	Text    string     `json:"text"`
	Pages   int        `json:"pages"`
	Example weburl.URL `json:"example"`
}

type textCounter map[string]Repeat

func newTextCounter() textCounter { return textCounter{} }

func (c textCounter) add(text string, u weburl.URL) {
	repeat := c[text]
	if repeat.Pages++; repeat.Pages == 1 || u < repeat.Example {
		repeat.Text, repeat.Example = text, u
	}
	c[text] = repeat
}

func (c textCounter) result(listed int) Texts {
	var t Texts
	most := newTop(listed, func(a, b Repeat) int { return cmp.Or(cmp.Compare(b.Pages, a.Pages), cmp.Compare(a.Text, b.Text)) })
	for text, repeat := range c {
		switch {
		case text == "":
			t.Missing = repeat.Pages
		case repeat.Pages == 1:
			t.Unique++
		default:
			t.Duplicate += repeat.Pages
			most.add(repeat)
		}
	}
	t.MostRepeated = most.items
	return t
}
