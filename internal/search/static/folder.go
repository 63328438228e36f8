package static

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/crawlgauge/crawlgauge/internal/search/box"
)

// The names in an export's folder, beside the box's script. assets/parts.js knows them too.
const (
	pageName     = "index.html"
	manifestName = "search-index.js"
	partsName    = "search-parts"
)

// Each file of an export says so itself, so no list of them can be lost or stale.
const (
	partStart = `document.currentScript.crawlgauge="`
	scriptEnd = "// Written by crawlgauge search export.\n"
	pageEnd   = "<!-- crawlgauge search export keeps this page once it is edited: %s -->\n"
)

var partPattern = regexp.MustCompile(`^[a-z2-7]{13}\.js$`)

// folder is where an export is written. Parts come first and the manifest last, so an earlier export answers until
// the new one is whole.
type folder struct {
	path    string
	summary Summary
	// made holds the parts of this export, and says which the folder did not have before.
	made       map[string]bool
	compressor *flate.Writer
}

func openFolder(path string) (*folder, error) {
	for _, name := range []string{box.ScriptName, manifestName} {
		file := filepath.Join(path, name)
		if _, err := os.Lstat(file); err == nil && !isOurs(file) {
			return nil, fmt.Errorf("%s is not from a search export and would be overwritten: move it, or choose another folder", file)
		}
	}
	if err := os.MkdirAll(filepath.Join(path, partsName), 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the export's folder: %w; choose a folder that you can write to", err)
	}
	compressor, err := flate.NewWriter(nil, flate.DefaultCompression)
	return &folder{path: path, summary: Summary{Dir: path}, made: map[string]bool{}, compressor: compressor}, err
}

func isOurs(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && (bytes.HasPrefix(content, []byte(partStart)) || bytes.HasSuffix(content, []byte(scriptEnd)))
}

// digest names a content. Its 65 bits keep a million parts apart, and one case suits any file system.
func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:13])
}

// encode wraps JSON as a script, the only kind of file that a page on a disk may load. It is compressed because many
// hosts do not compress, and in Base64 so that neither a page's encoding nor a crawled text can break it.
func (f *folder) encode(data []byte) []byte {
	script := bytes.NewBufferString(partStart)
	letters := base64.NewEncoder(base64.StdEncoding, script)
	f.compressor.Reset(letters)
	_, _ = f.compressor.Write(data) // a buffer takes all
	_ = f.compressor.Close()
	_ = letters.Close()
	script.WriteString("\"\n")
	return script.Bytes()
}

// part writes JSON under the name of its content, and returns that name.
func (f *folder) part(data []byte) (string, error) {
	content := f.encode(data)
	name := digest(content)
	if _, known := f.made[name]; known {
		return name, nil
	}
	path := f.partPath(name)
	old, err := os.ReadFile(path)
	f.made[name] = errors.Is(err, fs.ErrNotExist)
	f.count(content)
	if bytes.Equal(old, content) {
		return name, nil // an untouched file is not uploaded again
	}
	return name, os.WriteFile(path, content, 0o644)
}

func (f *folder) partPath(name string) string { return filepath.Join(f.path, partsName, name+".js") }

func (f *folder) count(content []byte) {
	f.summary.Files++
	f.summary.Bytes += int64(len(content))
}

// replace writes one of the files with a fixed name, whole or not at all.
func (f *folder) replace(name string, content []byte) (string, error) {
	draft, err := os.CreateTemp(f.path, "."+name+"-*")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return "", err
	}
	f.count(content)
	path := filepath.Join(f.path, name)
	return path, os.Rename(draft.Name(), path)
}

// publish makes the parts written so far the folder's export.
func (f *folder) publish(m *manifest, script, page []byte) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if f.summary.Script, err = f.replace(box.ScriptName, append(script, scriptEnd...)); err != nil {
		return err
	}
	if f.mayWritePage() {
		if f.summary.Page, err = f.replace(pageName, signed(page)); err != nil {
			return err
		}
	}
	_, err = f.replace(manifestName, f.encode(data))
	return err
}

func signed(page []byte) []byte { return fmt.Appendf(bytes.Clone(page), pageEnd, digest(page)) }

func (f *folder) mayWritePage() bool {
	old, err := os.ReadFile(filepath.Join(f.path, pageName))
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	length := len(old) - len(signed(nil))
	return length >= 0 && bytes.Equal(old, signed(old[:length]))
}

// sweep removes the parts of earlier exports.
func (f *folder) sweep() error {
	entries, err := os.ReadDir(filepath.Join(f.path, partsName))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".js")
		if _, current := f.made[name]; current || !entry.Type().IsRegular() || !partPattern.MatchString(entry.Name()) ||
			!isOurs(f.partPath(name)) {
			continue
		}
		if err := os.Remove(f.partPath(name)); err != nil {
			return err
		}
		f.summary.Removed++
	}
	return nil
}

// undo removes the parts that an unfinished export added. The next sweep takes any that it cannot.
func (f *folder) undo() {
	for name, added := range f.made {
		if added {
			_ = os.Remove(f.partPath(name))
		}
	}
	_ = os.Remove(filepath.Join(f.path, partsName)) // only if it is empty
}
