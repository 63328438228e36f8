package setup

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// maxProblems is how many bad values of one setting are named, so that a wrong file does not fill the screen.
const maxProblems = 10

// builder is a Setup in the making.
type builder struct {
	Setup
	values  Values
	proxies map[string]string
	// current is the entry being applied.
	current  entry
	listed   map[weburl.URL]struct{}
	problems []error
}

// Build judges the values and fills in the defaults. Its error joins every *Problem it found. proxies holds
// the config files' named proxies; nil says that there is no config, as when a stored crawl is only read.
func Build(v Values, proxies map[string]string) (*Setup, error) {
	b := &builder{values: v, proxies: proxies}
	for _, s := range table(b) {
		b.applyAll(s)
	}
	b.MaxRateGiven = b.has("max-rate")
	if !b.has(URLSetting) && !b.has("list") {
		b.refuse(URLSetting, "no URL given; name the site to crawl, such as https://example.com/")
	}
	b.takeURLLogins()
	b.checkModes()
	b.checkFilters()
	b.checkHosts()
	b.checkStart()
	if len(b.problems) > 0 {
		return nil, errors.Join(b.problems...)
	}
	built := b.Setup // a copy lets go of the values, and the secrets in them
	return &built, nil
}

func (b *builder) applyAll(s Setting) {
	entries := b.values.entries(s)
	if len(entries) == 0 && s.Default != "" {
		entries = []entry{{text: s.Default}}
	}
	bad := 0
	for _, b.current = range entries {
		err := s.checkPasted(b.current.text)
		if err == nil {
			err = s.apply(b.current.text)
		}
		if err != nil {
			if bad++; bad <= maxProblems {
				b.refuse(s.Name, "%s", b.current.locate(err.Error()))
			}
		}
	}
	if bad > maxProblems {
		b.refuse(s.Name, "%d more values are wrong; mend these and check that it is the right file", bad-maxProblems)
	}
}

// checkPasted refuses a spreadsheet's row or a quoted cell, which as a pattern or a name would match nothing.
func (s Setting) checkPasted(text string) error {
	switch {
	case s.Kind != List || s.Arg != "NAME" && !strings.HasSuffix(s.Arg, "PATTERN"):
	case strings.Contains(text, "\t"):
		return fmt.Errorf("%s has a tab in it; paste only the column that holds the values", quote(text))
	case len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"':
		return fmt.Errorf("%s is in quotes; leave them out", quote(text))
	}
	return nil
}

func (b *builder) has(name string) bool { return len(b.values.given[name].entries) > 0 }

func (b *builder) refuse(setting, format string, args ...any) {
	b.problems = append(b.problems, &Problem{Setting: setting, Message: fmt.Sprintf(format, args...)})
}

// set applies a single value by parsing it into a field.
func set[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			*field = value
		}
		return err
	}
}

// add applies a list's value by parsing it onto the end of a field.
func add[T any](field *[]T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			*field = append(*field, value)
		}
		return err
	}
}
