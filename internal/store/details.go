package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Details are the facts of a response that have no column of their own.
type Details struct {
	Protocol           string
	CertificateExpires time.Time
	Header             http.Header
	Facts              page.Facts
}

const selectDetails = "SELECT id, protocol, coalesce(certificate_expires, 0), header, facts FROM details"

// Details returns the details of one URL; they are empty when it gave no answer.
func (f *File) Details(ctx context.Context, id page.ID) (*Details, error) {
	_, details, err := scanDetails(f.db.QueryRowContext(ctx, selectDetails+" WHERE id = ?", id).Scan)
	if errors.Is(err, sql.ErrNoRows) {
		return &Details{}, nil
	}
	return details, f.explain(err)
}

func scanDetails(scan func(...any) error) (page.ID, *Details, error) {
	var id, expires int64
	var header string
	var facts []byte
	d := &Details{Header: http.Header{}}
	if err := scan(&id, &d.Protocol, &expires, &header, &facts); err != nil {
		return 0, nil, err
	}
	if expires != 0 {
		d.CertificateExpires = time.Unix(expires, 0)
	}
	for line := range strings.Lines(header) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\r\n"), ": ")
		d.Header[name] = append(d.Header[name], value)
	}
	if json.Unmarshal(facts, &d.Facts) != nil {
		return 0, nil, errPacking
	}
	return page.ID(id), d, nil
}
