package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// version rises when a release would find something else in the same crawl.
const version = 6

// Validate refuses thresholds and mutes that name nothing, and thresholds outside their meaning.
func Validate(s *setup.Setup) error {
	var ids, thresholds []string
	var problems []error
	for _, c := range Checks() {
		ids = append(ids, c.ID)
		for _, t := range c.Thresholds {
			thresholds = append(thresholds, t.Name)
			if value, set := s.Thresholds[t.Name]; set && t.refusal(value) != "" {
				problems = append(problems, &setup.Problem{Setting: "threshold", Message: t.refusal(value)})
			}
		}
	}
	refuse := func(setting, what, name string, candidates []string) {
		problems = append(problems, &setup.Problem{Setting: setting, Message: fmt.Sprintf("there is no %s %q; %s",
			what, name, setup.Suggest(name, candidates, "crawlgauge checks lists them"))})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Thresholds)) {
		if !slices.Contains(thresholds, name) {
			refuse("threshold", "threshold", name, thresholds)
		}
	}
	for _, m := range s.Mutes {
		if !slices.ContainsFunc(ids, m.Names) {
			refuse("mute", "check", m.Check, ids)
		}
	}
	return errors.Join(problems...)
}

// Fingerprint is the same for setups under which Run stores the same. Mutes are applied when reading.
func Fingerprint(s *setup.Setup) string {
	text, values := fmt.Sprint("audit ", version), thresholdsOf(s)
	for _, c := range Checks() {
		for _, t := range c.Thresholds {
			if value := values[t.Name]; value != t.Default {
				text += fmt.Sprintf(" %s=%g", t.Name, value)
			}
		}
	}
	return text
}
