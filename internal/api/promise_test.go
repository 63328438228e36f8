package api_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/goldentest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// TestRoutesAndFieldsArePinned guards what programs rely on.
func TestRoutesAndFieldsArePinned(t *testing.T) {
	c := start(t)
	var routes, objects []string
	for route, methods := range c.doc.Paths {
		for method, op := range methods {
			words := append([]string{route, strings.ToUpper(method) + ":", op.ID}, slices.Sorted(maps.Keys(op.Responses))[0])
			for _, p := range op.Parameters {
				if p.In == "query" {
					words = append(words, p.Name)
				}
			}
			routes = append(routes, strings.Join(words, " ")+"\n")
		}
	}
	for name, schema := range c.doc.Components.Schemas {
		objects = append(objects, fmt.Sprintln(name+":", strings.Join(slices.Sorted(maps.Keys(schema.Properties)), " ")))
	}
	slices.Sort(routes)
	slices.Sort(objects)
	goldentest.Grows(t, "testdata/promise.txt", strings.Join(routes, "")+"\n"+strings.Join(objects, ""))
}

func TestEverySettingIsATypedAndDocumentedField(t *testing.T) {
	fields := start(t).doc.Components.Schemas["SettingsInput"].Properties
	for _, s := range setup.Settings() {
		if f := fields[projects.Field(s.Name)]; f == nil || f.Description == "" || f.Type == "" && f.Types == nil {
			t.Errorf("%s has no type or description", s.Name)
		}
	}
	for name, want := range map[string]string{"subdomains": "boolean", "exclude": "array", "max_pages": "integer null", "max_rate": "number null", "timeout": "string"} {
		if got := fields[name].Type + strings.Join(fields[name].Types, " "); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}
