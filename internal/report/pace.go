package report

import (
	"context"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// PaceSpan is the mean pace over a part of a crawl, which ends Seconds into it.
type PaceSpan struct {
	Seconds    float64 `json:"seconds"`
	Parallel   float64 `json:"parallel"`
	ResponseMS float64 `json:"response_ms"`
	// Until is the moment of its end, as the tables write it.
	Until string `json:"until"`
}

// Pace sums the pace table up in at most spans spans.
func Pace(ctx context.Context, c *analyze.Crawl, spans int) ([]PaceSpan, error) {
	reader, err := c.File.Reader(c.Lens)
	if err != nil {
		return nil, err
	}
	rows, err := reader.Select(ctx, store.From("pace").Showing("elapsed_seconds", "parallel", "response_ms", "sampled_at"))
	if err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	var samples []PaceSpan
	for row := rows.Next(); row != nil; row = rows.Next() {
		seconds, _ := row[0].(float64)
		parallel, _ := row[1].(int64)
		until, _ := row[3].(string)
		// It is null until a page has answered.
		if response, known := row[2].(float64); known {
			samples = append(samples, PaceSpan{seconds, float64(parallel), response, until})
		}
	}
	means := make([]PaceSpan, min(len(samples), spans))
	for i := range means {
		own := samples[i*len(samples)/len(means) : (i+1)*len(samples)/len(means)]
		for _, s := range own {
			means[i].Seconds, means[i].Until = s.Seconds, s.Until
			means[i].Parallel += s.Parallel / float64(len(own))
			means[i].ResponseMS += s.ResponseMS / float64(len(own))
		}
	}
	return means, errors.Join(rows.Close(), reader.Close())
}
