package store

import "testing"

func TestOnlyOneStatementPasses(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT 1;; \n":                        "SELECT 1 \n",
		"SELECT ';', \"a;b\", [c;], `d;` -- ;": "SELECT ';', \"a;b\", [c;], `d;`  ",
		"SELECT /* ; */ 'it''s; ok?'":          "SELECT   'it''s; ok?'",
		"SELECT check, checked, 'check'":       `SELECT "check", checked, 'check'`,
		"SELECT 1; SELECT 2":                   "",
		"SELECT 1 /* */; /* */ PRAGMA x":       "",
		"SELECT $a('); PRAGMA x; --')":         "",
		"SELECT '\x00'; PRAGMA x":              "",
	} {
		if got, err := oneStatement(sql); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v; want %q", sql, got, err, want)
		}
	}
}
