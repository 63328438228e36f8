package scope

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// crawl walks an endless site level by level. It returns how many pages were admitted, and the refusals.
func crawl(t *testing.T, flags, start string, links func(target string) []string) (pages int, refusals []string) {
	t.Helper()
	s := scopeOf(t, shop+" "+flags)
	traps, seen, refused := s.NewTraps(), map[string]bool{start: true}, map[string]bool{}
	for level := []string{start}; len(level) > 0; {
		var next []string
		for _, target := range level {
			u := weburl.URL(shop + target)
			v, label := s.Trap(u)
			if v.Reason == "" {
				counts := traps.Counts(u)
				if v, label = traps.Admit(u); v.Reason != "" && !counts {
					t.Fatalf("%s is refused, but Counts promised otherwise", u)
				}
			}
			if v.Reason != "" {
				refused[v.Detail+" "+strings.TrimPrefix(label, shop)] = true
				continue
			}
			if pages++; pages > 20_000 {
				t.Fatalf("the trap has not ended at %s", u)
			}
			for _, link := range links(target) {
				if !seen[link] {
					seen[link], next = true, append(next, link)
				}
			}
		}
		slices.Sort(next)
		level = next
	}
	return pages, slices.Sorted(maps.Keys(refused))
}

func TestCalendarsEnd(t *testing.T) {
	for layout, label := range map[string]string{
		"/calendar/2006/01/02":                           "/calendar/*",
		"/calendar/2006/1":                               "/calendar/*",
		"/kalender/20060102/":                            "/kalender/*/",
		"/events/2006-01-02/":                            "/events/*/",
		"/agenda/02-01-2006":                             "/agenda/*",
		"/rooms?date=2006-01-02":                         "/rooms?date=*",
		"/rooms?id=x&at=2006-01-02":                      "/rooms?id=x&at=*",
		"/cal.php?month=1&year=2006":                     "/cal.php?month=*&year=*",
		"/cal.php?month=January&year=2006":               "/cal.php?month=*&year=*",
		"/events/20060102":                               "/events/*",
		"/events/200601/":                                "/events/*/",
		"/events?d=20060102":                             "/events?d=*",
		"/whats-on/2006-01-02":                           "/whats-on/*",
		"/calendar/2006/January":                         "/calendar/*",
		"/calendar/2006/Jan/2":                           "/calendar/*",
		"/events/January-2006/":                          "/events/*/",
		"/agenda/2-January-2006":                         "/agenda/*",
		"/component/jevents/day.listevents/2006/01/02/-": "/component/jevents/day.listevents/*/-",
	} {
		pages, refusals := crawl(t, "", time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC).Format(layout), func(target string) []string {
			day, err := time.Parse(layout, target)
			if err != nil {
				t.Fatal(err)
			}
			return []string{day.AddDate(0, 1, 0).Format(layout), day.AddDate(0, -1, 0).Format(layout)}
		})
		if want := "--trap-dates 400 " + label; pages != 400 || !slices.Equal(refusals, []string{want}) {
			t.Errorf("%s: %d pages and %q, want 400 and %q", layout, pages, refusals, want)
		}
	}
}

func TestAnUnnamedCalendarEndsOutsideTheArchiveYears(t *testing.T) {
	const layout = "/rooms/2006/01/"
	pages, _ := crawl(t, "", "/rooms/2026/05/", func(target string) []string {
		month, _ := time.Parse(layout, target)
		return []string{month.AddDate(0, 1, 0).Format(layout), month.AddDate(0, -1, 0).Format(layout)}
	})
	if want := 50*12 + 400; pages != want {
		t.Errorf("%d pages, want %d", pages, want)
	}
}

