package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEveryEncodingAndLineEndReadsTheSame(t *testing.T) {
	const want = "/café\n/€5\n"
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8":              unicode.UTF8,
		"UTF-8 with BOM":     unicode.UTF8BOM,
		"UTF-16LE":           unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, unmarked": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, unmarked": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE":           utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":       charmap.Windows1252,
	} {
		for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			data, err := enc.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := Decode("f", data); got != want || err != nil {
				t.Errorf("%s with %q: got %q, %v", name, end, got, err)
			}
		}
	}
}

func TestLinesPastedFromTwoEncodings(t *testing.T) {
	if got, err := Decode("f", []byte("/café\n/caf\xe9\n\x1a")); got != "/café\n/café\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatIsNotTextIsRefusedByName(t *testing.T) {
	for data, want := range map[string]string{
		"PK\x03\x04rest":               "workbook",
		"\x1f\x8b\x08":                 "compressed",
		`{\rtf1 /a}`:                   "formatted document",
		"/a-long-line\x00/b\n":         "not a text file",
		"/a\r\n/\x00b\x00\r\x00\n\x00": "f line 2: from here on the file is in UTF-16",
		"\xff\xfe/\x00a":               "middle of a character",
	} {
		if _, err := Decode("f", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "list.txt")
	if _, err := Read(path, 1024); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "list.txt: no such file") {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := Read(dir, 1024); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
	text := strings.Repeat("a", 2048)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(path, 2048); got != text || err != nil {
		t.Errorf("a file at the limit: %v", err)
	}
	_, fileErr := Read(path, 1024)
	_, streamErr := ReadFrom("input", strings.NewReader(text), 1024)
	for _, err := range []error{fileErr, streamErr} {
		if err == nil || !strings.Contains(err.Error(), "limit of 1 KiB") {
			t.Errorf("past the limit: %v", err)
		}
	}
}
