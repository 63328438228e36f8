package e2e

import (
	"slices"
	"strconv"
	"strings"
)

// trap is a row of pages, each linking the next, that a limit cuts.
type trap struct {
	setting string
	// At this limit the first two URLs pass, and at the next one the third too.
	limit int
	urls  []string
}

func traps() []trap {
	long := func(length int) string { return "/" + strings.Repeat("x", length-len(shop+"/")) }
	return []trap{
		{"trap-directories", 2, list("/a/", "/a/b/", "/a/b/c/", "/a/b/c/d/")},
		{"trap-repeats", 2, list("/shop/x", "/shop/shop/x", "/shop/shop/shop/x", "/shop/shop/shop/shop/x")},
		{"trap-length", 61, list(long(60), long(61), long(62), long(63))},
		{"trap-copies", 2, numbered("/basket?PHPSESSID=f00%d", 4)},
		{"trap-copies", 2, list("/red/big/wool/hat/", "/big/red/wool/hat/", "/wool/big/red/hat/", "/hat/big/red/wool/")},
		{"trap-dates", 2, numbered("/calendar/2026/0%d", 4)},
		{"trap-dates", 2, numbered("/events?date=2026-05-0%d", 4)},
		{"trap-copies", 2, numbered("/offers?_=178027200000%d", 4)},
		{"trap-dates", 2, numbered("/events/2026060%d", 4)},
		{"trap-dates", 2, numbered("/calendar/view.php?view=day&time=178%d272000", 4)},
		{"trap-dates", 2, list("/agenda/2026/mei", "/agenda/2026/juni", "/agenda/2026/juli", "/agenda/2026/augustus")},
		{"trap-series", 2, numbered("/shoes?page=%d", 4)},
		{"trap-series", 2, numbered("/shoes?colour=c%d", 4)},
		// The first URL brings every value, so only the others are combinations.
		{"trap-variants", 1, list("/hats?colour=red&size=m&brand=a", "/hats?colour=red&size=m", "/hats?colour=red&brand=a", "/hats?size=m&brand=a")},
	}
}

// shop leads into the trap from /entrance.
func (t trap) shop() pages {
	p := pages{"/": linking("/entrance"), "/entrance": linking(t.urls[0])}
	for i, url := range t.urls {
		p[url] = linking(t.urls[i+1 : min(i+2, len(t.urls))]...)
	}
	return p
}

func trapEffects() []effect {
	var effects []effect
	for _, t := range traps() {
		without := t.urls
		if t.setting == "trap-repeats" {
			without = t.urls[:3] // Its default is the only one this low.
		}
		way := list("/", "/entrance")
		effects = append(effects, effect{
			given: list(t.setting, strconv.Itoa(t.limit)), shop: t.shop(),
			without: slices.Concat(way, without), with: slices.Concat(way, t.urls[:2]),
		})
	}
	return effects
}
