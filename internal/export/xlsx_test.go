package export

import (
	"cmp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

func TestAFinishedSheetKeepsNoBuffer(t *testing.T) {
	columns := []store.Column{{Name: "text", Type: store.Text}}
	b := &workbook{File: excelize.NewFile(excelize.Options{TmpDir: t.TempDir()}), table: &table{name: "t", columns: columns}, cells: make([]any, 1), widths: []int{1}}
	defer func() { _ = b.Close() }()
	err := b.beginSheet()
	b.cells[0] = strings.Repeat("x", 30_000)
	for range 1 + excelize.StreamChunkSize/30_000 {
		err = cmp.Or(err, b.addRow())
	}
	buffer := bufferOf(b.sheet)
	if err != nil || buffer == nil || buffer.Cap() < excelize.StreamChunkSize {
		t.Fatalf("excelize keeps its buffer elsewhere now, or %v", err)
	}
	if err := b.endSheet(); err != nil || buffer.Cap() != 0 {
		t.Errorf("%d bytes are kept, or %v", buffer.Cap(), err)
	}
}
