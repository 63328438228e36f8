package report

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// StreamedAudit has the JSON of an audit with every finding, but reads those only as they are written. It takes an
// encoder that knows json.MarshalerTo.
type StreamedAudit struct {
	*Audited
	Findings findingStream `json:"findings"`
}

type findingStream struct {
	write func(*jsontext.Encoder) error
}

// MarshalJSONTo writes the findings.
func (s findingStream) MarshalJSONTo(out *jsontext.Encoder) error { return s.write(out) }

// Streamed makes a brief audit whole, for as long as its crawl is open.
func (a *Audited) Streamed(ctx context.Context, c *analyze.Crawl) StreamedAudit {
	return StreamedAudit{a, findingStream{func(out *jsontext.Encoder) error {
		if err := out.WriteToken(jsontext.BeginArray); err != nil {
			return err
		}
		for _, o := range a.Found() {
			err := c.File.EachFindingOf(ctx, o.Check, func(f store.Finding) error {
				if !c.Lens.Reports(f) {
					return nil
				}
				return json.MarshalEncode(out, a.marked(audit.Finding{Check: f.Check, Severity: o.Severity, URL: f.URL, Evidence: f.Evidence}))
			})
			if err != nil {
				return err
			}
		}
		return out.WriteToken(jsontext.EndArray)
	}}}
}
