package setup

import (
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Mute leaves findings out.
type Mute struct {
	// Check is an id in lower case, in which * stands for anything.
	Check string
	// Pattern is nil when all of the check's findings are meant.
	Pattern *weburl.Pattern
}

// Names reports whether the mute is about a check.
func (m Mute) Names(check string) bool {
	matches, _ := path.Match(m.Check, check)
	return matches
}

func parseMute(text string) (Mute, error) {
	check, pattern, limited := strings.Cut(text, "=")
	m := Mute{Check: strings.ToLower(strings.TrimSpace(check))}
	if !limited {
		return m, nil
	}
	p, err := parsePattern(strings.TrimSpace(pattern))
	m.Pattern = &p
	return m, err
}

func (b *builder) addThreshold(text string) error {
	name, number, _ := strings.Cut(text, "=")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%s is not a name and a number from 0; write it like title-long=70", quote(text))
	}
	if b.Thresholds == nil {
		b.Thresholds = map[string]float64{}
	}
	b.Thresholds[strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")] = value
	return nil
}
