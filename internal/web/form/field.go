package form

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// Field is one setting as its template shows it.
type Field struct {
	setup.Setting
	// Control is switch, text, lines, file, login, select or boxes.
	Control string
	// Options are those of a select or of boxes, and Text is what stands in the field besides.
	Options     []Choice
	Text        string
	Placeholder string
	// Held says what secret is kept for the field, and Sealed is one that has not been stored yet.
	Held, Sealed string
	Removed      bool
	// MaxBytes bounds a file.
	MaxBytes int64
	// Known lists the lines that the field takes, with their defaults.
	Known    []audit.Threshold
	Problems []string
	Focus    bool

	set bool
}

// ID is that of the field's main control.
func (f Field) ID() string { return "set-" + f.Name }

// Limit is MaxBytes in words.
func (f Field) Limit() string {
	return strings.Replace(humanize.IBytes(uint64(max(f.MaxBytes, 0))), ".0 ", " ", 1)
}

func (f *Form) field(s setup.Setting) Field {
	st := f.states[s.Name]
	field := Field{Setting: s, Control: control(s), Placeholder: placeholder(s), Problems: st.problems, Options: f.options(s)}
	var rest []string
	for _, value := range st.shown {
		if i := slices.IndexFunc(field.Options, func(c Choice) bool { return c.Value == value }); i >= 0 {
			field.Options[i].Chosen, field.set = true, true
		} else if s.Name != previous && (s.Kind != setup.Switch || ui.IsOn(value)) {
			rest = append(rest, value)
		}
	}
	field.Text = strings.Join(rest, "\n")
	field.set = field.set || field.Text != "" && field.Text != s.Default || len(st.secret) > 0 || st.stored
	if s.File {
		field.MaxBytes = maxBytes(s)
	}
	sound := *st
	if sound.secret = soundSecrets(s, st); len(sound.secret) < len(st.secret) {
		field.Problems = append(slices.Clip(field.Problems), "The wrong line may hold a secret, so it is not shown again. Type it anew.")
	}
	field.Held, field.Removed = held(s, &sound), st.removed
	if len(sound.secret) > 0 {
		field.Sealed = f.kit.seal(s.Name, sound.secret)
	}
	if s.Name == threshold {
		field.Known = thresholds()
	}
	return field
}

func thresholds() (all []audit.Threshold) {
	for _, c := range audit.Checks() {
		all = append(all, c.Thresholds...)
	}
	return all
}

func control(s setup.Setting) string {
	switch {
	case s.Kind == setup.Switch:
		return "switch"
	case s.File:
		return "file"
	case s.Name == login:
		return "login"
	case s.Name == previous, s.Kind == setup.Single && len(s.Choices) > 0:
		return "select"
	case len(s.Choices) > 0:
		return "boxes"
	case s.Kind == setup.List:
		return "lines"
	}
	return "text"
}

func (f *Form) options(s setup.Setting) []Choice {
	if s.Name == previous {
		return append([]Choice{{Text: "No comparison"}}, f.Crawls...)
	}
	var options []Choice
	if s.Kind == setup.Single && len(s.Choices) > 0 {
		options = []Choice{{Text: "None"}}
		if s.Default != "" {
			options[0].Text = s.Default + " (default)"
		}
	}
	for _, choice := range s.Choices {
		options = append(options, Choice{Value: choice, Text: choice})
	}
	if i := slices.IndexFunc(options, func(c Choice) bool { return c.Value != "" && c.Value == s.Default }); i >= 0 && !slices.Contains(f.states[s.Name].shown, s.Default) {
		options = slices.Delete(options, i, i+1)
	}
	return options
}

func placeholder(s setup.Setting) string {
	switch {
	case s.Default == none:
		return "No limit"
	case s.Name == setup.URLSetting:
		return "https://www.example.com/"
	case s.Name == "proxy":
		return "From the server's environment"
	case s.Kind == setup.List && s.File:
		return "One URL a line"
	case s.Kind == setup.List && strings.ContainsAny(s.Arg, "=:"):
		return s.Arg + ", one a line"
	case s.Kind == setup.List:
		return "One " + strings.Replace(strings.ToLower(s.Arg), "url", "URL", 1) + " a line"
	case s.Open:
		return "Or type your own"
	}
	return s.Default
}
