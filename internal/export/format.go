package export

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a way to write a table.
type Format struct {
	Name string
	// Extensions select it when a file is named and no format.
	Extensions []string
	// Binary says that it is not for a terminal.
	Binary bool
	write  func(io.Writer, *table) error
}

// Formats lists the formats. The first is the default.
func Formats() []Format {
	return []Format{
		{Name: "csv", Extensions: []string{".csv"}, write: writeCSV},
		{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson"}, write: writeJSONLines},
		{Name: "xlsx", Extensions: []string{".xlsx"}, Binary: true, write: xlsx{sheetRows, sheetBytes}.write},
		{Name: "parquet", Extensions: []string{".parquet"}, Binary: true, write: parquetFile{groupRows, groupBytes}.write},
		{Name: screamingFrog, write: writeMarkedCSV},
	}
}

// FormatNames lists the names of the formats.
func FormatNames() []string {
	var names []string
	for _, f := range Formats() {
		names = append(names, f.Name)
	}
	return names
}

// Choose returns the format with a name, or without one the format that a file's extension suggests. It
// refuses a file whose extension promises what it would not hold.
func Choose(name, file string) (Format, error) {
	formats, extension := Formats(), strings.ToLower(filepath.Ext(file))
	named := slices.IndexFunc(formats, func(f Format) bool { return strings.EqualFold(f.Name, name) })
	suggested := slices.IndexFunc(formats, func(f Format) bool { return slices.Contains(f.Extensions, extension) })
	switch {
	case name != "" && named < 0:
		return Format{}, fmt.Errorf("there is no format %q; choose one of %s", name, strings.Join(FormatNames(), ", "))
	case name != "" && suggested >= 0 && suggested != named && formats[suggested].Binary:
		return Format{}, fmt.Errorf("the format %s makes no %s file; give -o another extension, or leave out --format", name, extension)
	case name != "":
		return formats[named], nil
	case suggested >= 0:
		return formats[suggested], nil
	case insteadOf(extension) != "":
		return Format{}, fmt.Errorf("there is no format for %s files; %s", extension, insteadOf(extension))
	default:
		return formats[0], nil
	}
}

// insteadOf gives the next step for an extension that names a format we lack, and "" for any other.
func insteadOf(extension string) string {
	switch extension {
	case ".xls", ".xlsb", ".xlsm", ".ods", ".numbers":
		return "end the name in .xlsx, which every spreadsheet opens"
	case ".json":
		return "end the name in .jsonl for an object a line, or keep it with --format jsonl"
	case ".gz", ".bz2", ".xz", ".zst", ".br", ".zip", ".7z":
		return "leave out -o and pipe the output into the compressor"
	case ".arrow", ".feather", ".avro", ".orc", ".pq", ".db", ".sqlite", ".sqlite3", ".duckdb", ".sql":
		return "end the name in .parquet, or name a format with --format"
	case ".tsv", ".tab", ".xml", ".html", ".htm", ".pdf", ".md", ".doc", ".docx", ".yaml", ".yml", ".toml":
		return "end the name in .csv, .jsonl, .xlsx or .parquet, or name a format with --format"
	default:
		return ""
	}
}
