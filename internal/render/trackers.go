package render

import (
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// trackerHosts count visits, record sessions or sell advertisements, each with its subdomains. No host that
// serves libraries or content belongs here.
const trackerHosts = ` google-analytics.com analytics.google.com googletagmanager.com googletagservices.com
 googleadservices.com googlesyndication.com doubleclick.net adservice.google.com googleoptimize.com
 connect.facebook.net bat.bing.com clarity.ms ads.linkedin.com snap.licdn.com ads-twitter.com analytics.twitter.com
 analytics.tiktok.com ct.pinterest.com sc-static.net tr.snapchat.com alb.reddit.com mc.yandex.ru mc.yandex.com hm.baidu.com
 hotjar.com hotjar.io mouseflow.com fullstory.com crazyegg.com luckyorange.com luckyorange.net smartlook.com smartlook.cloud
 inspectlet.com contentsquare.net logrocket.io lr-ingest.io cdn.segment.com api.segment.io mxpnl.com api.mixpanel.com
 api-js.mixpanel.com cdn.amplitude.com api.amplitude.com api2.amplitude.com heapanalytics.com i.posthog.com rudderlabs.com
 plausible.io cdn.usefathom.com simpleanalyticscdn.com matomo.cloud innocraft.cloud piwik.pro cloud.umami.is api.pirsch.io
 gc.zgo.at goatcounter.com statcounter.com static.getclicky.com in.getclicky.com histats.com etracker.com etracker.de
 wt-safetag.com wt-eu02.net ioam.de xiti.com cloudflareinsights.com vercel-insights.com va.vercel-scripts.com
 stats.wp.com pixel.wp.com monorail-edge.shopifysvc.com hs-analytics.net hsadspixel.net track.hubspot.com
 munchkin.marketo.net pi.pardot.com static-tracking.klaviyo.com omtrdc.net 2o7.net demdex.net everesttech.net
 scorecardresearch.com quantserve.com chartbeat.com chartbeat.net parsely.com nr-data.net js-agent.newrelic.com
 ingest.sentry.io ingest.us.sentry.io ingest.de.sentry.io browser-intake-datadoghq.com browser-intake-datadoghq.eu go-mpulse.net
 criteo.com criteo.net taboola.com outbrain.com adnxs.com adsrvr.org adform.net adroll.com amazon-adsystem.com
 pubmatic.com rubiconproject.com openx.net casalemedia.com moatads.com dwin1.com `

// trackerTargets matches the paths and queries of trackers that run on, or are passed through, any host.
var trackerTargets = regexp.MustCompile(strings.Join([]string{
	// Matomo, under its own names or any other.
	`/(matomo|piwik)\.(js|php)(\?|$)`, `[?&]idsite=\d+&(.*&)?rec=1(&|$)`, `/js/container_\w{8}\.js(\?|$)`,
	// Google Analytics and Tag Manager.
	`/(gtm|gtag)\.js(\?|$)`, `/gtag/(js|destination)\?`, `[?&]id=GTM-[A-Z0-9]{4,}(&|$)`, `/[gj]/collect\?`, `[?&]tid=(G|UA)-[A-Z0-9-]{4,}(&|$)`,
	// Plausible, Facebook and Adobe.
	`/plausible(\.[\w-]+)*\.js(\?|$)`, `/fbevents\.js(\?|$)`, `^/b/ss/`,
	// What Cloudflare, Vercel and Shopify add to a site.
	`^/cdn-cgi/(rum|zaraz/)`, `^/_vercel/(speed-)?insights/`, `^/\.well-known/shopify/monorail/`, `^/(wpm|web-pixels)@`, `/trekkie\.storefront\.`,
	// WordPress counters.
	`^/wp-json/(wp-statistics/v\d+/(hit|online)|burst/v\d+/track|iawp/search)`, `/koko-analytics-collect\.php`, `[?&]action=koko_analytics_collect`,
}, "|"))

// isTracker reports whether a request of the page at home would count a visit.
func isTracker(u, home weburl.URL, body []byte) bool {
	if trackerTargets.MatchString(u.Target()) || isPageView(body) {
		return true
	}
	// A tracker's own website needs its scripts like any other.
	own := "." + home.Hostname()
	for host, more := u.Hostname(), true; more; _, host, more = strings.Cut(host, ".") {
		if listed(host) && !strings.HasSuffix(own, "."+host) {
			return true
		}
	}
	return false
}

func listed(host string) bool {
	return strings.Contains(trackerHosts, " "+host+" ") || strings.Contains(trackerHosts, " "+host+"\n")
}

// pageView matches the reports of Plausible, Umami and Matomo, which proxies take at any path.
var pageView = regexp.MustCompile(`^\{"(n|name)":"(pageview|engagement)"|^\{"type":"event","payload":\{.*"website":|(^|[?&])idsite=\d+&(.*&)?rec=1`)

func isPageView(body []byte) bool { return pageView.Match(body[:min(len(body), 4<<10)]) }
