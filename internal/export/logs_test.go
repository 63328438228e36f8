package export_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/export"
)

func writeLogTable(t *testing.T, r *botload.Result, format, name string) *bytes.Buffer {
	t.Helper()
	f, err := export.Choose(format, "")
	if err != nil {
		t.Fatal(err)
	}
	table, err := export.FindLogTable(name)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if _, err := f.LogTable(t.Context(), &out, r, table); err != nil {
		t.Fatalf("%s as %s: %v", name, format, err)
	}
	return &out
}

func TestEveryLogTableHasItsColumnsWithoutRows(t *testing.T) {
	r := &botload.Result{Conduct: &botload.Conduct{}, Crawl: &botload.CrawlJoin{}}
	for _, name := range export.LogTableNames() {
		out := writeLogTable(t, r, "parquet", name).Bytes()
		file, err := parquet.OpenFile(bytes.NewReader(out), int64(len(out)))
		if err != nil || len(file.Schema().Fields()) < 3 {
			t.Errorf("%s has no columns: %v", name, err)
		}
	}
}

func TestLogTablesKeepTypesNullsAndText(t *testing.T) {
	seen := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	r := &botload.Result{Bots: []botload.BotLoad{{Name: "=1+1", Cost: botload.Cost{Requests: 7, Seconds: new(1.5)}, FirstSeen: seen}}}
	type row struct {
		Name      string    `parquet:"name,optional"`
		Requests  int64     `parquet:"requests,optional"`
		Bytes     *int64    `parquet:"bytes,optional"`
		Seconds   float64   `parquet:"seconds,optional"`
		FirstSeen time.Time `parquet:"first_request_at,optional,timestamp(millisecond)"`
	}
	out := writeLogTable(t, r, "parquet", "bots").Bytes()
	rows, err := parquet.Read[row](bytes.NewReader(out), int64(len(out)))
	if want := (row{"=1+1", 7, nil, 1.5, seen}); err != nil || len(rows) != 1 || rows[0] != want {
		t.Errorf("got %+v and %v, want %+v", rows, err, want)
	}
	book, err := excelize.OpenReader(writeLogTable(t, r, "xlsx", "bots"))
	if err != nil {
		t.Fatal(err)
	}
	value, _ := book.GetCellValue("bots", "A2")
	if formula, _ := book.GetCellFormula("bots", "A2"); value != "=1+1" || formula != "" {
		t.Errorf("got the value %q and the formula %q", value, formula)
	}
}

func TestALogTableKnowsWhatItLacks(t *testing.T) {
	table, _ := export.FindLogTable("urls")
	if got := table.Omitted(&botload.Result{URLs: botload.List[botload.Row]{Total: 5, Items: make([]botload.Row, 2)}}); got != 3 {
		t.Errorf("got %d omitted rows, want 3", got)
	}
}
