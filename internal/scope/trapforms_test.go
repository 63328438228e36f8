package scope

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestCalendarsOfOtherSystemsEnd(t *testing.T) {
	epoch := func(format string) func(time.Time) string {
		return func(day time.Time) string { return fmt.Sprintf(format, day.Unix()) }
	}
	named := func(names string) func(time.Time) string {
		return func(day time.Time) string {
			return fmt.Sprintf("/kalender/%d/%s", day.Year(), strings.Fields(names)[day.Month()-1])
		}
	}
	for _, c := range []struct {
		label string
		url   func(time.Time) string
	}{
		{"/calendar/view.php?view=day&time=*", epoch("/calendar/view.php?view=day&time=%d")},
		{"/events?t=*", epoch("/events?t=%d000")},
		{"/events?start=*", epoch("/events?start=%d")},
		{"/kalender/*", named("januar februar m%C3%A4rz april mai juni juli august september oktober november dezember")},
		{"/kalender/*", named("januari februari maart april mei juni juli augustus september oktober november december")},
		{"/termine?tx_cal%5Bgetdate%5D=*", func(day time.Time) string {
			return fmt.Sprintf("/termine?tx_cal%%5Bgetdate%%5D=%s&cHash=%032x", day.Format("20060102"), day.Unix())
		}},
	} {
		day := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
		pages, refusals := crawl(t, "", c.url(day), func(string) []string {
			day = day.AddDate(0, 1, 0)
			return []string{c.url(day)}
		})
		if want := "--trap-dates 400 " + c.label; pages != 400 || !slices.Equal(refusals, []string{want}) {
			t.Errorf("%d pages and %q, want 400 and %q", pages, refusals, want)
		}
	}
}

func TestRandomValuesEnd(t *testing.T) {
	const sitePages, copies, series = 20, 6, 100
	for query, shared := range map[string]int{
		"_=%d": 0, "t=%d": 0, "ts=%d": 0, "v=%d": 0, "rand=%x": 0, "nocache=%d": 0, "x=0.%d": 0, "0.%d": 0,
		"x=%d": series, "x=%x": series, "%d": series,
	} {
		random := rand.New(rand.NewPCG(1, 2))
		pages, _ := crawl(t, fmt.Sprint("--trap-series ", series), "/", func(string) (links []string) {
			for n := range sitePages {
				links = append(links, fmt.Sprintf("/p%d?"+query, n, 1e12+random.Int64N(1e12)))
			}
			return links
		})
		if want := 1 + sitePages*copies + shared; pages != want {
			t.Errorf("?%s: %d pages, want %d", query, pages, want)
		}
	}
}

func TestFiltersInThePathEnd(t *testing.T) {
	names, chosen := []string{"brand", "color", "material", "size"}, regexp.MustCompile(`v\d\d`)
	joined := func(separator, end string) func([]string) string {
		return func(values []string) string { return "/shoes/" + strings.Join(values, separator) + end }
	}
	directories := func(start, format string) func([]string) string {
		return func(values []string) string {
			byName := map[string][]string{}
			for _, value := range values {
				name := names[value[1]-'0']
				byName[name] = append(byName[name], value)
			}
			path := start
			for _, name := range slices.Sorted(maps.Keys(byName)) {
				path += fmt.Sprintf(format, name, strings.Join(byName[name], ","))
			}
			return path
		}
	}
	for _, url := range []func([]string) string{
		joined("+", ""), joined(",", "/"), joined("%2B", ".html"),
		directories("/shoes/", "%s-%s/"), directories("/shoes", "/%s/%s"), directories("/shoes/filter", "/%s/%s"),
	} {
		pages, refusals := crawl(t, "", "/shoes/", func(target string) (links []string) {
			for n := range 24 {
				values, value := chosen.FindAllString(target, -1), fmt.Sprintf("v%d%d", n/6, n%6)
				if !slices.Contains(values, value) {
					links = append(links, url(slices.Sorted(slices.Values(append(values, value)))))
				}
			}
			return links
		})
		// One property's own values make a few combinations beside those of the listing.
		if pages < 1000 || pages > 1300 || !slices.Equal(refusals, []string{"--trap-variants 1000 /shoes/*"}) {
			t.Errorf("%s: %d pages and %q", url([]string{"v00", "v10"}), pages, refusals)
		}
	}
}

func TestPlaceholdersThatKeepGrowingEnd(t *testing.T) {
	pages, refusals := crawl(t, "", "/cars/", func(target string) []string { return []string{target + "all/", target + "any/", target + "-/"} })
	if pages > 100 || len(refusals) == 0 {
		t.Errorf("%d pages and %q", pages, refusals)
	}
}

func TestTheYearsOfCombinationsEnd(t *testing.T) {
	traps := scopeOf(t, shop+" --trap-variants 1 --trap-series 3").NewTraps()
	for year := 2020; year <= 2024; year++ {
		v, _ := traps.Admit(at(t, fmt.Sprint("/parts?make=a&model=b&year=", year)))
		if refused := v.Detail == "--trap-series 3"; refused != (year == 2024) || !refused && v.Reason != "" {
			t.Errorf("%d gets %+v", year, v)
		}
	}
}
