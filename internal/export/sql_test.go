package export_test

import (
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/export"
)

func TestSQLOutput(t *testing.T) {
	s := crawlShop(t, shopPages(), "--group", "first=/a")
	const query = "SELECT url, status, flags, title FROM pages WHERE url GLOB '*/[hp]*' ORDER BY url;"
	s.same("piped", s.text("sql", "latest", query), "url,status,flags,title\n/hidden,200,noindex,\n/private,,disallowed,\n")
	s.same("--json", s.text("sql", "latest", query, "--json"), `{
  "columns": ["url","status","flags","title"],
  "rows": [
    {"url":"/hidden","status":200,"flags":["noindex"],"title":null},
    {"url":"/private","status":null,"flags":["disallowed"],"title":null}
  ]
}
`)
	s.same("no rows", s.text("sql", "latest", "SELECT url FROM pages WHERE false", "--json"), "{\n  \"columns\": [\"url\"],\n  \"rows\": []\n}\n")
	s.same("no list", s.text("sql", "latest", "SELECT 2 AS flags, '[\"a\"]' AS other", "--format", "jsonl"), `{"flags":2,"other":"[\"a\"]"}`+"\n")
	s.same("a count named like a boolean", s.text("sql", "latest", "SELECT indexable FROM levels WHERE level = 0"), "indexable\n1\n")
	for format, rows := range s.everyFormat("sql", "latest", `SELECT 1 AS a, 2 AS A, 3 AS a_2, 4 AS a, count(*), 0.5 AS "é.x,y", x'00ff' AS ""`) {
		s.same("names as "+format, rows, [][]string{{"a", "A_3", "a_2", "a_4", "count(*)", "é.x,y", "_2"}, {"1", "2", "3", "4", "1", "0.5", "00ff"}})
	}

	const count = "SELECT count(*) AS n FROM pages"
	s.same("the view", s.text("sql", "latest", count)+s.text("sql", "latest", count, "--hide", "/a")+s.text("sql", "latest", count, "--only", "first"), "n\n9\nn\n7\nn\n2\n")

	s.output("sql", "latest", count, "-o", s.path("n.parquet"))
	data, err := os.ReadFile(s.path("n.parquet"))
	export.Must(t, err)
	grid, _ := export.ReadParquet(t, data)
	s.same("-o", grid, export.Grid{{"n"}, {"9"}})
}

func TestSQLErrorsGiveAdvice(t *testing.T) {
	s := crawlShop(t, shopPages())
	for query, advice := range map[string]string{
		"":                             "start it with SELECT",
		"SELEKT 1":                     "start it with SELECT",
		"SELECT * FROM page":           "no such table: page; the tables are pages, ",
		"SELECT nothing_so FROM pages": "no such column: nothing_so; ",
		"SELECT 'open":                 "SQL error",
		"SELECT ?":                     "write text in single quotes",
		"SELECT json(column1) FROM (VALUES ('1'), ('{'))": "malformed JSON; ",
	} {
		s.refuses(advice, "sql", "latest", query)
		s.refuses(advice, "sql", "latest", query, "--json")
	}
	s.refuses("QUERY is missing", "sql", "latest")
	s.refuses("leave one out", "sql", "latest", "SELECT 1", "--json", "--format", "csv")
}

// files returns a digest of each file in the user's folder.
func (s *shop) files() map[string][sha256.Size]byte {
	files := map[string][sha256.Size]byte{}
	export.Must(s, filepath.WalkDir(s.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = sha256.Sum256(data)
		return err
	}))
	return files
}

func TestSQLChangesNothing(t *testing.T) {
	s := crawlShop(t, shopPages())
	t.Chdir(s.dir)
	before := s.files()
	for query, advice := range map[string]string{
		"ATTACH 'new.db' AS other":        "can only read",
		"/* SELECT */ VACUUM INTO 'copy'": "can only read",
		"PRAGMA query_only = 0":           "can only read",
		"PRAGMA journal_mode = WAL":       "can only read",
		"EXPLAIN PRAGMA query_only = 0":   "can only read",
		"CREATE TEMP TABLE t AS SELECT 1": "can only read",
		"DROP TABLE urls":                 "can only read",

		"WITH x AS (SELECT 1) DELETE FROM urls":                         "can only read",
		"WITH x AS (SELECT 1) UPDATE crawl SET name = 'x' RETURNING 1":  "can only read",
		"WITH x AS (SELECT 1) INSERT INTO urls (url) SELECT 'x' FROM x": "can only read",

		"SELECT 1; ATTACH 'new.db' AS other":           "one at a time",
		"SELECT ';' -- '\n; VACUUM INTO 'copy'":        "one at a time",
		"SELECT $a('); ATTACH 'new.db' AS other; --')": "variable",
		"SELECT load_extension('nothing')":             "SQL error",
		"SELECT writefile('new.txt', 'x')":             "no such function",
	} {
		s.refuses(advice, "sql", "latest", query)
	}
	s.refuses("one at a time", "export", "latest", "pages", "--where", "1); VACUUM INTO 'copy'; SELECT (1")
	s.refuses("no such table", "sql", "latest", "SELECT * FROM page", "-o", "never.csv")
	s.output("sql", "latest", "SELECT count(*) FROM links")
	s.same("the files", s.files(), before)
}

func TestASignalEndsAnEndlessQuery(t *testing.T) {
	s := crawlShop(t, shopPages())
	before := s.files()
	const numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
	for _, args := range [][]string{
		{"sql", "latest", numbers + "SELECT count(*) FROM n"},
		{"sql", "latest", numbers + "SELECT i FROM n"},
		{"sql", "latest", numbers + "SELECT i FROM n", "-o", s.path("n.xlsx")},
		// These spin after their first row.
		{"sql", "latest", numbers + "SELECT i FROM n WHERE i = 1", "--json"},
		{"export", "latest", "links", "--where", "type = 'style' OR (" + numbers + "SELECT count(*) FROM n)", "--format", "screaming-frog"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(200*time.Millisecond, cancel)
		if code, stderr := s.runOn(ctx, io.Discard, args...); code != 130 || stderr != "" {
			t.Errorf("%q: exit code %d, %q", args, code, stderr)
		}
	}
	s.same("the files", s.files(), before)
}
