package setup

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/typo"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// option is one word of a list such as --ignore, with the field that it turns on.
type option struct {
	name string
	on   *bool
}

func (i *Ignore) options() []option {
	return []option{
		{"robots", &i.Robots}, {"crawl-delay", &i.CrawlDelay},
		{"meta-nofollow", &i.MetaNofollow}, {"rel-nofollow", &i.RelNofollow},
		{"noindex", &i.Noindex}, {"canonical", &i.Canonical},
		{"meta-refresh", &i.MetaRefresh}, {"actions", &i.Actions},
	}
}

func (s *Scan) options() []option {
	return []option{{"js", &s.JS}, {"json", &s.JSON}, {"css", &s.CSS}}
}

func (h *Hide) options() []option {
	return []option{{"noindex", &h.Noindex}, {"robots", &h.Robots}}
}

func optionNames(options []option) []string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.name
	}
	return names
}

func choose(options []option) func(string) error {
	return func(text string) error {
		word := strings.ReplaceAll(strings.ToLower(text), "_", "-")
		for _, o := range options {
			if o.name == word {
				*o.on = true
				return nil
			}
		}
		names := optionNames(options)
		return fmt.Errorf("%s is not a choice; %s", quote(text), Suggest(word, names, "choose from "+strings.Join(names, ", ")))
	}
}

func (h *Hide) add(text string) error {
	if choose(h.options())(text) == nil {
		return nil
	}
	err := add(&h.Patterns, parsePattern)(text)
	if meant := typo.Nearest(text, append(optionNames(h.options()), none)); err != nil && meant != "" {
		return fmt.Errorf("%s is neither a pattern nor a choice; did you mean %s?", quote(text), meant)
	}
	return err
}

// parsePattern also refuses patterns joined by commas, which would be read as one that matches nothing.
func parsePattern(text string) (weburl.Pattern, error) {
	joined := strings.Contains(text, ",/") || strings.Contains(text, ", /") || strings.Contains(text, ",*.")
	if joined && !strings.HasPrefix(text, "re:") {
		return weburl.Pattern{}, fmt.Errorf("%s looks like several patterns; give each by itself, or use re: for a URL with such a comma", quote(text))
	}
	return weburl.ParsePattern(text)
}
