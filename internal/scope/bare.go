package scope

import (
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// returnInPath matches the directories in which Magento keeps the page to return to, in base64.
var returnInPath = regexp.MustCompile(`/(referer|uenc)/[^/]+`)

// WithoutSession returns a URL without what NatureOf calls its session, so that it is the same in every visit.
func WithoutSession(u weburl.URL) weburl.URL {
	path := pathNoise.ReplaceAllString(u.Path(), "")
	if path == "" {
		path = "/"
	}
	return rebuilt(u, path, func(name, value string) bool {
		return kindOf(name, value) == session || value == "" && looksRandom(name)
	})
}

// WithoutReturn returns a URL without the address of the page to return to, as links to a login carry it. holder
// names the parameter or directory that held it, and is empty if none did.
func WithoutReturn(u weburl.URL) (bare weburl.URL, holder string) {
	if s := string(u); !strings.Contains(s, "?") && !strings.Contains(s, "/referer/") && !strings.Contains(s, "/uenc/") {
		return u, ""
	}
	path := u.Path()
	if match := returnInPath.FindStringSubmatch(path); match != nil {
		if holder, path = "/"+match[1]+"/", returnInPath.ReplaceAllString(path, ""); path == "" {
			path = "/"
		}
	}
	for name, value := range u.Params() {
		if holder == "" && holdsReturn(name, value) {
			holder = name
		}
	}
	if holder == "" {
		return u, ""
	}
	return rebuilt(u, path, holdsReturn), holder
}

func holdsReturn(name, value string) bool {
	var buf [maxWord]byte
	switch string(squeeze(&buf, name)) {
	case "redirectto", "redirecturl", "redirecturi", "returnurl", "returnuri", "returnto", "returnpath", "backurl", "backto",
		"callbackurl", "checkouturl", "uenc":
		return true
	case "back": // PrestaShop also names a controller, but a shirt has a back too
		return isAddress(value) || value == "my-account" || value == "history" || value == "identity" || value == "addresses"
	case "redirect", "return", "next", "continue", "destination", "referer", "referrer":
		return isAddress(value)
	default:
		return false
	}
}

// isAddress reports whether a value is a path or a URL, the latter also in base64.
func isAddress(value string) bool {
	return strings.HasPrefix(value, "/") || strings.HasPrefix(value, "http") || strings.HasPrefix(value, "aHR0c")
}

// rebuilt returns a URL with another path and without some of its query. The rest stays as written.
func rebuilt(u weburl.URL, path string, drop func(name, value string) bool) weburl.URL {
	var text strings.Builder
	text.WriteString(u.Origin() + path)
	separator := "?"
	for pair := range strings.SplitSeq(u.Query(), "&") {
		keep := pair != ""
		for name, value := range weburl.URL(u.Origin() + "/?" + pair).Params() {
			keep = keep && !drop(name, value)
		}
		if keep {
			text.WriteString(separator + pair)
			separator = "&"
		}
	}
	return weburl.URL(text.String())
}
