package cli

import (
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/goldentest"
	"github.com/crawlgauge/crawlgauge/internal/indexnow"
	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// TestTheJSONIsAsDocumented pins the name and type of every field that --json prints.
func TestTheJSONIsAsDocumented(t *testing.T) {
	const path, marker = "../../docs/scripting.md", "<!-- Generated from here on: go test ./internal/cli -run JSON -update -->\n"
	ref := &reference{t: t, names: map[reflect.Type]string{}}
	generated := "\n| Command | Object |\n|---|---|\n"
	for _, result := range []struct {
		commands string
		value    any
	}{
		{"`crawl`, `demo`, `resume`, `summary`", report.Overview{}},
		{"`list`", workspace.Listing{}},
		{"`explain`", report.Explanation{}},
		{"`audit`", report.Audited{}},
		{"`checks`", catalogue{}},
		{"`checks ID`", audit.Check{}},
		{"`compare`", report.Comparison{}},
		{"`migration`", report.Migration{}},
		{"`robots simulate`", advise.Simulation{}},
		{"`robots advise`", advise.Written{}},
		{"`robots test`", report.RobotsTest{}},
		{"`robots check`", report.RobotsCheck{}},
		{"`logs`", botload.Result{}},
		{"`sitemap check`", sitemap.Checked{}},
		{"`sitemap submit`", indexnow.Submission{}},
		{"`report`, `logs -o FILE.html`", reportWritten{}},
		{"`export -o FILE`, `sql -o FILE`, `migration -o FILE`, `logs --table NAME -o FILE`", exported{}},
		{"`sitemap generate`", mapgen.Generated{}},
		{"`schedule list`", projects.ScheduleList{}},
		{"`schedule add`, `schedule pause`, `schedule resume`", projects.Schedule{}},
		{"`schedule show`", projects.ScheduleHistory{}},
		{"`delete`, `project delete`, `schedule delete`", deletion{}},
		{"`serve`", serving{}},
		{"`worker`", working{}},
		{"`cluster status`", projects.Status{}},
		{"`cluster import`", projects.Imported{}},
		{"`cluster fetch`", fetched{}},
		{"`project list`", excerpt.List[projects.Project]{}},
		{"`project add`, `project show`, `project set`", projects.Project{}},
		{"`project crawl`, `schedule run`", projects.Run{}},
		{"`credits`", projects.Credits{}},
		{"`search query`", search.Answer{}},
		{"`search export`", static.Summary{}},
		{"`search serve`", searchServing{}},
	} {
		generated += fmt.Sprintf("| %s | %s |\n", result.commands, ref.name(reflect.TypeOf(result.value)))
	}
	generated += "\n| Object | Fields |\n|---|---|\n"
	for i := 0; i < len(ref.objects); i++ {
		generated += fmt.Sprintf("| %s | %s |\n", ref.name(ref.objects[i]), strings.Join(ref.fields(ref.objects[i]), ", "))
	}
	goldentest.After(t, path, marker, generated)
}

// reference names types as JSON has them, and collects the objects among them.
type reference struct {
	t       *testing.T
	objects []reflect.Type
	names   map[reflect.Type]string
}

var (
	importPath = regexp.MustCompile(`[\w./-]+\.`)
	snakeCase  = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)
)

func (r *reference) name(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Time]():
		return "time"
	case t == reflect.TypeFor[projects.Texts]():
		return "{setting: value} (as the [API](api.md) takes them)"
	case t.Kind() == reflect.Pointer:
		return r.name(t.Elem()) + "?"
	case t.Kind() == reflect.Slice:
		return r.name(t.Elem()) + "[]"
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		return "{name: " + r.name(t.Elem()) + "}"
	case t.Kind() == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "text"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case zero.CanInt(), zero.CanUint(), zero.CanFloat():
		return "number"
	case t.Kind() != reflect.Struct:
		r.t.Fatalf("%s has no fixed shape", t)
	}
	if r.names[t] == "" {
		name := strings.NewReplacer("[", "Of", "]", "").Replace(importPath.ReplaceAllString(t.Name(), ""))
		name = strings.ToUpper(name[:1]) + name[1:]
		for slices.ContainsFunc(r.objects, func(other reflect.Type) bool { return r.names[other] == name }) {
			name += "′"
		}
		r.names[t], r.objects = name, append(r.objects, t)
	}
	return "*" + r.names[t] + "*"
}

func (r *reference) fields(t reflect.Type) []string {
	var fields []string
	for _, f := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || key == "-" || f.Anonymous && key == "" {
			continue
		}
		if !snakeCase.MatchString(key) {
			r.t.Errorf("%s.%s has the key %q, which is not snake_case", t, f.Name, key)
		}
		kind := r.name(f.Type)
		// An hour has its start, as a day has its date.
		if isTime := strings.TrimSuffix(kind, "?") == "time"; key != "start" && isTime != strings.HasSuffix("_"+key, "_at") {
			r.t.Errorf("%s.%s has the key %q; that of a time, and no other, ends in at", t, f.Name, key)
		}
		fields = append(fields, fmt.Sprintf("`%s` %s", key, kind))
	}
	return fields
}
