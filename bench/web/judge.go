package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// aim is the time in which a screen feels immediate.
const aim = 100 * time.Millisecond

// limits are the times from which a screen fails, when it is first asked for and after that.
type limits struct{ first, median time.Duration }

func (l limits) failedBy(s screen) bool {
	// A tool may say at once that it is at work. A report or a table has to be there.
	there := s.status == http.StatusOK && s.worked == 0 || s.status == http.StatusAccepted && isTool(s.address)
	return s.first >= l.first || s.median >= l.median || !there
}

func isTool(address string) bool {
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == '?' })
	return len(parts) > 2 && parts[0] == "crawls" && slices.Contains([]string{"sitemap", "robots", "bots", "search"}, parts[2])
}

// judge prints the times, and fails if a screen did.
func judge(w io.Writer, screens []screen, l limits, all bool) error {
	if !slices.ContainsFunc(screens, func(s screen) bool { return strings.HasPrefix(s.address, "/crawls/") }) {
		return errors.New("no link led to a crawl; give a data folder that has one")
	}
	list := func(title string, chosen func(screen) bool) (n int) {
		for _, s := range screens {
			if !chosen(s) {
				continue
			}
			if n++; n == 1 {
				fmt.Fprintf(w, "\n%s\n%9s %9s %9s  status  screen\n", title, "first ms", "median ms", "at work s")
			}
			address, _ := url.QueryUnescape(s.address) // The app escaped it.
			fmt.Fprintf(w, "%9.1f %9.1f %9.1f  %6d  %.200s\n", s.first.Seconds()*1000, s.median.Seconds()*1000, s.worked.Seconds(), s.status, address)
		}
		return n
	}
	list("All screens", func(screen) bool { return all })
	slow := list(fmt.Sprintf("Passed, but not in %v", aim), func(s screen) bool { return (s.first >= aim || s.status == http.StatusAccepted) && !l.failedBy(s) })
	failed := list("Failed", l.failedBy)
	var firsts []time.Duration
	for _, s := range screens {
		firsts = append(firsts, s.first.Round(time.Millisecond))
	}
	slices.Sort(firsts)
	fmt.Fprintf(w, "\n%d screens: %d failed, and %d more were not there in %v. First requests: median %v, 95th percentile %v, slowest %v.\n",
		len(screens), failed, slow, aim, firsts[len(firsts)/2], firsts[len(firsts)*95/100], firsts[len(firsts)-1])
	if failed > 0 {
		return fmt.Errorf("%d screens failed, or took %v the first time or %v after that", failed, l.first, l.median)
	}
	return nil
}
