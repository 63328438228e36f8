package crawl

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// EntryError says in one sentence why a crawl cannot begin, and what to do.
type EntryError struct {
	message string
	// NoAnswer says that nothing spoke the URL's protocol there, so that the other scheme may be worth a try.
	// It is never set after a certificate was refused.
	NoAnswer bool
}

func (e *EntryError) Error() string { return e.message }

func refuse(format string, args ...any) *EntryError {
	return &EntryError{message: fmt.Sprintf(format, args...)}
}

func (c *Crawler) failed(u weburl.URL, failure page.Reason, detail string, badCertificate bool) *EntryError {
	if failure == page.Blocked {
		return refuse("a firewall keeps the crawler from %s (%s); %s", u.Display(), detail, c.allowListAdvice())
	}
	advice, noAnswer := "check the address and that the site is up", true
	switch {
	case failure == page.DNSFailed:
		advice, noAnswer = "check the spelling, or give its address with --resolve", false
	case failure == page.ProxyFailed:
		advice, noAnswer = "check --proxy, or the HTTPS_PROXY and HTTP_PROXY variables", false
	case failure == page.PrivateAddress:
		advice, noAnswer = "use --allow-private if that is meant", false
	case badCertificate:
		advice, noAnswer = "mend the certificate, or use --insecure if you trust this server", false
	case failure == page.TLSFailed:
		advice = "check whether the address should start with http://"
	case failure == page.TimedOut:
		advice = "check that the site is up, or raise --timeout"
	}
	err := refuse("cannot reach %s: %s; %s", u.Display(), detail, advice)
	err.NoAnswer = noAnswer
	return err
}

func (c *Crawler) answered(u weburl.URL, status int) *EntryError {
	advice := "check the address, or name another entry page with --start"
	switch {
	case status == http.StatusUnauthorized:
		advice = c.passwordAdvice()
	case status == http.StatusForbidden, status == http.StatusTooManyRequests:
		advice = "if it opens in a browser, " + c.allowListAdvice()
	case status >= http.StatusInternalServerError:
		advice = "try again when the site is back"
	case page.IsRedirect(status):
		advice = "its Location header is missing or no web address, so " + advice
	}
	return refuse("%s answered %s; %s", u.Display(), statusText(status), advice)
}

func (c *Crawler) passwordAdvice() string {
	if c.setup.User == "" {
		return "give a name and password with --user"
	}
	return "check the name and password given with --user"
}

func (c *Crawler) allowListAdvice() string {
	return fmt.Sprintf("ask whoever runs the site to allow-list this machine's IP address or the user agent %q", c.setup.UserAgent)
}

func statusText(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}
