package audit

import (
	"fmt"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// pixelSuffix ends the name of the limit in pixels that goes with one in characters.
const pixelSuffix = "-px"

// ThresholdOf returns the number that a setup judges by: its own, or else the default. A limit in pixels that is
// not set grows and shrinks with its limit in characters. An unknown name gives 0.
func ThresholdOf(s *setup.Setup, name string) float64 { return thresholdsOf(s)[name] }

func thresholdsOf(s *setup.Setup) map[string]float64 {
	values := map[string]float64{}
	for _, c := range Checks() {
		scale := 1.0
		for _, t := range c.Thresholds {
			value, set := s.Thresholds[t.Name]
			switch {
			case !set && t.Name == c.ID+pixelSuffix:
				value = t.Default * scale
			case !set:
				value = t.Default
			case t.Name == c.ID:
				scale = value / t.Default
			}
			values[t.Name] = value
		}
	}
	return values
}

// bounds returns the least and the greatest value that mean something.
func (t Threshold) bounds() (least, most float64) {
	const beyondAnySite = 1e9
	switch {
	case t.Unit == "percent": // 0.9 is a fraction written by mistake
		return 1, 100
	case t.Name == "redirect-chain": // one redirect is no chain
		return 2, beyondAnySite
	case t.Name == "canonical-to-start": // one page shows no template's fault
		return 2, beyondAnySite
	default:
		return 0, beyondAnySite
	}
}

// refusal says why a value means nothing for the threshold, or is empty.
func (t Threshold) refusal(value float64) string {
	least, most := t.bounds()
	if least <= value && value <= most {
		return ""
	}
	return fmt.Sprintf("%s=%g is out of range; give a number from %g to %s (%s), as in %[1]s=%[6]s",
		t.Name, value, least, strconv.FormatFloat(most, 'f', -1, 64), t.Unit, t.DefaultText())
}
