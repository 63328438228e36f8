package static

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
)

// keysUnder returns the keys of a tree's leaves, and checks that each branch lists the first key of each part.
func keysUnder(t *testing.T, f *folder, node branch) (keys []string) {
	t.Helper()
	if node.Parts == nil {
		return node.Keys
	}
	if len(node.Parts) > fanOut {
		t.Errorf("a branch of %d parts", len(node.Parts))
	}
	for i, name := range node.Parts {
		content, err := os.ReadFile(f.partPath(name))
		if err != nil {
			t.Fatal(err)
		}
		var child branch
		packed := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Split(content, []byte(`"`))[1]))
		if err := json.NewDecoder(flate.NewReader(packed)).Decode(&child); err != nil || child.Keys[0] != node.Keys[i] {
			t.Fatalf("part %s under %q: %v, %v", name, node.Keys[i], child.Keys, err)
		}
		keys = append(keys, keysUnder(t, f, child)...)
	}
	return keys
}

func TestATableHoldsEveryKeyInOrder(t *testing.T) {
	for _, count := range []int{0, 1, fanOut, fanOut + 1, 2*fanOut + 1} {
		f, err := openFolder(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		table := f.table(1) // a part for each key
		var want []string
		for i := range count {
			want = append(want, fmt.Sprintf("%04d", i))
			_ = table.add(want[i], i) // finish reports it
		}
		root, err := table.finish()
		if got := keysUnder(t, f, root); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d keys: %v, %v", count, got, err)
		}
	}
}
