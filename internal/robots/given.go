package robots

import (
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// Given is a robots.txt that a user hands us to go by.
type Given struct {
	// Text is the file as its author meant it, in UTF-8.
	Text string
	// Warnings say where crawlers would read it otherwise.
	Warnings []string
}

// ReadGiven reads a user's file in any common encoding. It refuses text in which no line is one of a robots.txt,
// since the wrong file would pass for one that allows everything.
func ReadGiven(name string, saved []byte) (Given, error) {
	text, err := textfile.Decode(name, saved)
	if err != nil {
		return Given{}, err
	}
	g, meant := Given{Text: text}, Parse([]byte(text))
	if meant.Foreign() {
		return Given{}, ForeignError(name)
	}
	if textfile.Trim(text) == "" {
		g.Warnings = append(g.Warnings, name+" is empty, which allows everything.")
	}
	if Parse(saved).Misencoded() {
		g.Warnings = append(g.Warnings, EncodingWarning(name))
	}
	if lost := LostWarning(Lint(meant)); lost != "" {
		g.Warnings = append(g.Warnings, name+": "+lost)
	}
	return g, nil
}
