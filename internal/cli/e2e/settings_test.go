package e2e

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// effect is what one setting changes about a crawl.
type effect struct {
	// given is the setting's name, then its values. "{dir}/" stands for the user's folder.
	given []string
	// shop holds the shop's pages, and prepare adds whatever else the crawl needs.
	shop    pages
	prepare func(*world)
	// url is the shop's unless set, and args are other flags.
	url  string
	args []string
	// observe looks at the servers afterwards. Unless set, it lists the URLs requested.
	observe func(*world) []string
	// without and with are what it must find. without is nil only where the machine's speed would decide it.
	without, with []string
}

// noURL is the url of a crawl that gets none as an argument.
const noURL = "-"

func effects() []effect {
	return slices.Concat(scopeEffects(), limitEffects(), filterEffects(), robotsEffects(), accessEffects(), trapEffects(), resultEffects(), renderEffects())
}

func TestEverySettingHasAnEffectTest(t *testing.T) {
	// These only shape reports, so no server could tell whether they work.
	offline := []string{"group", "group-by", "extract", "threshold", "mute"}
	// This one chooses the machine, which the tests of projects show on a cluster.
	offline = append(offline, "worker-label")
	for _, s := range setup.Settings() {
		if !slices.Contains(offline, s.Name) && !slices.ContainsFunc(effects(), func(e effect) bool { return e.given[0] == s.Name }) {
			t.Errorf("no test shows what --%s does to the requests; add an effect", s.Name)
		}
	}
	for _, e := range effects() {
		if len(e.with) == 0 || slices.Equal(slices.Sorted(slices.Values(e.with)), slices.Sorted(slices.Values(e.without))) {
			t.Errorf("%q would pass if the setting did nothing", e.given)
		}
	}
}

func TestEachSettingHasItsEffectAsAFlagAndAsAKey(t *testing.T) {
	t.Parallel()
	for _, e := range effects() {
		name := strings.ReplaceAll(strings.Join(e.given, " "), "/", "_")
		if e.without != nil {
			t.Run(name+"/without", func(t *testing.T) { e.check(t, func(*world) []string { return nil }, e.without) })
		}
		t.Run(name+"/flag", func(t *testing.T) { e.check(t, e.asFlags, e.with) })
		t.Run(name+"/key", func(t *testing.T) { e.check(t, e.asKey, e.with) })
	}
}

func (e effect) check(t *testing.T, give func(*world) []string, want []string) {
	w := newWorld(t, e.shop)
	if e.prepare != nil {
		e.prepare(w)
	}
	args, given := []string{"crawl"}, give(w)
	if e.url != noURL {
		args = append(args, cmp.Or(e.url, shop))
	}
	w.forget()
	// Without the setting, the crawl may well be unable to begin.
	if r := w.run(slices.Concat(args, e.args, given)...); r.code != 0 && given != nil {
		t.Fatalf("exit code %d\n%s", r.code, r.stderr)
	}
	observe := (*world).requested
	if e.observe != nil {
		observe = e.observe
	}
	w.wantSet("observed", observe(w), want...)
}

func (e effect) asFlags(w *world) []string {
	name, values := e.given[0], e.given[1:]
	switch {
	case name == setup.URLSetting:
		return values
	case len(values) == 0:
		return []string{"--" + name}
	}
	var args []string
	for _, value := range values {
		args = append(args, "--"+name, strings.ReplaceAll(value, "{dir}/", w.dir+string(filepath.Separator)))
	}
	return args
}

// asKey writes the value in TOML's own type, and a path relative to the config file.
func (e effect) asKey(w *world) []string {
	var values []string
	for _, value := range e.given[1:] {
		if _, err := strconv.Atoi(value); err != nil {
			value = strconv.Quote(strings.ReplaceAll(value, "{dir}/", ""))
		}
		values = append(values, value)
	}
	value := cmp.Or(strings.Join(values, ", "), "true")
	if len(values) > 1 {
		value = "[" + value + "]"
	}
	return []string{"--config", w.write("crawl.toml", fmt.Sprintf("%s = %s\n", e.given[0], value))}
}

func serving(origins ...string) func(*world) {
	return func(w *world) {
		for _, origin := range origins {
			w.serve(origin, home())
		}
	}
}

// withPages observes the requests and the rows of pages together.
func withPages(columns string) func(*world) []string {
	return func(w *world) []string {
		observed := w.requested()
		for _, row := range w.rows("pages", columns) {
			observed = append(observed, "row "+row)
		}
		return observed
	}
}
