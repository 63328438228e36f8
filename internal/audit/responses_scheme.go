package audit

import (
	"path"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// withMissingScheme adds the likely cause to the fault of a URL that is another site's address, or an e-mail
// address, read as relative to the page that has it.
func (s *site) withMissingScheme(row *urlRow, as ruling) ruling {
	if as.text == "" || as.unknown || row.Parent == 0 {
		return as
	}
	directory, _ := path.Split(s.rows[row.Parent].URL.Path())
	written, relative := strings.CutPrefix(row.URL.Path(), directory)
	if scheme := schemeFor(written); relative && scheme != "" {
		return faulty("%s, probably as %s is missing before %s", as.text, quote(scheme), quote(written))
	}
	return as
}

// schemeFor knows only a few endings of hosts, since others, such as .md and .zip, are those of files too.
func schemeFor(written string) string {
	first, _, hasPath := strings.Cut(strings.ToLower(written), "/")
	if user, host, found := strings.Cut(first, "@"); found {
		if suffix, known := publicsuffix.PublicSuffix(host); known && suffix != host && user != "" && !hasPath {
			return "mailto:"
		}
		return ""
	}
	switch path.Ext(first) {
	case ".com", ".org", ".net", ".edu", ".gov", ".io", ".eu", ".uk", ".de", ".fr", ".nl", ".au", ".ca", ".ch", ".jp":
		return "https://"
	}
	if strings.HasPrefix(first, "www.") && strings.Count(first, ".") > 1 {
		return "https://"
	}
	return ""
}
