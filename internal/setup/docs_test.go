package setup

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/goldentest"
)

const settingsHead = `# Crawl settings

<!-- Generated from internal/setup/table.go: go test ./internal/setup -run SettingsPage -update -->

Each setting is a flag of ~crawlgauge crawl~ and, without the dashes, a key in a config file.
[Crawl setup](setup.md) has examples and the syntax of a ~PATTERN~.

A setting marked … repeats: ~@FILE~ reads its values one a line, and ~none~ drops those given before.
A ~LIST~ also takes commas. The last column says whether ~resume~ may change the setting.
`

func settingsPage() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(settingsHead, "~", "`"))
	code := func(text string) string { return "`" + text + "`" }
	// Whatever Markdown would read as emphasis or a link is code.
	literal := regexp.MustCompile(`[\w/]+\*(?:\.\w+\$)?|\*|\[\w+\]|[A-Z]+_[A-Z]+`)
	topic := ""
	for _, s := range Settings() {
		if s.Topic != topic {
			topic = s.Topic
			fmt.Fprintf(&page, "\n## %s\n\n| Setting | Meaning | Default | Resume |\n|---|---|---|---|\n", topic)
		}
		name, help := code(strings.TrimSpace("--"+s.Name+" "+s.Arg)), literal.ReplaceAllString(s.Help, "`$0`")
		switch {
		case s.Name == URLSetting:
			name = "`URL` (the argument; key `url`)"
		case s.Kind == List && !s.File:
			name += " …"
		}
		if len(s.Choices) > 0 {
			help += " Choices: " + code(strings.Join(s.Choices, "`, `")) + "."
		}
		standard, resume := "", ""
		if s.Default != "" {
			standard = code(s.Default)
		} else if s.Kind == Switch {
			standard = "off"
		}
		if s.Resumable {
			resume = "yes"
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", strings.ReplaceAll(name, "|", `\|`), help, standard, resume)
	}
	return page.String()
}

func TestSettingsPageMatchesTheTable(t *testing.T) {
	goldentest.Equal(t, "../../docs/settings.md", settingsPage())
}

func TestTheManualsExamplesAreAccepted(t *testing.T) {
	page, err := os.ReadFile("../../docs/setup.md")
	if err != nil {
		t.Fatal(err)
	}
	_, config, _ := strings.Cut(string(page), "```toml\n")
	config, _, _ = strings.Cut(config, "```")
	inFolder(t, map[string]string{
		"shop.toml": config, "old-urls.csv": "https://www.example.com/a\n", "robots.txt": "User-agent: *\n", "skip.txt": "/a\n",
	})
	c, err := ReadConfig("shop.toml")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Build(c.Values, c.Proxies); err != nil {
		t.Error(err)
	}
	examples := regexp.MustCompile(`(?m)^crawlgauge crawl ((?:.*\\\n)*.*)`).FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("no examples found")
	}
	quoted := regexp.MustCompile(`'[^']*'`)
	for _, example := range examples {
		line := quoted.ReplaceAllStringFunc(example[1], strings.NewReplacer("'", "", " ", "+").Replace)
		if err := refusal(strings.ReplaceAll(line, "\\\n", "")); err != nil {
			t.Errorf("%s: %v", example[0], err)
		}
	}
}
