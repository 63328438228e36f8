package htmlreport

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
)

// A report's reader has neither the crawl nor the program, so flags and commands mean nothing to them.
var (
	commandLine  = regexp.MustCompile(`(^|[\s(])--[a-z]|\bcrawlgauge [a-z]`)
	commandAside = regexp.MustCompile(` \(([^()]* )?--[a-z]([^()]|\([^()]*\))*\)`)
	// trapLimit is how the evidence of a trap names the limit that cut it off.
	trapLimit = regexp.MustCompile(`, where --trap-[a-z]+ \d+ `)
)

// withoutCommands drops the asides and sentences of the program's own prose that name a flag or a command.
func withoutCommands(prose string) string {
	sentences := strings.SplitAfter(commandAside.ReplaceAllString(prose, ""), ". ")
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(sentences, commandLine.MatchString), ""))
}

// plainNote says why a check could not judge.
func plainNote(note string) string {
	return clip(cmp.Or(withoutCommands(note), "the crawl’s settings left out what it needs"), textLength)
}

func plainWarning(w report.ComparisonWarning) string {
	return cmp.Or(map[string]string{
		"setups-differ": "The crawls were set up differently, which may explain some of the changes.",
		"same-crawl":    "The old and the new crawl are one and the same.",
	}[w.Code], withoutCommands(w.Message))
}

// ruleLine names the rule that kept URLs from being requested, unless that is a setting: the scope has those.
func ruleLine(detail string) []line {
	if detail == "" || commandLine.MatchString(detail) {
		return nil
	}
	return []line{minor(detail)}
}