func TestCountersEnd(t *testing.T) {
	for format, want := range map[string]string{
		"/list?page=%d":                  "--trap-series 50 /list*",
		"/list/page/%d/":                 "--trap-series 50 /list/*",
		"/list?color=red&offset=%d":      "--trap-series 50 /list*",
		"/list?r=%d":                     "--trap-series 50 /list?*r=*",
		"/calendar?week=%d":              "--trap-dates 50 /calendar?week=*",
		"/calendar/%d":                   "--trap-dates 50 /calendar/*",
		"/a?PHPSESSID=%d":                "--trap-copies 50 /a*",
		"/a?id=1&sid=0123456789abcdef%d": "--trap-copies 50 /a*",
		"/a;jsessionid=%d":               "--trap-copies 50 /a*",
		"/(S(abc%d))/a":                  "--trap-copies 50 /a*",
	} {
		n := 0
		next := func(string) []string { n++; return []string{fmt.Sprintf(format, n)} }
		pages, refusals := crawl(t, "--trap-series 50 --trap-dates 50 --trap-copies 50", next("")[0], next)
		if pages != 50 || !slices.Equal(refusals, []string{want}) {
			t.Errorf("%s: %d pages and %q, want 50 and %q", format, pages, refusals, want)
		}
	}
}

func TestFacetsEnd(t *testing.T) {
	for _, names := range []string{"color size brand fit sole width", "color_id size_id brand_id filter_a filter_b p"} {
		pages, refusals := crawl(t, "", "/shoes?", func(target string) (links []string) {
			for name := range strings.FieldsSeq(names) {
				for value := 1; value <= 5 && !strings.Contains(target, "&"+name+"="); value++ {
					links = append(links, fmt.Sprintf("%s&%s=%d", target, name, value))
				}
			}
			return links
		})
		if pages < 1000 || pages > 1500 || !slices.Contains(refusals, "--trap-variants 1000 /shoes?*") {
			t.Errorf("%s: %d pages and %q", names, pages, refusals)
		}
	}
}

func TestValuesJoinedInOneParameterAreCombinations(t *testing.T) {
	pages, _ := crawl(t, "--trap-variants 30", "/shoes?tags=", func(target string) (links []string) {
		for tag := range 10 {
			links = append(links, target+strconv.Itoa(tag)+",")
		}
		return links
	})
	if want := 1 + 10 + 30; pages != want {
		t.Errorf("%d pages, want %d", pages, want)
	}
}

func TestGrowingPathsEnd(t *testing.T) {
	for _, c := range []struct {
		words, most int
		repeat      bool
	}{{1, 4, true}, {2, 40, true}, {12, 3000, true}, {12, 4000, false}} {
		pages, refusals := crawl(t, "", "/shop/", func(target string) (links []string) {
			for i := range c.words {
				if word := "dir" + string(rune('a'+i)) + "/"; c.repeat || !strings.Contains(target, word) {
					links = append(links, target+word)
				}
			}
			return links
		})
		if pages > c.most || len(refusals) == 0 {
			t.Errorf("%+v: %d pages and %q", c, pages, refusals)
		}
	}
}

