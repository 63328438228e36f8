package audit_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/goldentest"
)

const checksPageHead = `# Checks

<!-- Generated from the checks in internal/audit: go test ./internal/audit -run ChecksPage -update -->

The audit has %d checks. ~crawlgauge checks~ lists them and ~crawlgauge checks ID~ explains one.
~--threshold NAME=NUMBER~ changes a threshold and ~--mute ID~ leaves a check out, both without a new crawl.
[The audit](audit.md) says how findings are ranked and scored.
`

// markdownText sets as code whatever Markdown would read as markup or make a link of.
func markdownText(text string) string {
	return regexp.MustCompile("`[^`]*`|<[^<>]+>|--[a-z][a-z-]*|\\S*(?:[*_|\\[]|://|www\\.)(?:\\S*[^\\s.,;:)])?").ReplaceAllStringFunc(text, func(literal string) string {
		return "`" + strings.Trim(literal, "`") + "`"
	})
}

func checksPage() string {
	var page strings.Builder
	checks := audit.Checks()
	fmt.Fprintf(&page, strings.ReplaceAll(checksPageHead, "~", "`"), len(checks))
	page.WriteString("\n| Topic | Checks |\n|---|---|")
	for i, c := range checks {
		separator := ", "
		if i == 0 || c.Topic != checks[i-1].Topic {
			separator = fmt.Sprintf("\n| %s | ", c.Topic)
		}
		fmt.Fprintf(&page, "%s[%s](#%[2]s)", separator, c.ID)
		if i == len(checks)-1 || c.Topic != checks[i+1].Topic {
			page.WriteString(" |")
		}
	}
	page.WriteString("\n")
	for i, c := range checks {
		if i == 0 || c.Topic != checks[i-1].Topic {
			fmt.Fprintf(&page, "\n## %s\n", c.Topic)
		}
		fmt.Fprintf(&page, "\n### %s\n\n**%s** (%s). %s\n\nFix: %s\n", c.ID, markdownText(c.Title), c.Severity, markdownText(c.Why), markdownText(c.Fix))
		for _, t := range c.Thresholds {
			fmt.Fprintf(&page, "\nThreshold: `%s=%s` (%s).\n", t.Name, t.DefaultText(), t.Unit)
		}
	}
	return page.String()
}

func TestTheChecksPageIsCurrent(t *testing.T) {
	goldentest.Equal(t, "../../docs/checks.md", checksPage())
}
