package export_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// flat writes each cell as a person would read it.
func flat(grid export.Grid) (rows [][]string) {
	for _, row := range grid {
		cells := make([]string, len(row))
		for i, value := range row {
			switch v := value.(type) {
			case nil:
			case time.Time:
				cells[i] = v.Format(time.RFC3339)
			case float64:
				cells[i] = strconv.FormatFloat(v, 'f', -1, 64)
			case []any:
				cells[i] = strings.Trim(fmt.Sprint(v), "[]")
			default:
				cells[i] = strings.TrimPrefix(fmt.Sprint(v), "'")
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

func (s *shop) everyFormat(args ...string) map[string][][]string {
	in := func(format string) []byte { return s.output(append(args, "--format", format)...) }
	parquet, _ := export.ReadParquet(s, in("parquet"))
	return map[string][][]string{
		"csv": flat(export.ReadCSV(s, in("csv"))), "jsonl": flat(export.ReadJSONLines(s, in("jsonl"))),
		"xlsx": flat(export.ReadXLSX(s, in("xlsx"))[0]), "parquet": flat(parquet),
	}
}

func TestEveryTableIsTheSameInEveryFormat(t *testing.T) {
	s := crawlShop(t, shopPages(), "--group-by", "parameters", "--extract", "price=css:.price")
	for _, table := range store.Tables("price") {
		var header []string
		for _, c := range table.Columns {
			header = append(header, c.Name)
		}
		read := s.everyFormat("export", "latest", table.Name)
		if len(read["csv"]) < 2 {
			t.Errorf("the shop has no rows in %s", table.Name)
		}
		s.same(table.Name, read["csv"][0], header)
		for format, rows := range read {
			s.same(table.Name+" as "+format, rows, read["csv"])
		}
		only := [][]string{header}
		s.same("an empty "+table.Name, s.everyFormat("export", "latest", table.Name, "--where", "false"),
			map[string][][]string{"csv": only, "jsonl": nil, "xlsx": only, "parquet": only})
	}
}

func TestSelections(t *testing.T) {
	s := crawlShop(t, shopPages())
	s.same("page text", s.text("export", "latest", "pages", "--columns", "title,description,indexable", "--where", "level = 0"),
		"title,description,indexable\n\"'=HYPERLINK(\"\"http://example.com\"\")\",\"Ünï, cödé\",true\n")
	for format, rows := range s.everyFormat("export", "latest", "pages", "--special-codes", "--columns", "status", "--where", "url GLOB '*/[ghp]*'") {
		s.same("special codes as "+format, rows, [][]string{{"status"}, {"404"}, {"noindex"}, {"robots"}})
	}

	file := s.path("pages.xlsx")
	s.same("the result", s.text("export", "latest", "pages", "-o", file, "--json"),
		fmt.Sprintf("{\n  \"file\": %q,\n  \"format\": \"xlsx\",\n  \"rows\": 9\n}\n", file))
	before, err := os.ReadFile(file)
	export.Must(t, err)
	s.same("rows in the file", len(export.ReadXLSX(t, before)[0]), 10)
	s.refuses("malformed JSON", "export", "latest", "pages", "-o", file, "--where", "json(title)")
	after, _ := os.ReadFile(file)
	s.same("the file after a failure", after, before)

	s.refuses("end the name in .xlsx", "export", "latest", "pages", "-o", s.path("pages.xls"))
	s.refuses("--format jsonl", "export", "latest", "pages", "--json")
}

func TestCustomExtraction(t *testing.T) {
	s := crawlShop(t, sitetest.Pages{
		"/":      {Body: `<p class="price"> 12 <b>€</b></p><p class="price">9 €</p><script>sku="A1"</script>`, Links: []string{"/latin", "/deep", "/plain", "/gone"}},
		"/latin": {ContentType: "text/html", Raw: "<meta charset=windows-1252><p class=price>5 \x80</p>sku=\"\xe9\""},
		"/deep":  {Body: `<p class="price">1 €</p>sku="D"` + strings.Repeat("<div>", 600), Links: []string{"/under"}},
		"/under": {},
		"/plain": {ContentType: "text/plain", Raw: `sku="T"`},
		"/gone":  {Status: 404, Body: `sku="G"`},
	}, "--extract", "price=css:.price", "--extract", "größe=xpath:count(//a)", "--extract", `sku=re:sku="(.*?)"`)
	s.same("columns", s.text("export", "latest", "pages", "--format", "jsonl", "--columns", "url,price,price_all,größe,sku,flags"),
		`{"url":"/","price":"12 €","price_all":["12 €","9 €"],"größe":"4","sku":"A1","flags":[]}
{"url":"/deep","price":null,"price_all":[],"größe":null,"sku":"D","flags":[]}
{"url":"/gone","price":null,"price_all":null,"größe":null,"sku":null,"flags":[]}
{"url":"/latin","price":"5 €","price_all":["5 €"],"größe":"0","sku":"é","flags":[]}
{"url":"/plain","price":null,"price_all":null,"größe":null,"sku":null,"flags":[]}
{"url":"/under","price":null,"price_all":[],"größe":"0","sku":null,"flags":[]}
`)
	if !strings.Contains(s.notices, "/deep the column price is incomplete: the page cannot be parsed") {
		t.Errorf("the crawl said only:\n%s", s.notices)
	}
}

func TestAFailingExpressionIsReportedOnlyAFewTimes(t *testing.T) {
	s := crawlShop(t, shopPages(), "--extract", "bad=xpath://body[matches(., concat('(', .))]")
	s.same("notices", []int{strings.Count(s.notices, "bad is incomplete"), strings.Count(s.notices, "on more pages")}, []int{3, 1})
}

// A condition on the source sends the export through SQL. Otherwise the links are read directly.
func TestLinksAreTheSameWithAndWithoutSQL(t *testing.T) {
	s := crawlShop(t, shopPages(), "--group-by", "parameters")
	seen := map[string]bool{}
	for _, flags := range [][]string{
		{"--format", "jsonl"}, {"--format", "screaming-frog"}, {"--format", "parquet", "--special-codes"},
		{"--format", "jsonl", "--special-codes"}, {"--format", "jsonl", "--hide", "noindex"},
		{"--format", "jsonl", "--group", "home=/$", "--only", "home"}, {"--columns", "anchor,target_status,source"},
		{"--where", "target_status >= '400'"}, {"--where", "TARGET_STATUS IS NULL -- not requested", "--special-codes"},
		{"--where", "t.target IN (SELECT url FROM redirects)"}, {"--where", `"anchor" = 'Shoes'`},
	} {
		args := append([]string{"export", "latest", "links"}, flags...)
		direct, where := s.text(args...), "source NOT NULL"
		if flags[0] == "--where" {
			where += " AND " + flags[1]
		}
		s.same(fmt.Sprint(flags), direct, s.text(append(args, "--where", where)...))
		if seen[direct] || strings.Count(direct, "\n") < 2 {
			t.Errorf("%v shows nothing new", flags)
		}
		seen[direct] = true
	}
}
