package main

import (
	"bytes"
	"context"
	"database/sql"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

var damages = flag.Uint64("damages", 6, "how many randomly damaged crawl files to read")

const (
	notCrawl = "is not a crawl file; give a file made by crawlgauge crawl"
	damaged  = "is damaged or incomplete; copy it again"
)

// pageSizeOf reads an SQLite file's header, where 1 stands for 65,536.
func pageSizeOf(file []byte) int { return int(file[16])<<8 | int(file[17])<<16 }

// spoilPage damages one page of a file, and says how.
func spoilPage(file []byte, seed uint64) (how string) {
	random, pageSize := rand.New(rand.NewPCG(seed, 7)), pageSizeOf(file)
	// The first page begins with the marks that make it a crawl file.
	number := 1 + random.IntN(len(file)/pageSize-1)
	page := file[number*pageSize:][:pageSize]
	if seed%8 == 0 {
		clear(page)
		return fmt.Sprint("zeroed page ", number)
	}
	// Rows lie at a page's end. A few changed bits there often leave it well-formed for SQLite.
	used := page[min(int(page[5])<<8|int(page[6]), pageSize-64):]
	for range 1 + random.IntN(12) {
		used[random.IntN(len(used))] ^= 1 << random.IntN(8)
	}
	return fmt.Sprint("flipped bits in page ", number)
}

// spoilColumn flips a bit in some values of one column, which is the damage that SQLite cannot see.
func spoilColumn(t *testing.T, db *sql.DB, seed uint64) (how string) {
	random := rand.New(rand.NewPCG(seed, 8))
	var table, column string
	const columns = "FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.name NOT LIKE 'sqlite%' AND NOT t.wr AND NOT c.pk"
	// A stride that is prime comes by every column.
	must(t, db.QueryRowContext(t.Context(), "SELECT t.name, c.name "+columns+" ORDER BY 1, 2 LIMIT 1 OFFSET ? % (SELECT count(*) "+columns+")", seed*211).Scan(&table, &column))
	for range 5 {
		var row int64
		var value any
		query := fmt.Sprintf("SELECT rowid, %q FROM %s WHERE %[1]q NOT NULL LIMIT 1 OFFSET ? %% max(1, (SELECT count(%[1]q) FROM %[2]s))", column, table)
		if db.QueryRowContext(t.Context(), query, random.Int32()).Scan(&row, &value) != nil {
			break
		}
		flip := func(b []byte) []byte {
			if len(b) > 0 {
				b[random.IntN(len(b))] ^= 1 << random.IntN(8)
			}
			return b
		}
		switch v := value.(type) {
		case int64:
			value = int64(int8(v)^int8(1)<<random.IntN(8)) ^ v&^0xff
		case float64:
			value = math.Float64frombits(math.Float64bits(v) ^ 1<<(60+random.IntN(4)))
		case string:
			value = string(flip([]byte(v)))
		case []byte:
			value = flip(v)
		}
		_, err := db.ExecContext(t.Context(), fmt.Sprintf("UPDATE OR IGNORE %s SET %q = ? WHERE rowid = ?", table, column), value, row)
		must(t, err)
	}
	return "flipped bits in " + table + "." + column
}

func TestADamagedFileIsNamedByEveryReader(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, flawedShop(24))
	sound := filepath.Join(t.TempDir(), "sound")
	call(t, "crawl", site.URL, "-o", sound)
	bytesAfter := func(file, statements string, changes ...func(*sql.DB)) []byte {
		db, err := sql.Open("sqlite", file)
		must(t, err)
		_, err = db.ExecContext(t.Context(), statements)
		must(t, err)
		for _, change := range changes {
			change(db)
		}
		must(t, db.Close())
		data, err := os.ReadFile(file)
		must(t, err)
		return data
	}
	analysed := bytesAfter(sound, "SELECT 1")
	pageSize := pageSizeOf(analysed)
	r := readers{site: site.URL, sound: sound}
	for name, c := range map[string]struct {
		file []byte
		says string
	}{
		"empty":            {nil, notCrawl},
		"another database": {bytesAfter(filepath.Join(t.TempDir(), "other"), "CREATE TABLE crawl (name)"), notCrawl},
		"cut in its head":  {analysed[:90], damaged},
		"cut in half":      {analysed[:len(analysed)/2], damaged},
		"cut by a byte":    {analysed[:len(analysed)-1], damaged},
		"zeroed at length": {append(analysed[:pageSize:pageSize], make([]byte, len(analysed)-pageSize)...), damaged},
		"without a column": {bytesAfter(copyOf(t, sound), "ALTER TABLE crawl DROP COLUMN pages"), damaged},
		"a negative count": {bytesAfter(copyOf(t, sound), "UPDATE crawl SET pages = -5"), damaged},
	} {
		t.Run(name, func(t *testing.T) {
			if refusals, reads := r.read(t, c.file, c.says); refusals != reads {
				t.Errorf("only %d of %d readers refused it", refusals, reads)
			}
		})
	}
	for seed := range *damages {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			// Every third is a crawl that was killed, so its damage meets the analysis too.
			file := bytesAfter(copyOf(t, sound), fmt.Sprint("UPDATE crawl SET analysis = '', ending = '' WHERE ", seed%3 == 2), func(db *sql.DB) {
				if seed%4 != 0 {
					t.Log(spoilColumn(t, db, seed))
				}
			})
			if seed%4 == 0 {
				t.Log(spoilPage(file, seed))
			}
			r.read(t, file, damaged)
		})
	}
}

