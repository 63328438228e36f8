package accesslog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	maxSamples  = 5
	sampleBytes = 300
	// An input is given up when this many lines or chunks at its start hold no request.
	patienceLines  = 1000
	patienceChunks = 8
)

// tally follows one input's batches in order.
type tally struct {
	file    File
	given   bool
	lines   int64
	chunks  int
	samples []Sample
	traits  trait
	// internal counts the clients at private addresses, and agents the requests with a user agent.
	internal, agents int64
	// guesses has an entry for each count of unlabelled numbers, so a change of format starts a new guess.
	guesses [maxNumbers]guess
}

func (t *tally) add(b *batch) {
	for _, s := range b.samples[:min(len(b.samples), maxSamples-len(t.samples))] {
		t.samples = append(t.samples, Sample{File: t.file.Name, Line: t.lines + s.Line, Text: s.Text})
	}
	t.chunks++
	t.lines += b.lines
	t.traits |= b.traits
	t.file.Skipped += b.skipped
	t.file.Requests += int64(len(b.records))
	t.guessDurations(b)
	for i := range b.records {
		r := &b.records[i]
		t.file.Timed += one(r.Timed)
		t.file.Forwarded += one(r.Forwarded)
		t.internal += one(r.Addr.IsPrivate())
		t.agents += one(r.UserAgent != "")
	}
}

func one(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (t *tally) hopeless() bool {
	return t.file.Requests == 0 && (t.file.Skipped >= patienceLines || t.file.Skipped > 0 && t.chunks >= patienceChunks)
}

const errorLogAdvice = "this is an error log, not an access log"

// errorLog matches the start of a line in nginx's and in Apache's error log.
var errorLog = regexp.MustCompile(`^(\d{4}/\d\d/\d\d [\d:]+ \[[a-z]+\]|\[\w{3} \w{3} [ \d]\d [\d:.]+ \d{4}\] \[)`)

var (
	// inCSV matches a request line or a JSON key whose quotes are doubled.
	inCSV     = regexp.MustCompile(`""([A-Z]+ /|\w+"":)`)
	jsonArray = regexp.MustCompile(`^\[\s*(\{|$)`)
)

func (t *tally) unknown() error {
	e := &UnknownFormatError{Sample: t.samples[0]}
	switch {
	case strings.Count(e.Text, "\ufffd") > len(e.Text)/20:
		e.advice, e.Text = "this is not a text file; name an access log", termtext.Fit(e.Text, 40)
	case errorLog.MatchString(e.Text):
		e.advice = errorLogAdvice
	case slices.ContainsFunc(t.samples, func(s Sample) bool { return inCSV.MatchString(s.Text) }):
		e.advice = "a spreadsheet or a CSV export has put the lines in quotes; use the server's own file, or save the column of lines as plain text"
	case t.given:
		e.advice = "the lines do not fit --log-format; compare it with the server's configuration, or leave it out"
	case jsonArray.MatchString(e.Text):
		e.advice = "this is one JSON array, and a log has one object a line; jq -c '.[]' converts it"
	default:
		e.advice = "the log's format is unknown; give the server's log_format or LogFormat line with --log-format"
	}
	return e
}

func sampleText(line string) string {
	if len(line) > sampleBytes {
		line = line[:sampleBytes] + "…"
	}
	return strings.Clone(termtext.Clean(strings.ToValidUTF8(line, "\ufffd")))
}

func (t *tally) addTo(s *Summary) {
	f := t.file
	note := func(applies bool, text string) {
		if applies && f.Requests > 0 {
			f.Notes = append(f.Notes, text)
		}
	}
	if f.Requests > 0 {
		f.Format = t.traits.String()
	}
	for i := range t.guesses {
		note(t.guesses[i].note != "", t.guesses[i].note)
	}
	note(f.Truncated, fmt.Sprintf("The compressed data breaks off after line %d. The lines up to there are counted.", t.lines))
	note(f.Skipped > f.Requests, "Most lines could not be read. Give the server's log_format or LogFormat line with --log-format.")
	note(t.agents == 0, "The log has no user agents, so bots cannot be told from people. Have the server write the combined format.")
	note(f.Forwarded > 0, "Clients are taken from forwarded addresses, which a fake bot can forge unless your proxy overwrites the header.")
	note(t.internal > f.Requests*9/10, "Nearly all addresses are private, so probably a proxy's. Log X-Forwarded-For to verify bots.")
	s.Files = append(s.Files, f)
	s.Requests += f.Requests
	s.Skipped += f.Skipped
	s.Samples = append(s.Samples, t.samples[:min(len(t.samples), maxSamples-len(s.Samples))]...)
}
