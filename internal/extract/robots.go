package extract

import (
	"bytes"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	datedRule = "unavailable_after"
	digits    = "0123456789"
)

// isRobotName reports whether the name of a meta element, in lower case, may be that of a robot.
func isRobotName(name []byte) bool {
	for _, part := range [...]string{"bot", "spider", "crawl", "slurp", "yandex"} {
		if bytes.Contains(name, []byte(part)) {
			return true
		}
	}
	return false
}

func (e *Extractor) robotsMeta(name, content string) {
	d := page.Directive{Place: e.place()}
	for content != "" {
		var rule string
		if rule, content = cutRule(content); rule != "" {
			add(e, &d.Rules, rule)
		}
	}
	if name != "robots" {
		if !slices.ContainsFunc(d.Rules, isKnownRule) { // "yandex-verification" and the like
			return
		}
		d.Agent = name
	}
	e.addDirective(d)
}

// robotsHeader reads one X-Robots-Tag line. An agent's name holds for the rules after it, up to the next name.
func (e *Extractor) robotsHeader(line string) {
	d := page.Directive{Place: page.Header}
	for line != "" {
		if name, rest := cutName(line); strings.HasPrefix(rest, ":") && !isKnownRule(name) {
			e.addDirective(d)
			d, line = page.Directive{Agent: name, Place: page.Header}, rest[1:]
			if name == "robots" || name == "*" {
				d.Agent = ""
			}
			continue
		}
		var rule string
		if rule, line = cutRule(line); rule != "" {
			add(e, &d.Rules, rule)
		}
	}
	e.addDirective(d)
}

func (e *Extractor) addDirective(d page.Directive) {
	if len(d.Rules) > 0 {
		add(e, &e.doc.Directives, d)
	}
}

// cutName returns the next word in lower case. People separate rules with spaces and semicolons as well as commas.
func cutName(s string) (name, rest string) {
	s = strings.TrimLeft(s, " ,;")
	end := strings.IndexAny(s, " ,;:")
	if end < 0 {
		end = len(s)
	}
	return strings.ToLower(s[:end]), strings.TrimLeft(s[end:], " ")
}

// cutRule returns the next rule with its value, if it has one.
func cutRule(s string) (rule, rest string) {
	name, rest := cutName(s)
	rest, hasValue := strings.CutPrefix(rest, ":")
	if !hasValue {
		return name, rest
	}
	var value string
	if name == datedRule {
		value, rest = cutDate(rest)
	} else if next := strings.TrimLeft(rest, " "); next != "" && next[0] != ',' && next[0] != ';' {
		value, rest = cutName(rest)
	}
	return name + ":" + value, rest
}

// cutDate returns a date, which may hold commas and spaces: it runs up to the next rule or agent.
func cutDate(s string) (date, rest string) {
	for rest = s; rest != ""; {
		name, after := cutName(rest)
		isAgent := strings.HasPrefix(after, ":") && name != "" && !strings.ContainsAny(name, digits)
		if isKnownRule(name) || isAgent {
			break
		}
		rest = strings.TrimPrefix(after, ":")
	}
	return strings.Trim(s[:len(s)-len(rest)], " ,;"), rest
}

func isKnownRule(rule string) bool {
	switch name, _, _ := strings.Cut(rule, ":"); name {
	case "all", "none", "index", "noindex", "follow", "nofollow", "archive", "noarchive", "nocache", "snippet",
		"nosnippet", "noimageindex", "notranslate", "indexifembedded", "noodp", "noydir", "noyaca", "noai", "noimageai",
		"max-snippet", "max-image-preview", "max-video-preview", datedRule:
		return true
	default:
		return false
	}
}
