package audit

import (
	"net/url"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// speltLike marks, by ID, the URLs that differ at most in percent-encoding from one that is picked, and may lack
// those without any. A sitemap often has /caf%c3%a9 or /a%7Cb where a link has /caf%C3%A9 or /a|b, and search
// engines take each pair for one URL.
func (s *site) speltLike(pick func(*urlRow) bool) []bool {
	alike, picked := make([]bool, len(s.rows)), map[uint64]bool{}
	for _, row := range s.rows[1:] {
		if strings.Contains(string(row.URL), "%") {
			picked[keyOf(plainSpelling(row.URL))] = false
		}
	}
	if len(picked) == 0 {
		return alike
	}
	keys := make([]uint64, len(s.rows))
	for _, row := range s.rows[1:] {
		keys[row.ID] = keyOf(plainSpelling(row.URL))
		if earlier, escaped := picked[keys[row.ID]]; escaped && !earlier {
			picked[keys[row.ID]] = pick(row)
		}
	}
	for id, key := range keys {
		alike[id] = picked[key]
	}
	return alike
}

// plainSpelling decodes the escapes that change nothing, and puts the others in upper case.
func plainSpelling(u weburl.URL) string {
	const escapeLength = len("%00")
	var plain strings.Builder
	for rest := string(u); ; {
		i := strings.IndexByte(rest, '%')
		if i < 0 || len(rest) < i+escapeLength {
			return plain.String() + rest
		}
		escape := rest[i : i+escapeLength]
		switch char, err := url.PathUnescape(escape); {
		case err != nil:
			plain.WriteString(rest[:i+1])
			rest = rest[i+1:]
			continue
		case strings.ContainsAny(char, "/?#&=+;%"):
			plain.WriteString(rest[:i] + strings.ToUpper(escape))
		default:
			plain.WriteString(rest[:i] + char)
		}
		rest = rest[i+escapeLength:]
	}
}
