package audit

import (
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func deliveryChecks() []Check {
	return []Check{
		{
			ID: "html-too-large", Severity: Error, Title: "Page is larger than Google reads",
			Why:        "Google reads only the first 2 MB of a page's HTML, counted without compression. Text and links beyond that do not exist for search.",
			Fix:        "Move inline scripts, styles, data and embedded images into files of their own, or split a long list into several pages.",
			Thresholds: []Threshold{{Name: "html-too-large", Default: 2, Unit: "MB"}},
			logic:      htmlTooLarge,
		},
		{
			ID: "mixed-content", Severity: Error, Title: "Secure page loads a file over http", Touches: TouchesSources, AcrossPages: true,
			Why:   "Browsers block scripts, stylesheets and frames that an https page loads over http, and show an image or video only if it is on https too. Parts of the page can go missing.",
			Fix:   "Change the reference to https://. If the other server has no https, host the file yourself.",
			logic: mixedContent,
		},
		{
			ID: "form-insecure", Severity: Error, Title: "Form is sent without encryption", AcrossPages: true,
			Why:   "What visitors type, passwords included, can be read or changed on the way. Browsers warn them, and many give up.",
			Fix:   "Change the form's action to an https:// address, and serve the page that holds the form on https too.",
			logic: formInsecure,
		},
		{
			ID: "head-ends-early", Severity: Warning, Title: "Stray content ends the head too early",
			Why:   "The head ends at the first thing that does not belong in it, such as an <img>, a <div> or loose text. Search engines may ignore the title, description or hreflang that follow.",
			Fix:   "Move what the evidence names into the <body>. It is often part of a tracking snippet, or an error message printed before the page.",
			logic: onContent(headEndsEarly),
		},
		{
			ID: "response-slow", Severity: Warning, Title: "Server is slow to answer",
			Why:        "Visitors see nothing until the first byte arrives, and search engines crawl fewer pages of a slow site.",
			Fix:        "Cache the page, or find the slow database query or outside service behind it. This is one measurement, made during a crawl, so try the page again first.",
			Thresholds: []Threshold{{Name: "response-slow", Default: 800, Unit: "ms"}},
			logic:      responseSlow,
		},
		{
			ID: "page-http", Severity: Warning, Title: "Pages are served without encryption", Touches: TouchesSite, AcrossPages: true,
			Why:   "Browsers mark http pages as “Not secure”, anyone on the way can read or change them, and Google prefers https.",
			Fix:   "Install a certificate (most hosting providers offer a free one), redirect every http URL to https with a 301, and change your links to match.",
			logic: pageHTTP,
		},
		{
			ID: "viewport-missing", Severity: Warning, Title: "Page is not set up for phones",
			Why: "Without a viewport tag, phones show the desktop layout shrunk until it is too small to read. Google judges a site by how it looks on a phone.",
			Fix: "Add <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"> to the head, and check that the layout fits a narrow screen.",
			logic: onContent(func(r *run, d *document) {
				if d.facts.Viewport == "" {
					r.reportLack(d.urlRow, `no <meta name="viewport">, or an empty one`)
				}
			}),
		},
		{
			ID: "certificate-expiring", Severity: Warning, Title: "Certificate is about to expire", Touches: TouchesSite, AcrossPages: true,
			Why:        "Once it has expired, browsers show a full-page warning in place of the site. Automatic renewal normally happens weeks earlier, so it may have stopped working.",
			Fix:        "Renew the certificate now, and find out why that did not happen by itself. Certificates that last only days by design need nothing.",
			Thresholds: []Threshold{{Name: "certificate-expiring", Default: 14, Unit: "days"}},
			logic:      certificateExpiring,
		},
		{
			ID: "uncompressed", Severity: Notice, Title: "Pages are sent without compression", Touches: TouchesSite, AcrossPages: true,
			Why:        "Compressed HTML is a fraction of the size, so pages appear sooner, above all on a mobile connection.",
			Fix:        "Switch on gzip or Brotli for HTML, CSS and JavaScript in the web server or CDN.",
			Thresholds: []Threshold{{Name: "uncompressed", Default: 2048, Unit: "bytes"}},
			logic:      uncompressed,
		},
		{
			ID: "charset-missing", Severity: Notice, Title: "Page does not state its character encoding",
			Why: "Browsers and search engines have to guess, and a wrong guess garbles accents, currency signs and other alphabets.",
			Fix: "Put <meta charset=\"utf-8\"> first in the head, or add charset=utf-8 to the Content-Type header. Name the encoding that the page is really saved in.",
			logic: onContent(func(r *run, d *document) {
				if !d.facts.CharsetDeclared && d.ContentType == "text/html" { // XHTML is UTF-8 by definition
					r.reportLack(d.urlRow, "no charset in the Content-Type header or the page; it was read as %s", d.facts.Charset)
				}
			}),
		},
		{
			ID: "no-conditional-get", Severity: Notice, Title: "Server sends unchanged pages again in full", Touches: TouchesSite,
			Why:   "Browsers and search engines can ask whether a page has changed, and skip the download if not. Without that, every return visit costs the whole page.",
			Fix:   "Have the server or CDN send an ETag or Last-Modified header, and answer 304 when a request shows that the page is unchanged.",
			logic: noConditionalGet,
		},
		{
			ID: "hsts-missing", Severity: Notice, Title: "Browsers are not told to always use https", Touches: TouchesSite, AcrossPages: true,
			Why:   "Without the Strict-Transport-Security header, a visit that begins with an http link is unencrypted until the redirect, and can be diverted on a public network.",
			Fix:   "Once the whole site works on https, send the header Strict-Transport-Security: max-age=31536000. Try a small max-age first, since browsers remember it.",
			logic: hstsMissing,
		},
	}
}

func htmlTooLarge(r *run) {
	const megabyte = 1 << 20 // Google does not say which it means, and the larger cannot raise a false alarm
	most := r.threshold("html-too-large") * megabyte
	onContentRow(func(r *run, row *urlRow) {
		if float64(row.Bytes) > most {
			r.report(row, "%.1f MB of HTML before compression", float64(row.Bytes)/megabyte)
		} else if row.Flags.Has(page.Truncated) && row.Bytes >= r.Setup.MaxBodyBytes {
			r.unchecked(row, "--max-body cut the page short")
		}
	})(r)
}

func responseSlow(r *run) {
	longest := time.Duration(r.threshold("response-slow") * float64(time.Millisecond))
	onRow(func(row *urlRow) bool {
		return servesPage(row) && (row.FirstByte >= 0 || row.Flags.Has(page.NotModified))
	}, func(r *run, row *urlRow) {
		if row.Flags.Has(page.NotModified) {
			r.unchecked(row, "the page answered 304 Not Modified, which does not show how long it takes to make")
		} else if row.FirstByte > longest {
			r.report(row, "first byte after %s ms", termtext.Number(int(row.FirstByte.Milliseconds())))
		}
	})(r)
}

// headEndsEarly passes over what works as well in the body, such as a stylesheet, and a canonical, which has its own check.
func headEndsEarly(r *run, d *document) {
	var lost []string
	for _, name := range d.facts.HeadLost {
		if name == "title" || name == "meta name=description" || isRobotsMeta(name) || isAlternateLink(name) {
			lost = append(lost, "<"+name+">")
		}
	}
	if len(lost) > 0 {
		r.report(d.urlRow, "%s ends the head before %s", headEnder(d.facts), strings.Join(lost, ", "))
	}
}

func headEnder(facts *page.Facts) string {
	if facts.HeadEndedBy == "text" {
		return "loose text"
	}
	return "<" + facts.HeadEndedBy + ">"
}

// isRobotsMeta and isAlternateLink judge a name in Facts.HeadLost.
func isRobotsMeta(name string) bool {
	return name == "meta name=robots" || name == "meta name=googlebot"
}

func isAlternateLink(name string) bool { return name == "link rel=alternate hreflang" }
