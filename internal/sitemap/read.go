package sitemap

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// headBytes is how much of a file decides its form. It leaves room for a screenful of PHP warnings.
const headBytes = 64 << 10

var (
	xmlStart = regexp.MustCompile(`^<|<\?xml\s|<(\w+:)?(urlset|sitemapindex)[\s>]`)
	urlLine  = regexp.MustCompile(`(?i)^(/[^/*\s]\S*|/|www\.\S+)[ \t]*([\r\n]|$)|(^|[\r\n])[ \t]*https?://`)
)

// reader is the state of reading one file.
type reader struct {
	problems
	source Source
	each   func(Entry) error
	file   File
	in     *stream
	base   *weburl.Base
	// homes are the places where the file counts as published.
	homes []weburl.URL
	// first tells the site of a file without homes.
	first weburl.URL
	// listed holds the first line of each URL, by its hash.
	listed map[uint64]int32
	// languages holds what is wrong with the hreflang values met so far.
	languages map[string]string
	held      int
	// line is where the current token starts.
	line int
	// stopped ends the reading, after a refusal or when each returned err.
	stopped bool
	err     error
	charset charset
}

func newReader(source Source) *reader {
	r := &reader{
		problems: problems{counts: map[Code]int{}}, source: source, line: 1,
		listed: map[uint64]int32{}, languages: map[string]string{},
	}
	for _, home := range []weburl.URL{source.URL, source.RedirectedTo} {
		if home != "" {
			r.homes, r.base = append(r.homes, home), weburl.NewBase(home, nil)
		}
	}
	return r
}

// Read reads and checks one file, and calls each, unless that is nil, for every page with a usable URL.
// Whatever is wrong with the content is among the file's problems. An error is that of in or of each.
func Read(in io.Reader, source Source, each func(Entry) error) (File, error) {
	r := newReader(source)
	r.each = each
	r.in = openStream(in, source.Truncated)
	text := r.decode(r.in)
	peeked, _ := text.Peek(headBytes) // the stream keeps its error
	switch head := textfile.Trim(string(peeked)); {
	case strings.HasPrefix(head, "PK\x03\x04"):
		r.reset(NotSitemap, "the file is a zip archive or a workbook; the only packing that search engines read is gzip")
	case textfile.IsDocument(peeked):
		r.reset(NotSitemap, "the file is a formatted document, not plain text")
	case xmlStart.MatchString(head):
		r.readXML(text)
	case urlLine.MatchString(head), head == "" && len(peeked) == headBytes:
		r.readText(text)
	case head != "":
		r.reset(NotSitemap, "the file is neither XML nor a list of URLs; it starts with %s", quoted(head))
	case r.in.ended():
		r.reset(Empty, "the file is empty")
	}
	r.finish()
	return r.file, errors.Join(r.err, r.in.failure)
}

// reset reports why a file is no sitemap, in place of the flaws that it would have as one.
func (r *reader) reset(code Code, format string, args ...any) {
	r.problems = problems{counts: map[Code]int{}}
	r.add(code, 0, format, args...)
	r.stopped = true
}

func (r *reader) refuse(format string, args ...any) {
	if !r.stopped {
		r.add(Refused, r.line, "reading stopped: "+format, args...)
		r.stopped = true
	}
}

// scan calls use with each token as UTF-8, until the file ends or reading is stopped.
func (r *reader) scan(text io.Reader, split func(data []byte, atEOF bool) int, use func([]byte)) {
	scanner := bufio.NewScanner(filling{text})
	scanner.Buffer(make([]byte, headBytes), MaxTokenBytes)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if len(data) > 0 {
			if n := split(data, atEOF); n > 0 {
				return n, data[:n], nil
			}
		}
		return 0, nil, nil
	})
	for !r.stopped && scanner.Scan() {
		token, lines := r.characters(scanner.Bytes())
		use(token)
		r.line += lines
		if r.total > MaxProblems {
			r.refuse("the file has over %s problems", termtext.Number(MaxProblems))
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		r.refuse("one tag, text or line is longer than %d MB", MaxTokenBytes>>20)
	}
}

// finish applies the rules for the file as a whole.
func (r *reader) finish() {
	f := &r.file
	f.Gzip, f.Bytes = r.in.layers > 0, r.in.bytes
	switch err := r.in.err; {
	case r.stopped, r.in.failure != nil, r.in.ended(), err == nil:
	case errors.Is(err, errTooLarge):
		r.refuse("the file holds over %d MB", MaxReadBytes>>20)
	case errors.Is(err, errPackedOften):
		r.refuse("the file is gzip within gzip within gzip")
	case errors.Is(err, io.ErrUnexpectedEOF):
		r.add(CutOff, r.line, "the file is cut off")
	default:
		r.add(CutOff, r.line, "the gzip data is damaged")
	}
	f.Complete = f.Format != "" && !r.stopped && r.in.failure == nil && r.counts[CutOff] == 0
	if r.in.layers == maxLayers && f.Format != "" {
		r.add(PackedTwice, 0, "the file is compressed twice")
	}
	atLeast := "at least "
	if f.Complete {
		atLeast = ""
	}
	if f.Bytes > MaxBytes {
		r.add(TooLarge, 0, "the file has %s%s bytes uncompressed; the limit is %s", atLeast, termtext.Number(int(f.Bytes)), termtext.Number(MaxBytes))
	}
	if f.Entries > MaxURLs {
		r.add(TooManyURLs, 0, "the file has %s%s entries; the limit is %s", atLeast, termtext.Number(f.Entries), termtext.Number(MaxURLs))
	}
	if f.Complete && f.Entries == 0 {
		r.add(Empty, 0, "the file lists no URL")
	}
	if above := r.source.Indexes; f.Format == Index && len(above) >= MaxIndexDepth {
		r.add(IndexEndless, 0, "this index lies below %d others, so neither it nor the rest of them is followed", len(above))
	} else if f.Format == Index && len(above) > 0 {
		r.add(NestedIndex, 0, "this index is itself listed in an index")
	}
	f.Problems = r.list()
}
