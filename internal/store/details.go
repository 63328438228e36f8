package store

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Details are the facts of a response that have no column of their own.
type Details struct {
	Protocol           string
	CertificateExpires time.Time
	Header             http.Header
	Facts              page.Facts
}

// Details returns the details of one URL; they are empty when it was not requested.
func (f *File) Details(ctx context.Context, id page.ID) (*Details, error) {
	var protocol, header, headings string
	var expires int64
	var facts []byte
	err := f.row(ctx, "SELECT protocol, coalesce(certificate_expires, 0), header, facts, headings FROM details WHERE id = ?", id).
		Scan(&protocol, &expires, &header, &facts, &headings)
	if errors.Is(err, sql.ErrNoRows) {
		return &Details{}, nil
	} else if err != nil {
		return nil, f.explain(err)
	}
	details, err := decodeDetails(protocol, expires, header, facts, headings)
	return details, f.explain(err)
}

func decodeDetails(protocol string, expires int64, header string, facts []byte, headings string) (*Details, error) {
	lines := strings.Count(header, "\n") + 1
	d, values := &Details{Protocol: protocol, Header: make(http.Header, lines)}, make([]string, 0, lines)
	if expires != 0 {
		d.CertificateExpires = time.Unix(expires, 0)
	}
	for line := range strings.Lines(header) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\r\n"), ": ")
		if earlier, repeated := d.Header[name]; repeated {
			d.Header[name] = append(earlier, value)
		} else {
			values = append(values, value)
			d.Header[name] = values[len(values)-1 : len(values) : len(values)]
		}
	}
	// This is the coming encoding/json/v2, which reads the same in half the time.
	if json.Unmarshal(facts, &d.Facts) != nil {
		return nil, errPacking
	}
	if headings != "" {
		d.Facts.Headings = make([]page.Heading, 0, strings.Count(headings, "\n"))
	}
	for line := range strings.Lines(headings) {
		d.Facts.Headings = append(d.Facts.Headings, page.Heading{Level: int(line[0] - '0'), Text: strings.TrimSuffix(line[1:], "\n")})
	}
	return d, nil
}

// packHeadings keeps headings out of the JSON, of which they would be most.
func packHeadings(headings []page.Heading) string {
	var lines strings.Builder
	size := 0
	for _, h := range headings {
		size += len(h.Text) + len("1\n")
	}
	lines.Grow(size)
	for _, h := range headings {
		lines.WriteByte('0' + byte(h.Level))
		lines.WriteString(strings.ReplaceAll(h.Text, "\n", " "))
		lines.WriteByte('\n')
	}
	return lines.String()
}
