package setup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

const (
	// maxListBytes holds a million rows of a wide export, or some three million plain URLs.
	maxListBytes = 256 << 20
	// maxFileBytes bounds @FILE, config and robots files. It holds the largest robots.txt in UTF-16.
	maxFileBytes = 1 << 20
)

// SetFromShell is Set for values typed in a shell. For a List, "@FILE" stands for the file's lines. The
// values of "list" and "robots-file" are paths, and "-" is stdin, unless that is nil.
func (v *Values) SetFromShell(stdin io.Reader, name string, values ...string) error {
	s, problem := lookup(name)
	if problem != nil {
		return problem
	}
	return origin{stdin: stdin}.set(v, s, plainEntries(values))
}

// ExpandList reads each "@FILE" among the values of a flag that repeats and is no setting, as SetFromShell would. arg
// is what help texts call a value.
func ExpandList(stdin io.Reader, flag, arg string, typed []string) (values []string, err error) {
	for _, e := range plainEntries(typed) {
		entries, err := origin{stdin: stdin}.expand(Setting{Name: flag, Arg: arg, Kind: List}, e)
		if err != nil {
			return nil, &Problem{Setting: flag, Message: err.Error()}
		}
		for _, entry := range entries {
			values = append(values, entry.text)
		}
	}
	return values, nil
}

func plainEntries(values []string) []entry {
	entries := make([]entry, len(values))
	for i, value := range values {
		entries[i].text = value
	}
	return entries
}

// origin is where typed values come from, which decides what their paths mean.
type origin struct {
	// dir is a config file's folder, empty for the working directory.
	dir string
	// stdin is nil where "-" has no meaning.
	stdin io.Reader
}

func (o origin) set(v *Values, s Setting, typed []entry) error {
	var entries []entry
	for _, e := range typed {
		expanded, err := o.expand(s, e)
		if err != nil {
			return &Problem{Setting: s.Name, Message: e.locate(err.Error())}
		}
		if entries == nil {
			entries = expanded // spares a long list a copy
		} else {
			entries = append(entries, expanded...)
		}
	}
	return v.put(s, entries)
}

// expand turns one typed value into the entries that it stands for.
func (o origin) expand(s Setting, e entry) ([]entry, error) {
	path, atFile := strings.CutPrefix(textfile.Trim(e.text), "@")
	switch {
	case path == "" && !atFile && s.Name == URLSetting:
		return nil, nil // Build asks for the URL, unless a list stands in for it
	case path == "":
		// Usually a shell variable that was never set. To pass over it could widen the crawl.
		return nil, fmt.Errorf("the value is empty; give %s or leave the setting out", s.expects())
	case !s.File && (!atFile || s.Kind != List):
		return []entry{e}, nil
	case strings.Contains(path, "://"):
		return nil, errors.New("takes a file, not a URL; save the contents to a file and name that")
	case s.Kind == Single:
		return o.readRobots(path)
	case s.File:
		return o.readLines(path, maxListBytes, textfile.URLs)
	}
	return o.readLines(path, maxFileBytes, func(name, text string) ([]textfile.Line, error) {
		return textfile.Values(name, text, s.headings()...)
	})
}

func (s Setting) expects() string {
	if s.Kind == Switch {
		return "true or false"
	}
	return s.Arg
}

// headings are what a spreadsheet may call a column of the setting's values.
func (s Setting) headings() []string {
	headings := []string{s.Name, s.Name[strings.LastIndexByte(s.Name, '-')+1:]}
	switch s.Arg {
	case "NAME": // "name" and "url" are real parameters, so they head nothing
		return append(headings, "parameter", "parameter name", "query parameter", "url parameter")
	case "PATTERN", "PATTERN=FREQUENCY", "PATTERN=NUMBER":
		return append(headings, "pattern", "url pattern", "path", "url", "directory", "rule", "value")
	case "HOST":
		return append(headings, "hostname", "host name", "domain", "name", "value")
	}
	return headings
}

func (o origin) readLines(path string, maxBytes int64, parse func(name, text string) ([]textfile.Line, error)) ([]entry, error) {
	name, data, err := o.load(path, maxBytes)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	lines, err := parse(name, text)
	if err == nil && len(lines) == 0 {
		err = fmt.Errorf("%s: it holds no values; write one a line", name)
	}
	return lineEntries(name, lines), err
}

func (o origin) readRobots(path string) ([]entry, error) {
	name, data, err := o.load(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	given, err := robots.ReadGiven(name, data)
	return []entry{{text: given.Text, warnings: &given.Warnings}}, err
}

func (o origin) load(path string, maxBytes int64) (name string, data []byte, err error) {
	if path == "-" && o.stdin != nil {
		data, err = textfile.LoadFrom("standard input", o.stdin, maxBytes)
		return "standard input", data, err
	}
	// No shell expands the tilde in "@~/list.txt" or in a config file.
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, rest)
		}
	}
	if o.dir != "" && !filepath.IsAbs(path) {
		path = filepath.Join(o.dir, path)
	}
	data, err = textfile.Load(path, maxBytes)
	return path, data, err
}

// pastedURLs reads a list that was pasted or uploaded whole.
func pastedURLs(contents string) ([]entry, error) {
	const name = "the list"
	text, err := textfile.ReadFrom(name, strings.NewReader(contents), maxListBytes)
	if err != nil {
		return nil, err
	}
	lines, err := textfile.URLs(name, text)
	return lineEntries(name, lines), err
}

func lineEntries(file string, lines []textfile.Line) []entry {
	entries := make([]entry, len(lines))
	for i, line := range lines {
		entries[i] = entry{text: line.Text, file: file, line: line.Number}
	}
	return entries
}
