package ui

import (
	"html/template"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Tip is the help of a field. ID is that of its text, for the field's aria-describedby.
type Tip struct{ ID, Text string }

// funcs are what all templates may call.
func (a *App) funcs() template.FuncMap {
	return template.FuncMap{
		"asset":    a.assets.path,
		"number":   termtext.Number,
		"count":    termtext.Count,
		"bytes":    termtext.Bytes,
		"millis":   termtext.Millis,
		"duration": termtext.Duration,
		"byLabel":  setup.ByLabel,
		"sentence": Sentence,
		"isOn":     IsOn,
		"tip":      func(id, text string) Tip { return Tip{id, text} },
		"rfc3339":  func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	}
}
