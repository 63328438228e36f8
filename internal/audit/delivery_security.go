package audit

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// notPublicNote is why a site that is being developed is spared advice about https.
const notPublicNote = "%s is not a public site, so it need not be set up for https"

// onPrivateNetwork reports whether a URL's address or name shows that it is not on the open Internet. For http,
// --resolve shows it too: on https the site is one about to go live.
func (s *site) onPrivateNetwork(u weburl.URL) bool {
	name := strings.TrimSuffix(u.Hostname(), ".")
	addr, isAddress := u.Addr()
	if resolved, err := netip.ParseAddrPort(s.Setup.Resolve[name+":"+cmp.Or(u.Port(), "80")]); err == nil && u.Scheme() == "http" {
		addr, isAddress = resolved.Addr(), true
	}
	if isAddress {
		carrierNAT := netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)
		return !addr.IsGlobalUnicast() || addr.IsPrivate() || carrierNAT.Contains(addr.Unmap())
	}
	return !strings.Contains(name, ".") || slices.ContainsFunc([]string{".localhost", ".local", ".internal", ".lan", ".home.arpa"},
		func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func pageHTTP(r *run) {
	onHost(servesHTML, func(d *document) bool { return d.URL.Scheme() == "http" }, func(r *run, host *hostTally) {
		switch u := host.first.URL; {
		case host.faulty == 0:
		case r.onPrivateNetwork(u):
			r.unchecked(host.first, notPublicNote, u.Host())
		case !r.isReportedTwin(u):
			r.report(host.first, "%s serves %s on http without a redirect to https", u.Host(), termtext.Count(host.count, "page"))
		}
	})(r)
}

// isReportedTwin reports whether host-variants has the finding for an http URL's origin.
func (s *site) isReportedTwin(u weburl.URL) bool {
	twin, exists := plainTwin(s.Info.Entry)
	entry := s.find(s.Info.Entry)
	if !exists || entry == nil || !s.isEntryPage(entry) || twin.Origin() != u.Origin() {
		return false
	}
	as := s.ruleOnTwin(entry, twin)
	return as.text != "" && !as.unknown
}

// hstsMissing is content with one page that has the header, since browsers remember it for the host. A public site
// on http is page-http's business.
func hstsMissing(r *run) {
	onHost(func(d *document) bool {
		return servesHTML(d) && (d.URL.Scheme() == "https" || r.onPrivateNetwork(d.URL))
	}, func(d *document) bool {
		return !keepsToHTTPS(d.details.Header.Get("Strict-Transport-Security"))
	}, func(r *run, host *hostTally) {
		u := host.first.URL
		switch _, isAddress := u.Addr(); {
		case r.onPrivateNetwork(u):
			r.unchecked(host.first, notPublicNote, u.Host())
		case isAddress:
			r.unchecked(host.first, "browsers ignore the header from an IP address")
		case host.faulty == host.count:
			r.report(host.first, "no page of %s has a Strict-Transport-Security header with a max-age above 0", u.Host())
		}
	})(r)
}

// keepsToHTTPS reads a Strict-Transport-Security header (RFC 6797 section 6.1).
func keepsToHTTPS(header string) bool {
	for directive := range strings.FieldsFuncSeq(header, func(r rune) bool { return r == ';' || r == ',' }) {
		if name, value, _ := strings.Cut(directive, "="); strings.EqualFold(strings.TrimSpace(name), "max-age") {
			seconds, err := strconv.ParseUint(strings.Trim(value, "\" \t"), 10, 64)
			return err == nil && seconds > 0
		}
	}
	return false
}

func isSecurePage(d *document) bool { return d.URL.Scheme() == "https" && servesHTML(d) }

// mixedContent reports the file, which a template may put on every page.
func mixedContent(r *run) {
	var plain []*urlRow
	secure := false
	for _, row := range r.rows[1:] {
		if row.URL.Scheme() == "http" && !namesOwnComputer(row.URL) {
			plain = append(plain, row)
		} else if row.URL.Scheme() == "https" && row.HTML {
			secure = true
			r.judge()
		}
	}
	if !secure {
		return
	}
	all := r.gatherReferrals(plain, func(d *document, l *page.Link) bool {
		return (l.Embeds() || l.Type == page.LinkFrame) && !l.Type.Guessed() && !d.facts.UpgradesRequests && isSecurePage(d)
	})
	r.atEnd(func() {
		for _, row := range plain {
			if where, _ := all.to(row); where != "" {
				r.report(row, "loaded over http%s", where)
			}
		}
	})
}

// formInsecure reports each http address that secure pages send forms to, and each host that asks for a password on http.
func formInsecure(r *run) {
	actions, logins := map[weburl.URL]*rowTally{}, map[string]*rowTally{}
	onPage(func(d *document) bool { return len(d.facts.Forms) > 0 && servesHTML(d) }, func(_ *run, d *document) {
		var sentTo []weburl.URL
		login := false
		for _, form := range d.facts.Forms {
			login = login || form.Password && d.URL.Scheme() == "http"
			if form.Action != "" && form.Action.Scheme() == "http" && form.Method != "dialog" && !namesOwnComputer(form.Action) &&
				isSecurePage(d) && !d.facts.UpgradesRequests {
				// The query often names the page to return to.
				sentTo = append(sentTo, weburl.URL(form.Action.Origin()+form.Action.Path()))
			}
		}
		slices.Sort(sentTo)
		for _, action := range slices.Compact(sentTo) {
			tallyRow(actions, action, d.urlRow)
		}
		if login {
			tallyRow(logins, d.URL.Origin(), d.urlRow)
		}
	})(r)
	r.atEnd(func() {
		for action, pages := range actions {
			r.reportURL(action, "receives, over http, a form on %s%s", pages.first.URL, andOthers(pages.count-1))
		}
		for _, pages := range logins {
			if u := pages.first.URL; r.onPrivateNetwork(u) {
				r.unchecked(pages.first, notPublicNote, u.Host())
			} else {
				r.report(pages.first, "asks for a password over http, on this page%s", andOthers(pages.count-1))
			}
		}
	})
}
