package setup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Group names the pages that match a pattern.
type Group struct {
	Name    string
	Pattern weburl.Pattern
}

// Template derives a group's name from a URL.
type Template string

// The templates.
const (
	ByDirectories    Template = "directories"
	ByFirstDirectory Template = "first-directory"
	ByParameters     Template = "parameters"
	ByHost           Template = "host"
)

// Templates lists the names of the templates.
func Templates() []string {
	return []string{string(ByDirectories), string(ByFirstDirectory), string(ByParameters), string(ByHost)}
}

func parseTemplate(text string) (Template, error) {
	word := strings.ReplaceAll(strings.ToLower(text), "_", "-")
	if word == none {
		return "", nil
	}
	if !slices.Contains(Templates(), word) {
		return "", fmt.Errorf("%s is not a template; choose from %s, or none", quote(text), strings.Join(Templates(), ", "))
	}
	return Template(word), nil
}

func parseGroup(text string) (Group, error) {
	name, pattern, named := strings.Cut(text, "=")
	// In "/*?color=red" the sign belongs to a pattern that has no name.
	if name = strings.TrimSpace(name); !named || name == "" || strings.ContainsAny(name, "?&") && strings.ContainsAny(name, "/*") {
		return Group{}, errors.New(quote(text) + " has no name; write NAME=PATTERN, such as blog=/blog/")
	}
	if _, err := parseText(name); err != nil {
		return Group{}, err
	}
	p, err := parsePattern(strings.TrimSpace(pattern))
	return Group{name, p}, err
}
