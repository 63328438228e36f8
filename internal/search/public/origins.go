package public

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// origins are the sites whose pages may read answers, spelled as browsers send them. None means any.
type origins []string

func parseOrigins(values []string) (origins, error) {
	var list origins
	for _, value := range values {
		if value == "*" {
			continue
		}
		u, err := weburl.Parse(value)
		if err != nil || u.Target() != "/" || strings.Contains(value, "*") {
			return nil, fmt.Errorf("%q is not an origin: give a scheme and a whole host without a path, as https://www.example.com", value)
		}
		list = append(list, u.Origin())
	}
	if slices.Contains(values, "*") {
		return nil, nil
	}
	return list, nil
}

// share lets a page at origin read the answer, if it may.
func (o origins) share(h http.Header, origin string) {
	if len(o) == 0 {
		origin = "*"
	} else if h.Add("Vary", "Origin"); !slices.Contains(o, origin) {
		return
	}
	h.Set("Access-Control-Allow-Origin", origin)
	h.Set("Access-Control-Expose-Headers", "Retry-After")
}
