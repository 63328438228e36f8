package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestTheManualsExamplesRun runs each command of the setup page, and its config file, against made-up hosts of
// the same names.
func TestTheManualsExamplesRun(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/setup.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("\r\n", "\n").Replace(string(manual))
	commands := regexp.MustCompile(`(?m)^crawlgauge (.+)$`).FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", ""), -1)
	config := regexp.MustCompile("(?s)```toml\n(.+?)```").FindStringSubmatch(text)
	if len(commands) == 0 || config == nil {
		t.Fatal("the page has no commands, or no config file")
	}
	for _, command := range append(commands, list("", "crawl --config crawl.toml")) {
		t.Run(command[1], func(t *testing.T) {
			w := newWorld(t, nil)
			w.env["CRAWLGAUGE_PASSWORD"] = password
			w.writeUserConfig("[proxies]\nde = 'http://de.proxy.example:3128'\n")
			files := map[string]string{"crawl.toml": config[1], "skip.txt": "/skip\n", "robots.txt": "User-agent: *\nAllow: /\n", "old-urls.csv": "URL\nhttp://www.example.com/a\n"}
			var args []string
			for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(command[1], -1) {
				for name, contents := range files {
					word = strings.Replace(word, name, w.write(name, contents), 1)
				}
				args = append(args, strings.Trim(word, "'"))
			}
			w.serve("http://example.com", home())
			w.serve("http://www.example.com", home())
			w.serve("http://staging.example.com", home())
			w.crawl("http://example.com") // for --previous
			// Most examples name a host or a proxy that this world lacks. Only getting that far shows the settings valid.
			if r := w.run(args...); r.code != 0 && (r.code != 1 || !strings.Contains(r.stderr, "cannot reach")) {
				t.Errorf("exit code %d\n%s", r.code, r.stderr)
			}
		})
	}
}
