//go:build unix

package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// disk runs crawlgauge in a folder that has some KiB of room, and that holds its temporary files too.
type disk func(t *testing.T, dir string, room int, args ...string) *process

// smallTmpfs lays a small file system over the folder, which only the command sees, and copies back what it leaves.
func smallTmpfs(t *testing.T, dir string, room int, args ...string) *process {
	const script = `dir=$1 room=$2; shift 2
		cd "$dir" && mount -t tmpfs tmpfs "$dir" && cp -R . "$dir" && head -c 4096 /dev/zero >"$dir/.ballast" &&
			mount -o "remount,size=$(($(du -sk "$dir" | cut -f1) + room))k" "$dir" || exit 99
		(cd "$dir" && TMPDIR=$dir exec crawlgauge "$@")
		code=$?; rm -rf ./* "$dir/.ballast"; cp -R "$dir/." . && exit $code`
	return start(t, append([]string{"unshare", "-Urm", "sh", "-c", script, "sh", dir, fmt.Sprint(room)}, args...)...)
}

// sizeLimit fails writes as a quota does, and needs no privileges.
func sizeLimit(t *testing.T, dir string, room int, args ...string) *process {
	const script = `cd "$1" && ulimit -f $(($2 * 2)) && export TMPDIR="$1" && shift 2 && exec crawlgauge "$@"`
	return start(t, append([]string{"sh", "-c", script, "sh", dir, fmt.Sprint(room)}, args...)...)
}

// wantFull requires a command to fail, and to say why and what to do.
func wantFull(t *testing.T, p *process, phrases ...string) {
	t.Helper()
	code := p.wait()
	for _, phrase := range append(phrases, "free some space") {
		if code != 1 || !strings.Contains(p.stderr.String(), phrase) {
			t.Errorf("%s: exit %d, and no %q in:\n%s", p.Args[len(p.Args)-5:], code, phrase, &p.stderr)
		}
	}
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, flawedShop(300))
	unbroken := filepath.Join(t.TempDir(), "crawl")
	run(t, "crawl", site.URL, "-o", unbroken, untimed)
	want := contents(t, unbroken)
	for name, on := range map[string]disk{"tmpfs": smallTmpfs, "size limit": sizeLimit} {
		t.Run(name, func(t *testing.T) {
			if start(t, "sh", "-c", `unshare -Urm mount -t tmpfs tmpfs "$0"`, t.TempDir()).wait() != 0 && name == "tmpfs" {
				t.Skip("this user cannot mount a file system")
			}
			t.Run("before the crawl", func(t *testing.T) {
				dir := t.TempDir()
				wantFull(t, on(t, dir, 16, "crawl", site.URL, "-o", "crawl"), "crawl cannot grow because the disk is full")
				wantFiles(t, dir)
			})
			t.Run("in the crawl", func(t *testing.T) {
				file := filepath.Join(t.TempDir(), "crawl")
				const says = "disk is full; free some space, then go on with: crawlgauge resume crawl"
				wantFull(t, on(t, filepath.Dir(file), 700, "crawl", site.URL, "-o", "crawl", untimed, "--max-rate", "300"), says)
				stored := call(t, "sql", copyOf(t, file), "SELECT url FROM pages WHERE state = 'fetched'", "--format", "csv")
				wantFull(t, on(t, filepath.Dir(file), 40, "resume", "crawl", "--max-rate", "0"))
				site.Reset()
				call(t, "resume", file, "--max-rate", "0")
				for _, target := range site.Targets() {
					if strings.Contains(stored, site.URL+target+"\n") {
						t.Errorf("%s was stored, and was requested again", target)
					}
				}
				wantContents(t, file, want)
			})
			t.Run("in the analysis", func(t *testing.T) { fillInAnalysis(t, on, unbroken, want) })
			t.Run("in an export", func(t *testing.T) { fillInExports(t, on, unbroken) })
		})
	}
}

// fillInAnalysis gives a crawl that awaits its analysis more and more room, until that is enough.
func fillInAnalysis(t *testing.T, on disk, unbroken string, want []string) {
	file := copyOf(t, unbroken)
	db, err := sql.Open("sqlite", file)
	must(t, err)
	_, err = db.ExecContext(t.Context(), "UPDATE crawl SET analysis = ''; DELETE FROM nodes; DELETE FROM finding_rows; VACUUM")
	must(t, err)
	must(t, db.Close())
	failed := map[phase]int{}
	for room := 0; phaseOf(t, copyOf(t, file)) != finished; room += 24 + room/4 {
		p := on(t, filepath.Dir(file), room, "summary", "crawl", "--json")
		if p.wait() != 0 {
			wantFull(t, p, "the disk is full")
			failed[phaseOf(t, copyOf(t, file))]++
		}
		if room > 10_000 {
			t.Fatal("the analysis never ends")
		}
	}
	if failed[analysing] == 0 || failed[auditing] == 0 {
		t.Errorf("the failures by phase are %v", failed)
	}
	wantContents(t, file, want)
}

// fillInExports requires each product to leave the one before it as it was, and nothing else.
func fillInExports(t *testing.T, on disk, crawl string) {
	for name, args := range map[string][]string{
		"out.csv": {"export", crawl, "links", "-o", "out.csv"}, "out.xlsx": {"export", crawl, "links", "-o", "out.xlsx"},
		"out.parquet": {"export", crawl, "pages", "-o", "out.parquet"}, "out.jsonl": {"sql", crawl, "SELECT * FROM links", "-o", "out.jsonl"},
		"out.html": {"report", crawl, "-o", "out.html"}, "sitemap.xml": {"sitemap", "generate", crawl, "--force"},
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("earlier"), 0o600))
		wantFull(t, on(t, dir, 4, args...))
		if kept, _ := os.ReadFile(filepath.Join(dir, name)); string(kept) != "earlier" {
			t.Errorf("%s was replaced by %d bytes", name, len(kept))
		}
		wantFiles(t, dir, name)
	}
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}
