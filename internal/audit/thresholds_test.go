package audit_test

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

type limits = map[string]float64

func TestAPixelLimitFollowsItsCharacterLimitUnlessSet(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		set  limits
		name string
		want float64
	}{
		{nil, "title-long-px", 561},
		{limits{"title-long": 120}, "title-long", 120},
		{limits{"title-long": 120}, "title-long-px", 1122},
		{limits{"title-long": 120}, "description-long-px", 985},
		{limits{"description-long": 310}, "description-long-px", 1970},
		{limits{"title-long": 120, "title-long-px": 600}, "title-long-px", 600},
		{limits{"title-long-px": 600}, "title-long", 60},
	} {
		if got := audit.ThresholdOf(&setup.Setup{Thresholds: c.set}, c.name); got != c.want {
			t.Errorf("%s under %v is %g, want %g", c.name, c.set, got, c.want)
		}
	}
	scaled, pinned := limits{"title-long": 120}, limits{"title-long": 120, "title-long-px": 561}
	if audit.Fingerprint(&setup.Setup{Thresholds: scaled}) == audit.Fingerprint(&setup.Setup{Thresholds: pinned}) {
		t.Error("a scaled and a pinned pixel limit share a fingerprint")
	}
}

func TestThresholdsOutsideTheirMeaningAreRefused(t *testing.T) {
	t.Parallel()
	for want, set := range map[string]limits{
		"content-near-duplicate=500 is out of range; give a number from 1 to 100 (percent), as in content-near-duplicate=90": {"content-near-duplicate": 500},
		"content-near-duplicate=0.9 is": {"content-near-duplicate": 0.9},
		"redirect-chain=1 is":           {"redirect-chain": 1},
		"response-slow=1e+300 is":       {"response-slow": 1e300},
	} {
		if err := audit.Validate(&setup.Setup{Thresholds: set}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", set, err, want)
		}
	}
	allowed := limits{}
	for _, c := range audit.Checks() {
		for _, threshold := range c.Thresholds {
			allowed[threshold.Name] = threshold.Default
		}
	}
	must(t, audit.Validate(&setup.Setup{Thresholds: allowed}))
	must(t, audit.Validate(&setup.Setup{Thresholds: limits{"content-near-duplicate": 100, "content-thin": 0}}))
}
