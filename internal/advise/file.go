package advise

import (
	"bytes"
	"io"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// File is a robots.txt that a user gave.
type File struct {
	// Name is what to call it.
	Name string

	raw    []byte
	parsed *robots.File
}

// ReadFile reads a robots.txt in any common encoding. It refuses text in which no line is one of a robots.txt,
// since the wrong file would pass for one that allows everything.
func ReadFile(name string, r io.Reader) (*File, error) {
	var raw bytes.Buffer
	text, err := textfile.ReadFrom(name, io.TeeReader(r, &raw), robots.MaxSavedBytes)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name, raw: raw.Bytes(), parsed: robots.Parse([]byte(text))}
	if f.parsed.Foreign() {
		return nil, robots.ForeignError(name)
	}
	return f, nil
}

// parse reads a copy of the site's own file as crawlers read that, whatever its encoding, so that it changes nothing.
func (b *Baseline) parse(f *File) *robots.File {
	if b.main.policy.Rules != nil && bytes.Equal(f.raw, b.main.policy.File.Body) {
		return robots.Parse(f.raw)
	}
	return f.parsed
}
