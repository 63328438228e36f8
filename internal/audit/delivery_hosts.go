package audit

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// hostTally is what a host's responses showed: all that a check applies to, and the faulty among them.
type hostTally struct {
	rowTally
	faulty int
}

// onHost makes the logic of a check for a server's setting, which is judged once for each origin.
func onHost(applies, isFaulty func(*document) bool, judge func(*run, *hostTally)) func(*run) {
	return func(r *run) {
		tallies := map[string]*hostTally{}
		r.eachPage(func(d *document) {
			if !applies(d) {
				return
			}
			tally := tallies[d.URL.Origin()]
			if tally == nil {
				tally = &hostTally{}
				tallies[d.URL.Origin()] = tally
			}
			if tally.add(d.urlRow); isFaulty(d) {
				tally.faulty++
			}
		})
		r.atEnd(func() {
			for _, tally := range tallies {
				r.judge()
				judge(r, tally)
			}
		})
	}
}

func servesHTML(d *document) bool { return d.HTML && servesPage(d.urlRow) }

// uncompressed judges the pages that are large enough to gain from compression.
func uncompressed(r *run) {
	least, plain := int64(r.threshold("uncompressed")), make([]bool, len(r.rows))
	// mixed holds the origins on which only some are compressed.
	mixed := map[string]bool{}
	onHost(func(d *document) bool { return servesHTML(d) && d.Bytes > least }, func(d *document) bool {
		coding := d.details.Header.Get("Content-Encoding")
		plain[d.ID] = coding == "" || strings.EqualFold(coding, "identity")
		return plain[d.ID]
	}, func(r *run, host *hostTally) {
		if host.faulty < host.count {
			mixed[host.first.URL.Origin()] = true
			return
		}
		r.report(host.first, "%s sent without compression, like every page of %s (%s judged)",
			termtext.Bytes(host.first.Bytes), host.first.URL.Host(), termtext.Number(host.count))
	})(r)
	r.atEnd(func() {
		for _, row := range r.rows[1:] {
			if plain[row.ID] && mixed[row.URL.Origin()] {
				r.report(row, "%s sent without compression, though other pages of %s have it", termtext.Bytes(row.Bytes), row.URL.Host())
			}
		}
	})
}

// noConditionalGet judges the entry page's host, which is the one that is probed.
func noConditionalGet(r *run) {
	if !r.needsEntryPage() {
		return
	}
	entry := r.find(r.Info.Entry)
	onHost(func(d *document) bool { return servesHTML(d) && d.URL.Origin() == entry.URL.Origin() }, func(d *document) bool {
		return d.details.Header.Get("ETag") == "" && d.details.Header.Get("Last-Modified") == ""
	}, func(r *run, host *hostTally) {
		at := slices.IndexFunc(r.probes, func(p store.Probe) bool { return p.Kind == store.ProbeConditional })
		switch {
		case slices.ContainsFunc(r.rows[1:], func(row *urlRow) bool { return row.Flags.Has(page.NotModified) }):
		case host.faulty == host.count:
			r.report(entry, "no page of %s has an ETag or Last-Modified header (%s judged)", entry.URL.Host(), termtext.Number(host.count))
		case at < 0:
			r.unchecked(entry, "the entry page was not asked whether it had changed")
		case r.probes[at].Status == http.StatusOK:
			r.report(entry, "answers 200, not 304, to a request with its own ETag or Last-Modified date")
		case r.probes[at].Status != http.StatusNotModified:
			r.unchecked(entry, "asking whether the entry page had changed gave neither 200 nor 304")
		}
	})(r)
}

func certificateExpiring(r *run) {
	const day = 24 * time.Hour
	days := r.threshold("certificate-expiring")
	expiries := map[string]time.Time{}
	onHost(func(d *document) bool { return d.Kind != page.KindExternal && !d.details.CertificateExpires.IsZero() }, func(d *document) bool {
		expiry := d.details.CertificateExpires
		soon := float64(expiry.Sub(r.now))/float64(day) < days
		if soon {
			expiries[d.URL.Origin()] = expiry
		}
		return soon
	}, func(r *run, host *hostTally) {
		expiry, soon := expiries[host.first.URL.Origin()]
		name, date := host.first.URL.Host(), expiry.UTC().Format(time.DateOnly)
		if soon && expiry.Before(r.now) {
			r.report(host.first, "the certificate of %s expired on %s", name, date)
		} else if soon {
			r.report(host.first, "the certificate of %s expires on %s, %s after the crawl", name, date, termtext.Count(int(expiry.Sub(r.now)/day), "day"))
		}
	})(r)
}
