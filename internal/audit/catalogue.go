package audit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// FindCheck returns the check with an id, however it is capitalised.
func FindCheck(id string) (Check, error) {
	var ids []string
	for _, c := range Checks() {
		if strings.EqualFold(c.ID, strings.ReplaceAll(strings.TrimSpace(id), "_", "-")) {
			return c, nil
		}
		ids = append(ids, c.ID)
	}
	return Check{}, fmt.Errorf("there is no check %q; %s", id, setup.Suggest(id, ids, "crawlgauge checks lists them"))
}

// DefaultText returns the default as --threshold takes it.
func (t Threshold) DefaultText() string { return strconv.FormatFloat(t.Default, 'f', -1, 64) }
