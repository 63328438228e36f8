package setup

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// schemeLike matches a scheme and its slashes, also as they get mistyped.
	schemeLike = regexp.MustCompile(`(?i)^["'<]?(?:(?:[a-z][a-z0-9+-]*)?(?:[:;]?[/\\]{2,}|:[/\\])|https?:)`)
	hostOnly   = regexp.MustCompile(`^(?:\[[^\]]*\]|[^:@]*)(?::\d{1,5})?$`)
)

// holdsLogin reports whether a login inside the setting's URLs means --user. Elsewhere it is only dropped.
func (s Setting) holdsLogin() bool {
	return s.Name == URLSetting || s.Name == "start" || s.Name == "list"
}

// cutLogin takes "name:password@" out of a typed URL, before anything can quote or store it. It works on
// mistyped URLs too, and on a password with an unescaped slash. A value that need not be a URL is changed
// only where it holds "://".
func cutLogin(text string, isURL bool) (clean, login string) {
	if !strings.Contains(text, "@") || strings.HasPrefix(text, "re:") || strings.HasPrefix(text, "mailto:") {
		return text, ""
	}
	start := len(schemeLike.FindString(text))
	if !isURL {
		if start = strings.LastIndex(text[:strings.IndexByte(text, '@')], "://") + len("://"); start < len("://") {
			return text, ""
		}
	}
	rest := text[start:]
	authority := rest[:indexOrEnd(rest, "/?#")]
	if !strings.Contains(authority, "@") && hostOnly.MatchString(authority) {
		return text, "" // the @ is in the path or the query
	}
	first := strings.IndexByte(rest, '@')
	at := strings.LastIndexByte(rest[:first+indexOrEnd(rest[first:], "/")], '@')
	if query := indexOrEnd(rest, "?#"); first < query && query < at && strings.Contains(rest[first:query], ".") {
		at = strings.LastIndexByte(rest[:query], '@') // name:password@host.tld?mail=a@b
	}
	if start == 0 && !strings.Contains(rest[:at], ":") {
		return text, "" // more likely an e-mail address
	}
	clean, _ = cutLogin(text[:start]+rest[at+1:], false)
	return clean, unescape(rest[:at])
}

func indexOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

// unescape undoes percent-encoding, and leaves alone a text whose % signs are not that.
func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// urlLogins returns the entries of the project URL, the entry page and the list that came with a login.
func (v Values) urlLogins() []entry {
	var found []entry
	for _, name := range []string{URLSetting, "start", "list"} {
		for _, e := range v.given[name].entries {
			if e.login != "" {
				found = append(found, e)
			}
		}
	}
	return found
}

// login returns "name" or "name:password": that of --user, else of the URLs, with the password from
// wherever that name has one.
func (v Values) login() string {
	var login string
	if user := v.given["user"].entries; len(user) > 0 {
		login = user[0].text
	}
	for _, e := range v.urlLogins() {
		if login == "" || !strings.Contains(login, ":") && strings.HasPrefix(e.login, login+":") {
			login = e.login
		}
	}
	return login
}

// NeedsPassword reports whether a user is named without a password. The caller finds one and sets "user"
// to both, with a colon between.
func (v Values) NeedsPassword() (user string, yes bool) {
	user, _, hasPassword := strings.Cut(v.login(), ":")
	return user, user != "" && !hasPassword
}

// MissingSecrets names the settings whose secrets were left out of a stored crawl and have not been given
// again. Build works without them, but a resumed crawl would be locked out.
func (v Values) MissingSecrets() []string {
	var names []string
	for _, s := range Settings() {
		if v.given[s.Name].withheld {
			names = append(names, s.Name)
		}
	}
	return names
}

// settles reports whether new values make up for a withheld secret. A harmless header does not.
func (s Setting) settles(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		return s.Name == "proxy" || s.clears(e) || s.Secret && s.public(e.text) != e.text
	})
}

// publicHeader keeps a header whole if it is plainly harmless, and nothing of any other.
func publicHeader(header string) string {
	switch strings.ToLower(before(":")(header)) {
	case "accept", "accept-language", "accept-charset", "cache-control", "pragma", "dnt", "sec-gpc", "save-data",
		"from", "upgrade-insecure-requests", "x-requested-with", "x-forwarded-proto":
		return header
	}
	return ""
}

// publicProxy keeps a proxy's name, or its URL without the login.
func publicProxy(text string) string {
	if isProxyName(text) {
		return text
	}
	proxy, err := parseProxy(text)
	switch {
	case err != nil:
		return ""
	case proxy.User == nil:
		return text
	}
	proxy.User = nil
	return proxy.String()
}

// Split parts a setting's values: what may be shown and stored, and the whole of those that hold a secret.
// A login has both: its name is shown.
func (v Values) Split(s Setting) (shown, secret []string) {
	texts := v.texts(s)
	if s.Name == "user" && v.login() != "" {
		texts = []string{v.login()}
	}
	if !s.Secret {
		return texts, nil
	}
	for _, text := range texts {
		public := s.public(text)
		if public != "" {
			shown = append(shown, public)
		}
		if public != text {
			secret = append(secret, text)
		}
	}
	return shown, secret
}