func TestLargeOrdinarySitesAreNotCut(t *testing.T) {
	numbered := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, n) }
	}
	dated := func(layout string) func(int) string {
		return func(n int) string { return time.Date(1995, 1, 1+n, 0, 0, 0, 0, time.UTC).Format(layout) }
	}
	for _, c := range []struct {
		pages int
		url   func(int) string
	}{
		{50_000, numbered("/product?id=%d")},
		{50_000, numbered("/p/%d")},
		{12_000, numbered("/p/19%04d")},
		{12_000, numbered("/?p=%d")},
		{12_000, numbered("/events/%d")},
		{12_000, numbered("/thread/%d/7")},
		{12_000, numbered("/story.php?sid=%d")},
		{12_000, numbered("/index.php?title=Article_%d")},
		{12_000, numbered("/index.php?route=product/product&path=20&product_id=%d")},
		{12_000, numbered("/viewtopic.php?f=2&t=%d&start=20")},
		{12_000, numbered("/show?artikelnr=%d&tab=1&currency=eur")},
		{9_000, numbered("/show?unknown=%d&tab=1")},
		{12_000, numbered("/shop/men/shoes/boots/boot-%d/")},
		{12_000, numbered("/api/java.base/java/util/concurrent/class-use/Class%d.html")},
		{2_000, numbered("/calendar/2026/05/04/1000%d")},
		{2_000, numbered("/events/2026-05-04/concert-%d")},
		{12_000, numbered("/events/2026%04d")},
		{12_000, numbered("/events/20%04d")},
		{9_000, numbered("/events?ref=2026%04d")},
		{12_000, numbered("/brand/maker-%d/")},
		{12_000, numbered("/shoes/brand-acme/color-red/boot-%d")},
		{12_000, numbered("/parts/filter/oil/part-%d")},
		{12_000, numbered("/news?tx_news[uid]=%d&cHash=%032[1]x")},
		{9_000, numbered("/show?key=a%031x")},
		{12_000, numbered("/p/%d?from=a%031[1]x")},
		{2_000, dated("/events/20060102/concert-2-Jan-2006-in-20060102x")},
		{600, dated("/blog/2006/January/2/")},
		{600, dated("/blog?year=2006&month=January&day=2")},
		{3_000, func(n int) string { return fmt.Sprintf("/events/%d/%d", 2000+n/100, 13+n%100) }},
		{10_000, func(n int) string { return fmt.Sprintf("/people/First%d+Last%d", n/100, n%100) }},
		{10_000, func(n int) string { return fmt.Sprintf("/places/town%d,region%d.html", n/100, n%100) }},
		{2_250, func(n int) string { return fmt.Sprintf("/parts?make=m%d&model=x%d&year=%d", n/225, n/15%15, 2005+n%15) }},
		{9_000, numbered("/blog/page/%d/")},
		{9_000, numbered("/shoes?sort=price&page=%d")},
		{11_000, dated("/2006/01/02/")},
		{11_000, dated("/blog/2006/01/02/notes/")},
		{11_000, dated("/archive?date=2006-01-02")},
		{11_000, dated("/news?year=2006&month=1&day=2")},
		{10_000, func(n int) string {
			return fmt.Sprintf("/shop/all/items/by/%d/%d/%d/%d/", n/1000, n/100%10, n/10%10, n%10)
		}},
		{10_000, func(n int) string { return fmt.Sprintf("/en/flights/city%d/city%d/", n/100, n%100) }},
	} {
		s := scopeOf(t, shop)
		traps := s.NewTraps()
		for n := range c.pages {
			u := weburl.URL(shop + c.url(n))
			// Page has no memory, so a sample does for it.
			if v, _ := traps.Admit(u); v.Reason != "" || n%97 == 0 && s.Page(u).Reason != "" {
				t.Errorf("%s is refused: %+v %+v", u, v, s.Page(u))
				break
			}
		}
	}
}

func TestOneTrapLeavesTheRestOfTheSiteAlone(t *testing.T) {
	traps := scopeOf(t, shop+" --trap-variants 1 --trap-series 3").NewTraps()
	var refused []string
	for target := range strings.FieldsSeq(`/shoes?a=1 /shoes?b=1 /shoes?a=1&b=1 /shoes?b=1&a=1 /shoes?a=2&b=1 /hats?a=1&b=1
		/shoes?a=1&page=2 /shoes?a=1&page=3 /shoes?a=1&page=4 /shoes?a=1&page=5 /shoes?page=2`) {
		if v, _ := traps.Admit(at(t, target)); v.Reason != "" {
			refused = append(refused, target)
		}
	}
	if want := []string{"/shoes?b=1&a=1", "/shoes?a=1&page=5"}; !slices.Equal(refused, want) {
		t.Errorf("refused %q, want %q", refused, want)
	}
}

func TestLimitsOfZeroAreOff(t *testing.T) {
	traps := scopeOf(t, shop+" --trap-copies 0 --trap-dates 0 --trap-variants 0 --trap-series 0").NewTraps()
	for n := range 1500 {
		u := at(t, fmt.Sprintf("/calendar/a/a/b/%d?x=%d&y=%d&page=%[1]d&phpsessid=%[1]d", n, n%40, n/40))
		if v, _ := traps.Admit(u); v.Reason != "" || traps.Counts(u) {
			t.Fatalf("%s is counted: %+v", u, v)
		}
	}
}

func TestTallyIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	var counts tally[int]
	counts.put(0, 7)
	for k := key(1); k < 3*generation; k++ {
		if counts.put(k, 1); k%(generation/2) == 0 {
			counts.get(0)
		}
	}
	if n, _ := counts.get(0); n != 7 || len(counts.recent)+len(counts.older) > 2*generation {
		t.Errorf("the count in use is %d, among %d", n, len(counts.recent)+len(counts.older))
	}
}
