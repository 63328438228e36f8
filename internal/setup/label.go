package setup

import (
	"fmt"
	"regexp"
	"strings"
)

const maxLabel = 40

var labelForm = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*$`)

// ParseLabel reads a worker's label, in which case does not matter.
func ParseLabel(text string) (string, error) {
	label := strings.ToLower(strings.TrimSpace(text))
	if !labelForm.MatchString(label) || len(label) > maxLabel || label == none {
		return "", fmt.Errorf("%s is no label; write one word of at most %d letters, digits, dots and dashes, such as de", quote(text), maxLabel)
	}
	return label, nil
}

func parseWorkerLabel(text string) (string, error) {
	if strings.EqualFold(text, none) {
		return "", nil
	}
	return ParseLabel(text)
}
