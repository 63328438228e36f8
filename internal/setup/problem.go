package setup

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/typo"
)

// Problem is one thing wrong with the settings. It never quotes a secret.
type Problem struct {
	// Setting is the name of the setting to change. It is empty when there is no such setting.
	Setting string
	// Message gives the cause and a suggestion, after the file and line if the value came from one.
	Message string
}

// Error names the flag and gives the message.
func (p *Problem) Error() string {
	if p.Setting == "" || p.Setting == URLSetting {
		return p.Message
	}
	return "--" + p.Setting + ": " + p.Message
}

// Problems lists the problems in an error from this package, for a form to show each beside its field.
func Problems(err error) []*Problem {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		var all []*Problem
		for _, one := range joined.Unwrap() {
			all = append(all, Problems(one)...)
		}
		return all
	}
	if problem, ok := errors.AsType[*Problem](err); ok {
		return []*Problem{problem}
	}
	if err != nil {
		return []*Problem{{Message: err.Error()}}
	}
	return nil
}

// quote shows a value in a message: escaped, and cut to about a terminal's width.
func quote(value string) string {
	const width = 100
	if utf8.RuneCountInString(value) > width {
		value = string([]rune(value[:min(len(value), utf8.UTFMax*width)])[:width]) + "…"
	}
	return strconv.Quote(value)
}

// Suggest asks about the candidate that was probably meant, or gives the other advice.
func Suggest(typed string, candidates []string, otherwise string) string {
	if meant := typo.Nearest(typed, candidates); meant != "" {
		return "did you mean " + meant + "?"
	}
	for _, candidate := range candidates {
		if len(typed) >= 4 && strings.Contains(candidate, strings.ToLower(typed)) {
			return "did you mean " + candidate + "?"
		}
	}
	return otherwise
}
