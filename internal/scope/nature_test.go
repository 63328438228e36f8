package scope

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestNatureOf(t *testing.T) {
	const site = "https://shop.test"
	first := NatureOf(site + "/tents/")
	for _, c := range []struct {
		target                 weburl.URL
		session                string
		paged, series, listing bool
		filters                int
	}{
		{target: "/tents/page/2/", paged: true, series: true, listing: true},
		{target: "/tents/?page=3", paged: true, series: true, listing: true},
		{target: "/tents/?colour=red&size=2&page=3", paged: true, listing: true, filters: 2},
		{target: "/tents/?id=7"},
		{target: "/tents/?PHPSESSID=1", session: "PHPSESSID", series: true, listing: true},
		{target: "/(S(abc123))/tents/", session: "(S(…))", series: true, listing: true},
	} {
		n := NatureOf(site + c.target)
		if n.Session != c.session || n.Paged != c.paged || n.Filters != c.filters ||
			(n.Series == first.Series) != c.series || (n.Listing == first.Listing) != c.listing || !MayVary(site+c.target) {
			t.Errorf("%s: got %+v", c.target, n)
		}
	}
}
