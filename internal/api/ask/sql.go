package ask

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// ErrQuery begins the refusal of a query that may be good SQL.
var ErrQuery = errors.New("the query is refused")

// Row is an object with a key for each column, in their order.
type Row = json.RawMessage

// SQLResult is the start of what a query gave.
type SQLResult struct {
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
	// Truncated says that there are more rows.
	Truncated bool `json:"truncated"`
}

// Bounds limit a query.
type Bounds struct {
	Rows, Bytes int
	Time        time.Duration
}

// within runs a query and ends it when its time is up.
func within(ctx context.Context, limit time.Duration, query func(context.Context) error) error {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := query(timed)
	if err != nil && ctx.Err() == nil && timed.Err() != nil {
		return fmt.Errorf("%w: it took more than %s; narrow it", ErrQuery, limit)
	}
	return err
}

// SQL runs one statement that only reads, and returns the rows that fit.
func SQL(ctx context.Context, c *workspace.Crawl, query string, b Bounds) (*SQLResult, error) {
	if strings.Contains(strings.ToLower(query), "pragma_database_list") {
		return nil, fmt.Errorf("%w: pragma_database_list names files on the server", ErrQuery)
	}
	// The object has a line for each row, after three others.
	start := &head{lines: b.Rows + 4, bytes: b.Bytes}
	err := within(ctx, b.Time, func(ctx context.Context) error {
		_, err := export.JSONObject().SQL(ctx, start, c.Crawl, query)
		return err
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	result := readRows(start.kept, b.Rows)
	if result.Truncated && len(result.Rows) == 0 {
		return nil, fmt.Errorf("%w: its first row is over %d bytes; select less", ErrQuery, b.Bytes)
	}
	return result, nil
}

var errEnough = errors.New("enough rows")

// head keeps the start of what is written, and then fails, which ends the query.
type head struct {
	lines, bytes int
	kept         []byte
}

func (h *head) Write(p []byte) (int, error) {
	fitting := p[:min(len(p), h.bytes-len(h.kept))]
	h.kept, h.lines = append(h.kept, fitting...), h.lines-bytes.Count(fitting, []byte("\n"))
	if h.lines < 0 || len(fitting) < len(p) {
		return len(fitting), errEnough
	}
	return len(p), nil
}

// readRows reads the whole rows of an object that may be cut off.
func readRows(object []byte, limit int) *SQLResult {
	result, d := &SQLResult{Rows: []Row{}, Truncated: true}, json.NewDecoder(bytes.NewReader(object))
	skipTwo := func() bool {
		_, first := d.Token()
		_, second := d.Token()
		return first == nil && second == nil
	}
	if !skipTwo() || d.Decode(&result.Columns) != nil || !skipTwo() {
		return result
	}
	for len(result.Rows) < limit && d.More() {
		var row Row
		if d.Decode(&row) != nil {
			return result
		}
		result.Rows = append(result.Rows, row)
	}
	next, _ := d.Token()
	result.Truncated = next != json.Delim(']')
	return result
}
