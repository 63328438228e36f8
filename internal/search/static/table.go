package static

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
)

// The sizes of parts before compression, which leaves a third of numbers and a fifth of text. A query loads a few
// parts for each word, and one of text for each result.
const (
	wordPartSize    = 10 << 10
	postingPartSize = 16 << 10
	textPartSize    = 28 << 10
	// Only phrases load pairs, of which there are many.
	pairPartSize = 48 << 10
	// fanOut is how many parts a branch lists. Two levels reach 9,000 parts, at 2 kB a branch.
	fanOut = 96
)

// branch lists parts with the first key of each.
type branch struct {
	Keys  []string `json:"keys"`
	Parts []string `json:"parts"`
}

// table writes values, by rising key, as a tree of parts, so that finding one loads a part from each level. It holds
// one part of each level in memory. After an error it does nothing, and finish returns that error.
type table struct {
	folder   *folder
	partSize int
	keys     []string
	keyBytes int
	values   bytes.Buffer
	levels   []branch
	err      error
}

func (f *folder) table(partSize int) *table {
	return &table{folder: f, partSize: partSize, levels: []branch{{Keys: []string{}, Parts: []string{}}}}
}

func (t *table) add(key string, value any) error {
	data := t.marshal(value)
	if t.keyBytes+t.values.Len()+len(data) > t.partSize {
		t.closeLeaf()
	}
	if len(t.keys) > 0 {
		t.values.WriteByte(',')
	}
	t.keys = append(t.keys, key)
	t.values.Write(data)
	t.keyBytes += len(key)
	return t.err
}

func (t *table) marshal(value any) []byte {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if t.err == nil {
		t.err = encoder.Encode(value)
	}
	return bytes.TrimSpace(data.Bytes())
}

func (t *table) closeLeaf() {
	if len(t.keys) == 0 {
		return
	}
	t.list(0, t.keys[0], slices.Concat([]byte(`{"keys":`), t.marshal(t.keys), []byte(`,"values":[`), t.values.Bytes(), []byte("]}")))
	t.keys, t.keyBytes = t.keys[:0], 0
	t.values.Reset()
}

// list writes a part, and enters it in the open branch of a level.
func (t *table) list(level int, key string, data []byte) {
	if t.err != nil {
		return
	}
	if level == len(t.levels) {
		t.levels = append(t.levels, branch{})
	}
	if len(t.levels[level].Keys) == fanOut {
		t.closeBranch(level)
	}
	name, err := t.folder.part(data)
	t.err = cmp.Or(t.err, err)
	open := &t.levels[level]
	open.Keys, open.Parts = append(open.Keys, key), append(open.Parts, name)
}

func (t *table) closeBranch(level int) {
	full := t.levels[level]
	t.levels[level] = branch{}
	t.list(level+1, full.Keys[0], t.marshal(full))
}

// finish returns the root, which belongs in the manifest.
func (t *table) finish() (branch, error) {
	t.closeLeaf()
	for level := 0; level < len(t.levels)-1 && t.err == nil; level++ {
		t.closeBranch(level)
	}
	return t.levels[len(t.levels)-1], t.err
}
