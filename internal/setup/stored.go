package setup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// stored is the form of Values in a crawl file.
type stored struct {
	Settings map[string][]string `json:"settings"`
	// Withheld names the settings from which a secret was left out.
	Withheld []string `json:"withheld,omitempty"`
}

// StoresList reports whether values in the form of Stored have a list of URLs, without reading what may be a long one.
// Within a value these quotes would be escaped.
func StoresList(data []byte) bool { return bytes.Contains(data, []byte(`"list":[`)) }

// Stored returns the values as JSON for the crawl file, without any secret. Equal values give equal bytes.
func (v Values) Stored() []byte {
	out := stored{Settings: map[string][]string{}}
	for _, s := range Settings() {
		shown, secret := v.Split(s)
		if len(shown) > 0 {
			out.Settings[s.Name] = shown
		}
		if len(secret) > 0 || v.given[s.Name].withheld {
			out.Withheld = append(out.Withheld, s.Name)
		}
	}
	data, _ := json.Marshal(out) // strings cannot fail to encode
	return data
}

// FromStored reads what Stored wrote.
func FromStored(data []byte) (Values, error) {
	var in stored
	if err := json.Unmarshal(data, &in); err != nil {
		return Values{}, fmt.Errorf("the crawl's stored settings are damaged (%w); crawl the site again", err)
	}
	v := Values{given: map[string]given{}}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(in.Settings)), in.Withheld) {
		if _, problem := lookup(name); problem != nil {
			return Values{}, fmt.Errorf("the crawl uses the setting %s, which this version lacks; update crawlgauge", quote(name))
		}
		entries := plainEntries(in.Settings[name])
		for i := range entries {
			entries[i].stored = true
		}
		v.given[name] = given{entries: entries, withheld: slices.Contains(in.Withheld, name)}
	}
	return v, nil
}
