package setup

import (
	"regexp"
	"slices"
	"strings"
)

// flagInText matches a flag as messages name it, with the word after it.
var flagInText = regexp.MustCompile(`(^|[ (])--([a-z]+(?:-[a-z]+)*)( [\w:=|-]+)?`)

// ByLabel rewrites a message for a form, where settings go by their labels and not their flags.
func ByLabel(message string) string {
	settings := Settings()
	return flagInText.ReplaceAllStringFunc(message, func(match string) string {
		parts := flagInText.FindStringSubmatch(match)
		s, problem := lookupIn(settings, parts[2])
		if problem != nil {
			return match
		}
		label, rest := s.Label, parts[3]
		if word := strings.TrimSpace(rest); word == s.Arg {
			rest = ""
		} else if slices.Contains(s.Choices, word) {
			label, rest = label+": "+word, ""
		}
		return parts[1] + "“" + label + "”" + rest
	})
}
