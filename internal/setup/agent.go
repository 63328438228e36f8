package setup

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/typo"
)

const (
	ownToken = "crawlgauge"
	// chromeVersion fills the place that Google and Bing document as changing. Sites do not look at it closely.
	chromeVersion = "Chrome/141.0.0.0"
	botPhone      = "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) " +
		chromeVersion + " Mobile Safari/537.36"
	googlebot = "compatible; Googlebot/2.1; +http://www.google.com/bot.html"
	bingbot   = "compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm"
)

var robotsToken = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_.-]*$`)

type preset struct{ name, token, header string }

// presets are the user agents with a name. A browser has no robots.txt token, so it goes by ours.
func presets() []preset {
	botDesktop := func(bot string) string {
		return "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; " + bot + ") " + chromeVersion + " Safari/537.36"
	}
	browser := func(system, mobile string) string {
		return "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) " + chromeVersion + mobile + " Safari/537.36"
	}
	return []preset{
		{ownToken, ownToken, "Mozilla/5.0 (compatible; crawlgauge/1.0)"},
		{"googlebot", "googlebot", botDesktop(googlebot)},
		{"googlebot-mobile", "googlebot", botPhone + " (" + googlebot + ")"},
		{"bingbot", "bingbot", botDesktop(bingbot)},
		{"bingbot-mobile", "bingbot", botPhone + " (" + bingbot + ")"},
		{"chrome", ownToken, browser("Windows NT 10.0; Win64; x64", "")},
		{"chrome-mobile", ownToken, browser("Linux; Android 10; K", " Mobile")},
	}
}

func presetNames() []string {
	var names []string
	for _, p := range presets() {
		names = append(names, p.name)
	}
	return names
}

func (b *builder) setAgent(text string) error {
	for _, p := range presets() {
		if strings.EqualFold(text, p.name) {
			b.UserAgent, b.RobotsAgents = p.header, robots.Tokens(p.token)
			return nil
		}
	}
	if meant := meantPreset(text); meant != "" {
		return fmt.Errorf("%s is not a preset; did you mean %s? To send it as typed, add a version, such as /1.0", quote(text), meant)
	}
	if _, err := parseText(text); err != nil {
		return err
	}
	token := robots.TokenOf(text)
	if token == "" {
		token = ownToken
	}
	b.UserAgent, b.RobotsAgents = text, robots.Tokens(token)
	return nil
}

// meantPreset finds the preset that a word was probably meant to be, or returns "".
func meantPreset(text string) string {
	if strings.Contains(text, "/") {
		return ""
	}
	word := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(text))
	word = strings.NewReplacer("-desktop", "", "-smartphone", "-mobile", "-phone", "-mobile").Replace(word)
	switch word {
	case "google", "bing":
		return word + "bot"
	case "browser", "firefox", "safari", "edge", "desktop":
		return "chrome"
	case "mobile", "iphone", "android":
		return "chrome-mobile"
	}
	return typo.Nearest(word, presetNames())
}

func parseRobotsAgent(text string) ([]string, error) {
	if text == "*" {
		return []string{}, nil // only the group for everyone
	}
	if !robotsToken.MatchString(text) {
		return nil, fmt.Errorf("%s is not a robots.txt token; give the one word that follows User-agent: there, such as googlebot", quote(text))
	}
	for _, p := range presets() {
		if strings.EqualFold(text, p.name) && p.token != ownToken {
			return robots.Tokens(p.token), nil // the phone and the desktop crawler share a token
		}
	}
	return robots.Tokens(text), nil
}

func parseRobotsFile(text string) ([]byte, error) {
	if len(text) > robots.MaxBytes {
		return nil, fmt.Errorf("the file is larger than the %d KiB that search engines read; shorten it", robots.MaxBytes>>10)
	}
	if robots.Parse([]byte(text)).Foreign() {
		return nil, robots.ForeignError("this")
	}
	return append([]byte{}, text...), nil // not nil even when empty: an empty file allows everything
}