// readers are all the commands and screens that read a crawl.
type readers struct{ site, sound string }

// read requires each reader to succeed, since it may not need the damaged part, or to fail with these words.
func (r readers) read(t *testing.T, data []byte, says string) (refusals, reads int) {
	app := apptest.Start(t, func(o *projects.Options) { o.Log = func(error) {} })
	out, file := t.TempDir(), filepath.Join(app.Manager.Workspace.Dir, "bad.crawl")
	robots, log := filepath.Join(out, "robots.txt"), filepath.Join(out, "access.log")
	must(t, os.WriteFile(file, data, 0o600))
	must(t, os.WriteFile(robots, []byte("User-agent: *\nDisallow: /p/1"), 0o600))
	must(t, os.WriteFile(log, []byte(`192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET /p/1 HTTP/1.1" 200 5 "-" "Googlebot/2.1"`+"\n"), 0o600))
	judge := func(reader string, failed bool, message string) {
		if reads++; failed {
			refusals++
		}
		if failed && !strings.Contains(message, "bad.crawl "+says) {
			t.Errorf("%s: %.1800s", reader, message)
		}
	}
	commands := [][]string{
		{"summary", file}, {"audit", file}, {"explain", file, r.site + "/p/10"}, {"report", file, "-o", "-"},
		{"compare", r.sound, file}, {"compare", file, r.sound}, {"sql", file, "SELECT * FROM pages JOIN links ON source = url"},
		{"sitemap", "generate", file, "--dir", out, "--force", "--images"}, {"robots", "simulate", file, robots}, {"robots", "advise", file},
		{"search", "query", file, "item"}, {"search", "export", file, "--dir", out}, {"logs", log, "--crawl", file}, {"resume", file},
	}
	screens := []string{"", "/findings/title-duplicate", "/structure", "/groups", "/report.html", "/sitemap", "/robots", "/bots/advice",
		"/url?url=" + url.QueryEscape(r.site+"/p/10")}
	for _, table := range store.Tables() {
		commands = append(commands, []string{"export", file, table.Name})
		screens = append(screens, "/tables/"+table.Name)
	}
	for _, args := range commands {
		code, stderr := attempt(t, out, args)
		judge(strings.Join(args, " "), code != 0, stderr)
	}
	for _, screen := range screens {
		page := app.Get("/crawls/bad" + screen)
		judge("the screen "+screen, page.Status != http.StatusOK, page.Text("main"))
	}
	if home := app.Get("/"); home.Status != http.StatusOK {
		t.Errorf("the list of projects: %s", home.Text("main"))
	}
	if code, stderr := attempt(t, out, []string{"list", "--data-dir", filepath.Dir(file)}); code != 0 {
		t.Errorf("list: %s", stderr)
	}
	return refusals, reads
}

// attempt runs a command, and turns a panic or a hang into its message.
func attempt(t *testing.T, home string, args []string) (code int, message string) {
	defer func() {
		if cause := recover(); cause != nil {
			code, message = -1, fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	code = inProcess(home, io.Discard, &stderr).Run(ctx, args)
	return code, stderr.String()
}
