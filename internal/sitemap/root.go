package sitemap

import (
	"bytes"
	"regexp"
	"strings"
)

var (
	xmlDeclaration = regexp.MustCompile(`^<\?xml\s+version\s*=\s*("1\.\d+"|'1\.\d+')(\s+encoding\s*=\s*("[\w.-]+"|'[\w.-]+'))?` +
		`(\s+standalone\s*=\s*("yes"|"no"|'yes'|'no'))?\s*\?>$`)
	instruction      = regexp.MustCompile(`^<\?[A-Za-z_[:^ascii:]][\w.:[:^ascii:]-]*(\s|\?>)`)
	declaredEncoding = regexp.MustCompile(`encoding\s*=\s*["']([\w.-]{1,40})`)
)

// prolog is what stood before the root element.
type prolog struct {
	// started says that a token was read, html that one was a web page's, and strayed that stray text is reported.
	started, html, strayed bool
	// firstElement is the first that is no sitemap's root.
	firstElement string
}

// declaration handles <?…?> and <!…>.
func (d *document) declaration(t []byte) {
	start := strings.ToLower(string(t[:min(len(t), len("<!doctype html"))]))
	switch {
	case strings.HasPrefix(start, "<?xml") && len(t) > len("<?xml") && isSpace(t[len("<?xml")]):
		if d.file.Format != "" {
			d.add(Malformed, d.line, "an XML declaration stands within the file")
			return
		}
		if d.started && !d.strayed {
			d.add(LeadingText, 1, "blank space or a comment comes before the XML declaration on line %d", d.line)
		}
		if !xmlDeclaration.Match(t) {
			d.add(Malformed, d.line, `the declaration %s is not like <?xml version="1.0" encoding="UTF-8"?>`, quoted(t))
		}
		if match := declaredEncoding.FindSubmatch(t); match != nil {
			d.declare(string(match[1]))
		}
	case t[1] == '?':
		if !instruction.Match(t) {
			d.add(Malformed, d.line, "%s is no XML", quoted(t))
		}
	case start == "<!doctype html" && d.file.Format == "":
		d.html = true
		d.stray(d.line, t)
	case bytes.Contains(t, []byte("<!ENTITY")):
		d.refuse("the file defines entities, which can expand without bound")
	case !has(t, "<!DOCTYPE") || d.file.Format != "":
		d.add(Malformed, d.line, "%s is no XML", quoted(t))
	}
}

// stray reports the first thing that stands before the root element, and the first after it.
func (d *document) stray(line int, t []byte) {
	switch {
	case d.strayed:
	case d.file.Format != "":
		d.add(Malformed, line, "%s comes after the end of the sitemap", quoted(t))
	case has(t, byteOrderMark):
		d.add(LeadingText, line, "a stray byte order mark comes before the XML")
	default:
		d.add(LeadingText, line, "%s comes before the XML", quoted(t))
	}
	d.strayed = true
}

// isRoot reports whether a tag outside all elements starts a sitemap.
func (d *document) isRoot(e *element, t []byte) bool {
	var format Format
	switch strings.ToLower(e.local) {
	case "urlset":
		format = URLSet
	case "sitemapindex":
		format = Index
	case "rss", "rdf":
		format = RSS
	case "feed":
		format = Atom
	case "html", "head", "body", "title", "meta", "script", "div", "h1", "p":
		d.html = true
	}
	// A web page may hold such a word, in a script or as metadata.
	embedded := d.html && (format == RSS || format == Atom || !bytes.Contains(t, []byte("xmlns")))
	if format == "" || embedded || d.file.Format != "" && format != d.file.Format {
		if d.firstElement == "" {
			d.firstElement = e.name
		}
		d.stray(d.line, t)
		return false
	}
	if d.file.Format != "" {
		d.add(Malformed, d.line, "a second sitemap starts in the same file")
	}
	d.file.Format, d.strayed = format, false
	return true
}

// noRoot says what a file is that starts like XML and holds no sitemap.
func (d *document) noRoot() {
	switch {
	case d.html:
		d.reset(HTMLPage, "this is an HTML page, not a sitemap")
	case d.stopped, !d.in.ended():
	case d.firstElement != "":
		d.reset(NotSitemap, "the root element is %s", quoted("<"+d.firstElement+">"))
	default:
		d.reset(NotSitemap, "the XML has no root element")
	}
}

func (d *document) openRoot(e *element) {
	want := Namespace
	switch {
	case d.file.Format == RSS, d.file.Format == Atom && e.namespace == "http://purl.org/atom/ns#": // Atom 0.3
		return
	case d.file.Format == Atom:
		want = "http://www.w3.org/2005/Atom"
	default:
		d.checkPlain(e)
	}
	d.wantNamespace(e, want)
}

func (d *document) wantNamespace(e *element, want string) {
	if e.namespace == "" && e.prefix == "" {
		d.add(WrongNamespace, e.line, "%s has no namespace; it needs %s", quoted("<"+e.name+">"), want)
	} else if e.namespace != want && e.namespace != "" { // bind reports an undeclared prefix
		d.add(WrongNamespace, e.line, "%s has the namespace %s; it needs %s", quoted("<"+e.name+">"), quoted(e.namespace), want)
	}
}
